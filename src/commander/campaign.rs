//! The plan for an attack: gather outside the enemy's town, go in, and pull out if it goes badly.

use serde::{Deserialize, Serialize};

use super::emotions::{Feared, Stance};
use super::routes::{Mobility, route};
use super::situation::Situation;
use super::{Drive, Intel};
use crate::base::{Cell, EmployerId, Milli, Rect, Tick, Torus};
use crate::colony::{BuildingKind, Colony, Flag, FlagKind, FlagStance, Sighting};
use crate::emotion::{Banner, LeverKind};
use crate::map::Resource;

/// The way to the enemy is worked out again this often.
const SURVEY_PERIOD: Tick = 400;
/// The army gathers this far from the nearest known enemy building.
const STAND_OFF: u32 = 12;
/// The ticks allowed for gathering, for each step of the way.
const GATHER_TICKS_PER_STEP: Tick = 22;
/// An assault that has gained nothing for this long is called off.
const STALEMATE: Tick = 2000;
/// The army rests for this long between attacks.
const REST: Tick = 600;
/// How long the army falls back before it is dismissed.
const RETREAT: Tick = 400;
/// Even in a rage it does not attack with fewer.
const FEWEST_RAGING: u32 = 4;
/// How far from the flag the fight is judged.
const FIELD: u16 = 9;
/// Its warriors stand guard this many steps along the way to the enemy.
const GUARD_STEPS: usize = 14;
/// An army that marched farther than this would be hungry when it came.
pub(super) const LONGEST_MARCH: u32 = 130;
/// It does not set out while more than this share of its warriors is shaken.
const TOO_SHAKEN: Milli = Milli::new(0.4);
/// For this long after it has seen a large part of the enemy's army break, it makes do with this share of an army.
const FOLLOW_UP: (Tick, Milli) = (750, Milli::new(0.65));

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Campaign {
    pub stage: Stage,
    /// When the stage began, or the assault last gained something.
    pub since: Tick,
    /// The warriors that set out.
    pub size: u32,
    /// Attacks in a row that razed nothing.
    pub failures: u32,
    razed: u32,
    target: Option<EmployerId>,
    pub(super) way: Option<Way>,
    surveyed_at: Option<Tick>,
    /// When it last saw a large part of the enemy's army break.
    #[serde(default)]
    saw_rout_at: Option<Tick>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    #[default]
    Home,
    Gathering(Cell),
    Assault(Cell),
    /// Its feelings have called the army back to a swarm.
    Retreat(Cell),
}

/// The landmarks on the way to the enemy.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Way {
    pub mobility: Mobility,
    pub steps: u32,
    pub guard_post: Cell,
    pub camp: Cell,
    /// The first plant in the way, if it must be cleared.
    pub thicket: Option<Cell>,
    /// The first enemy building in the way, if it must be razed.
    pub gate: Option<EmployerId>,
}

impl Campaign {
    /// Whether every place that it has in mind is on the map.
    pub(super) fn lies_within(&self, torus: Torus) -> bool {
        let flag = match self.stage {
            Stage::Home => None,
            Stage::Gathering(cell) | Stage::Assault(cell) | Stage::Retreat(cell) => Some(cell),
        };
        let landmarks = self.way.iter().flat_map(|way| [Some(way.guard_post), Some(way.camp), way.thicket]);
        landmarks.chain([flag]).flatten().all(|cell| torus.holds(cell))
    }

    /// The skill that its flag asks for.
    fn least_skill(situation: &Situation) -> u8 {
        let taught = situation.all(BuildingKind::Barracks).map(|(_, barracks)| barracks.level).max();
        let patience = if situation.emotion_effects.stance == Some(Stance::Aggressive) { 1 } else { u8::MAX };
        situation.doctrine.war.least_skill.min(taught.unwrap_or(0)).min(patience)
    }

    /// The warriors that could go.
    pub(super) fn army(&self, situation: &Situation) -> u32 {
        let (skill, must_swim) = (Self::least_skill(situation), self.way.is_some_and(|way| way.mobility.swims));
        situation.warriors.iter().filter(|warrior| warrior.skill >= skill && (warrior.swims || !must_swim)).count()
            as u32
    }

    /// The warriors that it wants before it goes.
    pub(super) fn army_needed(&self, situation: &Situation, intel: &Intel) -> u32 {
        let war = &situation.doctrine.war;
        let usual = situation
            .emotion_effects
            .want(Drive::Conquest, situation.difficulty.scale(war.attacks_with.at(situation.now)))
            .max(1);
        let for_the_odds = (war.odds.of(intel.enemy_warriors().into()) as u32).min(2 * usual);
        for_the_odds.max(usual + war.caution.of((usual * self.failures.min(4)).into()) as u32)
    }

    /// Follows events, and gives the flag that the army should now have.
    pub(super) fn advance(&mut self, situation: &Situation, intel: &Intel) -> Option<Flag> {
        let (now, war) = (situation.now, &situation.doctrine.war);
        let target = self.choose_target(situation);
        let enemies = situation.reading.iter().flat_map(|it| &it.enemies);
        let broken: u32 = enemies.filter(|it| it.banner == Banner::Broken).map(|it| it.size).sum();
        self.saw_rout_at = if 3 * broken > intel.enemy_warriors().max(12) { Some(now) } else { self.saw_rout_at };
        if self.surveyed_at.is_none_or(|when| when + SURVEY_PERIOD <= now) {
            self.way = target.and_then(|target| survey(situation, target.rect));
            self.surveyed_at = Some(now);
        }
        let (Some(target), Some(way)) = (target, self.way) else {
            self.go_home(now);
            return None;
        };
        let (emotion_effects, torus) = (situation.emotion_effects, situation.colony.torus);
        let mut objective = torus.centre(target.rect);
        if let (Stage::Assault(army), Some(Feared::Warriors)) = (self.stage, emotion_effects.focus) {
            objective = situation
                .enemy_warriors_at(army, FIELD)
                .min_by_key(|&cell| torus.distance_squared(cell, army))
                .unwrap_or(objective);
        }
        let is_far_afield = |cell| torus.distance(cell, situation.refuge_from(cell)) > u32::from(FIELD);
        match self.stage {
            Stage::Gathering(_) | Stage::Assault(_)
                if let Some(battle) = emotion_effects.retreats_from.filter(|&cell| is_far_afield(cell)) =>
            {
                (self.stage, self.since) = (Stage::Retreat(situation.refuge_from(battle)), now);
            }
            Stage::Retreat(_) if self.since + RETREAT > now => {}
            Stage::Retreat(_) => self.go_home(now),
            _ if emotion_effects.acts(Stance::Passive) => self.go_home(now),
            Stage::Home => {
                let (army, needed) = (self.army(situation), self.army_needed(situation, intel));
                // A colony that cannot grow its army any further uses the one that it has.
                let has_waited = self.since + 10 * REST <= now && 2 * army >= needed;
                let follows_up = self.saw_rout_at.is_some_and(|when| now < when + FOLLOW_UP.0)
                    && i64::from(army) >= FOLLOW_UP.1.of(needed.into());
                let is_rested = self.since + REST <= now
                    && situation.reading.as_ref().is_none_or(|it| it.shaken <= TOO_SHAKEN || has_waited);
                let is_ready = is_rested && (army >= needed || has_waited || follows_up);
                let lashes_out =
                    emotion_effects.acts(Stance::Aggressive) && emotion_effects.dares && army >= FEWEST_RAGING;
                if way.thicket.is_none()
                    && (way.steps <= LONGEST_MARCH || !situation.is_on_a_large_map())
                    && (is_ready || lashes_out)
                {
                    (self.stage, self.since, self.size, self.razed) = (Stage::Gathering(way.camp), now, army, 0);
                }
            }
            Stage::Gathering(camp) => {
                let gathered = situation.ready_warriors_near(camp, FIELD.into());
                let is_late = self.since + 200 + way.steps * GATHER_TICKS_PER_STEP <= now;
                if self.is_losing(situation, camp) && (is_late || gathered > 0 && self.since + REST <= now) {
                    self.go_home(now);
                } else if is_late || i64::from(gathered) >= war.gathers.of(self.size.into()) {
                    (self.stage, self.since) = (Stage::Assault(objective), now);
                }
            }
            Stage::Assault(cell)
                if self.since + STALEMATE <= now || self.since + 250 <= now && self.is_losing(situation, cell) =>
            {
                self.go_home(now);
            }
            Stage::Assault(_) => self.stage = Stage::Assault(objective),
        }
        let (Stage::Gathering(cell) | Stage::Assault(cell) | Stage::Retreat(cell)) = self.stage else { return None };
        let flag = Flag::new(FlagKind::War, cell, situation.colony.rules);
        let holds = !matches!(self.stage, Stage::Assault(_)) && situation.may_pull(LeverKind::Hold);
        Some(Flag {
            stance: if holds { FlagStance::Hold } else { FlagStance::Assault },
            radius: flag.radius + u16::from(self.size > 25),
            least_skill: Self::least_skill(situation),
            ..flag
        })
    }

    fn is_losing(&self, situation: &Situation, at: Cell) -> bool {
        let (ours, theirs) =
            (situation.ready_warriors_near(at, u32::from(FIELD) + 5), situation.enemy_warriors_near(at, FIELD));
        let by_banners = match situation.banners_near(at, u32::from(FIELD) + 5) {
            Some([Some(Banner::Broken), _]) => Some(!situation.may_pull(LeverKind::Rally)),
            Some([Some(_), Some(Banner::Wavering | Banner::Broken)]) => Some(false),
            _ => None,
        };
        let by_heads = i64::from(ours) < situation.doctrine.war.withdraws_at.of(theirs.into());
        !situation.emotion_effects.fights_on && by_banners.unwrap_or(by_heads)
    }

    pub(super) fn go_home(&mut self, now: Tick) {
        if self.stage != Stage::Home {
            self.failures = if self.razed == 0 { self.failures + 1 } else { self.failures / 2 };
            (self.stage, self.since, self.target, self.surveyed_at) = (Stage::Home, now, None, None);
        }
    }

    /// Keeps to its target until that is gone, and then takes the best one nearby.
    fn choose_target(&mut self, situation: &Situation) -> Option<Sighting> {
        let find =
            |id: EmployerId| situation.enemy_buildings().find(|&(other, _)| other == id).map(|(_, sighting)| sighting);
        if let Some(gate) = self.way.and_then(|way| way.gate).and_then(find) {
            return Some(gate);
        }
        let Stage::Assault(army) = self.stage else {
            return self.nearest_prize(situation, situation.frontier().corner);
        };
        self.target.and_then(find).or_else(|| {
            self.razed += 1;
            (self.since, self.surveyed_at) = (situation.now, None);
            self.nearest_prize(situation, army)
        })
    }

    fn nearest_prize(&mut self, situation: &Situation, from: Cell) -> Option<Sighting> {
        let detour = |(id, sighting): &(EmployerId, Sighting)| {
            let dislike = match sighting.kind {
                _ if !sighting.finished => 29,
                kind if Some(kind) == situation.emotion_effects.focus.map(source_of) => 0,
                BuildingKind::Inn | BuildingKind::Tower => 20,
                BuildingKind::Swarm => 22,
                BuildingKind::Wall => 120,
                _ => 26,
            };
            // After a failure it tries another door, in case that one could not be reached.
            let whim = id.0.wrapping_mul(self.failures).wrapping_mul(2_654_435_761) >> 28;
            situation.colony.torus.gap(from, sighting.rect)
                + dislike
                + whim
                + situation.dread_at(sighting.rect.corner) as u32 / 8
        };
        let prize = situation.enemy_buildings().min_by_key(detour);
        self.target = prize.map(|(id, _)| id);
        prize.map(|(_, sighting)| sighting)
    }
}

/// The building that a feared thing is, or comes from.
fn source_of(feared: Feared) -> BuildingKind {
    match feared {
        Feared::Warriors => BuildingKind::Barracks,
        Feared::Towers => BuildingKind::Tower,
        Feared::Raiders => BuildingKind::School,
    }
}

fn survey(situation: &Situation, target: Rect) -> Option<Way> {
    let Colony { torus, land, .. } = situation.colony;
    let (mobility, cells) = route(situation, situation.town_nearest(target.corner), target)?;
    let is_dry = |cell: &&Cell| !land.water().get(**cell);
    let is_clear_of_enemy =
        |cell: &&Cell| situation.nearest_enemy(**cell).is_none_or(|it| torus.gap(**cell, it) >= STAND_OFF);
    let is_plant = |&cell: &Cell| {
        situation.team.view.known.get(cell)
            && land.covered().get(cell)
            && land.deposit(cell).is_some_and(|it| Resource::PLANTS.contains(&it.resource))
    };
    let building_at =
        |&cell: &Cell| situation.enemy_buildings().find(|(_, it)| torus.gap(cell, it.rect) == 0).map(|(id, _)| id);
    let start = *cells.first()?;
    let open = cells.iter().take_while(|cell| building_at(cell).is_none());
    Some(Way {
        mobility,
        steps: cells.len() as u32,
        guard_post: cells
            .iter()
            .take(GUARD_STEPS.min(cells.len() / 3))
            .take_while(is_dry)
            .last()
            .copied()
            .unwrap_or(start),
        camp: cells
            .iter()
            .take_while(is_clear_of_enemy)
            .filter(is_dry)
            .filter(|&&cell| situation.dread_at(cell) < 40)
            .last()
            .copied()
            .unwrap_or(start),
        thicket: open.copied().find(is_plant),
        gate: cells.iter().find_map(building_at).filter(|_| mobility.digs),
    })
}
