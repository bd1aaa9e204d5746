//! A match's statistics over time, and its notable moments.

use bevy_app::App;
use bevy_ecs::prelude::*;
use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use crate::base::{Cell, MAX_TEAMS, Phase, TICKS_PER_SECOND, TeamId, Tick, TickSchedule, every, every_at};
use crate::colony::{Building, BuildingKind, Colony, Employer, Fact, Facts, ReadColony, Team, Unit, UnitKind, Weapon};
use crate::commander::emotions::{CommanderEmotions, Emotion, Feelings};
use crate::emotion::{Action, Arousal, Groups, Levels, Pressure, Signals, TeamEmotionSettings};

pub const SAMPLE_PERIOD: Tick = 125;
/// The sword blows, and one team's flights, within a sample that make a battle and a panic.
const BATTLE_BLOWS: u32 = 40;
const PANIC_FLIGHTS: u32 = 6;
/// The fewest warriors whose rout is a moment.
const NOTABLE_ROUT: u32 = 5;
/// A moment like one this recent and this near is part of the same event.
const SAME_EVENT: (Tick, u32) = (1000, 20);

#[derive(Resource, Clone, Debug)]
pub struct Chronicle {
    pub moments: Vec<Moment>,
    /// For each team, one every [`SAMPLE_PERIOD`].
    samples: Vec<Vec<Sample>>,
    pub(super) counts: Counts,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Counts {
    unit_ticks: u64,
    /// These two are since the last sample.
    blows: u32,
    flights: [u32; MAX_TEAMS],
}

/// A stretch of the moments and samples, which are only ever added to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct History {
    moments: Vec<Moment>,
    samples: Vec<Vec<Sample>>,
}

/// How long the history was at some time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bookmark {
    moments: usize,
    samples: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sample {
    pub workers: u32,
    pub warriors: u32,
    pub explorers: u32,
    pub buildings: u32,
    /// Loads delivered since the match began.
    pub deliveries: u32,
    pub score: u32,
    /// Of its units and buildings together.
    pub hit_points: u32,
    /// Means over its units, in thousandths of 100.
    pub fear: u32,
    pub frustration: u32,
    /// The same for its defined emotions.
    #[serde(default)]
    pub emotions: Vec<(Box<str>, u32)>,
    /// The mean over its units, in thousandths.
    pub arousal: u32,
    /// Its commander's emotions, if it has any.
    pub commander: Option<EnumMap<Emotion, u16>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    pub tick: Tick,
    pub kind: MomentKind,
    /// Whom it befell.
    pub team: TeamId,
    pub cell: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MomentKind {
    Battle,
    Panic,
    /// With what did most to break the group.
    Rout(Pressure),
    Loss(BuildingKind),
    Beaten,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        TickSchedule,
        (
            note_moments,
            take_samples.run_if(every(SAMPLE_PERIOD)),
            super::emotion_history::record_emotions.run_if(every_at(TICKS_PER_SECOND, 18)),
        )
            .chain()
            .in_set(Phase::Record)
            .after(super::scenario::Scripting),
    );
}

impl Sample {
    /// The mean of any unit emotion, if the team had it then.
    pub fn mean(&self, emotion: &str) -> Option<u32> {
        let papers = [("fear", self.fear), ("frustration", self.frustration)];
        let mut all = papers.into_iter().chain(self.emotions.iter().map(|(name, mean)| (&**name, *mean)));
        all.find(|&(name, _)| name == emotion).map(|(_, mean)| mean)
    }

    pub fn units(&self) -> u32 {
        self.workers + self.warriors + self.explorers
    }
}

impl Chronicle {
    pub(super) fn new(teams: usize) -> Self {
        Self { moments: Vec::new(), samples: vec![Vec::new(); teams], counts: Counts::default() }
    }

    /// `None` unless each stretch has as many samples for each of the teams.
    pub(super) fn restore(teams: usize, counts: Counts, history: Vec<History>) -> Option<Self> {
        let mut chronicle = Self { counts, ..Self::new(teams) };
        for History { moments, samples } in history {
            if samples.len() != teams || samples.iter().any(|of_team| of_team.len() != samples[0].len()) {
                return None;
            }
            chronicle.moments.extend(moments);
            chronicle.samples.iter_mut().zip(samples).for_each(|(all, more)| all.extend(more));
        }
        Some(chronicle)
    }

    pub(super) fn bookmark(&self) -> Bookmark {
        Bookmark { moments: self.moments.len(), samples: self.samples.first().map_or(0, Vec::len) }
    }

    pub(super) fn history_since(&self, bookmark: Bookmark) -> History {
        let samples = self.samples.iter().map(|of_team| of_team[bookmark.samples..].to_vec()).collect();
        History { moments: self.moments[bookmark.moments..].to_vec(), samples }
    }

    /// Living units, summed over all ticks.
    pub fn unit_ticks(&self) -> u64 {
        self.counts.unit_ticks
    }

    /// The first is from tick [`SAMPLE_PERIOD`].
    pub fn samples(&self, team: TeamId) -> &[Sample] {
        &self.samples[team.index()]
    }

    /// Hit points over units plus buildings, averaged over the samples in which it had any.
    pub fn hit_points_per_agent(&self, team: TeamId) -> f64 {
        let agents = |sample: &Sample| f64::from(sample.units() + sample.buildings);
        let alive = || self.samples(team).iter().filter(|&sample| agents(sample) > 0.0);
        alive().map(|sample| f64::from(sample.hit_points) / agents(sample)).sum::<f64>() / alive().count().max(1) as f64
    }

    fn note(&mut self, colony: Colony, kind: MomentKind, team: TeamId, cell: Cell) {
        let tick = colony.clock.tick;
        let mut recent = self.moments.iter().rev().take_while(|moment| moment.tick + SAME_EVENT.0 > tick);
        let is_repeat = recent.any(|moment| {
            (moment.kind, moment.team == team || kind == MomentKind::Battle) == (kind, true)
                && colony.torus.distance(moment.cell, cell) <= SAME_EVENT.1
        });
        if !is_repeat {
            self.moments.push(Moment { tick, kind, team, cell });
        }
    }
}

fn note_moments(
    colony: ReadColony,
    (facts, signals, groups): (Res<Facts>, Res<Signals>, Res<Groups>),
    mut chronicle: ResMut<Chronicle>,
) {
    let colony = colony.get();
    chronicle.counts.unit_ticks += colony.teams.all().iter().map(|team| u64::from(team.tally.units())).sum::<u64>();
    for &fact in facts.iter() {
        match fact {
            Fact::UnitHit { team, cell, blow, .. } if matches!(blow.weapon, Weapon::Sword(_)) => {
                chronicle.counts.blows += 1;
                if chronicle.counts.blows == BATTLE_BLOWS {
                    chronicle.note(colony, MomentKind::Battle, team, cell);
                }
            }
            Fact::BuildingFell { team, kind, rect, finished: true, by: Some(_), .. } if kind != BuildingKind::Wall => {
                chronicle.note(colony, MomentKind::Loss(kind), team, colony.torus.centre(rect));
            }
            Fact::TeamBeaten { team } => chronicle.note(colony, MomentKind::Beaten, team, colony.teams[team].start),
            _ => {}
        }
    }
    // Warriors with a banner rout, and do not panic.
    let is_panic = |team, action| match action {
        Action::Retreat => groups.all.iter().all(|group| group.team != team),
        _ => matches!(action, Action::Flee | Action::Bolt),
    };
    for rout in groups.routs().iter().filter(|rout| rout.size >= NOTABLE_ROUT) {
        chronicle.note(colony, MomentKind::Rout(rout.cause), rout.team, rout.cell);
    }
    for onset in signals.onsets().iter().filter(|it| is_panic(it.team, it.action)) {
        chronicle.counts.flights[onset.team.index()] += 1;
        if chronicle.counts.flights[onset.team.index()] == PANIC_FLIGHTS {
            chronicle.note(colony, MomentKind::Panic, onset.team, onset.cell);
        }
    }
}

fn take_samples(
    colony: ReadColony,
    mut chronicle: ResMut<Chronicle>,
    team_settings: Res<TeamEmotionSettings>,
    units: Query<(&Unit, Levels, &Arousal)>,
    buildings: Query<(&Employer, &Building)>,
    commanders: Query<(&CommanderEmotions, &Feelings)>,
) {
    let colony = colony.get();
    (chronicle.counts.blows, chronicle.counts.flights) = (0, [0; MAX_TEAMS]);
    let blank = |team: &Team| Sample {
        emotions: team_settings[team.id].defined().map(|it| (it.name.into(), 0)).collect(),
        ..Sample::default()
    };
    let mut sums: Vec<Sample> = colony.teams.all().iter().map(blank).collect();
    // For each team, its emotions, each with its total.
    let mut felt: Vec<Vec<_>> =
        colony.teams.all().iter().map(|team| team_settings[team.id].all().map(|it| (it, 0u64)).collect()).collect();
    for (unit, levels, arousal) in &units {
        let sum = &mut sums[unit.team.index()];
        felt[unit.team.index()].iter_mut().for_each(|(emotion, total)| *total += emotion.level(levels) as u64);
        sum.hit_points += unit.hit_points.max(0) as u32;
        sum.arousal += arousal.thousandths().0 as u32;
    }
    for (employer, building) in &buildings {
        let sum = &mut sums[employer.team.index()];
        sum.buildings += 1;
        sum.hit_points = sum.hit_points.saturating_add(building.hit_points.max(0) as u32);
    }
    for (emotions, feelings) in &commanders {
        sums[emotions.team.index()].commander = Some(EnumMap::from_fn(|emotion| feelings.of(emotion) as u16));
    }
    for ((team, mut sum), samples) in colony.teams.all().iter().zip(sums).zip(&mut chronicle.samples) {
        let (tally, units) = (&team.tally, team.tally.units().max(1));
        let totals = &felt[team.id.index()];
        let mean = |name: &str| {
            totals.iter().find(|(it, _)| it.name == name).map_or(0, |(_, total)| total / u64::from(units)) as u32
        };
        sum.emotions.iter_mut().for_each(|(name, level)| *level = mean(name));
        samples.push(Sample {
            workers: tally.count(UnitKind::Worker),
            warriors: tally.count(UnitKind::Warrior),
            explorers: tally.count(UnitKind::Explorer),
            deliveries: tally.deliveries,
            score: tally.score(),
            fear: mean("fear"),
            frustration: mean("frustration"),
            arousal: sum.arousal / units,
            ..sum
        });
    }
}
