//! Listing solutions, lazily and in bulk.
