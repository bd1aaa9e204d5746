//! A scenario's file.

use std::collections::BTreeMap;

use super::{Condition, Tool};
use crate::base::{Cell, MAX_TEAMS, Milli};
use crate::colony::{BuildingKind, FlagKind, FlagStance, MAX_UNITS, Rules, UnitKind};
use crate::commander::Difficulty;
use crate::files::{Checker, choices, settings};
use crate::map::Drawing;

const MOST_TRIGGERS: usize = 100;
const MOST_OBJECTIVES: usize = 20;
const MOST_CONDITIONS: usize = 8;
/// Groups of units, buildings and flags, over the whole file.
const MOST_PLACED: usize = 2000;
/// The same, counted once for each time that their trigger can fire.
const MOST_PLACINGS: usize = 10_000;
const LONGEST_TEXT: usize = 1000;
const LONGEST_NAME: usize = 40;

settings! {
    pub struct ScenarioFile {
        /// Its title.
        name: String = String::new();
        /// The situation, in a sentence or two.
        about: String = String::new();
        /// A map's name or path. With none, the ground is a meadow of `size`.
        map: Option<String> = None;
        /// The width and height of that meadow.
        size: [u16; 2] = [64, 48], in 16..=2048;
        /// A map of its own, with the fields of a map's file.
        drawing: Option<Drawing> = None;
        /// Rectangles that are laid over the map, in order.
        ground: Vec<Patch> = Vec::new();
        /// It stops after this long, with no winner unless an objective gives one.
        seconds: Option<u32> = None, in 1..=36_000;
        /// The teams, counted from 0.
        sides: Vec<Side> = Vec::new();
        /// A side wins when it has met all of its own that are not optional.
        objectives: Vec<Objective> = Vec::new();
        /// What happens on the way.
        triggers: Vec<Trigger> = Vec::new();
        /// The only tools that a person may use. If left out, all.
        tools: Option<Vec<Tool>> = None;
        /// Whether champions rise in the sides that have a town.
        champions: bool = true;
        /// How well the commanders play, unless the command or the lobby says otherwise.
        difficulty: Option<Difficulty> = None;
        /// What differs from `rules.ron`.
        rules: Option<Rules> = None;
    } and check_size
}

settings! {
    pub struct Patch {
        /// What covers it.
        of: Cover;
        /// Its top-left cell.
        from: Cell;
        /// Its bottom-right cell.
        to: Cell;
    }
}

choices! {
    pub enum Cover {
        /// Bare grass.
        Grass,
        /// Bare sand.
        Sand,
        /// Open water.
        Water,
        /// Trees.
        Wood,
        /// Ripe wheat.
        Wheat,
        /// Rocks.
        Stone,
    }
}

settings! {
    pub struct Side {
        /// `commander` or `commander:personality`. The commander `none` gives no orders, and `human` is a person.
        player: String = "none".to_owned();
        /// What its commander is called when it speaks, in place of its personality's name.
        name: String = String::new();
        /// Whether it has a first swarm and workers. Without, it is out when its last unit is.
        town: bool = true;
        /// The top-left cell of that swarm. If left out, the towns take the map's starts in order.
        start: Option<Cell> = None;
        /// The other sides that it plays together with.
        allies: Vec<u8> = Vec::new(), in 0..=11;
        /// Its first champion, by the name of its file, in place of its personality's.
        champion: Option<String> = None;
        /// Groups of units.
        units: Vec<PlacedUnits> = Vec::new();
        /// These are finished and stocked.
        buildings: Vec<PlacedBuilding> = Vec::new();
        /// A commander takes down any that it has no use for.
        flags: Vec<PlacedFlag> = Vec::new();
        /// Ground that it dreads.
        dread: Vec<PlacedDread> = Vec::new();
    }
}

settings! {
    pub struct PlacedUnits {
        /// Of all of them.
        kind: UnitKind = UnitKind::Warrior;
        /// They stand as near to this cell as they fit.
        at: Option<Cell> = None;
        /// How many.
        count: u32 = 1, in 1..=100_000;
        /// A warrior's fighting skill, and the craft of the others.
        skill: u8 = 0, in 0..=3;
        /// Their level of experience.
        rank: u8 = 0, in 0..=20;
        /// Their share of full health.
        health: Milli = Milli::ONE, in 0.01..=1;
        /// The levels that they start with, by the emotions' names.
        feelings: BTreeMap<String, Milli> = BTreeMap::new(), in 0..=100;
    }
}

settings! {
    pub struct PlacedBuilding {
        /// What it is.
        kind: BuildingKind = BuildingKind::Tower;
        /// Its top-left cell.
        at: Option<Cell> = None;
        /// From 1.
        level: u8 = 1, in 1..=3;
        /// Its head count, if not the usual one.
        staff: Option<u8> = None, in 0..=200;
        /// Whether its stores are full.
        stocked: bool = true;
    }
}

settings! {
    pub struct PlacedFlag {
        /// What it is for.
        kind: FlagKind = FlagKind::War;
        /// Its cell.
        at: Option<Cell> = None;
        /// Its head count, if not the usual one.
        staff: Option<u8> = None, in 0..=255;
        /// Its radius, if not the usual one.
        radius: Option<u16> = None, in 0..=24;
        /// A war flag's stance: `Assault`, `Hold`, `Terrorise` or `Feign`.
        stance: FlagStance = FlagStance::Assault;
    }
}

settings! {
    pub struct PlacedDread {
        /// Its middle.
        at: Option<Cell> = None;
        /// In cells.
        radius: u16 = 4, in 0..=40;
        /// Dread there is raised to this.
        level: Milli = Milli::new(100.0), in 0..=100;
    }
}

settings! {
    pub struct Objective {
        /// The side that it is for.
        side: Option<u8> = None, in 0..=11;
        /// What the player is told.
        text: String = String::new();
        /// It is met, for good, when all of these hold. With none, it only has to be kept from failing.
        when: Vec<Condition> = Vec::new();
        /// The seconds for which they must hold without a break.
        hold: u32 = 0, in 0..=36_000;
        /// It has failed when all of these hold, and then the side has lost.
        fails_when: Vec<Condition> = Vec::new();
        /// An optional one neither wins nor loses the match.
        optional: bool = false;
        /// It is hidden, and waits, until this earlier objective is met. They are counted from 0.
        after: Option<u8> = None, in 0..=19;
        /// How to do it, shown while it is the first that is open. A control's name in braces, such as `{Inn}`, becomes its key.
        hint: String = String::new();
        /// The tool that is pointed at meanwhile,
        tool: Option<Tool> = None;
        /// and the place that is marked on the map.
        at: Option<Cell> = None;
    } and check_parts
}

settings! {
    pub struct Trigger {
        /// It fires when all of these hold. With none, it fires at the start.
        when: Vec<Condition> = Vec::new();
        /// The most times that it fires.
        times: u32 = 1, in 1..=100;
        /// The least seconds between two of those.
        pause: u32 = 10, in 1..=36_000;
        /// A message for everyone.
        say: String = String::new();
        /// The name of whoever says it.
        who: String = String::new();
        /// The side that the rest acts on.
        side: Option<u8> = None, in 0..=11;
        /// Whether that side's flags are taken down first.
        lowers_flags: bool = false;
        /// Units that arrive.
        units: Vec<PlacedUnits> = Vec::new();
        /// Buildings that appear, where no other stands by then.
        buildings: Vec<PlacedBuilding> = Vec::new();
        /// Flags that are planted.
        flags: Vec<PlacedFlag> = Vec::new();
        /// Ground that it dreads.
        dread: Vec<PlacedDread> = Vec::new();
        /// The levels that all of that side's units are brought to, by the emotions' names.
        feelings: BTreeMap<String, Milli> = BTreeMap::new(), in 0..=100;
    } and check_parts
}

/// What a side starts with, or a trigger brings.
#[derive(Clone, Copy, Debug)]
pub struct Forces<'a> {
    pub units: &'a [PlacedUnits],
    pub buildings: &'a [PlacedBuilding],
    pub flags: &'a [PlacedFlag],
    pub dread: &'a [PlacedDread],
}

impl Forces<'_> {
    fn len(self) -> usize {
        self.units.len() + self.buildings.len() + self.flags.len() + self.dread.len()
    }
}

impl Side {
    pub fn forces(&self) -> Forces<'_> {
        Forces { units: &self.units, buildings: &self.buildings, flags: &self.flags, dread: &self.dread }
    }
}

impl Trigger {
    pub fn forces(&self) -> Forces<'_> {
        Forces { units: &self.units, buildings: &self.buildings, flags: &self.flags, dread: &self.dread }
    }

    /// Its message, after the speaker's name.
    pub fn line(&self) -> String {
        match self.who.trim() {
            "" => self.say.trim().to_owned(),
            who => format!("{who}: {}", self.say.trim()),
        }
    }

    fn check_parts(&self, checker: &mut Checker) {
        checker.at_most("when", self.when.len(), MOST_CONDITIONS);
        checker.at_most("who", self.who.chars().count(), LONGEST_NAME);
        checker.at_most("say", self.say.chars().count(), LONGEST_TEXT);
        let acts = self.forces().len() > 0 || self.lowers_flags || !self.feelings.is_empty();
        if acts && self.side.is_none() {
            checker.refuse("side", "is missing; say which side this trigger acts on, counted from 0");
        } else if !acts && self.say.trim().is_empty() {
            checker.warn("say", "this trigger does nothing");
        }
    }
}

impl Objective {
    fn check_parts(&self, checker: &mut Checker) {
        checker.at_most("when", self.when.len(), MOST_CONDITIONS);
        checker.at_most("fails_when", self.fails_when.len(), MOST_CONDITIONS);
        checker.at_most("text", self.text.chars().count(), LONGEST_TEXT);
        checker.at_most("hint", self.hint.chars().count(), LONGEST_TEXT);
        if self.side.is_none() {
            checker.refuse("side", "is missing; an objective names the side that it is for, counted from 0");
        } else if self.when.is_empty() && self.fails_when.is_empty() {
            checker.refuse("when", "is missing; an objective needs `when`, `fails_when` or both");
        }
    }
}

impl ScenarioFile {
    fn check_size(&self, checker: &mut Checker) {
        if !(1..=MAX_TEAMS).contains(&self.sides.len()) {
            checker.refuse("sides", format!("has {} sides; allowed: 1 to {MAX_TEAMS}", self.sides.len()));
        }
        checker.at_most("triggers", self.triggers.len(), MOST_TRIGGERS);
        checker.at_most("objectives", self.objectives.len(), MOST_OBJECTIVES);
        for (index, objective) in self.objectives.iter().enumerate() {
            let path = ["objectives".to_owned(), index.to_string()];
            let why = match objective.after.map(usize::from) {
                Some(after) if after >= index => "must name an earlier objective, counted from 0",
                Some(after) if self.objectives[after].when.is_empty() => {
                    "names an objective with no `when`, which is never met"
                }
                _ => continue,
            };
            checker.along(&path, |checker| checker.refuse("after", why));
        }
        checker.at_most("ground", self.ground.len(), MOST_PLACED);
        let at_first: usize = self.sides.iter().map(|side| side.forces().len()).sum();
        let later = |repeats: bool| -> usize {
            self.triggers.iter().map(|it| it.forces().len() * if repeats { it.times as usize } else { 1 }).sum()
        };
        let units: u64 = self.sides.iter().flat_map(|side| &side.units).map(|it| u64::from(it.count)).sum();
        if at_first + later(false) > MOST_PLACED {
            checker.refuse(
                "sides",
                format!("the file places more than the limit of {MOST_PLACED} groups, buildings and flags"),
            );
        } else if later(true) > MOST_PLACINGS {
            checker.refuse(
                "triggers",
                format!("with their repeats, these place more than the limit of {MOST_PLACINGS} things"),
            );
        } else if units > MAX_UNITS.into() {
            checker.refuse("sides", format!("these have {units} units; the limit is {MAX_UNITS}"));
        }
    }
}
