//! A team's units as points on the plane of fear and frustration.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, Color32, ComboBox, FontId, Id, Mesh, Pos2, Rect, RichText, Sense, Shape, Stroke, Ui, Vec2, Window, pos2,
    vec2,
};

use crate::base::TeamId;
use crate::colony::UnitKind;
use crate::emotion::FULL;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::shows_hud;
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::input::selection::Focus;
use crate::gui::widgets::{theme, words};
use crate::gui::world::noise::scatter;
use crate::gui::world::overlays::Overlays;
use crate::runtime::SeenUnit;

const WIDTH: f32 = 230.0;
/// In points. Units that feel the same are spread over a square of this side, so that their number shows.
const SPREAD: f32 = 9.0;
/// In points, from the pointer to a unit that it picks.
const REACH: f32 = 9.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Draw, show.in_set(DrawSet::Floating).run_if(shows_hud));
}

/// It opens under the legend, and can be dragged from there.
fn show(root: Res<RootUi>, sight: ReadSight, mut overlays: ResMut<Overlays>, mut focus: Focus) {
    let (context, sight, corner) = (root.ctx(), sight.get(), focus.camera.viewport.left_top() + vec2(10.0, 120.0));
    let window =
        Window::new(RichText::new("Chart of feelings").size(14.0)).open(&mut overlays.plane).collapsible(false);
    window.resizable(false).default_width(WIDTH).default_pos(corner).show(context, |ui| {
        ui.set_width(WIDTH);
        if let Some(team) = choose_team(ui, sight) {
            chart(ui, sight, team, &mut focus);
        }
    });
}

fn choose_team(ui: &mut Ui, sight: Sight) -> Option<TeamId> {
    let (key, teams) = (Id::new("charted team"), sight.privy_teams().map(|team| team.id).collect::<Vec<_>>());
    let chosen = ui.data(|data| data.get_temp(key)).filter(|team| teams.contains(team));
    let mut team = chosen.or(sight.viewer.map(|team| team.id)).or(teams.first().copied())?;
    if teams.len() > 1 {
        let name = |team| RichText::new(theme::team_name(team)).color(theme::team_colour(team));
        ComboBox::from_id_salt(key).width(WIDTH).selected_text(name(team)).show_ui(ui, |ui| {
            teams.iter().for_each(|&other| _ = ui.selectable_value(&mut team, other, name(other)));
        });
    }
    ui.data_mut(|data| data.insert_temp(key, team));
    Some(team)
}

/// Both are shares, from 0 to 1.
fn point_at(plot: Rect, fear: f32, frustration: f32) -> Pos2 {
    plot.shrink(SPREAD).lerp_inside(vec2(frustration, 1.0 - fear))
}

fn point_of(plot: Rect, it: &SeenUnit) -> Pos2 {
    let aside = vec2(scatter(it.unit.id.0, 0, 1), scatter(it.unit.id.0, 0, 2)) - Vec2::splat(0.5);
    point_at(plot, it.fear.level as f32 / FULL as f32, it.frustration.level as f32 / FULL as f32) + aside * SPREAD
}

fn chart(ui: &mut Ui, sight: Sight, team: TeamId, focus: &mut Focus) {
    let height = (ui.ctx().viewport_rect().height() - 200.0).clamp(130.0, 200.0);
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::click());
    let plot = Rect::from_min_max(rect.min + vec2(0.0, 16.0), rect.max - vec2(0.0, 16.0));
    draw_frame(ui, sight, team, plot);
    let mut units = sight.units();
    units.retain(|it| it.unit.team == team);
    let (mut dots, colour) = (Mesh::default(), theme::team_colour(team));
    for it in &units {
        let (point, is_warrior) = (point_of(plot, it), it.unit.kind == UnitKind::Warrior);
        let (first, corner) = (dots.vertices.len() as u32, if is_warrior { vec2(3.8, 0.0) } else { vec2(1.6, 1.6) });
        let colour = if is_warrior { colour.lerp_to_gamma(Color32::WHITE, 0.45) } else { colour };
        [corner, corner.rot90(), -corner, -corner.rot90()]
            .into_iter()
            .for_each(|way| dots.colored_vertex(point + way, colour));
        dots.indices.extend([0, 1, 2, 0, 2, 3].map(|at| first + at));
    }
    ui.painter().add(dots);
    let pointed = response.hover_pos().and_then(|pointer| {
        let near = units.iter().map(|it| (it, point_of(plot, it).distance(pointer))).filter(|&(_, gap)| gap < REACH);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(it, _)| it)
    });
    for it in units.iter().filter(|it| focus.selected.unit() == Some(it.unit.id)).chain(pointed) {
        ui.painter().circle_stroke(point_of(plot, it), 6.0, Stroke::new(1.5, Color32::WHITE));
    }
    if let Some(it) = pointed {
        let about = format!("{}, {}: {}", words::name_of(it.unit.id), it.unit.kind.name(), words::doing(sight, it));
        if response.on_hover_text_at_pointer(about).clicked() {
            focus.go_to(sight, it);
        }
    }
}

/// The axes, and the thresholds of the team's personality.
fn draw_frame(ui: &Ui, sight: Sight, team: TeamId, plot: Rect) {
    let (painter, unit_settings) = (ui.painter(), &sight.game.personality(team).units);
    let write = |at, align, text: &str, colour| painter.text(at, align, text, FontId::proportional(11.0), colour);
    painter.rect_filled(plot, 4, theme::WELL);
    write(plot.left_top() - vec2(0.0, 2.0), Align2::LEFT_BOTTOM, "↑ fear", theme::FEAR);
    write(plot.right_bottom() + vec2(0.0, 2.0), Align2::RIGHT_TOP, "frustration →", theme::FRUSTRATION);
    write(plot.left_bottom() + vec2(0.0, 2.0), Align2::LEFT_TOP, "Diamonds are warriors", theme::FAINT);
    let (fear, mut taken) = (&unit_settings.fear, Vec::new());
    for (level, label) in [
        (fear.worker_flees, "workers flee"),
        (fear.warrior_retreats, "warriors retreat"),
        (fear.warrior_charges, "warriors charge"),
    ] {
        let y = point_at(plot, level.to_f64() as f32 / 100.0, 0.0).y;
        let line = [pos2(plot.left(), y), pos2(plot.right(), y)];
        painter.extend(Shape::dashed_line(&line, Stroke::new(1.0, theme::FEAR.gamma_multiply(0.7)), 3.0, 3.0));
        // Two thresholds close together have their labels side by side.
        let x =
            plot.left() + 20.0 + 68.0 * taken.iter().filter(|&&other: &&f32| (other - y).abs() < 12.0).count() as f32;
        write(pos2(x, y + 1.0), Align2::LEFT_TOP, label, theme::FAINT);
        taken.push(y);
    }
    let x = point_at(plot, 0.0, unit_settings.frustration.gives_up.to_f64() as f32 / 100.0).x;
    let line = [pos2(x, plot.top()), pos2(x, plot.bottom())];
    painter.extend(Shape::dashed_line(&line, Stroke::new(1.0, theme::FRUSTRATION.gamma_multiply(0.7)), 3.0, 3.0));
    let (align, gap) = if x < plot.center().x { (Align2::LEFT_BOTTOM, 3.0) } else { (Align2::RIGHT_BOTTOM, -3.0) };
    write(pos2(x + gap, plot.bottom() - 18.0), align, "gives up", theme::FAINT);
}
