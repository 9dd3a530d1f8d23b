//! A child process with all that it starts, which end together, and with their parent.
//!
//! On Unix they are a process group. On Windows they are in a job object, which ends them when its last handle closes.

use std::io::{self, PipeReader};
use std::process::{Child, Command, ExitStatus};

/// The parent's half.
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

    /// The head is reaped only now, so its id is still its own.
    pub fn end(mut self) -> io::Result<ExitStatus> {
        use rustix::process::{Pid, Signal, kill_process_group};
        // They fail only if all have ended already.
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
        // It fails if the head has ended already, and then what it printed says why.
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

/// Whether `pipe` came to have something to read before the family `has_ended`.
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

/// Nothing can leave a job, so the pipe closes when the family ends.
#[cfg(windows)]
pub fn wait_for_output(_: &PipeReader, _has_ended: impl Fn() -> bool) -> io::Result<bool> {
    Ok(true)
}

/// For the head, before it starts anything.
pub fn lead() -> io::Result<()> {
    // A job of its own, since it may start something before its parent has put it in one.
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

/// The parent's job ends it first.
#[cfg(windows)]
pub fn is_orphan(_parent: u32) -> bool {
    false
}

/// Ends the head, and all that it started.
pub fn perish() -> ! {
    #[cfg(unix)]
    if rustix::process::getpgrp() == rustix::process::getpid() {
        let _ = rustix::process::kill_current_process_group(rustix::process::Signal::KILL);
    }
    std::process::exit(1)
}
