//! A personality in plain words: a few traits that each move several settings, and the habits that follow.

use serde_json::{Value, json};

use super::Personality;
use crate::emotion::{FULL, FearSettings, Reach};

#[derive(Clone, Copy, Debug)]
pub struct Trait {
    pub name: &'static str,
    /// What its low end and its high end are like.
    pub ends: [&'static str; 2],
    pub about: &'static str,
    /// JSON pointers, each with its value at 0, 50 and 100. The trait is read from the first that the personality has.
    settings: &'static [(&'static str, [f64; 3])],
}

/// One thing that can be said of how a personality behaves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Habit {
    /// Two personalities' habits with one topic can be compared.
    pub topic: String,
    pub words: String,
}

impl Trait {
    pub const ALL: [Self; 5] = [
        Self {
            name: "Nerve",
            ends: ["jumpy", "fearless"],
            about: "How much fear its units bear before they run, and how easily its commander is scared.",
            settings: &[
                ("/units/fear/warrior_retreats", [70.0, 90.0, 100.0]),
                ("/units/fear/warrior_breaks", [30.0, 63.0, 100.0]),
                ("/units/fear/worker_flees", [30.0, 76.0, 100.0]),
                ("/commander/sensitivity/fear", [2.5, 0.8, 0.1]),
            ],
        },
        Self {
            name: "Temper",
            ends: ["mild", "raging"],
            about: "How quickly its warriors and its commander get angry, and how much that changes them.",
            settings: &[
                ("/units/emotions/anger/sensitivity", [0.0, 1.0, 5.0]),
                ("/units/emotions/anger/strength", [0.5, 1.0, 2.0]),
                ("/commander/sensitivity/anger", [0.1, 0.8, 2.0]),
            ],
        },
        Self {
            name: "Patience",
            ends: ["restless", "dogged"],
            about: "How long its units put up with a jam, or with having nobody to fight.",
            settings: &[
                ("/units/frustration/gives_up", [40.0, 80.0, 100.0]),
                ("/units/frustration/patience", [10.0, 40.0, 200.0]),
            ],
        },
        Self {
            name: "Gloom",
            ends: ["sunny", "bleak"],
            about: "How low its people's spirit lies, and how hard its commander takes a loss.",
            settings: &[
                ("/units/emotions/spirit/rest", [85.0, 60.0, 30.0]),
                ("/commander/sensitivity/sadness", [0.1, 0.7, 2.0]),
                ("/commander/sensitivity/happiness", [1.6, 0.8, 0.2]),
            ],
        },
        Self {
            name: "Herd",
            ends: ["aloof", "catching"],
            about: "How readily its units catch fear and frustration from each other.",
            settings: &[("/units/fear/sympathy", [0.0, 0.6, 0.85]), ("/units/frustration/sympathy", [0.0, 0.3, 0.8])],
        },
    ];

    /// From 0 to 100, where 50 is `steady`. `values` are a personality's.
    pub fn read(&self, values: &Value) -> f64 {
        let mut known = self.settings.iter().filter_map(|&(path, ends)| Some((values.pointer(path)?.as_f64()?, ends)));
        known.next().map_or(50.0, |(value, [low, middle, high])| {
            let upward = (value - middle) / (high - middle);
            (50.0 + 50.0 * if upward >= 0.0 { upward } else { (value - middle) / (middle - low) }).clamp(0.0, 100.0)
        })
    }

    /// Moves each of its settings that the personality has.
    pub fn set(&self, values: &mut Value, level: f64) {
        let share = (level.clamp(0.0, 100.0) - 50.0) / 50.0;
        for &(path, [low, middle, high]) in self.settings {
            let value = middle + share * if share < 0.0 { middle - low } else { high - middle };
            if let Some(setting) = values.pointer_mut(path) {
                *setting =
                    if setting.is_f64() { json!((value * 100.0).round() / 100.0) } else { json!(value.round() as i64) };
            }
        }
    }
}

/// What its settings come to, with no other unit's feelings in play.
pub fn habits(personality: &Personality) -> Vec<Habit> {
    let (units, mut habits) = (&personality.units, Vec::new());
    let mut say = |topic: &str, words: String| habits.push(Habit { topic: topic.to_owned(), words });
    if units.fear.enabled {
        say("charge", charging(&units.fear));
        say("retreat", retreating(&units.fear));
        say("flight", fleeing(&units.fear));
        say("panic", panicking(&units.fear));
    } else {
        say("retreat", "Nobody feels fear".to_owned());
    }
    let jam = &units.frustration;
    let settled = |ticks: u32| f64::from(jam.gain(ticks)) / (1.0 - jam.retention.to_f64() - jam.contagion.to_f64());
    let breaking_point =
        (1..30_000).find(|&ticks| settled(ticks).min(FULL.into()) > jam.gives_up.0 as f64).filter(|_| jam.enabled);
    say(
        "jam",
        breaking_point.map_or("A stuck unit never gives up".to_owned(), |ticks| {
            format!("A stuck unit gives up after {:.1} s", f64::from(ticks) / f64::from(crate::base::TICKS_PER_SECOND))
        }),
    );
    for (_, name, spec) in units.emotions.iter() {
        let (reach, rest) = (Reach::of(spec), spec.rest.to_f64());
        for (index, effect) in spec.effects.iter().enumerate().filter(|(_, effect)| !effect.words().is_empty()) {
            let (who, deeds) = (effect.only.map_or("unit", |kind| kind.name()), effect.words().join(", "));
            let gap = if effect.above.to_f64() > rest { effect.above.to_f64() } else { effect.below.to_f64() } - rest;
            let pushes =
                spec.causes.iter().map(|(cause, points)| (cause, points.to_f64() * spec.sensitivity.to_f64() / gap));
            let strongest = pushes.filter(|&(_, push)| push > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
            let when = match strongest {
                _ if reach.rules_out(effect).is_some() => format!("Its {name} never gets so far that a {who}"),
                _ if effect.applies(
                    effect.only.unwrap_or(crate::colony::UnitKind::Warrior),
                    spec.rest.0 as i32,
                    false,
                ) =>
                {
                    format!("Even at rest, for its {name}, a {who}")
                }
                Some((cause, push)) => format!(
                    "After {:.1} s of {}, {name} means that a {who}",
                    1.0 / push,
                    cause.name().replace('_', " ")
                ),
                None => format!("With enough {name}, a {who}"),
            };
            say(&format!("{name} {index}"), format!("{when} {deeds}"));
        }
    }
    habits
}

fn charging(fear: &FearSettings) -> String {
    let in_a_fair_fight = fear.settles_at(if fear.by_odds { fear.even_fight } else { fear.per_enemy }.to_f64());
    match fear.warrior_charges {
        level if level >= fear.warrior_retreats || level.0 >= FULL.into() => "A warrior never charges",
        level if level.to_f64() < in_a_fair_fight => "A warrior charges in a fair fight",
        _ => "A warrior charges only when it is hard pressed",
    }
    .to_owned()
}

fn retreating(fear: &FearSettings) -> String {
    let level = fear.warrior_retreats.to_f64();
    let by_odds = |tenths: &u32| fear.settles_at(fear.even_fight.to_f64() * f64::from(10 + tenths) / 20.0) > level;
    let words = match fear.by_odds {
        true => (1..100).find(by_odds).map(|tenths| format!("at odds of {:.1} to 1 against", f64::from(tenths) / 10.0)),
        false => enemies_to_pass(fear, level).map(|count| format!("with {count} beside it")),
    };
    words.map_or("A warrior never retreats".to_owned(), |words| format!("A warrior retreats {words}"))
}

fn fleeing(fear: &FearSettings) -> String {
    let place = if fear.by_odds { "in sight" } else { "beside it" };
    enemies_to_pass(fear, fear.worker_flees.to_f64())
        .map_or("A worker never flees".to_owned(), |count| format!("A worker flees with {count} {place}"))
}

fn enemies_to_pass(fear: &FearSettings, level: f64) -> Option<String> {
    let count = (1..=8).find(|&count| fear.settles_at(fear.per_enemy.to_f64() * f64::from(count)) > level)?;
    Some(if count == 1 { "1 enemy".to_owned() } else { format!("{count} enemies") })
}

/// For a worker beside one that is terrified, where the map holds four fifths of that.
fn panicking(fear: &FearSettings) -> String {
    let [retention, contagion, sympathy] = [fear.retention, fear.contagion, fear.sympathy].map(|rate| rate.to_f64());
    match 80.0 * (contagion + sympathy) / (1.0 - retention + sympathy) {
        0.0 => "Nobody catches fear from a friend",
        caught if caught > fear.worker_flees.to_f64() => "One terrified worker sets its neighbours running",
        _ => "A friend's terror unsettles a worker, but does not make it run",
    }
    .to_owned()
}
