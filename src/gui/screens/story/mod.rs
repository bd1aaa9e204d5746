//! Counsel mode: a story plays on the map, and the player gives no orders, only advice.

mod account;
mod framing;
mod list;
mod prompts;
mod questionnaire;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Key, Label, Layout, Panel, ScrollArea, Ui};

use crate::champion::{Champion, champions_of};
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::{Draw, DrawSet, RootUi, frame_seconds};
use crate::gui::app::screen::Screen;
use crate::gui::app::session::{ActiveSession, SessionResources, SessionSet};
use crate::gui::app::sight::ReadSight;
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::settings::file::is_cramped;
use crate::gui::settings::look::Look;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::{cards, mind, theme};
use crate::story::{StoryPhase, StoryRunner};

#[derive(Resource, Default)]
struct Telling {
    /// False while the introduction is being read.
    has_begun: bool,
    asks_to_leave: bool,
    /// The phase in the last frame, once it is no longer an episode.
    pause: Option<StoryPhase>,
    /// Kept, since finding it plays the whole story again.
    what_changed: Vec<String>,
    /// While it is being filled in.
    questionnaire: Option<questionnaire::Questionnaire>,
    has_answered: bool,
}

/// False until the camera has first found this episode's cast.
#[derive(Resource, Default)]
struct IsFramed(bool);

pub fn plugin(app: &mut App) {
    let systems = (
        top_bar.in_set(DrawSet::TopBar),
        (columns, prompts::show).chain().in_set(DrawSet::Columns),
        frame_the_cast.in_set(DrawSet::Steer),
    );
    app.add_plugins(list::plugin)
        .init_session_resource::<Telling>()
        .init_scene_resource::<IsFramed>()
        .add_systems(Update, hold_the_story.before(SessionSet::Advance).run_if(in_state(Screen::STORY)))
        .add_systems(Update, note_a_pause.in_set(SessionSet::Observe))
        .add_systems(Draw, systems.run_if(in_state(Screen::STORY)));
}

fn hold_the_story(mut session: ResMut<ActiveSession>, mut telling: ResMut<Telling>) {
    telling.has_begun |= session.game().tick() > 0;
    session.stop_at = (!telling.has_begun || telling.asks_to_leave).then_some(0);
}

fn note_a_pause(session: Res<ActiveSession>, mut telling: ResMut<Telling>) {
    let Some(runner) = session.runner() else { return };
    let pause = Some(runner.phase()).filter(|&phase| phase != StoryPhase::Episode);
    match pause.filter(|_| std::mem::replace(&mut telling.pause, pause) != pause) {
        Some(StoryPhase::Interlude) => debug!("the hero asks: {}", runner.episode().question),
        Some(_) => {
            telling.what_changed = runner.what_changed();
            debug!("the story ends: {}", runner.ending().id);
        }
        None => telling.pause = pause,
    }
}

fn hero_on_stage(runner: &StoryRunner) -> Option<&Champion> {
    let mut cast = champions_of(runner.game().world()).into_iter().map(|(_, champion)| champion);
    cast.find(|champion| champion.mind.name() == runner.hero().name())
}

fn top_bar(mut root: ResMut<RootUi>, mut session: ResMut<ActiveSession>, mut telling: ResMut<Telling>) {
    let is_playing = session.stop_at.is_none() && !session.is_over();
    theme::docked(Panel::top("story top"), theme::TOP_BAR).show(&mut root, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            telling.asks_to_leave ^=
                ui.button("Leave").on_hover_text("Esc").clicked() || ui.input(|it| it.key_pressed(Key::Escape));
            ui.add_space(10.0);
            session.pace = ui.add_enabled_ui(is_playing, |ui| cards::speed_buttons(ui, session.pace)).inner;
            let Some(runner @ StoryRunner { story, told, seed, .. }) = session.runner() else { return };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 18.0;
                ui.heading(&story.name);
                ui.label(theme::faint(format!("Seed {seed}")));
                let episode = format!("Episode {} of {}: {}", told.len(), story.episodes.len(), runner.episode().title);
                ui.add(Label::new(episode).truncate());
            });
        });
    });
}

fn columns(sight: ReadSight, atlas: Res<Atlas>, mut root: ResMut<RootUi>) {
    let (sight, widths) = (sight.get(), if is_cramped(root.ctx()) { (250.0, 220.0) } else { (290.0, 300.0) });
    let Some(runner) = sight.session.runner() else { return };
    theme::docked(Panel::right("hero"), widths.0).show(&mut root, |ui| hero(ui, runner, &atlas));
    theme::docked(Panel::left("account"), widths.1).show(&mut root, |ui| account::show(ui, runner));
}

fn frame_the_cast(
    (root, sight, environment): (Res<RootUi>, ReadSight, Res<Environment>),
    mut is_framed: ResMut<IsFramed>,
    mut camera: ResMut<MapCamera>,
) {
    let sight = sight.get();
    let Some(runner) = sight.session.runner() else { return };
    let seconds =
        (std::mem::replace(&mut is_framed.0, true) && !environment.is_still).then(|| frame_seconds(root.ctx()));
    framing::follow(&mut camera, sight, runner.hero().name(), seconds, Look::of(root.ctx()).reduced_motion);
}

fn hero(ui: &mut Ui, runner: &StoryRunner, atlas: &Atlas) {
    let Some(hero) = hero_on_stage(runner) else { return };
    // Off stage the mind lives on apart from the body, and it is that one which hears the advice.
    let is_on_stage = runner.phase() == StoryPhase::Episode;
    let own = if is_on_stage { &hero.mind } else { runner.hero() };
    let demeanour = if is_on_stage { hero.demeanour() } else { own.demeanour() };
    cards::champion_header(ui, hero, demeanour, "Takes advice, not orders", atlas);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        mind::mood(ui, own, demeanour);
        if is_on_stage {
            mind::plans(ui, own, hero.doing.as_ref().map(|(step, _)| step));
        }
        mind::feelings(ui, own);
    });
}
