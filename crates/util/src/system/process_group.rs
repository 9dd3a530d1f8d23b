//! Runs a child process so that it and its descendants can be killed together, and exit with the parent.
//!
//! On Unix they are a process group. On Windows they are in a job object, which ends them when its last handle closes.

use std::io::{self, PipeReader};
use std::process::{Child, Command, ExitStatus};

/// The parent's handle to a child process (`head`) and all its descendants.
pub struct ProcessGroup {
    pub head: Child,
    #[cfg(windows)]
    job: win32job::Job,
}

#[cfg(unix)]
impl ProcessGroup {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let head = std::os::unix::process::CommandExt::process_group(command, 0).spawn()?;
        Ok(Self { head })
    }

    /// Kills the whole group. The child is only reaped here, so its process id cannot have been reused.
    pub fn end(mut self) -> io::Result<ExitStatus> {
        use rustix::process::{Pid, Signal, kill_process_group};
        // These calls fail only if the processes have already exited.
        let _ = kill_process_group(Pid::from_child(&self.head), Signal::KILL);
        let _ = self.head.kill();
        self.head.wait()
    }
}

#[cfg(windows)]
impl ProcessGroup {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        use std::os::windows::io::AsRawHandle;
        let job = deadly_job()?;
        let head = super::console::hidden(command).spawn()?;
        // This fails if the child has already exited, in which case its output says why.
        let _ = job.assign_process(head.as_raw_handle() as isize);
        Ok(Self { head, job })
    }

    pub fn end(mut self) -> io::Result<ExitStatus> {
        let _ = self.head.kill();
        drop(self.job);
        self.head.wait()
    }
}

#[cfg(windows)]
fn deadly_job() -> io::Result<win32job::Job> {
    let mut limits = win32job::ExtendedLimitInfo::new();
    Ok(win32job::Job::create_with_limit_info(
        limits.limit_kill_on_job_close(),
    )?)
}

/// Waits until `pipe` is readable and returns true, or returns false if `has_ended` becomes true first.
#[cfg(unix)]
pub fn wait_for_output(pipe: &PipeReader, has_ended: impl Fn() -> bool) -> io::Result<bool> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    const A_MOMENT: Timespec = Timespec {
        tv_sec: 0,
        tv_nsec: 100_000_000,
    };
    while poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&A_MOMENT))? == 0 {
        if has_ended() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Returns true at once: no process can leave a job, so the pipe closes when the group ends.
#[cfg(windows)]
pub fn wait_for_output(_: &PipeReader, _has_ended: impl Fn() -> bool) -> io::Result<bool> {
    Ok(true)
}

/// Sets up the child's side of the group. The child calls this before it starts any process.
pub fn lead() -> io::Result<()> {
    // Use a job of its own, since the child may start a process before the parent assigns it to one.
    #[cfg(windows)]
    {
        let job = deadly_job()?;
        job.assign_current_process()?;
        job.into_handle();
    }
    Ok(())
}

#[cfg(unix)]
pub fn is_orphan(parent: u32) -> bool {
    std::os::unix::process::parent_id() != parent
}

/// Always false on Windows, where the parent's job kills the child when the parent exits.
#[cfg(windows)]
pub fn is_orphan(_parent: u32) -> bool {
    false
}

/// Exits the current process, and kills its descendants if it leads the group.
pub fn perish() -> ! {
    #[cfg(unix)]
    if rustix::process::getpgrp() == rustix::process::getpid() {
        let _ = rustix::process::kill_current_process_group(rustix::process::Signal::KILL);
    }
    std::process::exit(1)
}
