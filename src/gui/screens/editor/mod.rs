//! The editor of maps and scenarios.

mod choosing;
mod fields;
mod files;
mod hand;
mod palette;
mod review;
mod script_forms;
mod side_panel;
pub mod state;
mod top_bar;
mod view;

use bevy::prelude::*;

use self::state::{Editor, Question};
use super::menu::{self, EntrySize, MenuEntry};
use crate::base::Torus;
use crate::editor::{Document, Drafts};
use crate::files::store;
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::{Dialog, Screen, WayBack};
use crate::gui::app::session::{ActiveSession, OnOpen};
use crate::gui::camera::map_area::take_room;
use crate::gui::input::steering::steer;
use crate::gui::settings::keys::{self, Control, Keys};
use crate::map::Map;

pub fn plugin(app: &mut App) {
    MenuEntry { label: "Editor", place: 68, size: EntrySize::Half, open: |world| open(world, None) }.add_to(app);
    let systems = (
        (files::ask, choosing::show, view::take_the_camera).chain().in_set(DrawSet::Capture),
        top_bar::show.in_set(DrawSet::TopBar),
        (palette::show, side_panel::show).chain().in_set(DrawSet::Columns),
        take_room.in_set(DrawSet::Map),
        (hand::take_keys, hand::use_tool, top_bar::take_keys).chain().in_set(DrawSet::Steer).after(steer),
        view::draw.in_set(DrawSet::Floating),
    );
    app.init_resource::<choosing::Choices>()
        .add_systems(Draw, systems.distributive_run_if(is_editing))
        .add_systems(Update, keep_up.run_if(is_editing))
        .add_systems(OnOpen, lead_back_here.run_if(resource_exists::<Editor>))
        .add_systems(Draw, come_back.in_set(DrawSet::Finish).run_if(in_state(Screen::MATCH)))
        .add_systems(Last, keep_the_draft.run_if(on_message::<AppExit>.and_then(resource_exists::<Editor>)));
}

fn is_editing(screen: Res<State<Screen>>, editor: Option<Res<Editor>>, session: Option<Res<ActiveSession>>) -> bool {
    **screen == Screen::EDITOR && editor.is_some() && session.is_none()
}

/// With no document, or with one that has unsaved work waiting, it asks what to open.
pub fn open(world: &mut World, document: Option<Document>) {
    let path = document.as_ref().and_then(|it| store::absolute(it.content().path.as_ref()?).ok());
    let drafts = Drafts::of(&world.resource::<Environment>().storage).list();
    let asks = document.is_none() || path.is_some() && drafts.iter().any(|it| it.2 == path);
    if files::take_up(
        world,
        document.unwrap_or_else(|| Document::of_map(Map { name: String::new(), ..Map::meadow(Torus::new(80, 64)) })),
        None,
    ) {
        world.resource_mut::<Editor>().question = asks.then_some(Question::Choose);
        menu::enter(world, Screen::EDITOR);
    }
}

fn keep_up(editor: ResMut<Editor>, environment: Res<Environment>) {
    let Editor { review, document, .. } = editor.into_inner();
    if environment.is_still {
        review.finish(document, &environment.library)
    } else {
        review.keep_up(document, &environment.library)
    }
}

fn keep_the_draft(editor: ResMut<Editor>, environment: Res<Environment>) {
    let Editor { review, document, .. } = editor.into_inner();
    review.finish(document, &environment.library);
}

/// A rematch or a replay of the trial leads back too, since the editor is dropped only when it is left.
fn lead_back_here(mut editor: ResMut<Editor>, mut back: ResMut<WayBack>) {
    editor.has_the_camera = false;
    if editor.is_tried {
        *back = WayBack { screen: Screen::EDITOR, name: "editor" };
    }
}

/// It works over any dialog, so that one key leads back from the end screen too.
fn come_back(
    root: Res<RootUi>,
    back: Res<WayBack>,
    mut screen: ResMut<NextState<Screen>>,
    mut dialog: ResMut<NextState<Dialog>>,
) {
    let is_pressed = || keys::pressed(root.ctx()).contains(&Keys::of(root.ctx()).key(Control::TryOut));
    if back.screen == Screen::EDITOR && !root.ctx().egui_wants_keyboard_input() && is_pressed() {
        screen.set(Screen::EDITOR);
        dialog.set(Dialog::None);
    }
}
