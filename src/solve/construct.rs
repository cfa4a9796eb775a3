//! One solution of an empty board by formula: two staircases of knight's moves.
//!
//! The construction is from Hoffman, Loessi and Moore (1969).

use crate::error::Result;

/// The column of each row's queen, or `None` for the two sizes that have no solution.
pub fn construct(n: usize) -> Result<Option<Vec<i32>>> {
    if n == 2 || n == 3 {
        return Ok(None);
    }
    let mut columns = Vec::new();
    columns.try_reserve_exact(n)?;
    let half = (n / 2) as i32;
    let even = 2 * half;
    if even % 6 == 2 {
        // The plain staircases would share a diagonal. Start mid-row, wrap round, and give a half turn.
        let stair = |row| (2 * row + half - 1) % even;
        columns.extend((0..half).map(stair));
        columns.extend((0..half).rev().map(|row| even - 1 - stair(row)));
    } else {
        columns.extend((0..half).map(|row| 2 * row + 1));
        columns.extend((0..half).map(|row| 2 * row));
    }
    // Neither form uses the main diagonal, so an odd board's last queen goes in the corner.
    if n % 2 == 1 {
        columns.push(even);
    }
    Ok(Some(columns))
}
