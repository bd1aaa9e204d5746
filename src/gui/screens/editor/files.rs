//! Saving and leaving, and what the editor asks before either.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{Context, Id, Key, Label, Modal, TextEdit, Ui};

use super::state::{Editor, Next, Question};
use crate::editor::{Document, Draft, Drafts};
use crate::files::{FileKind, Library, reserved_on_windows};
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::RootUi;
use crate::gui::app::notices::Notices;
use crate::gui::app::screen::Screen;
use crate::gui::input::hotkeys::Hotkeys;
use crate::gui::screens::menu;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::theme;
use crate::gui::widgets::words::file_title;

enum Answer {
    Cancel,
    Save(Next),
    SaveAt(PathBuf, Next),
    Replace(PathBuf, Next),
    Rename(Next),
    KeepDraft(Next),
    Discard(Next),
}

/// Puts a document in the editor, with the draft that it came from. False if that failed.
pub fn take_up(world: &mut World, document: Document, draft: Option<Draft>) -> bool {
    let environment = world.resource::<Environment>();
    let draft = draft.unwrap_or_else(|| Drafts::of(&environment.storage).fresh());
    let editor = Editor::new(document, draft, &environment.library);
    let editor = editor.map_err(|fault| world.resource_mut::<Notices>().fail(format!("{fault:#}")));
    editor.map(|editor| world.insert_resource(editor)).is_ok()
}

/// Asks first if there is unsaved work.
pub fn go_on_to(world: &mut World, next: Next) {
    let mut editor = world.resource_mut::<Editor>();
    if editor.document.is_saved() { go_on(world, next) } else { editor.question = Some(Question::Unsaved(next)) }
}

pub fn save(world: &mut World, next: Next) {
    match world.resource::<Editor>().document.content().path.clone() {
        Some(path) => follow(world, Answer::SaveAt(path, next)),
        None => save_as(world, next),
    }
}

pub fn save_as(world: &mut World, next: Next) {
    let mut editor = world.resource_mut::<Editor>();
    let title = editor.document.content().head().name.to_lowercase();
    let words: Vec<&str> = title.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    editor.question = Some(Question::Name(words.join("_"), next));
}

fn go_on(world: &mut World, next: Next) {
    let library = world.resource::<Environment>().library.clone();
    let Editor { review, document, question, .. } = world.resource_mut::<Editor>().into_inner();
    review.finish(document, &library);
    if let Some(fault) = review.fault.clone().filter(|_| !document.is_saved()) {
        return world.resource_mut::<Notices>().fail(format!("The draft cannot be kept: {fault}"));
    }
    match next {
        Next::Stay => {}
        Next::Choose => *question = Some(Question::Choose),
        Next::MakeScenario => {
            let scenario = Document::of_scenario(document.content().map.clone());
            take_up(world, scenario, None);
        }
        Next::Leave => {
            world.remove_resource::<Editor>();
            menu::enter(world, Screen::MENU);
        }
    }
}

fn follow(world: &mut World, answer: Answer) {
    let Editor { review, document, question, .. } = world.resource_mut::<Editor>().into_inner();
    *question = None;
    match answer {
        Answer::Cancel => {}
        Answer::Save(next) => save(world, next),
        Answer::Rename(next) => save_as(world, next),
        Answer::SaveAt(path, next) if document.would_replace(&path) => *question = Some(Question::Replace(path, next)),
        Answer::SaveAt(path, next) | Answer::Replace(path, next) => match with_a_title(document, &path).save(&path) {
            Ok(()) => {
                world.resource_mut::<Notices>().tell(format!("Saved {}", path.display()));
                go_on(world, next);
            }
            Err(fault) => world.resource_mut::<Notices>().fail(format!("Not saved: {fault}. Your work is still here.")),
        },
        Answer::KeepDraft(next) => go_on(world, next),
        Answer::Discard(next) => {
            review.fault = None;
            if let Err(fault) = review.discard(document) {
                world.resource_mut::<Notices>().fail(fault.to_string());
            }
            go_on(world, next);
        }
    }
}

/// One that has none takes its file's name.
fn with_a_title<'a>(document: &'a mut Document, path: &Path) -> &'a mut Document {
    let title = file_title(&path.file_stem().unwrap_or_default().to_string_lossy());
    document.edit(|head| head.name = if head.name.is_empty() { title } else { head.name.clone() });
    document
}

/// Gives what `contents` gives, or `None` if it was closed.
pub fn modal<T>(context: &Context, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> Option<T> {
    let frame = theme::plate().inner_margin(18).stroke((1.0, theme::CONTROL));
    let shown = Modal::new(Id::new(("editor's question", width as u32))).frame(frame).show(context, |ui| {
        ui.set_width(width);
        contents(ui)
    });
    (!shown.should_close()).then_some(shown.inner)
}

pub fn ask(
    (root, environment): (Res<RootUi>, Res<Environment>),
    (mut editor, mut hotkeys): (ResMut<Editor>, ResMut<Hotkeys>),
    mut commands: Commands,
) {
    let (kind, title) = (editor.document.content().kind(), editor.document.content().title());
    let Some(question) = &mut editor.question else { return };
    hotkeys.are_free = false;
    if matches!(question, Question::Choose) {
        return;
    }
    let answer = modal(root.ctx(), 480.0, |ui| {
        ui.spacing_mut().item_spacing.y = 10.0;
        match question {
            Question::Name(typed, next) => ask_name(ui, typed, (kind, &environment), *next),
            &mut Question::Unsaved(next) => {
                ui.heading(format!("Save the changes to {title:.40}?"));
                ui.label("A draft waits in the editor until next time.");
                let answers = [
                    ("Save", Answer::Save(next)),
                    ("Keep a draft", Answer::KeepDraft(next)),
                    ("Discard", Answer::Discard(next)),
                ];
                buttons(ui, answers)
            }
            Question::Replace(path, next) => {
                ui.heading("Replace this file?");
                ui.add(Label::new(path.display().to_string()).wrap());
                buttons(ui, [("Replace it", Answer::Replace(path.clone(), *next)), ("Save as…", Answer::Rename(*next))])
            }
            Question::Choose => None,
        }
    });
    if let Some(answer) = answer.unwrap_or(Some(Answer::Cancel)) {
        root.ctx().memory_mut(|memory| memory.stop_text_input());
        commands.queue(|world: &mut World| follow(world, answer));
    }
}

fn buttons(ui: &mut Ui, answers: impl IntoIterator<Item = (&'static str, Answer)>) -> Option<Answer> {
    let answers = answers.into_iter().chain([("Cancel", Answer::Cancel)]);
    let clicked = |ui: &mut Ui| {
        answers.filter(|(label, _)| ui.button(*label).marked(&format!("Answer {label}")).clicked()).last()
    };
    ui.horizontal(clicked).inner.map(|(_, answer)| answer)
}

fn ask_name(
    ui: &mut Ui,
    typed: &mut String,
    (kind, environment): (FileKind, &Environment),
    next: Next,
) -> Option<Answer> {
    ui.heading(format!("Save the {} as", kind.noun()));
    let field = ui
        .add(TextEdit::singleline(typed).hint_text("A name, or a path").desired_width(f32::INFINITY))
        .marked("Its name");
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    let folder = environment.library.folder().map_or_else(|| environment.storage.file(""), Path::to_owned);
    let path = path_for(typed.trim(), kind, &folder);
    match &path {
        Ok(path) => _ = ui.add(Label::new(theme::faint(path.display().to_string())).wrap()),
        Err(why) => _ = ui.colored_label(theme::FRUSTRATION, why),
    }
    if Library::BUILT_IN.names(kind).contains(&typed.trim().to_lowercase()) {
        ui.colored_label(
            theme::FRUSTRATION,
            format!("It will stand in for the built-in {} of this name.", kind.noun()),
        );
    }
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
    let save = || path.clone().ok().map(|path| ("Save", Answer::SaveAt(path, next)));
    buttons(ui, save()).or(save().filter(|_| is_entered).map(|(_, answer)| answer))
}

/// A name goes in the data folder, where the lobby finds it.
fn path_for(typed: &str, kind: FileKind, data_folder: &Path) -> Result<PathBuf, String> {
    let stem = typed.strip_suffix(".ron").unwrap_or(typed);
    if typed.contains(std::path::is_separator) {
        Ok(format!("{stem}.ron").into())
    } else if stem.is_empty() {
        Err("Type a name".to_owned())
    } else if !stem.chars().all(|it| it.is_alphanumeric() || " -_".contains(it)) {
        Err("Use only letters, digits, spaces, - and _".to_owned())
    } else {
        reserved_on_windows(stem).map_or(Ok(data_folder.join(kind.place(&stem.to_lowercase()))), Err)
    }
}
