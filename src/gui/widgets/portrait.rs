//! A commander's portrait, whose face follows its mood.

use bevy_egui::egui::{Response, Sense, Ui, Vec2, vec2};

use super::atlas::Atlas;
use super::{theme, words};
use crate::base::TeamId;
use crate::commander::emotions::{Emotion, Feelings};
use crate::game::Match;
use crate::gui::settings::look::Look;

pub fn show(ui: &mut Ui, atlas: &Atlas, game: &Match, team: TeamId, side: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    let feelings = game.of_commander::<Feelings>(team);
    let mood = feelings.and_then(words::mood_degree);
    let (face, backdrop) = match mood {
        Some((emotion, degree)) => (
            format!("portraits/{}_{}", emotion.name(), degree + 1),
            theme::WELL.lerp_to_gamma(theme::emotion_colour(emotion), 0.14 * (degree + 1) as f32),
        ),
        None if feelings.is_some() => ("portraits/calm".to_owned(), theme::WELL),
        None => ("portraits/numb".to_owned(), theme::WELL),
    };
    let trembles = matches!(mood, Some((Emotion::Anger | Emotion::Fear, 2))) && !Look::of(ui.ctx()).reduced_motion;
    let shake = if trembles { (game.tick() as f32 * 2.0).sin() * side / 100.0 } else { 0.0 };
    ui.painter().rect_filled(rect, 7, backdrop);
    for layer in ["portraits/bust", &face] {
        atlas.icon(ui.painter(), layer, rect.translate(vec2(shake, 0.0)), theme::team_colour(team));
    }
    response
}
