//! What a unit might do, the arousal that each action needs, and which comes first.

use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};

use crate::base::Milli;
use crate::colony::UnitKind;
use crate::files::{Checker, settings};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, enum_map::Enum)]
pub enum Action {
    /// Whatever duty asks, if it is not a fight or a need.
    #[default]
    Work,
    /// Go to eat or to be cured.
    Need,
    Fight,
    Look,
    ReportContact,
    ReportInjury,
    Shout,
    TakeCover,
    /// A worker's or an explorer's flight from fear.
    Flee,
    Charge,
    /// A warrior's flight from fear.
    Retreat,
    /// Flight from sheer arousal: the report's "flee".
    Bolt,
    Freeze,
    GiveUp,
    /// A restless warrior goes to look for enemies.
    Prowl,
    /// An idle unit leaves a place that hurt it, or returns to one that pleased it.
    Remember,
    /// It stands still because of a defined emotion, whatever its arousal.
    Stupor,
    DownTools,
    /// A warrior goes to a fight nearby, or to a shout.
    Aid,
    /// It waits for others before it goes into a fight.
    Gather,
    /// It is hurt, and makes room for a fresher one.
    StepBack,
    /// It feigns flight.
    GiveWay,
    /// It is angry, and goes after an enemy that feigns flight.
    Pursue,
    /// It chases a worker.
    Harry,
    /// A worker sits at a banquet.
    Dine,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Actions(u32);

settings! {
    pub struct Windows {
        /// Looking toward a shot.
        look: [Milli; 2] = window(0.0, 0.8), in 0..=1;
        /// Reporting an enemy or an injury.
        report: [Milli; 2] = window(0.3, 0.8), in 0..=1;
        /// Shouting, which warns friends and shows the shouter to the enemy.
        shout: [Milli; 2] = window(0.6, 0.95), in 0..=1;
        /// Taking cover by a tower or a swarm.
        cover: [Milli; 2] = window(0.0, 0.95), in 0..=1;
        /// Fighting and charging.
        fight: [Milli; 2] = window(0.0, 0.95), in 0..=1;
        /// Running from an enemy that can see it, out of arousal alone.
        bolt: [Milli; 2] = window(0.75, 1.0), in 0..=1;
        /// Freezing.
        freeze: [Milli; 2] = window(0.95, 1.0), in 0..=1;
    } and check_order
}

const fn window(from: f64, to: f64) -> [Milli; 2] {
    [Milli::new(from), Milli::new(to)]
}

impl Action {
    /// First to last. Those who do not fight keep the report's order: freeze, report an injury,
    /// take cover, report an enemy, fight, bolt. For a warrior, fighting comes before cover.
    pub fn ranking(kind: UnitKind) -> &'static [Self] {
        use Action::*;
        match kind {
            UnitKind::Warrior => &[
                Look,
                Freeze,
                Shout,
                ReportInjury,
                Retreat,
                Need,
                Stupor,
                GiveWay,
                StepBack,
                Harry,
                ReportContact,
                Charge,
                Fight,
                Pursue,
                Gather,
                Aid,
                TakeCover,
                Bolt,
                DownTools,
                GiveUp,
                Prowl,
                Remember,
                Work,
            ],
            UnitKind::Worker | UnitKind::Explorer => &[
                Look,
                Freeze,
                Shout,
                ReportInjury,
                Flee,
                Need,
                Stupor,
                TakeCover,
                ReportContact,
                Fight,
                Bolt,
                Dine,
                DownTools,
                GiveUp,
                Remember,
                Work,
            ],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Work => "work",
            Self::Need => "need",
            Self::Fight => "fight",
            Self::Look => "look",
            Self::ReportContact => "report_contact",
            Self::ReportInjury => "report_injury",
            Self::Shout => "shout",
            Self::TakeCover => "take_cover",
            Self::Flee => "flee",
            Self::Charge => "charge",
            Self::Retreat => "retreat",
            Self::Bolt => "bolt",
            Self::Freeze => "freeze",
            Self::GiveUp => "give_up",
            Self::Prowl => "prowl",
            Self::Remember => "remember",
            Self::Stupor => "freeze",
            Self::DownTools => "down_tools",
            Self::Aid => "aid",
            Self::Gather => "gather",
            Self::StepBack => "step_back",
            Self::GiveWay => "give_way",
            Self::Pursue => "pursue",
            Self::Harry => "harry",
            Self::Dine => "dine",
        }
    }

    pub fn is_escape(self) -> bool {
        matches!(self, Self::Flee | Self::Retreat | Self::Bolt | Self::TakeCover)
    }

    /// Over in a moment, so it does not end whatever it interrupts.
    pub fn is_a_gesture(self) -> bool {
        matches!(self, Self::Look | Self::ReportContact | Self::ReportInjury | Self::Shout)
    }
}

const _: () = assert!(size_of::<EnumMap<Action, u8>>() <= 32, "`Actions` has a bit for each action");

impl Actions {
    #[inline]
    pub fn add_if(&mut self, action: Action, applies: bool) {
        self.0 |= u32::from(applies) << action.into_usize();
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub fn contains(self, action: Action) -> bool {
        self.0 >> action.into_usize() & 1 == 1
    }
}

impl FromIterator<Action> for Actions {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        Self(actions.into_iter().fold(0, |set, action| set | 1 << action.into_usize()))
    }
}

impl Windows {
    /// The least and most arousal for an action. Experience widens the windows of the useful
    /// actions, and so narrows those of bolting and freezing.
    #[inline]
    pub fn of(&self, action: Action, widening: Milli) -> Option<[Milli; 2]> {
        let ([from, to], outward) = match action {
            Action::Look => (self.look, 1),
            Action::ReportContact | Action::ReportInjury => (self.report, 1),
            Action::Shout => (self.shout, 1),
            Action::TakeCover => (self.cover, 1),
            Action::Fight | Action::Charge => (self.fight, 1),
            Action::Bolt => (self.bolt, -1),
            Action::Freeze => (self.freeze, -1),
            _ => return None,
        };
        Some([from.0 - outward * widening.0, to.0 + widening.0].map(Milli::from_units))
    }

    fn check_order(&self, checker: &mut Checker) {
        let Self { look, report, shout, cover, fight, bolt, freeze } = self;
        let names = ["look", "report", "shout", "cover", "fight", "bolt", "freeze"];
        for (name, [from, to]) in names.into_iter().zip([look, report, shout, cover, fight, bolt, freeze]) {
            if from > to {
                checker.refuse(name, format!("starts at {from}, above its end at {to}; write the lower number first"));
            }
        }
    }
}
