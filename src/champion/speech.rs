//! What a character says, apart from its actions' lines, and how it keeps from repeating itself.

use strum::IntoEnumIterator;
use xxhash_rust::xxh3::xxh3_64;

use super::{Character, Mind};
use crate::base::{Dice, TICKS_PER_MINUTE, Tick};
use crate::language::Sayings;

/// A line that nobody asked for is not said again within this long.
const STALE: Tick = 12 * TICKS_PER_MINUTE;
const MOST_REMEMBERED: usize = 300;

/// Declares each occasion with its usual lines. A character's `voice` can replace them, under the occasion's name.
macro_rules! occasions {
    ($( $variant:ident => [$( $line:literal ),* $(,)?]; )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumIter)]
        #[strum(serialize_all = "snake_case")]
        pub(super) enum Occasion { $( $variant, )* }

        impl Occasion {
            fn usual(self) -> &'static [&'static str] {
                match self { $( Self::$variant => &[$( $line ),*], )* }
            }
        }
    };
}

occasions! {
    Accept => ["All right.", "Very well.", "Yes."];
    Refuse => ["No.", "I cannot.", "Not that."];
    Agree => ["All right.", "If you say so."];
    Thanks => ["Thank you.", "That is good to hear."];
    Puzzled => ["I do not understand.", "I am not sure what you want of me."];
    Suggests => ["You could tell me to {do}.", "Should I {do}?"];
    Unsure => ["Do you mean that I should {do}?", "Are you telling me to {do}?"];
    UnsureOfKindness => ["Are you trying to cheer me up?", "Do you mean that kindly?"];
    WhatThen => ["Then what should I do?", "What else could I try?", "Then tell me another way."];
    AreYouSure => ["Should I really do it?", "Do you still think I should?", "Are you sure?"];
    Reassured => ["That helps.", "I feel braver now.", "Knowing that makes it easier."];
    Will => ["I will {do}.", "I will go and {do}.", "I shall {do}, and tell you how it goes."];
    WillWhenItCan => ["When the time comes, I will {do}.", "Next chance I get, I will try to {do}.", "I will remember to {do}."];
    WillAlso => ["And I might {do} too.", "I could {do} as well."];
    WillNot => ["I will think twice before I {do}.", "I will try not to {do}."];
    EatsFirst => ["Only let me eat first.", "I need a meal before I go."];
    SaidSo => ["I have already said I will.", "You have my word. Once is enough.", "I heard you the first time."];
    AlreadySo => ["There is no need. It is so already.", "That is done already."];
    CalledOff => ["Then I will not {do} after all.", "As you like. I had meant to {do}."];
    NotInMe => ["That is not something I can do here.", "I would not know how to begin."];
    NoWay => ["I see no way to {do}."];
    NoPlace => ["I do not know where to find them. Show me, or send a scout.", "We have not found them yet."];
    NoRoad => ["There is no way there on foot.", "I know of no road that leads there."];
    TooHurt => ["I can hardly stand. Let me mend first.", "Not with these wounds."];
    TooSoon => ["I have only just tried that. Let me get my breath.", "Not again so soon."];
    TooMany => ["There are too many of them there, and too few of us.", "That place is too well guarded for the warriors we have."];
    WouldFail => ["If I try to {do}, I am sure it will go wrong.", "I do not believe that I could {do}."];
    TooRisky => ["I would have to {step}, and I want to {interest}.", "It means I must {step}, and I would rather {interest}."];
    WentBadly => ["I tried to {do} before, and it went badly. I want to {interest}."];
    Distrusts => ["I have stopped listening to you.", "Your advice has cost me too much."];
    Haggles => ["Not with so few: the place is guarded. Let me take more warriors, and I will go. Agreed?", "They are waiting there, more than I can handle. May I take more warriors with me?"];
    Stays => ["Then I stay where I am.", "Then it will have to wait."];
    AsksLeave => ["I have a mind to {do}. May I?", "Give me leave to {do}. Yes or no?"];
    Sulks => ["As you wish. I had set my heart on it.", "Another time, then."];
    GoesAnyway => ["You say nothing, so I am off to {do}.", "I will take your silence for a yes."];
    Comforted => ["I feel a little better.", "It helps to hear that."];
    NeedsNoComfort => ["But I am all right, really.", "Do not worry about me."];
    EmptyPraise => ["You said that already, and I have done nothing since.", "Now you are only saying it.", "Save it for when I have earned it."];
    EmptyComfort => ["I know. You told me.", "Saying it again will not make it so."];
    Insulted => ["That was unkind. I thought you were on my side.", "I will remember that you said that."];
    Greeted => ["Hello. I am glad you are here.", "Hello again."];
    Forgives => ["It is all right.", "Let us say no more about it."];
    Nods => ["I see.", "If you say so.", "I am listening."];
    Feels => ["I am {mood}.", "Since you ask, I am {mood}."];
    Busy => ["I am trying to {do}.", "Just now I mean to {do}."];
    Kept => ["I said I would {do}, and I have.", "I set out to {do}, and it is done.", "I was to {do}. I did it."];
    Failed => ["I tried to {do}, and it went badly.", "I set out to {do}, and I failed."];
    DidNotDare => ["I meant to {do}, but my nerve failed me.", "I said I would {do}. When it came to it, I did not dare."];
    BrokeOff => ["I began to {do}, but I had to break off.", "I could not finish. I had meant to {do}."];
    NoChance => ["I have had no chance to {do}.", "I was ready to {do}, but the moment never came."];
    ItHelped => ["I tried to {do}, like you said, and things went better!", "You told me to {do}, so I tried, and it turned out all right!"];
    ItDidNotHelp => ["I tried to {do}, like you said, but it did not work this time.", "I did try to {do}. It was no use, not today."];
    Razed => ["We pulled down a building of theirs.", "They have a ruin to remember us by."];
    Killed => ["They paid for it in lives.", "Some of theirs will not get up again."];
    Lost => ["Not all of ours are coming home.", "It cost us friends."];
    Bloodless => ["I saw nobody die.", "No one fell, on either side."];
    Rises => ["I will lead the warriors. Tell me where you need me.", "The warriors have chosen me. I am listening."];
    Second => ["I am {other}'s second. I will be here at home, learning, until I am needed.", "If {other} ever falls, look for me. I am next."];
    Grieves => ["{other} is gone. I cannot believe it. Give me a moment, and I will come.", "They have taken {other} from us. I will not let it be for nothing."];
    Succeeds => ["I am not {other}, but I will do my best.", "For {other}. Now, where do you need me?"];
}

/// What stands for each `{name}` in a line.
pub(super) type Blanks<'a> = &'a [(&'a str, &'a str)];

impl Occasion {
    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::iter().map(Into::into)
    }
}

fn filled(line: &str, blanks: Blanks) -> String {
    blanks.iter().fold(line.to_owned(), |line, (name, words)| line.replace(&format!("{{{name}}}"), words))
}

impl Character {
    /// Its own lines under a name, or else `usual`.
    fn lines<'a>(&'a self, name: &str, usual: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        self.voice.0.get(name).map_or_else(|| usual.collect(), |own| own.0.iter().map(String::as_str).collect())
    }

    /// For one that has no mind yet.
    pub(super) fn say(&self, occasion: Occasion, blanks: Blanks, dice: &mut Dice) -> String {
        let lines = self.lines(occasion.into(), occasion.usual().iter().copied());
        lines.get(dice.below(lines.len() as u32) as usize).map(|line| filled(line, blanks)).unwrap_or_default()
    }
}

impl Mind {
    pub(super) fn say(&mut self, occasion: Occasion, blanks: Blanks, dice: &mut Dice) -> String {
        self.freshest(occasion.into(), occasion.usual().iter().copied(), true, dice)
            .map_or_else(String::new, |line| filled(&line, blanks))
    }

    /// As it begins an action.
    pub(super) fn remark(
        &mut self,
        action: usize,
        blanks: Blanks,
        may_repeat: bool,
        dice: &mut Dice,
    ) -> Option<String> {
        let action = self.action(action)?.clone();
        let line = self.freshest(&action.name, action.says.0.iter().map(String::as_str), may_repeat, dice)?;
        Some(filled(&line, blanks))
    }

    pub(super) fn one_of(&mut self, lines: &Sayings, dice: &mut Dice) -> Option<String> {
        self.freshest("", lines.0.iter().map(String::as_str), true, dice)
    }

    /// The line that it has gone longest without saying.
    fn freshest<'a>(
        &mut self,
        name: &str,
        usual: impl Iterator<Item = &'a str>,
        may_repeat: bool,
        dice: &mut Dice,
    ) -> Option<String> {
        let usual: Vec<&str> = usual.collect();
        let lines =
            self.character.lines(name, usual.into_iter()).into_iter().map(|line| (xxh3_64(line.as_bytes()), line));
        let place = |hash: u64| self.spoken.iter().position(|&(said, _)| said == hash);
        let (hash, line) = lines.min_by_key(|&(hash, _)| (place(hash), dice.roll()))?;
        if let Some(index) = place(hash) {
            (may_repeat || self.spoken[index].1 + STALE <= self.age).then(|| self.spoken.remove(index))?;
        }
        self.spoken.push_back((hash, self.age));
        self.spoken.drain(..self.spoken.len().saturating_sub(MOST_REMEMBERED));
        Some(line.to_owned())
    }
}
