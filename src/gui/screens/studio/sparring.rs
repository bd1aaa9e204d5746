//! A small fight with the draft on one side, played as it is edited, and what it comes to over many seeds.

use bevy_egui::egui::{Grid, Rect, RichText, Sense, Ui, Vec2, vec2};
use serde::Deserialize;
use serde_json::Value;

use super::draft::Draft;
use super::preview::may_compute;
use crate::base::{Background, TICKS_PER_SECOND, TeamId};
use crate::colony::{Activity, Doing};
use crate::emotion::Signals;
use crate::files::Library;
use crate::game::{Match, Personality, Scenario, Setup};
use crate::gui::app::frame::frame_seconds;
use crate::gui::app::sight::middle;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::gauges::fill_bar;
use crate::gui::widgets::{art, theme};
use crate::runtime::TeamView;

const US: TeamId = TeamId(0);
const FIGHTS: u64 = 20;
/// Game seconds to a real one.
const PACE: f32 = 2.0;
/// The cells that are in view, at least.
const VIEW: Vec2 = vec2(18.0, 8.0);
const MEASURES: [&str; 4] = ["Damage dealt", "Kills", "Deaths", "Flights"];

/// The mean of each of the [`MEASURES`].
type Means = [f64; MEASURES.len()];

#[derive(Default)]
pub struct Sparring {
    live: Option<Live>,
    saved: Tally,
    draft: Tally,
}

struct Live {
    of: Value,
    game: Match,
    /// In ticks, with a part of the next.
    now: f32,
}

/// It runs in the background, so that a drag never holds up the window.
#[derive(Default)]
struct Tally {
    of: Value,
    means: Option<Means>,
    running: Background<Option<Means>>,
}

/// Only the one personality differs from the built-in files.
fn set_up(values: &Value) -> Option<Setup> {
    let (scenario, _) = Scenario::load(&Library::BUILT_IN, "sparring").ok()?;
    let mut setup = Setup::of_scenario(&Library::BUILT_IN, scenario, &[], false).ok()?;
    setup.seats_mut()[US.index()].personality = Personality::deserialize(values).ok()?;
    Some(setup)
}

fn fight_many(values: &Value) -> Option<Means> {
    let (mut setup, mut sums) = (set_up(values)?, Means::default());
    for seed in 1..=FIGHTS {
        setup.seed = seed;
        let mut game = Match::new(&setup);
        let health = |game: &Match| -> i32 {
            TeamView::new(game, None).units().iter().filter(|it| it.unit.team != US).map(|it| it.unit.hit_points).sum()
        };
        let at_first = health(&game);
        game.run_until(crate::game::TICK_LIMIT);
        let (teams, did) = (game.colony().teams.all(), game.world().resource::<Signals>().reactions(US));
        let counts =
            [(at_first - health(&game)) as u32, teams[1].tally.deaths, teams[0].tally.deaths, did.retreat + did.bolt];
        sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += f64::from(count) / FIGHTS as f64);
    }
    Some(sums)
}

impl Tally {
    fn follow(&mut self, values: &Value) {
        self.means = self.running.poll().unwrap_or(self.means);
        if self.running.is_idle() && self.of != *values {
            self.of = values.clone();
            let values = values.clone();
            self.running = Background::compute(move || fight_many(&values));
        }
    }
}

impl Sparring {
    /// It fills the height that is left.
    pub fn show(&mut self, ui: &mut Ui, draft: &Draft, atlas: &Atlas) {
        let values = if draft.personality().is_ok() { draft.values() } else { draft.saved() };
        self.saved.follow(draft.saved());
        if draft.is_changed() && may_compute(ui) {
            self.draft.follow(values);
        }
        self.play(values, frame_seconds(ui.ctx()));
        let (room, _) = ui.allocate_exact_size(ui.available_size() - vec2(0.0, 58.0), Sense::hover());
        self.live.iter().for_each(|live| live.paint(ui, room, atlas));
        ui.spacing_mut().interact_size.y = 14.0;
        Grid::new("sparring").spacing([12.0, 1.0]).show(ui, |ui| {
            ui.label(theme::faint(format!("{FIGHTS} fights")).small());
            MEASURES.iter().for_each(|name| _ = ui.label(theme::faint(*name).small()));
            let now = draft.is_changed().then_some(("Now", &self.draft, theme::FRUSTRATION));
            for (name, tally, colour) in [("Saved", &self.saved, theme::TEXT)].into_iter().chain(now) {
                ui.end_row();
                ui.label(RichText::new(name).color(colour).small());
                tally
                    .means
                    .iter()
                    .flatten()
                    .for_each(|mean| _ = ui.label(RichText::new(format!("{mean:.1}")).color(colour).small()));
            }
        });
    }

    /// An edit starts the fight again, and so does its end, with the next seed.
    fn play(&mut self, values: &Value, seconds: f32) {
        let seed = self
            .live
            .as_ref()
            .filter(|live| live.game.outcome().is_some())
            .map(|live| live.game.colony().clock.seed + 1);
        if seed.is_some() || self.live.as_ref().is_none_or(|live| live.of != *values) {
            self.live = set_up(values).map(|mut setup| {
                setup.seed = seed.unwrap_or(1);
                Live { of: values.clone(), game: Match::new(&setup), now: 0.0 }
            });
        }
        if let Some(live) = &mut self.live {
            live.now += seconds * PACE * TICKS_PER_SECOND as f32;
            live.game.run_until(live.now as u32);
        }
    }
}

impl Live {
    fn paint(&self, ui: &Ui, room: Rect, atlas: &Atlas) {
        let (view, painter) = (TeamView::new(&self.game, None), ui.painter_at(room));
        let (torus, zoom) = (view.colony.torus, (room.size() / VIEW).min_elem());
        let centre = vec2(torus.width.into(), torus.height.into()) / 2.0 + Vec2::splat(0.5);
        painter.rect_filled(room, 7, theme::rgb([52, 84, 52]));
        let mut units = view.units();
        units.sort_by_key(|it| it.unit.cell.y);
        for it in &units {
            let Activity { doing, began, ends } = *it.activity;
            let progress = ((self.now - began as f32) / ends.saturating_sub(began).max(1) as f32).clamp(0.0, 1.0);
            let toward = |cell| Vec2::from(<[i32; 2]>::from(torus.offset(it.unit.cell, cell)).map(|step| step as f32));
            let shift = match doing {
                Doing::MovingFrom(from) => toward(from) * (1.0 - progress),
                Doing::Striking(cell) => toward(cell) * 0.3 * (progress * std::f32::consts::PI).sin(),
                _ => Vec2::ZERO,
            };
            let body = Rect::from_center_size(
                room.center() + (middle(it.unit.cell) + shift - centre) * zoom,
                Vec2::splat(1.25 * zoom),
            );
            let (expression, colour) = (view.expression(it), theme::team_colour(it.unit.team));
            [art::body(it.unit.kind), art::face(expression)]
                .into_iter()
                .for_each(|name| atlas.icon(&painter, name, body, colour));
            if let Some(sign) = art::sign(it.decision.chosen, expression, it.influence.sign) {
                atlas.icon(&painter, sign, body.scale_from_center(0.5).translate(vec2(0.35, -0.55) * zoom), colour);
            }
            let health = it.unit.hit_points as f32 / view.colony.rules.unit(it.unit.kind).hit_points as f32;
            let bar = Rect::from_center_size(body.center_bottom() - vec2(0.0, 0.1 * zoom), vec2(0.6 * zoom, 3.0));
            fill_bar(&painter, bar, health, if health < 0.35 { theme::BAD } else { theme::GOOD });
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::files::FileKind;
    use crate::game::Trait;

    #[test]
    fn full_nerve_and_temper_deal_more_damage_and_cost_more_lives() {
        let hothead: Personality =
            Library::BUILT_IN.source(FileKind::Personalities, "hothead").unwrap().parse().unwrap();
        let mut berserker = json!(hothead);
        Trait::ALL
            .iter()
            .filter(|it| ["Nerve", "Temper"].contains(&it.name))
            .for_each(|it| it.set(&mut berserker, 100.0));
        let ([dealt, _, deaths, _], [raging_dealt, _, raging_deaths, _]) =
            (fight_many(&json!(hothead)).unwrap(), fight_many(&berserker).unwrap());
        assert!(raging_dealt > dealt && raging_deaths > deaths, "{raging_dealt} {dealt}, {raging_deaths} {deaths}");
    }
}
