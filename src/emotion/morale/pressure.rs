//! What presses on a warrior's nerve, and what steadies it.

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::SPIRIT;
use super::fronts::{Front, Member};
use super::groups::{Field, WarriorItem};
use crate::base::Milli;
use crate::colony::{FlagStance, Skill};
use crate::emotion::FULL;

/// Beyond these odds, in thousandths, it gets no worse.
const WORST_ODDS: i64 = 3000;
/// An enemy farther off than this weighs half as much.
const AT_HAND: u32 = 6;
/// The spirit that neither helps nor harms.
const FAIR_SPIRIT: i64 = 60_000;
const MOURNING_REACH: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, enum_map::Enum, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Pressure {
    Odds,
    Flanked,
    Surprised,
    FriendsRunning,
    ChampionFell,
    Horn,
    Wounds,
    Dread,
    Green,
    Shaken,
    Scattered,
    Spirit,
    Temper,
    Champion,
    Shelter,
    Meal,
    Rally,
    Hold,
    Home,
    Cairn,
}

impl Pressure {
    /// `frightens` is whether it adds to fear, for those that can work either way.
    pub fn words(self, frightens: bool) -> &'static str {
        match self {
            Self::Odds => "The enemy's strength",
            Self::Flanked => "Enemies on two sides",
            Self::Surprised => "Taken by surprise",
            Self::FriendsRunning => "Friends are running",
            Self::ChampionFell => "Their champion fell",
            Self::Horn => "A war horn",
            Self::Wounds => "Wounds",
            Self::Dread => "Friends died or ran here",
            Self::Green => "Untrained, and far from home",
            Self::Shaken => "Shaken by a rout",
            Self::Scattered => "Not drawn up for a fight",
            Self::Spirit if frightens => "Low spirit",
            Self::Spirit => "High spirit",
            Self::Temper if frightens => "Other feelings",
            Self::Temper => "Too angry to fear",
            Self::Champion if frightens => "Their champion is fleeing",
            Self::Champion => "Their champion's hope",
            Self::Shelter => "A tower or hospital",
            Self::Meal => "A good meal",
            Self::Rally => "A rally",
            Self::Hold => "Holding their ground",
            Self::Home => "Fighting for home",
            Self::Cairn => "A cairn",
        }
    }
}

/// In thousandths of a point of fear.
pub(super) fn pressures(field: &Field, front: &Front, member: &Member, it: &WarriorItem) -> EnumMap<Pressure, i32> {
    let (colony, unit, cues) = (field.colony, it.unit, it.cues);
    let (settings, now) = (&field.team_settings[unit.team], colony.clock.tick);
    let (fear, morale) = (&settings.fear, &settings.morale);
    let when = |applies: bool, points: Milli| if applies { points.0 } else { 0 };
    let horn = field.levers.horn_at(colony, unit.team, unit.cell, front.ours.max(member.strength));
    let Some(enemy) = front.enemy else {
        let mut at_peace = EnumMap::default();
        at_peace[Pressure::Horn] = morale.horn.of(horn) as i32;
        at_peace[Pressure::Shaken] = when(it.morale.is_shaken, morale.shaken) as i32;
        return at_peace;
    };
    let is_at_home = colony.teams[unit.team].view.town.get(unit.cell);
    let stance = member.flag.map(|(flag, _)| flag.stance);
    let mut all = EnumMap::from_fn(|pressure| match pressure {
        Pressure::Odds => {
            let odds = (1000 * front.theirs / front.ours.max(1)).min(WORST_ODDS);
            let is_at_hand = cues.threats > 0 || colony.torus.distance(unit.cell, enemy) <= AT_HAND;
            // One that feigns does not mean to fight.
            let relief =
                if stance == Some(FlagStance::Feign) && !member.is_in_contact { 4 } else { 2 - i64::from(is_at_hand) };
            fear.settled(fear.even_fight.of(odds)) / relief
        }
        Pressure::Flanked => morale.flanked.of(front.flanked),
        Pressure::Surprised => morale.surprised.of(front.sudden),
        Pressure::FriendsRunning => morale.friends_running.of(front.running),
        Pressure::ChampionFell => {
            let mut falls = field.falls.iter().filter(|fall| fall.team == unit.team);
            when(falls.any(|it| colony.torus.distance(it.cell, unit.cell) <= MOURNING_REACH), morale.champion_fell)
        }
        Pressure::Horn => morale.horn.of(horn),
        Pressure::Wounds => {
            let full = i64::from(colony.rules.units.warrior.hit_points);
            morale.wounds.of(2000 * (full - i64::from(unit.hit_points)).max(0) / full)
        }
        Pressure::Dread => morale.dread.fear.0 * i64::from(field.dread.at(unit.team, unit.cell)) / i64::from(FULL),
        Pressure::Green => when(unit.skill(Skill::Fighting) == 0 && !is_at_home, morale.green),
        Pressure::Shaken => when(it.morale.is_shaken, morale.shaken),
        Pressure::Scattered => {
            when(matches!(stance, Some(FlagStance::Terrorise | FlagStance::Feign)), morale.scattered)
        }
        Pressure::Spirit => field.spirits[unit.team.index()].map_or(0, |(slot, rest)| {
            morale.low_spirit.of((FAIR_SPIRIT - i64::from(it.emotions.level(slot, rest))) / 50)
        }),
        Pressure::Temper => 0,
        Pressure::Champion => fear.settled(cues.leader.into()) / 2,
        Pressure::Shelter => -fear.settled(when(cues.sheltered, fear.shelter)),
        Pressure::Meal => -fear.settled(fear.good_meal.0 * i64::from(cues.meal)),
        Pressure::Rally => -field.levers.rally_at(colony, unit.team, unit.cell).of(fear.settled(fear.rally.0)),
        Pressure::Hold => member.flag.filter(|_| stance == Some(FlagStance::Hold)).map_or(0, |(flag, since)| {
            let settles = colony.rules.levers.hold_settles;
            let comfort = when(colony.torus.in_disc(flag.cell, flag.radius + 2, unit.cell), morale.hold);
            -comfort * i64::from(now.saturating_sub(since).min(settles)) / i64::from(settles)
        }),
        Pressure::Home => -when(is_at_home, morale.home),
        Pressure::Cairn => -when(cues.near_cairn, morale.cairn),
    });
    all[Pressure::Temper] = (it.influence.fear.0 - 1000) * (all[Pressure::Odds] + all[Pressure::Wounds]) / 1000;
    all.map(|_, points| points.clamp((-FULL).into(), (3 * FULL).into()) as i32)
}

/// Its slot and its level at rest.
pub(super) fn spirit_of(settings: &crate::emotion::UnitEmotionSettings) -> Option<(usize, Milli)> {
    settings.emotions.iter().find(|&(_, name, _)| name == SPIRIT).map(|(slot, _, spec)| (slot, spec.rest))
}
