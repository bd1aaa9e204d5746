//! Drawing the editor's map, with the game's own ground and sprites.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, Shape, StrokeKind, Vec2, vec2};

use super::hand::cell_of;
use super::state::{self, Editor, Picker, Tool};
use crate::base::{Cell, MAX_TEAMS, Rect, TICKS_PER_SECOND, TeamId};
use crate::colony::{BuildingKind, Sighting};
use crate::editor::{Head, Owner, Placed, Thing};
use crate::gui::app::frame::RootUi;
use crate::gui::app::sight::{middle, middle_of};
use crate::gui::camera::map_area::MapArea;
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::settings::look::Look;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::{art, theme};
use crate::gui::world::buildings::draw_likeness;
use crate::gui::world::canvas::{AIR, Canvas, FLAT, Pose};
use crate::gui::world::ground::TerrainTexels;
use crate::gui::world::ground_textures::GroundTextures;
use crate::gui::world::marks::dashed_circle;
use crate::gui::world::overlays::Overlays;
use crate::gui::world::tempo::Tempo;
use crate::gui::world::units;
use crate::map::START_SIZE;

/// Of a larger group, only so many are drawn.
const MOST_BODIES: u32 = 150;
const DREAD: Color32 = Color32::from_rgba_premultiplied(40, 10, 22, 130);

/// What the ground's shader reads.
#[derive(SystemParam)]
pub struct Ground<'w> {
    textures: ResMut<'w, GroundTextures>,
    terrain: ResMut<'w, TerrainTexels>,
    tempo: ResMut<'w, Tempo>,
}

/// For a new document, and on coming back from a match.
pub fn take_the_camera(mut editor: ResMut<Editor>, mut camera: ResMut<MapCamera>, mut commands: Commands) {
    if !std::mem::replace(&mut editor.has_the_camera, true) {
        let content = editor.document.content();
        let (torus, things) = (content.map.torus(), content.head().things(&editor.rules));
        let fresh = MapCamera::new(torus, Vec2::ZERO);
        let is_small = torus.width <= 100;
        let centre = things.first().filter(|_| !is_small).map_or(fresh.map_size() / 2.0, |&(_, rect)| middle_of(rect));
        let zoom = if is_small { (720.0 / fresh.map_size().x).min(660.0 / fresh.map_size().y) } else { 16.0 };
        *camera = editor.camera.unwrap_or(MapCamera { centre, zoom, ..fresh });
        (editor.growth, editor.shown) = default();
        commands.insert_resource(TerrainTexels::blank(torus));
        commands.insert_resource(Overlays::of([], false));
        commands.insert_resource(Tempo::default());
    }
}

pub fn draw(
    (root, atlas, area, camera): (Res<RootUi>, Res<Atlas>, Res<MapArea>, Res<MapCamera>),
    mut ground: Ground,
    editor: ResMut<Editor>,
) {
    let (editor, camera) = (editor.into_inner(), *camera);
    // A document that has just been made has no camera until the next frame.
    let Some(response) = area.0.as_ref().filter(|_| editor.has_the_camera) else { return };
    let (map, revision, time) =
        (&editor.document.content().map, editor.document.revision(), root.input(|input| input.time));
    editor.camera = Some(camera);
    ground.tempo.advance(time, time as f32 * TICKS_PER_SECOND as f32, camera.closeness() * 1.5, Look::of(root.ctx()));
    if ground.textures.show_map(map, camera, editor.shown.replace(revision) != Some(revision)) {
        ground.terrain.survey(ground.textures.columns.clone(), ground.textures.rows.clone(), |cell| map.terrain[cell]);
    }
    let canvas = &mut Canvas::new(&root, &atlas, camera, *ground.tempo);
    if ground.tempo.detail > 0.0 {
        canvas.opacity = ground.tempo.detail;
        editor.growth.draw(canvas, &ground.textures, |cell| (map.terrain[cell], map.deposits[cell], true));
        canvas.opacity = 1.0;
    }
    if matches!(editor.tool, Tool::Paint(crate::editor::Paint::Barren(_))) {
        for (_, point) in camera.cells(0).filter(|&(cell, _)| map.barren.get(cell)) {
            canvas.put("effects/tile", Pose::at(point, AIR).tinted(theme::WELL).faded(0.55));
        }
    }
    draw_edges(canvas);
    let (head, mut labels) = (editor.document.content().head(), Vec::new());
    draw_things(canvas, editor, &head, &mut labels);
    draw_places(canvas, &head, &mut labels);
    if let Some(point) = response.hover_pos().or(response.interact_pointer_pos()).filter(|_| editor.question.is_none())
    {
        draw_tool(canvas, editor, &head, point);
        let Cell { x, y } = camera.cell_at(point);
        let corner = camera.viewport.left_bottom() + vec2(40.0, -16.0);
        labels.push((camera.place_at(corner), format!("({x}, {y})"), theme::TEXT, false));
    }
    for finding in &editor.review.findings.all {
        let colour = if finding.is_fault { theme::BAD } else { theme::FRUSTRATION };
        if let Some(place) = finding.cell.map(middle) {
            let radius = (3.0 * camera.zoom).max(14.0);
            canvas
                .over
                .extend(camera.points_of(place, 4.0).map(|point| Shape::circle_stroke(point, radius, (3.0, colour))));
            labels.push((place, "!".to_owned(), colour, true));
        }
    }
    canvas.flush();
    for (place, text, colour, repeats) in labels {
        let galley = canvas.painter.layout_no_wrap(text, FontId::proportional(13.0), colour);
        let points: Vec<_> =
            if repeats { camera.points_of(place, 2.0).collect() } else { vec![camera.point_of(place)] };
        for plate in points.into_iter().map(|point| Align2::CENTER_CENTER.anchor_size(point, galley.size())) {
            canvas.painter.rect_filled(plate.expand2(vec2(5.0, 1.0)), 5, theme::WELL.gamma_multiply(0.85));
            canvas.painter.galley(plate.min, galley.clone(), colour);
        }
    }
}

/// A place, words and a colour, and whether it shows wherever the map repeats.
type Labels = Vec<(Vec2, String, Color32, bool)>;

/// The map wraps, so it shows again beyond its edges. It is darker there.
fn draw_edges(canvas: &mut Canvas) {
    let (camera, view) = (canvas.camera, canvas.camera.viewport);
    let whole = egui::Rect::from_min_max(camera.point_of(Vec2::ZERO), camera.point_of(camera.map_size()));
    canvas.over.push(Shape::rect_stroke(whole, 0, (1.0, Color32::from_white_alpha(130)), StrokeKind::Outside));
    let beside = [view.with_max_x(whole.left()), view.with_min_x(whole.right())];
    let level = view.with_min_x(whole.left()).with_max_x(whole.right());
    let beyond = beside.into_iter().chain([level.with_max_y(whole.top()), level.with_min_y(whole.bottom())]);
    let shade = |part| Shape::rect_filled(part, 0, Color32::from_black_alpha(90));
    canvas.over.extend(beyond.filter(egui::Rect::is_positive).map(shade));
}

fn outline(canvas: &mut Canvas, rect: Rect) {
    let (camera, side) = (canvas.camera, Vec2::splat(f32::from(rect.size) * canvas.camera.zoom));
    let square = |point| {
        Shape::rect_stroke(egui::Rect::from_center_size(point, side), 3, (2.0, Color32::WHITE), StrokeKind::Outside)
    };
    canvas.over.extend(camera.points_of(middle_of(rect), rect.size.into()).map(square));
}

fn ring(canvas: &mut Canvas, cell: Cell, radius: u16, colour: Color32) {
    let (camera, radius) = (canvas.camera, f32::from(radius) + 0.5);
    canvas.over.extend(
        camera.points_of(middle(cell), radius).flat_map(|point| dashed_circle(point, radius * camera.zoom, colour)),
    );
}

fn draw_things(canvas: &mut Canvas, editor: &Editor, head: &Head, labels: &mut Labels) {
    let towns = head.scenario.as_ref().map(|file| file.towns(&head.starts));
    for (thing, mut rect) in head.things(&editor.rules) {
        if let Some((first, last)) =
            editor.drag.filter(|_| editor.selected == Some(thing) && matches!(thing, Thing::Start(_)))
        {
            rect.corner = cell_of(canvas.camera.torus, middle(rect.corner) + last.floor() - first.floor());
        }
        if editor.selected == Some(thing) {
            outline(canvas, rect);
        }
        match (thing, head.placed(thing).zip(thing.owner()).zip(head.scenario.as_ref())) {
            (Thing::Start(index) | Thing::Town(index), _) => {
                let side =
                    towns.as_ref().map_or(Some(index), |towns| towns.iter().position(|&it| it == Some(rect.corner)));
                draw_swarm(canvas, rect, side.unwrap_or(index), if side.is_some() { 1.0 } else { 0.4 });
                labels.extend(
                    matches!(thing, Thing::Start(_))
                        .then(|| (beneath(canvas, rect, 0.0), format!("Start {}", index + 1), theme::TEXT, true)),
                );
            }
            (_, Some(((placed, owner), file))) if canvas.camera.shows(middle_of(rect), 40.0) => {
                draw_placed(
                    canvas,
                    editor,
                    &placed,
                    (rect, owner.team(file)),
                    if matches!(owner, Owner::Side(_)) { 1.0 } else { 0.55 },
                );
                let count = if let Placed::Units(it) = &placed { Some(it.count.to_string()) } else { None };
                let reach = if let Placed::Units(it) = &placed {
                    0.57 * (it.count.min(MOST_BODIES) as f32).sqrt()
                } else {
                    0.0
                };
                let trigger =
                    if let Owner::Trigger(index) = owner { Some(format!("trigger {}", index + 1)) } else { None };
                let words = count.into_iter().chain(trigger).collect::<Vec<_>>().join(", ");
                labels.extend((!words.is_empty()).then(|| (beneath(canvas, rect, reach), words, theme::TEXT, true)));
            }
            _ => {}
        }
    }
}

/// Where a label goes, past a further `reach` in cells.
fn beneath(canvas: &Canvas, rect: Rect, reach: f32) -> Vec2 {
    middle_of(rect) + vec2(0.0, f32::from(rect.size) / 2.0 + reach + 9.0 / canvas.camera.zoom)
}

fn draw_swarm(canvas: &mut Canvas, rect: Rect, side: usize, opacity: f32) {
    let swarm =
        Sighting { team: TeamId((side % MAX_TEAMS) as u8), kind: BuildingKind::Swarm, level: 1, rect, finished: true };
    draw_likeness(canvas, &swarm, Color32::WHITE.gamma_multiply(opacity));
}

fn draw_placed(canvas: &mut Canvas, editor: &Editor, placed: &Placed, (rect, team): (Rect, TeamId), opacity: f32) {
    let (camera, colour) = (canvas.camera, theme::team_colour(team));
    let pose = |point: egui::Pos2| Pose { team: colour, ..Pose::at(point, point.y) }.faded(opacity);
    match placed {
        Placed::Building(it) => {
            let seen = Sighting { team, kind: it.kind, level: it.level, rect, finished: true };
            draw_likeness(canvas, &seen, Color32::WHITE.gamma_multiply(opacity));
        }
        Placed::Units(it) => {
            for centre in camera.points_of(middle_of(rect), 8.0) {
                // A sunflower's spiral takes as much room as the group will.
                for index in (0..it.count.min(MOST_BODIES)).map(|it| it as f32) {
                    let pose =
                        pose(centre + Vec2::angled(2.4 * index) * 0.57 * index.sqrt() * camera.zoom).sized(units::SIZE);
                    [art::body(it.kind), "faces/calm"].into_iter().for_each(|layer| canvas.put(layer, pose));
                }
            }
        }
        Placed::Flag(it) => {
            ring(canvas, rect.corner, it.radius.unwrap_or(editor.rules.flag(it.kind).radius).min(24), colour);
            for foot in camera.points_of(middle_of(rect), 2.0) {
                let size = (20.0 / camera.zoom).max(1.4);
                canvas.put(
                    art::flag(it.kind),
                    Pose { depth: AIR, ..pose(foot - vec2(0.0, 0.5 * size * camera.zoom)) }.sized(size),
                );
            }
        }
        Placed::Dread(it) => {
            let radius = f32::from(it.radius.min(40)) + 0.5;
            for centre in camera.points_of(middle_of(rect), radius) {
                canvas.under.push(Shape::circle_filled(centre, radius * camera.zoom, DREAD.gamma_multiply(opacity)));
                canvas.put("effects/ghost", Pose { depth: FLAT, ..pose(centre) }.sized(1.6));
            }
        }
    }
}

/// Those that objectives and triggers ask about.
fn draw_places(canvas: &mut Canvas, head: &Head, labels: &mut Labels) {
    let Some(file) = &head.scenario else { return };
    let goals = file
        .objectives
        .iter()
        .zip(1..)
        .flat_map(|(it, number)| it.when.iter().chain(&it.fails_when).map(move |it| (it, "Goal", number)));
    let triggers =
        file.triggers.iter().zip(1..).flat_map(|(it, number)| it.when.iter().map(move |it| (it, "Trigger", number)));
    for (condition, noun, number) in goals.chain(triggers) {
        if let Some(cell) = condition.at {
            ring(canvas, cell, condition.radius.min(200), Color32::GOLD);
            labels.push((
                middle(cell) - vec2(0.0, f32::from(condition.radius) + 0.5),
                format!("{noun} {number}"),
                Color32::GOLD,
                true,
            ));
        }
    }
}

fn draw_tool(canvas: &mut Canvas, editor: &Editor, head: &Head, point: egui::Pos2) {
    let camera = canvas.camera;
    let images = |size| {
        editor
            .symmetry
            .images(camera.torus, Rect::new(camera.corner_at(point, size), size))
            .map(move |it| Rect::new(it, size))
    };
    match (&editor.tool, editor.shape, editor.drag) {
        _ if matches!(editor.picker, Picker::Waiting(_)) => outline(canvas, camera.cell_at(point).into()),
        (Tool::Paint(_), state::Shape::Round, _) => {
            images(1).for_each(|it| ring(canvas, it.corner, editor.radius, Color32::WHITE))
        }
        (Tool::Paint(_), state::Shape::Rectangle, Some((first, last))) => {
            let corners =
                [first.min(last).floor(), first.max(last).floor() + Vec2::splat(1.0)].map(|it| camera.point_of(it));
            canvas.over.push(Shape::rect_stroke(
                egui::Rect::from_points(&corners),
                0,
                (2.0, Color32::WHITE),
                StrokeKind::Outside,
            ));
        }
        (Tool::Paint(_), ..) => images(1).for_each(|it| outline(canvas, it)),
        (Tool::Start, ..) => {
            images(START_SIZE).zip(head.starts.len()..).for_each(|(rect, side)| draw_swarm(canvas, rect, side, 0.5))
        }
        (Tool::Place(placed), ..) => {
            let team = head.scenario.as_ref().map_or(TeamId(0), |file| editor.owner.team(file));
            images(placed.size(&editor.rules))
                .take(1)
                .for_each(|rect| draw_placed(canvas, editor, placed, (rect, team), 0.5));
        }
        (Tool::Select, ..) => {}
    }
}
