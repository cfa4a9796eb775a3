//! Each leaf kernel, against published counts and the recount.

use super::frame::Frame;
use super::join::Kernel;
use super::*;
use crate::count::plan::two;
use crate::count::tests::{every_instruction_set, published, slice_of_plan_2, subtotals};
use crate::count::tile::Tile;
use crate::count::{MAX_SIZE, Plan, grouped, lines, recount};
use crate::job::Resources;
use fearless_simd::dispatch;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

/// Small leaves and batches give a small board the deep trees and many batches of a large one.
const TUNINGS: [Tuning; 4] = [
    Tuning::FASTEST,
    Tuning { kernel: Kernel::Lanes, probes_per_leaf: 20, packed_tallies: 1 },
    Tuning { kernel: Kernel::Packed, probes_per_leaf: 150, packed_tallies: 1 << 20 },
    Tuning { kernel: Kernel::Packed, probes_per_leaf: 7, packed_tallies: 1000 },
];

fn solutions(terms: &Terms, tuning: Tuning, resources: Resources) -> u128 {
    let control = &Control::default();
    dispatch!(resources.simd, simd => Counter::new(simd, tuning, control).subtotal(terms, &mut |_| ()))
        .unwrap()
}

fn check_board(n: usize, resources: Resources) {
    let plan = Plan::Two(two::Plan::with_limits(n, |_| [63, 12]));
    let expected = subtotals(&plan, |batch| batch.recount(2));
    assert_eq!(expected.iter().map(|(_, subtotal)| subtotal).sum::<u128>(), published(n)[0]);
    for tuning in TUNINGS {
        let found = subtotals(&plan, |batch| batch.count_with(grouped::Tuning::FASTEST, tuning, resources));
        assert_eq!(found, expected, "n = {n}, {tuning:?}, {resources:?}");
    }
}

/// Returns whether the slice has any solution.
fn check_slice(terms: &Terms, resources: Resources) -> bool {
    let expected = recount::solutions(terms, &Control::default()).unwrap();
    for tuning in TUNINGS {
        assert_eq!(solutions(terms, tuning, resources), expected, "{terms:?}, {tuning:?}, {resources:?}");
    }
    expected > 0
}

#[test]
fn every_instruction_set_and_kernel_gives_the_recounts_subtotals() {
    for resources in every_instruction_set() {
        (1..=13).for_each(|n| check_board(n, resources));
    }
}

#[test]
fn plan_2_gives_the_published_counts() {
    let resources = every_instruction_set().next().unwrap();
    for n in 14..=17 {
        let found = subtotals(&Plan::of_board(n, 2).unwrap(), |batch| batch.count(resources));
        assert_eq!(found.iter().map(|(_, subtotal)| subtotal).sum::<u128>(), published(n)[0]);
    }
}

#[test]
fn slices_of_large_boards_agree_with_the_recount_on_the_best_instruction_set() {
    let (mut random, resources) = (Random::seed_from_u64(7), every_instruction_set().next().unwrap());
    for n in 21..=MAX_SIZE {
        let sets = if n < 27 { [7, 10] } else { [2, 3] };
        let solvable =
            [0, 1].map(|share| check_slice(&slice_of_plan_2(n, share, sets, &mut random), resources));
        assert!(solvable.contains(&true), "n = {n}");
    }
}

#[test]
fn both_kernels_on_the_best_instruction_set_briefly() {
    let (mut random, resources) = (Random::seed_from_u64(8), every_instruction_set().next().unwrap());
    check_board(10, resources);
    // More classes than lanes; and then more planes than one pass takes.
    assert!(check_slice(&slice_of_plan_2(19, 0, [9, 9], &mut random), resources));
    assert!(check_slice(&slice_of_plan_2(26, 0, [1, 2], &mut random), resources));
}

/// Lanes of very different lengths borrow seats, and dense matches fill the bytes as fast as can be.
#[test]
fn uneven_lanes_give_the_tallies_of_a_plain_loop_on_every_instruction_set() {
    let (mut random, frame) = (Random::seed_from_u64(9), Frame::new(30, 1));
    for (resources, round) in every_instruction_set().flat_map(|set| (0..60).map(move |round| (set, round))) {
        let mut tile = |classes: usize, longest: usize, diagonals: usize| {
            Tile::of_classes((0..classes).map(|_| {
                let length = random.random_range(0..=longest) >> random.random_range(0..4);
                let mut diagonal = || 1 << (random.random_range(1..28) + 32 * random.random_range(0..2));
                (0..length).map(|_| (0..diagonals).fold(0, |set, _| set | diagonal())).collect()
            }))
        };
        let (probes, candidates) = (tile(5, 30, round % 14), tile(round * 2 + 1, 5 * round, round % 3));
        let tallies = |class: usize| {
            let partners =
                |probe: &u64| candidates.class(class).iter().filter(|&word| word & probe == 0).count();
            (0..5).map(|other| probes.class(other).iter().map(partners).sum::<usize>() as u32).collect()
        };
        let expected: Vec<Vec<_>> = (0..candidates.classes()).map(tallies).collect();
        assert_eq!(
            tallied_in_lanes(&probes, &candidates, frame, resources),
            expected,
            "{resources:?}, {round}"
        );
    }
}

fn tallied_in_lanes(probes: &Tile, candidates: &Tile, frame: Frame, resources: Resources) -> Vec<Vec<u32>> {
    let (mut found, control) = (vec![vec![0; probes.classes()]; candidates.classes()], &Control::default());
    dispatch!(resources.simd, simd => {
        let mut join = Join::new(simd, TUNINGS[1], control);
        let width = join.enrol(probes, frame).unwrap();
        join.grow(candidates, frame, 4).unwrap();
        let sink = &mut |class: usize, tallies: &[u32]| found[class] = tallies.to_vec();
        join.tally_with(candidates, frame, width, sink).unwrap();
    });
    found
}

#[test]
fn a_tally_too_large_for_a_lane_is_exact_on_every_instruction_set() {
    let (allowed, control) = ([(1 << 12) - 1; 12], &Control::default());
    let (even, frame) = (lines::subsets(lines::of_parity(12, 0), 2), Frame::new(12, 0));
    let odd: Vec<_> = even.iter().map(|set| set << 1).collect();
    let [probes, candidates] =
        [&even[..2], &odd[..9]].map(|sets| Tile::list(&allowed, sets, sets, control).unwrap());
    let times = 150;
    let pairs = |one: usize, other: usize| {
        let partners = |probe: &u64| candidates.class(one).iter().filter(|&word| word & probe == 0).count();
        (probes.class(other).iter().map(partners).sum::<usize>() * times * times) as u32
    };
    let expected: Vec<Vec<_>> = (0..81).map(|one| (0..4).map(|other| pairs(one, other)).collect()).collect();
    assert!(expected.iter().flatten().any(|&tally| tally > u16::MAX.into()));
    for resources in every_instruction_set() {
        let found = tallied_in_lanes(&probes.repeated(times), &candidates.repeated(times), frame, resources);
        assert_eq!(found, expected, "{resources:?}");
    }
}
