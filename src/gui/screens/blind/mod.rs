//! The blind test: two clips, one of an emotional commander and one of a control. Which seemed more human?

mod answers;
mod clips;
mod page;
mod screening;

use anyhow::Result;
use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Key, Layout, Panel, ProgressBar, RichText, TextEdit, Ui};

use self::answers::CLIP_NAMES;
use self::clips::Pair;
use self::screening::Screening;
use super::menu;
use crate::base::Background;
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::Screen;
use crate::gui::app::session::{ActiveSession, SessionSet, close_session};
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::{cards, theme};
use crate::language::MAX_CHAT_CHARS;
use crate::runtime::{Pace, Storage, fresh_seed};

/// The pairs in a round. No answer is revealed before its end, so that nobody learns what to look for.
const ROUND: u32 = 4;

const SCREEN: Screen = Screen("blind test");

#[derive(Resource)]
struct BlindTest {
    answered: u32,
    screening: Option<Screening>,
    /// It is made while the one before is watched.
    next: Background<Result<Pair>>,
    fault: Option<String>,
}

fn make_a_pair() -> Background<Result<Pair>> {
    Background::compute(|| Pair::make(fresh_seed()))
}

pub fn plugin(app: &mut App) {
    let begin = |mut commands: Commands| {
        commands.insert_resource(BlindTest { answered: 0, screening: None, next: make_a_pair(), fault: None })
    };
    let advance = |world: &mut World| world.resource_scope(|world, mut test: Mut<BlindTest>| test.advance(world));
    app.add_plugins(page::plugin)
        .add_systems(OnEnter(SCREEN), begin)
        .add_systems(Update, advance.after(SessionSet::Advance).before(SessionSet::Observe).run_if(in_state(SCREEN)))
        .add_systems(Draw, show.in_set(DrawSet::TopBar).run_if(in_state(SCREEN)));
}

fn show(
    (environment, mut root, mut test): (Res<Environment>, ResMut<RootUi>, ResMut<BlindTest>),
    mut session: Option<ResMut<ActiveSession>>,
    mut commands: Commands,
) {
    if test.show(&mut root, &environment.storage, session.as_mut().map(|session| &mut session.pace)) {
        commands.queue(|world: &mut World| {
            menu::enter(world, Screen::MENU);
            menu::enter(world, page::PAGE);
        });
    }
}

impl BlindTest {
    fn advance(&mut self, world: &mut World) {
        if self.screening.is_none() {
            close_session(world);
        }
        if let Some(screening) = &mut self.screening {
            screening.keep_up(world);
        } else if let Some(next) = self.next.poll() {
            match next {
                Ok(pair) => self.screening = Some(Screening::new(pair)),
                Err(fault) => self.fault = Some(format!("There are no clips to show: {fault:#}")),
            }
            if self.screening.is_some() && self.answered + 1 < ROUND {
                self.next = make_a_pair();
            }
        }
    }

    /// True when the round is over.
    fn show(&mut self, ui: &mut Ui, storage: &Storage, pace: Option<&mut Pace>) -> bool {
        let finishes = theme::docked(Panel::top("blind top"), 40.0).show(ui, |ui| self.top_bar(ui, pace)).inner;
        let answer = self.screening.as_mut().and_then(|screening| {
            let answer = theme::docked(Panel::bottom("blind question"), 128.0).show(ui, |ui| ask(ui, screening)).inner;
            Some((screening.pairing, answer?, screening.why.clone()))
        });
        if self.screening.is_none() && self.fault.is_none() {
            ui.centered_and_justified(|ui| ui.label(theme::faint("Playing two matches for the next pair…").size(19.0)));
        }
        if let Some((pairing, chosen, why)) = answer {
            self.fault = answers::append(&answers::path(storage), pairing, chosen, &why)
                .err()
                .map(|it| format!("Not kept: {it:#}"));
            if self.fault.is_none() {
                debug!("the answer is kept");
                (self.answered, self.screening) = (self.answered + 1, None);
            }
        }
        finishes || self.answered == ROUND
    }

    /// True if it is asked to finish.
    fn top_bar(&self, ui: &mut Ui, pace: Option<&mut Pace>) -> bool {
        let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let finishes = ui.button("Finish").marked("Finish").on_hover_text("To the summary (Esc)").clicked();
            pace.into_iter().for_each(|pace| *pace = cards::speed_buttons(ui, *pace));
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
                let button = Button::new(format!("Clip {}", CLIP_NAMES[clip])).selected(screening.shown == clip);
                if ui.add(button).on_hover_text("Watch it from the start").clicked() {
                    screening.wanted = Some(clip);
                }
                if screening.has_quit[clip] {
                    ui.label("Red left the match");
                }
                ui.add(ProgressBar::new(screening.progress[clip]).desired_height(8.0).fill(theme::FAINT));
            });
        }
    });
    ui.add_space(6.0);
    let why = TextEdit::singleline(&mut screening.why).char_limit(MAX_CHAT_CHARS).desired_width(f32::INFINITY);
    ui.add(why.hint_text("Why? Say what Red did that seemed human, or did not, before you choose")).marked("Why");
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
