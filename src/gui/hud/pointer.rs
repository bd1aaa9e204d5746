//! The ring and the arrow that point the way to a scenario's next objective.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, LayerId, Order, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};

use crate::colony::Employer;
use crate::emotion::{Banner, Groups, Levers};
use crate::game::Match;
use crate::game::scenario::{Measure, Objective, Standing};
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::{Dialog, shows_hud};
use crate::gui::app::session::OnOpen;
use crate::gui::app::sight::{ReadSight, Sight, middle, middle_of};
use crate::gui::camera::map_camera::{MapCamera, place_camera};
use crate::gui::input::selection::{FlagId, Selected, Selection};
use crate::gui::input::tools::{ActiveTool, Tool};
use crate::gui::settings::look::Look;
use crate::gui::widgets::{landmarks, theme, words};

pub const COLOUR: Color32 = Color32::from_rgb(255, 244, 170);

pub fn plugin(app: &mut App) {
    app.add_systems(OnOpen, begin_lesson.after(place_camera))
        .add_systems(Draw, point.in_set(DrawSet::Dialogs).run_if(shows_hud.and_then(in_state(Dialog::None))));
}

/// Whether a scenario leads the player step by step.
pub fn is_a_lesson(game: &Match) -> bool {
    game.script().is_some_and(|it| it.script.objectives.iter().filter(|it| !it.hint.is_empty()).count() >= 3)
}

/// It starts with its first place in view, and with a brush of one cell.
fn begin_lesson(sight: ReadSight, mut camera: ResMut<MapCamera>, mut active: ResMut<ActiveTool>) {
    let sight = sight.get();
    if is_a_lesson(sight.game) && sight.session.viewpoint.is_none() {
        let way = current_objective(sight).and_then(|(it, _)| it.at).map(|at| camera.offset(camera.centre, middle(at)));
        let near = way.filter(|way| way.length() < 14.0).unwrap_or_default();
        (camera.centre, camera.zoom, active.brush) = (camera.centre + 0.6 * near, 26.0, 0);
    }
}

/// The player's first open objective that has a hint or a place. An optional one counts only if there is no other.
pub fn current_objective(sight: Sight<'_>) -> Option<(&Objective, Standing)> {
    let (running, team) = sight.game.script().zip(sight.player).filter(|_| !sight.session.is_over())?;
    let open = running.objectives().filter(|&(it, standing)| {
        it.side == Some(team.0) && running.has_begun(it) && matches!(standing, Standing::Open | Standing::Holding(_))
    });
    open.filter(|(it, _)| !it.hint.is_empty() || it.at.is_some()).min_by_key(|(it, _)| it.optional)
}

fn point(
    root: Res<RootUi>,
    sight: ReadSight,
    camera: Res<MapCamera>,
    (active, selected): (Res<ActiveTool>, Res<Selected>),
) {
    let (sight, context) = (sight.get(), root.ctx());
    let Some((objective, Standing::Open)) = current_objective(sight) else { return };
    let tool = Tool::all().find(|tool| objective.tool.is_some() && tool.in_scenarios() == objective.tool);
    let is_building = |kind| {
        sight.buildings().any(|(owner, it)| Some(owner.team) == sight.player && it.kind == kind && it.works.is_some())
    };
    if matches!(tool, Some(Tool::Build(kind)) if is_building(kind)) {
        return;
    }
    let (subject, on_its_card) = subject_of(objective, sight).unzip();
    let is_open = subject.is_some_and(|(selection, ..)| selected.0 == Some(selection));
    let button = tool.filter(|&tool| active.tool != Some(tool) && !sight.has_pending() && is_timely(tool, sight));
    let control = on_its_card.filter(|_| is_open).or(button.map(|tool| tool.control().words().to_owned()));
    let place = subject.map(|(_, place, width)| (place, width)).or(objective.at.map(|at| (middle(at), 2.0)));
    let place = place.map(|(place, width)| on_screen(*camera, place, width));
    let painter = context.layer_painter(LayerId::new(Order::Foreground, "pointer".into()));
    if let Some((picture, at)) = landmarks::find(context, "Minimap").zip(objective.at) {
        painter.circle_stroke(picture.min + middle(at) * picture.width() / camera.map_size().x, 5.0, (2.0, COLOUR));
    }
    match control.and_then(|name| landmarks::find(context, &name)) {
        Some(control) => {
            place.filter(|_| !is_open).into_iter().for_each(|place| ring(&painter, place));
            draw(&painter, control.expand2(vec2(2.0, 0.0)), *camera);
        }
        None => place.into_iter().for_each(|place| draw(&painter, place, *camera)),
    }
}

/// A rally is for a wavering banner of one's own, and a horn for a shaken one of the enemy's.
fn is_timely(tool: Tool, sight: Sight) -> bool {
    let (world, Some(team)) = (sight.game.world(), sight.player) else { return false };
    let call = tool.lever_kind().and_then(|kind| world.resource::<Levers>()[team].call(kind));
    let mut groups = world.resource::<Groups>().all.iter().filter(|it| it.is_engaged && sight.sees(it.cell));
    call.is_none_or(|call| call.ready_at <= sight.game.tick())
        && match tool {
            Tool::Rally => groups.any(|it| it.team == team && it.banner >= Banner::Wavering),
            Tool::Horn => groups.any(|it| !sight.is_privy_to(it.team) && it.banner >= Banner::Shaken),
            _ => true,
        }
}

/// The building or flag whose card has the control that is asked for, with its place and width, and that control.
fn subject_of(objective: &Objective, sight: Sight) -> Option<((Selection, Vec2, f32), String)> {
    let (first, is_own) = (objective.when.first()?, |owner: &Employer| Some(owner.team) == sight.player);
    let flag = || {
        let (owner, flag) = sight.flags().filter(|(owner, _)| is_own(owner)).last()?;
        Some((Selection::Flag(FlagId::Planted(owner.id)), middle(flag.cell) - vec2(0.0, 0.5), 2.0))
    };
    match (first.measure, first.building, first.stance) {
        (Measure::Staff, Some(kind), _) => {
            let all = sight.buildings().filter(|(owner, it)| is_own(owner) && it.kind == kind).collect::<Vec<_>>();
            let share = first.at_least?.0 / 1000 / all.len().max(1) as i64;
            let (owner, it) = all.into_iter().find(|(owner, _)| i64::from(owner.wanted) < share)?;
            Some(((Selection::Building(owner.id), middle_of(it.rect), it.rect.size.into()), "Head count".to_owned()))
        }
        (Measure::Staff, None, _) => Some((flag()?, "Head count".to_owned())),
        (Measure::Flags, _, Some(stance)) => Some((flag()?, words::capitalised(stance.name()))),
        _ => None,
    }
}

/// What is out of view is pointed at from the view's edge, and not round the back of the map.
fn on_screen(camera: MapCamera, place: Vec2, width: f32) -> Rect {
    let room = camera.viewport.shrink(20.0);
    let copies = camera.points_of(place, 0.0).filter(|&point| room.contains(point));
    match copies.min_by_key(|point| point.distance(room.center()) as u32) {
        Some(point) => Rect::from_center_size(point, Vec2::splat(width * camera.zoom)),
        None => Rect::from_center_size(room.clamp(camera.point_of(place)), Vec2::splat(8.0)),
    }
}

fn draw(painter: &Painter, rect: Rect, camera: MapCamera) {
    let context = painter.ctx();
    landmarks::mark(context, "The pointer", rect);
    ring(painter, rect);
    let sway = if Look::of(context).reduced_motion { 0.0 } else { context.input(|it| (it.time * 5.0).sin() as f32) };
    let is_in_a_panel = rect.left() > camera.viewport.right() || rect.bottom() < camera.viewport.top();
    let (edge, outward) = match rect {
        _ if is_in_a_panel && rect.top() > theme::TOP_BAR => {
            (pos2(rect.left().min(camera.viewport.right() + 16.0), rect.center().y), -Vec2::X)
        }
        _ if rect.top() < camera.viewport.top() + 50.0 => (rect.center_bottom(), Vec2::Y),
        _ => (rect.center_top(), -Vec2::Y),
    };
    arrow(painter, edge + outward * (11.0 + 4.0 * sway), outward);
}

fn ring(painter: &Painter, rect: Rect) {
    for (width, colour) in [(6.0, theme::WELL), (3.0, COLOUR)] {
        painter.rect_stroke(rect.expand(3.0), 9, Stroke::new(width, colour), StrokeKind::Middle);
    }
}

fn arrow(painter: &Painter, tip: Pos2, outward: Vec2) {
    let at = |step: Vec2| tip + outward * step.y + outward.rot90() * step.x;
    let corners = [vec2(0.0, 0.0), vec2(-14.0, 24.0), vec2(14.0, 24.0)].map(at);
    painter.add(Shape::convex_polygon(corners.to_vec(), COLOUR, Stroke::new(2.0, theme::WELL)));
}
