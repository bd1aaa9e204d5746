//! The studio's first page: a few plain traits, and what moving them has done.

use bevy_egui::egui::{Align, Label, Layout, RichText, Slider, Ui};
use serde::Deserialize;

use super::draft::Draft;
use crate::game::{Habit, Personality, Trait, habits};
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::theme;

pub fn sliders(ui: &mut Ui, draft: &mut Draft) {
    ui.spacing_mut().interact_size.y = 18.0;
    for it in Trait::ALL {
        let (before, saved) = (it.read(draft.values()), it.read(draft.saved()));
        ui.horizontal(|ui| {
            let colour = if before == saved { theme::TEXT } else { theme::FRUSTRATION };
            ui.label(RichText::new(it.name).size(16.0).color(colour)).on_hover_text(it.about);
            let ends = format!("from {} to {}", it.ends[0], it.ends[1]);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(theme::faint(ends).small()));
        });
        let mut level = before;
        ui.spacing_mut().slider_width = ui.available_width() - 8.0;
        let slider = ui.add(Slider::new(&mut level, 0.0..=100.0).show_value(false).smart_aim(false));
        if slider.marked(it.name).on_hover_text(it.about).changed() {
            // A click near an end means the end.
            draft.set_trait(it, (level / 5.0).round() * 5.0);
        }
        ui.add_space(5.0);
    }
}

/// The habits that differ from the saved file's come first, and then the others.
pub fn account(ui: &mut Ui, draft: &Draft) {
    let (Ok(now), Ok(saved)) = (draft.personality(), Personality::deserialize(draft.saved())) else { return };
    let (before, now) = (habits(&saved), habits(now));
    let (same, changed): (Vec<&Habit>, Vec<&Habit>) = now.iter().partition(|habit| before.contains(habit));
    let warnings = draft.warnings();
    ui.spacing_mut().item_spacing.y = 2.0;
    if !changed.is_empty() {
        theme::caption(ui, "What your changes did");
    }
    for habit in changed {
        let line = ui.add(Label::new(RichText::new(format!("{}.", habit.words)).color(theme::FRUSTRATION)).wrap());
        if let Some(old) = before.iter().find(|old| old.topic == habit.topic) {
            line.on_hover_text(format!("Before: {}.", old.words));
        }
    }
    if !warnings.is_empty() {
        theme::caption(ui, "What cannot work as meant");
    }
    warnings.iter().for_each(|warning| _ = ui.add(Label::new(RichText::new(warning).color(theme::BAD).small()).wrap()));
    theme::caption(ui, "How it behaves");
    same.iter().for_each(|habit| _ = ui.add(Label::new(theme::faint(format!("{}.", habit.words))).wrap()));
}
