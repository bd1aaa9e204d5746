//! The running account of a story.

use bevy_egui::egui::{RichText, ScrollArea, Ui};

use crate::gui::widgets::{advice, theme};
use crate::story::StoryRunner;

pub fn show(ui: &mut Ui, runner: &StoryRunner) {
    theme::caption(ui, "The story so far");
    ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        for (number, told) in (1..).zip(&runner.told) {
            ui.add_space(6.0);
            ui.label(RichText::new(format!("{number}. {}", told.title)).size(16.0).strong());
            for event in &told.events {
                // Speech stands out from the telling around it.
                ui.colored_label(if event.ends_with('"') { theme::TEXT } else { theme::FAINT }, event);
            }
            if !told.interlude.exchange.is_empty() {
                theme::card(ui, |ui| {
                    told.interlude.exchange.iter().for_each(|it| advice::exchange(ui, runner.hero().name(), it))
                });
            }
        }
    });
}
