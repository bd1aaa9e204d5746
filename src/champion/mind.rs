//! A character's mind: what it believes and feels, and how it takes an event.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use super::appraisal::Event;
use super::repertoire::Action;
use super::{Affect, Beliefs, Character, Feeling, Intention, Occ, Promise, Question, Repertoire};
use crate::base::{Milli, TICKS_PER_SECOND, Tick};
use crate::language::SpeechAct;

/// The same tendency does not fire again for this long.
const REFRACTORY: Tick = 20 * TICKS_PER_SECOND;
pub(super) const MOST_IMPORTANT: i64 = 10_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mind {
    /// Its `own` holds its whole repertoire, whose importances change with experience.
    pub character: Character,
    pub affect: Affect,
    pub beliefs: Beliefs,
    pub intentions: Vec<Intention>,
    /// The ticks that it has lived through.
    pub(super) age: Tick,
    /// When each goal, and each action of a tendency, is next possible.
    pub(super) resting: BTreeMap<String, Tick>,
    /// An action that an emotion has set off.
    pub(super) urge: Option<usize>,
    /// For each interest that is broken now, or ever was: whether it is now, and the goal that it was then pursuing.
    pub(super) wounds: BTreeMap<String, (bool, Option<String>)>,
    /// The goal that it last acted on.
    pub(super) last_pursued: Option<String>,
    /// How often it has acted on each goal.
    pub pursued: BTreeMap<String, u32>,
    #[serde(default)]
    pub promise: Option<Promise>,
    /// What it has asked its adviser, who has yet to answer.
    #[serde(default)]
    pub question: Option<Question>,
    /// What its adviser has added to its trust, or lost of it.
    #[serde(default)]
    pub(super) credit: Milli,
    /// The kinds of kind word that it has heard since it last earned them.
    #[serde(default)]
    pub(super) spent: BTreeSet<SpeechAct>,
    /// The hashes of its lines, each with its age when it last said it, oldest first.
    #[serde(default)]
    pub(super) spoken: VecDeque<(u64, Tick)>,
    /// Whether it has someone to ask for leave.
    #[serde(skip)]
    pub(super) has_adviser: bool,
    /// What it has lately thought, in words, for whoever is telling its tale to take.
    #[serde(skip)]
    pub thoughts: Vec<String>,
}

impl Mind {
    pub fn new(character: &Character, shared: &Repertoire) -> Self {
        let mut own = character.own.over(shared);
        for (name, importance) in own.importances() {
            *importance = character.importance.0.get(name).copied().unwrap_or(*importance);
        }
        Self {
            character: Character { own, ..character.clone() },
            affect: Affect::default(),
            beliefs: Beliefs::default(),
            intentions: Vec::new(),
            age: 0,
            resting: BTreeMap::new(),
            urge: None,
            wounds: BTreeMap::new(),
            last_pursued: None,
            pursued: BTreeMap::new(),
            promise: None,
            question: None,
            credit: Milli::ZERO,
            spent: BTreeSet::new(),
            spoken: VecDeque::new(),
            has_adviser: false,
            thoughts: Vec::new(),
        }
    }

    /// Takes on an edited character, and keeps what advice and experience have done to its importances.
    pub(super) fn become_like(&mut self, mut born: Self, mut reborn: Self) {
        let lived = self.character.own.importances().zip(born.character.own.importances());
        let learnt: BTreeMap<&String, i64> =
            lived.map(|((name, now), (_, at_first))| (name, now.0 - at_first.0)).collect();
        for (name, importance) in reborn.character.own.importances() {
            importance.0 = (importance.0 + learnt.get(name).unwrap_or(&0)).clamp(0, MOST_IMPORTANT);
        }
        self.leave_scene();
        self.character = reborn.character;
    }

    pub fn name(&self) -> &str {
        &self.character.name
    }

    pub fn action(&self, index: usize) -> Option<&Action> {
        self.character.own.actions.get(index)
    }

    /// Emotions and mood fade.
    pub fn pass_time(&mut self, ticks: Tick) {
        self.age = self.age.saturating_add(ticks);
        self.affect.decay(ticks, &self.character.emotions, self.character.mood_half_life);
        self.resting.retain(|_, &mut until| until > self.age);
    }

    /// Between scenes: it lets go of what it was doing, and is ready for any goal.
    pub fn leave_scene(&mut self) {
        self.drop_intentions(|_| true);
        self.resting.clear();
        self.spent.clear();
        (self.urge, self.last_pursued) = (None, None);
    }

    /// With no feeling either way.
    pub(super) fn drop_intentions(&mut self, is_dropped: impl Fn(&str) -> bool) {
        self.intentions.extract_if(.., |it| is_dropped(&it.goal)).for_each(|it| self.affect.drop_prospects(&it.goal));
    }

    /// Appraises an event by the rule that fits it most closely, and gives what it came to feel.
    pub fn perceive(&mut self, event: &Event) -> Vec<(Occ, Milli)> {
        let name = &self.character.name;
        let fitting = self.character.own.rules.iter().rev().filter_map(|rule| Some((rule.fit(event, name)?, rule)));
        let Some((_, rule)) = fitting.max_by_key(|&(fit, _)| fit) else { return Vec::new() };
        let cause = event.words(name);
        let (other, emotions) =
            (event.other_party(name).to_owned(), rule.emotions(event.subject == *name).collect::<Vec<_>>());
        let felt = emotions.into_iter().map(|(emotion, base)| {
            let is_about_the_deed = matches!(
                emotion,
                Occ::Pride | Occ::Shame | Occ::Admiration | Occ::Reproach | Occ::Gratitude | Occ::Anger
            );
            let target = if is_about_the_deed { &event.subject } else { &other };
            (emotion, self.feel(emotion, base, &event.action, cause.clone(), target))
        });
        felt.filter(|(_, intensity)| intensity.0 > 0).collect()
    }

    /// Feels an emotion, which may set off an action tendency.
    pub(super) fn feel(&mut self, emotion: Occ, base: Milli, about: &str, cause: String, target: &str) -> Milli {
        let feeling = Feeling { emotion, intensity: base, about: about.to_owned(), cause, target: target.to_owned() };
        let intensity = self.affect.feel(feeling, &self.character.emotions);
        let Repertoire { tendencies, actions, .. } = &self.character.own;
        let set_off = tendencies
            .iter()
            .filter(|it| it.emotion == emotion && intensity > it.above && (it.about.is_empty() || it.about == about));
        let mut possible = set_off.filter(|it| !self.resting.contains_key(&it.action)).filter_map(|tendency| {
            actions.iter().position(|action| action.name == tendency.action && self.beliefs.all(&action.needs))
        });
        if self.urge.is_none()
            && let Some(action) = possible.next()
        {
            self.urge = Some(action);
            self.resting.insert(actions[action].name.clone(), self.age + REFRACTORY);
        }
        intensity
    }

    /// A broken interest leaves it more afraid for that interest from then on.
    pub(super) fn nurse_wounds(&mut self) {
        for index in 0..self.character.own.interests.len() {
            let interest = &mut self.character.own.interests[index];
            let is_broken = !self.beliefs.holds(&interest.protects);
            if is_broken == self.wounds.get(&interest.name).is_some_and(|&(was_broken, _)| was_broken) {
                continue;
            }
            let wound = self.wounds.entry(interest.name.clone()).or_default();
            wound.0 = is_broken;
            if is_broken {
                wound.1.clone_from(&self.last_pursued);
                let (name, importance) = (interest.name.clone(), interest.importance);
                interest.importance.0 = (importance.0 + self.character.scars.0).min(MOST_IMPORTANT);
                self.feel(Occ::FearsConfirmed, importance, &name, format!("failed to {name}"), "");
            }
        }
    }
}
