//! What Python cannot reach: the sweep, and stopping or dividing a search at any step.

use super::*;
use crate::job::Control;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn queens(n: u32) -> Arc<Model> {
    queens_in_rows(n, n)
}

fn queens_in_rows(n: u32, width: u32) -> Arc<Model> {
    let rule = |step: i128| Statement::Different {
        variables: (0..n).collect(),
        numbers: vec![0; n as usize],
        offsets: (0..n).map(|row| step * i128::from(row)).collect(),
    };
    let description = Description {
        sizes: vec![width; n as usize],
        numbers: vec![Numbers::Steps { first: 0, step: 1 }],
        tables: Vec::new(),
        rules: vec![rule(0), rule(1), rule(-1)],
    };
    Arc::new(Model::new(description, &Control::default()).unwrap())
}

/// The general search by each method, and the packed one with each instruction set.
fn walks(model: &Arc<Model>, pace: &mut Pace) -> Vec<Box<dyn Walk>> {
    use Method::*;
    let searches = [Promising, ForwardChecking, Mrv, ArcConsistency, Auto]
        .map(|method| Search::new(model, method, None, pace).unwrap());
    let variables: Vec<u32> = model.variables().collect();
    let mut walks: Vec<_> = crate::simd::available()
        .into_iter()
        .map(|(_, simd)| packed::search(model, &searches[4].state, &variables, simd, pace).unwrap().unwrap())
        .collect();
    walks.extend(searches.map(|search| Box::new(search) as Box<dyn Walk>));
    walks
}

#[test]
fn a_search_that_is_divided_at_every_pause_counts_the_same() {
    let control = Control::default();
    let pace = &mut Pace::new(&control, None);
    for walk in walks(&queens(8), pace) {
        let (mut waiting, mut count, mut splits) = (vec![walk], 0, 0);
        while let Some(mut walk) = waiting.pop() {
            while walk.advance(Goal::Count, 20, pace).unwrap() != Reached::End {
                let before = walk.share_left();
                if let Some(half) = walk.split() {
                    assert!((walk.share_left() + half.share_left() - before).abs() < 1e-9);
                    waiting.push(half);
                    splits += 1;
                }
            }
            count += walk.take_count();
        }
        assert_eq!(count, 92);
        assert!(splits > 20);
    }
}

#[test]
fn a_search_that_is_stopped_again_and_again_misses_nothing() {
    let control = Control::default();
    for mut walk in walks(&queens(8), &mut Pace::new(&control, None)) {
        let (mut found, mut stops) = (std::collections::BTreeSet::new(), 0);
        loop {
            match walk.advance(Goal::Find, u64::MAX, &mut Pace::limited(&control, stops % 2_000)) {
                Ok(Reached::End) => break,
                Ok(_) => {
                    let mut values = [0; 8];
                    walk.write(&mut values);
                    assert!(found.insert(values));
                }
                Err(Stopped) => stops += 37,
            }
        }
        assert_eq!(found.len(), 92);
    }
}

fn random_model(chance: &mut Xoshiro256PlusPlus) -> Arc<Model> {
    let count = chance.random_range(2..8);
    let sizes: Vec<u32> = (0..count).map(|_| chance.random_range(1..6)).collect();
    let jumbled = Numbers::Listed((0..6).map(|_| chance.random_range(-2..4)).collect());
    let numbers = vec![Numbers::Steps { first: 0, step: 1 }, Numbers::Steps { first: 3, step: -1 }, jumbled];
    let mut description = Description { sizes, numbers, ..Description::default() };
    for _ in 0..chance.random_range(1..6) {
        let variables: Vec<u32> = (0..count).filter(|_| chance.random_bool(0.5)).collect();
        let numbers = variables.iter().map(|_| chance.random_range(0..7u32).saturating_sub(4)).collect();
        let small: Vec<i128> = variables.iter().map(|_| chance.random_range(-2..3)).collect();
        let rule = match chance.random_range(0..3) {
            0 => Statement::Different { variables, numbers, offsets: small },
            1 => {
                let (at_least, at_most) = (chance.random_range(-6..2), chance.random_range(0..6));
                Statement::Total { variables, numbers, weights: small, at_least, at_most }
            }
            _ => {
                let cells: u32 = variables.iter().map(|&each| description.sizes[each as usize]).product();
                description.tables.push((0..cells).map(|_| chance.random_bool(0.7).into()).collect());
                Statement::Test { variables, table: Some(description.tables.len() as u32 - 1) }
            }
        };
        description.rules.push(rule);
    }
    Arc::new(Model::new(description, &Control::default()).unwrap())
}

/// A problem that brute force can check is too small for `Auto` to sweep.
#[test]
fn the_sweep_agrees_with_plain_backtracking() {
    let (control, mut chance) = (Control::default(), Xoshiro256PlusPlus::seed_from_u64(1));
    let (pace, resources) = (&mut Pace::new(&control, None), Resources { threads: 1, simd: Level::new() });
    let mut solvable = 0;
    for _ in 0..2_000 {
        let model = random_model(&mut chance);
        let expected = count(&model, Method::Promising, resources, pace).unwrap();
        assert_eq!(count(&model, Method::Auto, resources, pace).unwrap(), expected);
        let search = Search::new(&model, Method::Auto, None, pace).unwrap();
        if !search.has_ended() {
            let parts = parts::parts(&model, &search.state, pace).unwrap();
            let sweep = |part| sweep::count(&model, &search.state, part, u64::MAX, pace).unwrap().unwrap();
            assert_eq!(parts.iter().map(sweep).product::<BigUint>(), expected);
        }
        solvable += usize::from(expected != BigUint::ZERO);
    }
    assert!(solvable > 1_000);
}

/// The wide boards need the packed search's words of 32 and 64 bits.
#[test]
fn every_instruction_set_counts_as_plain_backtracking_does() {
    let (control, mut chance) = (Control::default(), Xoshiro256PlusPlus::seed_from_u64(2));
    let pace = &mut Pace::new(&control, None);
    let boards = [queens(8), queens_in_rows(4, 20), queens_in_rows(3, 40)];
    for model in boards.into_iter().chain((0..300).map(|_| random_model(&mut chance))) {
        let expected = count(&model, Method::Promising, Resources { threads: 1, simd: Level::new() }, pace);
        let expected = expected.unwrap();
        for (name, simd) in crate::simd::available() {
            let found = count(&model, Method::Auto, Resources { threads: 1, simd }, pace).unwrap();
            assert_eq!(found, expected, "{name}");
        }
    }
}

/// Each variable takes its own step or the next, and no two take the same. The first has `widest` steps.
fn staircase(variables: u32, widest: u32) -> Arc<Model> {
    let description = Description {
        sizes: (0..variables).map(|variable| if variable == 0 { widest } else { 2 }).collect(),
        numbers: vec![Numbers::Steps { first: 0, step: 1 }],
        tables: Vec::new(),
        rules: vec![Statement::Different {
            variables: (0..variables).collect(),
            numbers: vec![0; variables as usize],
            offsets: (0..variables).map(i128::from).collect(),
        }],
    };
    Arc::new(Model::new(description, &Control::default()).unwrap())
}

/// The packed search is compiled for each size of word, and for one, two or more vectors of words.
/// The random problems add totals.
#[test]
fn the_best_instruction_set_briefly_counts_in_every_shape_of_packed_search() {
    let (control, mut chance) = (Control::default(), Xoshiro256PlusPlus::seed_from_u64(2));
    let (pace, resources) = (&mut Pace::new(&control, None), Resources { threads: 1, simd: Level::new() });
    for word_bits in [16, 32, 64] {
        for vectors in 1..=3 {
            let model = staircase(vectors * 256 / word_bits, word_bits - 1);
            let state = Search::new(&model, Method::Auto, None, pace).unwrap().state;
            let variables: Vec<u32> = model.variables().collect();
            let mut walk = packed::search(&model, &state, &variables, resources.simd, pace).unwrap().unwrap();
            assert!(walk.advance(Goal::Count, u64::MAX, pace).unwrap() == Reached::End);
            let expected = count(&model, Method::ForwardChecking, resources, pace).unwrap();
            assert_eq!(BigUint::from(walk.take_count()), expected, "{vectors} vectors of u{word_bits}");
        }
    }
    for model in (0..50).map(|_| random_model(&mut chance)) {
        let expected = count(&model, Method::Promising, resources, pace).unwrap();
        assert_eq!(count(&model, Method::Auto, resources, pace).unwrap(), expected);
    }
}
