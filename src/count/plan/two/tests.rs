use super::*;
use crate::count::tests::{published, subtotals};
use crate::count::{self, MAX_SIZE};

/// Narrow bands give a small board every kind of sheet and slice that a large one has.
#[test]
fn the_recounts_of_the_units_add_up_to_the_published_counts() {
    for (n, limits) in (1..=14).flat_map(|n| [[2, 99], [5, 2], [63, 1]].map(|limits| (n, limits))) {
        let plan = count::Plan::Two(Plan::with_limits(n, |_| limits));
        let found = subtotals(&plan, |batch| batch.recount(2));
        assert_eq!(
            found.iter().map(|(_, subtotal)| subtotal).sum::<u128>(),
            published(n)[0],
            "{n}, {limits:?}"
        );
    }
}

/// This needs no counting, so it reaches the bands of boards that no test could count.
#[test]
fn the_weights_cover_every_term_once() {
    for n in 4..=24 {
        let (plan, mut covered) = (Plan::of_board(n), vec![0; n + 1]);
        for terms in (0..plan.units()).map(|index| plan.unit(index).unwrap()) {
            let Lines { rows, columns, .. } = &terms.crowded;
            let size: usize = rows.iter().chain(columns).map(Vec::len).product();
            let places: u32 = terms.roomy.iter().map(|(factor, _)| factor).sum();
            covered[terms.crowded.queens()] +=
                size as u128 * u128::from(places * terms.weight[0] * 2 / terms.weight[1]);
        }
        let (sets, mut expected) =
            (|parity, size| lines::subsets(lines::of_parity(n, parity), size).len(), vec![0; n + 1]);
        for k in n % 2..=n.div_ceil(2) {
            let dark = 2 * k - n % 2;
            if has_room(n, dark.max(n - dark)) {
                expected[dark.max(n - dark)] += 2 * (sets(0, k) * sets(1, k - n % 2)).pow(2) as u128;
            }
        }
        assert_eq!(covered, expected, "n = {n}");
    }
}

#[test]
fn on_large_boards_the_sheets_and_their_images_hold_every_shape_once() {
    for share in (25..=MAX_SIZE).flat_map(|n| Plan::of_board(n).shares) {
        let (n, queens) = (share.n, share.queens);
        let places = |sheet: &Sheet| {
            let starts_right =
                |down: usize| sheet.bands[down % 2][0].count_ones() as usize == queens.div_ceil(2);
            let own = (0..=n - sheet.width).filter(|&down| starts_right(down)).count();
            let image = (0..=n - sheet.width).filter(|&down| starts_right(down + sheet.width + 1)).count();
            let shapes: usize = sheet.bands.iter().map(|band| band.len()).product();
            shapes * (own + if sheet.image == Image::Other { image } else { 0 })
        };
        let sets = |parity, size| lines::subsets(lines::of_parity(n, parity), size).len();
        let expected = sets(0, queens.div_ceil(2)) * sets(1, queens / 2);
        assert_eq!(share.sheets.iter().map(places).sum::<usize>(), expected, "n = {n}, {queens} queens");
    }
}

/// The memory limit rests on this.
#[test]
fn no_band_is_larger_than_its_capacity() {
    for share in (1..=MAX_SIZE).flat_map(|n| Plan::of_board(n).shares) {
        let (n, queens) = (share.n, share.queens);
        for band in share.sheets.iter().flat_map(|sheet| &sheet.bands) {
            assert!((1..=capacity(n, queens)).contains(&band.len()), "n = {n}, {queens} queens");
        }
    }
}

#[test]
fn every_unit_has_some_work() {
    for plan in (1..=MAX_SIZE).map(Plan::of_board) {
        for index in (0..plan.units()).rev().step_by(1 + plan.units() as usize / 2000) {
            assert!(plan.work_before(index) < plan.work_before(index + 1));
        }
        assert!(plan.unit(plan.units()).is_none());
    }
}

/// Stored checkpoints depend on every one of these numbers.
#[test]
fn plan_2_never_changes() {
    let mut digest = 0_u64;
    let mut absorb = |value: u64| digest = (digest ^ value).wrapping_mul(0x100_0000_01b3).rotate_left(23);
    for plan in (1..=MAX_SIZE).map(Plan::of_board) {
        absorb(plan.units());
        for index in (0..plan.units()).step_by(1 + plan.units() as usize / 200) {
            let terms = plan.unit(index).unwrap();
            terms.weight.into_iter().for_each(|part| absorb(part.into()));
            for (factor, lines) in terms.roomy.iter().chain([&(0, terms.crowded)]) {
                absorb(u64::from(2 * factor) + lines.colour as u64);
                for sets in lines.rows.iter().chain(&lines.columns) {
                    absorb(sets.iter().map(|&set| u64::from(set).pow(2)).fold(0, u64::wrapping_add));
                }
            }
        }
    }
    assert_eq!(digest, 14888995741772934705);
}
