//! Consoles on Windows, where a packed game starts without one. Elsewhere there is nothing to do.

use std::process::Command;

/// Whether what is printed goes nowhere, as after a double-click.
pub fn is_unheard() -> bool {
    #[cfg(windows)]
    {
        use std::os::windows::io::AsRawHandle;
        std::io::stdout().as_raw_handle().is_null() && std::io::stderr().as_raw_handle().is_null()
    }
    #[cfg(not(windows))]
    false
}

/// Prints from now on to the console that this program was started from, if there is one.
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

/// Keeps a program that is started from flashing up a console of its own.
pub fn hidden(command: &mut Command) -> &mut Command {
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(
        command,
        windows_sys::Win32::System::Threading::CREATE_NO_WINDOW,
    );
    command
}
