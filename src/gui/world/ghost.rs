//! What the tool in hand would do at the pointer, and why it cannot.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, FontId, Rect, Response, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::canvas::{Canvas, PaintSet, Pose, SIGNS};
use super::{areas, buildings, marks};
use crate::colony::{Flag, Sighting};
use crate::emotion::LeverKind;
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::sight::{ReadSight, middle_of};
use crate::gui::camera::map_area::MapArea;
use crate::gui::input::tools::{ActiveTool, Tool};
use crate::gui::widgets::theme;

pub fn plugin(app: &mut App) {
    app.add_systems(Draw, draw.in_set(DrawSet::Paint).after(PaintSet::Over));
}

fn draw(mut canvas: ResMut<Canvas>, sight: ReadSight, area: Res<MapArea>, active: Res<ActiveTool>) {
    let (sight, pointer) = (sight.get(), area.0.as_ref().and_then(Response::hover_pos));
    let (Some(tool), Some(team), Some(pointer)) = (active.tool, sight.player, pointer) else { return };
    let (camera, rules, painter) = (canvas.camera, sight.colony.rules, canvas.painter.clone());
    let (cell, mut refusal) = (camera.cell_at(pointer), None);
    match tool {
        Tool::Build(kind) => {
            let size = rules.level(kind, 1).size;
            let rect = crate::base::Rect::new(camera.corner_at(pointer, size), size);
            let why = sight.colony.check_site(team, kind, rect.corner).err();
            let colour = if why.is_some() { theme::BAD } else { theme::GOOD };
            for centre in camera.points_of(middle_of(rect), size.into()) {
                let footprint = Rect::from_center_size(centre, Vec2::splat(f32::from(size) * camera.zoom));
                canvas.under.push(Shape::rect_filled(footprint, 4, colour.gamma_multiply(0.45)));
                canvas.over.push(Shape::rect_stroke(footprint, 4, Stroke::new(2.0, colour), StrokeKind::Middle));
            }
            let likeness = Sighting { team, kind, level: 1, rect, finished: true };
            buildings::draw_likeness(&mut canvas, &likeness, Color32::WHITE.gamma_multiply(0.75));
            refusal = why
                .map(|why| (why.to_string(), pointer + vec2(0.0, (f32::from(size) / 2.0 + 0.5) * camera.zoom + 18.0)));
        }
        Tool::Flag(kind) => marks::draw_flag(&mut canvas, sight, &Flag::new(kind, cell, rules), team, true, false),
        Tool::Rally | Tool::Horn | Tool::Drive => {
            match tool.lever_kind() {
                Some(LeverKind::Drive) => canvas.put(&tool.art(), Pose::at(pointer, SIGNS).sized(1.5)),
                kind => kind.into_iter().for_each(|kind| marks::draw_lever(&mut canvas, sight, kind, cell)),
            }
            let why = tool.lever_at(sight, team, cell).and_then(Result::err);
            refusal = why.map(|why| (why.to_string(), pointer + vec2(0.0, 44.0)));
        }
        Tool::Ask(_) => marks::draw_errand(&mut canvas, team, cell),
        Tool::Banquet | Tool::Taunt => {}
        Tool::Paint(kind) => {
            let colour = if active.erasing { Color32::WHITE } else { areas::colour_of(kind) };
            let has = |near| camera.torus.in_disc(cell, active.brush, near);
            for (near, centre) in camera.cells(0).filter(|&(near, _)| has(near)) {
                areas::outline(&mut canvas, near, centre, colour, has);
            }
        }
    }
    canvas.flush();
    if let Some((words, centre)) = refusal {
        let text = painter.layout_no_wrap(words, FontId::proportional(14.0), theme::BAD);
        let room = camera.viewport.shrink2(text.size() / 2.0 + Vec2::splat(8.0));
        let rect = Rect::from_center_size(centre.min(room.max).max(room.min), text.size());
        painter.rect_filled(rect.expand(6.0), 6, theme::PANEL);
        painter.galley(rect.min, text, theme::BAD);
    }
}
