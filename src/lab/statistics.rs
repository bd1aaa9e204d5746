//! Intervals and ratings.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

/// A running mean and variance.
#[derive(Clone, Copy, Debug, Default)]
pub struct RunningMean {
    count: f64,
    mean: f64,
    /// The sum of squared deviations.
    spread: f64,
}

/// A value with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl RunningMean {
    pub fn add(&mut self, value: f64) {
        let deviation = value - self.mean;
        self.count += 1.0;
        self.mean += deviation / self.count;
        self.spread += deviation * (value - self.mean);
    }

    pub fn count(&self) -> usize {
        self.count as usize
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0.0).then_some(self.mean)
    }

    fn variance_of_mean(&self) -> f64 {
        self.spread / (self.count - 1.0) / self.count
    }

    /// Student's interval, which takes two values or more.
    pub fn estimate(&self) -> Option<Estimate> {
        let reach =
            StudentsT::new(0.0, 1.0, self.count - 1.0).ok()?.inverse_cdf(0.975) * self.variance_of_mean().sqrt();
        Some(Estimate { value: self.mean, low: self.mean - reach, high: self.mean + reach })
    }

    /// For values that are each the mean points of one seed's two games. It is Wilson's interval for
    /// as many independent games as would vary so much, but no fewer than the pairs nor more than
    /// the games. Where the pairs do not vary, it takes the pairs.
    pub fn win_rate(&self) -> Option<Estimate> {
        let rate = self.mean()?;
        let games = match self.spread > 1e-9 {
            true => (rate * (1.0 - rate) / self.variance_of_mean()).clamp(self.count, 2.0 * self.count),
            false => self.count,
        };
        let pull = Z * Z / games;
        let (centre, reach) = (rate + pull / 2.0, Z * ((rate * (1.0 - rate) + pull / 4.0) / games).sqrt());
        Some(Estimate {
            value: rate,
            low: ((centre - reach) / (1.0 + pull)).max(0.0),
            high: ((centre + reach) / (1.0 + pull)).min(1.0),
        })
    }
}

impl FromIterator<f64> for RunningMean {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut tally = Self::default();
        values.into_iter().for_each(|value| tally.add(value));
        tally
    }
}

/// The games between two players, and the first one's points from them.
#[derive(Clone, Copy, Debug)]
pub struct Rivalry {
    pub players: [usize; 2],
    pub games: f64,
    pub points: f64,
}

/// Bradley–Terry strengths on the Elo scale, where 400 more is odds of ten to one. Each player is
/// also given one drawn game with a player of 1500, which keeps a clean sweep finite.
pub fn ratings(players: usize, rivalries: &[Rivalry]) -> Vec<f64> {
    let mut strengths = vec![1.0; players];
    // Zermelo's iteration.
    for _ in 0..1_000_000 {
        let mut sums: Vec<(f64, f64)> = strengths.iter().map(|strength| (0.5, 1.0 / (strength + 1.0))).collect();
        for &Rivalry { players: [a, b], games, points } in rivalries.iter().filter(|it| it.players[0] != it.players[1])
        {
            for (player, points) in [(a, points), (b, games - points)] {
                sums[player] = (sums[player].0 + points, sums[player].1 + games / (strengths[a] + strengths[b]));
            }
        }
        let next: Vec<f64> = sums.iter().map(|(points, weight)| points / weight).collect();
        let has_settled = next.iter().zip(&strengths).all(|(new, old)| (new / old - 1.0).abs() < 1e-10);
        strengths = next;
        if has_settled {
            break;
        }
    }
    strengths.iter().map(|strength| 1500.0 + 400.0 * strength.log10()).collect()
}

/// Each rating's distance from the players' mean, from the curvature of the likelihood. Games must link them all.
pub fn rating_intervals(ratings: &[f64], rivalries: &[Rivalry]) -> Vec<Estimate> {
    let (players, scale) = (ratings.len(), 400.0 / std::f64::consts::LN_10);
    let information = |gap: f64| 0.25 / (gap / scale / 2.0).cosh().powi(2);
    let mut matrix = vec![vec![0.0; players]; players];
    ratings.iter().enumerate().for_each(|(player, rating)| matrix[player][player] = information(rating - 1500.0));
    for &Rivalry { players: [a, b], games, .. } in rivalries {
        for (row, column, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
            matrix[row][column] += sign * games * information(ratings[a] - ratings[b]);
        }
    }
    let covariance = invert(matrix);
    let means: Vec<f64> = covariance.iter().map(|row| row.iter().sum::<f64>() / players as f64).collect();
    let mean = means.iter().sum::<f64>() / players as f64;
    let estimate = |(player, &value): (usize, &f64)| {
        let reach = Z * scale * (covariance[player][player] - 2.0 * means[player] + mean).max(0.0).sqrt();
        Estimate { value, low: value - reach, high: value + reach }
    };
    ratings.iter().enumerate().map(estimate).collect()
}

/// Gauss–Jordan. A positive definite matrix needs no pivoting.
fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let mut row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut row[pivot], 1.0);
        row.iter_mut().for_each(|it| *it /= divisor);
        for other in matrix.iter_mut().filter(|it| !it.is_empty()) {
            let factor = std::mem::take(&mut other[pivot]);
            other.iter_mut().zip(&row).for_each(|(it, by)| *it -= factor * by);
        }
        matrix[pivot] = row;
    }
    matrix
}
