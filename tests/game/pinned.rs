//! Whole matches whose hashes are tied to the simulation's version. Their files are frozen, so only code moves them.

use moodswarm::game::SIMULATION;
use rayon::prelude::*;

use crate::scene::*;
use crate::stored_files::stored;

#[test]
fn the_pinned_matches_end_with_their_hashes() {
    let listing = include_str!("fixtures/pinned.txt");
    let of_this_version = listing.lines().filter_map(|line| line.strip_prefix(&format!("{SIMULATION} ")));
    let pinned: Vec<_> = of_this_version.map(|line| line.split_once(' ').unwrap()).collect();
    assert!(pinned.len() >= 3, "fixtures/pinned.txt has no matches for simulation {SIMULATION}");
    let play = |&(_, terms): &(_, &str)| json(stored(), &format!("--data data match {terms} --json"))["hash"].clone();
    assert_eq!(
        pinned.par_iter().map(play).collect::<Vec<_>>(),
        pinned.iter().map(|&(hash, _)| hash).collect::<Vec<_>>(),
        "matches play differently; if that is meant, raise SIMULATION and pin these hashes to it"
    );
}
