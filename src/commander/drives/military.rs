//! The drives for an army, safety, curiosity and conquest.

use super::{DriveRequests, Price, Task, shortfall};
use crate::base::{Cell, Tick};
use crate::colony::{BuildingKind, Colony, Flag, FlagKind, FlagStance, Priority, UnitKind};
use crate::commander::emotions::Stance;
use crate::commander::{Drive, Goal, Stage};
use crate::emotion::LeverKind;
use crate::map::Resource;

/// How far around an alarm it counts intruders.
const BREACH: u16 = 8;
/// It looks for a far enemy this many cells beyond its frontier.
const SEARCH: i32 = 80;
/// The warriors that it sends to draw an angry enemy out.
const BAIT: u8 = 3;
/// With this many warriors it is past the danger of a rush.
const RUSH: usize = 14;
const DIGGERS: u8 = 4;
const AIR_WING: u32 = 5;
/// A raid that met too many defenders is not repeated for this long.
const RAID_PAUSE: Tick = 2000;

impl DriveRequests<'_> {
    pub(super) fn warriors_wanted(&self) -> u32 {
        let situation = self.situation;
        let planned = situation
            .emotion_effects
            .want(Drive::Army, situation.for_all_towns(situation.ambition(&situation.doctrine.war.warriors)));
        let for_attack = if planned > 0 && self.plans.campaign.failures > 0 {
            self.plans.campaign.army_needed(situation, &self.plans.intel)
        } else {
            0
        };
        let for_defence = self.intruders().map_or(0, |(_, count)| 2 * count + 2);
        let for_balance = situation.doctrine.war.matches_enemy.of(self.plans.intel.enemy_warriors().into()) as u32;
        // Soldiers eat and do not farm.
        planned
            .max(for_attack + for_attack / 5)
            .max(for_defence)
            .max(situation.difficulty.scale(for_balance))
            .min(2 * situation.census.workers)
    }

    /// The enemy's army is so much the larger that peaceful work must wait.
    pub(super) fn is_outmatched(&self) -> bool {
        let answers_arms = self.situation.doctrine.war.matches_enemy.0 > 0;
        answers_arms && self.plans.intel.enemy_warriors() > self.situation.warriors.len() as u32 + 1
    }

    /// It is outmatched while its town is still small, so every birth and every load must go to its defence.
    pub(super) fn is_rushed(&self) -> bool {
        self.is_outmatched() && self.situation.warriors.len() < RUSH && self.situation.has(BuildingKind::Swarm)
    }

    pub(super) fn explorers_wanted(&self) -> u32 {
        let situation = self.situation;
        let has_air_school = situation.working(BuildingKind::School).any(|(_, school)| school.level == 3);
        let air_wing = if has_air_school && self.pursues(Goal::AirStrike) { 2 * AIR_WING } else { 0 };
        let scouts = situation
            .emotion_effects
            .want(Drive::Curiosity, situation.for_all_towns(situation.ambition(&situation.doctrine.economy.explorers)));
        (scouts + air_wing).min(situation.census.workers / 4)
    }

    pub(super) fn army(&mut self) {
        let warriors = self.situation.warriors.len() as u32;
        self.breed(Goal::BreedWarriors, UnitKind::Warrior, warriors, self.warriors_wanted());
        let recruits = self.situation.warriors.iter().filter(|warrior| warrior.skill == 0).count() as u32;
        self.fill_quota(
            BuildingKind::Barracks,
            (u32::from(self.plans.intel.enemy_warriors() > 0) + recruits / 6).min(3),
        );
        self.upgrade(BuildingKind::Barracks);
    }

    /// The worst breach of its town, and the enemy warriors there.
    fn intruders(&self) -> Option<(Cell, u32)> {
        let counted =
            self.situation.team.alarms.iter().map(|&cell| (cell, self.situation.enemy_warriors_near(cell, BREACH)));
        counted.max_by_key(|&(_, count)| count)
    }

    pub(super) fn safety(&mut self) {
        let (situation, Colony { torus, rules, .. }) = (self.situation, self.situation.colony);
        let warriors = situation.warriors.len() as u32;
        if let Some((cell, intruders)) = self.intruders() {
            self.feel(50 + 5 * intruders);
            let wanted = (2 * intruders + 1).min(warriors).min(rules.flags.war.most_staff.into());
            let ready =
                situation.warriors.iter().filter(|warrior| warrior.is_ready && warrior.skill > 0).count() as u32;
            // Too few to drive them off, it waits for them under a tower.
            let towers = situation.working(BuildingKind::Tower).map(|(_, tower)| torus.centre(tower.rect));
            let refuge = towers.min_by_key(|&tower| torus.distance(tower, cell)).filter(|_| ready < intruders);
            let refuge = situation.emotion_effects.retreats_from.map(|battle| situation.refuge_from(battle)).or(refuge);
            let (cell, least_skill) = (refuge.unwrap_or(cell), u8::from(situation.has(BuildingKind::Barracks)));
            // Where it waits for them it holds, and a line that holds is not moved a little.
            let holds = situation.may_pull(LeverKind::Hold) && refuge.is_some();
            let standing = self.plans.flag(Goal::Defend).map(|(flag, _)| flag.cell);
            let cell = standing
                .filter(|&old| holds && torus.distance(old, cell) <= rules.flags.war.radius.into())
                .unwrap_or(cell);
            let stance = if holds { FlagStance::Hold } else { FlagStance::Assault };
            let flag = Flag { least_skill, stance, ..Flag::new(FlagKind::War, cell, rules) };
            let task = Task::Flag { role: Goal::Defend, flag, wanted: wanted as u8 };
            self.ask(Goal::Defend, task, Price { warriors: wanted, ..Price::default() });
        }
        if let Some(way) = self.plans.campaign.way.filter(|_| warriors > 0 || situation.census.units > 15)
            && self.plans.guard_post.is_none_or(|employer| torus.distance(employer, way.guard_post) > 5)
        {
            self.feel(20);
            self.ask(Goal::Guard, Task::Guard(way.guard_post), Price::default());
        }
        for (employer, tower) in situation.working(BuildingKind::Tower) {
            let task = Task::Staff {
                employer: employer.id,
                wanted: 1 + u8::from(tower.shots == 0),
                priority: Priority::Medium,
            };
            self.ask(Goal::StockTowers, task, Price { workers: employer.asks.into(), ..Price::default() });
        }
        let excess = self.plans.intel.enemy_warriors().saturating_sub(warriors);
        self.fill_quota(BuildingKind::Tower, (excess / 3).min(2));
        self.upgrade(BuildingKind::Tower);
        if situation.has(BuildingKind::Tower) {
            self.fill_quota(BuildingKind::Wall, 0);
        }
    }

    pub(super) fn curiosity(&mut self) {
        let (situation, Colony { torus, rules, .. }) = (self.situation, self.situation.colony);
        self.breed(Goal::BreedExplorers, UnitKind::Explorer, situation.census.explorers, self.explorers_wanted());
        let Some(enemy) = situation.nearest_enemy(situation.frontier().corner) else {
            self.feel(100);
            return self.search();
        };
        let of_kind = |kind| situation.enemy_buildings().filter(move |(_, it)| it.kind == kind).map(|(_, it)| it.rect);
        let swarm = of_kind(BuildingKind::Swarm).min_by_key(|&rect| torus.gap(enemy.corner, rect));
        let watch = match self.plans.campaign.stage {
            Stage::Gathering(cell) | Stage::Assault(cell) => Some(cell),
            // Warriors are first seen where they are born.
            Stage::Home | Stage::Retreat(_) => {
                of_kind(BuildingKind::Tower).next().is_none().then(|| torus.centre(swarm.unwrap_or(enemy)))
            }
        };
        if let Some(cell) = watch.filter(|_| situation.census.explorers > u32::from(situation.has_lean_fields())) {
            self.feel(if situation.team.view.visible.get(cell) { 10 } else { 40 });
            let flag = Flag::new(FlagKind::Explore, cell, rules);
            let flag = if swarm.is_some() { flag } else { Flag { radius: rules.flags.explore.largest_radius, ..flag } };
            self.ask(Goal::Scout, Task::Flag { role: Goal::Scout, flag, wanted: 1 }, Price::default());
        }
    }

    /// It looks where an enemy is likeliest to be. Explorers with no flag make for any unknown ground.
    fn search(&mut self) {
        let (situation, Colony { torus, rules, .. }) = (self.situation, self.situation.colony);
        let (from, is_large) = (situation.frontier().corner, situation.is_on_a_large_map());
        let (dx, dy) = torus.offset(from, situation.bearing());
        let far = dx.abs().max(dy.abs()).max(1);
        // On a large map it now and then looks nearer, where the next town could stand.
        let reach =
            if is_large { (SEARCH * (2 + situation.steady_dice(750).below(3) as i32) / 4).min(far) } else { far };
        let flag = Flag::new(FlagKind::Explore, torus.shift(from, (dx * reach / far, dy * reach / far)), rules);
        if situation.census.explorers > u32::from(is_large || situation.has_lean_fields()) {
            let flag = if is_large { Flag { radius: rules.flags.explore.largest_radius, ..flag } } else { flag };
            let wanted = situation.census.explorers.div_ceil(2).min(6) as u8;
            self.ask(Goal::Scout, Task::Flag { role: Goal::Scout, flag, wanted }, Price::default());
        }
    }

    pub(super) fn conquest(&mut self) {
        let (situation, rules) = (self.situation, self.situation.colony.rules);
        let attack = self.plans.campaign.advance(situation, &self.plans.intel);
        let campaign = &self.plans.campaign;
        let (army, needed, way, size) =
            (campaign.army(situation), campaign.army_needed(situation, &self.plans.intel), campaign.way, campaign.size);
        self.feel(if attack.is_some() { 100 } else { 100 - shortfall(army, needed) });
        if let Some(flag) = attack {
            let defenders = self.intruders().map_or(0, |(_, count)| 2 * count + 1);
            let wanted =
                (situation.warriors.len() as u32).saturating_sub(defenders).min(rules.flags.war.most_staff.into());
            let price = Price { warriors: (size / 3).min(army), ..Price::default() };
            self.ask(Goal::Attack, Task::Flag { role: Goal::Attack, flag, wanted: wanted as u8 }, price);
            self.feint();
        } else if way.is_some_and(|way| !way.mobility.digs && way.steps <= crate::commander::campaign::LONGEST_MARCH)
            && !situation.emotion_effects.acts(Stance::Passive)
        {
            self.raid(army);
        }
        if let Some(cell) = way.and_then(|way| way.thicket).filter(|_| 2 * army >= needed) {
            let flag = Flag { radius: 2, ..Flag::new(FlagKind::Clear, cell, rules) };
            let task = Task::Flag { role: Goal::BreakThrough, flag, wanted: DIGGERS };
            self.ask(Goal::BreakThrough, task, Price { workers: DIGGERS.into(), ..Price::default() });
        }
        let raiders = situation.census.air_raiders;
        if raiders >= AIR_WING
            && let Some(cell) = self.enemy_fields()
        {
            let flag = Flag { radius: 6, least_skill: 1, ..Flag::new(FlagKind::Explore, cell, rules) };
            self.ask(
                Goal::AirStrike,
                Task::Flag { role: Goal::AirStrike, flag, wanted: raiders.min(40) as u8 },
                Price::default(),
            );
        }
    }

    /// While its army gathers, a few go to draw an angry enemy's warriors back to it.
    fn feint(&mut self) -> Option<()> {
        let (situation, Stage::Gathering(camp)) = (self.situation, self.plans.campaign.stage) else { return None };
        let reading =
            situation.reading.as_ref().filter(|it| situation.may_pull(LeverKind::Feign) && !it.angry.is_empty())?;
        let nearest =
            || reading.enemies.iter().map(|it| it.cell).min_by_key(|&cell| situation.colony.torus.distance(cell, camp));
        let standing = self.plans.flag(Goal::Raid).filter(|(flag, _)| flag.stance == FlagStance::Feign);
        let cell = standing
            .map(|(flag, _)| flag.cell)
            .or_else(nearest)
            .filter(|_| situation.ready_warriors_near(camp, 9) >= 8)?;
        let flag =
            Flag { stance: FlagStance::Feign, radius: 2, ..Flag::new(FlagKind::War, cell, situation.colony.rules) };
        self.ask(Goal::Raid, Task::Flag { role: Goal::Raid, flag, wanted: BAIT }, Price::default());
        Some(())
    }

    /// A few warriors in the enemy's wheat keep its workers away.
    fn raid(&mut self, army: u32) {
        let (situation, party) = (self.situation, self.situation.doctrine.war.raiders);
        let under_way = self.plans.flag(Goal::Raid).map(|(flag, _)| flag.cell);
        let needed_at_home = situation.doctrine.war.odds.of(self.plans.intel.enemy_warriors().into()) as u32;
        if army < u32::from(party) + needed_at_home || !self.pursues(Goal::Raid) {
            return;
        }
        let Some(cell) = under_way.or_else(|| self.enemy_fields()) else { return };
        if situation.enemy_warriors_near(cell, BREACH + 4) >= u32::from(party) {
            return self.plans.rest(Goal::Raid, situation.now + RAID_PAUSE);
        }
        let least_skill = u8::from(situation.has(BuildingKind::Barracks)).min(situation.doctrine.war.least_skill);
        let stance = if situation.may_pull(LeverKind::Terrorise) { FlagStance::Terrorise } else { FlagStance::Assault };
        let flag = Flag { least_skill, stance, ..Flag::new(FlagKind::War, cell, situation.colony.rules) };
        self.ask(
            Goal::Raid,
            Task::Flag { role: Goal::Raid, flag, wanted: party },
            Price { warriors: party.into(), ..Price::default() },
        );
    }

    /// The wheat nearest to the nearest enemy swarm or inn that no known tower covers.
    fn enemy_fields(&self) -> Option<Cell> {
        let (situation, Colony { torus, land, .. }) = (self.situation, self.situation.colony);
        let of_kind = |kind| situation.enemy_buildings().filter(move |(_, it)| it.kind == kind).map(|(_, it)| it.rect);
        let larders = of_kind(BuildingKind::Swarm).chain(of_kind(BuildingKind::Inn));
        let unguarded =
            larders.filter(|larder| of_kind(BuildingKind::Tower).all(|tower| torus.gap(larder.corner, tower) > 10));
        let larder = unguarded.min_by_key(|&rect| torus.gap(situation.home.corner, rect))?;
        let wheat = land
            .ripe(Resource::Wheat)
            .cells_in(torus.grow(larder, 8))
            .filter(|&cell| situation.team.view.known.get(cell));
        wheat.min_by_key(|&cell| torus.distance_squared(cell, torus.centre(larder)))
    }
}
