//! A scenario's objectives, its clock, its hint and its latest message, over the map.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, Label, Layout, Panel, RichText, Ui};

use super::news::{News, NewsItem};
use super::pointer::{self, current_objective};
use crate::base::{TICKS_PER_SECOND, TeamId, Tick, clock_time};
use crate::game::scenario::{Measure, Objective, RunningScript, Standing};
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::shows_hud;
use crate::gui::app::session::SessionSet;
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::settings::keys::with_keys;
use crate::gui::widgets::theme;
use crate::runtime::{EventKind, MatchEvent};

/// A message stays over the map for this long.
const MESSAGE_LIFE: Tick = 10 * TICKS_PER_SECOND;
const ROW: f32 = 20.0;
/// The strip keeps one height, so that the map never moves under the pointer.
const MOST_ROWS: usize = 4;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, post_messages.in_set(SessionSet::Observe)).add_systems(
        Draw,
        (dock.in_set(DrawSet::Banner), show_message.in_set(DrawSet::Floating)).distributive_run_if(shows_hud),
    );
}

fn post_messages(mut events: MessageReader<MatchEvent>, mut news: ResMut<News>) {
    for event in events.read() {
        if let EventKind::Announcement { line, .. } = &event.kind {
            news.post(NewsItem::new(event.tick, line.clone(), theme::FRUSTRATION, None));
        }
    }
}

fn show_message(sight: ReadSight, root: Res<RootUi>, camera: Res<MapCamera>) {
    let game = sight.get().game;
    let latest = game.script().and_then(|it| it.messages().next_back());
    if let Some((_, trigger)) =
        latest.filter(|&(when, _)| game.tick() < when + MESSAGE_LIFE && game.outcome().is_none())
    {
        camera.corner("message", Align2::RIGHT_BOTTOM).interactable(false).show(root.ctx(), |ui| {
            ui.set_max_width((camera.viewport.width() - 540.0).clamp(240.0, 440.0));
            theme::plate().show(ui, |ui| ui.add(Label::new(RichText::new(trigger.line()).size(15.0)).wrap()));
        });
    }
}

fn dock(sight: ReadSight, mut root: ResMut<RootUi>) {
    let (sight, now) = (sight.get(), sight.get().game.tick());
    let Some(running) =
        sight.game.script().filter(|it| it.script.seconds.is_some() || !it.script.objectives.is_empty())
    else {
        return;
    };
    let mut shown: Vec<_> =
        running.objectives().filter(|(it, _)| sight.is_privy_to(TeamId(it.side.unwrap_or(0)))).collect();
    let rows = shown.len().min(MOST_ROWS);
    shown.retain(|(it, _)| running.has_begun(it));
    while shown.len() > rows {
        shown.remove(shown.iter().position(|&(_, standing)| standing == Standing::Met).unwrap_or(rows));
    }
    shown.sort_by_key(|(it, _)| it.optional);
    let hint = current_objective(sight).map(|(it, _)| with_keys(root.ctx(), &it.hint)).filter(|hint| !hint.is_empty());
    let least = if root.available_width() < 900.0 { 5.0 } else { 3.5 };
    theme::docked(Panel::top("objectives"), 14.0 + ROW * (rows as f32).max(least)).show(&mut root, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = ROW - 2.0;
        ui.columns_const(|[goals, words]| {
            shown.iter().for_each(|&(objective, standing)| row(goals, sight, objective, standing));
            words.with_layout(Layout::right_to_left(Align::Min), |ui| {
                if let Some(seconds) = running.script.seconds {
                    let left = clock_time((seconds * TICKS_PER_SECOND).saturating_sub(now));
                    ui.strong(format!("{left} left"));
                }
                let text =
                    hint.map_or(theme::faint(&running.script.about), |it| RichText::new(it).color(pointer::COLOUR));
                ui.with_layout(Layout::top_down(Align::Min), |ui| ui.add(Label::new(text).wrap()));
            });
        });
    });
}

/// How far along it is, unless that might tell what the fog hides.
fn headway(sight: Sight, objective: &Objective) -> Option<String> {
    let first = objective.when.first().filter(|it| it.measure != Measure::Seconds)?;
    let (now, goal) = RunningScript::headway(objective, sight.game.world())?;
    let is_known = first.side.is_none_or(|side| sight.is_privy_to(TeamId(side)));
    let now = now.to_f64();
    is_known.then(|| {
        if first.at_least.is_some() { format!("{now:.0} of {goal}") } else { format!("{now:.0}, down to {goal}") }
    })
}

fn row(ui: &mut Ui, sight: Sight, objective: &Objective, standing: Standing) {
    let team = TeamId(objective.side.unwrap_or(0));
    let (state, colour) = match standing {
        Standing::Met => ("Done".to_owned(), theme::GOOD),
        Standing::Failed => ("Failed".to_owned(), theme::BAD),
        Standing::Holding(since) => (
            format!("{} of {} s", sight.game.tick().saturating_sub(since) / TICKS_PER_SECOND, objective.hold),
            theme::GOOD,
        ),
        Standing::Open if objective.when.is_empty() && sight.session.is_over() => ("Kept".to_owned(), theme::GOOD),
        Standing::Open => (headway(sight, objective).unwrap_or_default(), theme::FAINT),
    };
    let title = match sight.player {
        _ if objective.optional => "Optional",
        Some(own) if own == team => "Goal",
        _ => theme::team_name(team),
    };
    ui.horizontal(|ui| {
        ui.colored_label(if objective.optional { theme::FAINT } else { theme::team_colour(team) }, title);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(10.0);
            ui.colored_label(colour, state);
            let text = RichText::new(&objective.text).color(if standing == Standing::Met {
                theme::FAINT
            } else {
                theme::TEXT
            });
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
        });
    });
}
