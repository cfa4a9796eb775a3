//! The engines of queenside. They know nothing of Python, or of each other's insides.

pub mod board;
pub mod count;
pub mod error;
pub mod job;
pub mod list;
#[cfg(test)]
mod oracle;
pub mod simd;
pub mod solve;
pub mod textbook;

#[cfg(feature = "python")]
mod python;
