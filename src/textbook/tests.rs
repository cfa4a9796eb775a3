use super::*;
use std::ops::ControlFlow::{self, Continue};

/// OEIS A000170 and A002562.
const SOLUTIONS: [u64; 8] = [1, 1, 0, 0, 2, 10, 4, 40];
const UNIQUE: [u64; 8] = [1, 1, 0, 0, 1, 2, 1, 6];

fn every_method(n: usize) -> impl Iterator<Item = Textbook> {
    METHODS.iter().map(move |(name, ..)| Textbook::new(n, name).unwrap())
}

#[test]
fn every_method_finds_the_published_counts() {
    for n in 0..SOLUTIONS.len() {
        for textbook in every_method(n) {
            assert_eq!(textbook.count(&Control::default()), Ok(SOLUTIONS[n]), "{textbook:?}");
            assert_eq!(textbook.count_unique(&Control::default()), Ok(UNIQUE[n]), "{textbook:?}");
        }
    }
}

#[test]
fn a_trace_holds_what_the_stats_count() {
    for textbook in every_method(5) {
        let (solutions, stats) = textbook.stats(&Control::default()).unwrap();
        let trace = textbook.trace(Trace::MAX_STEPS, &Control::default()).unwrap();
        let steps = |event| trace.steps.iter().filter(|step| step.0 == event).count() as u64;
        assert_eq!(steps(Event::Place), stats.placed.iter().sum::<u64>());
        assert_eq!(steps(Event::Place) + steps(Event::Prune), stats.tried.iter().sum::<u64>());
        assert_eq!(steps(Event::Backtrack), steps(Event::Place));
        assert_eq!(steps(Event::Solution), solutions);
    }
}

#[test]
fn a_trace_is_truncated_only_if_a_step_is_missing() {
    let trace = |limit| Textbook::new(4, "promising").unwrap().trace(limit, &Control::default()).unwrap();
    let whole = trace(Trace::MAX_STEPS).steps;
    assert!(!trace(whole.len()).truncated);
    let cut = trace(whole.len() - 1);
    assert!(cut.truncated);
    assert_eq!(cut.steps, whole[..whole.len() - 1]);
}

#[test]
fn the_largest_board_stays_in_bounds() {
    for textbook in every_method(MAX_SIZE) {
        assert!(textbook.trace(50_000, &Control::default()).unwrap().truncated);
    }
    assert!(matches!(Textbook::new(MAX_SIZE + 1, "flags"), Err(Error::Invalid(_))));
    assert!(matches!(Textbook::new(8, "colour_split"), Err(Error::Invalid(_))));
}

#[test]
fn a_cancelled_search_gives_no_count() {
    let control = Control::default();
    control.cancel();
    for textbook in every_method(5).chain(every_method(MAX_SIZE)) {
        assert_eq!(textbook.count(&control), Err(Error::Cancelled));
    }
}

/// Cancels at the thousandth event, and counts them all.
struct Canceller<'a>(&'a Control, &'a mut u64);

impl Observer for Canceller<'_> {
    fn see(&mut self, _: Event, _: usize, _: Square) -> ControlFlow<()> {
        *self.1 += 1;
        if *self.1 == 1000 {
            self.0.cancel();
        }
        assert!(*self.1 < 3000, "it goes on");
        Continue(())
    }
}

#[test]
fn a_search_stops_soon_after_it_is_cancelled() {
    for textbook in every_method(MAX_SIZE) {
        let (control, mut events) = (Control::default(), 0);
        let outcome = textbook.run(Canceller(&control, &mut events), &control);
        assert!(matches!(outcome, Err(Error::Cancelled)) && events >= 1000, "{textbook:?}");
    }
}

/// Notes the progress that is on show after every thousand events.
struct Samples<'a>(&'a Control, u64, Vec<u64>);

impl Observer for Samples<'_> {
    fn see(&mut self, _: Event, _: usize, _: Square) -> ControlFlow<()> {
        self.1 += 1;
        if self.1.is_multiple_of(1000) {
            self.2.push(self.0.progress().0);
        }
        Continue(())
    }
}

#[test]
fn progress_keeps_pace_with_the_work() {
    for (method, n) in [("cell_scan", 9), ("attack_map", 9), ("promising", 11), ("bitmask", 13)] {
        let control = Control::default();
        let textbook = Textbook::new(n, method).unwrap();
        let samples = textbook.run(Samples(&control, 0, Vec::new()), &control).unwrap().1.2;
        let (done, total) = control.progress();
        assert!(total > 0 && done == total, "{method}");
        for (index, &done) in samples.iter().enumerate() {
            let error = done as f64 / total as f64 - index as f64 / samples.len() as f64;
            assert!(error.abs() < 0.08, "{method} is off by {error}");
        }
    }
}
