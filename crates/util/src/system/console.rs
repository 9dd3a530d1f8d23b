//! Consoles on Windows, where a packed game starts without one. Elsewhere there is nothing to do.

use std::process::Command;

/// Whether the process has no stdout or stderr, as after a double-click on Windows.
pub fn is_unheard() -> bool {
    #[cfg(windows)]
    {
        use std::os::windows::io::AsRawHandle;
        std::io::stdout().as_raw_handle().is_null() && std::io::stderr().as_raw_handle().is_null()
    }
    #[cfg(not(windows))]
    false
}

/// Attaches to the parent process's console, if there is one, so that output appears there.
pub fn attach() {
    #[cfg(windows)]
    {
        use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
        // SAFETY: It takes no pointer, and where there is no console it fails and changes nothing.
        #[allow(unsafe_code)]
        unsafe {
            AttachConsole(ATTACH_PARENT_PROCESS);
        }
    }
}

/// Stops `command` from opening its own console window on Windows.
pub fn hidden(command: &mut Command) -> &mut Command {
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(
        command,
        windows_sys::Win32::System::Threading::CREATE_NO_WINDOW,
    );
    command
}
