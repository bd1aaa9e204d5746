//! The draft's RON, to type in, with any error shown at its line.

use bevy_egui::egui::text::{CCursor, LayoutJob};
use bevy_egui::egui::{Color32, FontId, TextBuffer, TextEdit, TextFormat, Ui, pos2, vec2};

use super::draft::Draft;
use crate::gui::widgets::landmarks::{Marked, mark};
use crate::gui::widgets::theme;

const FONT: FontId = FontId::monospace(13.0);

pub fn show(ui: &mut Ui, draft: &mut Draft) {
    let mut text = draft.as_text();
    let faulty_line = draft.faulty_line();
    let mut lay_out = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let mut job = coloured(text.as_str(), faulty_line);
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };
    let field = TextEdit::multiline(&mut text)
        .code_editor()
        .desired_rows(16)
        .desired_width(f32::INFINITY)
        .layouter(&mut lay_out);
    let shown = field.id_salt("personality's text").show(ui);
    // Room for an error on the last line.
    ui.add_space(70.0);
    if let Some((error, line)) = draft.fault_in_text().zip(faulty_line) {
        let end: usize = text.split('\n').take(line).map(|it| it.chars().count() + 1).sum();
        let below = shown.galley_pos.y + shown.galley.pos_from_cursor(CCursor::new(end.saturating_sub(1))).bottom();
        let words = format!("{:.300}", error.message);
        let words = ui.painter().layout(words, FontId::proportional(13.0), theme::TEXT, ui.min_rect().width() - 44.0);
        let place = pos2(shown.galley_pos.x + 16.0, below + 8.0);
        let plate = words.rect.translate(place.to_vec2()).expand2(vec2(7.0, 4.0));
        ui.painter().rect_filled(plate, 4, Color32::from_rgb(110, 34, 34));
        ui.painter().galley(place, words, theme::TEXT);
        mark(ui.ctx(), "The text's error", plate);
    }
    if shown.response.response.marked("The text").changed() {
        draft.type_text(text);
    }
}

/// Comments are faint, and the line with the error is red.
fn coloured(text: &str, faulty_line: Option<usize>) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        let background =
            if faulty_line == Some(number) { theme::BAD.gamma_multiply(0.3) } else { Color32::TRANSPARENT };
        let is_outside_quotes = |&at: &usize| line[..at].matches('"').count().is_multiple_of(2);
        let comment = line.match_indices("//").map(|(at, _)| at).find(is_outside_quotes).unwrap_or(line.len());
        for (part, color) in [(&line[..comment], theme::TEXT), (&line[comment..], theme::FAINT)] {
            job.append(part, 0.0, TextFormat { font_id: FONT, color, background, ..TextFormat::default() });
        }
    }
    job
}
