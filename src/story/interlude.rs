//! The talk between two episodes, and what came of it.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{StoryPhase, StoryRunner};
use crate::base::{Dice, Purpose};
use crate::champion::{ChampionRoster, Reply, Response, Utterance};
use crate::language::{Meaning, Templates};

/// In `play`, this divides what is said in one interlude into turns.
const TURN: char = '|';

#[derive(Clone, Debug, Default, Serialize)]
pub struct Interlude {
    /// How the last advice turned out, as the hero tells it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub report: Option<String>,
    /// Each turn.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "turns_for_scripts")]
    pub exchange: Vec<Reply>,
    /// The last advice, in the words that gave it, with the hero's last word on it. With no advice, the last turn.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "advice_for_scripts")]
    pub advice: Option<Reply>,
}

fn for_scripts(reply: &Reply) -> Value {
    json!({
        "text": reply.heard,
        "accepted": reply.response == Response::Accepts,
        "understood_as": reply.understood_as.and_then(Meaning::broad_id),
        "kind": reply.understood_as.map(Meaning::id),
        "response": <&str>::from(reply.response),
        "reply": reply.answer,
    })
}

fn turns_for_scripts<S: Serializer>(turns: &[Reply], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(turns.iter().map(for_scripts))
}

fn advice_for_scripts<S: Serializer>(reply: &Option<Reply>, serializer: S) -> Result<S::Ok, S::Error> {
    reply.as_ref().map(for_scripts).serialize(serializer)
}

fn advice_in(reply: &Reply) -> Option<Meaning> {
    reply.understood_as.filter(|meaning| meaning.act.is_advice())
}

impl Interlude {
    /// Once the hero has taken advice, there is no more to say.
    pub fn is_settled(&self) -> bool {
        self.advice.as_ref().is_some_and(Reply::settles)
    }

    fn add(&mut self, reply: Reply) -> &Reply {
        let earlier = self.advice.take().filter(|earlier| advice_in(earlier).is_some());
        self.advice = Some(match (earlier, advice_in(&reply)) {
            (Some(earlier), None) => earlier,
            (Some(earlier), now) if advice_in(&earlier) == now => Reply { heard: earlier.heard, ..reply.clone() },
            _ => reply.clone(),
        });
        self.exchange.push_mut(reply)
    }
}

impl StoryRunner {
    pub fn templates(&self) -> &Templates {
        &self.game().world().resource::<ChampionRoster>().templates
    }

    /// The advice that is offered.
    pub fn suggestions(&self) -> Vec<&str> {
        let own = &self.story.suggestions.0;
        if own.is_empty() { self.templates().suggestions().collect() } else { own.iter().map(String::as_str).collect() }
    }

    pub(super) fn dice(&self) -> Dice {
        let turns = self.told.last().map_or(0, |told| told.interlude.exchange.len());
        Dice::new(self.game().colony().clock, turns as u32, Purpose::Champion)
    }

    /// In an interlude that is not yet settled, the hero answers.
    pub fn hear(&mut self, said: &Utterance) -> Option<&Reply> {
        (self.phase() == StoryPhase::Interlude && !self.told.last()?.interlude.is_settled()).then_some(())?;
        let mut dice = self.dice();
        let reply = self.minds[0].hear(said, &mut dice);
        Some(self.told.last_mut()?.interlude.add(reply))
    }

    pub fn advise(&mut self, text: &str) -> Option<&Reply> {
        self.hear(&Utterance::new(text, self.templates().read(text)))
    }

    /// The player says no more, so the hero settles any doubt alone.
    pub fn fall_silent(&mut self) -> Option<&Reply> {
        let mut dice = self.dice();
        let reply = self.minds[0].make_up_its_mind(&mut dice)?;
        Some(self.told.last_mut()?.interlude.add(reply))
    }

    /// Plays to the end, with one of `advice` for each interlude while they last.
    pub fn play<'a>(&mut self, advice: impl IntoIterator<Item = &'a str>) {
        let mut advice = advice.into_iter();
        while self.phase() != StoryPhase::Over {
            self.step();
            if self.phase() == StoryPhase::Interlude {
                let turns = advice.next().into_iter().flat_map(|text| text.split(TURN));
                turns.filter(|text| !text.trim().is_empty()).for_each(|text| _ = self.advise(text.trim()));
                self.go_on();
            }
        }
    }

    /// What the advice changed, found by playing the same story again in silence.
    pub fn what_changed(&self) -> Vec<String> {
        let replies: Vec<&Reply> = self.told.iter().filter_map(|told| told.interlude.advice.as_ref()).collect();
        if replies.is_empty() {
            return vec!["You gave no advice.".to_owned()];
        }
        let mut silent = self.anew();
        silent.play([]);
        let name = self.hero().name();
        let outcome = |reply: &Reply| {
            let steps = |runner: &Self| -> u32 {
                reply.changes.iter().filter_map(|(goal, ..)| runner.hero().pursued.get(goal)).sum()
            };
            let is_against = advice_in(reply).is_some_and(|advice| advice.is_against);
            match (reply.response, steps(self), steps(&silent)) {
                (Response::Puzzled | Response::Asks, ..) => "did not understand",
                (Response::Refuses, ..) => "refused",
                (Response::Remarks, ..) => "listened",
                _ if !reply.settles() => "felt better for it",
                (_, with, without) if is_against && with < without => "agreed, and did less of it",
                _ if is_against => "agreed, though it changed little",
                (_, 0, _) => "agreed, but never did it",
                (.., 0) => "tried it, and would not have without you",
                (_, with, without) if with > without => "tried it more than without you",
                _ => "tried it, and would have anyway",
            }
        };
        let mut lines: Vec<_> = replies.iter().map(|it| format!("\"{}\": {name} {}.", it.heard, outcome(it))).collect();
        lines.dedup();
        lines.push(match silent.ending() {
            same if same.id == self.ending().id => "Had you said nothing, it would have ended the same way.".to_owned(),
            other => format!("Had you said nothing, it would have ended like this: {}", other.text),
        });
        lines
    }
}
