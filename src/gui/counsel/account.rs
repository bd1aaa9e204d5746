//! The running account of a story.

use bevy_egui::egui::{RichText, ScrollArea, Ui};

use crate::game::Counsel;
use crate::gui::{advice, theme};

pub fn show(ui: &mut Ui, counsel: &Counsel) {
    theme::caption(ui, "The story so far");
    ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        for (number, told) in (1..).zip(&counsel.told) {
            ui.add_space(6.0);
            ui.label(RichText::new(format!("{number}. {}", told.title)).size(16.0).strong());
            for event in &told.events {
                // Speech stands out from the telling around it.
                ui.colored_label(if event.ends_with('"') { theme::TEXT } else { theme::FAINT }, event);
            }
            if let Some(reply) = &told.advice {
                theme::card(ui, |ui| advice::exchange(ui, counsel.hero().name(), reply));
            }
        }
    });
}
