//! Asking for a truce, accepting one, and breaking it.

use super::Plans;
use super::situation::Situation;
use crate::base::{TICKS_PER_SECOND, Tick};
use crate::colony::Order;

/// It asks no more often than this.
const ASKS_EVERY: Tick = 60 * TICKS_PER_SECOND;

pub(super) fn parley(situation: &Situation, plans: &Plans) -> Option<Order> {
    let (team, effects, colony) = (situation.team, situation.emotion_effects, situation.colony);
    if effects.breaks_truce {
        return team.truces.keys().next().map(|&other| Order::BreakTruce(other));
    }
    let is_outnumbered = plans.intel.enemy_warriors() > situation.warriors.len() as u32;
    let mut offers = team.truce_offers.keys().copied().filter(|_| effects.seeks_truce || is_outnumbered);
    let nearest = || {
        let sighting =
            situation.enemy_buildings().min_by_key(|(_, it)| colony.torus.gap(situation.home.corner, it.rect));
        sighting.filter(|_| effects.seeks_truce && situation.now.is_multiple_of(ASKS_EVERY)).map(|(_, it)| it.team)
    };
    let other = offers.next().or_else(nearest).filter(|_| team.truces.is_empty())?;
    colony.check_truce(team.id, other).ok().map(|()| Order::OfferTruce(other))
}
