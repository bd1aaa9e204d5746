//! Which feelings are drawn over the map, and the switches for them.

pub mod legend;
pub mod plane;

use bevy_egui::egui::{Button, Color32, RichText, Stroke, Ui};

use super::landmarks::Marked;
use super::sight::Sight;
use super::theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overlays {
    pub fear: bool,
    pub frustration: bool,
    pub arousal: bool,
    /// Fear and frustration as they gathered over the match, in place of as they are.
    pub whole_match: bool,
    pub arrows: bool,
    /// The chart of a team's units by fear and frustration.
    pub plane: bool,
}

impl Overlays {
    pub fn of(fear: bool, frustration: bool, arousal: bool) -> Self {
        Self { fear, frustration, arousal, whole_match: false, arrows: true, plane: false }
    }

    /// Whether the whole match is shown. Its record mixes every team's feelings, so one side's view cannot have it.
    pub fn recalls(self, sight: Sight) -> bool {
        self.whole_match && sight.viewer.is_none()
    }

    /// Each with its label, its colour and what it shows.
    fn feelings(&mut self) -> [(&mut bool, &'static str, Color32, &'static str); 3] {
        [
            (&mut self.fear, "Fear F1", theme::FEAR, "A violet glow where units are afraid"),
            (&mut self.frustration, "Frustration F2", theme::FRUSTRATION, "Amber hatching where units are stuck"),
            (&mut self.arousal, "Arousal F3", theme::GOOD, "A halo and a gauge under each unit"),
        ]
    }
}

impl Default for Overlays {
    fn default() -> Self {
        Self::of(true, true, false)
    }
}

/// Pills, from right to left, in a bar. A list in a menu.
pub fn switches(ui: &mut Ui, overlays: &mut Overlays) {
    if ui.layout().is_vertical() {
        for (on, label, _, about) in overlays.feelings() {
            ui.checkbox(on, label).on_hover_text(about);
        }
        return further_switches(ui, overlays);
    }
    ui.spacing_mut().item_spacing.x = 5.0;
    for (on, label, colour, about) in overlays.feelings().into_iter().rev() {
        let (text, rim) = if *on { (theme::TEXT, colour) } else { (theme::FAINT, theme::CARD) };
        let pill = Button::new(RichText::new(label).color(text))
            .fill(theme::CARD)
            .stroke(Stroke::new(1.5, rim))
            .corner_radius(12);
        *on ^= ui.add(pill).marked(label).on_hover_text(about).clicked();
    }
    ui.menu_button("…", |ui| further_switches(ui, overlays)).response.on_hover_text("More overlays");
}

fn further_switches(ui: &mut Ui, overlays: &mut Overlays) {
    let recall = ui.checkbox(&mut overlays.whole_match, "Over the whole match");
    if recall.on_hover_text("Where fear and jams have gathered since the start").changed()
        && overlays.whole_match
        && !(overlays.fear || overlays.frustration)
    {
        (overlays.fear, overlays.frustration) = (true, true);
    }
    ui.checkbox(&mut overlays.arrows, "Arrows").on_hover_text("Close up, the way from a feeling to calmer ground");
    ui.checkbox(&mut overlays.plane, "Chart of feelings")
        .on_hover_text("Each unit as a point, by its fear and frustration");
}
