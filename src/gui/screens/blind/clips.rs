//! Making a pair of clips that differ only in whether the judged commander has emotions.

use anyhow::{Result, anyhow};

use crate::base::{Cell, TICKS_PER_MINUTE, TICKS_PER_SECOND, TeamId, Tick};
use crate::colony::{Doing, UnitKind};
use crate::files::Library;
use crate::game::{Alliances, Match, Playback, Player, Setup};
use crate::runtime::TeamView;

/// The clip shows only what this team sees, so the judged team's flags, rallies and reports stay hidden.
pub const WITNESS: TeamId = TeamId(0);
pub const MAP: &str = "skirmish";
const COMMANDERS: [&str; 3] = ["strategist", "rusher", "plodder"];
const PERSONALITIES: [&str; 3] = ["steady", "hothead", "timid"];
const NUMB: &str = "numb";
/// A clip begins this long before the first battle, and lasts this long.
const RUN_UP: Tick = 6 * TICKS_PER_SECOND;
pub const LENGTH: Tick = 36 * TICKS_PER_SECOND;
/// Each team begins with this many workers and warriors, so that a battle comes soon.
const START: (u16, u16) = (16, 10);
/// A battle has this many of the judged team's warriors in sight, and this many of them striking.
const BATTLE: (usize, usize) = (5, 2);
const LATEST_BATTLE: Tick = 20 * TICKS_PER_MINUTE;
const MOST_TRIES: u64 = 5;

pub struct Clip {
    pub playback: Playback,
    pub first: Tick,
    pub battle: Cell,
}

/// What a pair was made from.
#[derive(Clone, Copy, Debug)]
pub struct Pairing {
    pub seed: u64,
    pub commander: &'static str,
    pub personality: &'static str,
    /// Which of the two clips has the emotional commander.
    pub emotional: usize,
}

pub struct Pair {
    pub pairing: Pairing,
    pub clips: [Clip; 2],
}

fn battle_in(game: &Match) -> Option<Cell> {
    let mut judged = TeamView::new(game, Some(WITNESS)).units();
    judged.retain(|it| it.unit.team != WITNESS && it.unit.kind == UnitKind::Warrior);
    let striking = || judged.iter().filter(|it| matches!(it.activity.doing, Doing::Striking(_)));
    striking().map(|it| it.unit.cell).min().filter(|_| judged.len() >= BATTLE.0 && striking().count() >= BATTLE.1)
}

impl Pairing {
    /// Any eighteen seeds in a row give every commander and personality in both orders.
    fn of(seed: u64) -> Self {
        let index = (seed % 18) as usize;
        let (commander, personality) = (COMMANDERS[index / 2 % 3], PERSONALITIES[index / 6]);
        Self { seed, commander, personality, emotional: index % 2 }
    }

    /// `None` if the match has no battle to show. The built-in files keep one person's answers like another's.
    fn film(self, clip: usize) -> Result<Option<Clip>> {
        let library = Library::BUILT_IN;
        let personality = if clip == self.emotional { self.personality } else { NUMB };
        let players = [(COMMANDERS[0], NUMB), (self.commander, personality)].map(|(commander, personality)| Player {
            commander: Some(commander.into()),
            ..Player::person(personality)
        });
        let map = crate::map::load(&library, MAP)?.map;
        // Only an emotional team could have a champion, or quit in a rage.
        let mut setup = Setup::with_champions(&library, map, &players, &Alliances::default(), false)?;
        (setup.seed, setup.rage_quits) = (self.seed, false);
        (setup.rules.start.workers, setup.rules.start.warriors) = START;
        let mut game = Match::new(&setup);
        game.start_recording();
        let battle = loop {
            if let Some(battle) = battle_in(&game) {
                break battle;
            } else if game.tick() >= LATEST_BATTLE || game.outcome().is_some() {
                return Ok(None);
            }
            game.run_until(game.tick() + TICKS_PER_SECOND);
        };
        let first = game.tick().saturating_sub(RUN_UP);
        (game.tick()..first + LENGTH).for_each(|_| game.step());
        let mut playback = game.replay()?;
        playback.seek(first)?;
        Ok(Some(Clip { playback, first, battle }))
    }
}

impl Pair {
    /// Plays two matches, so it takes a moment.
    pub fn make(seed: u64) -> Result<Self> {
        for pairing in (seed..seed + MOST_TRIES).map(Pairing::of) {
            if let (Some(first), Some(second)) = (pairing.film(0)?, pairing.film(1)?) {
                return Ok(Self { pairing, clips: [first, second] });
            }
        }
        Err(anyhow!("none of {MOST_TRIES} pairs of matches came to a battle"))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_order_of_the_clips_tells_nothing() {
        let draws = (1000..1018).map(Pairing::of).map(|it| (it.commander, it.personality, it.emotional));
        assert_eq!(draws.collect::<BTreeSet<_>>().len(), COMMANDERS.len() * PERSONALITIES.len() * 2);
    }

    #[test]
    fn a_pair_has_one_emotional_commander_and_two_clips_of_one_length() {
        let Pair { pairing, clips } = Pair::make(3).unwrap();
        for (index, clip) in clips.iter().enumerate() {
            let game = clip.playback.game();
            assert_eq!(game.personality(TeamId(1)).commander.enabled, index == pairing.emotional);
            assert!(!game.personality(WITNESS).commander.enabled && game.champion(TeamId(1)).is_none());
            assert_eq!(clip.playback.replay().last_tick() - game.tick(), LENGTH);
        }
    }
}
