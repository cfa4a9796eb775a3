//! The engines of queenside. They know nothing of Python.

#[cfg(target_endian = "big")]
compile_error!("queenside's vector code reads bytes as words, and needs a little-endian CPU");

mod bits;
pub mod board;
pub mod count;
pub mod engine;
pub mod error;
pub mod job;
pub mod list;
pub mod memory;
#[cfg(test)]
mod oracle;
pub mod problem;
pub mod simd;
pub mod solve;
mod symmetry;
pub mod textbook;

#[cfg(feature = "python")]
mod python;
