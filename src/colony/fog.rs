//! What each team can see, what it remembers, and the alarm when warriors enter its town.

use bevy_ecs::prelude::*;

use super::*;
use crate::base::{Cell, Tick};

pub(super) const PERIOD: Tick = 25;
/// Intruders this close together raise one alarm.
const ALARM_SPREAD: u32 = 6;
const MOST_ALARMS: usize = 6;

pub(super) fn lift_fog(
    (rules, occupancy): (Res<Rules>, Res<Occupancy>),
    mut teams: ResMut<Teams>,
    units: Query<(&Unit, &Modifiers)>,
    buildings: Query<(&Employer, &Building)>,
) {
    let torus = occupancy.taken().torus();
    for Team { view, .. } in &mut teams.0 {
        std::mem::swap(&mut view.visible, &mut view.glimpsed);
        view.glimpsed.clear();
        view.town.clear();
    }
    for (employer, building) in &buildings {
        // A bare site costs nothing, so it must not serve as a lookout.
        let is_bare = building.works.is_some_and(|works| works.project == Project::New && works.delivered() == 0);
        teams[employer.team]
            .view
            .town
            .fill(torus.grow(building.rect, if is_bare { 0 } else { building.plan(&rules).sight }));
    }
    for (unit, modifiers) in units.iter().filter(|(unit, _)| unit.indoors.is_none()) {
        for centre in [unit.cell].into_iter().chain(modifiers.watches) {
            teams[unit.team].view.glimpsed.fill(torus.grow(centre.into(), rules.unit(unit.kind).sight));
        }
        if modifiers.exposed {
            teams.0.iter_mut().for_each(|team| team.view.glimpsed.fill(torus.grow(unit.cell.into(), 1)));
        }
    }
    teams.0.iter_mut().for_each(|Team { view, .. }| view.glimpsed.add(&view.town));
    for viewer in 0..teams.0.len() {
        for ally in teams.0[viewer].allies.iter() {
            if let Ok([viewer, ally]) = teams.0.get_disjoint_mut([viewer, ally.index()]) {
                viewer.view.glimpsed.add(&ally.view.glimpsed);
            }
        }
    }

    for team in &mut teams.0 {
        let TeamVision { known, visible, glimpsed, guarded, sightings, .. } = &mut team.view;
        visible.add(glimpsed);
        known.add(glimpsed);
        sightings.retain(|_, sighting| !visible.any_in(sighting.rect));
        for (employer, building) in buildings.iter().filter(|(employer, _)| !team.allies.contains(employer.team)) {
            let &Building { kind, level, rect, works, .. } = building;
            if visible.any_in(rect) {
                sightings.insert(
                    employer.id,
                    Sighting { team: employer.team, kind, level, rect, finished: works.is_none() },
                );
            }
        }
        guarded.clear();
        for sighting in sightings.values() {
            let gun = rules.level(sighting.kind, sighting.level).gun.iter();
            gun.for_each(|gun| guarded.fill(torus.grow(sighting.rect, gun.range + 1)));
        }
        raise_alarms(team, &occupancy);
    }
}

fn raise_alarms(team: &mut Team, occupancy: &Occupancy) {
    let torus = occupancy.taken().torus();
    let is_intruder = |&cell: &Cell| matches!(occupancy.at(cell), Occupant::Unit { kind: UnitKind::Warrior, .. });
    let mut intruders: Vec<Cell> =
        occupancy.enemies_of(team.id).shared_with(&team.view.town).filter(is_intruder).collect();
    intruders.sort_by_key(|&cell| (torus.distance_squared(team.start, cell), torus.offset(team.start, cell)));
    team.alarms.clear();
    for cell in intruders {
        if team.alarms.len() < MOST_ALARMS
            && team.alarms.iter().all(|&alarm| torus.distance(alarm, cell) > ALARM_SPREAD)
        {
            team.alarms.push(cell);
        }
    }
}
