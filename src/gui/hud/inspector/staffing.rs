//! The head count and priority that buildings and flags share.

use bevy_egui::egui::{Slider, Ui};

use crate::colony::{Employer, Order, Priority, UnitKind};
use crate::gui::app::outbox::Outbox;
use crate::gui::app::sight::Sight;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::{theme, words};

pub fn show(ui: &mut Ui, sight: Sight, employer: &Employer, hires: UnitKind, most: u8, outbox: &mut Outbox) {
    let ordered = sight.latest(|order| match *order {
        Order::Staff { employer: id, wanted, priority } if id == employer.id => Some((wanted, priority)),
        _ => None,
    });
    let before = ordered.unwrap_or((employer.wanted, employer.priority));
    let (mut wanted, mut priority) = before;
    ui.label(theme::faint(format!(
        "{} hired; it has work for {}",
        words::counted(employer.staff, hires.name()),
        employer.asks
    )));
    ui.add_enabled_ui(sight.player == Some(employer.team), |ui| {
        ui.add(Slider::new(&mut wanted, 0..=most.max(before.0)).text("Head count")).marked("Head count");
        ui.horizontal(|ui| {
            ui.label("Priority").on_hover_text("Free units go first to the highest priority.");
            for (level, name) in [(Priority::Low, "Low"), (Priority::Medium, "Medium"), (Priority::High, "High")] {
                ui.selectable_value(&mut priority, level, name);
            }
        });
    });
    if (wanted, priority) != before {
        outbox.order(Order::Staff { employer: employer.id, wanted, priority });
    }
}
