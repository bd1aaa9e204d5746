//! The ring and the arrow that point the way to a scenario's next objective.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Context, LayerId, Order, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use crate::colony::{Building, Occupant};
use crate::game::scenario::{Measure, Objective, Standing};
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::{Dialog, shows_hud};
use crate::gui::app::sight::{ReadSight, Sight, middle, middle_of};
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::input::selection::Selected;
use crate::gui::input::tools::{ActiveTool, Tool};
use crate::gui::settings::look::Look;
use crate::gui::widgets::{landmarks, theme, words};

pub const COLOUR: Color32 = Color32::from_rgb(255, 244, 170);

enum Target {
    /// By its name as a landmark.
    Control(String),
    /// With its width in cells.
    Place(Vec2, f32),
}

pub fn plugin(app: &mut App) {
    app.add_systems(Draw, point.in_set(DrawSet::Dialogs).run_if(shows_hud.and_then(in_state(Dialog::None))));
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
    if let Some((objective, Standing::Open)) = current_objective(sight.get())
        && let Some(target) = target_of(objective, sight.get(), (active.tool, &selected), root.ctx())
    {
        draw(root.ctx(), target, *camera);
    }
}

/// The control on a card that is open, else the tool until it is in hand, and else the place.
fn target_of(
    objective: &Objective,
    sight: Sight,
    (in_hand, selected): (Option<Tool>, &Selected),
    context: &Context,
) -> Option<Target> {
    let first = objective.when.first();
    let on_a_card = first.and_then(|it| match (it.measure, it.stance) {
        (Measure::Staff, _) if it.building.is_none() == selected.flag().is_some() => Some("Head count".to_owned()),
        (Measure::Flags, Some(stance)) => Some(words::capitalised(stance.name())),
        _ => None,
    });
    let tool = Tool::all().find(|tool| objective.tool.is_some() && tool.in_scenarios() == objective.tool);
    let button = tool
        .filter(|&tool| in_hand != Some(tool) && !sight.has_pending())
        .map(|tool| tool.control().words().to_owned());
    if let Some(name) =
        on_a_card.clone().into_iter().chain(button).find(|name| landmarks::find(context, name).is_some())
    {
        return Some(Target::Control(name));
    }
    let is_about_a_flag =
        on_a_card.is_some() || first.is_some_and(|it| it.measure == Measure::Staff && it.building.is_none());
    let flag = sight.flags().filter(|(owner, _)| is_about_a_flag && Some(owner.team) == sight.player).last();
    let cell = flag.map(|(_, flag)| flag.cell).or(objective.at)?;
    let building = match sight.colony.occupancy.at(cell) {
        Occupant::Building { id, .. } if flag.is_none() && sight.sees(cell) => sight.employer::<Building>(id),
        _ => None,
    };
    Some(
        building
            .map_or(Target::Place(middle(cell), 2.0), |(_, it)| Target::Place(middle_of(it.rect), it.rect.size.into())),
    )
}

/// What is out of view is pointed at from the view's edge.
fn on_screen(camera: MapCamera, place: Vec2, width: f32) -> Rect {
    let point = camera.point_of(camera.centre + camera.offset(camera.centre, place));
    let room = camera.viewport.shrink(20.0);
    Rect::from_center_size(room.clamp(point), Vec2::splat(if room.contains(point) { width * camera.zoom } else { 8.0 }))
}

fn draw(context: &Context, target: Target, camera: MapCamera) {
    let painter = context.layer_painter(LayerId::new(Order::Foreground, "pointer".into()));
    let rect = match target {
        Target::Control(name) => landmarks::find(context, &name).unwrap_or(Rect::NOTHING),
        Target::Place(place, width) => on_screen(camera, place, width),
    };
    landmarks::mark(context, "The pointer", rect);
    ring(&painter, rect);
    let sway = if Look::of(context).reduced_motion { 0.0 } else { context.input(|it| (it.time * 5.0).sin() as f32) };
    let is_in_a_panel = rect.left() > camera.viewport.right() || rect.bottom() < camera.viewport.top();
    let (edge, outward) = match rect {
        _ if is_in_a_panel && rect.top() > theme::TOP_BAR => (rect.left_center(), -Vec2::X),
        _ if rect.top() < camera.viewport.top() + 50.0 => (rect.center_bottom(), Vec2::Y),
        _ => (rect.center_top(), -Vec2::Y),
    };
    arrow(&painter, edge + outward * (11.0 + 4.0 * sway), outward);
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
