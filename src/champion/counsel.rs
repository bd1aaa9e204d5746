//! Taking advice. It is never an order: it changes a goal's importance, if the character can bear to.

use serde::{Deserialize, Serialize};

use super::deliberation::{MOST_REPAIRS, Prospect, advance};
use super::mind::MOST_IMPORTANT;
use super::repertoire::CharacterGoal;
use super::{Advice, Event, Mind, Templates};
use crate::base::{Dice, Milli};

/// The subject of the event that praise or comfort is.
pub(super) const ADVISER: &str = "adviser";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reply {
    /// What it was told.
    pub heard: String,
    pub understood_as: Option<Advice>,
    pub accepted: bool,
    pub answer: String,
    /// Each goal whose importance changed, from what and to what.
    pub changes: Vec<(String, Milli, Milli)>,
}

impl Mind {
    pub fn advise(&mut self, text: &str, templates: &Templates, dice: &mut Dice) -> Reply {
        let (understood_as, mut changes) = (templates.understand(text), Vec::new());
        let (occasion, usual, reason) = match understood_as {
            None => {
                let known: Vec<_> =
                    templates.suggestions().map(|it| it.trim_end_matches(['.', '!']).to_lowercase()).collect();
                ("puzzled", "I do not understand.", format!("You could say: {}.", known.join("; ")))
            }
            Some(advice) if advice.act.is_kindness() => {
                self.perceive(&Event::new(ADVISER, advice.act.id(), &self.character.name));
                self.affect.mood.0 = (self.affect.mood.0 + self.character.trust.0 / 2).min(MOST_IMPORTANT);
                ("thanks", "Thank you.", "I feel better for hearing that.".to_owned())
            }
            Some(advice) => self.consider(advice, &mut changes),
        };
        let opening = self.line(occasion, &[usual.to_owned()], dice).unwrap_or_default();
        let accepted = !matches!(occasion, "puzzled" | "refuse");
        Reply { heard: text.to_owned(), understood_as, accepted, answer: format!("{opening} {reason}"), changes }
    }

    /// It imagines caring more about the goal, plans for it, and sees whether hope would beat fear.
    fn consider(
        &mut self,
        advice: Advice,
        changes: &mut Vec<(String, Milli, Milli)>,
    ) -> (&'static str, &'static str, String) {
        let trust = if advice.is_against { -self.character.trust.0 } else { self.character.trust.0 };
        let swayed = self.character.own.goals.iter().filter(|goal| goal.advised_by.contains(&advice.act));
        let swayed = swayed.map(|goal| CharacterGoal {
            importance: Milli::from_units((goal.importance.0 + trust).clamp(0, MOST_IMPORTANT)),
            ..goal.clone()
        });
        let imagined: Vec<_> = swayed.map(|goal| (self.imagine(&goal), goal)).collect();
        let margin = |prospect: &Option<Prospect>| prospect.as_ref().map(|it| it.hope.0 - it.fear.0);
        let Some((prospect, best)) = imagined.iter().rev().max_by_key(|(prospect, _)| margin(prospect)) else {
            return ("refuse", "No.", "That is not in me.".to_owned());
        };
        let name = &best.name;
        let verdict = match prospect {
            _ if advice.is_against => ("agree", "All right.", format!("I will think twice before I {name}.")),
            None => return ("refuse", "I cannot.", format!("I see no way to {name}.")),
            Some(Prospect { hope, fear, threat, .. }) if fear > hope => {
                let was_hurt_by_it = |(interest, _): &&(String, String)| {
                    self.wounds.get(interest).is_some_and(|(_, goal)| goal.as_ref() == Some(name))
                };
                let why = match threat {
                    Some((interest, _)) if threat.iter().any(|it| was_hurt_by_it(&it)) => {
                        format!("I tried to {name} before, and it went badly. I want to {interest}")
                    }
                    Some((interest, step)) => format!("I would have to {step}, and I want to {interest}"),
                    None => format!("If I try to {name}, I think I will fail"),
                };
                return (
                    "refuse",
                    "I cannot.",
                    format!("{why}. My fear ({:.1}) is greater than my hope ({:.1}).", fear.to_f64(), hope.to_f64()),
                );
            }
            Some(Prospect { hope, fear, .. }) => (
                "accept",
                "All right.",
                format!("I will {name}: my hope ({:.1}) is a match for my fear ({:.1}).", hope.to_f64(), fear.to_f64()),
            ),
        };
        for (_, swayed) in imagined {
            self.resting.remove(&swayed.name);
            for goal in self.character.own.goals.iter_mut().filter(|goal| goal.name == swayed.name) {
                changes.push((
                    swayed.name.clone(),
                    std::mem::replace(&mut goal.importance, swayed.importance),
                    swayed.importance,
                ));
            }
        }
        verdict
    }

    /// How it would feel about its best whole plan, were the goal to come up now.
    fn imagine(&self, goal: &CharacterGoal) -> Option<Prospect> {
        let mut beliefs = self.beliefs.clone();
        goal.success.iter().for_each(|fact| beliefs.set(&fact.name, !fact.holds));
        self.character
            .own
            .interests
            .iter()
            .map(|interest| &interest.protects)
            .chain(&goal.when)
            .for_each(|fact| beliefs.learn(fact));
        let (mut plans, mut best) = (vec![self.blank_plan(goal)], None::<Prospect>);
        for _ in 0..MOST_REPAIRS / 10 {
            if !advance(&mut plans, &goal.name, &self.character.own.actions, &beliefs) {
                let prospect = self.prospect(goal, &plans.remove(0), &beliefs);
                best = best.into_iter().chain([prospect]).max_by_key(|it| it.hope.0 - it.fear.0);
            }
        }
        best
    }
}
