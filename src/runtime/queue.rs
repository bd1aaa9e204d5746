//! Commands on their way to a match: who sent each, when it is due, and who may send what.

use std::fmt;

use crate::base::{TeamId, Tick};
use crate::colony::Order;
use crate::game::scenario::Tool;
use crate::game::{Command, Match, NOBODY};

/// Who decides for a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    /// Whoever sends commands as that team.
    Person,
    Commander,
    Nobody,
    /// A replay or a story.
    Script,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sender {
    /// It may act for its own team, and do nothing else.
    Team(TeamId),
    /// Whoever runs the match. It may change settings, and may act for no team.
    Host,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refused {
    NotYourTeam,
    /// Only a person's team takes commands from outside.
    NotAPerson,
    OnlyTheHost,
    /// The scenario leaves this tool out.
    NotAllowed,
    NotLive,
    Late,
}

/// By which a queued command can be changed or withdrawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(u64);

#[derive(Clone, Debug)]
pub struct Queued {
    pub ticket: Ticket,
    pub sender: Sender,
    /// It is given after this tick, and so an order is carried out in the next.
    pub due: Tick,
    pub command: Command,
    /// The match has it, but has yet to play the tick that shows it.
    is_given: bool,
}

/// In the order of sending.
#[derive(Debug, Default)]
pub(super) struct CommandQueue {
    waiting: Vec<Queued>,
    tickets: u64,
}

impl Controller {
    /// In a live match.
    pub fn of(game: &Match, team: TeamId) -> Self {
        match game.commander(team) {
            Some(_) => Self::Commander,
            None if game.info.players[team.index()].commander.as_deref() == Some(NOBODY) => Self::Nobody,
            None => Self::Person,
        }
    }
}

impl Sender {
    pub(super) fn check(self, command: &Command, game: &Match) -> Result<(), Refused> {
        match (self, command.player()) {
            (Self::Host, None) => Ok(()),
            (Self::Team(_), None) => Err(Refused::OnlyTheHost),
            (Self::Team(own), Some(team)) if own == team && team.index() < game.info.players.len() => {
                match Controller::of(game, team) {
                    Controller::Person if Tool::of(command).is_none_or(|tool| game.allows(tool)) => Ok(()),
                    Controller::Person => Err(Refused::NotAllowed),
                    _ => Err(Refused::NotAPerson),
                }
            }
            _ => Err(Refused::NotYourTeam),
        }
    }
}

impl CommandQueue {
    pub fn push(&mut self, sender: Sender, due: Tick, command: Command) -> Ticket {
        self.tickets += 1;
        let ticket = Ticket(self.tickets);
        self.waiting.push(Queued { ticket, sender, due, command, is_given: false });
        ticket
    }

    pub fn waiting(&self) -> &[Queued] {
        &self.waiting
    }

    /// `None` withdraws it. It does nothing to another sender's order, or to one that has been given.
    pub fn amend(&mut self, sender: Sender, ticket: Ticket, order: Option<Order>) {
        let is_open = |it: &Queued| (it.ticket, it.sender, it.is_given) == (ticket, sender, false);
        let Some(index) = self.waiting.iter().position(is_open) else { return };
        match (&mut self.waiting[index].command, order) {
            (Command::Order(_, old), Some(new)) => *old = new,
            (Command::Order(..), None) => _ = self.waiting.remove(index),
            _ => {}
        }
    }

    /// Words and settings take effect at once. Orders wait unless `with_orders`, so that they can still be changed.
    pub fn give_due(&mut self, game: &mut Match, with_orders: bool) {
        let now = game.tick();
        for it in self.waiting.iter_mut().filter(|it| !it.is_given && it.due <= now) {
            it.is_given = with_orders || !matches!(it.command, Command::Order(..));
            if it.is_given && it.sender.check(&it.command, game).is_ok() {
                game.give(it.command.clone());
            }
        }
        self.waiting.retain(|it| !it.is_given || matches!(it.command, Command::Order(..)));
    }

    /// After a tick.
    pub fn forget_given(&mut self) {
        self.waiting.retain(|it| !it.is_given);
    }
}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotYourTeam => "That is not your team",
            Self::NotAPerson => "No person leads that team",
            Self::NotAllowed => "This scenario does not allow that tool",
            Self::OnlyTheHost => "Only the host can change a match's settings",
            Self::NotLive => "A replay or a story takes no commands",
            Self::Late => "That tick has been played",
        })
    }
}

impl std::error::Error for Refused {}
