//! Champions in a match: finding them, reading their minds, and advising one's own.

use bevy_egui::egui::{Button, RichText, ScrollArea, Ui};

use super::gauges::row;
use super::mind;
use crate::champion::{Champion, Hall};
use crate::game::Command;
use crate::gui::advice::{self, AdviceBox};
use crate::gui::atlas::Atlas;
use crate::gui::desk::{Desk, Selection};
use crate::gui::keys::Control;
use crate::gui::sight::{Creature, Sight};
use crate::gui::world::units::{CHAMPION_ART, face_art};
use crate::gui::{theme, words};

const HISTORY_HEIGHT: f32 = 170.0;

/// Those whose minds the viewer may read.
fn known(sight: Sight<'_>) -> Vec<(&Champion, Creature<'_>)> {
    let mut all = sight.champions();
    all.retain(|(champion, _)| sight.viewer.is_none_or(|viewer| viewer.id == champion.team));
    all
}

pub fn selected<'a>(sight: Sight<'a>, desk: &Desk) -> Option<(&'a Champion, Creature<'a>)> {
    known(sight).into_iter().find(|(champion, _)| desk.selection == Some(Selection::Unit(champion.unit)))
}

fn go_to(sight: Sight, body: &Creature, desk: &mut Desk) {
    (desk.selection, desk.camera.centre) = (Some(Selection::Unit(body.unit.id)), sight.place_of(body));
}

/// Selects and jumps to each in turn.
pub fn go_to_next(sight: Sight, desk: &mut Desk) {
    let (all, current) = (known(sight), selected(sight, desk).map(|(champion, _)| champion.unit));
    if let Some((_, body)) = all.iter().find(|(champion, _)| Some(champion.unit) > current).or(all.first()) {
        go_to(sight, body, desk);
    }
}

pub fn buttons(ui: &mut Ui, sight: Sight, desk: &mut Desk) {
    for (champion, body) in known(sight) {
        let label = match desk.player {
            Some(_) => format!("{}, your champion", champion.mind.name()),
            None => format!("{}, {}'s champion", champion.mind.name(), theme::team_name(champion.team)),
        };
        let button = Button::new(Control::Champion.label(ui.ctx(), &label))
            .truncate()
            .stroke((1.5, theme::team_colour(champion.team)));
        if ui.add_sized([ui.available_width(), 26.0], button).on_hover_text("Go there, and read its mind").clicked() {
            go_to(sight, &body, desk);
        }
    }
}

pub fn header(ui: &mut Ui, sight: Sight, champion: &Champion, subtitle: &str, atlas: &Atlas) {
    let face =
        sight.creature(champion.unit).map_or("faces/hurt", |body| face_art(sight.champion_expression(champion, &body)));
    super::header(ui, atlas, &[CHAMPION_ART, face], theme::team_colour(champion.team), champion.mind.name(), subtitle);
}

/// With a `desk`, it stands in for the side panel, and takes advice too.
pub fn show(ui: &mut Ui, sight: Sight, champion: &Champion, desk: Option<&mut Desk>, atlas: &Atlas) {
    let band = format!("Leads {}", words::counted(champion.band.len() as u64, "warrior"));
    header(ui, sight, champion, &band, atlas);
    ScrollArea::vertical().id_salt(champion.unit.0).auto_shrink(false).show(ui, |ui| {
        desk.into_iter().for_each(|desk| advice_card(ui, sight, desk));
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
pub fn advice_card(ui: &mut Ui, sight: Sight, desk: &mut Desk) {
    let Some(team) = desk.player.filter(|_| selected(sight, desk).is_some() || AdviceBox::has_keys(ui.ctx())) else {
        return;
    };
    theme::card(ui, |ui| {
        let champion = sight.game.champion(team).filter(|it| sight.creature(it.unit).is_some());
        ui.label(
            RichText::new(
                champion.map_or("Your champion has fallen".into(), |it| format!("Advise {}", it.mind.name())),
            )
            .size(15.0)
            .strong(),
        );
        if let Some(text) = desk.advice.show(ui, &sight.game.world().resource::<Hall>().templates) {
            desk.commands.push(Command::Advise(team, text));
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
