//! Champions in a match: finding them, reading their minds, and advising one's own.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Button, RichText, ScrollArea, Ui};

use super::side_panel::SideUi;
use crate::champion::{Champion, ChampionRoster};
use crate::game::Command;
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::outbox::Outbox;
use crate::gui::app::screen::shows_hud;
use crate::gui::app::session::SessionResources;
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::input::hotkeys::Hotkeys;
use crate::gui::input::selection::Focus;
use crate::gui::settings::keys::Control;
use crate::gui::widgets::advice::{self, AdviceBox};
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::gauges::row;
use crate::gui::widgets::{cards, mind, theme, words};
use crate::runtime::Sender;

const HISTORY_HEIGHT: f32 = 170.0;

/// How a panel sends the player's advice.
#[derive(SystemParam)]
pub struct Adviser<'w> {
    draft: ResMut<'w, AdviceBox>,
    pub outbox: ResMut<'w, Outbox>,
}

pub fn plugin(app: &mut App) {
    app.init_session_resource::<AdviceBox>()
        .add_systems(Draw, go_to_next.in_set(DrawSet::Steer).run_if(shows_hud))
        .add_systems(
            Draw,
            own_button.after(DrawSet::SideTop).before(DrawSet::SideBottom).run_if(resource_exists::<SideUi>),
        );
}

/// Selects and jumps to each in turn.
fn go_to_next(sight: ReadSight, hotkeys: Res<Hotkeys>, mut focus: Focus) {
    if hotkeys.has(Control::Champion) {
        let sight = sight.get();
        let (all, current) = (sight.readable_champions(), focus.selected.champion(sight).map(|champion| champion.unit));
        if let Some((_, body)) = all.iter().find(|(champion, _)| Some(champion.unit) > current).or(all.first()) {
            focus.go_to(sight, body);
        }
    }
}

fn own_button(sight: ReadSight, mut ui: ResMut<SideUi>, mut focus: Focus) {
    let sight = sight.get();
    for (champion, body) in sight.readable_champions().into_iter().filter(|(it, _)| Some(it.team) == sight.player) {
        let label = Control::Champion.label(ui.ctx(), &format!("{}, your champion", champion.mind.name()));
        let (button, width) =
            (Button::new(label).truncate().stroke((1.5, theme::team_colour(champion.team))), ui.available_width());
        if ui.add_sized([width, 24.0], button).on_hover_text("Go there, and read its mind").clicked() {
            focus.go_to(sight, &body);
        }
    }
}

/// With an `adviser`, it stands in for the side panel, and takes advice too.
pub fn show(ui: &mut Ui, sight: Sight, champion: &Champion, adviser: Option<&mut Adviser>, atlas: &Atlas) {
    let band = format!("Leads {}", words::counted(champion.band.len() as u64, "warrior"));
    cards::champion_header(ui, sight, champion, &band, atlas);
    ScrollArea::vertical().id_salt(champion.unit.0).auto_shrink(false).show(ui, |ui| {
        adviser.into_iter().for_each(|adviser| advice_card(ui, sight, true, adviser));
        ui.label(theme::faint(&champion.mind.character.about).small());
        mind::mood(ui, &champion.mind);
        mind::plans(ui, &champion.mind, champion.doing.as_ref().map(|(step, _)| step));
        mind::feelings(ui, &champion.mind);
        if !champion.grudges.is_empty() {
            theme::caption(ui, "Grudges");
        }
        for (rival, &dead) in &champion.grudges {
            row(ui, rival, &format!("{} killed", words::counted(dead, "friend")), theme::BAD);
        }
    });
}

/// It stays while the player types, even if the champion falls, or the rest would reach the map as keys.
pub fn advice_card(ui: &mut Ui, sight: Sight, is_selected: bool, adviser: &mut Adviser) {
    let Some(team) = sight.player.filter(|_| is_selected || AdviceBox::has_keys(ui.ctx())) else {
        return;
    };
    theme::card(ui, |ui| {
        let champion = sight.game.champion(team).filter(|it| sight.unit(it.unit).is_some());
        ui.label(
            RichText::new(
                champion.map_or("Your champion has fallen".into(), |it| format!("Advise {}", it.mind.name())),
            )
            .size(15.0)
            .strong(),
        );
        if let Some(text) = adviser.draft.show(ui, &sight.game.world().resource::<ChampionRoster>().templates) {
            adviser.outbox.send(Sender::Team(team), Command::Advise(team, text));
        }
        let Some(champion) = champion.filter(|it| !it.counsel.is_empty()) else { return };
        ScrollArea::vertical().max_height(HISTORY_HEIGHT).show(ui, |ui| {
            for reply in champion.counsel.iter().rev() {
                ui.separator();
                advice::exchange(ui, champion.mind.name(), reply);
            }
        });
    });
}
