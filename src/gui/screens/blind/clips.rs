//! Making a pair of clips that differ only in whether the judged commander feels what befalls it.

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};

use crate::base::{Cell, Milli, TICKS_PER_MINUTE, TICKS_PER_SECOND, TeamId, Tick};
use crate::colony::{Doing, UnitKind};
use crate::commander::emotions::Feelings;
use crate::files::Library;
use crate::game::{Alliances, Command, Match, Playback, Player, Setup};
use crate::runtime::TeamView;

/// The judged team's enemy, which is the same in both clips.
pub const WITNESS: TeamId = TeamId(0);
pub const JUDGED: TeamId = TeamId(1);
const WITNESS_PERSONALITY: &str = "stoic";
pub const MAP: &str = "skirmish";
const COMMANDERS: [&str; 3] = ["strategist", "rusher", "plodder"];
const PERSONALITIES: [&str; 3] = ["eaip", "hothead", "timid"];
const NUMB: &str = "numb";
/// A clip begins with the first battle, and lasts this long unless the match ends: time for a stance, or a quit.
const LENGTH: Tick = 5 * TICKS_PER_MINUTE;
/// Each team begins with this many workers and warriors, so that a battle comes soon.
const START: (u16, u16) = (16, 10);
/// A battle has this many of the judged team's warriors in sight, and this many of them striking.
const BATTLE: (usize, usize) = (5, 2);
const LATEST_BATTLE: Tick = 20 * TICKS_PER_MINUTE;
const MOST_TRIES: u64 = 5;

pub struct Clip {
    pub playback: Playback,
    pub first: Tick,
    pub last: Tick,
    pub battle: Cell,
}

/// What the emotional commander is set beside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, enum_map::Enum)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Numb,
    /// It is given the other clip's feelings, shifted in time. So it acts on them as often, but for no reason.
    Random,
}

/// What a pair was made from.
#[derive(Clone, Copy, Debug)]
pub struct Pairing {
    pub seed: u64,
    pub commander: &'static str,
    pub personality: &'static str,
    pub control: Control,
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
    /// Any 36 seeds in a row give every commander, personality and control, in both orders.
    fn of(seed: u64) -> Self {
        let index = (seed % 36) as usize;
        let (commander, personality) = (COMMANDERS[index / 4 % 3], PERSONALITIES[index / 12]);
        Self {
            seed,
            commander,
            personality,
            control: [Control::Numb, Control::Random][index / 2 % 2],
            emotional: index % 2,
        }
    }

    /// Plays up to the first battle, if there is one. The built-in files keep one person's answers like another's.
    fn run_up(self, personality: &str) -> Result<Option<(Match, Cell)>> {
        let library = Library::BUILT_IN;
        let players =
            [(COMMANDERS[0], WITNESS_PERSONALITY), (self.commander, personality)].map(|(commander, personality)| {
                Player { commander: Some(commander.into()), ..Player::person(personality) }
            });
        let map = crate::map::load(&library, MAP)?.map;
        // Only an emotional team could have a champion.
        let mut setup = Setup::with_champions(&library, map, &players, &Alliances::default(), false)?;
        (setup.seed, setup.rules.start.workers, setup.rules.start.warriors) = (self.seed, START.0, START.1);
        let mut game = Match::new(&setup);
        while game.tick() < LATEST_BATTLE && game.outcome().is_none() {
            if let Some(battle) = battle_in(&game) {
                return Ok(Some((game, battle)));
            }
            game.run_until(game.tick() + TICKS_PER_SECOND);
        }
        Ok(None)
    }

    /// The emotional clip and its control.
    fn film(self) -> Result<Option<[Clip; 2]>> {
        let control = if self.control == Control::Numb { NUMB } else { self.personality };
        let (Some(emotional), Some(mut control)) = (self.run_up(self.personality)?, self.run_up(control)?) else {
            return Ok(None);
        };
        let mut felt = Vec::new();
        let emotional = Clip::film(emotional, |game| felt.extend(game.of_commander::<Feelings>(JUDGED)))?;
        if self.control == Control::Random {
            let mut personality = control.0.personality(JUDGED).clone();
            let own = &mut personality.commander.sensitivity;
            [own.happiness, own.sadness, own.anger, own.fear] = [Milli::ZERO; 4];
            control.0.give(Command::SetPersonality(JUDGED, Box::new(personality)));
        }
        // By a quarter to three quarters of the stretch, so that no feeling is left near its cause.
        let shift = felt.len() / 4 + self.seed as usize / 36 % (felt.len() / 2 + 1);
        let mut borrowed = felt.into_iter().cycle().skip(shift);
        let control = match self.control {
            Control::Numb => Clip::film(control, |_| {})?,
            Control::Random => Clip::film(control, |game| {
                borrowed.next().into_iter().for_each(|it| game.give(Command::SetFeelings(JUDGED, it)))
            })?,
        };
        Ok(Some([emotional, control]))
    }
}

impl Clip {
    fn film((mut game, battle): (Match, Cell), mut each_second: impl FnMut(&mut Match)) -> Result<Self> {
        game.start_recording();
        let first = game.tick();
        while game.tick() < first + LENGTH && game.outcome().is_none() {
            each_second(&mut game);
            game.run_until(game.tick() + TICKS_PER_SECOND);
        }
        Ok(Self { playback: game.replay()?, first, last: game.tick(), battle })
    }
}

impl Pair {
    /// Plays two matches, so it takes a moment.
    pub fn make(seed: u64) -> Result<Self> {
        for pairing in (seed..seed + MOST_TRIES).map(Pairing::of) {
            if let Some(mut clips) = pairing.film()? {
                clips.rotate_right(pairing.emotional);
                return Ok(Self { pairing, clips });
            }
        }
        Err(anyhow!("none of {MOST_TRIES} pairs of matches came to a battle"))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::commander::emotions::EmotionEffects;

    #[test]
    fn the_order_of_the_clips_tells_nothing() {
        let draws = (1000..1036).map(Pairing::of).map(|it| (it.commander, it.personality, it.control, it.emotional));
        assert_eq!(draws.collect::<BTreeSet<_>>().len(), COMMANDERS.len() * PERSONALITIES.len() * 4);
    }

    #[test]
    fn a_numb_control_has_no_emotions() {
        let Pair { pairing, clips } = Pair::make(1).unwrap();
        for (index, clip) in clips.iter().enumerate() {
            let game = clip.playback.game();
            assert_eq!(game.personality(JUDGED).commander.enabled, index == pairing.emotional);
            assert!(game.champion(JUDGED).is_none() && game.tick() == clip.first);
        }
    }

    #[test]
    fn a_random_control_acts_on_feelings_about_as_much_but_at_other_times() {
        let (mut shares, mut differ) = ([0.0; 2], false);
        for seed in [2, 14, 18, 26] {
            let acts = Pairing::of(seed).film().unwrap().unwrap().map(|Clip { mut playback, first, last, .. }| {
                let acts_at = |tick| {
                    playback.seek(tick).unwrap();
                    let effects = playback.game().of_commander::<EmotionEffects>(JUDGED).unwrap();
                    effects.stance.is_some() || effects.scatter > 0 || !effects.ambitions.is_empty()
                };
                (first..last).step_by(100).map(acts_at).collect::<Vec<_>>()
            });
            differ |= acts[0].iter().zip(&acts[1]).any(|(a, b)| a != b);
            for (share, all) in shares.iter_mut().zip(acts) {
                *share += all.iter().filter(|&&it| it).count() as f32 / all.len() as f32 / 4.0;
            }
        }
        assert!(differ && shares[0] > 0.1 && (shares[0] - shares[1]).abs() < 0.15, "{shares:?}");
    }
}
