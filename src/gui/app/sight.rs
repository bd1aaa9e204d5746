//! What the person at the window sees of the session in this frame.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Vec2, vec2};

use super::session::{ActiveSession, Viewer};
use crate::base::{Cell, TeamId};
use crate::champion::Champion;
use crate::colony::{Activity, Doing, Order};
use crate::game::{Command, MomentKind};
use crate::map::START_SIZE;
use crate::runtime::{SeenUnit, Sender, Session, TeamView, Ticket};

/// A team's view, with the moment between two ticks and the player's own waiting orders.
#[derive(Clone, Copy, Deref)]
pub struct Sight<'a> {
    #[deref]
    view: TeamView<'a>,
    pub session: &'a Session,
    /// The team that takes this person's orders.
    pub player: Option<TeamId>,
    /// The tick, and how far the next one is along.
    pub now: f32,
}

/// How a system asks for the [`Sight`]. It needs a session.
#[derive(SystemParam)]
pub struct ReadSight<'w> {
    session: Res<'w, ActiveSession>,
    viewer: Res<'w, Viewer>,
}

impl ReadSight<'_> {
    pub fn get(&self) -> Sight<'_> {
        Sight::new(&self.session, *self.viewer)
    }
}

#[inline]
pub fn middle(cell: Cell) -> Vec2 {
    middle_of(cell.into())
}

/// A place on the map is in cells, with (0.5, 0.5) the middle of the first.
#[inline]
pub fn middle_of(rect: crate::base::Rect) -> Vec2 {
    vec2(rect.corner.x.into(), rect.corner.y.into()) + Vec2::splat(f32::from(rect.size) / 2.0)
}

impl<'a> Sight<'a> {
    pub fn new(session: &'a Session, Viewer { player, team, hides_feelings }: Viewer) -> Self {
        let view = TeamView { hides_feelings, ..session.view(team) };
        Self { view, session, player, now: session.game().tick() as f32 + session.pace.part_tick }
    }

    /// The orders that the match does not show yet, oldest first. They are drawn so that a paused game responds.
    pub fn pending(self) -> impl DoubleEndedIterator<Item = (Ticket, &'a Order)> {
        let waiting = self.player.into_iter().flat_map(move |team| self.session.waiting(Sender::Team(team)));
        waiting
            .filter_map(|it| if let Command::Order(_, order) = &it.command { Some((it.ticket, order)) } else { None })
    }

    pub fn has_pending(self) -> bool {
        self.pending().next().is_some()
    }

    /// The newest pending order that `pick` takes.
    pub fn latest<T>(self, pick: impl Fn(&Order) -> Option<T>) -> Option<T> {
        self.pending().rev().find_map(|(_, order)| pick(order))
    }

    /// The champions whose minds the viewer may read, each with its body.
    pub fn readable_champions(&self) -> Vec<(&'a Champion, SeenUnit<'a>)> {
        let mut all = self.champions();
        all.retain(|(champion, _)| self.viewer.is_none_or(|viewer| viewer.id == champion.team));
        all
    }

    /// Where its body is; once that has gone, the latest battle or else its home.
    pub fn last_cell_of_champion(&self, team: TeamId) -> Cell {
        let body = self.game.champion(team).and_then(|champion| self.unit(champion.unit));
        let mut battles = self.game.chronicle().moments.iter().rev().filter(|it| it.kind == MomentKind::Battle);
        let battle = battles.find(|it| self.knows(it.cell)).map(|it| it.cell);
        body.map(|it| it.unit.cell).or(battle).unwrap_or(self.colony.teams[team].start)
    }

    pub fn home_of(&self, team: TeamId) -> Vec2 {
        middle_of(crate::base::Rect::new(self.colony.teams[team].start, START_SIZE))
    }

    /// From 0 to 1 through its action.
    #[inline]
    pub fn progress(&self, it: &SeenUnit) -> f32 {
        let Activity { began, ends, .. } = *it.activity;
        ((self.now - began as f32) / ends.saturating_sub(began).max(1) as f32).clamp(0.0, 1.0)
    }

    #[inline]
    pub fn toward(&self, from: Cell, to: Cell) -> Vec2 {
        let (x, y) = self.colony.torus.offset(from, to);
        vec2(x as f32, y as f32)
    }

    /// Where it is on its glide between two cells.
    #[inline]
    pub fn place_of(&self, it: &SeenUnit) -> Vec2 {
        match it.activity.doing {
            Doing::MovingFrom(from) => {
                middle(it.unit.cell) + self.toward(it.unit.cell, from) * (1.0 - self.progress(it))
            }
            _ => middle(it.unit.cell),
        }
    }
}
