//! What the panels and tools ask of the match in a frame. It goes to the session when the frame is drawn.

use bevy::prelude::*;

use super::frame::{Draw, DrawSet};
use super::notices::{Notices, Tone};
use super::session::{ActiveSession, SessionResources, Viewer};
use crate::colony::Order;
use crate::game::Command;
use crate::runtime::{Sender, Ticket};

#[derive(Resource, Default)]
pub struct Outbox(Vec<Request>);

enum Request {
    Order(Order),
    Send(Sender, Command),
    Amend(Ticket, Option<Order>),
}

impl Outbox {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// For the player's team. It does nothing for a spectator.
    pub fn order(&mut self, order: Order) {
        self.0.push(Request::Order(order));
    }

    pub fn send(&mut self, sender: Sender, command: Command) {
        self.0.push(Request::Send(sender, command));
    }

    /// Changes one of the player's pending orders, or with `None` withdraws it.
    pub fn amend(&mut self, ticket: Ticket, order: Option<Order>) {
        self.0.push(Request::Amend(ticket, order));
    }
}

pub fn plugin(app: &mut App) {
    app.init_session_resource::<Outbox>()
        .add_systems(Draw, deliver.in_set(DrawSet::Finish).run_if(resource_exists::<ActiveSession>));
}

pub fn deliver(
    mut outbox: ResMut<Outbox>,
    mut session: ResMut<ActiveSession>,
    viewer: Res<Viewer>,
    mut notices: ResMut<Notices>,
) {
    for request in outbox.0.drain(..) {
        let refusal = match (request, viewer.player) {
            (Request::Send(sender, command), _) => session.send(sender, command).err(),
            (Request::Order(order), Some(team)) => session.send(Sender::Team(team), Command::Order(team, order)).err(),
            (Request::Amend(ticket, order), Some(team)) => {
                session.amend(Sender::Team(team), ticket, order);
                None
            }
            (_, None) => None,
        };
        refusal.into_iter().for_each(|why| notices.post(why.to_string(), Tone::Refusal));
    }
}
