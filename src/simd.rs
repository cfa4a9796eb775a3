//! The instruction sets that this CPU can run, by name.

use crate::error::{Error, Result};
use fearless_simd::Level;
use fearless_simd::prelude::*;

/// Best first.
pub fn available() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        best.as_avx512().map(|simd| ("avx512", Level::Avx512(simd))),
        best.as_avx2().map(|simd| ("avx2", Level::Avx2(simd))),
        best.as_sse4_2().map(|simd| ("sse4.2", Level::Sse4_2(simd))),
        best.as_sse2().map(|simd| ("sse2", Level::Sse2(simd))),
    ];
    #[cfg(target_arch = "aarch64")]
    let levels = [best.as_neon().map(|simd| ("neon", Level::Neon(simd)))];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
    let levels = [None];

    let levels: Vec<_> = levels.into_iter().flatten().collect();
    if levels.is_empty() { vec![("portable", best)] } else { levels }
}

/// The named instruction set, or the best one.
pub fn choose(name: Option<&str>) -> Result<Level> {
    let Some(name) = name else { return Ok(Level::new()) };
    let levels = available();
    levels.iter().find(|(known, _)| *known == name).map(|&(_, level)| level).ok_or_else(|| {
        let names: Vec<_> = levels.iter().map(|(known, _)| format!("'{known}'")).collect();
        Error::Invalid(format!("simd must be one of {} on this CPU, not {name:?}", names.join(", ")))
    })
}

/// Whether one instruction counts the bits of each byte in a vector.
#[inline(always)]
pub const fn counts_bits_in_bytes<S: Simd>() -> bool {
    // On x86 only AVX-512 has one, and only it has vectors of 64 bytes.
    !cfg!(any(target_arch = "x86", target_arch = "x86_64")) || S::u8s::LEN == 64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An emulated run says what it should find, so that it cannot pass on the wrong code.
    #[test]
    fn the_default_is_the_best_instruction_set_briefly() {
        let (name, level) = available()[0];
        assert_eq!(format!("{level:?}"), format!("{:?}", choose(None).unwrap()));
        if let Ok(expected) = std::env::var("QUEENSIDE_EXPECTED_SIMD") {
            assert_eq!(name, expected);
        }
    }
}
