//! Why a plan fails: which goal went without what, early in the games that went badly.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::base::{TICKS_PER_MINUTE, TeamId, Tick};
use crate::commander::{Deliberation, Goal, Scarce, THINK_PERIOD};
use crate::game::Match;

/// Later than this, a want is more often the effect of losing than its cause.
const OPENING: Tick = 4 * TICKS_PER_MINUTE;
/// The chance of naming any want where none matters.
const FALSE_ALARMS: f64 = 0.05;

/// For each goal and what it lacked, the rounds of the opening's thinking in which it went without.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Wants(Vec<(Goal, Scarce, u16)>);

/// Sums over games, for the correlation of each want with how well they went.
#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    games: f64,
    /// The sum of the outcomes, and of their squares.
    outcomes: [f64; 2],
    /// The sum of a want's rounds, of their squares, and of their products with the outcome.
    wants: BTreeMap<(Goal, Scarce), [f64; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blame {
    pub goal: Goal,
    pub lacked: Scarce,
    /// Below 0.
    pub correlation: f64,
}

impl Wants {
    /// To be called after each tick.
    pub fn follow(&mut self, game: &Match, team: TeamId) {
        if game.tick() > OPENING || !game.tick().is_multiple_of(THINK_PERIOD) {
            return;
        }
        let decisions = game.of_commander::<Deliberation>(team).into_iter().flat_map(|it| &it.decisions);
        for (goal, lacked) in decisions.filter_map(|it| Some((it.goal, it.starved_of?))) {
            match self.0.iter_mut().find(|it| (it.0, it.1) == (goal, lacked)) {
                Some((.., rounds)) => *rounds += 1,
                None => self.0.push((goal, lacked, 1)),
            }
        }
    }
}

impl Diagnosis {
    /// The higher the outcome, the better the game went.
    pub fn add(&mut self, wants: &Wants, outcome: f64) {
        self.games += 1.0;
        self.outcomes = [self.outcomes[0] + outcome, self.outcomes[1] + outcome * outcome];
        for &(goal, lacked, rounds) in &wants.0 {
            let (rounds, sums) = (f64::from(rounds), self.wants.entry((goal, lacked)).or_default());
            *sums = [sums[0] + rounds, sums[1] + rounds * rounds, sums[2] + rounds * outcome];
        }
    }

    /// The want that goes most closely with a bad outcome, unless chance could explain it among so many.
    pub fn blame(&self) -> Option<Blame> {
        let (games, [outcomes, squares]) = (self.games, self.outcomes);
        let blames = self.wants.iter().map(|(&(goal, lacked), &[sum, own_squares, products])| {
            let spreads = (games * own_squares - sum * sum) * (games * squares - outcomes * outcomes);
            let correlation = if spreads > 1e-9 { (games * products - sum * outcomes) / spreads.sqrt() } else { 0.0 };
            Blame { goal, lacked, correlation }
        });
        let worst = blames.min_by(|a, b| a.correlation.total_cmp(&b.correlation))?;
        let t = worst.correlation * ((games - 2.0) / (1.0 - worst.correlation.powi(2)).max(1e-12)).sqrt();
        let chance = StudentsT::new(0.0, 1.0, games - 2.0).ok()?.cdf(t);
        (chance * (self.wants.len() as f64) < FALSE_ALARMS).then_some(worst)
    }
}

impl fmt::Display for Blame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lacked = format!("{:?}", self.lacked).to_lowercase();
        write!(f, "{:?} lacked {lacked} (r = {:.2})", self.goal, self.correlation)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn diagnose(games: u16, outcome: fn(u16) -> f64) -> Option<Blame> {
        let mut diagnosis = Diagnosis::default();
        for game in 0..games {
            let mut wants = vec![(Goal::Scout, Scarce::Orders, 9), (Goal::Attack, Scarce::Warriors, game % 3)];
            wants.extend((game % 2 == 1).then_some((Goal::BuildInn, Scarce::Room, 20)));
            diagnosis.add(&Wants(wants), outcome(game));
        }
        diagnosis.blame()
    }

    #[test]
    fn only_a_want_that_goes_with_losing_is_blamed() {
        let blame = diagnose(30, |game| f64::from(game % 2 == 0 || game == 1)).unwrap();
        assert_eq!(blame.to_string(), "BuildInn lacked room (r = -0.94)");
        assert_eq!(diagnose(30, |game| f64::from(game % 2)), None, "it goes with winning");
        assert_eq!(diagnose(30, |game| f64::from(game % 5 == 0)), None);
        assert_eq!(diagnose(30, |_| 1.0), None);
        assert_eq!(diagnose(2, |game| f64::from(game == 0)), None, "two games prove nothing");
    }
}
