//! The mouse and the keys on the map.

use bevy_egui::egui::{Context, CursorIcon, Key, PointerButton, Pos2, Rect, Response, Vec2, vec2};

use super::camera::{Camera, middle};
use super::desk::{Desk, Grip, Selection, Tool, home_of};
use super::director::Shot;
use super::feed::Pace;
use super::keys::{self, Control, Keys};
use super::menus::Dialog;
use super::panels::{booth, champion};
use super::sight::{Creature, Sight};
use super::theme;
use super::world::pick;
use crate::base::{Cell, TeamId};
use crate::colony::{Flag, Order};
use crate::emotion::Rallies;
use crate::game::Command;

/// In points a second.
const PAN_SPEED: f32 = 900.0;
/// The pointer pans within this many points of the window's edge.
const EDGE: f32 = 3.0;
/// From further out than this, in points to a cell, a flag gets no harder to take hold of.
const LEAST_GRIP: f32 = 20.0;
pub const LARGEST_BRUSH: u16 = 6;

pub fn steer(map: &Response, desk: &mut Desk, takes_keys: bool) {
    let (window, dragged, hover) = (map.ctx.viewport_rect(), map.dragged_by(PointerButton::Middle), map.hover_pos());
    let keys = Keys::of(&map.ctx);
    map.ctx.input(|input| {
        let at =
            input.pointer.hover_pos().filter(|_| input.focused && !input.pointer.any_down()).unwrap_or(window.center());
        let held = |control, arrow, is_at_edge: bool| {
            f32::from(is_at_edge || input.key_down(keys.key(control)) || input.key_down(arrow))
        };
        let heading = vec2(
            held(Control::PanRight, Key::ArrowRight, at.x >= window.right() - EDGE)
                - held(Control::PanLeft, Key::ArrowLeft, at.x < EDGE),
            held(Control::PanDown, Key::ArrowDown, at.y >= window.bottom() - EDGE)
                - held(Control::PanUp, Key::ArrowUp, at.y < EDGE),
        );
        if takes_keys {
            desk.camera.pan(heading * PAN_SPEED * input.unstable_dt.min(0.1));
        }
        if dragged {
            desk.camera.pan(-input.pointer.delta());
        }
        let wheel = hover.map_or(1.0, |_| (input.smooth_scroll_delta().y / 250.0).exp() * input.zoom_delta());
        // Even with no wheel, a window that grew may need a closer zoom.
        desk.camera.zoom_about(hover.unwrap_or(desk.camera.view.center()), wheel);
    });
}

pub fn set_pace(control: Control, pace: &mut Pace) {
    match control {
        Control::Pause => pace.paused ^= true,
        Control::Slower => pace.shift(-1),
        Control::Faster => pace.shift(1),
        _ => {}
    }
}

pub fn take_keys(context: &Context, sight: Sight, desk: &mut Desk) {
    for key in keys::pressed(context) {
        match key {
            Key::F1 => desk.overlays.fear ^= true,
            Key::F2 => desk.overlays.frustration ^= true,
            Key::F3 => desk.overlays.arousal ^= true,
            Key::E => desk.erasing ^= true,
            Key::OpenBracket => desk.brush = desk.brush.saturating_sub(1),
            Key::CloseBracket => desk.brush = (desk.brush + 1).min(LARGEST_BRUSH),
            Key::Escape if desk.tool.is_some() => desk.tool = None,
            Key::Escape if desk.shows_statistics => desk.shows_statistics = false,
            Key::Escape if desk.selection.is_some() => desk.selection = None,
            Key::Escape => desk.dialog = Some(Dialog::Pause),
            _ => Keys::of(context).control(key).into_iter().for_each(|control| obey(control, sight, desk)),
        }
    }
}

fn obey(control: Control, sight: Sight, desk: &mut Desk) {
    set_pace(control, &mut desk.pace);
    match control {
        Control::Champion => champion::go_to_next(sight, desk),
        Control::Statistics => desk.shows_statistics ^= true,
        Control::Home => desk.camera.centre = home_of(sight.game, desk.viewer.unwrap_or(TeamId(0))),
        Control::Feeling => desk.camera.centre = sight.most_emotional_spot().map_or(desk.camera.centre, middle),
        Control::Commander => desk.commander = sight.commanded_teams().find(|&team| Some(team) > desk.commander),
        Control::Follow => desk.toggle_following(),
        Control::Director if desk.player.is_none() => desk.director.toggle(Shot::Action),
        Control::NextView if desk.player.is_none() => desk.viewer = booth::next_view(sight, desk.viewer),
        Control::TakeDown => {
            if let Some(Selection::Flag(id)) = desk.selection {
                desk.order(Order::Remove(id));
            }
        }
        _ => {
            if let Some(tool) = keys::tools().find(|&tool| Control::of_tool(tool) == control && desk.player.is_some()) {
                desk.toggle_tool(tool);
            }
        }
    }
}

pub fn point(map: &Response, sight: Sight, creatures: &[Creature], desk: &mut Desk) {
    let (pointer, shift) = map.ctx.input(|input| (input.pointer.clone(), input.modifiers.shift));
    let Some(at) = pointer.latest_pos() else { return };
    let is_held = map.is_pointer_button_down_on() || map.clicked();
    if map.secondary_clicked() && desk.tool.take().is_none() {
        desk.selection = None;
    }
    if is_held && pointer.primary_pressed() {
        let at = pointer.press_origin().unwrap_or(at);
        match desk.tool.zip(desk.player) {
            Some((tool, team)) => use_tool(tool, team, at, shift, sight, desk),
            None => select(at, sight, creatures, desk),
        }
    }
    match (desk.grip, desk.tool) {
        (Some(Grip::Flag(id, reach)), _) if map.contains_pointer() => {
            map.ctx.set_cursor_icon(CursorIcon::Grabbing);
            let cell = desk.camera.cell_at(at + reach);
            let flag = sight.post(id).map(|(_, flag)| desk.flag_as_ordered(id, flag));
            if let Some(flag) = flag.filter(|flag| flag.cell != cell) {
                desk.order(Order::ChangeFlag { post: id, flag: Flag { cell, ..flag } });
            }
        }
        (Some(Grip::Brush(from)), Some(Tool::Paint(area))) if map.contains_pointer() => {
            let (to, on) = (desk.camera.place_at(at), !(desk.erasing || shift));
            let mut cells = stroke(desk.camera, from, to, desk.brush);
            cells.retain(|&cell| {
                desk.player.is_some_and(|team| sight.colony.teams[team].area(area).get(cell) != on) || desk.pace.paused
            });
            let order = Order::Paint { area, on, cells };
            if !matches!(&order, Order::Paint { cells, .. } if cells.is_empty()) && desk.pending.last() != Some(&order)
            {
                desk.order(order);
            }
            desk.grip = Some(Grip::Brush(to));
        }
        _ => {}
    }
    if !pointer.primary_down() {
        desk.grip = None;
    }
}

/// The cells under a brush that moved between two frames.
fn stroke(camera: Camera, from: Vec2, to: Vec2, radius: u16) -> Vec<Cell> {
    let way = camera.offset(from, to);
    let steps = way.length().ceil().max(1.0);
    let centres = (0..=steps as u32).map(|step| camera.cell_at(camera.point_of(from + way * step as f32 / steps)));
    let mut cells: Vec<Cell> = centres.flat_map(|centre| camera.torus.disc(centre, radius)).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

fn use_tool(tool: Tool, team: TeamId, at: Pos2, keeps_tool: bool, sight: Sight, desk: &mut Desk) {
    let (rules, cell) = (sight.colony.rules, desk.camera.cell_at(at));
    match tool {
        Tool::Build(kind) => {
            let corner = desk.camera.corner_at(at, rules.level(kind, 1).size);
            if let Err(why) = sight.colony.check_site(team, kind, corner) {
                return desk.notices.post(why.to_string(), theme::BAD);
            }
            desk.order(Order::Build { kind, corner });
        }
        Tool::Flag(kind) => {
            desk.order(Order::PlantFlag { flag: Flag::new(kind, cell, rules), wanted: rules.flag(kind).staff })
        }
        Tool::Paint(_) => return desk.grip = Some(Grip::Brush(desk.camera.place_at(at))),
        Tool::Rally if sight.game.world().resource::<Rallies>()[team].ready_at > sight.game.tick() => {
            return desk.notices.post("The rally is not ready yet".to_owned(), theme::BAD);
        }
        Tool::Rally => desk.commands.push(Command::Rally(team, cell)),
    }
    desk.tool = desk.tool.filter(|_| keeps_tool);
}

/// A flag comes first, since it can be dragged off whatever it hides.
fn select(at: Pos2, sight: Sight, creatures: &[Creature], desk: &mut Desk) {
    let (camera, place) = (desk.camera, desk.camera.place_at(at));
    // Or the director would carry the viewer away from what they have just clicked.
    if desk.director.shot() == Shot::Action {
        desk.director.take(Shot::Free);
    }
    let banner = Rect::from_x_y_ranges(-0.6..=0.5, -0.5..=1.3) * (LEAST_GRIP / camera.zoom).max(1.0);
    for (post, flag) in sight.flags() {
        let to_foot = camera.offset(place, middle(desk.flag_as_ordered(post.id, flag).cell));
        if banner.contains(to_foot.to_pos2()) {
            desk.selection = Some(Selection::Flag(post.id));
            desk.grip = (desk.player == Some(post.team)).then_some(Grip::Flag(post.id, to_foot * camera.zoom));
            return;
        }
    }
    desk.selection = pick::under(at, sight, creatures, desk);
}
