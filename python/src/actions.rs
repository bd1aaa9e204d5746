//! An agent's action: one of a person's orders or levers, and a cell.

use std::borrow::Cow;
use std::sync::LazyLock;

use moodswarm::base::{Cell, TeamId};
use moodswarm::colony::{Building, BuildingKind, Employer, Flag, FlagKind, FlagStance, Order};
use moodswarm::emotion::{LeverKind, Muster, Objection};
use moodswarm::game::{Command, Match};
use moodswarm::runtime::{Deed, Step, TeamView};

/// By how much an order changes a head count.
const STAFF_STEP: i16 = 4;

pub struct AgentOrder {
    pub name: String,
    step: Step,
    target: Target,
    staff_change: Option<i16>,
}

/// What the action's cell picks.
#[derive(Clone, Copy)]
enum Target {
    Cell,
    /// The three by three cells around it.
    Patch,
    /// The nearest of the team's own, of this kind or any.
    Building(Option<BuildingKind>),
    Flag(Option<FlagKind>),
    /// The nearest war flag, which goes there.
    Move,
}

pub static ORDERS: LazyLock<Vec<AgentOrder>> = LazyLock::new(|| {
    let step = |deed| Step { order: Some(deed), ..Step::default() };
    let entry = |name: &str, step, target| AgentOrder { name: name.to_owned(), step, target, staff_change: None };
    let (building, flag) = (Target::Building(None), Target::Flag(None));
    let mut all = vec![entry("wait", Step::default(), Target::Cell)];
    all.extend(BuildingKind::ALL.map(|building| {
        entry(&format!("build_{}", building.name()), Step { building, ..step(Deed::Build) }, Target::Cell)
    }));
    for (name, deed) in [("upgrade", Deed::Upgrade), ("repair", Deed::Repair), ("demolish", Deed::Demolish)] {
        all.push(entry(name, step(deed), building));
    }
    for (noun, deed, target) in [("workers", Deed::Staff, building), ("followers", Deed::Change, flag)] {
        for (word, change) in [("more", STAFF_STEP), ("fewer", -STAFF_STEP)] {
            all.push(AgentOrder { staff_change: Some(change), ..entry(&format!("{word}_{noun}"), step(deed), target) });
        }
    }
    for (name, ratio) in [("workers", [1, 0, 0]), ("mixed", [4, 1, 4]), ("warriors", [0, 0, 1]), ("none", [0; 3])] {
        let swarm = Target::Building(Some(BuildingKind::Swarm));
        all.push(entry(&format!("breed_{name}"), Step { ratio, ..step(Deed::Breed) }, swarm));
    }
    for (name, kind) in [("war", FlagKind::War), ("explore", FlagKind::Explore), ("clear", FlagKind::Clear)] {
        all.push(entry(&format!("plant_{name}_flag"), Step { kind, ..step(Deed::Plant) }, Target::Cell));
    }
    all.extend([entry("move_flag", step(Deed::Change), Target::Move), entry("lower_flag", step(Deed::Lower), flag)]);
    for stance in [FlagStance::Assault, FlagStance::Hold, FlagStance::Terrorise, FlagStance::Feign] {
        let change = Step { stance: Some(stance), ..step(Deed::Change) };
        all.push(entry(LeverKind::from(stance).name(), change, Target::Flag(Some(FlagKind::War))));
    }
    let switches = [
        ("forbid", Deed::Forbid, Target::Patch),
        ("guard", Deed::Guard, Target::Patch),
        ("weed", Deed::Weed, Target::Patch),
        ("drive", Deed::Drive, building),
    ];
    for (name, deed, target) in switches {
        all.push(entry(name, step(deed), target));
        all.push(entry(&format!("stop_{name}"), Step { on: false, ..step(deed) }, target));
    }
    for (name, deed) in
        [("rally", Deed::Rally), ("horn", Deed::Horn), ("banquet", Deed::Banquet), ("taunt", Deed::Taunt)]
    {
        all.push(entry(name, step(deed), Target::Cell));
    }
    all
});

impl AgentOrder {
    pub fn commands(&self, game: &Match, team: TeamId, cell: Cell) -> Result<Vec<Command>, Cow<'static, str>> {
        if self.step.order.is_none() {
            return Ok(Vec::new());
        }
        let (view, mut step) = (TeamView::new(game, Some(team)), Step { at: Some(cell), ..self.step.clone() });
        let (own, torus) = (&view.colony.teams[team], view.colony.torus);
        let staff = |it: &Employer| self.staff_change.map(|by| (i16::from(it.wanted) + by).clamp(0, 255) as u8);
        let nearest_flag = |kind: Option<FlagKind>| {
            let all =
                (0..=u8::MAX).zip(&own.flags).filter_map(|(index, &id)| Some((index, view.employer::<Flag>(id)?)));
            let fitting = all.filter(|(_, (_, it))| kind.is_none_or(|kind| it.kind == kind));
            fitting.min_by_key(|(_, (_, it))| torus.distance(cell, it.cell)).ok_or("it has no such flag")
        };
        match self.target {
            Target::Cell => {}
            Target::Patch => {
                step.at = Some(Cell::new(cell.x.saturating_sub(1), cell.y.saturating_sub(1)));
                step.to = Some(Cell::new((cell.x + 1).min(torus.width - 1), (cell.y + 1).min(torus.height - 1)));
            }
            Target::Building(kind) => {
                let all = own.buildings.iter().filter_map(|&id| view.employer::<Building>(id));
                let fitting = all.filter(|(_, it)| kind.is_none_or(|kind| it.kind == kind));
                let nearest = fitting.min_by_key(|(_, it)| torus.gap(cell, it.rect));
                let (employer, building) = nearest.ok_or("it has no such building")?;
                (step.at, step.staff) = (Some(building.rect.corner), staff(employer));
            }
            Target::Flag(kind) => {
                let (index, (employer, _)) = nearest_flag(kind)?;
                (step.at, step.flag, step.staff) = (None, index, staff(employer));
            }
            Target::Move => step.flag = nearest_flag(Some(FlagKind::War))?.0,
        }
        step.allowed_commands(game, team).map_err(|why| why.to_string().into())
    }

    /// False if it can work at no cell: the scenario forbids it, it has nothing to act on, or a lever is not ready.
    pub fn is_open(&self, game: &Match, team: TeamId) -> bool {
        let depends_on_the_cell = |why| {
            matches!(why, Objection::NobodyThere | Objection::NoArmy | Objection::NobodyHears | Objection::NoWork)
        };
        let is_ready = |command: &Command| match *command {
            Command::Pull(_, lever) => {
                Muster::new(game.world(), team).check(lever).err().is_none_or(depends_on_the_cell)
            }
            _ => true,
        };
        self.commands(game, team, Cell::new(0, 0)).is_ok_and(|all| all.iter().all(is_ready))
    }

    pub fn works_at(&self, game: &Match, team: TeamId, cell: Cell) -> bool {
        let (view, colony) = (TeamView::new(game, Some(team)), game.colony());
        let building = |id| view.employer::<Building>(id).map(|(_, it)| it);
        let works = |command: &Command| match *command {
            Command::Order(_, Order::Build { kind, corner }) => colony.check_site(team, kind, corner).is_ok(),
            Command::Order(_, Order::Upgrade(id)) => {
                building(id).is_some_and(|it| colony.check_upgrade(team, it).is_ok())
            }
            Command::Order(_, Order::Repair(id)) => {
                building(id).is_some_and(|it| colony.check_repair(team, it).is_ok())
            }
            Command::Pull(_, lever) => Muster::new(game.world(), team).check(lever).is_ok(),
            _ => true,
        };
        self.commands(game, team, cell).is_ok_and(|all| all.iter().all(works))
    }
}
