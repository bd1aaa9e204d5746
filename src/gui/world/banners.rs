//! The banner over each group of warriors, and what presses on the group when it is pointed at.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, FontId, LayerId, PopupAnchor, Rect, RichText, Shape, Tooltip, Ui, Vec2, vec2};

use super::canvas::{Canvas, PaintSet};
use crate::base::TeamId;
use crate::emotion::{Banner, Group, Groups};
use crate::gui::app::frame::{Draw, frame_seconds};
use crate::gui::app::session::SessionResources;
use crate::gui::app::sight::{ReadSight, Sight, middle};
use crate::gui::camera::map_area::MapArea;
use crate::gui::widgets::gauges::{fill_bar, row};
use crate::gui::widgets::{theme, words};

/// The fewest warriors that have a banner: in a fight, and at peace.
const FEWEST: (u32, u32) = (2, 5);
/// A banner glides after its group with this lag in seconds, from up to this many cells off.
const GLIDE: (f32, f32) = (0.3, 6.0);

/// Where each was last drawn.
#[derive(Resource, Default)]
struct BannerPlaces(Vec<(TeamId, Vec2)>);

pub fn plugin(app: &mut App) {
    app.init_scene_resource::<BannerPlaces>().add_systems(Draw, draw.in_set(PaintSet::Over));
}

pub fn colour(banner: Banner) -> Color32 {
    match banner {
        Banner::Steady => theme::GOOD,
        Banner::Shaken => theme::FRUSTRATION,
        Banner::Wavering => theme::BAD,
        Banner::Broken => theme::FEAR,
    }
}

fn draw((canvas, sight, area): (Res<Canvas>, ReadSight, Res<MapArea>), mut places: ResMut<BannerPlaces>) {
    let (sight, camera, painter) = (sight.get(), canvas.camera, &canvas.painter);
    let is_shown = |group: &&Group| {
        let fewest = if group.is_engaged || group.banner == Banner::Broken { FEWEST.0 } else { FEWEST.1 };
        group.size >= fewest && !sight.hides_feelings && (sight.is_privy_to(group.team) || sight.sees(group.cell))
    };
    let mut groups: Vec<_> = sight.game.world().resource::<Groups>().all.iter().filter(is_shown).collect();
    groups.sort_by_key(|group| std::cmp::Reverse((group.is_engaged, group.size)));
    let (before, mut taken) = (std::mem::take(&mut places.0), Vec::<Rect>::new());
    let lag = (-frame_seconds(painter.ctx()) / GLIDE.0).exp();
    for group in groups.into_iter().filter(|group| camera.shows(middle(group.cell), GLIDE.1)) {
        let ways =
            before.iter().filter(|it| it.0 == group.team).map(|&(_, place)| camera.offset(middle(group.cell), place));
        let way_back = ways.min_by(|a, b| a.length().total_cmp(&b.length())).filter(|way| way.length() < GLIDE.1);
        let place = middle(group.cell) + way_back.unwrap_or_default() * lag;
        places.0.push((group.team, place));
        let text = format!("{} {}", group.banner.name(), group.size);
        let galley = painter.layout_no_wrap(text, FontId::proportional(13.0), colour(group.banner));
        for ground in camera.points_of(place, 0.0) {
            let height = ((1.0 + 0.4 * (group.size as f32).sqrt()) * camera.zoom).max(16.0) + 12.0;
            let mut rect = Rect::from_center_size(ground - vec2(0.0, height), galley.size() + vec2(26.0, 11.0));
            while let Some(other) = taken.iter().find(|other| other.intersects(rect)) {
                rect = rect.translate(vec2(0.0, other.top() - rect.bottom() - 3.0));
            }
            taken.push(rect);
            let is_flashing = group.banner == Banner::Wavering && (6.0 * canvas.tempo.clock).sin() > 0.0;
            let rim = if is_flashing { Color32::WHITE } else { theme::team_colour(group.team) };
            painter.extend([
                Shape::rect_filled(rect.expand(1.5), 6, rim),
                Shape::rect_filled(rect, 5, theme::PANEL),
                Shape::rect_filled(rect.with_max_x(rect.left() + 12.0), 5, theme::team_colour(group.team)),
                Shape::galley(rect.min + vec2(18.0, 1.0), galley.clone(), theme::TEXT),
            ]);
            let gauge = Rect::from_min_max(rect.left_bottom() + vec2(17.0, -7.0), rect.max - vec2(6.0, 3.0));
            let strain = if group.banner == Banner::Broken { 1.0 } else { group.strain.to_f64() as f32 };
            fill_bar(painter, gauge, strain.min(1.0), colour(group.banner));
            if area.0.as_ref().and_then(|map| map.hover_pos()).is_some_and(|at| rect.expand(4.0).contains(at)) {
                let tip = Tooltip::always_open(
                    painter.ctx().clone(),
                    LayerId::background(),
                    "banner".into(),
                    PopupAnchor::Pointer,
                );
                tip.gap(14.0).show(|ui| explain(ui, sight, group));
            }
        }
    }
}

/// Of an enemy's group it tells no numbers, which would give away what the fog hides.
fn explain(ui: &mut Ui, sight: Sight, group: &Group) {
    ui.set_width(250.0);
    let title = format!("{}: {}", group.banner.name(), words::counted(group.size, "warrior"));
    ui.label(RichText::new(title).color(colour(group.banner)).size(15.0));
    let is_own = sight.is_privy_to(group.team);
    for &(cause, points) in group.causes.iter().filter(|&&(_, points)| is_own || points.abs() >= 8) {
        let amount =
            if is_own { format!("{points:+}") } else { (if points > 0 { "frightens" } else { "steadies" }).to_owned() };
        row(ui, cause.words(points > 0), &amount, if points > 0 { theme::BAD } else { theme::GOOD });
    }
    ui.label(theme::faint(match (group.banner, is_own) {
        (Banner::Broken, true) => "They take more damage as they run. A rally turns them.",
        (Banner::Broken, false) => "They take more damage as they run, and will be shaken until they have eaten.",
        (Banner::Wavering, true) => "They are about to break. Rally them, or draw the flag back.",
        (Banner::Wavering, false) => {
            "They are about to break. A horn, or a few warriors from another side, would do it."
        }
        _ => "They break when the bar is full.",
    }));
}
