//! What is put to the player beneath the stage: the introduction, each interlude, and the ending.

use bevy::prelude::*;
use bevy_egui::egui::{Button, FontId, Panel, RichText, ScrollArea, Ui};

use super::Telling;
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::RootUi;
use crate::gui::app::notices::Notices;
use crate::gui::app::screen::Screen;
use crate::gui::app::session::{ActiveSession, OnCut, OpenSession};
use crate::gui::screens::menu;
use crate::gui::widgets::advice::{self, AdviceBox, is_enter};
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::theme;
use crate::runtime::{Session, fresh_seed};
use crate::story::{Story, StoryPhase, StoryRunner};

/// The buttons keep their place at the foot, and the words scroll above them. Gives the one that is clicked.
fn sheet(ui: &mut Ui, height: f32, buttons: &[(&str, bool)], words: impl FnOnce(&mut Ui)) -> Option<usize> {
    let panel =
        |name: &'static str, size| Panel::bottom(name).exact_size(size).resizable(false).show_separator_line(false);
    let mut clicked = None;
    panel("prompt buttons", 52.0).frame(theme::bar()).show(ui, |ui| {
        ui.horizontal(|ui| {
            for (index, &(label, is_chief)) in buttons.iter().enumerate() {
                let fill = if is_chief { theme::ACCENT } else { theme::CONTROL };
                if ui
                    .add_sized([170.0, 34.0], Button::new(RichText::new(label).size(16.0)).fill(fill))
                    .marked(label)
                    .clicked()
                {
                    clicked = Some(index);
                }
            }
        });
    });
    panel("prompt", height.min(ui.available_height() * 0.7)).frame(theme::bar()).show(ui, |ui| {
        ScrollArea::vertical().id_salt(buttons).auto_shrink(false).show(ui, words);
    });
    clicked
}

fn narrate(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(17.0));
}

fn is_entered(ui: &Ui) -> bool {
    ui.input(|input| input.events.iter().any(is_enter))
}

pub(super) fn show(
    (mut root, mut session): (ResMut<RootUi>, ResMut<ActiveSession>),
    (mut telling, mut advice): (ResMut<Telling>, ResMut<AdviceBox>),
    (environment, mut notices): (Res<Environment>, ResMut<Notices>),
    mut commands: Commands,
) {
    let (ui, Some(runner)) = (&mut **root, session.runner_mut()) else { return };
    let leave = |world: &mut World| menu::enter(world, Screen::MENU);
    match runner.phase() {
        _ if telling.asks_to_leave => {
            let words = |ui: &mut Ui| narrate(ui, "Leave the story? It is not saved.");
            match sheet(ui, 44.0, &[("Stay (Esc)", true), ("Main menu", false)], words) {
                Some(0) => telling.asks_to_leave = false,
                Some(_) => commands.queue(leave),
                None => {}
            }
        }
        StoryPhase::Episode => telling.has_begun = telling.has_begun || introduction(ui, runner),
        StoryPhase::Interlude if interlude(ui, runner, &mut advice) => {
            runner.go_on();
            debug!("the next episode is {}", runner.episode().title);
            (*advice, session.pace.paused, telling.pause) = (AdviceBox::default(), false, None);
            commands.run_schedule(OnCut);
        }
        StoryPhase::Interlude => {}
        StoryPhase::Over if let Some(questions) = &mut telling.questionnaire => {
            let clicked =
                sheet(ui, 300.0, &[("Keep my answers", true), ("No, thanks", false)], |ui| questions.show(ui, runner));
            match clicked.map(|button| (button == 0).then(|| questions.keep(runner, &environment.storage))) {
                Some(Some(Err(fault))) => notices.fail(format!("Not kept: {fault:#}")),
                Some(kept) => (telling.questionnaire, telling.has_answered) = (None, kept.is_some()),
                None => {}
            }
        }
        StoryPhase::Over => match ending(ui, runner, &telling) {
            Some(2) => telling.questionnaire = Some(Default::default()),
            Some(0) => {
                let story = runner.story.clone();
                commands.queue(|world: &mut World| play_again(story, world));
            }
            Some(_) => commands.queue(leave),
            None => {}
        },
    }
}

/// True once it has been read.
fn introduction(ui: &mut Ui, runner: &StoryRunner) -> bool {
    let clicked = sheet(ui, 130.0, &[("Begin (Enter)", true)], |ui| {
        narrate(ui, &runner.story.introduction);
        let hero = runner.hero().name();
        ui.label(theme::faint(format!("You give no orders. Between episodes, {hero} will ask for your advice.")));
    });
    (clicked.is_some() || is_entered(ui)).then(|| debug!("the story begins")).is_some()
}

/// True when the player goes on.
fn interlude(ui: &mut Ui, runner: &mut StoryRunner, advice: &mut AdviceBox) -> bool {
    let (hero, mut said) = (runner.hero(), None);
    let Some(talk) = runner.told.last().map(|told| &told.interlude) else { return false };
    let is_settled = talk.is_settled();
    let button = match talk.exchange.is_empty() {
        _ if is_settled => "Go on (Enter)",
        true => "Stay silent",
        false => "Say no more",
    };
    let clicked = sheet(ui, 210.0, &[(button, is_settled)], |ui| {
        match talk.exchange.last() {
            Some(reply) => ui.scope(|ui| {
                ui.style_mut().override_font_id = Some(FontId::proportional(16.0));
                advice::exchange(ui, hero.name(), reply);
            }),
            None => ui.scope(|ui| {
                let opening: Vec<&str> =
                    talk.report.iter().chain([&runner.episode().question]).map(|it| &**it).collect();
                narrate(ui, &format!("{}: \"{}\"", hero.name(), opening.join(" ")));
            }),
        };
        if !is_settled {
            AdviceBox::take_keys(ui.ctx());
            let answer = hero.question.as_ref().and_then(|_| advice::yes_or_no(ui));
            said = advice.show(ui, runner.templates(), &runner.suggestions()).or(answer);
        }
    });
    let reply = match said {
        Some(said) => runner.hear(&said),
        None if clicked.is_some() => runner.fall_silent(),
        None => None,
    };
    reply.inspect(|reply| debug!("the hero answers: {}", reply.answer)).is_none()
        && (clicked.is_some() || is_settled && is_entered(ui))
}

fn ending(ui: &mut Ui, runner: &StoryRunner, telling: &Telling) -> Option<usize> {
    let buttons = [("Play again", true), ("Main menu", false), ("A few questions", false)];
    let has_questions = !runner.story.questionnaire.is_empty() && !telling.has_answered;
    sheet(ui, 300.0, &buttons[..2 + usize::from(has_questions)], |ui| {
        theme::caption(ui, "The end");
        narrate(ui, &runner.ending().text);
        if !runner.story.closing.is_empty() {
            theme::card(ui, |ui| ui.label(RichText::new(&runner.story.closing).size(16.0).color(theme::GOOD)));
        }
        theme::caption(ui, "What your advice changed");
        telling.what_changed.iter().for_each(|line| _ = ui.label(line));
    })
}

fn play_again(story: Story, world: &mut World) {
    debug!("playing again");
    match StoryRunner::new(&world.resource::<Environment>().library, story, fresh_seed()) {
        Ok(runner) => world.insert_resource(OpenSession::new(Session::story(runner))),
        Err(fault) => world.resource_mut::<Notices>().fail(format!("{fault:#}")),
    }
}
