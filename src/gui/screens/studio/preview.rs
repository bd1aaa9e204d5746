//! Plots of how a draft and its saved version take a scare and a defeat, from the game's own systems.

use std::convert::Infallible;

use bevy_egui::egui::{Color32, RichText, Ui};
use egui_plot::{Line, LineStyle, Plot};
use serde::Deserialize;
use serde_json::Value;

use super::draft::Draft;
use crate::base::{Background, IN_BROWSER, TICKS_PER_SECOND, Tick};
use crate::commander::emotions::Emotion;
use crate::files::{FileError, FileKind, Library, Source};
use crate::game::Personality;
use crate::gui::widgets::theme;
use crate::lab::{Row, Script};

const SADNESS: Color32 = Color32::from_rgb(100, 170, 255);

pub struct Trial {
    story: &'static str,
    script: &'static str,
    curves: &'static [(&'static str, Color32)],
    /// The least that the plot's height stands for.
    height: f64,
}

pub const SCARE: Trial = Trial {
    story: "A worker faces a warrior from 1 to 4 s. A bystander sees nothing.",
    script: r#"(ticks: 250, units: [
        (name: "worker", kind: Worker, at: (8, 8), temperament: "enp", stimuli: [
            (name: "enemy_seen", from: 25, to: 100), (name: "seen_by_enemy", from: 25, to: 100),
        ]),
        (name: "bystander", kind: Worker, at: (10, 8), temperament: "enp"),
    ])"#,
    curves: &[("Fear", theme::FEAR), ("Bystander's fear", SADNESS), ("Arousal %", theme::GOOD)],
    height: 100.0,
};

pub const DEFEAT: Trial = Trial {
    story: "It builds a swarm, is outnumbered at 10 s, and loses a battle at 25 s and, spent, a swarm at 45 s.",
    script: "(ticks: 2250, commander: (
        events: [
            (source: SwarmBuilt, at: 50), (source: EnemyArmyStronger, at: 250, until: 1500),
            (source: BattleLost, at: 625), (source: SwarmLost, at: 1125),
        ],
        states: [(from: 1000, ranks: {Stock: Low, Income: Low, Production: Low, Army: Low, ArmyOdds: Low})],
    ))",
    curves: &[("Happiness", theme::GOOD), ("Sadness", SADNESS), ("Anger", theme::BAD), ("Fear", theme::FEAR)],
    height: 300.0,
};

/// For each curve, seconds and levels.
type Traces = Vec<Vec<[f64; 2]>>;

/// One trial of one personality. It runs on a thread, so that a drag never holds up the match.
#[derive(Default)]
struct Run {
    of: Value,
    traces: Traces,
    running: Background<Traces>,
}

pub struct Preview {
    trial: &'static Trial,
    saved: Run,
    draft: Run,
}

impl Trial {
    fn run(&self, personality: &Personality) -> Result<Traces, FileError> {
        let script: Script = Source::new("preview", self.script).parse()?;
        let rules = Library::BUILT_IN.source(FileKind::Rules, "rules")?.parse()?;
        let mut traces = vec![Vec::new(); self.curves.len()];
        let mut note = |curve: usize, tick: Tick, level| {
            traces[curve].push([f64::from(tick) / f64::from(TICKS_PER_SECOND), level]);
        };
        let Ok(()) = script.run::<Infallible>(personality, rules, |row| {
            match row {
                Row::Unit(it) if it.unit == "bystander" => note(1, it.tick, it.emotions[0].level.to_f64()),
                Row::Unit(it) => {
                    note(0, it.tick, it.emotions[0].level.to_f64());
                    note(2, it.tick, 100.0 * it.arousal.to_f64());
                }
                Row::Commander(it) if it.tick % 5 == 0 => {
                    for (curve, emotion) in
                        [Emotion::Happiness, Emotion::Sadness, Emotion::Anger, Emotion::Fear].into_iter().enumerate()
                    {
                        note(curve, it.tick, it.feelings.exactly(emotion).to_f64());
                    }
                }
                Row::Commander(_) => {}
            }
            Ok(())
        });
        Ok(traces)
    }
}

/// A browser has no thread to spare, so there a trial waits until a drag is over.
pub fn may_compute(ui: &Ui) -> bool {
    !IN_BROWSER || !ui.input(|input| input.pointer.any_down())
}

impl Run {
    fn follow(&mut self, trial: &'static Trial, values: &Value) {
        self.running.poll().into_iter().for_each(|traces| self.traces = traces);
        if self.running.is_idle()
            && self.of != *values
            && let Ok(personality) = Personality::deserialize(values)
        {
            self.of = values.clone();
            self.running = Background::compute(move || trial.run(&personality).unwrap_or_default());
        }
    }
}

impl Preview {
    pub fn new(trial: &'static Trial) -> Self {
        Self { trial, saved: Run::default(), draft: Run::default() }
    }

    /// It fills the height that is left.
    pub fn show(&mut self, ui: &mut Ui, draft: &Draft) {
        let trial = self.trial;
        self.saved.follow(trial, draft.saved());
        if draft.personality().is_ok() && may_compute(ui) {
            self.draft.follow(trial, draft.values());
        }
        ui.spacing_mut().interact_size.y = 14.0;
        ui.label(theme::faint(trial.story).small());
        ui.horizontal_wrapped(|ui| {
            trial.curves.iter().for_each(|&(name, colour)| _ = ui.label(RichText::new(name).color(colour).small()));
            ui.label(theme::faint("Dashed: saved").small());
        });
        let plot = Plot::new(trial.story).height(ui.available_height()).include_y(0.0).include_y(trial.height);
        let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
        let plot = plot.x_axis_formatter(|mark, _| format!("{} s", mark.value)).y_axis_min_width(26.0);
        plot.grid_color(theme::CONTROL).show(ui, |plot| {
            for (&(name, colour), points) in trial.curves.iter().zip(&self.saved.traces) {
                let line = Line::new(format!("{name}, saved"), points.clone()).style(LineStyle::dashed_dense());
                plot.line(line.color(colour.gamma_multiply(0.8)));
            }
            for (&(name, colour), points) in trial.curves.iter().zip(&self.draft.traces) {
                plot.line(Line::new(name, points.clone()).color(colour).width(2.0));
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_curve_of_both_trials_rises_for_the_default_personality() {
        let steady = Library::BUILT_IN.source(FileKind::Personalities, "steady").unwrap().parse().unwrap();
        for trial in [SCARE, DEFEAT] {
            for (points, (name, _)) in trial.run(&steady).unwrap().iter().zip(trial.curves) {
                assert!(points.iter().any(|point| point[1] > points[0][1] + 1.0), "{name}");
            }
        }
    }
}
