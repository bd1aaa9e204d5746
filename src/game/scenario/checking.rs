//! Whether what a scenario names is there, and what it places fits its map.

use std::collections::BTreeSet;

use super::placing::room_for;
use super::{Condition, Forces, Measure, ScenarioFile, Side};
use crate::base::{Bits, Cell, Rect};
use crate::colony::{BuildingKind, Rules};
use crate::files::{Checker, did_you_mean};
use crate::map::{Map, Terrain};

/// Goes through the file in the order in which a match places things.
pub(super) struct Rehearsal<'a> {
    pub file: &'a ScenarioFile,
    pub map: &'a Map,
    pub rules: &'a Rules,
    /// Those that any side has.
    pub emotions: BTreeSet<String>,
    /// The names of the champions' files.
    pub champions: Vec<String>,
    pub built: Bits,
    pub stood_on: Bits,
}

impl Rehearsal<'_> {
    pub fn check(&mut self, checker: &mut Checker) {
        let file = self.file;
        let mut starts = self.map.starts.iter();
        checker.each("sides", &file.sides, |side, checker| {
            let start = starts.next().copied();
            self.check_side(side, checker);
            if side.town {
                self.check_lot("start", BuildingKind::Swarm, 1, start, checker);
            }
        });
        checker.each("sides", &file.sides, |side, checker| self.check_buildings(side.forces(), checker));
        checker.each("sides", &file.sides, |side, checker| self.check_the_rest(side.forces(), true, checker));
        checker.each("objectives", &file.objectives, |objective, checker| {
            self.check_number("side", objective.side, checker);
            objective.at.into_iter().for_each(|at| _ = self.cell("at", Some(at), checker));
            checker.each("when", &objective.when, |it, checker| self.check_condition(it, checker));
            checker.each("fails_when", &objective.fails_when, |it, checker| self.check_condition(it, checker));
        });
        checker.each("triggers", &file.triggers, |trigger, checker| {
            self.check_number("side", trigger.side, checker);
            checker.each("when", &trigger.when, |it, checker| self.check_condition(it, checker));
            checker.within("feelings", |checker| {
                trigger.feelings.keys().for_each(|name| self.check_emotion(name, name, checker))
            });
            // What stands there at first may have fallen by then.
            self.built.clear();
            self.check_buildings(trigger.forces(), checker);
            self.check_the_rest(trigger.forces(), false, checker);
        });
    }

    fn check_side(&self, side: &Side, checker: &mut Checker) {
        checker.within("allies", |checker| {
            side.allies.iter().enumerate().for_each(|(index, &ally)| self.check_number(index, Some(ally), checker))
        });
        if let Some(name) = side.champion.as_ref().filter(|name| !self.champions.contains(&name.to_lowercase())) {
            let hint = did_you_mean(name, self.champions.iter().map(String::as_str));
            checker.refuse("champion", format!("no champion is called `{name}`{hint}"));
        }
        if !side.town && side.start.is_some() {
            checker.refuse("start", "has no meaning for a side with no town");
        } else if !side.town && side.units.is_empty() {
            checker.warn("town", "with no town and no units, this side is out at once");
        }
    }

    fn check_number(&self, field: impl std::fmt::Display, side: Option<u8>, checker: &mut Checker) {
        let count = self.file.sides.len();
        if let Some(side) = side.filter(|&side| usize::from(side) >= count) {
            checker.refuse(field, format!("there is no side {side}; the sides are 0 to {}", count - 1));
        }
    }

    fn check_emotion(&self, field: &str, name: &str, checker: &mut Checker) {
        if !self.emotions.contains(name) {
            let names: Vec<&str> = self.emotions.iter().map(String::as_str).collect();
            let hint = did_you_mean(name, names.iter().copied());
            checker.refuse(field, format!("no side has an emotion `{name}`{hint}; there are: {}", names.join(", ")));
        }
    }

    fn check_condition(&self, condition: &Condition, checker: &mut Checker) {
        self.check_number("side", condition.side, checker);
        condition.at.into_iter().for_each(|at| _ = self.cell("at", Some(at), checker));
        let too_late =
            condition.at_least.zip(self.file.seconds).filter(|&(least, end)| least.0 > 1000 * i64::from(end));
        match (condition.measure, too_late) {
            (Measure::Feeling, _) => self.check_emotion("emotion", &condition.emotion, checker),
            (Measure::Seconds, Some((_, end))) => {
                checker.warn("at_least", format!("this can never be reached: the scenario stops at {end} seconds"))
            }
            _ => {}
        }
    }

    fn cell(&self, field: &str, at: Option<Cell>, checker: &mut Checker) -> Option<Cell> {
        let torus = self.map.torus();
        match at {
            None => checker.refuse(field, "is missing; give a cell, as in (20, 12)"),
            Some(cell @ Cell { x, y }) if !torus.holds(cell) => {
                checker.refuse(field, format!("({x}, {y}) is off the map, which is {}×{}", torus.width, torus.height))
            }
            Some(_) => return at,
        }
        None
    }

    fn check_lot(&mut self, field: &str, kind: BuildingKind, level: u8, at: Option<Cell>, checker: &mut Checker) {
        let Some(corner) = self.cell(field, at, checker) else { return };
        let (rect, name) = (Rect::new(corner, self.rules.level(kind, level).size), kind.name());
        if let Some(cell @ Cell { x, y }) =
            self.map.torus().cells_in(rect).find(|&cell| self.map.terrain[cell] != Terrain::Grass)
        {
            checker.refuse(
                field,
                format!("this {name} needs grass, but there is {} at ({x}, {y})", self.map.terrain[cell].name()),
            );
        } else if self.built.any_in(rect) {
            checker.refuse(field, format!("this {name} would overlap another building"));
        }
        self.built.fill(rect);
    }

    fn check_buildings(&mut self, forces: Forces, checker: &mut Checker) {
        checker.each("buildings", forces.buildings, |it, checker| {
            checker.range("level", &it.level, 1.0, self.rules.top_level(it.kind).into());
            self.check_lot("at", it.kind, it.level, it.at, checker);
        });
    }

    /// `must_fit` is for those that are there from the start.
    fn check_the_rest(&mut self, forces: Forces, must_fit: bool, checker: &mut Checker) {
        checker.each("flags", forces.flags, |flag, checker| _ = self.cell("at", flag.at, checker));
        checker.each("dread", forces.dread, |dread, checker| _ = self.cell("at", dread.at, checker));
        checker.each("units", forces.units, |units, checker| {
            checker.within("feelings", |checker| {
                units.feelings.keys().for_each(|name| self.check_emotion(name, name, checker))
            });
            let Some(at @ Cell { x, y }) = self.cell("at", units.at, checker).filter(|_| !units.kind.flies()) else {
                return;
            };
            let is_land = |cell| self.map.terrain[cell] != Terrain::Water;
            if !is_land(at) {
                return checker.refuse("at", format!("({x}, {y}) is water, where no {} can stand", units.kind.name()));
            }
            let has_room =
                |cell| self.map.deposits[cell].is_none() && !self.built.get(cell) && !self.stood_on.get(cell);
            let wanted = if must_fit { units.count as usize } else { 0 };
            let cells = room_for(self.map.torus(), (at, wanted), is_land, has_room);
            if cells.len() < wanted {
                checker
                    .refuse("count", format!("only {} of these {wanted} fit on the land at ({x}, {y})", cells.len()));
            }
            cells.into_iter().for_each(|cell| self.stood_on.set(cell, true));
        });
    }
}
