//! A scenario's objectives, its clock and its latest message, in a strip over the map.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Label, Layout, Panel, RichText, Ui};

use super::guide::Guide;
use super::news::{News, NewsItem};
use crate::base::{TICKS_PER_SECOND, TeamId, Tick, clock_time};
use crate::game::scenario::{Measure, Objective, RunningScript, Standing};
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::shows_hud;
use crate::gui::app::session::SessionSet;
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::widgets::theme;
use crate::runtime::{EventKind, MatchEvent};

/// A message stays in the strip for this long.
const MESSAGE_LIFE: Tick = 15 * TICKS_PER_SECOND;
const ROW: f32 = 20.0;
const MOST_ROWS: usize = 5;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, post_messages.in_set(SessionSet::Observe))
        .add_systems(Draw, dock.in_set(DrawSet::Banner).run_if(shows_hud.and_then(not(resource_exists::<Guide>))));
}

fn post_messages(mut events: MessageReader<MatchEvent>, mut news: ResMut<News>) {
    for event in events.read() {
        if let EventKind::Announcement(text) = &event.kind {
            news.post(NewsItem::new(event.tick, text.clone(), theme::FRUSTRATION, None));
        }
    }
}

fn dock(sight: ReadSight, mut root: ResMut<RootUi>) {
    let (sight, now) = (sight.get(), sight.get().game.tick());
    let Some(running) = sight
        .game
        .script()
        .filter(|it| it.script.seconds.is_some() || !it.script.objectives.is_empty() || !it.script.triggers.is_empty())
    else {
        return;
    };
    let mut shown: Vec<_> =
        running.objectives().filter(|(it, _)| sight.is_privy_to(TeamId(it.side.unwrap_or(0)))).collect();
    let rows = shown.len().min(MOST_ROWS);
    if shown.len() > rows {
        shown.sort_by_key(|(_, standing)| matches!(standing, Standing::Met | Standing::Failed));
    }
    let latest = running.messages().next_back().filter(|&(when, _)| now < when + MESSAGE_LIFE);
    theme::docked(Panel::top("objectives"), 46.0 + ROW * rows as f32).show(&mut root, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = ROW - 2.0;
        shown[..rows].iter().for_each(|&(objective, standing)| row(ui, sight, objective, standing));
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            if let Some(seconds) = running.script.seconds {
                ui.strong(format!("{} left", clock_time((seconds * TICKS_PER_SECOND).saturating_sub(now))));
            }
            let text = latest
                .map_or(theme::faint(&running.script.about), |(_, text)| RichText::new(text).color(theme::FRUSTRATION));
            ui.with_layout(Layout::top_down(Align::Min), |ui| ui.add(Label::new(text).wrap()));
        });
    });
}

fn row(ui: &mut Ui, sight: Sight, objective: &Objective, standing: Standing) {
    let team = TeamId(objective.side.unwrap_or(0));
    // Any other measure might tell what the fog hides.
    let is_plain = objective
        .when
        .first()
        .is_some_and(|it| it.measure != Measure::Seconds && sight.is_privy_to(TeamId(it.side.unwrap_or(0))));
    let (state, colour) = match standing {
        Standing::Met => ("Done".to_owned(), theme::GOOD),
        Standing::Failed => ("Failed".to_owned(), theme::BAD),
        Standing::Holding(since) => (
            format!("{} of {} s", sight.game.tick().saturating_sub(since) / TICKS_PER_SECOND, objective.hold),
            theme::GOOD,
        ),
        Standing::Open => {
            let headway = is_plain.then(|| RunningScript::headway(objective, sight.game.world())).flatten();
            (headway.map_or(String::new(), |(now, goal)| format!("{:.0}, to reach {goal}", now.to_f64())), theme::FAINT)
        }
    };
    ui.horizontal(|ui| {
        let title = if objective.optional {
            "Optional"
        } else if sight.player == Some(team) {
            "Goal"
        } else {
            theme::team_name(team)
        };
        ui.colored_label(theme::team_colour(team), title);
        ui.add(Label::new(&objective.text).truncate());
        ui.colored_label(colour, state);
    });
}
