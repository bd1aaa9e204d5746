//! The inspector for a flag.

use bevy_egui::egui::{Slider, Ui};

use super::staffing;
use crate::colony::{Flag, FlagKind, Order, Post, Skill};
use crate::gui::atlas::Atlas;
use crate::gui::desk::{Desk, Tool};
use crate::gui::keys::Control;
use crate::gui::sight::Sight;
use crate::gui::{theme, words};
use crate::map::Resource;

pub fn show(ui: &mut Ui, sight: Sight, (post, flag): (&Post, &Flag), desk: &mut Desk, atlas: &Atlas) {
    let (kind, limits, is_own) = (flag.kind, sight.colony.rules.flag(flag.kind), desk.player == Some(post.team));
    let subtitle = if is_own { "Drag it to move it" } else { theme::team_name(post.team) };
    super::header(
        ui,
        atlas,
        &[&Tool::Flag(kind).art()],
        theme::team_colour(post.team),
        &words::capitalised(kind.name()),
        subtitle,
    );
    let uncalled = (post.wanted == 0).then(|| "Its head count is 0".to_owned());
    super::status(ui, uncalled.or_else(|| words::shortage(post, kind.hires())), words::flag_purpose(kind));
    staffing::show(ui, post, kind.hires(), limits.most_staff, desk);
    let before = desk.flag_as_ordered(post.id, flag);
    let mut flag = before;
    ui.add_enabled_ui(is_own, |ui| {
        ui.add(Slider::new(&mut flag.radius, 0..=limits.largest_radius).text("Radius"));
        match kind {
            FlagKind::War => _ = ui.add(Slider::new(&mut flag.least_skill, 0..=Skill::TOP).text("Least training")),
            FlagKind::Explore => {
                let mut raiders = flag.least_skill > 0;
                if ui.checkbox(&mut raiders, "Only those that attack the ground").changed() {
                    flag.least_skill = raiders.into();
                }
            }
            FlagKind::Clear => {
                ui.horizontal(|ui| {
                    for (clears, plant) in flag.clears.iter_mut().zip(Resource::PLANTS) {
                        ui.checkbox(clears, words::capitalised(plant.name()));
                    }
                });
            }
        }
    });
    if flag != before {
        desk.order(Order::ChangeFlag { post: post.id, flag });
    }
    if is_own && ui.button(Control::TakeDown.label(ui.ctx(), "Take it down")).clicked() {
        desk.order(Order::Remove(post.id));
    }
}
