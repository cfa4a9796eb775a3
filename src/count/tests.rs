//! The counter against published counts, a naive search and the scalar recount.

use super::lines::{self, Set};
use super::share::{Band, Share};
use super::tally::Tally;
use super::*;
use crate::bits::ones;
use fearless_simd::Level;
use fearless_simd::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

/// All solutions, and those up to symmetry.
fn published(n: usize) -> [u128; 2] {
    let line = include_str!("../../tests/tools/counts.csv").lines().nth(n + 1).unwrap();
    [1, 2].map(|field| line.split(',').nth(field).unwrap().trim().parse().unwrap())
}

fn every_instruction_set() -> impl Iterator<Item = Resources> {
    crate::simd::available().into_iter().map(|(_, simd)| Resources { threads: 2, simd })
}

fn subtotals(plan: &Plan, method: impl FnOnce(&Batch) -> Result<()>) -> Vec<(u64, u128)> {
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

/// The terms of a few sets from the middle of each band of a random block.
fn slice(share: &Share, sets_per_band: [usize; 4], random: &mut Random) -> Plan {
    let n = share.n();
    let mut sliced = Share::all_of_puzzle(&[]).remove(0);
    sliced.allowed.clone_from(&share.allowed);
    sliced.queens = share.queens;
    for (place, bands) in share.bands.iter().enumerate() {
        let sets = &bands[random.random_range(0..bands.len().div_ceil(2))].sets[0];
        let few = sets.iter().skip(sets.len() / 2).take(sets_per_band[place]).copied().collect();
        sliced.bands[place] = vec![Band::new(few, lines::of_parity(n, place % 2))];
    }
    Plan::of_shares(n, vec![sliced])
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
                let found = subtotals(&plan, |batch| batch.count_with(tuning, resources));
                assert_eq!(found, expected, "n = {n}, {tuning:?}, {resources:?}");
            }
        }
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
                let tuning = Tuning { sparse_from, ..Tuning::FASTEST };
                let found = subtotals(&plan, |batch| batch.count_with(tuning, resources));
                assert_eq!(found.iter().map(|(_, subtotal)| subtotal).sum::<u128>(), expected, "{allowed:?}");
            }
        }
    }
    assert!(solvable > 30);
}

#[test]
fn switching_off_the_spread_rule_changes_no_subtotal() {
    let resources = every_instruction_set().next().unwrap();
    let (cache, control) = (Cache::default, &Control::default());
    let mut units_with_pruned_blocks = 0;
    for n in 0..=24 {
        let plan = Plan::of_board(n, 1).unwrap();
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
        let found = subtotals(&Plan::of_shares(n, shares.collect()), |batch| {
            batch.count_with(Tuning { prune: false, ..Tuning::FASTEST }, resources)
        });
        assert!(!found.is_empty() && found.iter().all(|&(_, subtotal)| subtotal == 0), "n = {n}");
    }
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

#[test]
fn slices_of_large_boards_agree_with_the_recount_on_the_best_instruction_sets() {
    let mut random = Random::seed_from_u64(2);
    for n in 23..=MAX_SIZE {
        let mut solutions = 0;
        for share in &Share::all_of_board(n)[..2] {
            let plan = slice(share, if n < 27 { [2, 2, 3, 3] } else { [1, 1, 2, 2] }, &mut random);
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
        assert_eq!(wide, recount::subtotal(unit, control).map(Some));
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
        let full = vec![T::SATURATED; bands::MOST_SETS.pow(4)];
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
fn the_weights_cover_every_term_once() {
    for n in 0..=24 {
        let plan = Plan::of_shares(n, Share::all_of_board(n));
        let mut covered = 0;
        for unit in (0..plan.units()).map(|index| plan.unit(index).unwrap()) {
            for (weight, block) in unit.weighted_blocks() {
                covered += weight as usize
                    * unit.share.bands_of(block).iter().map(|band| band.size()).product::<usize>();
            }
        }
        let sets = |parity, size| lines::subsets(lines::of_parity(n, parity), size).len();
        let terms = (n % 2..=n.div_ceil(2)).map(|k| (sets(0, k) * sets(1, k - n % 2)).pow(2));
        assert_eq!(covered, terms.sum::<usize>(), "n = {n}");
    }
}

#[test]
fn on_large_boards_every_weighty_block_is_in_a_unit() {
    let mut random = Random::seed_from_u64(4);
    for share in (25..=MAX_SIZE).flat_map(Share::all_of_board) {
        for _ in 0..2000 {
            let block = share.bands.each_ref().map(|bands| random.random_range(0..bands.len()));
            let listed =
                share.partners(block[0]).iter().zip(&block[1..]).all(|(list, band)| list.contains(band));
            assert!(listed || share.weight(block) == 0);
        }
    }
}

/// Stored checkpoints depend on every one of these numbers.
#[test]
fn plan_1_never_changes() {
    let mut digest = 0_u64;
    let mut absorb = |value: u64| digest = (digest ^ value).wrapping_mul(0x100_0000_01b3).rotate_left(23);
    for n in 0..=MAX_SIZE {
        let plan = Plan::of_board(n, 1).unwrap();
        absorb(plan.units());
        for index in (0..plan.units()).step_by(1 + plan.units() as usize / 2000) {
            let unit = plan.unit(index).unwrap();
            for (weight, block) in unit.weighted_blocks() {
                absorb(weight.into());
                for band in unit.share.bands_of(block) {
                    absorb(band.sets[0].iter().map(|&set| u64::from(set).pow(2)).fold(0, u64::wrapping_add));
                }
            }
        }
    }
    assert_eq!(digest, 11344491676037106912);
}
