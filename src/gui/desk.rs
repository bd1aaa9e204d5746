//! What the person at the window has chosen, opened and asked for. None of it is part of the match.

use bevy_egui::egui::Vec2;

use super::Overlays;
use super::advice::AdviceBox;
use super::alerts::{Alerts, Notices};
use super::camera::{Camera, middle, middle_of};
use super::chat::ChatBox;
use super::commentary::Commentary;
use super::director::{Director, Shot};
use super::feed::Pace;
use super::hints::Hints;
use super::menus::Dialog;
use super::sight::Sight;
use super::world::bubbles::Bubbles;
use super::world::effects::Effects;
use crate::base::{Cell, PostId, Rect, TICKS_PER_SECOND, TeamId, Tick, UnitId};
use crate::colony::{AreaKind, BuildingKind, Flag, FlagKind, Order};
use crate::game::{Command, Match};
use crate::map::START_SIZE;

const RUN_UP: Tick = 3 * TICKS_PER_SECOND;

pub struct Desk {
    /// The team that takes this person's orders.
    pub player: Option<TeamId>,
    /// Whose view is shown; `None` for everything.
    pub viewer: Option<TeamId>,
    pub camera: Camera,
    pub director: Director,
    pub pace: Pace,
    pub overlays: Overlays,
    pub selection: Option<Selection>,
    pub tool: Option<Tool>,
    /// A radius, in cells.
    pub brush: u16,
    pub erasing: bool,
    pub grip: Option<Grip>,
    pub dialog: Option<Dialog>,
    pub shows_statistics: bool,
    /// Whose commander panel is open.
    pub commander: Option<TeamId>,
    /// Whether that panel shows what an enemy would keep secret.
    pub reads_minds: bool,
    pub chat: ChatBox,
    pub advice: AdviceBox,
    pub bubbles: Bubbles,
    pub effects: Effects,
    /// Asks for the studio to open or close.
    pub toggles_studio: bool,
    pub notices: Notices,
    pub alerts: Alerts,
    pub hints: Hints,
    pub commentary: Commentary,
    /// The tick at which this match was opened, and so its recording began.
    pub recorded_from: Tick,
    /// The tick of the replay to go to at the end of this frame.
    pub seek: Option<Tick>,
    /// To give to the match at the end of this frame.
    pub commands: Vec<Command>,
    /// Given, but not carried out until the next tick. They are shown so that a paused game responds.
    pub pending: Vec<Order>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    Unit(UnitId),
    Building(PostId),
    Flag(PostId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Build(BuildingKind),
    Flag(FlagKind),
    Paint(AreaKind),
    Rally,
}

/// What a held mouse button is doing on the map.
#[derive(Clone, Copy, Debug)]
pub enum Grip {
    /// With the way from the pointer to the flag's foot, in points.
    Flag(PostId, Vec2),
    /// With the place last painted.
    Brush(Vec2),
}

pub fn home_of(game: &Match, team: TeamId) -> Vec2 {
    middle_of(Rect::new(game.colony().teams[team].start, START_SIZE))
}

impl Desk {
    pub fn new(game: &Match, player: Option<TeamId>) -> Self {
        Self {
            player,
            viewer: player,
            camera: Camera::new(game.colony().torus, home_of(game, player.unwrap_or(TeamId(0)))),
            director: Director::default(),
            pace: Pace::default(),
            overlays: Overlays::default(),
            selection: None,
            tool: None,
            brush: 1,
            erasing: false,
            grip: None,
            dialog: None,
            shows_statistics: false,
            commander: None,
            reads_minds: false,
            chat: ChatBox::default(),
            advice: AdviceBox::default(),
            bubbles: Bubbles::default(),
            effects: Effects::default(),
            toggles_studio: false,
            notices: Notices::default(),
            alerts: Alerts::default(),
            hints: Hints::default(),
            commentary: Commentary::default(),
            recorded_from: game.tick(),
            seek: None,
            commands: Vec::new(),
            pending: Vec::new(),
        }
    }

    pub fn sight<'a>(&self, game: &'a Match) -> Sight<'a> {
        Sight::new(game, self.viewer, self.pace.part_tick)
    }

    pub fn order(&mut self, order: Order) {
        if let Some(team) = self.player {
            self.pending.push(order.clone());
            self.commands.push(Command::Order(team, order));
        }
    }

    /// The newest pending order that `pick` takes.
    pub fn latest<T>(&self, pick: impl Fn(&Order) -> Option<T>) -> Option<T> {
        self.pending.iter().rev().find_map(pick)
    }

    pub fn flag_as_ordered(&self, id: PostId, flag: &Flag) -> Flag {
        self.latest(|order| match *order {
            Order::ChangeFlag { post, flag } if post == id => Some(flag),
            _ => None,
        })
        .unwrap_or(*flag)
    }

    pub fn toggle_following(&mut self) {
        match (self.selection, self.director.shot()) {
            (Some(Selection::Unit(id)), _) => self.director.toggle(Shot::Unit(id)),
            (_, Shot::Unit(_)) => self.director.take(Shot::Free),
            _ => {}
        }
    }

    /// Goes to a little before a moment of the replay, so that it is seen to happen.
    pub fn revisit(&mut self, tick: Tick, cell: Cell) {
        (self.seek, self.camera.centre) = (Some(tick.saturating_sub(RUN_UP)), middle(cell));
        self.director.take(Shot::Free);
    }

    pub fn toggle_tool(&mut self, tool: Tool) {
        self.tool = (self.tool != Some(tool)).then_some(tool);
        self.erasing = false;
    }
}
