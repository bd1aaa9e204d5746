//! Being spoken to: kind words, questions and their answers. Advice itself is weighed in `persuasion`.

use serde::{Deserialize, Serialize};

use super::errand::Errand;
use super::mind::MOST_IMPORTANT;
use super::speech::{Blanks, Occasion};
use super::{Event, Mind};
use crate::base::{Cell, Dice, Milli, Tick};
use crate::language::{Meaning, Reading, SpeechAct};

/// The subject of the event that praise or comfort is.
pub(super) const ADVISER: &str = "adviser";
/// The trust that each of these costs, and that an apology gives back.
const EMPTY_PRAISE: Milli = Milli::new(0.25);
const INSULT: Milli = Milli::ONE;

/// What an adviser says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Utterance {
    /// Of up to `MAX_CHAT_CHARS`.
    pub text: String,
    pub reading: Reading,
    /// Where the adviser points.
    pub place: Option<Cell>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reply {
    /// What it was told. Empty if it spoke first.
    pub heard: String,
    pub understood_as: Option<Meaning>,
    pub response: Response,
    pub answer: String,
    /// Each goal whose importance changed, from what and to what.
    pub changes: Vec<(String, Milli, Milli)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Response {
    #[default]
    Remarks,
    Puzzled,
    /// It waits for a yes or a no.
    Asks,
    Accepts,
    Refuses,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub topic: Topic,
    pub(super) place: Option<Cell>,
    /// The character's age when it asked.
    pub(super) asked_at: Tick,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topic {
    /// Is this what you meant?
    Meant(Meaning),
    /// It has a worry about this advice, which may have a second half.
    Doubt(Meaning, Option<Meaning>),
    /// It will do this if it may take more warriors.
    Terms(Meaning),
    /// May it pursue this goal of its own?
    Leave(String),
}

/// One turn of a conversation.
pub(super) struct Talk<'a> {
    pub mind: &'a mut Mind,
    /// How things stand for a request about a place.
    pub survey: &'a dyn Fn(SpeechAct, Option<Cell>) -> Errand,
    pub dice: &'a mut Dice,
    pub place: Option<Cell>,
    pub reply: Reply,
}

impl Utterance {
    pub fn new(text: &str, reading: impl Into<Reading>) -> Self {
        Self { text: text.to_owned(), reading: reading.into(), place: None }
    }
}

impl Reply {
    /// Something that it says unasked.
    pub fn unprompted(response: Response, answer: String) -> Self {
        Self { response, answer, ..Self::default() }
    }

    /// Whether it took advice, for or against something.
    pub fn settles(&self) -> bool {
        self.response == Response::Accepts && self.understood_as.is_some_and(|it| it.act.is_advice())
    }
}

impl Mind {
    /// Where there are no errands to run, as in a story.
    pub fn hear(&mut self, said: &Utterance, dice: &mut Dice) -> Reply {
        self.hear_with(said, &|_, _| Errand::default(), dice)
    }

    pub(super) fn hear_with(
        &mut self,
        said: &Utterance,
        survey: &dyn Fn(SpeechAct, Option<Cell>) -> Errand,
        dice: &mut Dice,
    ) -> Reply {
        let reply = Reply { heard: said.text.clone(), understood_as: said.reading.meaning, ..Reply::default() };
        let mut talk = Talk { mind: self, survey, dice, place: said.place, reply };
        talk.reply.response = talk.take(said.reading);
        talk.reply
    }

    /// The adviser has nothing more to say, so it settles any doubt by itself.
    pub fn make_up_its_mind(&mut self, dice: &mut Dice) -> Option<Reply> {
        let Topic::Doubt(advice, also) = self.question.take()?.topic else { return None };
        let reply = Reply { understood_as: Some(advice), ..Reply::default() };
        let mut talk = Talk { mind: self, survey: &|_, _| Errand::default(), dice, place: None, reply };
        talk.reply.response = talk.decide(advice, also, false);
        Some(talk.reply)
    }
}

impl Talk<'_> {
    pub fn say(&mut self, occasion: Occasion, blanks: Blanks) {
        let line = self.mind.say(occasion, blanks, self.dice);
        self.add(&line);
    }

    pub fn add(&mut self, line: &str) {
        self.reply.answer = format!("{} {line}", self.reply.answer).trim().to_owned();
    }

    pub fn ask(&mut self, topic: Topic) -> Response {
        self.mind.question = Some(Question { topic, place: self.place, asked_at: self.mind.age });
        Response::Asks
    }

    fn remark(&mut self, occasion: Occasion) -> Response {
        self.say(occasion, &[]);
        Response::Remarks
    }

    fn take(&mut self, reading: Reading) -> Response {
        let open = self.mind.question.take();
        if let Some(response) = open.as_ref().and_then(|question| self.answer(question, reading)) {
            return response;
        }
        // Only new advice changes the subject.
        self.mind.question = open.filter(|_| reading.meaning.is_none_or(|it| !it.act.is_advice()));
        match reading {
            Reading { meaning: Some(meaning), also, .. } => self.respond(meaning, also),
            Reading { guess: Some(guess), .. } => {
                let doing = format!("{}{}", if guess.is_against { "not " } else { "" }, guess.act.words());
                let occasion = if guess.act.is_advice() { Occasion::Unsure } else { Occasion::UnsureOfKindness };
                self.say(occasion, &[("do", &doing)]);
                self.ask(Topic::Meant(guess))
            }
            _ => {
                self.say(Occasion::Puzzled, &[]);
                self.suggest();
                Response::Puzzled
            }
        }
    }

    fn suggest(&mut self) {
        let mut acts: Vec<_> = self.mind.character.own.goals.iter().filter_map(|it| it.advised_by.first()).collect();
        acts.sort_unstable();
        acts.dedup();
        acts.sort_by_cached_key(|_| self.dice.roll());
        let choices: Vec<_> = acts.iter().take(3).map(|act| act.words()).collect();
        if !choices.is_empty() {
            self.say(Occasion::Suggests, &[("do", &choices.join(", or "))]);
        }
    }

    /// `None` if what was said is no answer to the question.
    fn answer(&mut self, question: &Question, reading: Reading) -> Option<Response> {
        use SpeechAct::{Comfort, No, Praise, Reason, Yes};
        let Some(said) = reading.meaning else {
            let is_in_doubt = matches!(question.topic, Topic::Doubt(..));
            return is_in_doubt.then(|| {
                self.say(Occasion::AreYouSure, &[]);
                self.ask(question.topic.clone())
            });
        };
        if let (Yes, Topic::Meant(it) | Topic::Terms(it)) = (said.act, &question.topic) {
            (self.place, self.reply.understood_as) = (question.place, Some(*it));
        }
        Some(match (&question.topic, said.act) {
            (&Topic::Meant(meaning), Yes) => self.respond(meaning, None),
            (Topic::Meant(_) | Topic::Doubt(..), No) => self.remark(Occasion::WhatThen),
            (&Topic::Doubt(advice, also), act)
                if matches!(act, Yes | Reason | Comfort | Praise) || [advice, advice.broad()].contains(&said) =>
            {
                self.reply.understood_as = Some(advice);
                self.decide(advice, also, true)
            }
            (&Topic::Terms(advice), Yes) => self.request(advice, true),
            (Topic::Terms(_), No) => self.remark(Occasion::Stays),
            (Topic::Leave(goal), Yes) => {
                self.mind.promise_ambition(goal);
                self.say(Occasion::Will, &[("do", goal)]);
                Response::Accepts
            }
            (Topic::Leave(goal), No) => {
                self.mind.forgo_ambition(goal);
                self.remark(Occasion::Sulks)
            }
            _ => return None,
        })
    }

    fn respond(&mut self, meaning: Meaning, also: Option<Meaning>) -> Response {
        let mind = &mut *self.mind;
        match meaning.act {
            act if act.is_advice() => self.weigh(meaning, also),
            act if act.is_kindness() => self.take_kindly(act),
            SpeechAct::Taunt => {
                mind.credit(-INSULT.0);
                mind.affect.mood.0 = (mind.affect.mood.0 - INSULT.0).max(-MOST_IMPORTANT);
                self.remark(Occasion::Insulted)
            }
            SpeechAct::Apology => {
                let is_new = mind.spent.insert(SpeechAct::Apology);
                mind.credit(if is_new { (-mind.credit.0).clamp(0, INSULT.0) } else { 0 });
                self.remark(Occasion::Forgives)
            }
            SpeechAct::Greeting => self.remark(Occasion::Greeted),
            SpeechAct::AskHow => {
                let (mood, goal) = (mind.demeanour().name(), mind.last_pursued.clone().filter(|it| mind.intends(it)));
                self.say(Occasion::Feels, &[("mood", mood)]);
                goal.into_iter().for_each(|goal| self.say(Occasion::Busy, &[("do", &goal)]));
                Response::Remarks
            }
            SpeechAct::No if self.call_off() => Response::Accepts,
            _ => self.remark(Occasion::Nods),
        }
    }

    /// A kind word counts once, until something has happened to earn another. Comfort lifts no mood above even.
    fn take_kindly(&mut self, act: SpeechAct) -> Response {
        let (mind, is_praise) = (&mut *self.mind, act == SpeechAct::Praise);
        if !mind.spent.insert(act) {
            mind.credit(if is_praise { -EMPTY_PRAISE.0 } else { 0 });
            return self.remark(if is_praise { Occasion::EmptyPraise } else { Occasion::EmptyComfort });
        }
        let (before, most) = (mind.affect.mood.0, if is_praise { MOST_IMPORTANT } else { mind.affect.mood.0.max(0) });
        mind.perceive(&Event::new(ADVISER, act.id(), &mind.character.name));
        mind.affect.mood.0 = (mind.affect.mood.0 + mind.trust().0 / 4).min(most);
        self.say(Occasion::Thanks, &[]);
        if !is_praise {
            self.say(if before < 0 { Occasion::Comforted } else { Occasion::NeedsNoComfort }, &[]);
        }
        Response::Accepts
    }
}
