//! A file of the orders that a person would give, with which a scenario is played with no window.

use anyhow::{Context, Result};

use super::{Controller, Sender};
use crate::base::{Cell, TICKS_PER_SECOND, TeamId, clock_time};
use crate::champion::Utterance;
use crate::colony::{
    AreaKind, Building, BuildingKind, Employer, Fact, Facts, Flag, FlagKind, FlagStance, Order, Priority, Unit,
};
use crate::commander::emotions::ChatAct;
use crate::emotion::{Lever, Levers};
use crate::files::{Checker, choices, settings};
use crate::game::scenario::{Condition, Survey};
use crate::game::{Command, Match};

const MOST_STEPS: usize = 1000;

choices! {
    pub enum Deed {
        /// Places a `building`, with its top-left cell `at`.
        Build,
        /// Upgrades the building `at`.
        Upgrade,
        /// Repairs it.
        Repair,
        /// Demolishes it.
        Demolish,
        /// Sets its head count to `staff`.
        Staff,
        /// Sets that swarm's `ratio`.
        Breed,
        /// Starts driving its workers, or with `on: false` stops.
        Drive,
        /// Plants a flag of a `kind`.
        Plant,
        /// Changes a `flag`: its cell, `staff`, `radius` or `stance`.
        Change,
        /// Moves a `flag` onto the enemy that is nearest to it.
        Chase,
        /// Takes a `flag` down.
        Lower,
        /// Forbids the cells from `at` `to` another, or with `on: false` allows them.
        Forbid,
        /// Likewise, for a guard area.
        Guard,
        /// Likewise, for a clearing area.
        Weed,
        /// A rally `at` a cell, or else at a `flag`.
        Rally,
        /// A war horn, likewise.
        Horn,
        Banquet,
        Taunt,
        /// Chats a `text`.
        Say,
        /// Tells the champion a `text`, and may point `at` a cell.
        Advise,
    }
}

settings! {
    pub struct OrderFile {
        /// Each waits for the one before it.
        orders: Vec<Step> = Vec::new();
    } and check_size
}

settings! {
    pub struct Step {
        /// What is done.
        order: Option<Deed> = None;
        /// The seconds after the one before it,
        wait: u32 = 0, in 0..=36_000;
        /// and what must then hold.
        when: Vec<Condition> = Vec::new();
        /// The most times that it is done. The steps after it wait only for the first.
        times: u32 = 1, in 1..=1000;
        /// The least seconds between two of those.
        pause: u32 = 10, in 1..=36_000;
        at: Option<Cell> = None;
        to: Option<Cell> = None;
        building: BuildingKind = BuildingKind::Inn;
        kind: FlagKind = FlagKind::War;
        /// Among those that the side has, oldest first, from 0.
        flag: u8 = 0, in 0..=255;
        staff: Option<u8> = None, in 0..=255;
        radius: Option<u16> = None, in 0..=24;
        stance: Option<FlagStance> = None;
        /// Workers, explorers and warriors.
        ratio: [u8; 3] = [1, 0, 0], in 0..=16;
        on: bool = true;
        text: String = String::new();
    } and check_parts
}

/// An [`OrderFile`] that is being followed, for the first team that a person leads.
pub struct OrderScript {
    steps: Vec<Step>,
    team: TeamId,
    /// For each step that has begun: how often it was done, and the seconds at which it was first and last.
    done: Vec<(u32, u32, u32)>,
}

impl OrderFile {
    fn check_size(&self, checker: &mut Checker) {
        checker.at_most("orders", self.orders.len(), MOST_STEPS);
    }
}

impl OrderScript {
    pub fn new(file: OrderFile, game: &Match) -> Result<Self> {
        let mut teams = game.colony().teams.all().iter().map(|team| team.id);
        let team = teams.find(|&team| Controller::of(game, team) == Controller::Person);
        Ok(Self {
            steps: file.orders,
            team: team.context("the orders need a side whose player is `human`")?,
            done: Vec::new(),
        })
    }

    /// Call it each second. If any order is due, it plays the tick that carries it out. Gives what went wrong.
    pub fn follow(&mut self, game: &mut Match) -> Vec<String> {
        let (due, mut faults) = (self.due(game), Vec::new());
        for &index in &due {
            match self.steps[index].allowed_commands(game, self.team) {
                Ok(commands) => commands.into_iter().for_each(|command| game.give(command)),
                Err(why) => faults.push(format!("orders.{index}: {why}")),
            }
        }
        if !due.is_empty() {
            game.step();
            faults.extend(refusals(game, self.team));
        }
        faults.into_iter().map(|fault| format!("{}: {fault}", clock_time(game.tick()))).collect()
    }

    fn due(&mut self, game: &Match) -> Vec<usize> {
        let (now, survey, mut due) = (game.tick() / TICKS_PER_SECOND, Survey::of(game.world()), Vec::new());
        for (index, (step, (count, _, last))) in self.steps.iter().zip(&mut self.done).enumerate() {
            if *count < step.times && now >= *last + step.pause && survey.all_hold(&step.when) {
                (*count, *last) = (*count + 1, now);
                due.push(index);
            }
        }
        while let Some(step) = self.steps.get(self.done.len())
            && now >= self.done.last().map_or(0, |&(_, first, _)| first) + step.wait
            && survey.all_hold(&step.when)
        {
            due.push(self.done.len());
            self.done.push((1, now, now));
        }
        due
    }
}

impl Step {
    fn check_parts(&self, checker: &mut Checker) {
        use Deed::*;
        match self.order {
            None => checker.refuse("order", "is missing; say what is done, such as Plant"),
            Some(Build | Upgrade | Repair | Demolish | Staff | Breed | Drive | Plant | Forbid | Guard | Weed)
                if self.at.is_none() =>
            {
                checker.refuse("at", "is missing; give a cell, as in (20, 12)")
            }
            Some(Staff) if self.staff.is_none() => checker.refuse("staff", "is missing; give a head count"),
            Some(Say | Advise) if self.text.trim().is_empty() => checker.refuse("text", "is missing"),
            Some(_) => {}
        }
    }

    /// What it comes to, if a person who leads the team may give it.
    pub fn allowed_commands(&self, game: &Match, team: TeamId) -> Result<Vec<Command>> {
        let all = self.commands(game, team)?;
        all.iter().try_for_each(|it| Sender::Team(team).check(it, game))?;
        Ok(all)
    }

    fn commands(&self, game: &Match, team: TeamId) -> Result<Vec<Command>> {
        let (colony, world) = (game.colony(), game.world());
        anyhow::ensure!(
            [self.at, self.to].into_iter().flatten().all(|it| colony.torus.holds(it)),
            "that is off the map"
        );
        let at = || self.at.context("it needs a cell");
        let building = || {
            let (at, mut own) = (at()?, colony.teams[team].buildings.iter().copied());
            let covers = |it: &Building| colony.torus.gap(at, it.rect) == 0;
            own.find(|&id| world.get(colony.entities.employer(id)).is_some_and(covers))
                .context("no building of yours is there")
        };
        let flag = || {
            let id = colony.teams[team].flags.get(usize::from(self.flag)).context("you have no such flag")?;
            let entity = colony.entities.employer(*id);
            world.get::<Employer>(entity).zip(world.get::<Flag>(entity)).context("that flag is gone")
        };
        let place = || at().or_else(|_| flag().map(|(_, flag)| flag.cell));
        let changed = |old: Flag| Flag {
            cell: self.at.unwrap_or(old.cell),
            radius: self.radius.unwrap_or(old.radius),
            stance: self.stance.unwrap_or(old.stance),
            ..old
        };
        let staffing =
            |employer| self.staff.map(|wanted| Order::Staff { employer, wanted, priority: Priority::Medium });
        let paint = |area| {
            let (from, to) = (at()?, self.to.unwrap_or(at()?));
            let cells = (from.y..=to.y).flat_map(|y| (from.x..=to.x).map(move |x| Cell::new(x, y))).collect();
            anyhow::Ok(vec![Order::Paint { area, cells, on: self.on }])
        };
        let pull = |lever| Ok(vec![Command::Pull(team, lever)]);
        let orders = match self.order.context("it has no order")? {
            Deed::Build => vec![Order::Build { kind: self.building, corner: at()? }],
            Deed::Upgrade => vec![Order::Upgrade(building()?)],
            Deed::Repair => vec![Order::Repair(building()?)],
            Deed::Demolish => vec![Order::Remove(building()?)],
            Deed::Staff => Vec::from_iter(staffing(building()?)),
            Deed::Breed => vec![Order::Breed { employer: building()?, mix: self.ratio }],
            Deed::Plant => {
                let wanted = self.staff.unwrap_or(colony.rules.flag(self.kind).staff);
                vec![Order::PlantFlag { flag: changed(Flag::new(self.kind, at()?, colony.rules)), wanted }]
            }
            deed @ (Deed::Change | Deed::Chase) => {
                let (&Employer { id, .. }, &old) = flag()?;
                let mut flag = changed(old);
                flag.cell = nearest_enemy(game, team, old.cell).filter(|_| deed == Deed::Chase).unwrap_or(flag.cell);
                [Order::ChangeFlag { employer: id, flag }].into_iter().chain(staffing(id)).collect()
            }
            Deed::Lower => vec![Order::Remove(flag()?.0.id)],
            Deed::Forbid => paint(AreaKind::Forbid)?,
            Deed::Guard => paint(AreaKind::Guard)?,
            Deed::Weed => paint(AreaKind::Clear)?,
            Deed::Drive => return pull(Lever::Drive(building()?, self.on)),
            Deed::Rally => return pull(Lever::Rally(place()?)),
            Deed::Horn => return pull(Lever::Horn(place()?)),
            Deed::Banquet => return pull(Lever::Banquet),
            Deed::Taunt => {
                let words = game.chat().stock_taunt(team).context("chat.ron offers no taunt")?;
                return Ok(vec![Command::Say(team, words.to_owned(), Some(ChatAct::Taunt))]);
            }
            Deed::Say => return Ok(vec![Command::say(game, team, &self.text)]),
            Deed::Advise => {
                return Ok(vec![Command::Advise(team, Utterance { place: self.at, ..game.read_advice(&self.text) })]);
            }
        };
        Ok(orders.into_iter().map(|order| Command::Order(team, order)).collect())
    }
}

/// Why each of a team's orders and levers that failed in the last tick did so.
pub fn refusals(game: &Match, team: TeamId) -> impl Iterator<Item = String> {
    let orders = game.world().resource::<Facts>().iter().filter_map(move |fact| match fact {
        Fact::OrderRefused { team: own, why } if *own == team => Some(why.to_string()),
        _ => None,
    });
    let objections = game.world().resource::<Levers>().objections().iter();
    orders.chain(objections.filter(move |(own, _)| *own == team).map(|(_, why)| why.to_string()))
}

/// The cell of a unit on the ground, or of a building.
fn nearest_enemy(game: &Match, team: TeamId, from: Cell) -> Option<Cell> {
    let (colony, world) = (game.colony(), game.world());
    let units = colony.entities.units().filter_map(|entity| world.get::<Unit>(entity));
    let units = units.filter(|it| colony.teams[team].is_enemy(it.team) && it.is_on_the_ground()).map(|it| it.cell);
    let enemies = colony.teams.all().iter().filter(|other| other.is_enemy(team));
    let buildings =
        enemies.flat_map(|it| &it.buildings).filter_map(|&id| world.get::<Building>(colony.entities.employer(id)));
    let cells = units.chain(buildings.map(|it| colony.torus.centre(it.rect)));
    cells.min_by_key(|&cell| (colony.torus.distance_squared(from, cell), cell))
}
