//! A match's story: the few moments on which it turned, in words.

use bevy_egui::egui::Color32;

use crate::base::{Cell, TeamId, Tick};
use crate::colony::{BuildingKind, Colony};
use crate::game::{Chronicle, Moment, MomentKind, SAMPLE_PERIOD, Sample};
use crate::gui::widgets::theme::{self, team_name};
use crate::gui::widgets::words;

const MOST_TOLD: usize = 8;
/// A battle's losses are counted over this many samples, and a panic's fear over this many.
const BATTLE_SAMPLES: usize = 9;
const PANIC_SAMPLES: usize = 3;
/// Fewer losses than this go untold.
const LEAST_TOLL: u32 = 3;
/// The mean frustration, in thousandths of 100, that is a jam worth telling.
const JAM: u32 = 15_000;

#[derive(Clone, Debug)]
pub struct TurningPoint {
    pub tick: Tick,
    pub cell: Cell,
    pub colour: Color32,
    pub text: String,
}

struct Teller<'a> {
    chronicle: &'a Chronicle,
    colony: Colony<'a>,
}

/// In order of time. `colony` may be from any tick of the match.
pub fn of(chronicle: &Chronicle, colony: Colony) -> Vec<TurningPoint> {
    let teller = Teller { chronicle, colony };
    // The least important come last, and are the first to be left out.
    let mut points: Vec<_> = teller.downfalls().take(MOST_TOLD / 2).collect();
    points.extend(teller.routs());
    points.extend(teller.battles());
    points.extend([teller.lead(), teller.panic()].into_iter().flatten());
    points.extend(teller.losses().take(2));
    points.extend([teller.peak(), teller.jam()].into_iter().flatten());
    points.truncate(MOST_TOLD);
    points.sort_by_key(|point| point.tick);
    points
}

fn tick_of(sample: usize) -> Tick {
    (sample as Tick + 1) * SAMPLE_PERIOD
}

fn told(moment: &Moment, colour: Color32, text: String) -> TurningPoint {
    TurningPoint { tick: moment.tick, cell: moment.cell, colour, text }
}

impl Teller<'_> {
    fn teams(&self) -> impl Iterator<Item = TeamId> {
        self.colony.teams.all().iter().map(|team| team.id)
    }

    fn moments(&self, kind: MomentKind) -> impl DoubleEndedIterator<Item = &Moment> {
        self.chronicle.moments.iter().filter(move |moment| moment.kind == kind)
    }

    /// From the last one before a moment.
    fn samples_from(&self, team: TeamId, moment: &Moment, count: usize) -> &[Sample] {
        let samples = self.chronicle.samples(team);
        let first = ((moment.tick / SAMPLE_PERIOD) as usize).saturating_sub(1).min(samples.len());
        &samples[first..(first + count).min(samples.len())]
    }

    fn at_home(&self, team: TeamId, sample: usize, colour: Color32, text: String) -> TurningPoint {
        TurningPoint { tick: tick_of(sample), cell: self.colony.teams[team].start, colour, text }
    }

    fn downfalls(&self) -> impl Iterator<Item = TurningPoint> {
        self.moments(MomentKind::Beaten).rev().map(|moment| {
            let fate = self.colony.teams[moment.team].fate();
            told(moment, theme::TEXT, format!("{} {fate}.", team_name(moment.team)))
        })
    }

    /// The first of the match, and the last two.
    fn routs(&self) -> Vec<TurningPoint> {
        let tell = |moment: &Moment| {
            let MomentKind::Rout(cause) = moment.kind else { return None };
            let (name, place) = (team_name(moment.team), words::whereabouts(self.colony, moment.cell));
            Some(told(
                moment,
                theme::FEAR,
                format!("{name}'s warriors break {place}: {}.", cause.words(true).to_lowercase()),
            ))
        };
        let mut routs: Vec<_> = self.chronicle.moments.iter().filter_map(tell).collect();
        routs.drain(routs.len().min(1)..routs.len().saturating_sub(2).max(routs.len().min(1)));
        routs
    }

    /// How far each team's numbers fell, most first. Births in the same seconds hide some of the dead.
    fn toll(&self, battle: &Moment) -> Vec<(u32, TeamId)> {
        let fall = |pair: &[Sample]| {
            pair[0].warriors.saturating_sub(pair[1].warriors) + pair[0].workers.saturating_sub(pair[1].workers)
        };
        let lost = |team| self.samples_from(team, battle, BATTLE_SAMPLES).windows(2).map(fall).sum();
        let mut toll: Vec<_> = self.teams().map(|team| (lost(team), team)).filter(|&(lost, _)| lost > 0).collect();
        toll.sort_by(|a, b| b.cmp(a));
        toll
    }

    /// The first and the costliest.
    fn battles(&self) -> Vec<TurningPoint> {
        let first = self.moments(MomentKind::Battle).next();
        let cost = |battle: &&Moment| self.toll(battle).iter().map(|&(lost, _)| lost).sum::<u32>();
        let worst = self.moments(MomentKind::Battle).rev().max_by_key(cost).filter(|&worst| Some(worst) != first);
        let tell = |(battle, which): (Option<&Moment>, &str)| {
            let battle = battle?;
            let toll = match self.toll(battle)[..] {
                [] | [(..LEAST_TOLL, _), ..] => String::new(),
                [(lost, team)] => format!(" {} loses at least {lost}.", team_name(team)),
                [(most, worst), (next, other), ..] => {
                    format!(" {} loses at least {most}, and {} {next}.", team_name(worst), team_name(other))
                }
            };
            let place = words::whereabouts(self.colony, battle.cell);
            Some(told(battle, theme::FRUSTRATION, format!("The {which} battle is fought {place}.{toll}")))
        };
        [(first, "first"), (worst, "bloodiest")].into_iter().filter_map(tell).collect()
    }

    /// When the colony that ends as the largest became so for good, unless it began so.
    fn lead(&self) -> Option<TurningPoint> {
        let units = |team, index: usize| self.chronicle.samples(team).get(index).map_or(0, Sample::units);
        let last = self.chronicle.samples(TeamId(0)).len().checked_sub(1)?;
        let leader = self.teams().max_by_key(|&team| units(team, last))?;
        let rival = |index| self.teams().filter(|&team| team != leader).map(|team| units(team, index)).max();
        // By a tenth, or two even colonies would seem to part at their first birth.
        let leads = |&index: &usize| rival(index).is_some_and(|it| units(leader, index) > it + (it / 10).max(2));
        let since = (0..=last).rev().take_while(leads).last().filter(|&since| since > 0)?;
        let (name, own, other) = (team_name(leader), units(leader, since), rival(since)?);
        let text = format!("{name} pulls ahead, {own} units to {other}, and is never caught.");
        Some(self.at_home(leader, since, theme::team_colour(leader), text))
    }

    fn panic(&self) -> Option<TurningPoint> {
        let fear = |panic: &Moment| self.samples_from(panic.team, panic, PANIC_SAMPLES).iter().map(|it| it.fear).max();
        let worst = self.moments(MomentKind::Panic).max_by_key(|panic| fear(panic))?;
        let (name, place) = (team_name(worst.team), words::whereabouts(self.colony, worst.cell));
        let text = match self.moments(MomentKind::Panic).filter(|it| it.team == worst.team).count() {
            1 => format!("{name}'s people panic {place}."),
            count => format!("The worst of {name}'s {count} panics breaks out {place}."),
        };
        Some(told(worst, theme::FEAR, text))
    }

    /// Each team's first lost swarm, or else its first lost building.
    fn losses(&self) -> impl Iterator<Item = TurningPoint> {
        self.teams().filter_map(|team| {
            let own = self.chronicle.moments.iter().filter(|moment| moment.team == team);
            let lost = own.filter_map(|it| if let MomentKind::Loss(kind) = it.kind { Some((it, kind)) } else { None });
            let (moment, kind) = lost.min_by_key(|&(_, kind)| kind != BuildingKind::Swarm)?;
            let text = format!("{}'s town is broken into, and {} is razed.", team_name(team), words::one(kind.name()));
            Some(told(moment, theme::BAD, text))
        })
    }

    /// The sample in which a measure is highest over all teams.
    fn highest(&self, measure: fn(&Sample) -> u32) -> Option<(u32, usize, TeamId)> {
        let of_team = |team| self.chronicle.samples(team).iter().zip(0..).map(move |(it, at)| (measure(it), at, team));
        self.teams().flat_map(of_team).min_by_key(|&(value, at, _)| (u32::MAX - value, at))
    }

    fn peak(&self) -> Option<TurningPoint> {
        let (warriors, at, team) = self.highest(|sample| sample.warriors).filter(|&(warriors, ..)| warriors >= 5)?;
        let text = format!("{} musters the largest army of the match: about {warriors} warriors.", team_name(team));
        Some(self.at_home(team, at, theme::team_colour(team), text))
    }

    fn jam(&self) -> Option<TurningPoint> {
        let (_, at, team) =
            self.highest(|sample| sample.frustration * u32::from(sample.units() >= 15)).filter(|it| it.0 >= JAM)?;
        Some(self.at_home(
            team,
            at,
            theme::FRUSTRATION,
            format!("Frustration boils over among {}'s people.", team_name(team)),
        ))
    }
}
