//! The parts of a team that can be clicked: its portrait, its name and its champion.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Label, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType};

use crate::base::TeamId;
use crate::colony::Team;
use crate::commander::emotions::Feelings;
use crate::gui::app::sight::Sight;
use crate::gui::hud::census::Census;
use crate::gui::hud::open_panels::OpenPanels;
use crate::gui::input::selection::Focus;
use crate::gui::settings::keys::Control;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::{art, portrait, theme, words};

#[derive(SystemParam)]
pub struct TeamLinks<'w> {
    pub census: Res<'w, Census>,
    pub atlas: Res<'w, Atlas>,
    pub focus: Focus<'w>,
    panels: ResMut<'w, OpenPanels>,
}

impl TeamLinks<'_> {
    /// It opens the commander's panel.
    pub fn portrait(&mut self, ui: &mut Ui, sight: Sight, team: TeamId, side: f32) {
        let face = portrait::show(ui, &self.atlas, sight.game, team, side);
        if sight.game.commander(team).is_some()
            && face.on_hover_text(Control::Commander.label(ui.ctx(), "Why it feels so")).clicked()
        {
            self.panels.commander = (self.panels.commander != Some(team)).then_some(team);
        }
    }

    /// It leads to the team's home, if the viewer may know where that is.
    pub fn name(&mut self, ui: &mut Ui, sight: Sight, team: TeamId, text: RichText) {
        let label = Label::new(text.color(theme::team_colour(team))).truncate();
        if !sight.is_privy_to(team) {
            ui.add(label);
        } else if ui.add(label.sense(Sense::CLICK)).on_hover_text("Go to its home").clicked() {
            self.focus.camera.centre = sight.home_of(team);
        }
    }

    /// A small picture, if the team has one whose mind may be read.
    pub fn champion(&mut self, ui: &mut Ui, sight: Sight, team: TeamId, side: f32) {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::CLICK);
        let Some((champion, body)) = sight.readable_champions().into_iter().find(|(it, _)| it.team == team) else {
            return;
        };
        for layer in [art::CHAMPION, art::face(champion.demeanour().face())] {
            self.atlas.icon(ui.painter(), layer, rect.expand(side * 0.15), theme::team_colour(team));
        }
        let label = format!("{}, {}'s champion", champion.mind.name(), theme::team_name(team));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &label));
        if response.on_hover_text(Control::Champion.label(ui.ctx(), &label)).clicked() {
            self.focus.go_to(sight, &body);
        }
    }
}

/// Its commander's mood, or how it fell.
pub fn mood(sight: Sight, team: &Team) -> RichText {
    let feelings = sight.game.of_commander::<Feelings>(team.id);
    match sight.game.commander(team.id) {
        _ if !team.is_playing() => RichText::new(words::downfall(team)).color(theme::BAD),
        None => theme::faint("–"),
        Some(_) => RichText::new(words::mood(feelings))
            .color(feelings.and_then(Feelings::mood).map_or(theme::FAINT, theme::emotion_colour)),
    }
}
