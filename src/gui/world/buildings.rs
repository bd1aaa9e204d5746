//! Buildings and sites, as they are or as they were last seen.

use std::f32::consts::PI;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_egui::egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::canvas::{AIR, Canvas, FLAT, PaintSet, Pose, SIGNS};
use super::noise::scatter;
use super::tempo::{Tempo, keep_time};
use crate::base::EmployerId;
use crate::colony::{Building, BuildingKind, Employer, Order, Project, Sighting};
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::session::{OnCut, despawn_all};
use crate::gui::app::sight::{ReadSight, Sight, middle_of};
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::input::selection::Selection;
use crate::gui::widgets::{art, theme, words};

/// The ticks for which a blow shakes a building.
const SHUDDER: f32 = 6.0;
/// The share of its picture that a site has when its last load is due.
const ALL_BUT_DONE: f32 = 0.9;

/// A building in view, as it was last drawn, so that it changes smoothly.
#[derive(Component, Clone, Copy)]
pub struct BuildingView {
    pub id: EmployerId,
    /// The match forgets this once the building has fallen.
    pub level: u8,
    /// The share of its height that stands.
    built: f32,
    /// Falls from 1 to 0 after it is finished, a guest comes or goes, or a tower fires.
    bounce: f32,
    /// What makes it bounce: whether it is finished, its guests, and its shots.
    marks: (bool, u8, u16),
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnCut, despawn_all::<BuildingView>)
        .add_systems(Draw, (follow_buildings.in_set(DrawSet::Views).after(keep_time), draw.in_set(PaintSet::Close)));
}

fn follow_buildings(
    (sight, camera, tempo): (ReadSight, Res<MapCamera>, Res<Tempo>),
    mut views: Query<(Entity, &mut BuildingView)>,
    mut commands: Commands,
) {
    let is_in_view = |(_, it): &(_, &Building)| camera.shows(middle_of(it.rect), it.rect.size.into());
    let buildings = sight.get().buildings().take_while(|_| tempo.detail > 0.0).filter(is_in_view);
    let as_it_is = |(employer, building): (&Employer, &Building)| {
        let works = building.works.filter(|works| works.project != Project::Repair);
        let built = works.map_or(1.0, |works| ALL_BUT_DONE * works.delivered() as f32 / works.total.max(1) as f32);
        let marks = (works.is_none(), building.guests, building.shots);
        (employer.id, BuildingView { id: employer.id, level: building.level, built, bounce: 0.0, marks })
    };
    let mut unseen: HashMap<_, _> = buildings.map(as_it_is).collect();
    for (entity, mut view) in &mut views {
        let Some(now) = unseen.remove(&view.id) else {
            commands.entity(entity).despawn();
            continue;
        };
        let bounce = tempo.approach(if view.marks == now.marks { view.bounce } else { 1.0 }, 0.0, 0.4);
        *view = BuildingView { built: tempo.approach(view.built, now.built, 1.2), bounce, ..now };
    }
    unseen.into_values().for_each(|view| _ = commands.spawn(view));
}

fn draw(canvas: ResMut<Canvas>, sight: ReadSight, views: Query<&BuildingView>) {
    let (canvas, sight) = (canvas.into_inner(), sight.get());
    for (&view, (employer, building)) in
        views.iter().filter_map(|view| Some((view, sight.employer::<Building>(view.id)?)))
    {
        for centre in canvas.camera.points_of(middle_of(building.rect), building.rect.size.into()) {
            draw_in_sight(canvas, sight, (employer, building), centre, view);
            if canvas.selection == Some(Selection::Building(view.id)) {
                draw_selection(canvas, sight, building, centre);
            }
        }
    }
    draw_unseen(canvas, sight);
}

/// Those that the viewer remembers, and those that it has only ordered.
fn draw_unseen(canvas: &mut Canvas, sight: Sight) {
    for (&id, seen) in sight.viewer.iter().flat_map(|team| &team.view.sightings) {
        if sight.employer(id).is_none_or(|(employer, building)| !sight.shows_building(employer, building)) {
            draw_likeness(canvas, seen, Color32::from_gray(160));
        }
    }
    for (_, order) in sight.pending() {
        if let (&Order::Build { kind, corner }, Some(team)) = (order, sight.player) {
            let rect = crate::base::Rect::new(corner, sight.colony.rules.level(kind, 1).size);
            draw_likeness(canvas, &Sighting { team, kind, level: 1, rect, finished: false }, Color32::WHITE);
        }
    }
}

pub fn draw_likeness(canvas: &mut Canvas, seen: &Sighting, tint: Color32) {
    for centre in canvas.camera.points_of(middle_of(seen.rect), f32::from(seen.rect.size)) {
        draw_body(canvas, seen, centre, tint, f32::from(seen.finished), 0.0);
    }
}

/// A site shows the plan faintly, and fills it from the ground up. `stretch` makes it taller and thinner.
pub fn draw_body(canvas: &mut Canvas, it: &Sighting, centre: Pos2, tint: Color32, built: f32, stretch: f32) {
    let Some(sprite) = canvas.atlas.get(&art::building(it.kind, it.level)) else { return };
    let (size, zoom) = (f32::from(it.rect.size), canvas.camera.zoom);
    let scale = vec2(1.0 - 0.4 * stretch, 1.0 + stretch) * size / sprite.size.x;
    let (foot, height) = (centre + vec2(0.0, size / 2.0 * zoom), sprite.size.y * scale.y * zoom);
    let pose = Pose {
        team: theme::team_colour(it.team),
        tint,
        scale,
        ..Pose::at(foot - vec2(0.0, height / 2.0), foot.y - 0.6 * zoom)
    };
    if !it.finished {
        canvas.put("buildings/site", Pose { tint, ..Pose::at(centre, FLAT) }.sized(size / 2.0));
        canvas.put_sprite(&sprite, &pose.faded(0.45));
    }
    canvas.put_lower(&sprite, &pose, built);
    if !it.finished && built > 0.0 {
        let top = Pose::at(foot - vec2(0.0, height * built), pose.depth).tinted(tint);
        canvas.put("buildings/scaffold", Pose { scale: vec2(size / 2.0, 1.0), ..top });
    }
}

fn draw_in_sight(
    canvas: &mut Canvas,
    sight: Sight,
    (employer, building): (&Employer, &Building),
    centre: Pos2,
    view: BuildingView,
) {
    let &Building { kind, level, rect, works, .. } = building;
    let (size, zoom, rules, tempo) = (f32::from(rect.size), canvas.camera.zoom, sight.colony.rules, canvas.tempo);
    let (footprint, finished) = (Rect::from_center_size(centre, Vec2::splat(size * zoom)), view.marks.0);
    let shudder =
        building.last_hit.map_or(0.0, |(_, tick)| (1.0 - (sight.now - tick as f32) / SHUDDER).clamp(0.0, 1.0));
    let centre = centre + vec2((shudder * 4.0 * PI).sin() * shudder * 0.05 * zoom * tempo.liveliness, 0.0);
    let tint = Color32::WHITE.lerp_to_gamma(Color32::from_rgb(255, 180, 165), shudder);
    let is_breeding = kind == BuildingKind::Swarm && finished && building.ready_at.is_some();
    let breath = if is_breeding { 0.014 * (2.6 * tempo.clock).sin() } else { 0.0 };
    let stretch = breath + 0.14 / size * view.bounce * (3.0 * PI * view.bounce).sin();
    draw_body(
        canvas,
        &Sighting { team: employer.team, kind, level, rect, finished },
        centre,
        tint,
        view.built,
        stretch,
    );

    let health = building.hit_points as f32 / building.plan(rules).hit_points as f32;
    if finished && health < 1.0 {
        draw_damage(canvas, employer.id, centre, size, health);
        let colour = if health < 0.4 { theme::BAD } else { theme::GOOD };
        canvas.gauge(footprint.center_bottom(), size * 0.7, health, colour);
    } else if !finished && view.built > 0.0 {
        canvas.gauge(
            footprint.center_bottom(),
            size * 0.7,
            view.built / ALL_BUT_DONE,
            theme::team_colour(employer.team),
        );
    }
    if kind == BuildingKind::Inn && building.guests > 0 {
        let chimney = footprint.center_top() + vec2(0.25 * size, -0.1) * zoom;
        draw_plume(canvas, chimney, 0.4, Color32::from_white_alpha(170), scatter(employer.id.0, 0, 0));
    }
    let bob = 0.05 * (4.0 * tempo.clock).sin();
    let sign = Pose::at(footprint.right_top() + vec2(-0.3, 0.1 + bob) * zoom, SIGNS).sized(1.3);
    if sight.is_privy_to(employer.team) && employer.staff == 0 && words::stall(employer, building, rules).is_some() {
        canvas.put("signs/stalled", sign);
    } else if works.is_some_and(|works| works.project == Project::Upgrade) {
        canvas.put("signs/upgrade", sign);
    }
}

/// Cracks first, then smoke, and then more and more fires.
fn draw_damage(canvas: &mut Canvas, id: EmployerId, centre: Pos2, size: f32, health: f32) {
    let (zoom, clock) = (canvas.camera.zoom, canvas.tempo.clock);
    let depth = centre.y + (size / 2.0 - 0.59) * zoom;
    canvas.put("buildings/cracks", Pose::at(centre, depth).sized(size / 2.0).faded(1.6 * (1.0 - health)));
    for spot in 0..((0.85 - health) * 5.0).min(size + 1.0) as u32 {
        let chance = |salt| scatter(id.0, spot, salt);
        let root = centre + vec2(chance(1) - 0.5, chance(2) - 0.7) * 0.6 * size * zoom;
        draw_plume(canvas, root, 0.8, Color32::from_gray(if health < 0.45 { 110 } else { 220 }), chance(3));
        if health < 0.45 {
            let flicker = (clock * 13.0 + 9.0 * chance(4)).sin();
            let scale = vec2(0.75 - 0.06 * flicker, 0.8 + 0.1 * flicker);
            canvas.put("effects/flame", Pose { scale, ..Pose::at(root, depth) }.turned(0.08 * (clock * 7.0).sin()));
        }
    }
}

fn draw_plume(canvas: &mut Canvas, root: Pos2, size: f32, tint: Color32, phase: f32) {
    for puff in 0..3 {
        let rise = (canvas.tempo.clock / 2.2 + phase + puff as f32 / 3.0).fract();
        let centre = root + vec2(0.6 * rise * rise, -2.2 * rise) * size * canvas.camera.zoom;
        let pose = Pose::at(centre, AIR).tinted(tint).turned(rise + phase * 6.0).sized(size * (0.4 + rise));
        canvas.put("effects/smoke", pose.faded((6.0 * rise).min(1.0 - rise)));
    }
}

pub fn draw_selection(canvas: &mut Canvas, sight: Sight, building: &Building, centre: Pos2) {
    let zoom = canvas.camera.zoom;
    let footprint = Rect::from_center_size(centre, Vec2::splat(f32::from(building.rect.size) * zoom));
    canvas.under.push(Shape::rect_stroke(
        footprint.expand(1.0),
        6,
        Stroke::new(2.0, Color32::WHITE),
        StrokeKind::Outside,
    ));
    if let Some(gun) = &building.plan(sight.colony.rules).gun {
        let range = footprint.expand(f32::from(gun.range) * zoom);
        canvas.over.push(Shape::rect_stroke(range, 12, Stroke::new(1.0, Color32::WHITE), StrokeKind::Middle));
    }
}
