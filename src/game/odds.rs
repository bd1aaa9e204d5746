//! Who will win: a logistic model over the chronicle's samples. `python/tools/fit_odds.py` fits its weights.

use std::array;
use std::sync::LazyLock;

use super::{Chronicle, SAMPLE_PERIOD, Sample};
use crate::base::{TICKS_PER_MINUTE, TeamId};

/// The material ones, and then the feelings.
pub const FACTORS: [&str; 10] =
    ["workers", "warriors", "buildings", "hit_points", "economy", "score", "fear", "frustration", "anger", "spirit"];
const FIRST_FEELING: usize = 6;
const SAMPLES_A_MINUTE: usize = (TICKS_PER_MINUTE / SAMPLE_PERIOD) as usize;
/// Each factor has an early weight, which gives way to a late one over this many minutes.
const LATE: f64 = 8.0;

/// For each factor, its early and its late value.
pub type Features = [[f64; 2]; FACTORS.len()];

static WEIGHTS: LazyLock<Features> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../assets/odds.json")).expect("a test reads this file"));

/// Of one team, from its samples up to some moment.
pub fn features(samples: &[Sample]) -> Features {
    let Some(now) = samples.last() else { return Features::default() };
    let minute = &samples[samples.len().saturating_sub(SAMPLES_A_MINUTE)..];
    let economy = now.deliveries.saturating_sub(minute[0].deliveries);
    let counts = [now.workers, now.warriors, now.buildings, now.hit_points / 100, economy, now.score];
    // A team that lacks spirit is taken to have it at rest.
    let felt = |name: &str| {
        let level = |it: &Sample| it.mean(name).unwrap_or(if name == "spirit" { 50_000 } else { 0 });
        minute.iter().map(|it| f64::from(level(it)) / 10_000.0).sum::<f64>() / minute.len() as f64
    };
    let lateness = (samples.len() as f64 / SAMPLES_A_MINUTE as f64 / LATE).min(1.0);
    array::from_fn(|factor| {
        let value = counts.get(factor).map_or_else(|| felt(FACTORS[factor]), |&count| (5.0 + f64::from(count)).ln());
        [value * (1.0 - lateness), value * lateness]
    })
}

/// The teams of a match at one moment.
pub struct Odds(Vec<Features>);

impl Odds {
    /// After so many samples.
    pub fn at(chronicle: &Chronicle, teams: usize, samples: usize) -> Self {
        Self((0..teams as u8).map(|team| features(&chronicle.samples(TeamId(team))[..samples])).collect())
    }

    pub fn now(chronicle: &Chronicle, teams: usize) -> Self {
        Self::at(chronicle, teams, chronicle.samples(TeamId(0)).len())
    }

    /// From 0 to 1.
    pub fn chance(&self, team: TeamId) -> f64 {
        self.chance_without(team, None)
    }

    /// For each feeling, how much lower the team's chance would be if every team felt it alike.
    pub fn swings(&self, team: TeamId) -> impl Iterator<Item = (&'static str, f64)> {
        let chance = self.chance(team);
        (FIRST_FEELING..FACTORS.len()).map(move |it| (FACTORS[it], chance - self.chance_without(team, Some(it))))
    }

    fn chance_without(&self, team: TeamId, left_out: Option<usize>) -> f64 {
        let strength = |features: &Features| -> f64 {
            let terms = features.iter().zip(*WEIGHTS).enumerate().filter(|&(factor, _)| Some(factor) != left_out);
            terms.map(|(_, (values, weights))| values[0] * weights[0] + values[1] * weights[1]).sum()
        };
        let own = strength(&self.0[team.index()]);
        1.0 / self.0.iter().map(|other| (strength(other) - own).exp()).sum::<f64>()
    }
}
