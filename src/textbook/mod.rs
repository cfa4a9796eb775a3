//! The textbook methods.
