//! The whole interface with no window, for tests and for timing a frame.

use std::time::Duration;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_egui::egui::epaint::Primitive;
use bevy_egui::egui::{ClippedPrimitive, Context, Event, Pos2, RawInput, Rect, vec2};

use crate::base::Cell;
use crate::files::Library;
use crate::game::Match;
use crate::gui::app::environment::Environment;
use crate::gui::app::frame;
use crate::gui::app::session::ActiveSession;
use crate::gui::app::sight::middle;
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::launch::{self, Launch, Opening};
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::landmarks;
use crate::gui::world::ground;
use crate::runtime::Storage;

const FRAME: Duration = Duration::from_micros(16_667);

pub struct Headless {
    pub(super) app: App,
    context: Context,
    frames: u32,
    /// For the next frame.
    events: Vec<Event>,
}

impl Headless {
    /// Whatever it writes goes under `storage`.
    pub fn new(library: Library, storage: Storage, opening: Opening) -> anyhow::Result<Self> {
        let mut app = App::new();
        app.insert_resource(Environment { library, storage, is_still: false })
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .add_plugins((
                TaskPoolPlugin::default(),
                TimePlugin,
                TransformPlugin,
                StatesPlugin,
                super::plugin::interface,
            ));
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        launch::begin(app.world_mut(), Launch { opening, ..Launch::default() })?;
        app.finish();
        app.update();
        Ok(Self { app, context: Context::default(), frames: 0, events: Vec::new() })
    }

    /// Without this, no sprite is drawn.
    pub fn load_art(&mut self) -> anyhow::Result<()> {
        self.app.world_mut().resource_mut::<Atlas>().rasterise().map(drop)
    }

    pub fn game(&self) -> &Match {
        self.app.world().resource::<ActiveSession>().game()
    }

    /// `zoom` is in points to a cell, and is held to what the wheel can reach.
    pub fn look_at(&mut self, cell: Cell, zoom: f32) {
        let mut camera = self.app.world_mut().resource_mut::<MapCamera>();
        (camera.centre, camera.zoom) = (middle(cell), zoom);
    }

    /// In points.
    pub fn pan(&mut self, right: f32, down: f32) {
        self.app.world_mut().resource_mut::<MapCamera>().pan(vec2(right, down));
    }

    /// The next frame takes it.
    pub fn send(&mut self, event: Event) {
        self.events.push(event);
    }

    /// The middle of a control that is on screen.
    pub fn place_of(&self, control: &str) -> Option<Pos2> {
        landmarks::find(&self.context, control).map(|rect| rect.center())
    }

    /// All that a sixtieth of a second brings but the drawing: the ticks that are due, and whatever follows them.
    pub fn advance(&mut self) {
        self.app.update();
    }

    /// The panels, the map, the physics, tessellation and the ground's textures, in a window of this many points.
    /// Gives the number of triangles.
    pub fn draw(&mut self, (width, height): (f32, f32)) -> usize {
        let (world, screen_rect) = (self.app.world_mut(), Some(Rect::from_min_size(Pos2::ZERO, vec2(width, height))));
        self.frames += 1;
        let (time, events) = (Some((FRAME * self.frames).as_secs_f64()), std::mem::take(&mut self.events));
        let input = RawInput { screen_rect, time, events, ..RawInput::default() };
        let mut output = self.context.run_ui(input, |ui| frame::draw(world, ui.ctx()));
        output.textures_delta.clear();
        std::hint::black_box(ground::uploads(world.resource(), world.resource(), world.resource()));
        let meshes = self.context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
        let triangles = |it: ClippedPrimitive| match it.primitive {
            Primitive::Mesh(mesh) => mesh.indices.len() / 3,
            Primitive::Callback(_) => 0,
        };
        meshes.into_iter().map(triangles).sum()
    }
}
