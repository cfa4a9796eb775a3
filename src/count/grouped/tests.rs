//! Each kernel and each type of tally, against the recount.

use super::tally::Tally;
use super::*;
use crate::count::plan::one::{self, Band, Share};
use crate::count::tests::{every_instruction_set, published, subtotals};
use crate::count::{MAX_SIZE, Plan, lines, recount, sieve};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

const SIEVE: sieve::Tuning = sieve::Tuning::FASTEST;

/// The terms of a few sets from the middle of each band of a random block.
fn slice(share: &Share, sets_per_band: [usize; 4], random: &mut Random) -> one::Plan {
    let n = share.n();
    let mut sliced = Share::all_of_puzzle(&[]).remove(0);
    sliced.allowed.clone_from(&share.allowed);
    sliced.queens = share.queens;
    for (place, bands) in share.bands.iter().enumerate() {
        let sets = &bands[random.random_range(0..bands.len().div_ceil(2))].sets[0];
        let few = sets.iter().skip(sets.len() / 2).take(sets_per_band[place]).copied().collect();
        sliced.bands[place] = vec![Band::new(few, lines::of_parity(n, place % 2))];
    }
    one::Plan::of_shares(n, vec![sliced])
}

#[test]
fn every_instruction_set_kernel_and_tally_gives_the_recounts_subtotals() {
    for n in 0..=13 {
        let plan = Plan::of_board(n, 1).unwrap();
        let expected = subtotals(&plan, |batch| batch.recount(2));
        assert_eq!(expected.iter().map(|(_, subtotal)| subtotal).sum::<u128>(), published(n)[0]);
        for resources in every_instruction_set() {
            for (sparse_from, narrowest_tally_bits) in
                [0, 99].into_iter().flat_map(|from| [8, 16, 32].map(|bits| (from, bits)))
            {
                let tuning = Tuning { prune: true, sparse_from, narrowest_tally_bits };
                let found = subtotals(&plan, |batch| batch.count_with(tuning, SIEVE, resources));
                assert_eq!(found, expected, "n = {n}, {tuning:?}, {resources:?}");
            }
        }
    }
}

#[test]
fn switching_off_the_spread_rule_changes_no_subtotal() {
    let resources = every_instruction_set().next().unwrap();
    let (cache, control) = (Cache::default, &Control::default());
    let mut units_with_pruned_blocks = 0;
    for n in 0..=24 {
        let plan = one::Plan::of_board(n);
        let units = (0..plan.units()).map(|index| plan.unit(index).unwrap());
        let pruned = |unit: &Unit| unit.weighted_blocks().any(|(_, block)| !unit.share.block_has_room(block));
        for unit in units.filter(pruned).take(2) {
            let [on, off] = [true, false].map(|prune| {
                let tuning = Tuning { prune, ..Tuning::FASTEST };
                dispatch!(resources.simd, simd => Counter::new(simd, tuning, &cache(), control).subtotal(&unit))
            });
            assert_eq!(on, off, "n = {n}");
            units_with_pruned_blocks += 1;
        }
    }
    assert!(units_with_pruned_blocks > 0);
}

#[test]
fn the_shares_that_the_spread_rule_leaves_out_hold_no_solution() {
    let resources = every_instruction_set().next().unwrap();
    for n in 4..=17 {
        let shares = Share::all_of_board(n).into_iter().filter(|share| !share.has_room());
        let found = subtotals(&Plan::One(one::Plan::of_shares(n, shares.collect())), |batch| {
            batch.count_with(Tuning { prune: false, ..Tuning::FASTEST }, SIEVE, resources)
        });
        assert!(!found.is_empty() && found.iter().all(|&(_, subtotal)| subtotal == 0), "n = {n}");
    }
}

#[test]
fn slices_of_large_boards_agree_with_the_recount_on_the_best_instruction_sets() {
    let mut random = Random::seed_from_u64(2);
    for n in 23..=MAX_SIZE {
        let mut solutions = 0;
        for share in &Share::all_of_board(n)[..2] {
            let plan = Plan::One(slice(share, if n < 27 { [2, 2, 3, 3] } else { [1, 1, 2, 2] }, &mut random));
            let expected = subtotals(&plan, |batch| batch.recount(1));
            for resources in every_instruction_set().take(2) {
                assert_eq!(subtotals(&plan, |batch| batch.count(resources)), expected, "n = {n}");
            }
            solutions += expected[0].1;
        }
        assert!(solutions > 0, "n = {n}");
    }
}

#[test]
fn a_tally_too_large_for_a_byte_is_noticed() {
    let plan = slice(&Share::all_of_board(30)[0], [1, 1, 2, 2], &mut Random::seed_from_u64(3));
    let (unit, control) = (&plan.unit(0).unwrap(), &Control::default());
    dispatch!(Level::new(), simd => {
        let tiles = block::Tiles { simd, unit, block: [0; 4], sparse: true, cache: &Cache::default(), control };
        let scratch = &mut block::Scratch::new(simd);
        assert_eq!(tiles.solutions::<u8>(scratch, &mut Default::default()), Ok(None));
        let wide = tiles.solutions::<u32>(scratch, &mut Default::default());
        assert_eq!(wide, recount::solutions(&unit.share.terms([0; 4], 1), control).map(Some));
    });
}

#[test]
fn tallies_saturate_and_products_do_not_wrap_on_any_instruction_set() {
    fn check<S: Simd, T: Tally>(simd: S) {
        let (mut lanes, steps) = (T::zeros(simd), 1100);
        for _ in 0..steps {
            T::add::<S>(&mut lanes, S::u8s::from_fn(simd, |lane| 64 - lane as u8));
        }
        for lane in 0..S::u8s::LEN {
            let exact = steps * (64 - lane as u64);
            assert_eq!(T::lane::<S>(&lanes, lane).into(), exact.min(T::SATURATED.into()));
        }
        let full = vec![T::SATURATED; tally_table::MOST_SETS.pow(4)];
        assert_eq!(
            T::sum_of_products(simd, &full, &full),
            u128::from(T::SATURATED.into()).pow(2) * full.len() as u128
        );
    }
    for resources in every_instruction_set() {
        dispatch!(resources.simd, simd => {
            check::<_, u8>(simd);
            check::<_, u16>(simd);
            check::<_, u32>(simd);
        });
    }
}

#[test]
fn both_kernels_and_every_tally_on_the_best_instruction_set_briefly() {
    let (plan, resources) = (Plan::of_board(11, 1).unwrap(), every_instruction_set().next().unwrap());
    for (sparse_from, narrowest_tally_bits) in [(0, 8), (99, 8), (0, 16), (99, 16), (0, 32), (99, 32)] {
        let tuning = Tuning { prune: true, sparse_from, narrowest_tally_bits };
        let found = subtotals(&plan, |batch| batch.count_with(tuning, SIEVE, resources));
        assert_eq!(found.iter().map(|(_, subtotal)| subtotal).sum::<u128>(), published(11)[0], "{tuning:?}");
    }
    // These have more planes, and more nibbles of differences.
    for n in [19, 23, 27] {
        let plan = Plan::One(slice(&Share::all_of_board(n)[0], [1, 1, 2, 2], &mut Random::seed_from_u64(5)));
        let expected = subtotals(&plan, |batch| batch.recount(1));
        assert!(expected[0].1 > 0, "n = {n}");
        for sparse_from in [0, 99] {
            let tuning = Tuning { sparse_from, ..Tuning::FASTEST };
            assert_eq!(
                subtotals(&plan, |batch| batch.count_with(tuning, SIEVE, resources)),
                expected,
                "n = {n}"
            );
        }
    }
}
