//! Controls in which a commander has feelings, but none that answer to what happens to it.

use std::str::FromStr;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::base::{Clock, Dice, Milli, Purpose, TICKS_PER_SECOND, TeamId, Tick};
use crate::commander::emotions::Feelings;
use crate::game::{Command, Match, Setup};

/// `Random` shuffles stretches of this many seconds.
const STRETCH: usize = 20;
/// `Timer` borrows from the match whose seed is this much higher. No experiment has such a seed.
const OTHER_SEED: u64 = 1 << 40;

/// Each starts from a match that the commander played with its own feelings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Source {
    /// Their mean, throughout.
    Constant,
    /// Their course in a match of another seed.
    Timer,
    /// Their course, cut up and shuffled.
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Borrowing {
    pub team: TeamId,
    pub source: Source,
}

/// For each team that borrows, its feelings second by second. They begin again if the match outlasts them.
#[derive(Debug, Default)]
pub struct BorrowedFeelings(Vec<(TeamId, Vec<Feelings>)>);

impl FromStr for Borrowing {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(team, source): (&str, &str)| {
            Some(Self { team: TeamId(team.trim().parse().ok()?), source: source.trim().parse().ok()? })
        };
        text.split_once(':').and_then(parse).ok_or("write a team and constant, timer or random, as in 0:timer")
    }
}

impl BorrowedFeelings {
    /// Plays the matches that lend them, and then makes those commanders deaf to events.
    pub fn prepare(setup: &mut Setup, all: &[Borrowing], end: Tick) -> Result<Self> {
        let courses = all.iter().map(|&it| Ok((it.team, course(setup.clone(), it, end)?))).collect::<Result<_>>()?;
        for Borrowing { team, .. } in all {
            let own = &mut setup.seats_mut()[team.index()].personality.commander.sensitivity;
            [own.happiness, own.sadness, own.anger, own.fear] = [Milli::ZERO; 4];
        }
        Ok(Self(courses))
    }

    /// Call it before each tick.
    pub fn lend(&self, game: &mut Match) {
        let tick = game.tick();
        for (team, course) in self.0.iter().filter(|_| tick.is_multiple_of(TICKS_PER_SECOND)) {
            game.give(Command::SetFeelings(*team, course[(tick / TICKS_PER_SECOND) as usize % course.len()]));
        }
    }
}

fn course(mut setup: Setup, Borrowing { team, source }: Borrowing, end: Tick) -> Result<Vec<Feelings>> {
    setup.seed = setup.seed.wrapping_add(if source == Source::Timer { OTHER_SEED } else { 0 });
    let mut game = Match::new(&setup);
    let mut felt = Vec::from_iter(game.of_commander::<Feelings>(team).copied());
    ensure!(!felt.is_empty(), "team {} has no commander with emotions, so it can borrow none", team.0);
    while game.tick() < end && game.outcome().is_none() {
        game.run_until(game.tick() + TICKS_PER_SECOND);
        felt.extend(game.of_commander::<Feelings>(team));
    }
    Ok(match source {
        Source::Constant => vec![Feelings::mean(&felt)],
        Source::Timer => felt,
        Source::Random => {
            let mut dice = Dice::new(Clock { seed: setup.seed, tick: 0 }, team.0.into(), Purpose::Reaction);
            let mut stretches: Vec<&[Feelings]> = felt.chunks(STRETCH).collect();
            stretches.sort_by_cached_key(|_| dice.roll());
            stretches.concat()
        }
    })
}
