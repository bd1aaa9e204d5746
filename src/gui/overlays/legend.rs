//! The scales of the overlays that are on, and the key to the strategic map.

use bevy_egui::egui::{Color32, Grid, Rect, RichText, Sense, Shape, Stroke, TextWrapMode, Ui, Vec2, vec2};

use super::Overlays;
use crate::gui::desk::Desk;
use crate::gui::look::Look;
use crate::gui::panels::gauges::arousal_colour;
use crate::gui::sight::Sight;
use crate::gui::theme;

const STEPS: usize = 12;
const PATCH: Vec2 = vec2(7.0, 10.0);

pub fn is_needed(desk: &Desk) -> bool {
    desk.overlays.fear || desk.overlays.frustration || desk.overlays.arousal || desk.camera.closeness() < 1.0
}

pub fn show(ui: &mut Ui, sight: Sight, desk: &mut Desk) {
    let Overlays { fear, frustration, arousal, whole_match, .. } = desk.overlays;
    ui.spacing_mut().interact_size.y = 14.0;
    ui.spacing_mut().button_padding = vec2(6.0, 1.0);
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    if (fear || frustration) && (sight.viewer.is_none() || whole_match) {
        ui.horizontal(|ui| {
            for (value, label) in [(false, "Now"), (true, "Whole match")] {
                ui.selectable_value(&mut desk.overlays.whole_match, value, RichText::new(label).small());
            }
        });
        if whole_match && sight.viewer.is_some() {
            ui.label(theme::faint("That needs a view of every team:\nthe replay, or the match's end.").small());
        }
    }
    let (top, is_dotted) = (if desk.overlays.recalls(sight) { "most" } else { "100" }, Look::of(ui.ctx()).colour_blind);
    if fear || frustration || arousal {
        Grid::new("legend").min_col_width(0.0).min_row_height(14.0).spacing([6.0, 4.0]).show(ui, |ui| {
            if fear {
                scale(ui, "Fear", top, |patch, share| fear_patch(patch, share, is_dotted));
            }
            if frustration {
                scale(ui, "Frustration", top, frustration_patch);
            }
            if arousal {
                scale(ui, "Arousal", "1", |patch, share| vec![Shape::rect_filled(patch, 0, arousal_colour(share))]);
            }
        });
    }
    if arousal {
        ui.horizontal(|ui| {
            for (name, level) in [("drowsy", 0.0), ("alert", 0.5), ("rattled", 0.8), ("overwhelmed", 1.0)] {
                ui.label(RichText::new(name).small().color(arousal_colour(level).lerp_to_gamma(Color32::WHITE, 0.2)));
            }
        });
    }
    if desk.camera.closeness() < 1.0 {
        ui.horizontal(key_to_units);
    }
}

fn scale(ui: &mut Ui, name: &str, top: &str, paint: impl Fn(Rect, f32) -> Vec<Shape>) {
    ui.small(name);
    ui.label(theme::faint("0").small());
    let (rect, _) = ui.allocate_exact_size(PATCH * vec2(STEPS as f32, 1.0), Sense::hover());
    for step in (0..STEPS).map(|step| step as f32) {
        let patch = Rect::from_min_size(rect.min + vec2(PATCH.x * step, 0.0), PATCH);
        ui.painter().extend(paint(patch, (step + 0.9) / STEPS as f32));
    }
    ui.label(theme::faint(top).small());
    ui.end_row();
}

fn fear_patch(patch: Rect, share: f32, is_dotted: bool) -> Vec<Shape> {
    let colour =
        theme::CARD.lerp_to_gamma(theme::DUSK, (3.0 * share).min(1.0)).lerp_to_gamma(theme::FEAR, share * share);
    let dot = is_dotted.then(|| Shape::circle_filled(patch.center(), 2.0 * share, Color32::WHITE));
    [Shape::rect_filled(patch, 0, colour)].into_iter().chain(dot).collect()
}

fn frustration_patch(patch: Rect, share: f32) -> Vec<Shape> {
    let amber = theme::CARD.lerp_to_gamma(theme::FRUSTRATION, (2.2 * share).min(1.0));
    let (inside, stroke) = (patch.shrink(0.8), Stroke::new(1.0 + 2.5 * share, amber));
    vec![
        Shape::rect_filled(patch, 0, theme::CARD),
        Shape::line_segment([inside.left_bottom(), inside.right_top()], stroke),
    ]
}

fn key_to_units(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 4.0;
    for (name, corners, radius) in [("Worker", 12, 3.0), ("Warrior", 4, 5.0), ("Explorer", 3, 5.0)] {
        let centre = ui.allocate_exact_size(Vec2::splat(10.0), Sense::hover()).0.center();
        let corner = |at: u8| {
            centre + Vec2::angled(std::f32::consts::TAU * (f32::from(at) / f32::from(corners) - 0.25)) * radius
        };
        ui.painter().add(Shape::convex_polygon((0..corners).map(corner).collect(), theme::TEXT, Stroke::NONE));
        ui.label(theme::faint(name).small());
    }
}
