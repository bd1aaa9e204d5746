//! An evolution's file: what evolves, against whom, and for how long.

use crate::base::{Milli, TICKS_PER_MINUTE};
use crate::commander::MOST_CASES;
use crate::files::{Checker, settings};
use crate::lab::pool::{Settings, Terms};

const LONGEST_LIST: usize = 200;
/// The top of the range of each `generations` below.
pub(super) const MOST_GENERATIONS: u32 = 10_000;

settings! {
    pub struct EvolutionConfig {
        /// What the evolved files call themselves.
        name: String = "Evolved".to_owned();
        /// What they say of themselves.
        about: String = String::new();
        /// The players that the first generation is mutated from. What does not evolve comes from the first.
        seeds: Vec<String> = Vec::new();
        /// Every number under one of these paths evolves. Each starts with `commander` or `personality`.
        genes: Vec<String> = vec!["commander.priorities".to_owned()];
        /// Each game is against the next of these.
        opponents: Vec<String> = Vec::new();
        /// The maps that generations play on.
        training: Vec<String> = Vec::new();
        /// The maps on which the winner is chosen from the finalists.
        acceptance: Vec<String> = Vec::new();
        /// How each match is played.
        terms: Terms = Terms::default();
        /// The same seed gives the same evolution.
        seed: u32 = 1, in 0..=2_000_000_000;
        /// Raising this, or the two counts for the finals, goes on in the same folder.
        generations: u32 = 20, in 1..=10_000;
        /// The least and the most individuals. It starts midway, shrinks with progress, and grows without.
        population: [u32; 2] = [12, 24], in 4..=500;
        /// The games that each plays in a generation.
        games: u32 = 10, in 1..=1000;
        /// The standard deviation of a mutation, as a share of the number.
        mutation: Milli = Milli::new(0.25), in 0..=2;
        /// The chance that a child's gene mutates.
        mutation_rate: Milli = Milli::new(0.3), in 0..=1;
        /// What was destroyed counts this much more than the rest of the score.
        kill_bonus: Milli = Milli::new(0.3), in 0..=10;
        /// A winner's score counts this much more.
        win_bonus: Milli = Milli::new(0.3), in 0..=10;
        /// With fewer reactions than this for each hour of a unit's life, fitness falls in proportion.
        least_reactions: Milli = Milli::ZERO, in 0..=1000;
        /// After the generations above, each of these breeds a specialist, which joins the finalists.
        niches: Vec<Niche> = Vec::new();
        /// The most individuals from the generations above that go to the finals, and into the case base.
        finalists: u32 = 6, in 1..=64;
        /// The games that each finalist plays on the acceptance maps.
        final_games: u32 = 60, in 1..=2500;
    } and check_lists
}

settings! {
    pub struct Niche {
        /// What a spectator sees its specialist called.
        name: String = String::new();
        /// An earlier niche whose specialist it starts from. Without one, it starts from the all-rounder.
        from: String = String::new();
        /// It also starts from that profile with these genes changed, by path.
        set: Settings = Settings::new();
        /// The minute at which it takes over from that profile. With 0, it plays from the start.
        after: u32 = 0, in 0..=300;
        /// Each game is against the next of these.
        opponents: Vec<String> = Vec::new();
        /// The maps that its generations play on.
        training: Vec<String> = Vec::new();
        /// With more than 0, the profile that it starts from first plays this many games there.
        trials: u32 = 0, in 0..=10_000;
        /// Its generations then replay only this many of them: the worst that lasted until `after`.
        rematches: u32 = 80, in 1..=10_000;
        /// Raising this goes on in the same folder.
        generations: u32 = 4, in 1..=10_000;
    } and check_lists
}

fn check_length(checker: &mut Checker, name: &'static str, list: &[String]) {
    if !(1..=LONGEST_LIST).contains(&list.len()) {
        checker.refuse(name, format!("has {} entries; allowed: 1 to {LONGEST_LIST}", list.len()));
    }
}

impl Niche {
    fn check_lists(&self, checker: &mut Checker) {
        check_length(checker, "opponents", &self.opponents);
        check_length(checker, "training", &self.training);
    }
}

impl EvolutionConfig {
    fn check_lists(&self, checker: &mut Checker) {
        let Self { seeds, genes, opponents, training, acceptance, niches, .. } = self;
        let names = ["seeds", "genes", "opponents", "training", "acceptance"];
        for (name, list) in names.into_iter().zip([seeds, genes, opponents, training, acceptance]) {
            check_length(checker, name, list);
        }
        let take_overs = niches.iter().filter(|niche| niche.after > 0).count();
        if niches.len() + take_overs + self.finalists as usize > MOST_CASES {
            checker
                .refuse("niches", format!("with the finalists, these are more than the {MOST_CASES} cases that fit"));
        }
        for (index, Niche { name, from, after, .. }) in niches.iter().enumerate().take(MOST_CASES) {
            let is_earlier = |wanted: &String| niches[..index].iter().any(|niche| niche.name == *wanted);
            checker.within("niches", |checker| {
                checker.within(index, |checker| {
                    if name.is_empty() || is_earlier(name) {
                        checker.refuse("name", "each niche needs a name of its own");
                    } else if !from.is_empty() && !is_earlier(from) {
                        checker.refuse("from", format!("no niche above this one is called `{from}`"));
                    } else if *after > 0 && genes.iter().any(|path| path.starts_with("personality")) {
                        checker.refuse(
                            "after",
                            "only a commander can change in mid-match, but `genes` names a personality",
                        );
                    }
                })
            });
        }
        let is_trained_on = |map| training.contains(map) || niches.iter().any(|niche| niche.training.contains(map));
        if let Some(index) = acceptance.iter().position(is_trained_on) {
            checker.within("acceptance", |checker| {
                checker.refuse(index, "is also a training map, so it would prove nothing")
            });
        }
        if self.population[0] > self.population[1] {
            checker.refuse("population", "write the lower number first");
        }
    }

    /// The tick limit counts from the minute at which a profile takes over.
    pub(super) fn terms_after(&self, minute: u32) -> Terms {
        Terms { ticks: self.terms.ticks + minute * TICKS_PER_MINUTE, ..self.terms.clone() }
    }

    /// Without the counts that can be raised later.
    pub(super) fn identity(&self) -> Self {
        let niches = self.niches.iter().map(|niche| Niche { generations: 1, ..niche.clone() }).collect();
        Self { generations: 1, finalists: 1, final_games: 1, niches, ..self.clone() }
    }
}
