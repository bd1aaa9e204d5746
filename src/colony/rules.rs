//! The numbers of the game, as `ron_configs/rules.ron` gives and explains them.

use std::sync::LazyLock;

use bevy_ecs::prelude::Resource as EcsResource;
use serde_json::Value;

use super::{BuildingKind, FlagKind, Stock, UnitKind};
use crate::base::{Milli, Tick};
use crate::files::{Checker, FileKind, Library, settings};
use crate::map::{Resource, START_SIZE};

/// The most units that a match holds; at the limit, swarms wait.
pub const MAX_UNITS: u32 = 100_000;

settings! {
    #[derive(EcsResource)]
    pub struct Rules {
        start: StartRules;
        growth: GrowthRules;
        needs: NeedRules;
        units: UnitsRules;
        speeds: SpeedRules;
        combat: CombatRules;
        work: WorkRules;
        births: BirthRules;
        buildings: BuildingsRules;
        flags: FlagsRules;
        fruit: FruitRules;
        rally: RallyRules;
        levers: LeverRules;
        victory: VictoryRules;
        modifiers: bool;
    } over built_in
}

fn built_in() -> &'static Value {
    static RULES: LazyLock<Value> = LazyLock::new(|| {
        let rules =
            Library::BUILT_IN.source(FileKind::Rules, "rules").and_then(|it| it.read_over::<Rules>(&Value::Null));
        serde_json::json!(rules.expect("the built-in rules give every value"))
    });
    &RULES
}

settings! {
    pub struct StartRules {
        workers: u16, in 0..=100;
        explorers: u16, in 0..=100;
        warriors: u16, in 0..=100;
        wheat: u16, in 0..=1000;
    }
}

settings! {
    pub struct GrowthRules {
        period: Tick, in 1..=10_000;
        water_reach: u32, in 1..=64;
        spreads_at: u32, in 1..=100;
        wood: Milli, in 0..=1;
        wheat: Milli, in 0..=1;
        algae: Milli, in 0..=1;
        fruit: Milli, in 0..=1;
    }
}

settings! {
    pub struct NeedRules {
        full_belly: i32, in 1000..=10_000_000;
        food_per_action: i32, in 1..=10_000;
        carriers_eat_at: Milli, in 0..=0.9;
        starving_damage: i32, in 1..=100;
        hospital_at: Milli, in 0..=0.9;
        idle_hospital_at: Milli, in 0..=1;
    }
}

settings! {
    pub struct UnitsRules {
        worker: UnitRules;
        explorer: UnitRules;
        warrior: UnitRules;
    }
}

settings! {
    pub struct UnitRules {
        hit_points: i32, in 1..=10_000;
        armour: i32, in -100..=100;
        armour_lost_per_fruit: i32, in 0..=100;
        sight: u16, in 1..=12;
        eats_at: Milli, in 0..=0.9;
        experience_step: u32, in 1..=100_000;
    }
}

settings! {
    pub struct SpeedRules {
        action: u32, in 16..=4096;
        walk: [u32; 4], in 1..=256;
        worker_swim: [u32; 3], in 1..=256;
        warrior_swim: [u32; 3], in 1..=256;
        fly: u32, in 1..=256;
        limp: Milli, in 0.1..=1;
        deliver: [u32; 4], in 1..=256;
        harvest: [u32; 4], in 1..=256;
        strike: [u32; 4], in 1..=256;
    }
}

settings! {
    pub struct CombatRules {
        strength: [i32; 4], in 1..=1000;
        longest_chase: u8, in 1..=200;
        tower_counts_as: u8, in 0..=20;
        air_period: Tick, in 5..=1000;
        air_range: u16, in 0..=7;
        air_damage: i32, in 1..=1000;
        ground_damage: i32, in 1..=1000;
        routed_armour: Milli, in 0.1..=1;
    }
}

settings! {
    pub struct WorkRules {
        most_staff: u8, in 1..=200;
        site_staff: u8, in 0..=200;
        staff_per_load: Milli, in 0.1..=10;
        idle_wait: Tick, in 0..=10_000;
        clearing_damage: i32, in 0..=1000;
        longest_detour: u32, in 0..=1000;
        lost_site_ban: Tick, in 0..=10_000;
    }
}

settings! {
    pub struct BirthRules {
        wheat: u16, in 1..=100;
        ticks: Tick, in 1..=100_000;
        mix: [u8; 3], in 0..=16;
        swarm_heals: i32, in 0..=100;
    }
}

settings! {
    pub struct BuildingsRules {
        swarm: Vec<Level>;
        inn: Vec<Level>;
        hospital: Vec<Level>;
        barracks: Vec<Level>;
        tower: Vec<Level>;
        school: Vec<Level>;
        racetrack: Vec<Level>;
        pool: Vec<Level>;
        wall: Vec<Level>;
        market: Vec<Level>;
        cairn: Vec<Level>;
    } and check_levels
}

settings! {
    pub struct Level {
        size: u16 = 2, in 1..=8;
        cost: Loads = Loads::default();
        hit_points: i32 = 200, in 1..=100_000;
        armour: i32 = 0, in -100..=100;
        sight: u16 = 6, in 1..=20;
        staff: u8 = 0, in 0..=200;
        places: u8 = 0, in 0..=100;
        visit: Tick = 0, in 0..=100_000;
        stores: Loads = Loads::default();
        prestige: u32 = 0, in 0..=10_000;
        gun: Option<Gun> = None;
    }
}

settings! {
    pub struct Loads {
        wood: u16 = 0, in 0..=1000;
        wheat: u16 = 0, in 0..=1000;
        stone: u16 = 0, in 0..=1000;
        algae: u16 = 0, in 0..=1000;
        fruit: u16 = 0, in 0..=1000;
    }
}

settings! {
    pub struct Gun {
        range: u16, in 1..=12;
        damage: i32, in 1..=10_000;
        reload: Tick, in 5..=10_000;
        shots_per_stone: u16, in 1..=100;
        magazine: u16, in 1..=1000;
    }
}

settings! {
    pub struct FlagsRules {
        war: FlagRules;
        explore: FlagRules;
        clear: FlagRules;
    }
}

settings! {
    pub struct FlagRules {
        radius: u16, in 0..=24;
        largest_radius: u16, in 1..=24;
        staff: u8, in 0..=200;
        most_staff: u8, in 1..=200;
    }
}

settings! {
    pub struct FruitRules {
        on_tree: u8, in 1..=5;
        portions: u16, in 1..=100;
        lure_range: u32, in 0..=1000;
        lure_pause: Tick, in 0..=10_000;
    }
}

settings! {
    pub struct RallyRules {
        radius: u16, in 1..=24;
        lasts: Tick, in 0..=10_000;
        cooldown: Tick, in 0..=100_000;
        food: Milli, in 0..=1;
        with_champion: Milli, in 1..=5;
    }
}

settings! {
    pub struct LeverRules {
        hold_settles: Tick, in 1..=10_000;
        horn_radius: u16, in 1..=40;
        horn_lasts: Tick, in 0..=10_000;
        horn_cooldown: Tick, in 0..=100_000;
        banquet_guests_per_wheat: u32, in 1..=100;
        banquet_lasts: Tick, in 0..=10_000;
        banquet_cooldown: Tick, in 0..=100_000;
        cairn_radius: u16, in 1..=24;
        drive_haste: Milli, in 1..=3;
        wears_to: Milli, in 0..=1;
        freshens_in: Tick, in 25..=100_000;
        truce_lasts: Tick, in 25..=100_000;
    }
}

settings! {
    pub struct VictoryRules {
        by_prestige: bool;
        least_prestige: u32, in 1..=1_000_000;
        prestige_per_team: u32, in 0..=100_000;
    }
}

impl Rules {
    #[inline]
    pub fn unit(&self, kind: UnitKind) -> &UnitRules {
        match kind {
            UnitKind::Worker => &self.units.worker,
            UnitKind::Explorer => &self.units.explorer,
            UnitKind::Warrior => &self.units.warrior,
        }
    }

    pub fn flag(&self, kind: FlagKind) -> &FlagRules {
        match kind {
            FlagKind::War => &self.flags.war,
            FlagKind::Explore => &self.flags.explore,
            FlagKind::Clear => &self.flags.clear,
        }
    }

    /// Levels count from 1. One that a live edit took away reads as the highest that is left.
    #[inline]
    pub fn level(&self, kind: BuildingKind, level: u8) -> &Level {
        let levels = self.buildings.levels(kind);
        &levels[usize::from(level).clamp(1, levels.len()) - 1]
    }

    pub fn top_level(&self, kind: BuildingKind) -> u8 {
        self.buildings.levels(kind).len() as u8
    }

    /// The ticks that one action takes at `speed`, for a unit with this share of its full skill.
    #[inline]
    pub fn duration(&self, speed: u32, skill: Milli) -> Tick {
        let rate = (speed * skill.0 as u32).max(1);
        ((self.speeds.action * 1000 + rate / 2) / rate).max(1)
    }

    /// As much of a feeling's factor as the rules allow.
    #[inline]
    pub fn allowed(&self, factor: Milli) -> Milli {
        if self.modifiers { factor } else { factor.min(Milli::ONE) }
    }

    /// The prestige of all teams together at which the match ends.
    pub fn prestige_goal(&self, teams: usize) -> u32 {
        self.victory.least_prestige.max(self.victory.prestige_per_team * teams as u32)
    }
}

impl BuildingsRules {
    #[inline]
    fn levels(&self, kind: BuildingKind) -> &[Level] {
        match kind {
            BuildingKind::Swarm => &self.swarm,
            BuildingKind::Inn => &self.inn,
            BuildingKind::Hospital => &self.hospital,
            BuildingKind::Barracks => &self.barracks,
            BuildingKind::Tower => &self.tower,
            BuildingKind::School => &self.school,
            BuildingKind::Racetrack => &self.racetrack,
            BuildingKind::Pool => &self.pool,
            BuildingKind::Wall => &self.wall,
            BuildingKind::Market => &self.market,
            BuildingKind::Cairn => &self.cairn,
        }
    }

    fn check_levels(&self, checker: &mut Checker) {
        for kind in BuildingKind::ALL {
            let levels = self.levels(kind);
            if !(1..=3).contains(&levels.len()) {
                checker.refuse(kind.name(), format!("has {} levels; allowed: 1 to 3", levels.len()));
            }
            for (index, level) in levels.iter().enumerate() {
                checker.within(kind.name(), |checker| {
                    checker.within(index, |checker| {
                        if level.cost.stock().total() == 0 {
                            checker.refuse("cost", "must be at least one load");
                        } else if index > 0 && level.size < levels[index - 1].size {
                            checker.refuse("size", "must not be smaller than the level before");
                        } else if kind == BuildingKind::Swarm && index == 0 {
                            // Maps keep just this much room at each start.
                            checker.range("size", &level.size, 1.0, START_SIZE.into());
                        }
                    });
                });
            }
        }
    }
}

impl Loads {
    #[inline]
    pub fn of(&self, resource: Resource) -> u16 {
        match resource {
            Resource::Wood => self.wood,
            Resource::Wheat => self.wheat,
            Resource::Stone => self.stone,
            Resource::Algae => self.algae,
            Resource::Cherry | Resource::Orange | Resource::Prune => self.fruit,
        }
    }

    pub fn stock(&self) -> Stock {
        Stock::from_fn(|resource| self.of(resource))
    }
}
