//! The one error for a value that cannot be used.

/// What is wrong with a value, and how to fix it. It does not say where the value is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}: {help}")]
#[non_exhaustive]
pub struct ValueError {
    #[doc(hidden)]
    pub cause: String,
    #[doc(hidden)]
    pub help: String,
}

impl ValueError {
    #[doc(hidden)]
    pub fn new(cause: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            help: help.into(),
        }
    }
}
