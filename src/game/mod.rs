//! The window.

pub(crate) fn run(_: crate::launch::Launch) -> Result<(), crate::files::Diagnostic> {
    Err(crate::files::Diagnostic::new("", "the window has no scenes yet", ""))
}
