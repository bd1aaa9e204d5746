//! What each lever does, and what it costs.

use bevy_ecs::prelude::*;

use super::{Call, Lever, LeverKind, Levers, Muster, Pull};
use crate::base::{Cell, Clock, Milli, TeamId, UnitId};
use crate::colony::{Building, BuildingKind, Colony, EntityIndex, Fact, Facts, Project, Unit};
use crate::emotion::morale::strength_of;
use crate::emotion::{Circumstance, EmotionRules, Emotions, Morale, Presences, TeamEmotionSettings};
use crate::map::Resource;

/// A rally leaves a warrior at no more than this share of its breaking point.
const RALLIED: Milli = Milli::new(0.65);

pub(in crate::emotion) fn pull_levers(world: &mut World) {
    let ordered = world.resource_scope(|world, mut levers: Mut<Levers>| levers.begin_tick(world));
    for (team, lever) in ordered {
        if !Colony::of(world).teams[team].is_playing() {
            continue;
        }
        if let Err(why) = Muster::new(world, team).check(lever) {
            world.resource_mut::<Levers>().objections.push((team, why));
            continue;
        }
        let cell = match lever {
            Lever::Rally(cell) => rally(world, team, cell),
            Lever::Horn(cell) => sound_horn(world, team, cell),
            Lever::Banquet => hold_banquet(world, team),
            Lever::Drive(id, is_on) => {
                let site = Muster::new(world, team).own_building(id).map(|it| it.rect.corner);
                let driven = &mut world.resource_mut::<Levers>().into_inner().teams[team.index()].driven;
                let begins = if is_on { driven.insert(id) } else { driven.remove(&id) && is_on };
                let Some(cell) = site.filter(|_| begins) else { continue };
                cell
            }
        };
        world.resource_mut::<Levers>().note(Pull { team, kind: lever.kind(), cell });
    }
}

impl Levers {
    /// Ends what is over, counts the levers that are orders to the colony, and gives the others.
    fn begin_tick(&mut self, world: &World) -> Vec<(TeamId, Lever)> {
        let now = world.resource::<Clock>().tick;
        self.pulls.clear();
        self.objections.clear();
        for team in &mut self.teams {
            for call in [&mut team.rally, &mut team.horn, &mut team.banquet] {
                call.active.take_if(|&mut (_, ends)| ends <= now);
            }
        }
        for &fact in world.resource::<Facts>().iter() {
            match fact {
                Fact::StanceTaken { team, stance, cell } => self.note(Pull { team, kind: stance.into(), cell }),
                Fact::BuildingFinished { team, kind: BuildingKind::Cairn, rect, project: Project::New, .. } => {
                    self.note(Pull { team, kind: LeverKind::Cairn, cell: rect.corner })
                }
                Fact::BuildingFell { employer, team, .. } => _ = self.teams[team.index()].driven.remove(&employer),
                _ => {}
            }
        }
        std::mem::take(&mut self.ordered)
    }
}

fn for_each(
    world: &mut World,
    units: Vec<UnitId>,
    mut change: impl FnMut(&mut Unit, &mut Emotions, &mut Morale, &EmotionRules),
) {
    let mut query = world.query::<(&mut Unit, &mut Emotions, &mut Morale)>();
    world.resource_scope(|world, rules: Mut<EmotionRules>| {
        for id in units {
            if let Ok((mut unit, mut emotions, mut morale)) =
                query.get_mut(world, world.resource::<EntityIndex>().unit(id))
            {
                change(&mut unit, &mut emotions, &mut morale, &rules);
            }
        }
    });
}

fn rally(world: &mut World, team: TeamId, cell: Cell) -> Cell {
    let muster @ Muster { colony: Colony { rules, torus, clock, .. }, .. } = Muster::new(world, team);
    let (terms, now) = (rules.rally.clone(), clock.tick);
    let mut leaders = world.resource::<Presences>().0.iter().filter(|it| it.team == team && it.fear <= 0);
    let is_led = leaders.any(|it| torus.in_disc(cell, terms.radius, it.cell));
    let most = RALLIED.of(world.resource::<TeamEmotionSettings>()[team].fear.warrior_retreats.0) as i32;
    let (price, units) = (terms.food.of(rules.needs.full_belly.into()) as i32, muster.own_near(cell, terms.radius));
    let units = units.map(|(id, _)| id).collect();
    for_each(world, units, |unit, emotions, morale, rules| {
        unit.food = (unit.food - price).max(0);
        emotions.stir_by_event(&rules[team], Circumstance::RallyCalled, now);
        morale.rally(most);
    });
    let force = if is_led { terms.with_champion } else { Milli::ONE };
    world.resource_mut::<Levers>().teams[team.index()].rally =
        Call { active: Some((cell, now + terms.lasts)), ready_at: now + terms.cooldown, force };
    cell
}

fn sound_horn(world: &mut World, team: TeamId, cell: Cell) -> Cell {
    world.resource_scope(|world, mut levers: Mut<Levers>| {
        let muster @ Muster { colony: Colony { rules, clock, entities, .. }, .. } = Muster::new(world, team);
        let army = muster.army_behind(cell).filter_map(|id| world.get::<Unit>(entities.unit(id)));
        let (own, now) = (&mut levers.teams[team.index()], clock.tick);
        own.horn_strength = army.map(|unit| strength_of(unit, rules)).sum();
        let (ends, ready_at) = (now + rules.levers.horn_lasts, now + rules.levers.horn_cooldown);
        own.horn = Call { active: Some((cell, ends)), ready_at, force: own.horn_wear.wear(rules, now) };
    });
    cell
}

/// Its wheat comes from the fullest larders.
fn hold_banquet(world: &mut World, team: TeamId) -> Cell {
    let muster = Muster::new(world, team);
    let (terms, now, home) =
        (muster.colony.rules.levers.clone(), muster.colony.clock.tick, muster.colony.teams[team].start);
    let mut larders: Vec<_> = muster.larders().collect();
    for _ in 0..muster.banquet_price() {
        let Some((id, wheat)) = larders.iter_mut().max_by_key(|(_, wheat)| *wheat) else { break };
        *wheat -= 1;
        if let Some(mut larder) = world.get_mut::<Building>(world.resource::<EntityIndex>().employer(*id)) {
            larder.stock[Resource::Wheat] -= 1;
        }
    }
    let (ends, ready_at) = (now + terms.banquet_lasts, now + terms.banquet_cooldown);
    world.resource_mut::<Levers>().teams[team.index()].banquet =
        Call { active: Some((home, ends)), ready_at, force: Milli::ONE };
    home
}
