//! What is put to the player beneath the stage: the introduction, each interlude, and the ending.

use bevy::log::debug;
use bevy_egui::egui::{Button, Panel, RichText, ScrollArea, Ui};

use super::CounselScreen;
use crate::champion::Hall;
use crate::files::Library;
use crate::game::{Act, Counsel};
use crate::gui::advice::{self, AdviceBox};
use crate::gui::screens::Exit;
use crate::gui::{random_seed, theme};

/// The buttons keep their place at the foot, and the words scroll above them. Gives the one that is clicked.
fn sheet(ui: &mut Ui, height: f32, buttons: &[(&str, bool)], words: impl FnOnce(&mut Ui)) -> Option<usize> {
    let panel =
        |name: &'static str, size| Panel::bottom(name).exact_size(size).resizable(false).show_separator_line(false);
    let mut clicked = None;
    panel("prompt buttons", 52.0).frame(theme::bar()).show(ui, |ui| {
        ui.horizontal(|ui| {
            for (index, &(label, is_chief)) in buttons.iter().enumerate() {
                let fill = if is_chief { theme::ACCENT } else { theme::CONTROL };
                if ui.add_sized([170.0, 34.0], Button::new(RichText::new(label).size(16.0)).fill(fill)).clicked() {
                    clicked = Some(index);
                }
            }
        });
    });
    panel("prompt", height.min(ui.available_height() * 0.7)).frame(theme::bar()).show(ui, |ui| {
        ScrollArea::vertical().id_salt(buttons).auto_shrink(false).show(ui, words);
    });
    clicked
}

fn narrate(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(17.0));
}

fn is_entered(ui: &Ui) -> bool {
    ui.input(|input| input.events.iter().any(crate::gui::chat::is_enter))
}

impl CounselScreen {
    pub(super) fn prompt(&mut self, ui: &mut Ui, library: &Library) -> Option<Exit> {
        match self.counsel.act() {
            _ if self.asks_to_leave => return self.leaving(ui),
            Act::Episode if self.has_begun => {}
            Act::Episode => self.introduction(ui),
            Act::Interlude => self.interlude(ui),
            Act::Over => return self.ending(ui, library),
        }
        None
    }

    fn leaving(&mut self, ui: &mut Ui) -> Option<Exit> {
        let words = |ui: &mut Ui| narrate(ui, "Leave the story? It is not saved.");
        let choice = sheet(ui, 44.0, &[("Stay (Esc)", true), ("Main menu", false)], words)?;
        self.asks_to_leave = false;
        (choice == 1).then_some(Exit::MainMenu)
    }

    fn introduction(&mut self, ui: &mut Ui) {
        let clicked = sheet(ui, 130.0, &[("Begin (Enter)", true)], |ui| {
            narrate(ui, &self.counsel.story.introduction);
            let hero = self.counsel.hero().name();
            ui.label(theme::faint(format!("You give no orders. Between episodes, {hero} will ask for your advice.")));
        });
        if clicked.is_some() || is_entered(ui) {
            self.has_begun = true;
            debug!("the story begins");
        }
    }

    fn interlude(&mut self, ui: &mut Ui) {
        let (counsel, mut said) = (&self.counsel, None);
        let (name, reply) = (counsel.hero().name(), counsel.told.last().and_then(|told| told.advice.as_ref()));
        let is_settled = reply.is_some_and(|reply| reply.understood_as.is_some());
        let button = if is_settled { "Go on (Enter)" } else { "Stay silent" };
        let clicked = sheet(ui, 200.0, &[(button, is_settled)], |ui| {
            narrate(ui, &format!("{name}: \"{}\"", counsel.episode().question));
            match reply {
                Some(reply) if is_settled => return theme::card(ui, |ui| advice::exchange(ui, name, reply)),
                Some(reply) => advice::answer(ui, name, reply),
                None => {}
            }
            AdviceBox::take_keys(ui.ctx());
            said = self.desk.advice.show(ui, &counsel.game().world().resource::<Hall>().templates);
        });
        if let Some(reply) = said.and_then(|text| self.counsel.advise(&text)) {
            debug!("the hero answers: {}", reply.answer);
        } else if clicked.is_some() || is_settled && is_entered(ui) {
            self.desk.advice = AdviceBox::default();
            self.go_on();
        }
    }

    fn ending(&mut self, ui: &mut Ui, library: &Library) -> Option<Exit> {
        let choice = sheet(ui, 300.0, &[("Play again", true), ("Main menu", false)], |ui| {
            theme::caption(ui, "The end");
            narrate(ui, &self.counsel.ending().text);
            theme::caption(ui, "What your advice changed");
            self.what_changed.iter().for_each(|line| _ = ui.label(line));
            self.desk.notices.recent.iter().for_each(|(text, colour, _)| _ = ui.colored_label(*colour, text));
        })?;
        if choice == 1 {
            return Some(Exit::MainMenu);
        }
        let seed = random_seed();
        let again = Counsel::new(library, self.counsel.story.clone(), seed);
        let again = again.map_err(|fault| self.desk.notices.fail(format!("{fault:#}"))).ok()?;
        debug!("playing again");
        Some(Exit::Tell(Box::new(again), seed))
    }
}
