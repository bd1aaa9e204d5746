//! The match's menu, which also tells a player that they are beaten.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use crate::base::IN_BROWSER;
use crate::colony::Order;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::outbox::Outbox;
use crate::gui::app::quitting::WantsToQuit;
use crate::gui::app::screen::{Dialog, Screen, WayBack};
use crate::gui::app::session::{ActiveSession, SessionSet, Viewer};
use crate::gui::app::sight::ReadSight;
use crate::gui::input::hotkeys::Hotkeys;
use crate::gui::screens::page;
use crate::gui::settings::keys::Control;
use crate::gui::widgets::theme;

pub fn plugin(app: &mut App) {
    let is_open = in_state(Dialog::Pause).or_else(in_state(Dialog::Beaten));
    app.add_systems(Update, notice_defeat.in_set(SessionSet::Observe))
        .add_systems(Draw, show.in_set(DrawSet::Dialogs).run_if(is_open))
        .add_systems(Draw, open_on_escape.in_set(DrawSet::Finish).run_if(in_state(Screen::MATCH)));
}

/// Only if nothing else had a use for it.
fn open_on_escape(mut hotkeys: ResMut<Hotkeys>, mut next: ResMut<NextState<Dialog>>) {
    if hotkeys.take(Key::Escape) {
        next.set(Dialog::Pause);
    }
}

fn notice_defeat(session: Res<ActiveSession>, mut viewer: ResMut<Viewer>, mut next: ResMut<NextState<Dialog>>) {
    if !session.is_over() && viewer.player.is_some_and(|team| !session.game().colony().teams[team].is_playing()) {
        *viewer = Viewer::default();
        next.set(Dialog::Beaten);
    }
}

fn show(
    (root, sight, dialog, back): (Res<RootUi>, ReadSight, Res<State<Dialog>>, Res<WayBack>),
    mut next: ResMut<NextState<Dialog>>,
    mut screen: ResMut<NextState<Screen>>,
    (mut quits, mut outbox): (ResMut<WantsToQuit>, ResMut<Outbox>),
    mut commands: Commands,
) {
    let (sight, title) = (sight.get(), if **dialog == Dialog::Beaten { "Your colony is beaten" } else { "Paused" });
    page::modal(root.ctx(), title, 280.0, &mut next, |ui, next| {
        ui.label(theme::faint(format!("{}, seed {}", sight.game.info.map, sight.colony.clock.seed)));
        if let Some(team) = sight.session.people().map(|team| &sight.colony.teams[team]).find(|it| !it.is_playing()) {
            ui.label(format!("{} {}.", theme::team_name(team.id), team.fate()));
        }
        let go_on = (if sight.player.is_some() { "Play on" } else { "Watch on" }, Dialog::None);
        let result = sight.game.outcome().map(|_| ("Result", Dialog::End));
        let rest = [
            ("Save…", Dialog::Save),
            ("Load…", Dialog::Load),
            (if IN_BROWSER { "Your files…" } else { "Edit personalities…" }, Dialog::DataFolder),
            ("Settings", Dialog::Settings),
        ];
        for (label, dialog) in [go_on].into_iter().chain(result).chain(rest) {
            if page::wide_button(ui, label) {
                next.set(dialog);
            }
        }
        if sight.player.is_some() && !sight.session.is_over() {
            let is_asked = ui.data(|data| data.get_temp(ui.id()) == Some(sight.game.tick()));
            if page::wide_button(ui, if is_asked { "Yes, resign" } else { "Resign…" }) {
                ui.data_mut(|data| data.insert_temp(ui.id(), sight.game.tick()));
                if is_asked {
                    outbox.order(Order::Resign);
                    commands.queue(|world: &mut World| world.resource_mut::<ActiveSession>().pace.paused = false);
                    ui.close();
                }
            }
        }
        if page::wide_button(ui, &format!("Leave to the {}", back.name)) {
            screen.set(back.screen);
            ui.close();
        }
        quits.0 |= !IN_BROWSER && page::wide_button(ui, "Quit");
        let keys = [Control::QuickSave, Control::QuickLoad].map(|it| it.label(ui.ctx(), it.words())).join(" · ");
        ui.label(theme::faint(format!("{keys}\nSettings lists every key.")).small());
    });
}
