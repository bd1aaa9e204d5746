//! Bars, the arousal dial, and the plane of fear and frustration.

use std::f32::consts::PI;

use bevy_egui::egui::{
    Align, Align2, Color32, FontId, Label, Layout, Painter, Rect, RichText, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo,
    WidgetType, pos2, vec2,
};

use super::theme::{self, BAD, FAINT, FEAR, FRUSTRATION, GOOD, TEXT, WELL};
use crate::emotion::{FULL, UnitEmotion};
use crate::runtime::SeenUnit;

/// Where each band of arousal ends, and its colour: drowsy, at its best, rattled, overwhelmed.
fn bands() -> [(f32, Color32); 4] {
    let (best, worst) =
        if theme::is_colour_blind() { (Color32::from_rgb(90, 200, 255), Color32::WHITE) } else { (GOOD, BAD) };
    [(0.3, Color32::from_rgb(96, 116, 150)), (0.7, best), (0.9, FRUSTRATION), (1.0, worst)]
}

pub fn arousal_colour(arousal: f32) -> Color32 {
    let bands = bands();
    bands.iter().find(|(end, _)| arousal <= *end).unwrap_or(&bands[3]).1
}

/// The part of a meter that lies between its label and its value.
pub fn bar_of(meter: Rect) -> Rect {
    meter.shrink2(vec2(0.0, 3.5)).with_min_x(meter.left() + 76.0).with_max_x(meter.right() - 58.0)
}

pub fn meter(ui: &mut Ui, label: &str, share: f32, colour: Color32, value: &str) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::ProgressIndicator, true, format!("{label}: {value}")));
    let bar = bar_of(rect);
    let (painter, font) = (ui.painter(), FontId::proportional(13.0));
    painter.text(rect.left_center(), Align2::LEFT_CENTER, label, font.clone(), TEXT);
    let number = painter.text(rect.right_center(), Align2::RIGHT_CENTER, value, font, FAINT);
    let bar = bar.with_max_x(bar.right().min(number.left() - 4.0));
    fill_bar(painter, bar, share, colour);
}

/// `share` is from 0 to 1.
pub fn emotion_meter(ui: &mut Ui, emotion: UnitEmotion, share: f32) {
    let name = format!("{:.12}", super::words::capitalised(emotion.name));
    meter(ui, &name, share, theme::rgb(emotion.colour()), &format!("{:.0}", 100.0 * share));
}

pub fn fill_bar(painter: &Painter, bar: Rect, share: f32, colour: Color32) {
    painter.rect_filled(bar, 4, WELL);
    if share >= 0.005 {
        painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * share.min(1.0)), 4, colour);
    }
}

/// Words on the left, which wrap, and a note on the right.
pub fn row(ui: &mut Ui, words: &str, note: &str, colour: Color32) {
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        ui.label(RichText::new(note).color(colour).size(13.0));
        ui.with_layout(Layout::top_down(Align::Min), |ui| ui.add(Label::new(RichText::new(words).size(13.0)).wrap()));
    });
}

pub fn dial(ui: &mut Ui, arousal: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(118.0, 84.0), Sense::hover());
    response.on_hover_text(
        "Units work and fight best in the middle band. Above it they shout and bolt, and in the last they may freeze.",
    );
    let (hub, painter) = (rect.center_bottom() - vec2(0.0, 22.0), ui.painter());
    let on_arc = |share: f32, radius: f32| hub + Vec2::angled(PI * (1.0 + share)) * radius;
    let mut start = 0.0;
    for (end, colour) in bands() {
        let arc = (0..=12).map(|step| on_arc(start + (end - start - 0.012) * step as f32 / 12.0, 48.0));
        painter.add(Shape::line(arc.collect(), Stroke::new(10.0, colour)));
        start = end;
    }
    painter.line_segment([hub, on_arc(arousal, 46.0)], Stroke::new(2.5, TEXT));
    painter.circle_filled(hub, 4.0, TEXT);
    painter.text(
        rect.center_bottom(),
        Align2::CENTER_BOTTOM,
        format!("Arousal {arousal:.2}"),
        FontId::proportional(12.0),
        FAINT,
    );
}

/// `limits` are the fear at which a unit runs and the frustration at which it gives up, out of 100.
pub fn plane<'a>(ui: &mut Ui, units: impl Iterator<Item = SeenUnit<'a>>, limits: [f64; 2], radius: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(132.0, 84.0), Sense::hover());
    response.on_hover_text("Above the violet line a unit runs. Right of the amber line it gives up.");
    let (plot, painter, font) = (
        rect.with_min_x(rect.left() + 26.0).with_max_y(rect.bottom() - 16.0),
        ui.painter(),
        FontId::proportional(12.0),
    );
    painter.rect_filled(plot, 4, WELL);
    painter.text(plot.left_center() - vec2(3.0, 0.0), Align2::RIGHT_CENTER, "fear", font.clone(), FAINT);
    painter.text(pos2(plot.center().x, rect.bottom()), Align2::CENTER_BOTTOM, "frustration", font, FAINT);
    let at = |fear: f32, frustration: f32| plot.shrink(5.0).lerp_inside(vec2(frustration, 1.0 - fear));
    let [runs, gives_up] = limits.map(|limit| limit as f32 / 100.0);
    painter.extend(Shape::dashed_line(&[at(runs, 0.0), at(runs, 1.0)], Stroke::new(1.0, FEAR), 3.0, 3.0));
    painter.extend(Shape::dashed_line(
        &[at(0.0, gives_up), at(1.0, gives_up)],
        Stroke::new(1.0, FRUSTRATION),
        3.0,
        3.0,
    ));
    // Most of a large team feels nothing, and one dot does for all of those.
    let mut is_calm_shown = false;
    for it in
        units.filter(|it| it.fear.level + it.frustration.level > 0 || !std::mem::replace(&mut is_calm_shown, true))
    {
        let point = at(it.fear.level as f32 / FULL as f32, it.frustration.level as f32 / FULL as f32);
        painter.circle_filled(point, radius, theme::team_colour(it.unit.team));
    }
}
