//! Graphs of the match, while it runs and at its end.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Id, RichText, Ui, Window};
use egui_plot::{AxisHints, GridInput, GridMark, Line, Plot, PlotPoint, PlotPoints, Text, VLine};

use super::open_panels::OpenPanels;
use crate::base::{TICKS_PER_MINUTE, TeamId};
use crate::emotion::UnitEmotion;
use crate::game::odds::Odds;
use crate::game::{SAMPLE_PERIOD, Sample};
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::shows_hud;
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::widgets::{theme, words};

/// A value to plot, from the earlier samples and the present one.
type Measure = fn(&[Sample], &Sample) -> f64;

const GRAPHS: [(&str, &str, Measure); 5] = [
    ("Population", "Living units", |_, now| now.units().into()),
    ("Economy", "Loads delivered in the last minute", loads_a_minute),
    ("Army", "Warriors", |_, now| now.warriors.into()),
    ("Score", "Loads delivered, built, bred and destroyed", |_, now| now.score.into()),
    ("Arousal", "Mean arousal, from 0 to 1", |_, now| f64::from(now.arousal) / 1000.0),
];

const ODDS: &str = "Odds";
/// A feeling that never moved the odds by this much is not marked.
const LEAST_SWING: f64 = 0.03;

/// For each feeling, the minute at which it did most for a team's odds, that team, and the words for it.
fn swings(sight: Sight) -> Vec<(f64, TeamId, String)> {
    let (chronicle, teams) = (sight.game.chronicle(), sight.colony.teams.all());
    let mut largest = BTreeMap::new();
    for samples in 1..=chronicle.samples(TeamId(0)).len() {
        let odds = Odds::at(chronicle, teams.len(), samples);
        for team in teams {
            for (feeling, swing) in odds.swings(team.id).filter(|&(_, swing)| swing >= LEAST_SWING) {
                let best = largest.entry(feeling).or_insert((swing, samples, team.id));
                if swing > best.0 {
                    *best = (swing, samples, team.id);
                }
            }
        }
    }
    let mark = |(feeling, (swing, samples, team)): (&str, (f64, usize, TeamId))| {
        let words = format!("{} gave {} {:+.0} ", words::capitalised(feeling), theme::team_name(team), 100.0 * swing);
        (samples as f64 * f64::from(SAMPLE_PERIOD) / f64::from(TICKS_PER_MINUTE), team, words)
    };
    largest.into_iter().map(mark).collect()
}

fn loads_a_minute(earlier: &[Sample], now: &Sample) -> f64 {
    let then = earlier.iter().rev().nth((TICKS_PER_MINUTE / SAMPLE_PERIOD) as usize - 1);
    now.deliveries.saturating_sub(then.map_or(0, |then| then.deliveries)).into()
}

/// Up to seven, a round step apart. The usual ones go by tens, which leaves most graphs with one or two.
fn round_marks(GridInput { bounds: (_, top), .. }: GridInput) -> Vec<GridMark> {
    let mut steps = (-1..9).flat_map(|power| [1.0, 2.0, 5.0].map(|it| it * 10f64.powi(power)));
    let step_size = steps.find(|step| top / step < 7.0).unwrap_or(top);
    (0..7).map(|at| GridMark { value: f64::from(at) * step_size, step_size }).filter(|it| it.value <= top).collect()
}

fn in_tenths(mark: GridMark, _: &std::ops::RangeInclusive<f64>) -> String {
    ((mark.value * 10.0).round() / 10.0).to_string()
}

pub fn plugin(app: &mut App) {
    app.add_systems(Draw, show.in_set(DrawSet::Floating).run_if(shows_hud));
}

fn show(root: Res<RootUi>, sight: ReadSight, camera: Res<MapCamera>, mut panels: ResMut<OpenPanels>) {
    let (context, sight) = (root.ctx(), sight.get());
    let window = Window::new("Statistics").open(&mut panels.statistics).collapsible(false).resizable(false);
    window.pivot(Align2::CENTER_CENTER).default_pos(camera.viewport.center()).show(context, |ui| {
        ui.set_width(600.0);
        graphs(ui, sight, 280.0);
    });
}

pub fn graphs(ui: &mut Ui, sight: Sight, height: f32) {
    type Graph<'a> = (String, String, Box<dyn Fn(TeamId, &[Sample], &Sample) -> Option<f64> + 'a>);
    let fixed = GRAPHS.map(|(name, about, measure)| -> Graph {
        (name.into(), about.into(), Box::new(move |_, earlier, now| Some(measure(earlier, now))))
    });
    let felt = sight.emotions().into_iter().map(|UnitEmotion { name, .. }| -> Graph {
        (
            words::capitalised(name),
            format!("Mean {name}, out of 100"),
            Box::new(move |_, _, now| Some(f64::from(now.mean(name)?) / 1000.0)),
        )
    });
    // They would tell a player what the fog hides, and they are fitted on duels.
    let is_a_duel = sight.colony.teams.all().len() == 2 && sight.game.script().is_none();
    let odds = (sight.viewer.is_none() && is_a_duel).then(|| -> Graph {
        let (chronicle, teams) = (sight.game.chronicle(), sight.colony.teams.all().len());
        let chance = move |team, earlier: &[Sample], _: &Sample| {
            Some(100.0 * Odds::at(chronicle, teams, earlier.len() + 1).chance(team))
        };
        (ODDS.into(), "The chance to win, out of 100".into(), Box::new(chance))
    });
    let all: Vec<Graph> = fixed.into_iter().chain(felt).chain(odds).collect();
    let mut chosen: usize =
        ui.data(|data| data.get_temp(Id::new("graph"))).filter(|&index| index < all.len()).unwrap_or(0);
    ui.horizontal_wrapped(|ui| {
        for (index, (name, ..)) in all.iter().enumerate() {
            ui.selectable_value(&mut chosen, index, name);
        }
    });
    ui.data_mut(|data| data.insert_temp(Id::new("graph"), chosen));
    let (name, about, measure) = &all[chosen];
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::faint(about));
        for team in sight.privy_teams() {
            ui.label(RichText::new(theme::team_name(team.id)).color(theme::team_colour(team.id)));
        }
    });
    let swings = if name == ODDS { swings(sight) } else { Vec::new() };
    let plot = Plot::new(name)
        .height(height)
        .include_x(0.0)
        .include_x(1.0)
        .include_y(0.0)
        .include_y(1.0)
        .x_grid_spacer(round_marks)
        .y_grid_spacer(round_marks)
        .custom_x_axes(vec![AxisHints::new_x().label("Minutes").formatter(in_tenths).label_spacing(10.0..=20.0)])
        .custom_y_axes(vec![AxisHints::new_y().formatter(in_tenths).label_spacing(5.0..=10.0)]);
    plot.allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .grid_color(theme::CONTROL)
        .show(ui, |plot| {
            for team in sight.privy_teams() {
                let samples = sight.game.chronicle().samples(team.id);
                let minute = |index: usize| (index + 1) as f64 * f64::from(SAMPLE_PERIOD) / f64::from(TICKS_PER_MINUTE);
                let points: PlotPoints = samples
                    .iter()
                    .enumerate()
                    .filter_map(|(index, now)| Some([minute(index), measure(team.id, &samples[..index], now)?]))
                    .collect();
                plot.line(Line::new(theme::team_name(team.id), points).color(theme::team_colour(team.id)).width(2.0));
            }
            for (row, (minute, team, words)) in swings.into_iter().enumerate() {
                let (colour, place) = (theme::team_colour(team), PlotPoint::new(minute, 4.0 + 9.0 * row as f64));
                plot.vline(VLine::new("", minute).color(colour.gamma_multiply(0.4)));
                plot.text(
                    Text::new("", place, RichText::new(words).size(13.0)).color(colour).anchor(Align2::RIGHT_BOTTOM),
                );
            }
        });
}
