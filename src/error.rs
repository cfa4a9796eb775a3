//! Every way in which an engine can fail.

use std::collections::TryReserveError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// An argument is outside what is allowed; the text says what is.
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    OutOfMemory(String),
    #[error("the search was stopped before it finished")]
    Cancelled,
    #[error("could not start a thread: {0}")]
    NoThread(String),
    /// A panic or a failed self-check: a fault of ours, never of the caller's.
    #[error("internal error in queenside: {0}")]
    Internal(String),
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory("there is not enough memory for this search".into())
    }
}

pub type Result<T> = std::result::Result<T, Error>;
