//! The schedule that draws a frame. Its systems share one egui `Ui`, so their order is the layout.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy_egui::egui::{Context, LayerId, Ui, UiBuilder};
use strum::IntoEnumIterator;

use super::screen::Dialog;

/// egui may ask for it twice in a frame. The second time has no input, and no time has passed.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Draw;

/// In order. Each panel takes its room from what the earlier ones left, and the map gets the rest.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumIter)]
pub enum DrawSet {
    Begin,
    /// What keeps the keys from everything else.
    Capture,
    TopBar,
    /// The side panel is made, and then filled: from its top, from its bottom, and in between.
    Side,
    SideTop,
    SideBottom,
    SideRest,
    BottomBars,
    /// Columns beside the map, and the menu's pages.
    Columns,
    /// A strip over the map.
    Banner,
    /// The map takes its room, and the keys that no panel wanted are gathered.
    Map,
    /// The camera and the tools follow the keys and the pointer.
    Steer,
    /// View entities catch up with the match.
    Views,
    Physics,
    Paint,
    /// What floats over the map.
    Floating,
    Dialogs,
    Finish,
}

/// What is left of the window.
#[derive(Resource, Deref, DerefMut)]
pub struct RootUi(Ui);

pub fn plugin(app: &mut App) {
    app.edit_schedule(Draw, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
        for (before, set) in DrawSet::iter().zip(DrawSet::iter().skip(1)) {
            schedule.configure_sets(set.after(before));
            if !matches!(set, DrawSet::Dialogs | DrawSet::Finish) {
                schedule.configure_sets(set.run_if(not(in_state(Dialog::Settings))));
            }
        }
    });
}

pub fn draw(world: &mut World, context: &Context) {
    let window = context.viewport_rect();
    // A minimised window has no size, and fitting the camera to that would lose its zoom.
    if window.size().min_elem() >= 100.0 {
        let whole = UiBuilder::new().layer_id(LayerId::background()).max_rect(window);
        world.insert_resource(RootUi(Ui::new(context.clone(), "window".into(), whole)));
        world.run_schedule(Draw);
        world.remove_resource::<RootUi>();
    }
}

/// Real seconds since the last frame, less any stall.
pub fn frame_seconds(context: &Context) -> f32 {
    if context.current_pass_index() == 0 { context.input(|input| input.unstable_dt.min(0.25)) } else { 0.0 }
}
