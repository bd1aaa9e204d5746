//! Where a tick's time goes, phase by phase, in real matches of about 150 units.
//!
//! Run it with `cargo bench --no-default-features --bench phases`.

use std::time::Duration;

use moodswarm::base::{Phase, Tick};
use moodswarm::files::Library;
use moodswarm::game::{Alliances, Match, Personality, Player, Setup};
use moodswarm::lab::Stopwatch;
use moodswarm::map;

const TICKS: Tick = 15_000;
const SEEDS: u64 = 4;

/// Microseconds a tick in each phase, and the mean number of units.
type Column = (Vec<f64>, f64);

fn measure(adjust: fn(&mut Personality)) -> anyhow::Result<Column> {
    let (mut spent, mut ticks, mut unit_ticks) = ([Duration::ZERO; Phase::ALL.len()], 0, 0);
    for seed in 1..=SEEDS {
        let players = vec!["strategist".parse::<Player>().map_err(anyhow::Error::msg)?; 2];
        let map = map::load(&Library::BUILT_IN, "meadows")?.map;
        let mut setup = Setup::new(&Library::BUILT_IN, map, &players, &Alliances::default())?;
        setup.seed = seed;
        setup.seats_mut().iter_mut().for_each(|seat| adjust(&mut seat.personality));
        let mut game = Match::new(&setup);
        Stopwatch::attach(&mut game);
        game.run_until(TICKS);
        spent.iter_mut().zip(Phase::ALL).for_each(|(total, phase)| *total += Stopwatch::spent(&game, phase));
        ticks += game.tick();
        unit_ticks += game.chronicle().unit_ticks();
    }
    let ticks = f64::from(ticks);
    Ok((spent.iter().map(|total| total.as_secs_f64() * 1e6 / ticks).collect(), unit_ticks as f64 / ticks))
}

fn numb_units(personality: &mut Personality) {
    personality.champion.enabled = false;
    let units = &mut personality.units;
    (units.fear.enabled, units.frustration.enabled, units.arousal.enabled) = (false, false, false);
}

fn main() -> anyhow::Result<()> {
    let columns = [
        measure(|personality| {
            numb_units(personality);
            personality.commander.enabled = false;
        })?,
        measure(numb_units)?,
        measure(|personality| personality.champion.enabled = false)?,
        measure(|_| {})?,
    ];
    let row = |name: &str, value: &dyn Fn(&Column) -> f64| {
        println!("{name:<12}{}", columns.iter().map(|column| format!("{:>12.2}", value(column))).collect::<String>());
    };
    println!("{:<12}{:>12}{:>12}{:>12}{:>12}", "µs a tick", "numb", "commander", "and units", "steady");
    for (index, phase) in Phase::ALL.into_iter().enumerate() {
        row(&format!("{phase:?}"), &|(phases, _)| phases[index]);
    }
    row("Whole tick", &|(phases, _)| phases.iter().sum());
    row("Mean units", &|&(_, units)| units);

    // With numb units, all that these phases gain over a numb match is the commanders' triggers.
    let in_triggers = |phases: &[f64]| {
        [Phase::Appraise, Phase::Feel, Phase::Effects].map(|it| phases[it as usize]).iter().sum::<f64>()
    };
    let [(numb, _), (commander, _), (no_champions, _), (steady, _)] = &columns;
    let (triggers, drives) = (in_triggers(commander) - in_triggers(numb), commander[Phase::Command as usize]);
    println!("\nTwo commanders take {triggers:.2} µs a tick for their triggers, and {drives:.2} for their drives.");
    let in_champions = |phases: &[f64]| phases[Phase::React as usize] + phases[Phase::Command as usize];
    println!("Their two champions take {:.2}.", in_champions(steady) - in_champions(no_champions));
    Ok(())
}
