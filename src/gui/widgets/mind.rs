//! A champion's mind: its mood, its plans with their hopes and fears, and what it feels and why.

use bevy_egui::egui::{Color32, RichText, Ui};

use super::gauges::{meter, row};
use super::{theme, words};
use crate::base::Milli;
use crate::champion::{Demeanour, Feeling, Intention, Mind, Occ, Step};

/// With its trust in the player, and what it has promised them.
pub fn mood(ui: &mut Ui, mind: &Mind, demeanour: Demeanour) {
    let colour = match demeanour {
        Demeanour::Afraid => theme::FEAR,
        Demeanour::Angry | Demeanour::Wretched | Demeanour::Unhappy => theme::BAD,
        Demeanour::Calm => theme::FAINT,
        Demeanour::Hopeful | Demeanour::Cheerful | Demeanour::Elated => theme::GOOD,
    };
    meter(ui, "Mood", 0.5 + mind.affect.mood.to_f64() as f32 / 20.0, colour, demeanour.name());
    strength(ui, "Trust", mind.trust(), if mind.trust() < mind.character.trust { theme::BAD } else { theme::GOOD });
    if let Some(promise) = &mind.promise {
        ui.label(RichText::new(format!("Has promised to {}", promise.words)).size(13.0).color(theme::GOOD));
    }
}

pub fn plans(ui: &mut Ui, mind: &Mind, doing: Option<&Step>) {
    theme::caption(ui, "Plans");
    if let Some(action) = doing.filter(|step| step.goal.is_none()).and_then(|step| mind.action(step.action)) {
        row(ui, &format!("On impulse: {}", action.name), "under way", theme::GOOD);
    }
    if mind.intentions.is_empty() {
        ui.label(theme::faint("Nothing to pursue just now."));
    }
    for it in &mind.intentions {
        let under_way = doing.filter(|step| step.goal.as_ref() == Some(&it.goal)).map(|step| step.action);
        theme::card(ui, |ui| intention(ui, mind, it, under_way));
    }
}

fn intention(ui: &mut Ui, mind: &Mind, it: &Intention, mut under_way: Option<usize>) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 16.0;
    ui.label(RichText::new(words::capitalised(&it.goal)).size(15.0).strong());
    strength(ui, "Hope", it.prospect.hope, theme::GOOD);
    strength(ui, "Fear", it.prospect.fear, theme::FEAR);
    let chance = it.prospect.chance.to_f64() as f32;
    meter(ui, "Chance", chance, theme::FAINT, &format!("{:.0}%", 100.0 * chance));
    let Some(plan) = it.plans.first() else { return };
    let mut steps = plan.actions();
    if let Some(action) = under_way.filter(|action| !steps.contains(action)) {
        steps.insert(0, action);
    }
    for (number, index) in (1..).zip(steps) {
        let Some(action) = mind.action(index) else { continue };
        let note = under_way.take_if(|action| *action == index).map_or("", |_| "under way");
        row(ui, &format!("{number}. {}", words::capitalised(&action.name)), note, theme::GOOD);
    }
    if let Some(fact) = plan.open_conditions().next() {
        ui.label(theme::faint(format!("Has no step yet for \"{fact}\"")).small());
    }
    if let Some((interest, step)) = &it.prospect.threat {
        ui.label(RichText::new(format!("Afraid to {step}: wants to {interest}")).small().color(theme::FEAR));
    }
}

pub fn feelings(ui: &mut Ui, mind: &Mind) {
    theme::caption(ui, "Feelings, and why");
    if mind.affect.feelings.is_empty() {
        ui.label(theme::faint("Calm."));
    }
    for feeling in &mind.affect.feelings {
        let colour = match feeling.emotion {
            Occ::Fear | Occ::FearsConfirmed => theme::FEAR,
            emotion if emotion.is_pleasant() => theme::GOOD,
            _ => theme::BAD,
        };
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 16.0;
            row(ui, &title(feeling, mind), &format!("{:.1} of 10", feeling.intensity.to_f64()), colour);
            ui.label(theme::faint(words::capitalised(&feeling.cause)).small());
        });
    }
}

fn title(feeling: &Feeling, mind: &Mind) -> String {
    let name = words::capitalised(&feeling.emotion.name());
    match feeling.target.as_str() {
        "" => name,
        target if target == mind.name() => format!("{name} → self"),
        target => format!("{name} → {target}"),
    }
}

fn strength(ui: &mut Ui, label: &str, amount: Milli, colour: Color32) {
    meter(ui, label, amount.to_f64() as f32 / 10.0, colour, &format!("{:.1}", amount.to_f64()));
}
