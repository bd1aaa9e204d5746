//! What the commentary talks about, how much each topic matters, and its wordings.

use bevy_egui::egui::Color32;

use crate::base::Tick;
use crate::gui::widgets::theme::{BAD, FAINT, FEAR, FRUSTRATION, GOOD, TEXT};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    FirstBlood,
    Battle,
    Toll,
    Panic,
    Rout,
    Rally,
    Horn,
    Banquet,
    Cairn,
    Terror,
    Baited,
    Strike,
    Truce,
    Loss,
    Beaten,
    Quit,
    Succession,
    Famine,
    Defection,
    Jam,
    Charge,
    Freeze,
    Stirred,
    Aggressive,
    Passive,
    FightsOn,
    Withdraws,
    Fumble,
    Adapts,
    Built,
    Growth,
    Army,
    Deed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Never waits for a pause.
    Headline,
    News,
    /// Fills a lull.
    Aside,
}

impl Rank {
    /// The seconds of quiet that a remark needs before it.
    pub fn quiet(self) -> Tick {
        match self {
            Self::Headline => 0,
            Self::News => 4,
            Self::Aside => 12,
        }
    }
}

pub struct Manner {
    pub rank: Rank,
    /// The seconds before it comes up again about one team.
    pub rest: Tick,
    pub colour: Color32,
    pub wordings: &'static [&'static str],
}

impl Topic {
    /// Whether it is told of an enemy too, in one team's view.
    pub fn is_public(self) -> bool {
        matches!(self, Self::Beaten | Self::Quit)
    }

    pub fn manner(self) -> Manner {
        use Rank::{Aside, Headline, News};
        let (rank, rest, colour) = match self {
            Self::FirstBlood | Self::Beaten | Self::Quit => (Headline, 0, BAD),
            Self::Battle => (Headline, 30, FRUSTRATION),
            Self::Toll | Self::Succession => (Headline, 5, TEXT),
            Self::Panic => (Headline, 30, FEAR),
            Self::Rout => (Headline, 10, FEAR),
            Self::Rally | Self::Horn | Self::Baited | Self::Truce => (Headline, 10, TEXT),
            Self::Terror | Self::Strike => (News, 90, FRUSTRATION),
            Self::Banquet | Self::Cairn => (Aside, 120, GOOD),
            Self::Loss => (Headline, 10, BAD),
            Self::Famine => (News, 60, BAD),
            Self::Defection | Self::Charge => (News, 60, TEXT),
            Self::Jam => (News, 120, FRUSTRATION),
            Self::Freeze => (Aside, 90, FEAR),
            Self::Stirred => (News, 45, TEXT),
            Self::Aggressive | Self::Passive | Self::FightsOn | Self::Withdraws => (News, 60, TEXT),
            Self::Adapts => (Headline, 0, TEXT),
            Self::Fumble => (Aside, 90, FAINT),
            Self::Built | Self::Growth | Self::Army => (News, 15, GOOD),
            Self::Deed => (Aside, 40, FAINT),
        };
        Manner { rank, rest, colour, wordings: self.wordings() }
    }

    fn wordings(self) -> &'static [&'static str] {
        match self {
            Self::FirstBlood => {
                &["First blood: {team} loses {what} {where}.", "{team} is first to bleed: {what} falls {where}."]
            }
            Self::Battle => &[
                "A battle breaks out {where}.",
                "Swords are out {where}.",
                "The warriors meet {where}.",
                "It has come to blows {where}.",
            ],
            Self::Toll => &[
                "The fighting dies down {where}. The fallen: {what}.",
                "It goes quiet {where}. The toll: {what}.",
                "The dust settles {where}. Losses: {what}.",
            ],
            Self::Panic => &[
                "Panic runs through {team}'s ranks {where}.",
                "{team}'s nerve breaks {where}, and the fear is catching.",
                "One runs, then another: {team} is scattering {where}.",
                "Fear spreads among {team}'s people {where}.",
            ],
            Self::Loss => &[
                "{team} loses {what}.",
                "Down comes {what} of {team}'s.",
                "Rubble is all that {team} has left of {what}.",
            ],
            Self::Rout => &[
                "{team}'s warriors break {where}: {what}.",
                "It is a rout {where}, and {team} runs. The cause: {what}.",
                "{team}'s line gives way {where}: {what}.",
            ],
            Self::Rally => &["{team} rallies its warriors {where}.", "A rally from {team}, who will not let them run."],
            Self::Horn => &["{team} sounds the war horn {where}.", "There is {team}'s horn. Will the enemy stand it?"],
            Self::Banquet => {
                &["{team} sits its people down to a banquet.", "Work stops in {team}'s town, for a banquet."]
            }
            Self::Cairn => &["{team} raises a cairn to its dead {where}."],
            Self::Terror => &["{team} sends raiders to terrorise the fields {where}."],
            Self::Baited => &["{team}'s warriors lose their heads, and chase a feint {where}."],
            Self::Strike => &["{team}'s workers have no spirit left, and down tools."],
            Self::Truce => &["{team} {what}."],
            Self::Beaten => &["{team} {what}.", "That is the end of {team}, who {what}."],
            Self::Quit => &["{team}'s commander storms off. It is over for {team}.", "{team} quits in a rage."],
            Self::Succession | Self::Deed => &["{team}'s champion {what}"],
            Self::Famine => &[
                "{team}'s people are starving {where}.",
                "Hunger is killing {team}'s units {where}.",
                "{team} has more mouths than meals, and one has starved.",
            ],
            Self::Defection => {
                &["A feast wins one of {what}'s units over to {team}.", "{team}'s fruit tempts a deserter from {what}."]
            }
            Self::Jam => &[
                "{team}'s units are stuck {where}, and giving up.",
                "Tempers fray in a jam of {team}'s {where}.",
                "Nobody of {team}'s is getting anywhere {where}.",
            ],
            Self::Charge => &[
                "Fear turns to fury: {team}'s warriors charge {where}.",
                "{team}'s warriors hurl themselves at the enemy {where}.",
                "Here comes {team}, at a charge.",
            ],
            Self::Freeze => {
                &["{what} of {team} freezes {where}.", "It is too much for {team}'s {what}, who cannot move."]
            }
            Self::Stirred => &["{team}'s commander is {what}.", "That tells on {team}'s commander, now {what}."],
            Self::Aggressive => &[
                "Anger has the better of {team}'s commander, who goes on the attack.",
                "{team}'s commander wants revenge, and turns aggressive.",
            ],
            Self::Passive => &[
                "{team}'s commander loses heart, and keeps everyone home.",
                "Shaken, {team}'s commander shuts the gates.",
            ],
            Self::FightsOn => &["{team}'s commander fights on: {what}.", "No retreat from {team}: {what}."],
            Self::Withdraws => &["{team}'s commander sounds the retreat: {what}.", "{team} pulls out: {what}."],
            Self::Fumble => &[
                "{team}'s commander is shaking: a flag lands {what} off.",
                "A fumble from {team}, whose flag misses by {what}.",
            ],
            Self::Adapts => &["{team}'s commander {what}."],
            Self::Built => &["{team} finishes {what}.", "{team} now has {what}.", "Up goes {what} for {team}."],
            Self::Growth => {
                &["{team}'s colony has grown to {what}.", "{team} is {what} strong.", "{team} reaches {what}."]
            }
            Self::Army => &["{team} has {what} under arms.", "{team}'s army stands at {what}."],
        }
    }
}
