//! The counter and the recount, against published counts and naive searches.

use super::lines::Set;
use super::terms::{Lines, Terms};
use super::*;
use crate::bits::ones;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

/// All solutions, and those up to symmetry.
pub fn published(n: usize) -> [u128; 2] {
    let line = include_str!("../../tests/tools/counts.csv").lines().nth(n + 1).unwrap();
    [1, 2].map(|field| line.split(',').nth(field).unwrap().trim().parse().unwrap())
}

pub fn every_instruction_set() -> impl Iterator<Item = Resources> {
    crate::simd::available().into_iter().map(|(_, simd)| Resources { threads: 2, simd })
}

pub fn subtotals(plan: &Plan, method: impl FnOnce(&Batch) -> Result<()>) -> Vec<(u64, u128)> {
    let found = Mutex::new(Vec::new());
    let finished = &|unit, subtotal| lock(&found).push((unit, subtotal));
    let control = &Control::default();
    method(&Batch { plan, units: std::slice::from_ref(&(0..plan.units())), control, finished }).unwrap();
    let (done, total) = control.progress();
    assert_eq!(done, total);
    let mut found = found.into_inner().unwrap();
    found.sort_unstable();
    found
}

fn naive(allowed: &[Set], queens: &mut Vec<usize>) -> u128 {
    let row = queens.len();
    let Some(&columns) = allowed.get(row) else { return 1 };
    let mut total = 0;
    for column in ones(columns) {
        if queens.iter().enumerate().all(|(r, &c)| c != column && c.abs_diff(column) != row - r) {
            queens.push(column);
            total += naive(allowed, queens);
            queens.pop();
        }
    }
    total
}

#[test]
fn every_instruction_set_gives_the_published_counts() {
    for resources in every_instruction_set() {
        for n in 0..=15 {
            assert_eq!(count_board(n, resources, &Control::default()), Ok(published(n)[0]), "{resources:?}");
        }
    }
}

#[test]
fn symmetric_solutions_give_the_published_classes() {
    for n in 2..=18 {
        let [all, classes] = published(n);
        assert_eq!(super::Symmetric::afresh(n).classes(all, 2, &Control::default()), Ok(classes), "n = {n}");
    }
}

#[test]
fn puzzles_agree_with_a_naive_search_on_every_instruction_set() {
    let mut random = Random::seed_from_u64(1);
    let mut solvable = 0;
    for _ in 0..120 {
        let (n, open) = (random.random_range(1..=11), random.random_range(0.5..1.0));
        let mut row = || (0..n).map(|column| u32::from(random.random_bool(open)) << column).sum();
        let mut allowed: Vec<Set> = (0..n).map(|_| row()).collect();
        if random.random_bool(0.5) {
            allowed[random.random_range(0..n)] = 1 << random.random_range(0..n);
        }
        let (expected, plan) = (naive(&allowed, &mut Vec::new()), Plan::of_puzzle(&allowed).unwrap());
        solvable += usize::from(expected > 0);
        for resources in every_instruction_set() {
            for sparse_from in [0, 99] {
                let tuning = grouped::Tuning { sparse_from, ..grouped::Tuning::FASTEST };
                let found =
                    subtotals(&plan, |batch| batch.count_with(tuning, sieve::Tuning::FASTEST, resources));
                assert_eq!(found.iter().map(|(_, subtotal)| subtotal).sum::<u128>(), expected, "{allowed:?}");
            }
        }
    }
    assert!(solvable > 30);
}

/// With one term at a time the rule is at its sharpest, so that a bound too tight would show.
#[test]
fn the_spread_rule_admits_the_rows_and_columns_of_every_placement() {
    fn place(squares: &[(usize, usize)], queens: &mut Vec<(usize, usize)>) {
        let [rows, columns] = [0, 1].map(|axis| queens.iter().map(|&(r, c)| 1 << [r, c][axis]).sum());
        let widest = [rows, 0, columns, 0].map(|set| spread::Widest::of(&[set]));
        assert!(spread::has_room(queens.len(), widest.each_ref()), "{queens:?}");
        for (i, &(row, column)) in squares.iter().enumerate() {
            if queens.iter().all(|&(r, c)| r != row && c != column && r.abs_diff(row) != c.abs_diff(column)) {
                queens.push((row, column));
                place(&squares[i + 1..], queens);
                queens.pop();
            }
        }
    }
    let dark: Vec<_> = (0..81).step_by(2).map(|square| (square / 9, square % 9)).collect();
    place(&dark, &mut Vec::new());
}

/// A random block of plan 2 from one of the first two shares, with only the first few sets of each list.
pub fn slice_of_plan_2(n: usize, share: usize, sets: [usize; 2], random: &mut Random) -> Terms {
    let plan = plan::two::Plan::of_board(n);
    let queens = n.div_ceil(2).next_multiple_of(2 - n % 2) + share * (2 - n % 2);
    loop {
        let mut terms = plan.unit(random.random_range(0..plan.units())).unwrap();
        let wide = |sets: &[Vec<Set>; 2]| (sets[0][0] | sets[1][0]) >> (n - 3) != 0;
        let Lines { rows, columns, .. } = &terms.crowded;
        if !terms.roomy.is_empty() && terms.crowded.queens() == queens && wide(rows) && wide(columns) {
            terms.roomy.truncate(2);
            for lines in terms.roomy.iter_mut().map(|(_, lines)| lines).chain([&mut terms.crowded]) {
                lines.rows.iter_mut().for_each(|list| list.truncate(sets[0]));
                lines.columns.iter_mut().for_each(|list| list.truncate(sets[1]));
            }
            terms.weight = [1, 1];
            return terms;
        }
    }
}

#[test]
fn the_recount_agrees_with_backtracking_over_each_whole_colour() {
    fn placements(rows: Set, columns: Set, colour: usize, [sums, differences]: [u64; 2]) -> u128 {
        let Some(row) = ones(rows).next() else { return 1 };
        let safe = columns
            & (0x5555_5555 << ((row + colour) % 2))
            & !(sums >> row | differences >> (31 - row)) as Set;
        let below = |column: usize| {
            let diagonals = [sums | 1 << (row + column), differences | 1 << (31 - row + column)];
            placements(rows ^ 1 << row, columns ^ 1 << column, colour, diagonals)
        };
        ones(safe).map(below).sum()
    }
    let tallies = |Lines { rows, columns, colour, .. }: &Lines| -> Vec<u128> {
        let [rows, columns] = [rows, columns].map(|[one, other]| {
            one.iter().flat_map(|one| other.iter().map(move |other| one | other)).collect::<Vec<_>>()
        });
        rows.iter().flat_map(|&r| columns.iter().map(move |&c| placements(r, c, *colour, [0; 2]))).collect()
    };
    let (mut random, mut solutions) = (Random::seed_from_u64(6), 0);
    for (n, share) in (20..=28).flat_map(|n| [(n, 0), (n, 1)]) {
        let terms = slice_of_plan_2(n, share, if n < 25 { [2, 3] } else { [1, 2] }, &mut random);
        let crowded = tallies(&terms.crowded);
        let products = |(factor, roomy): &(u32, Lines)| {
            tallies(roomy)
                .iter()
                .zip(&crowded)
                .map(|(one, other)| u128::from(*factor) * one * other)
                .sum::<u128>()
        };
        let expected = terms.roomy.iter().map(products).sum();
        assert_eq!(recount::solutions(&terms, &Control::default()), Ok(expected), "n = {n}");
        solutions += usize::from(expected > 0);
    }
    assert!(solutions > 12);
}
