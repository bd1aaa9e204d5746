//! The inspector for a building.

use bevy_egui::egui::{Button, Checkbox, Slider, Ui};

use super::staffing;
use crate::colony::{Building, BuildingKind, Duty, Employer, Order, Project, Refusal, UnitKind};
use crate::emotion::{Lever, Levers, SPIRIT};
use crate::game::Command;
use crate::game::scenario::Tool;
use crate::gui::app::outbox::Outbox;
use crate::gui::app::sight::Sight;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::gauges::meter;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::{art, cards, theme, words};
use crate::runtime::Sender;

pub fn show(
    ui: &mut Ui,
    sight: Sight,
    (employer, building): (&Employer, &Building),
    outbox: &mut Outbox,
    atlas: &Atlas,
) {
    let (rules, kind, colour) = (sight.colony.rules, building.kind, theme::team_colour(employer.team));
    let plan = building.plan(rules);
    let state = building.works.map_or("", |works| match works.project {
        Project::New => ", being built",
        Project::Upgrade => ", being upgraded",
        Project::Repair => ", being repaired",
    });
    let subtitle = format!("{}, level {}{state}", theme::team_name(employer.team), building.level);
    cards::header(
        ui,
        atlas,
        &[&art::building(kind, building.level)],
        colour,
        &words::capitalised(kind.name()),
        &subtitle,
    );
    let is_empty = kind.teaches().is_some() && building.works.is_none() && building.guests + building.booked == 0;
    let reason = words::stall(employer, building, rules)
        .or_else(|| words::shortage(employer, UnitKind::Worker))
        .or_else(|| is_empty.then(|| "Empty: only idle units with something to learn come here".to_owned()));
    cards::status(ui, reason.filter(|_| sight.is_privy_to(employer.team)), words::building_purpose(kind));
    let amount = |ui: &mut Ui, label: &str, have: i32, of: i32, colour| {
        meter(ui, label, have as f32 / of.max(1) as f32, colour, &format!("{have}/{of}"))
    };
    amount(ui, "Health", building.hit_points, plan.hit_points, theme::GOOD);
    if !sight.is_privy_to(employer.team) {
        return;
    }
    if let Some(works) = building.works {
        amount(ui, "Loads", works.delivered() as i32, works.total as i32, colour);
        ui.label(format!("Still needs {}", words::loads(works.lacking)));
    } else {
        for (resource, room) in plan.stores.stock().iter().filter(|&(it, _)| !it.is_fruit() || building.stock[it] > 0) {
            amount(ui, &words::capitalised(resource.name()), building.stock[resource].into(), room.into(), colour);
        }
        if plan.places > 0 {
            amount(ui, "Guests", building.guests.into(), plan.places.into(), colour);
        }
        if let Some(gun) = &plan.gun {
            amount(ui, "Shots", building.shots.into(), gun.magazine.into(), colour);
        }
    }
    if building.works.is_some() || plan.stores.stock().total() > 0 {
        staffing::show(ui, sight, employer, UnitKind::Worker, rules.work.most_staff, outbox);
        drive(ui, sight, employer, outbox);
    }
    let is_own = sight.player == Some(employer.team);
    ui.add_enabled_ui(is_own, |ui| match kind {
        BuildingKind::Swarm => breeding(ui, sight, employer, building, outbox),
        BuildingKind::Inn | BuildingKind::Market => {
            feast(ui, sight, sight.colony.teams[employer.team].feasting, outbox)
        }
        _ => {}
    });
    if is_own {
        ui.add_space(3.0);
        ui.horizontal_wrapped(|ui| works(ui, sight, employer, building, outbox));
    }
}

fn drive(ui: &mut Ui, sight: Sight, employer: &Employer, outbox: &mut Outbox) {
    if !sight.game.allows(Tool::Drive) {
        return;
    }
    let mut is_on = sight.game.world().resource::<Levers>()[employer.team].driven.contains(&employer.id);
    let switch = ui.add_enabled(sight.player == Some(employer.team), Checkbox::new(&mut is_on, "Drive its workers"));
    if switch.on_hover_text("They hurry, and lose spirit. With none left, they strike.").changed() {
        outbox.send(Sender::Team(employer.team), Command::Pull(employer.team, Lever::Drive(employer.id, is_on)));
    }
    if let Some(spirit) = sight.game.personality(employer.team).units.named(SPIRIT).filter(|_| is_on) {
        let works_here = |id| sight.part::<Duty>(id).is_some_and(|duty| duty.job == Some(employer.id));
        let staff = sight.units().into_iter().filter(|it| works_here(it.unit.id));
        if let Some(lowest) = staff.map(|it| spirit.level(it.levels())).min() {
            ui.label(theme::faint(format!("Its weariest worker has {} spirit left.", lowest / 1000)).small());
        }
    }
}

fn breeding(ui: &mut Ui, sight: Sight, swarm: &Employer, building: &Building, outbox: &mut Outbox) {
    let ordered = sight.latest(|order| match *order {
        Order::Breed { employer, mix } if employer == swarm.id => Some(mix),
        _ => None,
    });
    let before = ordered.unwrap_or(building.mix);
    let mut mix = before;
    theme::caption(ui, "Breeds, in this ratio");
    for (share, kind) in mix.iter_mut().zip(["Workers", "Explorers", "Warriors"]) {
        ui.add(Slider::new(share, 0..=16).text(kind)).marked(kind);
    }
    if mix != before {
        outbox.order(Order::Breed { employer: swarm.id, mix });
    }
}

fn feast(ui: &mut Ui, sight: Sight, feasting: bool, outbox: &mut Outbox) {
    let mut on = sight.latest(|order| if let Order::Feast(on) = *order { Some(on) } else { None }).unwrap_or(feasting);
    let about = "Every inn serves fruit. It calms your units and wins hungry enemies over, but thins armour.";
    if ui.checkbox(&mut on, "Hold a feast").on_hover_text(about).changed() {
        outbox.order(Order::Feast(on));
    }
}

fn works(ui: &mut Ui, sight: Sight, employer: &Employer, building: &Building, outbox: &mut Outbox) {
    let mut offer = |label: &str, terms: Result<String, Refusal>, order: Order| {
        let button = ui.add_enabled(terms.is_ok(), Button::new(label));
        let tip = terms.unwrap_or_else(|why| why.to_string());
        if button.on_hover_text(&tip).on_disabled_hover_text(&tip).clicked() {
            outbox.order(order);
        }
    };
    let costs = |stock| format!("Costs {}. It is closed meanwhile.", words::loads(stock));
    if building.works.is_some() {
        offer("Stop works", Ok("What was delivered is lost.".to_owned()), Order::StopWorks(employer.id));
    } else {
        let next = sight.colony.rules.level(building.kind, building.level + 1).cost.stock();
        offer(
            "Upgrade",
            sight.colony.check_upgrade(employer.team, building).map(|_| costs(next)),
            Order::Upgrade(employer.id),
        );
        offer("Repair", sight.colony.check_repair(employer.team, building).map(costs), Order::Repair(employer.id));
    }
    ui.menu_button("Demolish", |ui| {
        if ui.button(format!("Yes, demolish this {}", building.kind.name())).clicked() {
            outbox.order(Order::Remove(employer.id));
        }
    });
}
