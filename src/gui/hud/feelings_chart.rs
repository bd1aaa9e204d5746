//! A team's units as points on the plane of two emotions.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, Color32, ComboBox, FontId, Id, Mesh, Pos2, Rect, RichText, Sense, Shape, Stroke, Ui, Vec2, Window, pos2,
    vec2,
};

use crate::base::{Milli, TeamId};
use crate::colony::UnitKind;
use crate::emotion::{EmotionEffect, FULL, Model, UnitEmotion, UnitEmotionSettings};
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
            let axes = choose_axes(ui, sight, team);
            chart(ui, sight, team, axes, &mut focus);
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

/// The emotion that goes up, and the one that goes across.
type Axes<'a> = [UnitEmotion<'a>; 2];

fn choose_axes<'a>(ui: &mut Ui, sight: Sight<'a>, team: TeamId) -> Axes<'a> {
    let (key, all) = (Id::new("charted emotions"), sight.emotions_of(team).collect::<Vec<_>>());
    let mut chosen: [usize; 2] =
        ui.data(|data| data.get_temp(key)).unwrap_or([0, 1]).map(|index| index.min(all.len() - 1));
    ui.horizontal(|ui| {
        for (index, arrow) in chosen.iter_mut().zip(["↑", "→"]) {
            let text = RichText::new(format!("{arrow} {}", all[*index].name)).color(theme::rgb(all[*index].colour()));
            ComboBox::from_id_salt(arrow).width(WIDTH / 2.0 - 4.0).truncate().selected_text(text).show_ui(ui, |ui| {
                all.iter().enumerate().for_each(|(other, emotion)| _ = ui.selectable_value(index, other, emotion.name));
            });
        }
    });
    ui.data_mut(|data| data.insert_temp(key, chosen));
    chosen.map(|index| all[index])
}

/// Both are shares, from 0 to 1.
fn point_at(plot: Rect, up: f32, across: f32) -> Pos2 {
    plot.shrink(SPREAD).lerp_inside(vec2(across, 1.0 - up))
}

fn point_of(plot: Rect, axes: Axes, it: &SeenUnit) -> Pos2 {
    let aside = vec2(scatter(it.unit.id.0, 0, 1), scatter(it.unit.id.0, 0, 2)) - Vec2::splat(0.5);
    let [up, across] = axes.map(|emotion| emotion.level(it.levels()) as f32 / FULL as f32);
    point_at(plot, up, across) + aside * SPREAD
}

fn chart(ui: &mut Ui, sight: Sight, team: TeamId, axes: Axes, focus: &mut Focus) {
    let height = (ui.ctx().viewport_rect().height() - 200.0).clamp(130.0, 200.0);
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::click());
    let plot = Rect::from_min_max(rect.min, rect.max - vec2(0.0, 16.0));
    draw_frame(ui, &sight.game.personality(team).units, axes, plot);
    let mut units = sight.units();
    units.retain(|it| it.unit.team == team);
    let (mut dots, colour) = (Mesh::default(), theme::team_colour(team));
    for it in &units {
        let (point, is_warrior) = (point_of(plot, axes, it), it.unit.kind == UnitKind::Warrior);
        let (first, corner) = (dots.vertices.len() as u32, if is_warrior { vec2(3.8, 0.0) } else { vec2(1.6, 1.6) });
        let colour = if is_warrior { colour.lerp_to_gamma(Color32::WHITE, 0.45) } else { colour };
        [corner, corner.rot90(), -corner, -corner.rot90()]
            .into_iter()
            .for_each(|way| dots.colored_vertex(point + way, colour));
        dots.indices.extend([0, 1, 2, 0, 2, 3].map(|at| first + at));
    }
    ui.painter().add(dots);
    let pointed = response.hover_pos().and_then(|pointer| {
        let near =
            units.iter().map(|it| (it, point_of(plot, axes, it).distance(pointer))).filter(|&(_, gap)| gap < REACH);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(it, _)| it)
    });
    for it in units.iter().filter(|it| focus.selected.unit() == Some(it.unit.id)).chain(pointed) {
        ui.painter().circle_stroke(point_of(plot, axes, it), 6.0, Stroke::new(1.5, Color32::WHITE));
    }
    if let Some(it) = pointed {
        let about = format!("{}, {}: {}", words::name_of(it.unit.id), it.unit.kind.name(), words::doing(sight, it));
        if response.on_hover_text_at_pointer(about).clicked() {
            focus.go_to(sight, it);
        }
    }
}

/// The levels at which an emotion makes a unit do something.
fn thresholds(settings: &UnitEmotionSettings, emotion: UnitEmotion) -> Vec<(Milli, &'static str)> {
    let fear = &settings.fear;
    match emotion.model {
        Model::Fear => vec![
            (fear.worker_flees, "workers flee"),
            (fear.warrior_retreats, "warriors retreat"),
            (fear.warrior_charges, "warriors charge"),
        ],
        Model::Frustration => vec![(settings.frustration.gives_up, "gives up")],
        Model::Defined(_, spec) => {
            let threshold = |it: &EmotionEffect| {
                Some((
                    if it.above.0 > 0 || it.below.0 == i64::from(FULL) { it.above } else { it.below },
                    *it.words().first()?,
                ))
            };
            spec.effects.iter().filter_map(threshold).collect()
        }
    }
}

fn draw_frame(ui: &Ui, settings: &UnitEmotionSettings, axes: Axes, plot: Rect) {
    let (painter, font, mut taken) = (ui.painter(), FontId::proportional(11.0), Vec::<Rect>::new());
    painter.rect_filled(plot, 4, theme::WELL);
    painter.text(
        plot.left_bottom() + vec2(0.0, 2.0),
        Align2::LEFT_TOP,
        "Diamonds are warriors",
        font.clone(),
        theme::FAINT,
    );
    for (emotion, is_up) in axes.into_iter().zip([true, false]) {
        let colour = theme::rgb(emotion.colour());
        for (level, label) in thresholds(settings, emotion) {
            let share = level.to_f64() as f32 / 100.0;
            let Pos2 { x, y } = point_at(plot, share, share);
            let line = if is_up {
                [pos2(plot.left(), y), pos2(plot.right(), y)]
            } else {
                [pos2(x, plot.top()), pos2(x, plot.bottom())]
            };
            painter.extend(Shape::dashed_line(&line, Stroke::new(1.0, colour.gamma_multiply(0.7)), 3.0, 3.0));
            let galley = painter.layout_no_wrap(label.to_owned(), font.clone(), colour);
            let corner = if is_up {
                pos2(plot.center().x + 20.0, y)
            } else {
                pos2((x - 3.0).max(plot.left() + galley.size().x), plot.bottom() - 14.0)
            };
            let room = Align2::RIGHT_BOTTOM.anchor_size(corner, galley.size());
            if plot.expand(4.0).contains_rect(room) && taken.iter().all(|other| !other.intersects(room)) {
                painter.galley(room.min, galley, colour);
                taken.push(room);
            }
        }
    }
}
