//! The expected values come from SciPy and statsmodels.

use moodswarm::lab::statistics::{Estimate, Rivalry, RunningMean, ratings};

fn assert_near(found: Option<Estimate>, expected: [f64; 3]) {
    let Estimate { value, low, high } = found.unwrap();
    assert!([value, low, high].iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6), "{found:?}");
}

#[test]
fn a_mean_has_students_interval() {
    // scipy.stats.t.interval
    let tally: RunningMean = [12.5, -3.0, 7.25, 0.0, 41.0, 18.5, -9.75].into_iter().collect();
    assert_near(tally.estimate(), [9.5, -6.087_492_475, 25.087_492_475]);
    assert_eq!(RunningMean::from_iter([1.0]).estimate(), None);
}

#[test]
fn a_win_rate_has_wilsons_interval_for_the_games_that_its_pairs_are_worth() {
    // statsmodels.stats.proportion.proportion_confint, for 69.76, 100, 20 and 50 games.
    let cases = [
        ([30, 12, 8], [0.72, 0.605_302_254, 0.811_733_804]),
        ([10, 35, 5], [0.55, 0.452_446_030, 0.643_854_620]),
        ([20, 0, 0], [1.0, 0.838_874_842, 1.0]),
        ([30, 0, 20], [0.6, 0.461_814_377, 0.723_916_103]),
    ];
    for ([both, one, neither], expected) in cases {
        let pairs: RunningMean = [vec![1.0; both], vec![0.5; one], vec![0.0; neither]].concat().into_iter().collect();
        assert_near(pairs.win_rate(), expected);
    }
}

#[test]
fn ratings_maximise_the_bradley_terry_likelihood() {
    // scipy.optimize.minimize, with each player's drawn game against 1500.
    let games = [([0, 1], 40.0, 28.0), ([1, 2], 40.0, 25.0), ([0, 2], 20.0, 20.0), ([2, 3], 10.0, 4.5)];
    let found = ratings(4, &games.map(|(players, games, points)| Rivalry { players, games, points }));
    assert!(found.iter().zip([1708.410, 1510.123, 1377.116, 1419.942]).all(|(a, b)| (a - b).abs() < 0.01), "{found:?}");
}

#[test]
fn two_even_players_ratings_have_the_binomial_interval() {
    let games = [Rivalry { players: [0, 1], games: 400.0, points: 200.0 }];
    let found = moodswarm::lab::statistics::rating_intervals(&ratings(2, &games), &games);
    // Their gap has a standard error of 2/√400 logits, and each is half of it from the mean.
    let reach = 1.96 * 0.05 * 400.0 / 10f64.ln();
    assert!(found.iter().all(|it| (it.high - it.value - reach).abs() < 0.05), "{found:?}");
}
