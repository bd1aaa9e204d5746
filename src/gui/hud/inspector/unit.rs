//! The inspector for a unit: what it does, and why.

use bevy_egui::egui::{RichText, Ui};

use crate::colony::{Skill, UnitKind};
use crate::emotion::{EmotionEffect, FULL, Fate, Model};
use crate::gui::app::sight::Sight;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::gauges::{dial, emotion_meter, meter, plane, row};
use crate::gui::widgets::{art, cards, theme, words};
use crate::runtime::SeenUnit;

pub fn show(ui: &mut Ui, sight: Sight, it: &SeenUnit, atlas: &Atlas) {
    let (unit, rules) = (it.unit, sight.colony.rules);
    let is_privy = sight.is_privy_to(unit.team);
    let champion = sight.champions().into_iter().map(|(champion, _)| champion).find(|it| it.unit == unit.id);
    let subtitle = match it.arousal.temperament {
        _ if !is_privy => format!("An enemy, of {}", theme::team_name(unit.team)),
        _ if let Some(champion) = champion => words::capitalised(champion.demeanour().name()),
        Some(temperament) => words::capitalised(&temperament.traits().join(", ")),
        None => "No temperament".to_owned(),
    };
    let (title, body, expression) = match champion {
        Some(champion) => (format!("{}, champion", champion.mind.name()), art::CHAMPION, champion.demeanour().face()),
        None => {
            (format!("{}, {}", words::name_of(unit.id), unit.kind.name()), art::body(unit.kind), sight.expression(it))
        }
    };
    cards::header(ui, atlas, &[body, art::face(expression)], theme::team_colour(unit.team), &title, &subtitle);
    let full = rules.unit(unit.kind).hit_points;
    let health = |ui: &mut Ui| {
        meter(ui, "Health", unit.hit_points as f32 / full as f32, theme::GOOD, &format!("{}/{full}", unit.hit_points))
    };
    if !is_privy {
        ui.label(format!("It looks {}.", champion.map_or(expression.into(), |it| it.demeanour().name())));
    }
    // A champion's feelings are its mind's, which has a panel of its own.
    if !is_privy || champion.is_some() {
        return health(ui);
    }
    ui.label(RichText::new(words::doing(sight, it)).size(15.0).strong());
    let unit_settings = &sight.game.personality(unit.team).units;
    let runs = if unit.kind == UnitKind::Warrior {
        unit_settings.fear.warrior_retreats
    } else {
        unit_settings.fear.worker_flees
    };
    ui.horizontal(|ui| {
        dial(ui, it.arousal.level.to_f64() as f32);
        plane(ui, std::iter::once(*it), [runs.to_f64(), unit_settings.frustration.gives_up.to_f64()], 4.0);
    });
    for emotion in sight.emotions_of(unit.team) {
        emotion_meter(ui, emotion, emotion.level(it.levels()) as f32 / FULL as f32);
        if let Model::Defined(slot, spec) = emotion.model {
            let deeds: Vec<_> = it.emotions.effects_in_force(slot, spec).flat_map(EmotionEffect::words).collect();
            if !deeds.is_empty() {
                ui.label(
                    RichText::new(format!("It {}.", deeds.join(", "))).small().color(theme::rgb(emotion.colour())),
                );
            }
        }
    }
    health(ui);
    let food = unit.food as f32 / rules.needs.full_belly as f32;
    meter(
        ui,
        "Food",
        food,
        if unit.is_hungry(rules) { theme::BAD } else { theme::GOOD },
        &format!("{:.0}%", 100.0 * food),
    );
    let learnt = Skill::ALL.into_iter().filter(|&skill| unit.skill(skill) > 0);
    let mut skills: Vec<String> = learnt.map(|skill| format!("{} {}", skill.name(), unit.skill(skill))).collect();
    skills.extend((unit.rank > 0).then(|| format!("experience {}", unit.rank)));
    let skills = if skills.is_empty() { "none yet".to_owned() } else { skills.join(", ") };
    ui.label(theme::faint(format!("Skills: {skills}.")).small());

    ui.spacing_mut().item_spacing.y = 2.0;
    theme::caption(ui, "Considered");
    for (action, fate) in it.decision.considered(unit) {
        row(
            ui,
            &words::proposal(action),
            words::fate(fate),
            if fate == Fate::Chosen { theme::GOOD } else { theme::FAINT },
        );
    }
    theme::caption(ui, "What it feels, and why");
    let causes = words::causes(sight, it);
    if causes.is_empty() {
        row(ui, "Nothing stirs it", "", theme::FAINT);
    }
    causes.iter().for_each(|(cause, effect)| row(ui, cause, effect, theme::FAINT));
}
