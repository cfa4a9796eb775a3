use super::counted::Counted;
use super::local::Local;
use super::packed::{Packed, lane_bits};
use super::tree::Tree;
use super::*;
use crate::board::{Columns, Puzzle};
use crate::error::Error;
use crate::job::Control;
use crate::oracle::{Example, examples, is_peaceful, repeatable};
use crate::simd::available;
use fearless_simd::{Level, Simd, dispatch};
use proptest::prelude::*;
use rand::SeedableRng;
use std::collections::HashSet;
use std::sync::Arc;

fn solves_empty_board(n: usize, columns: &[i32]) -> bool {
    columns.len() == n && is_peaceful(columns.iter().map(|&column| column as usize))
}

fn solve(example: &Example, seed: u64, simd: Level) -> Option<Columns> {
    Solver::new(&example.puzzle(), seed, simd).unwrap().finish(&Control::default()).unwrap()
}

/// A search for each width of lane that can hold the puzzle.
fn packed_searches(puzzle: &Puzzle, level: Level) -> Vec<Box<dyn Search>> {
    fn packed<S: Simd>(simd: S, puzzle: &Puzzle) -> Vec<Box<dyn Search>> {
        let narrowest = lane_bits(puzzle).unwrap();
        let mut searches = vec![Tree::boxed(Packed::<S, S::u64s>::new(simd, puzzle).unwrap(), puzzle)];
        if narrowest <= 32 {
            searches.push(Tree::boxed(Packed::<S, S::u32s>::new(simd, puzzle).unwrap(), puzzle));
        }
        if narrowest == 16 {
            searches.push(Tree::boxed(Packed::<S, S::u16s>::new(simd, puzzle).unwrap(), puzzle));
        }
        searches
    }
    dispatch!(level, simd => packed(simd, puzzle))
}

/// Every kind of position that can hold the puzzle, on every instruction set.
fn searches(puzzle: &Arc<Puzzle>) -> Vec<Box<dyn Search>> {
    let packed = available().into_iter().flat_map(|(_, level)| packed_searches(puzzle, level));
    packed.chain([Tree::boxed(Counted::new(Arc::clone(puzzle)), puzzle)]).collect()
}

/// With so little fuel that the search pauses at every turn.
fn drain(mut search: Box<dyn Search>) -> Vec<Columns> {
    let mut found = Vec::new();
    loop {
        match search.advance(&mut 1) {
            Step::Solution => found.push(search.solution().to_vec()),
            Step::Finished => return found,
            Step::Unit | Step::OutOfFuel => {}
        }
    }
}

fn sorted(mut solutions: Vec<Columns>) -> Vec<Columns> {
    solutions.sort();
    solutions
}

#[test]
fn an_empty_board_of_any_size_is_solved() {
    for n in (0..300).chain([4096, 4097, 20_000]) {
        for columns in [construct(n), scatter(n, n as u64, &Control::default())] {
            match columns.unwrap() {
                Some(columns) => assert!(solves_empty_board(n, &columns), "n = {n}"),
                None => assert!(n == 2 || n == 3),
            }
        }
    }
}

#[test]
fn seeds_reach_every_solution() {
    let found: HashSet<_> = (0..2000).map(|seed| scatter(8, seed, &Control::default()).unwrap()).collect();
    assert_eq!(found.len(), 92);
}

#[test]
fn a_cancelled_search_says_so() {
    let control = Control::default();
    control.cancel();
    let puzzle = Example::planted(50, 40, 0.1, 1).puzzle();
    assert_eq!(scatter(1000, 1, &control), Err(Error::Cancelled));
    assert_eq!(Solver::new(&puzzle, 1, Level::new()).unwrap().finish(&control), Err(Error::Cancelled));
}

#[test]
fn rows_confined_to_too_few_columns_are_impossible() {
    for n in [40, 200] {
        let blocked = (0..30).flat_map(|row| (29..n).map(move |column| (row, column))).collect();
        assert_eq!(solve(&Example { n, blocked, ..Default::default() }, 0, Level::new()), None);
    }
}

#[test]
fn local_search_completes_large_boards_by_itself() {
    for (free, blocking) in [(450, 0.0), (250, 0.5), (60, 0.0)] {
        let example = Example::planted(500, free, blocking, 3);
        let found = Local::new(example.puzzle(), Random::seed_from_u64(1)).advance(4000 * SLICE);
        assert!(example.is_solved_by(&found.unwrap()));
    }
}

#[test]
fn every_instruction_set_picks_the_same_solution() {
    // Lines of about 6, 20 and 50 squares, and more lines than a narrow lane can number.
    for (n, blocking) in [(44, 0.86), (40, 0.5), (56, 0.1), (70, 0.97)] {
        let example = Example::planted(n, n, blocking, 5);
        let found: HashSet<_> = available().into_iter().map(|(_, level)| solve(&example, 7, level)).collect();
        assert_eq!(found.len(), 1);
        assert!(example.is_solved_by(&found.into_iter().flatten().next().unwrap()));
    }
}

/// The lines of the second puzzle fill more than one vector, even of the narrowest lanes.
#[test]
fn the_best_instruction_set_briefly_finds_each_solution_in_every_width_of_lane() {
    for example in [Example { n: 7, ..Default::default() }, Example::planted(18, 18, 0.72, 1)] {
        let (expected, searches) = (example.solutions(), packed_searches(&example.puzzle(), Level::new()));
        assert!(expected.len() > 1 && searches.len() == 3);
        for search in searches {
            for order in [Order::Fixed, Order::Random(Random::seed_from_u64(1))] {
                assert_eq!(sorted(drain(search.in_order(order))), expected);
            }
        }
    }
}

proptest! {
    #![proptest_config(repeatable(150))]

    #[test]
    fn every_search_on_every_instruction_set_finds_each_solution_once(example in examples(), seed: u64) {
        let expected = example.solutions();
        for search in searches(&example.puzzle()) {
            for order in [Order::Fixed, Order::Random(Random::seed_from_u64(seed))] {
                prop_assert_eq!(&sorted(drain(search.in_order(order))), &expected);
            }
            if let Some(guide) = expected.last() {
                let found = drain(search.in_order(Order::Guided(Arc::new(guide.clone()))));
                prop_assert_eq!(&found[0], guide);
                prop_assert_eq!(&sorted(found), &expected);
            }
        }
    }

    #[test]
    fn no_method_contradicts_the_oracle(example in examples(), seed: u64) {
        let (puzzle, expected) = (example.puzzle(), example.solutions());
        match solve(&example, seed, Level::new()) {
            Some(columns) => prop_assert!(expected.contains(&columns)),
            None => prop_assert!(expected.is_empty()),
        }
        prop_assert!(lines_can_pair_up(&puzzle, &Control::default()).unwrap() || expected.is_empty());
        if let Some(columns) = Local::new(puzzle, Random::seed_from_u64(seed)).advance(SLICE) {
            prop_assert!(expected.contains(&columns));
        }
    }
}
