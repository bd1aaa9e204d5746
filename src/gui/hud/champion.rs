//! Champions in a match: finding them, reading their minds, and advising one's own.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Button, RichText, ScrollArea, Ui};

use super::side_panel::SideUi;
use crate::champion::{Champion, ChampionRoster, Response};
use crate::game::Command;
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::outbox::Outbox;
use crate::gui::app::screen::shows_hud;
use crate::gui::app::session::SessionResources;
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::input::hotkeys::Hotkeys;
use crate::gui::input::selection::Focus;
use crate::gui::input::tools::{ActiveTool, REQUESTS, Tool};
use crate::gui::settings::keys::Control;
use crate::gui::widgets::advice::{self, AdviceBox};
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::gauges::row;
use crate::gui::widgets::{cards, mind, theme, words};
use crate::runtime::Sender;

/// How a panel sends the player's advice.
#[derive(SystemParam)]
pub struct Adviser<'w> {
    draft: ResMut<'w, AdviceBox>,
    active: ResMut<'w, ActiveTool>,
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

fn own_button(sight: ReadSight, mut ui: ResMut<SideUi>, mut focus: Focus, mut outbox: ResMut<Outbox>) {
    let sight = sight.get();
    for (champion, body) in sight.readable_champions().into_iter().filter(|(it, _)| Some(it.team) == sight.player) {
        let label = Control::Champion.label(ui.ctx(), &format!("{}, your champion", champion.mind.name()));
        let (button, width) =
            (Button::new(label).truncate().stroke((1.5, theme::team_colour(champion.team))), ui.available_width());
        if ui.add_sized([width, 24.0], button).on_hover_text("Go there, read its mind, and ask things of it").clicked()
        {
            focus.go_to(sight, &body);
        }
        // Its question does not wait for the player to select it.
        let is_asking = champion.mind.question.is_some() && focus.selected.champion(sight).is_none();
        if let Some(question) = champion.counsel.iter().rfind(|it| is_asking && it.response == Response::Asks) {
            ui.colored_label(theme::FRUSTRATION, &question.answer);
            let answer = advice::yes_or_no(&mut ui).map(|said| Command::Advise(champion.team, said));
            answer.into_iter().for_each(|answer| outbox.send(Sender::Team(champion.team), answer));
        }
    }
}

/// With an `adviser`, it stands in for the side panel, and takes advice too.
pub fn show(ui: &mut Ui, sight: Sight, champion: &Champion, adviser: Option<&mut Adviser>, atlas: &Atlas) {
    let band = format!("Leads {}", words::counted(champion.band.len() as u64, "warrior"));
    cards::champion_header(ui, champion, champion.demeanour(), &band, atlas);
    ScrollArea::vertical().id_salt(champion.unit.0).auto_shrink(false).show(ui, |ui| {
        adviser.into_iter().for_each(|adviser| advice_card(ui, sight, true, adviser));
        ui.label(theme::faint(&champion.mind.character.about).small());
        mind::mood(ui, &champion.mind, champion.demeanour());
        mind::plans(ui, &champion.mind, champion.doing.as_ref().map(|(step, _)| step));
        mind::feelings(ui, &champion.mind);
        if let Some((name, second)) = sight.game.world().resource::<ChampionRoster>().heir(champion.team) {
            theme::caption(ui, &format!("Second: {name}"));
            ui.label(theme::faint(&second.about).small());
        }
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
        let title = match (champion, adviser.active.tool) {
            (None, _) => "Your champion has fallen".to_owned(),
            (_, Some(Tool::Ask(_))) => "Now click on the map".to_owned(),
            (Some(it), _) => format!("Ask {} to…", it.mind.name()),
        };
        ui.label(RichText::new(title).size(15.0).strong());
        advice::buttons(ui, REQUESTS.into_iter()).into_iter().for_each(|act| adviser.active.toggle(Tool::Ask(act)));
        if let Some((it, reply)) = champion.and_then(|it| Some((it, it.counsel.back()?))) {
            advice::exchange(ui, it.mind.name(), reply);
        }
        let answer = champion.filter(|it| it.mind.question.is_some()).and_then(|_| advice::yes_or_no(ui));
        let templates = &sight.game.world().resource::<ChampionRoster>().templates;
        if let Some(said) = adviser.draft.show(ui, templates, &Vec::from_iter(templates.suggestions())).or(answer) {
            adviser.outbox.send(Sender::Team(team), Command::Advise(team, said));
        }
        let Some(champion) = champion.filter(|it| it.counsel.len() > 1) else { return };
        ui.collapsing("Said earlier", |ui| {
            champion.counsel.iter().rev().skip(1).for_each(|reply| advice::exchange(ui, champion.mind.name(), reply));
        });
    });
}
