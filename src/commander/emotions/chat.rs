//! Chat, three ways: what is said moves a commander, it replies in its mood, and it speaks up.

use std::collections::{BTreeSet, VecDeque};

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::truth::{Sights, Truth};
use super::{AppraisalEvents, ChatAct, CommanderEmotions, Emotion, Feelings, Lines, Occasion, Phrasebook};
use crate::base::{Clock, Dice, Milli, Purpose, TICKS_PER_SECOND, TeamId, Tick};
use crate::colony::{Colony, ReadColony, Unit, UnitKind};
use crate::emotion::{Circumstance, EmotionRules, Emotions, Levers};
use crate::files::settings;
use crate::language::MAX_CHAT_CHARS;

const MOST_MESSAGES: usize = 100;
/// It takes this long to type.
const TYPING: Tick = 30;
const OPENS_AT: Tick = 100;

settings! {
    pub struct ChatSettings {
        /// Whether it speaks at all.
        enabled: bool = true;
        /// The least seconds between remarks that nobody asked for.
        pause: u32 = 40, in 0..=3600;
        /// It speaks up when an emotion passes this.
        speaks_above: u32 = 400, in 0..=1000;
        /// Lines of its own, which it uses before those in `chat.ron`.
        lines: Vec<Lines> = Vec::new();
    }
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Chat {
    /// Saved with the settings.
    #[serde(skip)]
    pub phrasebook: Phrasebook,
    /// The latest, oldest first.
    pub messages: VecDeque<Message>,
    pub(super) unheard: Vec<Remark>,
    /// The hashes of the lines that any commander has said.
    said: BTreeSet<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub tick: Tick,
    pub team: TeamId,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Remark {
    pub team: TeamId,
    pub act: Option<ChatAct>,
    pub by_person: bool,
    /// A commander said it to anger its enemies, and not in passing.
    #[serde(default)]
    is_meant: bool,
    /// For a taunt that has been passed on: the share of its force that it has, for being fresh.
    #[serde(skip)]
    freshness: Milli,
}

impl Remark {
    fn new(team: TeamId, act: Option<ChatAct>, by_person: bool) -> Self {
        Self { team, act, by_person, is_meant: by_person, freshness: Milli::ZERO }
    }

    /// A taunt stings in full from a team with three fifths of both sides' warriors and kills, and hardly from one with a third.
    pub fn sting_to(&self, colony: Colony, victim: TeamId) -> Milli {
        let might = |team: TeamId| {
            let tally = &colony.teams[team].tally;
            i64::from(3 + tally.count(UnitKind::Warrior) + tally.destroyed / u32::from(colony.rules.births.wheat) / 2)
        };
        let share = 1000 * might(self.team) / (might(self.team) + might(victim));
        Milli::from_units(self.freshness.of(((share - 300) * 1000 / 300).clamp(100, 1000)))
    }
}

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct ChatState {
    /// What it is about to speak of, when, and whether a person is waiting for it.
    typing: Option<(Occasion, Tick, bool)>,
    next_remark: Tick,
    overcome_by: Option<Emotion>,
}

impl Chat {
    /// A person speaks. Commanders hear it in the next tick. A message past the limit is not sent.
    pub fn say(&mut self, team: TeamId, text: &str, act: Option<ChatAct>, now: Tick) {
        if !text.trim().is_empty() && text.chars().count() <= MAX_CHAT_CHARS {
            self.unheard.push(Remark::new(team, act, true));
            self.post(team, text, now);
        }
    }

    /// One of the taunts on offer, each in its turn.
    pub fn stock_taunt(&self, team: TeamId) -> Option<&str> {
        let taunts = self.phrasebook.offers().filter(|&(act, _)| act == ChatAct::Taunt).map(|(_, phrase)| phrase);
        taunts.min_by_key(|&phrase| self.messages.iter().rposition(|it| it.team == team && it.text == phrase))
    }

    /// A commander taunts its enemies on purpose.
    pub(in crate::commander) fn taunt(&mut self, team: TeamId, clock: Clock) {
        if let Some(text) = self.stock_taunt(team).map(str::to_owned) {
            self.unheard.push(Remark { is_meant: true, ..Remark::new(team, Some(ChatAct::Taunt), false) });
            self.post(team, &text, clock.tick);
        }
    }

    fn post(&mut self, team: TeamId, text: &str, tick: Tick) {
        self.messages.push_back(Message { tick, team, text: text.trim().replace(char::is_control, " ") });
        self.messages.drain(..self.messages.len().saturating_sub(MOST_MESSAGES));
    }

    /// Its own lines come before the phrasebook's, and lines for its mood or for how things stand before others.
    fn choose(
        &self,
        own: &[Lines],
        (occasion, mood): (Occasion, Option<Emotion>),
        may_repeat: bool,
        is_so: impl Fn(Truth) -> bool,
        dice: &mut Dice,
    ) -> Option<(String, Option<ChatAct>)> {
        let books = [(own, 1), (&self.phrasebook.lines, 0)]
            .into_iter()
            .flat_map(|(book, rank)| book.iter().map(move |lines| (lines, rank)));
        let fitting =
            books.filter(|(lines, _)| lines.on == occasion && lines.mood.is_none_or(|wanted| Some(wanted) == mood));
        let fitting = fitting.filter(|(lines, _)| lines.when.iter().all(|&truth| is_so(truth)));
        let lines = fitting.flat_map(|(lines, rank)| lines.say.0.iter().map(move |text| (text, lines, rank)));
        let ranked = lines.map(|(text, lines, rank)| {
            (
                (
                    !self.said.contains(&xxh3_64(text.as_bytes())),
                    lines.mood.is_some(),
                    rank,
                    !lines.when.is_empty(),
                    dice.roll(),
                ),
                text,
                lines.act,
            )
        });
        let best = ranked.max_by_key(|&(rank, ..)| rank).filter(|&((is_new, ..), ..)| is_new || may_repeat);
        best.map(|(_, text, act)| (text.clone(), act))
    }
}

impl ChatState {
    fn notice(
        &mut self,
        settings: &ChatSettings,
        feelings: &Feelings,
        appraisal_events: &mut AppraisalEvents,
        now: Tick,
    ) {
        let strongest = feelings.mood().filter(|&emotion| feelings.of(emotion) > settings.speaks_above);
        if strongest.is_some() && strongest != self.overcome_by {
            self.overcome_by = strongest;
            appraisal_events.occasions.push(Occasion::Overcome);
        } else if let Some(emotion) =
            self.overcome_by.take_if(|&mut emotion| feelings.of(emotion) < settings.speaks_above / 3)
        {
            appraisal_events.occasions.extend((emotion == Emotion::Anger).then_some(Occasion::Recovered));
        }
        appraisal_events.occasions.extend((now == OPENS_AT).then_some(Occasion::Start));

        let is_addressed = std::mem::take(&mut appraisal_events.is_addressed);
        let Some(occasion) = appraisal_events.occasions.drain(..).max() else { return };
        let is_farewell = occasion >= Occasion::EnemyBeaten;
        let wants_saying = is_addressed || is_farewell || now >= self.next_remark;
        if wants_saying
            && self
                .typing
                .is_none_or(|(waiting, _, is_owed)| is_addressed || is_farewell || !is_owed && occasion > waiting)
        {
            // The match may stop at this tick, so last words cannot wait.
            self.typing = Some((occasion, now + if is_farewell { 0 } else { TYPING }, is_addressed));
        }
    }
}

pub(super) fn converse(
    (colony, sights): (ReadColony, Sights),
    mut chat: ResMut<Chat>,
    mut minds: Query<(&CommanderEmotions, &Feelings, &mut AppraisalEvents, &mut ChatState)>,
) {
    let colony @ Colony { clock, .. } = colony.get();
    let (now, mut speakers) = (clock.tick, Vec::new());
    for (emotions, feelings, mut appraisal_events, mut chat_state) in &mut minds {
        let settings = &emotions.settings.chat;
        chat_state.notice(settings, feelings, &mut appraisal_events, now);
        if let Some((occasion, _, is_owed)) =
            chat_state.typing.take_if(|&mut (_, due, _)| due <= now).filter(|_| settings.enabled)
        {
            chat_state.next_remark = now + settings.pause * TICKS_PER_SECOND;
            speakers.push((emotions, (occasion, feelings.mood()), is_owed));
        }
    }
    speakers.sort_by_key(|(emotions, ..)| emotions.team);
    for (emotions, topic, is_owed) in speakers {
        let mut dice = Dice::new(clock, emotions.team.0.into(), Purpose::Chat);
        if let Some((text, act)) = chat.choose(
            &emotions.settings.chat.lines,
            topic,
            is_owed,
            |truth| truth.holds(colony, emotions.team, &sights),
            &mut dice,
        ) {
            chat.said.insert(xxh3_64(text.as_bytes()));
            chat.unheard.push(Remark::new(emotions.team, act, false));
            chat.post(emotions.team, &text, now);
        }
    }
}

/// A taunt reaches the speaker's enemies' units, whoever leads them. The less it stings, the sooner it is over.
pub(super) fn pass_taunts_on(
    (colony, rules): (ReadColony, Res<EmotionRules>),
    (mut chat, mut levers): (ResMut<Chat>, ResMut<Levers>),
    mut units: Query<(&Unit, &mut Emotions)>,
) {
    let colony = colony.get();
    for remark in chat.unheard.iter_mut().filter(|remark| remark.act == Some(ChatAct::Taunt)) {
        remark.freshness = levers.taunt(colony, remark.team, remark.is_meant);
        for (unit, mut emotions) in units.iter_mut().filter(|(unit, _)| colony.teams[unit.team].is_enemy(remark.team)) {
            let ticks = remark.sting_to(colony, unit.team).of(TICKS_PER_SECOND.into()) as Tick;
            emotions.stir(&rules[unit.team], Circumstance::Taunted, colony.clock.tick + ticks - 1);
        }
    }
}
