//! Two enemies may stop fighting for a while, so long as a third is left.

use bevy_ecs::prelude::*;

use crate::base::{TICKS_PER_SECOND, TeamId, Tick};
use crate::colony::*;

const OFFER_STANDS: Tick = 45 * TICKS_PER_SECOND;

impl Colony<'_> {
    pub fn check_truce(&self, team: TeamId, other: TeamId) -> Result<(), Refusal> {
        let Some(other) = self.teams.all().get(other.index()).filter(|it| it.is_playing() && it.fights(team)) else {
            return Err(Refusal::NotAtWar);
        };
        have_a_common_enemy(self.teams, team, other.id).then_some(()).ok_or(Refusal::NoCommonEnemy)
    }
}

fn have_a_common_enemy(teams: &Teams, a: TeamId, b: TeamId) -> bool {
    teams.all().iter().any(|third| third.is_playing() && third.is_enemy(a) && third.is_enemy(b))
}

/// It begins when each has offered it to the other.
pub(in crate::colony) fn offer(world: &mut World, team: TeamId, to: TeamId) -> Result<(), Refusal> {
    let colony = Colony::of(world);
    colony.check_truce(team, to)?;
    let (now, lasts) = (colony.clock.tick, colony.rules.levers.truce_lasts);
    let mut teams = world.resource_mut::<Teams>();
    if teams[team].truce_offers.remove(&to).is_none() {
        if teams[to].truce_offers.insert(team, now + OFFER_STANDS).is_none() {
            world.resource_mut::<Facts>().push(Fact::Truce { team, other: to, turn: TruceTurn::Offered });
        }
        return Ok(());
    }
    teams[team].truces.insert(to, now + lasts);
    teams[to].truces.insert(team, now + lasts);
    announce(world, team, to, TruceTurn::Agreed);
    Ok(())
}

pub(in crate::colony) fn end(world: &mut World, team: TeamId, other: TeamId, turn: TruceTurn) -> Result<(), Refusal> {
    let mut teams = world.resource_mut::<Teams>();
    teams[team].truces.remove(&other).ok_or(Refusal::NoTruce)?;
    teams[other].truces.remove(&team);
    announce(world, team, other, turn);
    Ok(())
}

fn announce(world: &mut World, team: TeamId, other: TeamId, turn: TruceTurn) {
    world.resource_scope(|world, mut occupancy: Mut<Occupancy>| occupancy.take_sides(world.resource()));
    world.resource_mut::<Facts>().push(Fact::Truce { team, other, turn });
}

pub(in crate::colony) fn lapse(world: &mut World) {
    let now = world.resource::<Clock>().tick;
    let teams = world.resource_mut::<Teams>().into_inner();
    teams.0.iter_mut().for_each(|team| team.truce_offers.retain(|_, &mut until| now < until));
    let truces = teams.all().iter().flat_map(|team| team.truces.iter().map(|(&other, &until)| (team.id, other, until)));
    let over: Vec<_> = truces.filter(|&(a, b, until)| until <= now || !have_a_common_enemy(teams, a, b)).collect();
    over.into_iter().for_each(|(a, b, _)| _ = end(world, a, b, TruceTurn::Lapsed));
}
