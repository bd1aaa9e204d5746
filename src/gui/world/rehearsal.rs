//! The match screen with no window, so that a frame can be timed.

use std::hint::black_box;

use anyhow::Result;
use bevy_egui::egui::epaint::Primitive;
use bevy_egui::egui::{ClippedPrimitive, Context, Pos2, RawInput, Rect, Vec2, vec2};

use super::ground;
use crate::base::Cell;
use crate::files::Library;
use crate::game::Match;
use crate::gui::atlas::Atlas;
use crate::gui::camera::middle;
use crate::gui::match_screen::MatchScreen;
use crate::gui::studio::Studio;
use crate::gui::{Start, theme};

/// In seconds.
const FRAME: f32 = 1.0 / 60.0;

pub struct Rehearsal {
    screen: MatchScreen,
    studio: Studio,
    atlas: Atlas,
    context: Context,
    size: Vec2,
    time: f64,
}

impl Rehearsal {
    /// A spectator's window of this many points, on the strongest feeling.
    pub fn new(game: Match, (width, height): (f32, f32)) -> Result<Self> {
        let (mut atlas, context) = (Atlas::default(), Context::default());
        atlas.rasterise()?;
        theme::apply(&context);
        let screen = MatchScreen::new(Start::Match(Box::new(game)), &Library::BUILT_IN, None, false);
        Ok(Self {
            screen,
            studio: Studio::new(Library::BUILT_IN, false),
            atlas,
            context,
            size: vec2(width, height),
            time: 0.0,
        })
    }

    pub fn game(&self) -> &Match {
        self.screen.feed.game()
    }

    /// `zoom` is in points to a cell, and is held to what the wheel can reach.
    pub fn look_at(&mut self, cell: Cell, zoom: f32) {
        let camera = &mut self.screen.desk.camera;
        (camera.centre, camera.zoom) = (middle(cell), zoom);
    }

    /// In points.
    pub fn pan(&mut self, right: f32, down: f32) {
        self.screen.desk.camera.pan(vec2(right, down));
    }

    /// The ticks that are due in a sixtieth of a second.
    pub fn advance(&mut self) {
        self.screen.advance(FRAME);
    }

    /// The panels, the map, the physics, tessellation and the ground's textures. Gives the number of triangles.
    pub fn draw(&mut self) -> usize {
        let Self { screen, studio, atlas, context, size, time } = self;
        *time += f64::from(FRAME);
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, *size));
        let input = RawInput { screen_rect, time: Some(*time), ..RawInput::default() };
        let mut output = context.run_ui(input, |ui| _ = screen.show(ui, atlas, &Library::BUILT_IN, studio));
        output.textures_delta.clear();
        black_box(ground::uploads(&screen.desk, &screen.relief));
        let meshes = context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
        let triangles = |it: ClippedPrimitive| match it.primitive {
            Primitive::Mesh(mesh) => mesh.indices.len() / 3,
            Primitive::Callback(_) => 0,
        };
        meshes.into_iter().map(triangles).sum()
    }
}
