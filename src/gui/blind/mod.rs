//! The blind test: two clips, one of an emotional commander and one of a numb one. Which seemed more human?

mod answers;
mod clips;
mod page;
mod screening;

use std::panic::resume_unwind;
use std::thread::{self, JoinHandle};

use answers::CLIP_NAMES;
use anyhow::Result;
use bevy::log::debug;
use bevy_egui::egui::{Align, Button, Key, Layout, Panel, ProgressBar, RichText, Ui};
use clips::Pair;
pub use page::BlindPage;
pub use screening::Screening;

use super::atlas::Atlas;
use super::landmarks::Marked;
use super::layout::bar;
use super::screens::Exit;
use super::{random_seed, theme};

/// The pairs in a round. No answer is revealed before its end, so that nobody learns what to look for.
const ROUND: u32 = 5;

pub struct BlindTest {
    answered: u32,
    pub screening: Option<Screening>,
    /// It is made while the one before is watched.
    next: Option<JoinHandle<Result<Pair>>>,
    fault: Option<String>,
}

fn make_a_pair() -> JoinHandle<Result<Pair>> {
    thread::spawn(|| Pair::make(random_seed()))
}

impl BlindTest {
    pub fn begin() -> Self {
        Self { answered: 0, screening: None, next: Some(make_a_pair()), fault: None }
    }

    pub fn advance(&mut self, seconds: f32) {
        if let Some(screening) = &mut self.screening {
            screening.advance(seconds);
        } else if let Some(next) = self.next.take_if(|next| next.is_finished()) {
            match next.join().unwrap_or_else(|panic| resume_unwind(panic)) {
                Ok(pair) => self.screening = Some(Screening::new(pair)),
                Err(fault) => self.fault = Some(format!("There are no clips to show: {fault:#}")),
            }
            self.next = (self.screening.is_some() && self.answered + 1 < ROUND).then(make_a_pair);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, atlas: &Atlas) -> Option<Exit> {
        let finishes = bar(Panel::top("blind top"), 40.0).show(ui, |ui| self.top_bar(ui)).inner;
        let answer = self.screening.as_mut().and_then(|screening| {
            let answer = bar(Panel::bottom("blind question"), 92.0).show(ui, |ui| ask(ui, screening)).inner;
            screening.show(ui, atlas);
            Some((screening.draw(), answer?))
        });
        if self.screening.is_none() && self.fault.is_none() {
            ui.centered_and_justified(|ui| ui.label(theme::faint("Playing two matches for the next pair…").size(19.0)));
        }
        if let Some((draw, chosen)) = answer {
            self.fault = answers::append(&answers::path(), draw, chosen).err().map(|it| format!("Not kept: {it:#}"));
            if self.fault.is_none() {
                debug!("the answer is kept");
                (self.answered, self.screening) = (self.answered + 1, None);
            }
        }
        (finishes || self.answered == ROUND).then_some(Exit::BlindSummary)
    }

    /// True if it is asked to finish.
    fn top_bar(&self, ui: &mut Ui) -> bool {
        let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let finishes = ui.button("Finish").marked("Finish").on_hover_text("To the summary (Esc)").clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 18.0;
                ui.heading("Blind test");
                ui.label(format!("Pair {} of {ROUND}", self.answered + 1));
                if let Some(fault) = &self.fault {
                    ui.add(bevy_egui::egui::Label::new(RichText::new(fault).color(theme::BAD)).truncate());
                }
            });
            finishes
        });
        row.inner || ui.input(|input| input.key_pressed(Key::Escape))
    }
}

/// Gives the answer: a clip, or neither.
fn ask(ui: &mut Ui, screening: &mut Screening) -> Option<Option<usize>> {
    ui.columns(2, |columns| {
        for (clip, ui) in columns.iter_mut().enumerate() {
            ui.horizontal(|ui| {
                let button = Button::new(format!("Clip {}", CLIP_NAMES[clip])).selected(screening.shown() == clip);
                if ui.add(button).on_hover_text("Watch it from the start").clicked() {
                    screening.play(clip);
                }
                ui.add(ProgressBar::new(screening.progress(clip)).desired_height(8.0).fill(theme::FAINT));
            });
        }
    });
    ui.add_space(6.0);
    let row = ui.horizontal(|ui| {
        let is_ready = screening.has_shown_both();
        let question = if is_ready { "In which clip did Red seem more human?" } else { "Watch Red in both clips." };
        ui.add_sized(
            [ui.available_width() / 2.0 - 4.0, 36.0],
            bevy_egui::egui::Label::new(RichText::new(question).size(19.0)),
        );
        let (width, mut answer) = ((ui.available_width() - 16.0) / 3.0, None);
        for (label, chosen) in [("In A", Some(0)), ("In B", Some(1)), ("I cannot tell", None)] {
            let button = Button::new(RichText::new(label).size(17.0)).min_size([width, 36.0].into());
            let button = ui.add_enabled(is_ready, button);
            if is_ready && button.marked(label).clicked() {
                answer = Some(chosen);
            }
        }
        answer
    });
    row.inner
}
