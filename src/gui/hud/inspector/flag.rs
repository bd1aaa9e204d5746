//! The inspector for a flag.

use bevy_egui::egui::{Button, Slider, Ui};

use super::staffing;
use crate::colony::{FlagKind, FlagStance, Skill};
use crate::gui::app::outbox::Outbox;
use crate::gui::app::sight::Sight;
use crate::gui::input::flags::ShownFlag;
use crate::gui::settings::keys::Control;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::{art, cards, theme, words};
use crate::map::Resource;

pub fn show(ui: &mut Ui, sight: Sight, it: ShownFlag, outbox: &mut Outbox, atlas: &Atlas) {
    let (kind, limits, is_own) = (it.flag.kind, sight.colony.rules.flag(it.flag.kind), sight.player == Some(it.team));
    let subtitle = if is_own { "Drag it to move it" } else { theme::team_name(it.team) };
    cards::header(
        ui,
        atlas,
        &[art::flag(kind)],
        theme::team_colour(it.team),
        &words::capitalised(kind.name()),
        subtitle,
    );
    let uncalled = (it.wanted == 0).then(|| "Its head count is 0".to_owned());
    let (mut flag, mut wanted) = (it.flag, it.wanted);
    if kind == FlagKind::War {
        ui.add_enabled_ui(is_own, |ui| ui.horizontal(|ui| stances(ui, &mut flag.stance)));
    }
    let purpose = if kind == FlagKind::War { words::stance_purpose(flag.stance) } else { words::flag_purpose(kind) };
    cards::status(ui, uncalled.or_else(|| words::shortage(it.employer?, kind.hires())), purpose);
    if let Some(employer) = it.employer {
        staffing::show(ui, sight, employer, kind.hires(), limits.most_staff, outbox);
    } else {
        ui.label(theme::faint("It is planted when the match goes on"));
        ui.add(Slider::new(&mut wanted, 0..=limits.most_staff).text("Head count")).marked("Head count");
    }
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
    if (flag, wanted) != (it.flag, it.wanted) {
        ShownFlag { wanted, ..it }.change(flag, outbox);
    }
    if is_own && ui.button(Control::TakeDown.label(ui.ctx(), "Take it down")).clicked() {
        it.take_down(outbox);
    }
}

fn stances(ui: &mut Ui, chosen: &mut FlagStance) {
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, 7.0);
    for stance in FlagStance::ALL {
        let name = words::capitalised(stance.name());
        let tip = format!("{}\n{}", words::stance_purpose(stance), Control::Stance.label(ui.ctx(), "The next stance"));
        if ui.add(Button::new(&name).selected(*chosen == stance)).marked(&name).on_hover_text(tip).clicked() {
            *chosen = stance;
        }
    }
}
