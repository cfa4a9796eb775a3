//! Amounts of memory, and whether they are to be had.

use crate::error::Result;

/// What "MB" means in all of queenside, as it does on an online judge.
pub const MEGABYTE: usize = 1 << 20;

/// Fails unless `bytes` more would fit under a cap such as `ulimit -v`. An ordinary allocation that
/// fails aborts the process, so work asks here first. The memory is only reserved, never filled.
pub fn require_room(bytes: usize) -> Result<()> {
    if cfg!(target_os = "linux") {
        let mut room = Vec::<u8>::new();
        room.try_reserve_exact(bytes)?;
        // Freeing a large block would teach the allocator to keep such blocks to itself.
        std::hint::black_box(&mut room).shrink_to(1);
        std::hint::black_box(room);
    }
    Ok(())
}

/// Makes glibc keep up to 4 MB of freed memory: twice the largest block that it has seen freed.
/// Otherwise a small count spends up to a third of its time in getting back what the last one had.
pub fn keep_a_little() {
    let mut block = Vec::<u8>::new();
    if cfg!(target_env = "gnu") && block.try_reserve_exact(2 * MEGABYTE).is_ok() {
        std::hint::black_box(block);
    }
}

/// Bytes in words that a person can take in.
pub fn size_text(bytes: f64) -> String {
    let megabytes = bytes / MEGABYTE as f64;
    let mut amounts =
        ["MB", "GB", "TB"].into_iter().zip(0..).map(|(unit, power)| (megabytes / 1024f64.powi(power), unit));
    match amounts.find(|&(amount, _)| amount < 1000.0) {
        Some((amount, unit)) => format!("{amount:.1} {unit}"),
        None => format!("{bytes:.1e} bytes"),
    }
}
