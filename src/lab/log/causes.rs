//! Why a unit began a reaction, and from whom it caught its fear.

use crate::base::UnitId;
use crate::colony::{Occupant, Unit};
use crate::emotion::{Action, Cues, EmotionMaps, Fear, Groups, Influence, Onset, Pressure};
use crate::game::Match;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cause {
    pub name: &'static str,
    pub caught_from: Option<UnitId>,
}

impl Cause {
    /// As the match stands after the tick of the onset.
    pub fn of(game: &Match, onset: Onset) -> Self {
        let name = match onset.action {
            Action::Flee | Action::Retreat | Action::Charge => return of_fear(game, onset).unwrap_or_default(),
            Action::GiveUp | Action::Prowl => "frustration",
            Action::Stupor | Action::DownTools | Action::Pursue => "emotion",
            Action::Aid | Action::Gather | Action::StepBack => "morale",
            _ => "arousal",
        };
        Self::own(name)
    }

    fn own(name: &'static str) -> Self {
        Self { name, caught_from: None }
    }
}

/// `None` if the unit has died since.
fn of_fear(game: &Match, onset: Onset) -> Option<Cause> {
    let (world, colony, Onset { team, cell, .. }) = (game.world(), game.colony(), onset);
    let entity = world.get_entity(colony.entities.unit(onset.unit)).ok()?;
    let (unit, fear, cues, influence) = entity.get_components::<(&Unit, &Fear, &Cues, &Influence)>().ok()?;
    if influence.urges.contains(onset.action) && fear.urge.is_none() {
        return Some(Cause::own("emotion"));
    } else if cues.strain.is_some() {
        let groups = world.resource::<Groups>().all.iter().filter(|it| it.team == team);
        let cause = groups.min_by_key(|it| colony.torus.distance(it.cell, cell))?.chief_cause();
        let caught_from = (cause == Pressure::FriendsRunning).then(|| most_frightening(game, onset, Fear::is_running));
        return Some(Cause { name: cause.into(), caught_from: caught_from.flatten() });
    } else if cues.has_seen_a_threat(game.tick()) {
        return Some(Cause::own("enemies"));
    }
    let on_map = world.resource::<EmotionMaps>()[team].fear.at(cell);
    let (_, it) = game.personality(team).units.fear.next(unit.kind, fear.level, on_map, cues, influence.fear);
    let all = [
        (it.friends, "contagion"),
        (it.enemies, "horn"),
        (it.wounds, "wounds"),
        (it.famine, "famine"),
        (it.leader, "champion"),
    ];
    Some(match all.into_iter().filter(|&(gain, _)| gain > 0).max() {
        Some((_, "contagion")) => match most_frightening(game, onset, |other| other.level >= fear.level) {
            None => Cause::own("ground"),
            caught_from => Cause { name: "contagion", caught_from },
        },
        Some((_, name)) => Cause::own(name),
        None => Cause::own("earlier_fear"),
    })
}

/// The teammate whose fear puts most on the map at the onset's cell.
fn most_frightening(game: &Match, onset: Onset, counts: impl Fn(&Fear) -> bool) -> Option<UnitId> {
    let (colony, radius) = (game.colony(), game.personality(onset.team).units.map.radius);
    let deposit = |cell| {
        let occupant @ Occupant::Unit { id, .. } = colony.occupancy.at(cell) else { return None };
        let fear = game.world().get::<Fear>(colony.entities.unit(id)).filter(|&it| counts(it))?;
        let (across, down) = colony.torus.offset(onset.cell, cell);
        let deposit = fear.level * (i32::from(radius) - across.abs() - down.abs());
        (deposit > 0 && id != onset.unit && occupant.team() == Some(onset.team)).then_some((deposit, id))
    };
    colony.torus.disc(onset.cell, radius).filter_map(deposit).max().map(|(_, id)| id)
}
