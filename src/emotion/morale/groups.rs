//! Warriors that stand together share a banner, and break as one.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::fronts::{Front, Knot, Knots, Member, strength, strength_of};
use super::pressure::{pressures, spirit_of};
use super::{Banner, Dread, Morale, Pressure, tactics};
use crate::base::{Cell, Milli, SpatialIndex, TICKS_PER_SECOND, TeamId, Tick, Torus, parallel};
use crate::colony::{
    Building, BuildingKind, Colony, Duty, Employer, Factors, Flag, FlagStance, ReadColony, Senses, Unit, UnitKind,
};
use crate::emotion::{
    Circumstance, Cues, EmotionRules, Emotions, FULL, Influence, Levers, NerveBonuses, TeamEmotionSettings,
};

pub const PERIOD: Tick = 10;
/// An enemy that has been in sight for less than this is a surprise.
const SUDDEN: Tick = 6 * TICKS_PER_SECOND;
const MOURNING: Tick = 15 * TICKS_PER_SECOND;
/// The share of the way to its causes' sum that strain goes in each review.
const QUICKNESS: Milli = Milli::new(0.15);
/// The most that a wavering warrior's strain rises in a review, so that there is time to act on the warning.
const STEEPEST: i32 = 1700;
/// Each banner stays up until strain is this far below where it was raised, so that none flickers.
const OVERLAP: i64 = 6000;
/// A broken group turns below this share of its breaking point.
const RECOVERS: Milli = Milli::new(0.55);
/// Fewer than this may run, but are no rout.
const LEAST_ROUT: u32 = 3;
const CHEERING_REACH: u32 = 3;
/// A group of more than this many is cut into wings of this many cells, so that a long line breaks piece by piece.
const LARGE_GROUP: usize = 120;
const WING: u16 = 8;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Groups {
    /// Of the teams that have morale.
    pub all: Vec<Group>,
    /// Every rout so far, for each team that has had one.
    counts: BTreeMap<TeamId, u32>,
    /// Where champions have lately fallen.
    falls: Vec<Alarm>,
    /// Where friends have lately shouted for help.
    pub(super) shouts: Vec<Alarm>,
    /// Those of this tick.
    #[serde(skip)]
    pub(super) routs: Vec<Rout>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Group {
    pub team: TeamId,
    /// Its middle.
    pub cell: Cell,
    pub size: u32,
    pub banner: Banner,
    /// Its mean strain, as a share of its breaking point.
    pub strain: Milli,
    /// Whether it has an enemy warrior or tower in reach.
    pub is_engaged: bool,
    /// The enemy's strength over its side's.
    pub odds: Milli,
    pub enemy_warriors: u32,
    /// Those of a point or more, most frightening first.
    pub causes: Vec<(Pressure, i32)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Alarm {
    pub team: TeamId,
    pub cell: Cell,
    pub until: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rout {
    pub team: TeamId,
    pub cell: Cell,
    pub size: u32,
    /// What did most to break it, beside its wounds.
    pub cause: Pressure,
}

impl Groups {
    /// Those of this tick.
    pub fn routs(&self) -> &[Rout] {
        &self.routs
    }

    pub fn rout_count(&self, team: TeamId) -> u32 {
        self.counts.get(&team).copied().unwrap_or(0)
    }

    pub fn mourn_champion(&mut self, team: TeamId, cell: Cell, now: Tick) {
        self.falls.push(Alarm { team, cell, until: now + MOURNING });
    }

    /// Whether a team's champion was first mourned in the last tick.
    pub fn has_lost_champion(&self, team: TeamId, now: Tick) -> bool {
        self.falls.iter().any(|fall| fall.team == team && fall.until + 1 == now + MOURNING)
    }

    pub(in crate::emotion) fn lie_within(&self, torus: Torus, teams: usize) -> bool {
        let alarms = self.falls.iter().chain(&self.shouts).map(|it| (it.team, it.cell));
        alarms
            .chain(self.all.iter().map(|it| (it.team, it.cell)))
            .all(|(team, cell)| team.index() < teams && torus.holds(cell))
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Warrior {
    pub entity: Entity,
    pub unit: &'static Unit,
    pub duty: &'static Duty,
    pub senses: &'static Senses,
    pub cues: &'static Cues,
    pub influence: &'static Influence,
    pub factors: &'static Factors,
    pub emotions: &'static mut Emotions,
    pub morale: &'static mut Morale,
}

/// All that a review reads.
pub(super) struct Field<'a> {
    pub colony: Colony<'a>,
    pub team_settings: &'a TeamEmotionSettings,
    pub levers: &'a Levers,
    pub dread: &'a Dread,
    pub falls: &'a [Alarm],
    pub shouts: SpatialIndex<TeamId>,
    pub knots: &'a Knots,
    /// For each team.
    pub spirits: Vec<Option<(usize, Milli)>>,
    pub flags: Vec<(TeamId, Flag)>,
    nerves: &'a NerveBonuses,
    pub emotion_rules: &'a EmotionRules,
}

pub(in crate::emotion) fn review_groups(
    colony: ReadColony,
    (team_settings, emotion_rules, nerves): (Res<TeamEmotionSettings>, Res<EmotionRules>, Res<NerveBonuses>),
    (levers, mut dread, mut groups): (Res<Levers>, ResMut<Dread>, ResMut<Groups>),
    (flags, buildings): (Query<(&Employer, &Flag)>, Query<&Building>),
    mut warriors: Query<Warrior>,
) {
    let (colony, Groups { all, counts, falls, shouts, routs }) = (colony.get(), &mut *groups);
    all.clear();
    [&mut *falls, &mut *shouts].into_iter().for_each(|alarms| alarms.retain(|it| colony.clock.tick < it.until));
    if team_settings.0.iter().all(|it| !it.has_morale()) {
        return;
    }
    let knots = Knots::new(colony.torus, muster(colony, &mut warriors, &flags), towers(colony, &buildings));
    spread_terror(colony, &team_settings, &knots, &mut dread);
    let flag_ids = colony.teams.all().iter().flat_map(|team| &team.flags);
    let field = Field {
        colony,
        team_settings: &team_settings,
        levers: &levers,
        dread: &dread,
        falls,
        shouts: SpatialIndex::new(colony.torus, shouts.iter().map(|it| (it.cell, it.team))),
        knots: &knots,
        spirits: team_settings.0.iter().map(spirit_of).collect(),
        flags: flag_ids
            .filter_map(|&id| flags.get(colony.entities.employer(id)).ok())
            .map(|it| (it.0.team, *it.1))
            .collect(),
        nerves: &nerves,
        emotion_rules: &emotion_rules,
    };
    let front_of = |knot: &Knot| (!knot.members.is_empty()).then(|| knots.front(colony, knot));
    let mut fronts = parallel::map(&knots.all, warriors.count(), front_of);
    for (knot, front) in knots.all.iter().zip(&mut fronts) {
        field.take_bearings(knot, front.and_then(|it| it.enemy), &mut warriors);
        front.take_if(|_| !team_settings[knot.team].has_morale());
    }
    let bands = field.join_knots(&fronts);
    for band in &bands {
        let (group, rout) = field.review(band, &mut warriors);
        if let Some(rout) = rout {
            *counts.entry(rout.team).or_default() += 1;
            field.cheer(rout, &mut warriors);
            routs.push(rout);
        }
        all.push(group);
    }
    let refuges = tactics::refuges(colony.torus, all);
    for (band, group) in bands.iter().zip(&*all) {
        tactics::direct(&field, band, group, &refuges, &mut warriors);
    }
}

fn muster(colony: Colony, warriors: &mut Query<Warrior>, flags: &Query<(&Employer, &Flag)>) -> Vec<Member> {
    let (now, mut members) = (colony.clock.tick, Vec::new());
    for mut it in warriors.iter_mut().filter(|it| it.unit.kind == UnitKind::Warrior) {
        let unit = it.unit;
        let is_seen =
            colony.teams.all().iter().any(|team| team.is_enemy(unit.team) && team.view.visible.get(unit.cell));
        it.morale.hidden_at = if is_seen { it.morale.hidden_at } else { now };
        it.morale.impulse = None;
        if unit.indoors.is_some() {
            it.morale.rally(0);
            continue;
        }
        let flag = it.duty.job.and_then(|job| flags.get(colony.entities.employer(job)).ok());
        members.push(Member {
            entity: it.entity,
            id: unit.id,
            team: unit.team,
            cell: unit.cell,
            hit_points: unit.hit_points,
            strength: if unit.is_fit(colony.rules) { strength_of(unit, colony.rules) } else { 0 },
            is_broken: it.morale.banner == Banner::Broken,
            is_sudden: now < it.morale.hidden_at + SUDDEN,
            is_in_contact: it.senses.struck.is_some() || it.senses.adjacent_threats > 0,
            bearing: it.morale.bearing,
            flag: flag.map(|(employer, &flag)| (flag, employer.settled_at)),
        });
    }
    members
}

fn towers(colony: Colony, buildings: &Query<&Building>) -> impl Iterator<Item = (TeamId, Cell, i64)> {
    let rules = colony.rules;
    colony.teams.all().iter().flat_map(move |team| {
        let own = team.buildings.iter().filter_map(move |&id| buildings.get(colony.entities.employer(id)).ok());
        own.filter(|it| it.is_working(BuildingKind::Tower)).map(move |tower| {
            let as_a_warrior = strength(rules.units.warrior.hit_points, (tower.level.min(3), 0), rules);
            (team.id, colony.torus.centre(tower.rect), as_a_warrior * i64::from(rules.combat.tower_counts_as))
        })
    })
}

fn spread_terror(colony: Colony, team_settings: &TeamEmotionSettings, knots: &Knots, dread: &mut Dread) {
    let terrorises = |it: &&Member| !it.is_broken && it.flag.is_some_and(|it| it.0.stance == FlagStance::Terrorise);
    for raider in knots.members.iter().filter(terrorises) {
        for team in
            colony.teams.all().iter().filter(|team| team.fights(raider.team) && team.view.visible.get(raider.cell))
        {
            let terror = team_settings[team.id].morale.dread.terror.0 * i64::from(PERIOD) / i64::from(TICKS_PER_SECOND);
            if team_settings[team.id].has_morale() {
                dread.add(team.id, colony.torus, raider.cell, Milli::from_units(terror));
            }
        }
    }
}

/// The knots of one group, each by its place in the list, with its front.
pub(super) type Band = Vec<(usize, Front)>;

impl Field<'_> {
    /// A warrior keeps the bearing with which it came, for as long as the fight lasts.
    fn take_bearings(&self, knot: &Knot, enemy: Option<Cell>, warriors: &mut Query<Warrior>) {
        let bearing = enemy.filter(|_| !knot.is_broken).map(|enemy| {
            let (dx, dy) = self.colony.torus.offset(knot.cell, enemy);
            [dx, dy].map(|part| (1000 * part / (100 * (dx * dx + dy * dy)).isqrt().max(10)) as i8)
        });
        for member in
            self.knots.members[knot.members.clone()].iter().filter(|it| it.bearing.is_some() != bearing.is_some())
        {
            _ = warriors.get_mut(member.entity).map(|mut it| it.morale.bearing = bearing);
        }
    }

    /// Neighbouring knots of a team are one group, if they are alike in being broken, engaged or neither.
    fn join_knots(&self, fronts: &[Option<Front>]) -> Vec<Band> {
        let (knots, mut unjoined, mut bands) = (&self.knots.all, fronts.to_vec(), Vec::new());
        let sort = |index: usize| {
            let is_engaged = fronts[index].is_some_and(|front| front.enemy.is_some());
            (knots[index].team, knots[index].is_broken, is_engaged && !knots[index].is_broken)
        };
        for first in 0..knots.len() {
            let mut band: Band = unjoined[first].take().map(|front| (first, front)).into_iter().collect();
            let mut next = 0;
            while let Some(&(index, _)) = band.get(next) {
                let alike = self.knots.near(knots[index].district, 1).filter(|&it| sort(it) == sort(first));
                band.extend(alike.filter_map(|it| Some((it, unjoined[it].take()?))));
                next += 1;
            }
            if band.iter().map(|&(index, _)| knots[index].members.len()).sum::<usize>() > LARGE_GROUP {
                bands.extend(self.cut_into_wings(band));
            } else {
                bands.extend((!band.is_empty()).then_some(band));
            }
        }
        bands
    }

    /// Across its longer side, so that each wing has both front and rear, whichever way it faces.
    fn cut_into_wings(&self, mut band: Band) -> Vec<Band> {
        let corner = |&(index, _): &(usize, Front)| self.knots.all[index].district.rect().corner;
        let extent = |of: fn(Cell) -> u16| band.iter().map(corner).map(of).collect::<BTreeSet<_>>().len();
        let runs_east = extent(|cell| cell.x) >= extent(|cell| cell.y);
        let wing = |knot: &(usize, Front)| if runs_east { corner(knot).x } else { corner(knot).y } / WING;
        band.sort_by_key(wing);
        band.chunk_by(|a, b| wing(a) == wing(b)).map(<[_]>::to_vec).collect()
    }

    pub fn members<'b>(&'b self, band: &'b Band) -> impl Iterator<Item = (&'b Member, &'b Front)> + Clone {
        band.iter().flat_map(|(index, front)| {
            self.knots.members[self.knots.all[*index].members.clone()].iter().map(move |member| (member, front))
        })
    }

    fn review(&self, band: &Band, warriors: &mut Query<Warrior>) -> (Group, Option<Rout>) {
        let (torus, now, first) = (self.colony.torus, self.colony.clock.tick, &self.knots.all[band[0].0]);
        let (team, settings) = (first.team, &self.team_settings[first.team]);
        let breaks_at = settings.fear.with_nerve(settings.fear.warrior_retreats, self.nerves.0[team.index()]).0.max(1);
        let [shaken_at, wavers_at] = settings.morale.banners.map(|share| share.of(breaks_at));
        let (mut sums, mut banners) = (EnumMap::<Pressure, i64>::default(), Vec::new());
        let (mut strain, mut shaken, mut routed_until, mut offset) = (0, 0, 0, (0, 0));
        for (member, front) in self.members(band) {
            let Ok(mut it) = warriors.get_mut(member.entity) else { continue };
            let causes = pressures(self, front, member, &it);
            causes.iter().for_each(|(cause, &points)| sums[cause] += i64::from(points));
            let rise = QUICKNESS.of((causes.values().sum::<i32>() - it.morale.strain).into()) as i32;
            let steepest = (wavers_at as i32 - it.morale.strain).max(STEEPEST);
            it.morale.strain = (it.morale.strain + rise.min(steepest)).clamp(0, FULL);
            (strain, shaken) = (strain + i64::from(it.morale.strain), shaken + i64::from(it.morale.is_shaken));
            routed_until = routed_until.max(it.morale.routed_until);
            banners.push(it.morale.banner);
            let (dx, dy) = torus.offset(first.cell, member.cell);
            offset = (offset.0 + dx, offset.1 + dy);
        }
        banners.sort_unstable();
        let (size, before) = (banners.len() as i64, banners[banners.len() / 2]);
        let strain = strain / size;
        let is_past = |banner: Banner, level: i64| strain > level - if before >= banner { OVERLAP } else { 0 };
        let banner = match first.is_broken {
            true if now < routed_until || strain > RECOVERS.of(breaks_at) => Banner::Broken,
            false if strain > breaks_at => Banner::Broken,
            _ if is_past(Banner::Wavering, wavers_at) => Banner::Wavering,
            _ if is_past(Banner::Shaken, shaken_at) || 2 * shaken > size => Banner::Shaken,
            _ => Banner::Steady,
        };
        let breaks = banner == Banner::Broken && !first.is_broken;
        for (member, _) in self.members(band) {
            let Ok(mut it) = warriors.get_mut(member.entity) else { continue };
            it.morale.banner = banner;
            if breaks {
                it.morale.routed_until = now + settings.morale.rout * TICKS_PER_SECOND;
                (it.morale.is_shaken, it.morale.strain) = (true, it.morale.strain.max(strain as i32));
                it.emotions.stir_by_event(&self.emotion_rules[team], Circumstance::Routed, now);
            }
        }
        let means = sums.into_iter().map(|(cause, sum)| (cause, (sum / size / 1000) as i32));
        let mut causes: Vec<_> = means.filter(|&(_, points)| points != 0).collect();
        causes.sort_by_key(|&(_, points)| -points);
        let total = |of: fn(&Front) -> i64| self.members(band).map(|(_, front)| of(front)).sum::<i64>();
        let group = Group {
            team,
            cell: torus.shift(first.cell, (offset.0 / size as i32, offset.1 / size as i32)),
            size: size as u32,
            banner,
            strain: Milli::from_units(1000 * strain / breaks_at),
            is_engaged: band.iter().any(|(_, front)| front.enemy.is_some()),
            odds: Milli::from_units(1000 * total(|it| it.theirs) / total(|it| it.ours).max(1)),
            enemy_warriors: band.iter().map(|(_, front)| front.enemy_warriors).max().unwrap_or(0),
            causes,
        };
        let rout = (breaks && group.size >= LEAST_ROUT).then(|| Rout {
            team,
            cell: group.cell,
            size: group.size,
            cause: group.chief_cause(),
        });
        (group, rout)
    }

    /// Those who broke a group take heart.
    fn cheer(&self, rout: Rout, warriors: &mut Query<Warrior>) {
        let around = self.knots.near(super::district::District::of(rout.cell), CHEERING_REACH);
        let victors =
            around.map(|index| &self.knots.all[index]).filter(|it| self.colony.teams[it.team].fights(rout.team));
        for member in victors.filter(|knot| !knot.is_broken).flat_map(|knot| &self.knots.members[knot.members.clone()])
        {
            if let Ok(mut it) = warriors.get_mut(member.entity) {
                let rules = &self.emotion_rules[member.team];
                it.emotions.stir_by_event(rules, Circumstance::EnemyRouted, self.colony.clock.tick);
            }
        }
    }
}

impl Group {
    /// Every fight has odds and wounds, so any other cause of some weight is the more telling.
    pub fn chief_cause(&self) -> Pressure {
        let is_telling =
            |&&(cause, points): &&(Pressure, i32)| !matches!(cause, Pressure::Odds | Pressure::Wounds) && points >= 12;
        self.causes.iter().find(is_telling).or(self.causes.first()).map_or(Pressure::Odds, |&(cause, _)| cause)
    }
}
