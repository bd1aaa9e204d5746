//! The scales of the overlays that are on, and the key to the strategic map.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, Area, Color32, Grid, Rect, RichText, Sense, Shape, Stroke, TextWrapMode, Ui, Vec2, vec2,
};

use super::pointer::is_a_lesson;
use crate::emotion::{DREAD_COLOUR, Model};
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::shows_hud;
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::settings::look::Look;
use crate::gui::widgets::gauges::arousal_colour;
use crate::gui::widgets::{theme, words};
use crate::gui::world::overlays::{DREAD, Overlays};

const STEPS: usize = 12;
const PATCH: Vec2 = vec2(7.0, 10.0);

pub fn plugin(app: &mut App) {
    app.add_systems(Draw, float.in_set(DrawSet::Floating).run_if(shows_hud));
}

/// Only its two buttons take the pointer. The rest lets a click or a drag through to the map.
fn float(root: Res<RootUi>, sight: ReadSight, camera: Res<MapCamera>, mut overlays: ResMut<Overlays>) {
    let (sight, is_far, mut below) = (sight.get(), camera.closeness() < 1.0, camera.viewport.shrink(10.0).left_top());
    let shown = overlays.shown(sight);
    if !shown.is_empty() && !is_a_lesson(sight.game) || overlays.arousal || is_far {
        let area = camera.corner("legend", Align2::LEFT_TOP).interactable(false);
        let legend = area.show(root.ctx(), |ui| theme::plate().show(ui, |ui| show(ui, sight, &overlays, is_far)));
        below = legend.response.rect.left_bottom() + vec2(0.0, 4.0);
    }
    if !shown.is_empty() && (sight.viewer.is_none() || overlays.whole_match) {
        Area::new("span".into()).fixed_pos(below).show(root.ctx(), |ui| {
            theme::plate().inner_margin(4).show(ui, |ui| ui.horizontal(|ui| span(ui, &mut overlays.whole_match)))
        });
    }
}

fn span(ui: &mut Ui, whole_match: &mut bool) {
    ui.spacing_mut().button_padding = vec2(6.0, 1.0);
    for (value, label) in [(false, "Now"), (true, "Whole match")] {
        ui.selectable_value(whole_match, value, RichText::new(label).small());
    }
}

fn show(ui: &mut Ui, sight: Sight, overlays: &Overlays, is_far: bool) {
    let (&Overlays { arousal, whole_match, .. }, shown) = (overlays, overlays.shown(sight));
    ui.spacing_mut().interact_size.y = 14.0;
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    if whole_match && sight.viewer.is_some() {
        ui.label(theme::faint("The whole match needs a view of every\nteam: the replay, or the match's end.").small());
    }
    let (top, is_dotted) = (if overlays.recalls(sight) { "most" } else { "100" }, Look::of(ui.ctx()).colour_blind);
    if !shown.is_empty() || arousal {
        Grid::new("legend").min_col_width(0.0).min_row_height(14.0).spacing([6.0, 4.0]).show(ui, |ui| {
            for emotion in shown {
                let colour = theme::rgb(emotion.colour());
                scale(ui, &words::capitalised(emotion.name), top, |patch, share| match emotion.model {
                    Model::Fear => fear_patch(patch, share, is_dotted),
                    Model::Frustration => frustration_patch(patch, share),
                    Model::Defined(..) => vec![Shape::rect_filled(patch, 0, theme::CARD.lerp_to_gamma(colour, share))],
                });
            }
            if overlays.is_on(DREAD) && !overlays.recalls(sight) {
                let stain = |share| theme::FAINT.lerp_to_gamma(theme::rgb(DREAD_COLOUR), share);
                scale(ui, "Dread", "100", |patch, share| vec![Shape::rect_filled(patch, 0, stain(share))]);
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
    if is_far {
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
