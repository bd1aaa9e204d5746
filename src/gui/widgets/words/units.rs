//! What a unit is called, what it is doing, and why.

use crate::base::{TICKS_PER_SECOND, UnitId};
use crate::colony::{Building, BuildingKind, Duty, Errand, Progress, UnitKind};
use crate::emotion::{Action, Banner, Cues, EmotionMaps, Fate, Groups, Morale, Stimuli};
use crate::gui::app::sight::Sight;
use crate::runtime::SeenUnit;

pub fn name_of(id: UnitId) -> String {
    // The lengths share no factor, so names repeat only after every pairing has been used.
    const FIRST: [&str; 23] = [
        "Pi", "Bo", "Lu", "Ta", "Mo", "Ki", "Fe", "Nu", "Ro", "Wi", "Da", "Zu", "Gli", "Plo", "Sna", "Bri", "Jo", "Ve",
        "Hu", "Qui", "Tru", "Ye", "Cla",
    ];
    const LAST: [&str; 17] =
        ["m", "bble", "na", "ck", "lo", "sh", "ppa", "x", "dge", "mi", "rt", "ffy", "n", "zz", "bo", "sko", "ll"];
    format!("{}{}", FIRST[id.0 as usize % FIRST.len()], LAST[id.0 as usize % LAST.len()])
}

/// What it does, and the chief reason.
pub fn doing(sight: Sight, it: &SeenUnit) -> String {
    let (fear, frustration, arousal) = (it.fear.level / 1000, it.frustration.level / 1000, it.arousal.level.to_f64());
    let sees_threat = sight.part::<Cues>(it.unit.id).is_some_and(|cues| cues.threats > 0);
    let source = if sees_threat { "from the enemy in sight" } else { "with no enemy in sight" };
    let specs = sight.game.personality(it.unit.team).units.emotions.iter();
    let mut urging =
        specs.filter(|&(slot, _, spec)| it.emotions.effects_in_force(slot, spec).any(|effect| effect.urge.is_some()));
    match it.decision.chosen {
        action
            if it.influence.urges.contains(action)
                && let Some((slot, name, spec)) = urging.next() =>
        {
            format!("{}: its {name} is {}", proposal(action), it.emotions.level(slot, spec.rest) / 1000)
        }
        Action::Stupor => "Standing stock still".to_owned(),
        Action::DownTools => "It has downed tools".to_owned(),
        Action::Work | Action::Need | Action::Fight => errand(sight, it),
        Action::Flee => format!("Fleeing: fear is {fear}, {source}"),
        Action::Retreat if sight.part::<Morale>(it.unit.id).is_some_and(|it| it.banner == Banner::Broken) => {
            "Routed: its group has broken, and runs for the nearest calm friends".to_owned()
        }
        Action::Aid => "Going to help: a friend is fighting, or has shouted".to_owned(),
        Action::Gather => "Waiting for others: it would arrive outnumbered".to_owned(),
        Action::StepBack => "Stepping back: it is hurt, and fresher friends can take its place".to_owned(),
        Action::GiveWay => "Feigning flight, as its flag asks".to_owned(),
        Action::Pursue => "Chasing a taunter: it is too angry to keep to its flag".to_owned(),
        Action::Harry => "Chasing a worker, as its flag asks".to_owned(),
        Action::Dine => "At the banquet".to_owned(),
        Action::Retreat => format!("Retreating: fear is {fear}, {source}"),
        Action::Charge => format!("Charging: fear of {fear} has turned to fury"),
        Action::Bolt => format!("Bolting: arousal {arousal:.2} is too high to stay"),
        Action::Freeze => format!("Frozen: arousal {arousal:.2} is too high to act"),
        Action::GiveUp => format!("Giving up: it got nowhere, and frustration is {frustration}"),
        Action::Prowl => "Prowling: it is tired of having nobody to fight".to_owned(),
        Action::TakeCover => "Taking cover: an enemy threatens it".to_owned(),
        Action::Look => "Looking toward a noise".to_owned(),
        Action::ReportContact => "Reporting an enemy".to_owned(),
        Action::ReportInjury => "Reporting that a friend is hurt".to_owned(),
        Action::Shout => "Shouting a warning: an enemy is near".to_owned(),
        Action::Remember => "Idle, and keeping to places that it remembers as safe".to_owned(),
    }
}

fn errand(sight: Sight, it: &SeenUnit) -> String {
    let Some(duty) = sight.part::<Duty>(it.unit.id) else { return String::new() };
    let employer =
        duty.job.and_then(|job| sight.employer::<Building>(job)).map_or("colony".to_owned(), |(_, building)| {
            format!("{}{}", building.kind.name(), if building.works.is_some() { " site" } else { "" })
        });
    match (duty.errand, it.unit.indoors.is_some()) {
        (Errand::Visit(BuildingKind::Inn), true) => "Eating at the inn".into(),
        (Errand::Visit(BuildingKind::Hospital), true) => "Being healed at the hospital".into(),
        (Errand::Visit(kind), true) => format!("Training at the {}", kind.name()),
        (Errand::Visit(BuildingKind::Inn), _) => "Going to the inn: it is hungry".into(),
        (Errand::Visit(BuildingKind::Hospital), _) => "Going to the hospital: it is hurt".into(),
        (Errand::Visit(kind), _) => format!("Going to the {}: it has time to train", kind.name()),
        (Errand::Want(BuildingKind::Inn), _) => "Hungry: no inn has food and room".into(),
        (Errand::Want(kind), _) => format!("Waiting: no {} has room", kind.name()),
        (Errand::Fetch(resource), _) => format!("Fetching {} for the {employer}", resource.name()),
        (Errand::Carry(resource), _) => format!("Carrying {} to the {employer}", resource.name()),
        (Errand::Idle, _) if it.unit.kind == UnitKind::Warrior => "Idle: no flag calls it, and no enemy is near".into(),
        (Errand::Idle, _) => "Idle: no building or flag has work for it".into(),
        (Errand::GoHome, _) => "Going home: it has nothing to do out here".into(),
        (Errand::LeaveForbidden, _) => "Leaving: this ground is forbidden".into(),
        (Errand::ClearLand, _) => "Clearing land that is marked for it".into(),
        (Errand::JoinFlag, _) => "Going to the flag that called it".into(),
        (Errand::HoldFlag, _) => "Keeping to its flag".into(),
        (Errand::Fight, _) => "Fighting: an enemy is in reach".into(),
        (Errand::Defend, _) => "Defending: enemies are in the town".into(),
        (Errand::Guard, _) => "Standing guard on a guard area".into(),
        (Errand::Explore, _) => "Exploring: looking for unseen land".into(),
    }
}

/// What stirs it now, each with its effect.
pub fn causes(sight: Sight, it: &SeenUnit) -> Vec<(String, String)> {
    let unit = it.unit;
    let (Some(cues), Some(stimuli), Some(progress)) =
        (sight.part::<Cues>(unit.id), sight.part::<Stimuli>(unit.id), sight.part::<Progress>(unit.id))
    else {
        return Vec::new();
    };
    let (unit_settings, maps) =
        (&sight.game.personality(unit.team).units, &sight.game.world().resource::<EmotionMaps>()[unit.team]);
    let (on_map, is_outdoors) = (maps.fear.at(unit.cell), unit.indoors.is_none());
    let fear = unit_settings.fear.next(unit.kind, it.fear.level, on_map, cues, it.influence.fear).1;
    let mut causes = Vec::new();
    let mut add = |words: String, feeling: &str, amount: i32| {
        if amount.abs() >= 100 {
            causes.push((words, format!("{feeling} {:+.1}", amount as f32 / 1000.0)));
        }
    };
    if cues.strain.is_some() {
        let own = sight.game.world().resource::<Groups>().all.iter().filter(|group| group.team == unit.team);
        let group = own.min_by_key(|group| sight.colony.torus.distance(group.cell, unit.cell));
        for &(cause, points) in group.into_iter().flat_map(|group| &group.causes) {
            add(cause.words(points > 0).to_owned(), "fear", 1000 * points);
        }
    } else if unit_settings.fear.enabled && is_outdoors {
        add(format!("{} in sight", super::counted(cues.threats, "threat")), "fear", fear.enemies);
        add("I am badly hurt".into(), "fear", fear.wounds);
        add("There is nothing to eat".into(), "fear", fear.famine);
        add("Friends nearby are afraid".into(), "fear", fear.friends);
        let leader = if fear.leader > 0 { "Our champion is fleeing" } else { "Our champion's hope steadies me" };
        add(leader.into(), "fear", fear.leader);
        let comfort = if cues.rallied {
            "The rally steadies me"
        } else if cues.sheltered {
            "Shelter is near"
        } else {
            "I ate well"
        };
        add(comfort.into(), "fear", if it.fear.level > 0 { -fear.comfort } else { 0 });
    }
    if unit_settings.frustration.enabled && is_outdoors {
        let now = sight.game.tick();
        let words = match progress.blocked_for(now) {
            blocked if blocked > unit_settings.frustration.patience => {
                format!("Stuck for {} s", blocked / TICKS_PER_SECOND)
            }
            _ => "Nobody to fight".to_owned(),
        };
        add(words, "frustration", unit_settings.frustration.gain(unit_settings.frustration.timer(progress, cues, now)));
        let caught = unit_settings
            .frustration
            .sympathy
            .of((maps.frustration.at(unit.cell) - it.frustration.level).max(0).into());
        add("Friends are fed up".into(), "frustration", caught as i32);
    }
    for (_, name, spec) in unit_settings.emotions.iter() {
        for (cause, points) in spec.causes.iter().filter(|&(cause, _)| it.emotions.causes().any(|on| on == cause)) {
            causes.push((
                cause.words().to_owned(),
                format!("{name} {:+.1}/s", points.to_f64() * spec.sensitivity.to_f64()),
            ));
        }
    }
    causes.extend(stimuli.iter().filter(|_| unit_settings.arousal.enabled).map(|felt| {
        let channel = format!("{:?}", felt.stimulus.channel()).to_lowercase();
        (felt.stimulus.words().to_owned(), format!("{channel} {}", unit_settings.arousal.input(felt)))
    }));
    causes
}

pub fn proposal(action: Action) -> String {
    match action {
        Action::Work => "Do its duty".to_owned(),
        Action::Need => "Eat or heal".to_owned(),
        Action::Remember => "Follow a memory".to_owned(),
        _ => super::capitalised(&action.name().replace('_', " ")),
    }
}

pub fn fate(fate: Fate) -> &'static str {
    match fate {
        Fate::Chosen => "chosen",
        Fate::Outranked => "outranked",
        Fate::TooCalm => "too calm",
        Fate::TooAroused => "too aroused",
    }
}
