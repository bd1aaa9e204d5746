//! A team's marks on the land: flags, painted areas, and the levers at work.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Pos2, Shape, Stroke, Vec2, vec2};

use super::areas;
use super::canvas::{AIR, Canvas, PaintSet, Pose, SIGNS};
use crate::base::{Cell, TeamId};
use crate::colony::{AreaKind, Building, BuildingKind, Flag, FlagKind, FlagStance, Occupant};
use crate::emotion::{LeverKind, Levers};
use crate::gui::app::frame::Draw;
use crate::gui::app::sight::{ReadSight, Sight, middle, middle_of};
use crate::gui::input::flags::ShownFlag;
use crate::gui::input::selection::Selection;
use crate::gui::widgets::{art, theme};

/// In points across, so that a flag still shows on the strategic map.
const LEAST_FLAG: f32 = 20.0;
/// In cells. A banquet feeds the whole town, so its ring only shows that it is on.
const BANQUET_RING: u16 = 9;

pub fn plugin(app: &mut App) {
    app.add_systems(Draw, draw.in_set(PaintSet::Marks));
}

fn draw(canvas: ResMut<Canvas>, sight: ReadSight) {
    let (canvas, sight) = (canvas.into_inner(), sight.get());
    // Every commander's paint at once would bury the land, so only the viewer's own shows.
    if let Some(team) = sight.viewer {
        AreaKind::ALL.into_iter().for_each(|kind| areas::draw(canvas, team, kind, sight));
    }
    for ShownFlag { id, team, flag, employer, .. } in ShownFlag::all(sight) {
        let is_unanswered = employer.is_some_and(|it| it.staff == 0 && it.shortage.is_some());
        draw_flag(canvas, sight, &flag, team, canvas.selection == Some(Selection::Flag(id)), is_unanswered);
    }
    for team in sight.colony.teams.all().iter().filter(|_| !sight.hides_feelings) {
        let levers = &sight.game.world().resource::<Levers>()[team.id];
        for kind in [LeverKind::Rally, LeverKind::Horn, LeverKind::Banquet] {
            let place = levers.call(kind).and_then(|call| call.active).map(|(cell, _)| cell);
            if let Some(cell) = place.filter(|&cell| sight.is_privy_to(team.id) || sight.sees(cell)) {
                draw_lever(canvas, sight, kind, cell);
            }
        }
        for (_, building) in
            levers.driven.iter().filter(|_| sight.is_privy_to(team.id)).filter_map(|&id| sight.employer::<Building>(id))
        {
            let corner = middle_of(building.rect) - Vec2::splat(f32::from(building.rect.size) / 2.0 - 0.3);
            for point in canvas.camera.points_of(corner, 1.0) {
                let jog = vec2(0.08 * (9.0 * canvas.tempo.clock).sin() * canvas.camera.zoom, 0.0);
                canvas.put(&art::lever(LeverKind::Drive), Pose::at(point + jog, SIGNS).sized(1.5));
            }
        }
    }
    for (champion, _) in sight.readable_champions() {
        if let Some(place) = champion.mind.errand().and_then(|errand| errand.place) {
            draw_errand(canvas, champion.team, place);
        }
    }
    for (_, cairn) in
        sight.buildings().filter(|(owner, it)| it.is_working(BuildingKind::Cairn) && sight.is_privy_to(owner.team))
    {
        let radius = f32::from(sight.colony.rules.levers.cairn_radius) + 0.5;
        for centre in canvas.camera.points_of(middle_of(cairn.rect), radius) {
            canvas.under.push(Shape::circle_stroke(
                centre,
                radius * canvas.camera.zoom,
                Stroke::new(1.5, Color32::from_white_alpha(50)),
            ));
        }
    }
}

pub fn draw_flag(canvas: &mut Canvas, sight: Sight, flag: &Flag, team: TeamId, is_selected: bool, is_unanswered: bool) {
    let (zoom, radius, colour) = (canvas.camera.zoom, f32::from(flag.radius) + 0.5, theme::team_colour(team));
    // It stands among the units that it gathers, or it would hide a face in the thick of every fight.
    let is_on_a_roof =
        sight.sees(flag.cell) && matches!(sight.colony.occupancy.at(flag.cell), Occupant::Building { .. });
    let is_foremost = is_selected || is_on_a_roof || canvas.tempo.detail < 1.0;
    let stature: f32 = if is_on_a_roof { 0.9 } else { 1.4 };
    for foot in canvas.camera.points_of(middle(flag.cell), radius + 2.0) {
        let dashes = dashed_circle(foot, radius * zoom, if is_selected { Color32::WHITE } else { colour });
        let layer = if is_selected { &mut canvas.over } else { &mut canvas.under };
        layer.extend(dashes);
        let (size, sway) = (stature.max(LEAST_FLAG / zoom), 0.05 * (2.0 * canvas.tempo.clock).sin());
        let middle = foot + vec2(sway, -1.0) * 0.5 * size * zoom;
        let pose =
            Pose { team: colour, ..Pose::at(middle, if is_foremost { 2.0 * AIR } else { foot.y + 0.19 * zoom }) }
                .sized(size)
                .turned(sway);
        canvas.put(art::flag(flag.kind), pose);
        if flag.kind == FlagKind::War && (flag.stance != FlagStance::Assault || is_selected) {
            let badge = Pose::at(foot + vec2(0.42, -0.95) * size * zoom, SIGNS).sized(1.1 * size);
            canvas.put(&art::lever(flag.stance.into()), badge);
        }
        if is_unanswered {
            canvas.put("signs/stalled", Pose::at(foot + vec2(-0.36, -1.0) * size * zoom, SIGNS));
        }
    }
}

/// Where a champion is asked to go.
pub fn draw_errand(canvas: &mut Canvas, team: TeamId, place: Cell) {
    let (zoom, colour) = (canvas.camera.zoom, theme::team_colour(team));
    for centre in canvas.camera.points_of(middle(place), 5.0) {
        canvas.over.extend(dashed_circle(centre, 3.5 * zoom, Color32::GOLD));
        canvas.put(
            "map/champion",
            Pose { team: colour, ..Pose::at(centre, SIGNS) }.sized((26.0 / zoom).max(1.0)).faded(0.8),
        );
    }
}

/// A ring that ripples outward, around its sign.
pub fn draw_lever(canvas: &mut Canvas, sight: Sight, kind: LeverKind, cell: Cell) {
    let (radius, colour) = match kind {
        LeverKind::Horn => (sight.colony.rules.levers.horn_radius, theme::FEAR),
        LeverKind::Rally => (sight.colony.rules.rally.radius, theme::GOOD),
        _ => (BANQUET_RING, theme::FRUSTRATION),
    };
    let (zoom, radius) = (canvas.camera.zoom, f32::from(radius) + 0.5);
    for centre in canvas.camera.points_of(middle(cell), radius) {
        let wave = (canvas.tempo.clock / 1.2).fract();
        canvas.over.push(Shape::circle_stroke(centre, radius * zoom, Stroke::new(2.0, colour)));
        canvas.over.push(Shape::circle_stroke(
            centre,
            radius * zoom * wave,
            Stroke::new(3.0, colour.gamma_multiply(1.0 - wave)),
        ));
        canvas.put(&art::lever(kind), Pose::at(centre, SIGNS).sized(2.2));
    }
}

pub fn dashed_circle(centre: Pos2, radius: f32, colour: Color32) -> impl Iterator<Item = Shape> {
    let (dashes, stroke) = ((radius / 3.0).clamp(12.0, 96.0) as u32, Stroke::new(2.0, colour));
    let on_rim = move |along: f32| centre + Vec2::angled(TAU * along / dashes as f32) * radius;
    (0..dashes).map(move |dash| Shape::line_segment([on_rim(dash as f32), on_rim(dash as f32 + 0.55)], stroke))
}
