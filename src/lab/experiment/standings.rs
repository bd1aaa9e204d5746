//! The players' ratings, in groups that games link.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Serialize;

use super::Experiment;
use crate::lab::statistics::{Estimate, Rivalry, rating_intervals, ratings};

#[derive(Debug, Serialize)]
pub struct Standing {
    pub player: String,
    pub rating: Estimate,
    pub games: f64,
}

pub(super) fn standings(experiment: &Experiment, mut rivalries: Vec<Rivalry>) -> Vec<Vec<Standing>> {
    // A cell and its reverse are the same games.
    let (mut seen, players) = (BTreeSet::new(), experiment.entrants.len());
    rivalries
        .retain(|&Rivalry { players: [a, b], games, .. }| a != b && games > 0.0 && seen.insert([a.min(b), a.max(b)]));
    let mut group_of: Vec<usize> = (0..players).collect();
    for rivalry in &rivalries {
        let [kept, merged] = rivalry.players.map(|player| group_of[player]);
        group_of.iter_mut().filter(|group| **group == merged).for_each(|group| *group = kept);
    }
    let rate = |group: &usize| {
        let members: Vec<usize> = (0..players).filter(|&player| group_of[player] == *group).collect();
        let renumber = |it: &Rivalry| {
            let [a, b] = it.players.map(|player| members.binary_search(&player).ok());
            Some(Rivalry { players: [a?, b?], ..*it })
        };
        let own: Vec<Rivalry> = rivalries.iter().filter_map(renumber).collect();
        let standing = |(place, rating): (usize, Estimate)| Standing {
            player: experiment.entrants[members[place]].label.clone(),
            rating,
            games: own.iter().filter(|it| it.players.contains(&place)).map(|it| it.games).sum(),
        };
        let intervals = rating_intervals(&ratings(members.len(), &own), &own);
        let mut standings: Vec<Standing> = intervals.into_iter().enumerate().map(standing).collect();
        standings.sort_by(|a, b| b.rating.value.total_cmp(&a.rating.value));
        standings
    };
    let mut groups: Vec<_> = BTreeSet::from_iter(&group_of).into_iter().map(rate).filter(|it| it.len() > 1).collect();
    groups.sort_by_key(|group| Reverse(group.len()));
    groups
}
