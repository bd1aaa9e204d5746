//! The head count and priority that buildings and flags share.

use bevy_egui::egui::{Slider, Ui};

use crate::colony::{Order, Post, Priority, UnitKind};
use crate::gui::desk::Desk;
use crate::gui::landmarks::Marked;
use crate::gui::{theme, words};

pub fn show(ui: &mut Ui, post: &Post, hires: UnitKind, most: u8, desk: &mut Desk) {
    let ordered = desk.latest(|order| match *order {
        Order::Staff { post: id, wanted, priority } if id == post.id => Some((wanted, priority)),
        _ => None,
    });
    let before = ordered.unwrap_or((post.wanted, post.priority));
    let (mut wanted, mut priority) = before;
    ui.label(theme::faint(format!(
        "{} hired; it has work for {}",
        words::counted(post.staff, hires.name()),
        post.asks
    )));
    ui.add_enabled_ui(desk.player == Some(post.team), |ui| {
        ui.add(Slider::new(&mut wanted, 0..=most.max(before.0)).text("Head count")).marked("Head count");
        ui.horizontal(|ui| {
            ui.label("Priority").on_hover_text("Free units go first to the highest priority.");
            for level in [Priority::Low, Priority::Medium, Priority::High] {
                ui.selectable_value(&mut priority, level, format!("{level:?}"));
            }
        });
    });
    if (wanted, priority) != before {
        desk.order(Order::Staff { post: post.id, wanted, priority });
    }
}
