//! Walking over the bits of a word.

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The positions of each byte's set bits.
pub static POSITIONS: [[u16; 8]; 256] = {
    let (mut table, mut entry) = ([[0; 8]; 256], 0);
    while entry < 256 * 8 {
        let (byte, bit): (usize, usize) = (entry / 8, entry % 8);
        if byte >> bit & 1 == 1 {
            table[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u16;
        }
        entry += 1;
    }
    table
};
