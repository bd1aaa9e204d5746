//! A spectator's bar: who steers the camera, whose view is shown, and the news.

use bevy::prelude::*;
use bevy_egui::egui::{Button, ComboBox, Panel, Ui};

use super::news::News;
use super::timeline;
use crate::base::{TeamId, UnitId};
use crate::game::Match;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::shows_hud;
use crate::gui::app::session::{ActiveSession, Viewer};
use crate::gui::camera::director::{Director, Shot};
use crate::gui::input::selection::Focus;
use crate::gui::settings::keys::Control;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::theme;

const CONTROLS_WIDTH: f32 = 200.0;

pub fn plugin(app: &mut App) {
    let watches = shows_hud.and_then(|viewer: Res<Viewer>| viewer.player.is_none());
    app.add_systems(Draw, dock.in_set(DrawSet::BottomBars).after(timeline::dock).run_if(watches));
}

fn dock(
    (session, news): (Res<ActiveSession>, Res<News>),
    mut root: ResMut<RootUi>,
    mut viewer: ResMut<Viewer>,
    mut director: ResMut<Director>,
    mut focus: Focus,
) {
    theme::docked(Panel::bottom("spectator"), 71.0).show(&mut root, |ui| {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(CONTROLS_WIDTH);
                ui.horizontal(|ui| shots(ui, &mut director, focus.selected.unit()));
                view(ui, session.game(), &mut viewer.team);
            });
            ui.separator();
            ui.vertical(|ui| news.show(ui, "The commentary begins when something happens.", &mut focus.camera));
        });
    });
}

fn shots(ui: &mut Ui, director: &mut Director, selected: Option<UnitId>) {
    let directs = Button::new(Control::Director.label(ui.ctx(), "Director")).selected(director.shot() == Shot::Action);
    let about = "The camera goes where feelings run highest, until you move it yourself";
    if ui.add(directs.truncate()).marked("Director").on_hover_text(about).clicked() {
        director.toggle(Shot::Action);
    }
    follow(ui, director, selected);
}

pub fn follow(ui: &mut Ui, director: &mut Director, selected: Option<UnitId>) {
    let is_on = matches!(director.shot(), Shot::Unit(_));
    let button = Button::new(Control::Follow.label(ui.ctx(), "Follow")).selected(is_on).truncate();
    let button = ui.add_enabled(is_on || selected.is_some(), button);
    if button.on_hover_text("Keep the camera on this unit").on_disabled_hover_text("Click a unit first").clicked() {
        director.toggle_following(selected);
    }
}

fn view(ui: &mut Ui, game: &Match, shown: &mut Option<TeamId>) {
    let name = |viewer: Option<_>| {
        viewer.map_or("See everything".to_owned(), |team| format!("See through {}'s fog", theme::team_name(team)))
    };
    let list = ComboBox::from_id_salt("viewer").width(CONTROLS_WIDTH).truncate().selected_text(name(*shown));
    let list = list.show_ui(ui, |ui| {
        for viewer in std::iter::once(None).chain(game.colony().teams.all().iter().map(|team| Some(team.id))) {
            ui.selectable_value(shown, viewer, name(viewer));
        }
    });
    list.response.on_hover_text(Control::NextView.label(ui.ctx(), "Whose view is shown"));
}
