//! What lies on the cells in view, one texel to a cell, for the ground's shader and the sprites to share.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;

use super::heat::Heat;
use super::overlays::{DREAD, Overlays};
use super::tempo::{Tempo, keep_time};
use crate::base::{Cell, TeamId, Tick, Torus};
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::session::SessionResources;
use crate::gui::app::sight::{ReadSight, Sight, middle, middle_of};
use crate::gui::camera::map_camera::{MapCamera, WIDEST_VIEW};
use crate::gui::settings::look::Look;
use crate::gui::widgets::theme;
use crate::map::{Deposit, Map, Resource};

/// The side of each texture, as the shader has it too.
pub const SIDE: usize = 256;
/// Cells beyond the view that the filters and the sprites reach.
const MARGIN: i32 = 4;
/// The sheet's edges move in steps of this many cells, so that most frames of a pan need no painting.
const STEP: i32 = 8;
const _: () = assert!(WIDEST_VIEW as i32 + 2 * (MARGIN + STEP) <= SIDE as i32);
/// The real seconds between two paintings of a strategic map that stays put.
const STRATEGIC_PERIOD: f32 = 0.1;
/// A town's tint reaches this many cells past each building.
const TOWN_REACH: f32 = 5.0;

/// Rows of `SIDE` texels, of which only those in view are kept up.
pub type Layer = Vec<[u8; 4]>;

#[derive(Resource, Default)]
pub struct GroundTextures {
    /// As it was when the sprites were drawn. A click or a key may have moved it since.
    pub camera: Option<MapCamera>,
    /// The cells that it covers, not wrapped.
    pub columns: Range<i32>,
    pub rows: Range<i32>,
    /// Fear, frustration, known, visible.
    pub air: Layer,
    /// The strongest other emotion: its colour times its level, and its level. Empty while there is none.
    pub tints: Layer,
    /// Wood, wheat, stone, fruit.
    pub cover: Layer,
    /// The colour of the nearest town, and how near it is. It is kept up only for the strategic map.
    pub towns: Layer,
    painted: Option<(Subject, Tick)>,
    age: f32,
    is_fresh: AtomicBool,
}

/// All but the time that a painting depends on.
#[derive(PartialEq)]
struct Subject {
    span: (Range<i32>, Range<i32>),
    overlays: Overlays,
    viewer: Option<TeamId>,
    has_towns: bool,
    look: Look,
}

pub fn plugin(app: &mut App) {
    app.init_scene_resource::<GroundTextures>()
        .add_systems(Draw, paint_textures.in_set(DrawSet::Views).after(keep_time));
}

fn paint_textures(
    (root, sight, camera): (Res<RootUi>, ReadSight, Res<MapCamera>),
    (overlays, tempo): (Res<Overlays>, Res<Tempo>),
    mut textures: ResMut<GroundTextures>,
) {
    textures.paint(sight.get(), *camera, &overlays, *tempo, Look::of(root.ctx()));
}

/// The columns and rows that the sheet covers.
fn span_of(camera: MapCamera) -> (Range<i32>, Range<i32>) {
    let widen = |cells: Range<i32>| {
        let start = cells.start.div_euclid(STEP) * STEP;
        start..((cells.end + STEP - 1).div_euclid(STEP) * STEP).min(start + SIDE as i32)
    };
    let (columns, rows) = camera.span(MARGIN);
    (widen(columns), widen(rows))
}

impl GroundTextures {
    /// A map with no match on it. True if it was painted anew, which it is when it `has_changed` or the view has moved.
    pub fn show_map(&mut self, map: &Map, camera: MapCamera, has_changed: bool) -> bool {
        self.camera = Some(camera);
        if !has_changed && (self.columns.clone(), self.rows.clone()) == span_of(camera) {
            return false;
        }
        let ((columns, rows), blank) = (span_of(camera), vec![[0; 4]; SIDE * SIDE]);
        let air = vec![[0, 0, 255, 255]; SIDE * SIDE];
        *self = Self {
            camera: Some(camera),
            columns,
            rows,
            air,
            cover: blank.clone(),
            towns: blank,
            is_fresh: true.into(),
            ..default()
        };
        self.paint_cover(map.torus(), |cell| map.deposits[cell]);
        true
    }

    fn paint(&mut self, sight: Sight, camera: MapCamera, overlays: &Overlays, tempo: Tempo, look: Look) {
        let (span, viewer) = (span_of(camera), sight.viewer.map(|team| team.id));
        let subject = Subject { span, overlays: overlays.clone(), viewer, has_towns: tempo.detail < 1.0, look };
        (self.camera, self.age) = (Some(camera), self.age + tempo.seconds);
        let can_wait = tempo.detail == 0.0 && self.age < STRATEGIC_PERIOD;
        if self.painted.as_ref().is_some_and(|(old, tick)| *old == subject && (*tick == sight.game.tick() || can_wait))
        {
            return;
        }
        (self.columns, self.rows) = subject.span.clone();
        for layer in [&mut self.air, &mut self.cover, &mut self.towns] {
            layer.resize(SIDE * SIDE, [0; 4]);
        }
        // From far out, one cell in four shows as much.
        let heat = Heat::new(sight, overlays);
        self.paint_air(sight, &heat, if tempo.detail == 0.0 { 2 } else { 1 });
        let is_in_view = |cell| overlays.is_on(DREAD) && camera.shows(middle(cell), (MARGIN + STEP) as f32);
        self.paint_tints(
            sight,
            &if overlays.recalls(sight) { heat } else { heat.with_haloes(sight).with_dread(sight, is_in_view) },
        );
        self.paint_cover(sight.colony.torus, |cell| sight.colony.land.deposit(cell));
        if subject.has_towns {
            self.paint_towns(sight, camera);
        }
        (self.painted, self.age, self.is_fresh) = (Some((subject, sight.game.tick())), 0.0, true.into());
    }

    /// True once after each painting.
    pub fn take_fresh(&self) -> bool {
        self.is_fresh.swap(false, Ordering::Relaxed)
    }

    /// At a cell that is not wrapped. Off the sheet there is nothing.
    #[inline]
    pub fn air_at(&self, x: i32, y: i32) -> [u8; 4] {
        let is_on = self.columns.start <= x && x < self.columns.end && self.rows.start <= y && y < self.rows.end;
        if is_on { self.air[(y - self.rows.start) as usize * SIDE + (x - self.columns.start) as usize] } else { [0; 4] }
    }

    fn paint_air(&mut self, sight: Sight, heat: &Heat, stride: usize) {
        let (torus, width, height) = (sight.colony.torus, self.columns.len(), self.rows.len());
        for row in (0..height).step_by(stride) {
            for column in (0..width).step_by(stride) {
                let cell = torus.wrap(self.columns.start + column as i32, self.rows.start + row as i32);
                let [fear, frustration] = heat.at(cell);
                let texel = [fear, frustration, 255 * u8::from(sight.knows(cell)), 255 * u8::from(sight.sees(cell))];
                self.air[row * SIDE + column] = texel;
                self.air[row * SIDE + column + stride - 1] = texel;
            }
            self.air.copy_within(row * SIDE..row * SIDE + width, (row + stride - 1) * SIDE);
        }
        soften(&mut self.air, width, height);
    }

    fn paint_tints(&mut self, sight: Sight, heat: &Heat) {
        self.tints.resize(if heat.has_tints() { SIDE * SIDE } else { 0 }, [0; 4]);
        let tint_of = heat.tints();
        for (texels, y) in self.tints.chunks_exact_mut(SIDE).zip(self.rows.clone()) {
            for (texel, x) in texels.iter_mut().zip(self.columns.clone()) {
                let (colour, level) = tint_of(sight.colony.torus.wrap(x, y));
                let [red, green, blue] = colour.map(|part| (u16::from(part) * u16::from(level) / 255) as u8);
                *texel = [red, green, blue, level];
            }
        }
        if !self.tints.is_empty() {
            soften(&mut self.tints, self.columns.len(), self.rows.len());
        }
    }

    fn paint_cover(&mut self, torus: Torus, deposit: impl Fn(Cell) -> Option<Deposit>) {
        let columns: Vec<u16> = self.columns.clone().map(|x| torus.wrap(x, 0).x).collect();
        for (texels, y) in self.cover.chunks_exact_mut(SIDE).zip(self.rows.clone()) {
            let mut cell = torus.wrap(0, y);
            for (texel, &x) in texels.iter_mut().zip(&columns) {
                cell.x = x;
                *texel = match deposit(cell).map(|deposit| deposit.resource) {
                    None | Some(Resource::Algae) => [0; 4],
                    Some(Resource::Wood) => [255, 0, 0, 0],
                    Some(Resource::Wheat) => [0, 255, 0, 0],
                    Some(Resource::Stone) => [0, 0, 255, 0],
                    Some(_) => [0, 0, 0, 255],
                };
            }
        }
    }

    fn paint_towns(&mut self, sight: Sight, camera: MapCamera) {
        self.towns.fill([0; 4]);
        let remembered = sight.viewer.iter().flat_map(|team| team.view.sightings.values()).map(|it| (it.team, it.rect));
        for (team, rect) in sight.buildings().map(|(employer, it)| (employer.team, it.rect)).chain(remembered) {
            let (reach, [red, green, blue, _]) =
                (f32::from(rect.size) / 2.0 + TOWN_REACH, theme::team_colour(team).to_array());
            for point in camera.points_of(middle_of(rect), reach + (MARGIN + STEP) as f32) {
                let centre = camera.place_at(point);
                let (x, y) = (centre.x - self.columns.start as f32, centre.y - self.rows.start as f32);
                let around = |at: f32| (at - reach).max(0.0) as usize..((at + reach + 1.0) as usize).min(SIDE);
                for row in around(y) {
                    for column in around(x) {
                        let (across, down) = (column as f32 + 0.5 - x, row as f32 + 0.5 - y);
                        let nearness = (1.0 - (across * across + down * down) / (reach * reach)).max(0.0);
                        let (texel, weight) =
                            (&mut self.towns[row * SIDE + column], (200.0 * nearness * nearness) as u8);
                        let sum = texel[3].saturating_add(weight);
                        *texel = if weight >= texel[3] {
                            [red, green, blue, sum]
                        } else {
                            [texel[0], texel[1], texel[2], sum]
                        };
                    }
                }
            }
        }
    }
}

/// Rounds off the diamonds of the emotion maps and the squares of sight, with weights of 1, 2 and 1.
fn soften(texels: &mut [[u8; 4]], width: usize, height: usize) {
    // The mean of all four channels at once.
    let mean = |a: u32, b: u32| (a & b) + (((a ^ b) & 0xfefe_fefe) >> 1);
    for (lines, line_step, length, step) in [(height, SIDE, width, 1), (width, 1, height, SIDE)] {
        for line in 0..lines {
            let mut at = line * line_step;
            let mut here = u32::from_ne_bytes(texels[at]);
            let mut before = here;
            for _ in 1..length {
                let after = u32::from_ne_bytes(texels[at + step]);
                texels[at] = mean(here, mean(before, after)).to_ne_bytes();
                (before, here, at) = (here, after, at + step);
            }
        }
    }
}
