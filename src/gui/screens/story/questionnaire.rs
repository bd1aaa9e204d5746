//! A story's closing questions, which nobody has to answer.

use std::collections::BTreeMap;

use anyhow::Result;
use bevy::log::debug;
use bevy_egui::egui::{RichText, Ui};
use serde::Serialize;

use crate::gui::screens::answer_file;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::theme;
use crate::lab::table::text;
use crate::runtime::Storage;
use crate::story::StoryRunner;

const FILE: &str = "story_answers.csv";

/// The answer to each question that has one, by their places in the story's file.
#[derive(Default)]
pub struct Questionnaire(BTreeMap<usize, usize>);

#[derive(Serialize)]
struct Row {
    unix_time: u64,
    story: String,
    seed: u64,
    ending: String,
    question: String,
    answer: String,
}

impl Questionnaire {
    pub fn show(&mut self, ui: &mut Ui, runner: &StoryRunner) {
        ui.label(theme::faint("Answer only what you want to. The answers stay on this computer, without your name."));
        for (number, query) in runner.story.questionnaire.iter().enumerate() {
            ui.horizontal_wrapped(|ui| {
                ui.label(RichText::new(&query.ask).size(15.0));
                for (index, answer) in query.answers.0.iter().enumerate() {
                    let button =
                        ui.radio(self.0.get(&number) == Some(&index), answer).marked(&format!("{number}: {answer}"));
                    if button.clicked() && self.0.insert(number, index) == Some(index) {
                        self.0.remove(&number);
                    }
                }
            });
        }
    }

    /// With no answers, it writes nothing.
    pub fn keep(&self, runner: &StoryRunner, storage: &Storage) -> Result<()> {
        let (story, unix_time) = (&runner.story, answer_file::unix_time());
        let rows = self.0.iter().map(|(&number, &index)| Row {
            unix_time,
            story: text(&story.name),
            seed: runner.seed,
            ending: text(&runner.ending().id),
            question: text(&story.questionnaire[number].ask),
            answer: text(&story.questionnaire[number].answers.0[index]),
        });
        if self.0.is_empty() {
            Ok(())
        } else {
            answer_file::append(&storage.file(FILE), rows).inspect(|()| debug!("the answers are kept"))
        }
    }
}
