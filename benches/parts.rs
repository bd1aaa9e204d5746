//! The costly parts of a tick, each by itself.
//!
//! Run it with `cargo bench --no-default-features --bench parts`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use moodswarm::base::{Bits, Cell, Clock, Dice, Phase, Purpose, Torus};
use moodswarm::colony::{FieldPool, FlowField};
use moodswarm::emotion::{EmotionField, FULL};
use moodswarm::game::Match;
use moodswarm::lab::Stopwatch;
use moodswarm::lab::bench::crowded_match;

/// A whole number of every period in the tick.
const ROUND: u32 = 800;

fn dice() -> Dice {
    Dice::new(Clock { seed: 1, tick: 0 }, 0, Purpose::Mapmaking)
}

/// From a few feeling units to one on every other cell.
fn emotion_map(criterion: &mut Criterion) {
    let (torus, mut dice) = (Torus::new(128, 128), dice());
    for count in [8, 128, 2048, 8192] {
        let source = |_| (torus.cell_at(dice.below(torus.area() as u32) as usize), dice.below(FULL as u32) as i32);
        let (sources, mut field): (Vec<_>, _) = ((0..count).map(source).collect(), EmotionField::new(torus));
        criterion.bench_function(&format!("emotion map/{count} sources"), |bencher| {
            bencher.iter(|| {
                field.decay(1000);
                black_box(&sources).iter().for_each(|&(cell, value)| field.stamp(cell, value, 5));
            });
        });
    }
}

/// From a corner to the middle, with a fifth of the cells blocked.
fn distance_field(criterion: &mut Criterion) {
    for side in [64, 512] {
        let (torus, far, mut dice) = (Torus::new(side, side), Cell::new(side / 2, side / 2), dice());
        let (open, mut field_pool) =
            (Bits::from_fn(torus, |cell| cell == far || !dice.one_in(5)), FieldPool::default());
        criterion.bench_function(&format!("distance field/{side} cells a side"), |bencher| {
            bencher.iter(|| {
                let mut flood = FlowField::new(torus);
                flood.sow(Cell::default().into(), |_| u64::MAX, &mut field_pool);
                assert!(flood.reach(&open, black_box(far), u32::MAX, &mut field_pool));
                field_pool.take_back(flood);
            });
        });
    }
}

/// Each iteration is the mean tick of the same stretch of one match, so that none is timed on a dying colony.
fn ticks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("a tick of 160 units");
    for (name, phase) in [("sensing", Some(Phase::Sense)), ("hiring", Some(Phase::Hire)), ("whole", None)] {
        let round = || {
            let mut game: Match = crowded_match(160);
            if phase.is_some() {
                Stopwatch::attach(&mut game);
            }
            game.step();
            let began = Instant::now();
            game.run_until(1 + ROUND);
            phase.map_or(began.elapsed(), |phase| Stopwatch::spent(&game, phase)) / ROUND
        };
        group.sample_size(10).bench_function(BenchmarkId::from_parameter(name), |bencher| {
            bencher.iter_custom(|count| (0..count).map(|_| round()).sum::<Duration>());
        });
    }
    group.finish();
}

criterion_group! {
    name = parts;
    config = Criterion::default().warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    targets = emotion_map, distance_field, ticks
}
criterion_main!(parts);
