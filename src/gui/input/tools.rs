//! The tool in the player's hand, and using it on the map.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Pos2, Response, Vec2};

use super::flags::NewFlag;
use super::hotkeys::Hotkeys;
use crate::base::{Cell, TeamId};
use crate::champion::Utterance;
use crate::colony::{AreaKind, BuildingKind, Flag, FlagKind, Occupant, Order};
use crate::commander::emotions::ChatAct;
use crate::emotion::{Lever, LeverKind, Levers, Muster, Objection};
use crate::game::{Command, Match, scenario};
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::notices::{Notices, Tone};
use crate::gui::app::outbox::Outbox;
use crate::gui::app::screen::Screen;
use crate::gui::app::session::SessionResources;
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::camera::map_area::MapArea;
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::settings::keys::Control;
use crate::gui::widgets::art;
use crate::language::SpeechAct;
use crate::runtime::Sender;

pub const LARGEST_BRUSH: u16 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Build(BuildingKind),
    Flag(FlagKind),
    Paint(AreaKind),
    Rally,
    Horn,
    Drive,
    /// This and the next need no place, and are used as soon as they are picked.
    Banquet,
    Taunt,
    /// Points the champion at a place. It is on no toolbar, but in the champion's panel.
    Ask(SpeechAct),
}

/// What a champion can be asked by pointing.
pub const REQUESTS: [(&str, SpeechAct); 4] = [
    ("Raid there", SpeechAct::Raid),
    ("Hold here", SpeechAct::HoldGround),
    ("Hunt that rival", SpeechAct::Hunt),
    ("Rally them", SpeechAct::Rally),
];

#[derive(Resource, Clone, Copy, Debug)]
pub struct ActiveTool {
    pub tool: Option<Tool>,
    /// A radius, in cells.
    pub brush: u16,
    pub erasing: bool,
    /// While the button is held: the place last painted.
    stroke: Option<Vec2>,
}

impl Default for ActiveTool {
    fn default() -> Self {
        Self { tool: None, brush: 1, erasing: false, stroke: None }
    }
}

impl ActiveTool {
    pub fn toggle(&mut self, tool: Tool) {
        self.tool = (self.tool != Some(tool)).then_some(tool);
        self.erasing = false;
    }
}

impl Tool {
    /// Those that work on feelings, which have a bar of their own.
    pub const LEVERS: [Self; 6] =
        [Self::Rally, Self::Horn, Self::Taunt, Self::Banquet, Self::Drive, Self::Build(BuildingKind::Cairn)];

    /// In the toolbars' order.
    pub fn all() -> impl Iterator<Item = Self> {
        let buildings = BuildingKind::ALL.map(Self::Build).into_iter().filter(|tool| !Self::LEVERS.contains(tool));
        buildings.chain(FlagKind::ALL.map(Self::Flag)).chain(AreaKind::ALL.map(Self::Paint)).chain(Self::LEVERS)
    }

    /// Those that the match allows.
    pub fn allowed(game: &Match) -> impl Iterator<Item = Self> {
        Self::all().filter(|tool| tool.in_scenarios().is_none_or(|it| game.allows(it)))
    }

    /// What a scenario calls it.
    pub fn in_scenarios(self) -> Option<scenario::Tool> {
        Some(match self {
            Self::Build(kind) => kind.into(),
            Self::Flag(kind) => kind.into(),
            Self::Paint(kind) => kind.into(),
            Self::Rally => scenario::Tool::Rally,
            Self::Horn => scenario::Tool::Horn,
            Self::Drive => scenario::Tool::Drive,
            Self::Banquet => scenario::Tool::Banquet,
            Self::Taunt => scenario::Tool::Taunt,
            Self::Ask(_) => return None,
        })
    }

    pub fn control(self) -> Control {
        match self {
            Self::Build(BuildingKind::Swarm) => Control::Swarm,
            Self::Build(BuildingKind::Inn) => Control::Inn,
            Self::Build(BuildingKind::Hospital) => Control::Hospital,
            Self::Build(BuildingKind::Barracks) => Control::Barracks,
            Self::Build(BuildingKind::Tower) => Control::Tower,
            Self::Build(BuildingKind::School) => Control::School,
            Self::Build(BuildingKind::Racetrack) => Control::Racetrack,
            Self::Build(BuildingKind::Pool) => Control::Pool,
            Self::Build(BuildingKind::Wall) => Control::Wall,
            Self::Build(BuildingKind::Market) => Control::Market,
            Self::Flag(FlagKind::War) => Control::WarFlag,
            Self::Flag(FlagKind::Explore) => Control::ExploreFlag,
            Self::Flag(FlagKind::Clear) => Control::ClearFlag,
            Self::Paint(AreaKind::Forbid) => Control::Forbid,
            Self::Paint(AreaKind::Guard) => Control::Guard,
            Self::Paint(AreaKind::Clear) => Control::Weed,
            Self::Build(BuildingKind::Cairn) => Control::Cairn,
            Self::Rally => Control::Rally,
            Self::Horn => Control::Horn,
            Self::Drive => Control::Drive,
            Self::Banquet => Control::Banquet,
            Self::Taunt => Control::Taunt,
            Self::Ask(_) => Control::Champion,
        }
    }

    pub fn art(self) -> String {
        match self {
            Self::Build(kind) => art::building(kind, 1),
            Self::Flag(kind) => art::flag(kind).to_owned(),
            Self::Paint(kind) => art::area(kind).to_owned(),
            _ => self.lever_kind().map(art::lever).unwrap_or_default(),
        }
    }

    pub fn lever_kind(self) -> Option<LeverKind> {
        Some(match self {
            Self::Rally => LeverKind::Rally,
            Self::Horn => LeverKind::Horn,
            Self::Drive => LeverKind::Drive,
            Self::Banquet => LeverKind::Banquet,
            Self::Taunt => LeverKind::Taunt,
            Self::Build(_) | Self::Flag(_) | Self::Paint(_) | Self::Ask(_) => return None,
        })
    }

    /// What it would pull at a cell, or why that could not work. `None` if it pulls no lever.
    pub fn lever_at(self, sight: Sight, team: TeamId, cell: Cell) -> Option<Result<Lever, Objection>> {
        let world = sight.game.world();
        let lever = match (self, sight.colony.occupancy.at(cell)) {
            (Self::Rally, _) => Lever::Rally(cell),
            (Self::Horn, _) => Lever::Horn(cell),
            (Self::Banquet, _) => Lever::Banquet,
            (Self::Drive, Occupant::Building { id, .. }) => {
                Lever::Drive(id, !world.resource::<Levers>()[team].driven.contains(&id))
            }
            (Self::Drive, _) => return Some(Err(Objection::NoWork)),
            _ => return None,
        };
        Some(Muster::new(world, team).check(lever).map(|()| lever))
    }
}

pub fn plugin(app: &mut App) {
    let systems = (take_keys, paint, use_tool).chain().in_set(DrawSet::Steer).run_if(in_state(Screen::MATCH));
    app.init_session_resource::<ActiveTool>().add_systems(Draw, systems);
}

/// Where the main button went down on the map in this frame.
pub fn press_on(map: &Response) -> Option<Pos2> {
    let pressed = map.ctx.input(|input| {
        input.pointer.press_origin().or(input.pointer.latest_pos()).filter(|_| input.pointer.primary_pressed())
    });
    pressed.filter(|_| map.is_pointer_button_down_on() || map.clicked())
}

fn take_keys(mut hotkeys: ResMut<Hotkeys>, mut active: ResMut<ActiveTool>, sight: ReadSight) {
    let sight = sight.get();
    Tool::allowed(sight.game).filter(|tool| hotkeys.has(tool.control())).for_each(|tool| active.toggle(tool));
    active.tool.take_if(|_| sight.player.is_none() || hotkeys.take(Key::Escape));
    active.erasing ^= hotkeys.take(Key::E);
    let wider = i16::from(hotkeys.take(Key::CloseBracket)) - i16::from(hotkeys.take(Key::OpenBracket));
    active.brush = active.brush.saturating_add_signed(wider).min(LARGEST_BRUSH);
}

pub fn use_tool(
    (sight, area, camera): (ReadSight, Res<MapArea>, Res<MapCamera>),
    mut active: ResMut<ActiveTool>,
    mut outbox: ResMut<Outbox>,
    mut new_flag: ResMut<NewFlag>,
    mut notices: ResMut<Notices>,
) {
    let sight = sight.get();
    let (Some(map), Some(tool), Some(team)) = (&area.0, active.tool, sight.player) else { return };
    active.tool.take_if(|_| map.secondary_clicked());
    let is_at_once = active.tool.take_if(|tool| matches!(tool, Tool::Banquet | Tool::Taunt)).is_some();
    let Some(at) = press_on(map).or(is_at_once.then(|| camera.viewport.center())) else { return };
    let (rules, cell) = (sight.colony.rules, camera.cell_at(at));
    match tool {
        Tool::Build(kind) => {
            let corner = camera.corner_at(at, rules.level(kind, 1).size);
            if let Err(why) = sight.colony.check_site(team, kind, corner) {
                return notices.post(why.to_string(), Tone::Refusal);
            }
            outbox.order(Order::Build { kind, corner });
        }
        Tool::Flag(kind) => {
            outbox.order(Order::PlantFlag { flag: Flag::new(kind, cell, rules), wanted: rules.flag(kind).staff });
            new_flag.0 = Some(cell);
        }
        Tool::Paint(_) => return,
        Tool::Ask(act) => {
            let words = REQUESTS.into_iter().find(|&(_, it)| it == act).map_or(act.words(), |(words, _)| words);
            let said = Utterance { place: Some(cell), ..Utterance::new(&format!("{words}."), act) };
            outbox.send(Sender::Team(team), Command::Advise(team, said));
        }
        Tool::Taunt => match sight.game.chat().stock_taunt(team) {
            Some(words) => outbox.send(Sender::Team(team), Command::Say(team, words.to_owned(), Some(ChatAct::Taunt))),
            None => notices.post("chat.ron offers no taunt".to_owned(), Tone::Refusal),
        },
        Tool::Rally | Tool::Horn | Tool::Drive | Tool::Banquet => match tool.lever_at(sight, team, cell) {
            Some(Ok(lever)) => outbox.send(Sender::Team(team), Command::Pull(team, lever)),
            Some(Err(why)) => return notices.post(why.to_string(), Tone::Refusal),
            None => {}
        },
    }
    active.tool.take_if(|_| !map.ctx.input(|input| input.modifiers.shift));
}

fn paint(
    (sight, area, camera): (ReadSight, Res<MapArea>, Res<MapCamera>),
    mut active: ResMut<ActiveTool>,
    mut outbox: ResMut<Outbox>,
) {
    let (sight, from) = (sight.get(), active.stroke.take());
    let (Some(map), Some(Tool::Paint(area)), Some(team)) = (&area.0, active.tool, sight.player) else { return };
    let Some(from) = press_on(map).map(|at| camera.place_at(at)).or(from) else { return };
    let (at, is_down, shift) =
        map.ctx.input(|it| (it.pointer.latest_pos(), it.pointer.primary_down(), it.modifiers.shift));
    let to = at.filter(|&at| camera.viewport.contains(at)).map_or(from, |at| camera.place_at(at));
    let (mut cells, on) = (stroke(*camera, from, to, active.brush), !(active.erasing || shift));
    cells.retain(|&cell| sight.colony.teams[team].area(area).get(cell) != on || sight.session.pace.paused);
    let (is_empty, order) = (cells.is_empty(), Order::Paint { area, on, cells });
    if !is_empty && sight.pending().next_back().is_none_or(|(_, last)| *last != order) {
        outbox.order(order);
    }
    active.stroke = is_down.then_some(to);
}

/// The cells under a brush that moved between two frames.
fn stroke(camera: MapCamera, from: Vec2, to: Vec2, radius: u16) -> Vec<Cell> {
    let way = camera.offset(from, to);
    let steps = way.length().ceil().max(1.0);
    let centres = (0..=steps as u32).map(|step| camera.cell_at(camera.point_of(from + way * step as f32 / steps)));
    let mut cells: Vec<Cell> = centres.flat_map(|centre| camera.torus.disc(centre, radius)).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}
