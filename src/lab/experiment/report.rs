//! The report: one page that needs no other file.

use anyhow::Result;
use minijinja::{Environment, UndefinedBehavior, context};
use serde::Serialize;

use super::figures::Figure;
use super::{Experiment, Findings, responses, strip, variety};
use crate::commander::{Doctrine, Goal, hamming};
use crate::files::{FileKind, Library};
use crate::game::{RELEASE, SIMULATION};
use crate::lab::pool::Folder;

const MOST_STRIPS: usize = 4;
/// The cells whose responses are counted in play, and the matches of each.
const VARIETY_SAMPLE: (usize, usize) = (12, 20);

/// How far a learned profile lies from the nearest designed one.
#[derive(Serialize)]
struct Drift {
    case: String,
    nearest: String,
    changed: usize,
    mean_change: f64,
}

pub(super) fn render(
    experiment: &mut Experiment,
    findings: &Findings,
    figures: &[Figure],
    folder: &Folder,
) -> Result<String> {
    let (design, library) = (experiment.design.clone(), Library::packed(experiment.study_files.pack()));
    let rules = library.source(FileKind::Rules, "rules")?.parse()?;
    let mut personality = |name: &String| experiment.personality(name);
    let responses = design.responses.as_ref().map(&mut personality).transpose()?;
    let responses = responses.map(|it| responses::enumerate(&it.traits.personality.units, &rules));
    let drill =
        design.drill.as_ref().map(|drill| drill.run(&library, &personality(&drill.personality)?.player.personality));
    let drill = drill.transpose()?;

    let has_feelings = |&cell: &usize| {
        let [player, opponent] = experiment.cells[cell].map(|it| &experiment.entrants[it]);
        let units = &player.files.traits.personality.units;
        (units.fear.enabled || units.frustration.enabled || units.defined().next().is_some())
            && player.borrows.or(opponent.borrows).is_none()
    };
    let (mut strips, cells) = (Vec::new(), (0..experiment.cells.len()).filter(has_feelings).collect::<Vec<_>>());
    for &cell in cells.iter().step_by(cells.len().div_ceil(MOST_STRIPS).max(1)) {
        let job = experiment.job(cell * experiment.matches() / experiment.cells.len());
        if let Ok(record) = folder.record(job.id)? {
            strips.push((&findings.cells[cell], strip::film(&job, record.ticks)?));
        }
    }

    let variety = if design.responses.is_some() { varieties(experiment, folder)? } else { Vec::new() };

    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    templates.add_filter("fixed", |value: f64, places: usize| format!("{value:.places$}"));
    templates.add_template("report.html", include_str!("report.html"))?;
    let (release, drifts, goals) = (RELEASE, drifts(experiment)?, Goal::ALL.len());
    let (simulation, overrides) = (SIMULATION, experiment.study_files.describe_overrides());
    let changed = experiment.entrants.iter().filter(|it| !it.changes.is_empty() || it.borrows.is_some());
    let changed: Vec<_> = changed.map(|it| (&it.label, &it.origin, &it.changes, it.borrows)).collect();
    let unit = design.outcome.words();
    Ok(templates.get_template("report.html")?.render(
        context! { design, findings, figures, changed, unit, responses, variety, drill, strips, drifts, goals, release, simulation, overrides },
    )?)
}

/// Each with its player's name.
fn varieties<'a>(experiment: &'a Experiment, folder: &Folder) -> Result<Vec<(&'a str, variety::Variety)>> {
    let (mut all, each) = (Vec::new(), experiment.matches() / experiment.cells.len());
    let players = experiment.cells.iter().map(|&[player, _]| &experiment.entrants[player]).enumerate();
    let aroused = players.filter(|(_, it)| it.files.traits.personality.units.arousal.enabled);
    for (cell, player) in aroused.take(VARIETY_SAMPLE.0) {
        let on_the_first_side = (cell * each..(cell + 1) * each).step_by(2 * each.div_ceil(2 * VARIETY_SAMPLE.1));
        let jobs = on_the_first_side.map(|index| experiment.job(index));
        let found = variety::measure(jobs.filter(|job| matches!(folder.record(job.id), Ok(Ok(_)))))?;
        all.extend(found.map(|it| (player.label.as_str(), it)));
    }
    Ok(all)
}

fn drifts(experiment: &Experiment) -> Result<Vec<Drift>> {
    let mut designed = Vec::new();
    for name in Library::BUILT_IN.names(FileKind::Commanders) {
        let doctrine: Doctrine = Library::BUILT_IN.source(FileKind::Commanders, &name)?.parse()?;
        designed.extend(doctrine.adaptation.cases.is_empty().then_some((name, doctrine)));
    }
    let mut bases = experiment.entrants.iter().map(|it| &it.files.traits.commander.adaptation.cases);
    let drifts = bases.find(|cases| !cases.is_empty()).into_iter().flatten().filter_map(|case| {
        let distance = |seed: &Doctrine| {
            let changes =
                Goal::ALL.map(|goal| seed.priority(goal).abs_diff(case.priorities.get(&goal).copied().unwrap_or(0)));
            changes.into_iter().map(u32::from).sum::<u32>()
        };
        let (nearest, seed) = designed.iter().min_by_key(|(_, seed)| distance(seed))?;
        let (changed, mean_change) =
            (hamming(&seed.priorities, &case.priorities), f64::from(distance(seed)) / Goal::ALL.len() as f64);
        Some(Drift { case: case.name.clone(), nearest: nearest.clone(), changed, mean_change })
    });
    Ok(drifts.collect())
}
