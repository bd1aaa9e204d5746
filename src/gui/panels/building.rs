//! The inspector for a building.

use bevy_egui::egui::{Button, Slider, Ui};

use super::gauges::meter;
use super::staffing;
use crate::colony::{Building, BuildingKind, Order, Post, Project, Refusal, UnitKind};
use crate::gui::atlas::Atlas;
use crate::gui::desk::Desk;
use crate::gui::landmarks::Marked;
use crate::gui::sight::Sight;
use crate::gui::{theme, words, world};

pub fn show(ui: &mut Ui, sight: Sight, (post, building): (&Post, &Building), desk: &mut Desk, atlas: &Atlas) {
    let (rules, kind, colour) = (sight.colony.rules, building.kind, theme::team_colour(post.team));
    let plan = building.plan(rules);
    let state = building.works.map_or("", |works| match works.project {
        Project::New => ", being built",
        Project::Upgrade => ", being upgraded",
        Project::Repair => ", being repaired",
    });
    let subtitle = format!("{}, level {}{state}", theme::team_name(post.team), building.level);
    super::header(
        ui,
        atlas,
        &[&world::art_of(kind, building.level)],
        colour,
        &words::capitalised(kind.name()),
        &subtitle,
    );
    let is_empty = kind.teaches().is_some() && building.works.is_none() && building.guests + building.booked == 0;
    let reason = words::stall(post, building, rules)
        .or_else(|| words::shortage(post, UnitKind::Worker))
        .or_else(|| is_empty.then(|| "Empty: only idle units with something to learn come here".to_owned()));
    super::status(ui, reason.filter(|_| sight.is_privy_to(post.team)), words::building_purpose(kind));
    let amount = |ui: &mut Ui, label: &str, have: i32, of: i32, colour| {
        meter(ui, label, have as f32 / of.max(1) as f32, colour, &format!("{have}/{of}"))
    };
    amount(ui, "Health", building.hit_points, plan.hit_points, theme::GOOD);
    if !sight.is_privy_to(post.team) {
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
        staffing::show(ui, post, UnitKind::Worker, rules.work.most_staff, desk);
    }
    let is_own = desk.player == Some(post.team);
    ui.add_enabled_ui(is_own, |ui| match kind {
        BuildingKind::Swarm => breeding(ui, post, building, desk),
        BuildingKind::Inn | BuildingKind::Market => feast(ui, sight.colony.teams[post.team].feasting, desk),
        _ => {}
    });
    if is_own {
        ui.add_space(3.0);
        ui.horizontal_wrapped(|ui| works(ui, sight, post, building, desk));
    }
}

fn breeding(ui: &mut Ui, swarm: &Post, building: &Building, desk: &mut Desk) {
    let ordered = desk.latest(|order| match *order {
        Order::Breed { post, mix } if post == swarm.id => Some(mix),
        _ => None,
    });
    let before = ordered.unwrap_or(building.mix);
    let mut mix = before;
    theme::caption(ui, "Breeds, in this ratio");
    for (share, kind) in mix.iter_mut().zip(["Workers", "Explorers", "Warriors"]) {
        ui.add(Slider::new(share, 0..=16).text(kind)).marked(kind);
    }
    if mix != before {
        desk.order(Order::Breed { post: swarm.id, mix });
    }
}

fn feast(ui: &mut Ui, feasting: bool, desk: &mut Desk) {
    let mut on = desk.latest(|order| if let Order::Feast(on) = *order { Some(on) } else { None }).unwrap_or(feasting);
    let about = "Every inn serves fruit. It calms your units and wins hungry enemies over, but thins armour.";
    if ui.checkbox(&mut on, "Hold a feast").on_hover_text(about).changed() {
        desk.order(Order::Feast(on));
    }
}

fn works(ui: &mut Ui, sight: Sight, post: &Post, building: &Building, desk: &mut Desk) {
    let mut offer = |label: &str, terms: Result<String, Refusal>, order: Order| {
        let button = ui.add_enabled(terms.is_ok(), Button::new(label));
        let tip = terms.unwrap_or_else(|why| why.to_string());
        if button.on_hover_text(&tip).on_disabled_hover_text(&tip).clicked() {
            desk.order(order);
        }
    };
    let costs = |stock| format!("Costs {}. It is closed meanwhile.", words::loads(stock));
    if building.works.is_some() {
        offer("Stop works", Ok("What was delivered is lost.".to_owned()), Order::StopWorks(post.id));
    } else {
        let next = sight.colony.rules.level(building.kind, building.level + 1).cost.stock();
        offer("Upgrade", sight.colony.check_upgrade(post.team, building).map(|_| costs(next)), Order::Upgrade(post.id));
        offer("Repair", sight.colony.check_repair(post.team, building).map(costs), Order::Repair(post.id));
    }
    ui.menu_button("Demolish", |ui| {
        if ui.button(format!("Yes, demolish this {}", building.kind.name())).clicked() {
            desk.order(Order::Remove(post.id));
        }
    });
}
