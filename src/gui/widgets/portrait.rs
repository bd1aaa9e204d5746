//! A portrait, whose face follows a mood.

use bevy_egui::egui::{Rect, Response, Sense, Ui, Vec2, vec2};

use super::atlas::Atlas;
use super::{theme, words};
use crate::base::TeamId;
use crate::commander::emotions::{Emotion, Feelings};
use crate::game::Match;
use crate::gui::settings::look::Look;

/// A commander's.
pub fn show(ui: &mut Ui, atlas: &Atlas, game: &Match, team: TeamId, side: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    let feelings = game.of_commander::<Feelings>(team);
    let mood = feelings.and_then(words::mood_degree);
    let trembles = matches!(mood, Some((Emotion::Anger | Emotion::Fear, 2))) && !Look::of(ui.ctx()).reduced_motion;
    let shake = if trembles { (game.tick() as f32 * 2.0).sin() * side / 100.0 } else { 0.0 };
    paint(ui, atlas, (rect, shake), team, mood.ok_or(if feelings.is_some() { "calm" } else { "numb" }));
    response
}

/// Anyone's, in a team's colour.
pub fn of_speaker(ui: &mut Ui, atlas: &Atlas, team: TeamId, mood: Option<Emotion>, side: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    paint(ui, atlas, (rect, 0.0), team, mood.map(|emotion| (emotion, 1)).ok_or("calm"));
    response
}

/// `mood` is an emotion with its degree, or else the name of a plain face.
fn paint(ui: &Ui, atlas: &Atlas, (rect, shake): (Rect, f32), team: TeamId, mood: Result<(Emotion, usize), &str>) {
    let (face, backdrop) = match mood {
        Ok((emotion, degree)) => (
            format!("portraits/{}_{}", emotion.name(), degree + 1),
            theme::WELL.lerp_to_gamma(theme::emotion_colour(emotion), 0.14 * (degree + 1) as f32),
        ),
        Err(plain) => (format!("portraits/{plain}"), theme::WELL),
    };
    ui.painter().rect_filled(rect, 7, backdrop);
    for layer in ["portraits/bust", &face] {
        atlas.icon(ui.painter(), layer, rect.translate(vec2(shake, 0.0)), theme::team_colour(team));
    }
}
