use super::*;
use crate::count::{MAX_SIZE, lines};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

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
        let plan = Plan::of_board(n);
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
