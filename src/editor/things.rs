//! What stands on a document's map, and can be picked, moved and taken away.

use super::{Document, Head, Symmetry};
use crate::base::{Cell, MAX_TEAMS, Rect, TeamId};
use crate::colony::Rules;
use crate::game::scenario::{Forces, PlacedBuilding, PlacedDread, PlacedFlag, PlacedUnits, ScenarioFile};
use crate::map::START_SIZE;

/// By its place in the scenario's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Side(usize),
    Trigger(usize),
}

/// Each by its place in its owner's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Start(usize),
    /// The first swarm of a side that has a `start` of its own.
    Town(usize),
    Units(Owner, usize),
    Building(Owner, usize),
    Flag(Owner, usize),
    Dread(Owner, usize),
}

/// What is to be put on the map, with no place yet.
#[derive(Clone, Debug, PartialEq)]
pub enum Placed {
    Units(PlacedUnits),
    Building(PlacedBuilding),
    Flag(PlacedFlag),
    Dread(PlacedDread),
}

type Lists<'a> =
    (&'a mut Vec<PlacedUnits>, &'a mut Vec<PlacedBuilding>, &'a mut Vec<PlacedFlag>, &'a mut Vec<PlacedDread>);

impl Owner {
    pub fn team(self, file: &ScenarioFile) -> TeamId {
        let side = match self {
            Self::Side(side) => side,
            Self::Trigger(index) => file.triggers.get(index).and_then(|it| it.side).unwrap_or(0).into(),
        };
        TeamId(side.min(MAX_TEAMS - 1) as u8)
    }

    pub fn forces(self, file: &ScenarioFile) -> Option<Forces<'_>> {
        match self {
            Self::Side(index) => file.sides.get(index).map(|it| it.forces()),
            Self::Trigger(index) => file.triggers.get(index).map(|it| it.forces()),
        }
    }

    fn lists(self, file: &mut ScenarioFile) -> Option<Lists<'_>> {
        match self {
            Self::Side(index) => {
                file.sides.get_mut(index).map(|it| (&mut it.units, &mut it.buildings, &mut it.flags, &mut it.dread))
            }
            Self::Trigger(index) => {
                file.triggers.get_mut(index).map(|it| (&mut it.units, &mut it.buildings, &mut it.flags, &mut it.dread))
            }
        }
    }
}

impl Thing {
    pub fn owner(self) -> Option<Owner> {
        match self {
            Self::Start(_) | Self::Town(_) => None,
            Self::Units(owner, _) | Self::Building(owner, _) | Self::Flag(owner, _) | Self::Dread(owner, _) => {
                Some(owner)
            }
        }
    }
}

impl Placed {
    pub fn at(&mut self) -> &mut Option<Cell> {
        match self {
            Self::Units(it) => &mut it.at,
            Self::Building(it) => &mut it.at,
            Self::Flag(it) => &mut it.at,
            Self::Dread(it) => &mut it.at,
        }
    }

    /// The side of its square.
    pub fn size(&self, rules: &Rules) -> u16 {
        if let Self::Building(it) = self {
            rules.level(it.kind, it.level.clamp(1, rules.top_level(it.kind))).size
        } else {
            1
        }
    }
}

impl Head {
    /// Each with its square, in the order of drawing.
    pub fn things(&self, rules: &Rules) -> Vec<(Thing, Rect)> {
        let swarm = |corner| Rect::new(corner, START_SIZE);
        let mut things: Vec<_> =
            self.starts.iter().enumerate().map(|(index, &it)| (Thing::Start(index), swarm(it))).collect();
        let Some(file) = &self.scenario else { return things };
        let towns =
            file.sides.iter().enumerate().filter_map(|(index, side)| Some((Thing::Town(index), swarm(side.start?))));
        things.extend(towns);
        for owner in (0..file.sides.len()).map(Owner::Side).chain((0..file.triggers.len()).map(Owner::Trigger)) {
            for kind in [Thing::Dread, Thing::Building, Thing::Units, Thing::Flag] {
                for (thing, mut it) in
                    (0..).map(|index| kind(owner, index)).map_while(|it| Some((it, self.placed(it)?)))
                {
                    let size = it.size(rules);
                    things.extend(it.at().map(|corner| (thing, Rect::new(corner, size))));
                }
            }
        }
        things
    }

    pub fn placed(&self, thing: Thing) -> Option<Placed> {
        let forces = thing.owner()?.forces(self.scenario.as_ref()?)?;
        match thing {
            Thing::Units(_, index) => forces.units.get(index).cloned().map(Placed::Units),
            Thing::Building(_, index) => forces.buildings.get(index).cloned().map(Placed::Building),
            Thing::Flag(_, index) => forces.flags.get(index).cloned().map(Placed::Flag),
            Thing::Dread(_, index) => forces.dread.get(index).cloned().map(Placed::Dread),
            Thing::Start(_) | Thing::Town(_) => None,
        }
    }

    fn lists(&mut self, owner: Owner) -> Option<Lists<'_>> {
        owner.lists(self.scenario.as_mut()?)
    }

    pub fn add(&mut self, owner: Owner, placed: Placed) -> Option<Thing> {
        fn push<T>(list: &mut Vec<T>, item: T) -> usize {
            list.push(item);
            list.len() - 1
        }
        let (units, buildings, flags, dread) = self.lists(owner)?;
        Some(match placed {
            Placed::Units(it) => Thing::Units(owner, push(units, it)),
            Placed::Building(it) => Thing::Building(owner, push(buildings, it)),
            Placed::Flag(it) => Thing::Flag(owner, push(flags, it)),
            Placed::Dread(it) => Thing::Dread(owner, push(dread, it)),
        })
    }

    /// With `None`, it is taken away.
    pub fn replace(&mut self, thing: Thing, new: Option<Placed>) -> Option<()> {
        fn put<T>(list: &mut Vec<T>, index: usize, new: Option<T>) {
            if index < list.len() {
                list.splice(index..=index, new);
            }
        }
        match thing {
            Thing::Start(index) => put(&mut self.starts, index, None),
            Thing::Town(side) => self.scenario.as_mut()?.sides.get_mut(side)?.start = None,
            Thing::Units(owner, index)
            | Thing::Building(owner, index)
            | Thing::Flag(owner, index)
            | Thing::Dread(owner, index) => {
                let (units, buildings, flags, dread) = self.lists(owner)?;
                match (new, thing) {
                    (Some(Placed::Units(it)), _) => put(units, index, Some(it)),
                    (Some(Placed::Building(it)), _) => put(buildings, index, Some(it)),
                    (Some(Placed::Flag(it)), _) => put(flags, index, Some(it)),
                    (Some(Placed::Dread(it)), _) => put(dread, index, Some(it)),
                    (None, Thing::Units(..)) => put(units, index, None),
                    (None, Thing::Building(..)) => put(buildings, index, None),
                    (None, Thing::Flag(..)) => put(flags, index, None),
                    (None, _) => put(dread, index, None),
                }
            }
        }
        Some(())
    }

    /// Those that waited for it no longer wait.
    pub fn remove_objective(&mut self, index: usize) {
        let Some(objectives) = self.scenario.as_mut().map(|it| &mut it.objectives).filter(|it| index < it.len()) else {
            return;
        };
        let removed = objectives.remove(index);
        for objective in objectives {
            objective.after = match objective.after {
                Some(after) if usize::from(after) == index => removed.after,
                after => after.map(|after| after - u8::from(usize::from(after) > index)),
            };
        }
    }
}

impl Document {
    /// Under a symmetry, each copy goes to the next side. Gives the first.
    pub fn place(&mut self, owner: Owner, mut placed: Placed, square: Rect, symmetry: Symmetry) -> Option<Thing> {
        let (torus, mut first) = (self.content().map.torus(), None);
        self.edit(|head| {
            let sides = head.scenario.as_ref().map_or(0, |it| it.sides.len());
            for (copy, corner) in symmetry.images(torus, square).enumerate() {
                *placed.at() = Some(corner);
                first = first.or(match owner {
                    Owner::Side(side) if copy < sides => head.add(Owner::Side((side + copy) % sides), placed.clone()),
                    Owner::Trigger(_) if copy == 0 => head.add(owner, placed.clone()),
                    _ => None,
                });
            }
        });
        first
    }

    pub fn move_to(&mut self, thing: Thing, corner: Cell) {
        match (thing, self.content().head().placed(thing)) {
            (Thing::Start(index), _) => _ = self.place_start(Some(index), corner),
            (Thing::Town(side), _) => self.edit(|head| {
                head.scenario
                    .iter_mut()
                    .flat_map(|it| it.sides.get_mut(side))
                    .for_each(|side| side.start = Some(corner));
            }),
            (_, Some(mut placed)) => {
                *placed.at() = Some(corner);
                self.edit(|head| _ = head.replace(thing, Some(placed)));
            }
            (_, None) => {}
        }
    }
}
