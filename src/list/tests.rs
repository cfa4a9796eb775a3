use super::*;
use crate::board::Columns;
use crate::job::{Control, Resources};
use crate::oracle::{Example, examples, repeatable};
use crate::simd::available;
use fearless_simd::Level;
use proptest::prelude::*;

fn lazily(listing: &Listing) -> Vec<Columns> {
    let (mut solutions, mut found) = (Solutions::new(listing.clone(), Level::new()).unwrap(), Vec::new());
    while !solutions.is_finished() {
        solutions.advance(&mut found);
    }
    found
}

fn in_bulk(listing: &Listing, resources: Resources, memory: usize) -> Result<Vec<Columns>> {
    let array = solutions_array::<i16>(listing, Request { resources, memory }, &Control::default())?;
    assert_eq!(array.cells.len(), array.rows * array.n);
    let row = |row: usize| array.cells[row * array.n..][..array.n].iter().map(|&cell| cell as u16).collect();
    Ok((0..array.rows).map(row).collect())
}

fn every_way_to_run() -> impl Iterator<Item = Resources> {
    available().into_iter().flat_map(|(_, simd)| [1, 3].map(|threads| Resources { threads, simd }))
}

/// Lists and counts a puzzle in every way, by this route, and gives its solutions sorted.
fn listed(example: &Example, route: Route) -> Vec<Columns> {
    let listing = Listing { puzzle: example.puzzle(), route };
    let mut found = lazily(&listing);
    for resources in every_way_to_run() {
        assert!(in_bulk(&listing, resources, usize::MAX).unwrap() == found);
        let control = Control::default();
        assert_eq!(count(&listing, resources, &control), Ok(found.len() as u128));
        assert_eq!(control.progress().0, control.progress().1);
    }
    found.sort();
    found
}

fn smallest_image(columns: &Columns) -> Columns {
    let last = columns.len().saturating_sub(1) as u16;
    let turn = |columns: &Columns| {
        let mut turned = columns.clone();
        columns.iter().zip(0..).for_each(|(&column, row)| turned[usize::from(column)] = last - row);
        Some(turned)
    };
    let turns = std::iter::successors(Some(columns.clone()), turn).take(4);
    turns.flat_map(|turned| [turned.iter().rev().copied().collect(), turned]).min().unwrap()
}

#[test]
fn every_instruction_set_lists_empty_boards_in_order() {
    for n in 0..=11 {
        let all = Example { n, ..Default::default() }.solutions();
        let smallest = all.iter().filter(|&columns| *columns == smallest_image(columns)).cloned().collect();
        for (unique, expected) in [(false, all), (true, smallest)] {
            let listing = Listing::empty(n, unique).unwrap();
            assert!(lazily(&listing) == expected, "n = {n}");
            for resources in every_way_to_run() {
                assert!(in_bulk(&listing, resources, usize::MAX).unwrap() == expected, "n = {n}");
            }
        }
    }
}

#[test]
fn the_best_instruction_set_briefly_lists_each_solution_in_order() {
    let resources = Resources { threads: 1, simd: Level::new() };
    let list = |example: &Example| {
        in_bulk(&Listing::puzzle(example.puzzle(), Route::RowOrder), resources, usize::MAX).unwrap()
    };
    // The widest board, and a full tail below the two rows that make the units.
    let widest = Example::planted(tail::MAX_SIZE, tail::MAX_ROWS + 2, 0.0, 2);
    assert!(list(&widest) == widest.solutions());

    // Large enough to fill whole batches, and so too large for the oracle.
    let empty = Example { n: 11, ..Default::default() };
    let found = list(&empty);
    assert_eq!(found.len(), 2680);
    assert!(found.is_sorted_by(|a, b| a < b) && found.iter().all(|columns| empty.is_solved_by(columns)));
}

#[test]
fn the_two_searches_agree_on_puzzles_too_large_for_the_oracle() {
    // A full tail of twelve rows, the widest board, and trees with thousands of units.
    for (n, free, blocking) in [(14, 14, 0.3), (18, 14, 0.0), (32, 14, 0.0)] {
        let example = Example::planted(n, free, blocking, 2);
        let found = listed(&example, Route::RowOrder);
        assert!(found.len() > 10 && found.iter().all(|columns| example.is_solved_by(columns)));
        assert!(found == listed(&example, Route::TightestLine));
    }
}

#[test]
fn a_wide_puzzle_starts_listing_at_once() {
    let example = Example::planted(400, 300, 0.1, 1);
    let mut solutions =
        Solutions::new(Listing::puzzle(example.puzzle(), Route::TightestLine), Level::new()).unwrap();
    let mut found = Vec::new();
    while found.len() < 20 {
        solutions.advance(&mut found);
    }
    assert!(found.iter().all(|columns| example.is_solved_by(columns)));
    assert_eq!(found.iter().collect::<std::collections::HashSet<_>>().len(), found.len());
}

#[test]
fn a_result_that_cannot_fit_is_an_error() {
    let resources = Resources { threads: 2, simd: Level::new() };
    let puzzles = [(16, 15, Route::RowOrder), (24, 23, Route::TightestLine), (400, 300, Route::TightestLine)]
        .map(|(n, free, route)| Listing::puzzle(Example::planted(n, free, 0.0, 1).puzzle(), route));
    let empty = [14, 33, 64].map(|n| Listing::empty(n, false).unwrap());
    for listing in puzzles.iter().chain(&empty) {
        assert!(matches!(in_bulk(listing, resources, 200_000), Err(Error::OutOfMemory(_))));
    }
}

#[test]
fn the_estimate_is_within_a_tenth() {
    let lines = include_str!("../../tests/tools/counts.csv").lines().skip(1);
    let counts: Vec<f64> = lines.map(|line| line.split(',').nth(1).unwrap().parse().unwrap()).collect();
    for (n, count) in counts.into_iter().enumerate().skip(14) {
        assert!((0.9..1.1).contains(&(estimate::solutions(n) / count)), "n = {n}");
    }
}

proptest! {
    #![proptest_config(repeatable(100))]

    #[test]
    fn every_instruction_set_lists_and_counts_puzzles_as_the_oracle_does(example in examples()) {
        let expected = example.solutions();
        prop_assert_eq!(&listed(&example, Route::TightestLine), &expected);
        if example.n <= tail::MAX_SIZE {
            prop_assert_eq!(&listed(&example, Route::RowOrder), &expected);
        }
    }
}
