//! The real window, on a desktop or in a page.

use bevy::asset::AssetEventSystems;
use bevy::ecs::system::SystemState;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::{CursorLeft, Window, WindowCloseRequested};
use bevy_egui::{EguiContexts, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, egui};

use super::arrivals::Arrival;
pub use super::platform::{address, run};
use super::quitting::WantsToQuit;
use super::{frame, platform};

pub fn open(size: (u32, u32)) -> anyhow::Result<App> {
    let window = Window { title: "Moodswarm".to_owned(), ..platform::window(size) };
    let mut app = platform::build(
        DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
            .set(LogPlugin { level: Level::ERROR, filter: platform::log_filter(), ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() }),
    )?;
    // Texture arrays are slow in software Vulkan, and a few textures gain nothing from them.
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None })
        // Otherwise a new glyph or minimap reaches the GPU a frame after it is first drawn, and flickers.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn((Camera2d, Msaa::Off)))
        .add_systems(PreUpdate, (hear_requests_to_quit, catch_dropped_files))
        .add_systems(Update, report_a_lost_pointer)
        .add_systems(EguiPrimaryContextPass, draw);
    Ok(app)
}

fn hear_requests_to_quit(mut closings: MessageReader<WindowCloseRequested>, mut wants: ResMut<WantsToQuit>) {
    wants.0 |= closings.read().count() > 0;
}

fn catch_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut arrivals: MessageWriter<Arrival>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            arrivals.write(Arrival::File(path_buf.clone()));
        }
    }
}

/// bevy_egui never does, so the camera would go on panning from the edge by which the pointer left.
fn report_a_lost_pointer(
    mut departures: MessageReader<CursorLeft>,
    window: Single<&Window>,
    mut input: Single<&mut EguiInput>,
) {
    if departures.read().count() > 0 && window.cursor_position().is_none() {
        input.events.push(egui::Event::PointerGone);
    }
}

fn draw(world: &mut World, contexts: &mut SystemState<EguiContexts>) -> Result {
    let context = contexts.get_mut(world)?.ctx_mut()?.clone();
    frame::draw(world, &context);
    Ok(())
}
