//! Which feelings are drawn over the map, and the switches for them.

use bevy_egui::egui::{Button, RichText, Stroke, Ui};

use super::theme;

#[derive(Clone, Copy, Debug)]
pub struct Overlays {
    pub fear: bool,
    pub frustration: bool,
    pub arousal: bool,
}

impl Overlays {
    pub fn of(fear: bool, frustration: bool, arousal: bool) -> Self {
        Self { fear, frustration, arousal }
    }
}

impl Default for Overlays {
    fn default() -> Self {
        Self::of(true, true, false)
    }
}

pub fn switches(ui: &mut Ui, overlays: &mut Overlays) {
    for (on, label, colour, about) in [
        (&mut overlays.arousal, "Arousal F3", theme::GOOD, "A gauge under each unit"),
        (&mut overlays.frustration, "Frustration F2", theme::FRUSTRATION, "Amber hatching where units are stuck"),
        (&mut overlays.fear, "Fear F1", theme::FEAR, "A violet glow where units are afraid"),
    ] {
        let (text, rim) = if *on { (theme::TEXT, colour) } else { (theme::FAINT, theme::CARD) };
        let pill = Button::new(RichText::new(label).color(text))
            .fill(theme::CARD)
            .stroke(Stroke::new(1.5, rim))
            .corner_radius(12);
        *on ^= ui.add(pill).on_hover_text(about).clicked();
    }
}
