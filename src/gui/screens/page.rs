//! The parts that pages and dialogs share.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align, Button, Context, Id, Layout, Margin, Modal, Panel, Rect, RichText, Ui, UiBuilder, Vec2, vec2,
};

use crate::gui::app::screen::Dialog;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::theme;

/// The middle of the window, for a page that has it to itself.
pub fn page_of(ui: &mut Ui, width: f32) -> Ui {
    let window = ui.max_rect();
    let size = vec2(width, 760.0).min(window.size() - Vec2::splat(32.0));
    ui.new_child(UiBuilder::new().max_rect(Rect::from_center_size(window.center(), size)))
}

/// At the left of a page, with a gap after it.
pub fn column(name: &'static str, width: f32) -> Panel {
    theme::docked(Panel::left(name), width).frame(theme::bar().inner_margin(Margin { right: 14, ..Margin::ZERO }))
}

/// True if it is asked to go back.
pub fn title_row(ui: &mut Ui, title: &str) -> bool {
    let row = ui.horizontal(|ui| {
        ui.label(RichText::new(title).size(26.0));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Back").on_hover_text("Esc").clicked())
            .inner
    });
    ui.add_space(6.0);
    row.inner
}

pub fn wide_button(ui: &mut Ui, label: &str) -> bool {
    ui.add_sized([ui.available_width(), 36.0], Button::new(RichText::new(label).size(17.0))).marked(label).clicked()
}

/// A dialog over a match, with a title unless that is empty. Esc or `ui.close()` closes it.
pub fn modal(
    context: &Context,
    title: &str,
    width: f32,
    next: &mut NextState<Dialog>,
    contents: impl FnOnce(&mut Ui, &mut NextState<Dialog>),
) {
    let frame = theme::plate().inner_margin(18).stroke((1.0, theme::CONTROL));
    let modal = Modal::new(Id::new(("dialog", title))).frame(frame).show(context, |ui| {
        ui.set_width(width.min(context.viewport_rect().width() - 70.0));
        if !title.is_empty() {
            ui.heading(title);
            ui.add_space(4.0);
        }
        contents(ui, next);
    });
    if modal.should_close() {
        next.set(Dialog::None);
    }
}

pub fn close_button(ui: &mut Ui) {
    if ui.button("Close").on_hover_text("Esc").clicked() {
        ui.close();
    }
}
