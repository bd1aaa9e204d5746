//! The menu's page that explains the blind test, and sums up the answers so far.

use bevy::prelude::*;
use bevy_egui::egui::{Button, RichText, Ui};

use super::ROUND;
use super::answers::{self, Summary, Votes};
use super::clips::Control;
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::screen::Screen;
use crate::gui::screens::menu::{self, EntrySize, MenuColumn, MenuEntry, MenuPage, on_page};
use crate::gui::widgets::gauges::meter;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::{theme, words};
use crate::runtime::Storage;

pub const PAGE: MenuPage = MenuPage("blind test");

#[derive(Resource)]
struct BlindPage(Result<Summary, String>);

pub fn plugin(app: &mut App) {
    MenuEntry { label: "Blind test", place: 40, size: EntrySize::Half, open: |world| menu::enter(world, PAGE) }
        .add_to(app);
    app.add_systems(OnEnter(PAGE), read).add_systems(Draw, show.in_set(DrawSet::Columns).run_if(on_page(PAGE)));
}

fn read(environment: Res<Environment>, mut commands: Commands) {
    commands.insert_resource(BlindPage(
        Summary::read(&answers::path(&environment.storage)).map_err(|fault| format!("{fault:#}")),
    ));
}

fn show(
    mut column: MenuColumn,
    page: Res<BlindPage>,
    environment: Res<Environment>,
    mut screen: ResMut<NextState<Screen>>,
) {
    column.show("Blind test", |ui| {
        if page.show(ui, &environment.storage) {
            screen.set(super::SCREEN);
        }
    });
}

impl BlindPage {
    /// True if the test is to begin.
    fn show(&self, ui: &mut Ui, storage: &Storage) -> bool {
        ui.label(RichText::new("Do emotions make a computer player seem more human?").size(17.0));
        ui.label(format!(
            "You watch {ROUND} pairs of clips, each up to five minutes of a match, sped up. In one of each pair Red feels \
             what befalls it. In the other it feels nothing, or has the same moods at random times. Every face is plain, and gauges, names and chat are hidden, so judge by what Red does."
        ));
        ui.add_space(8.0);
        let begin = Button::new(RichText::new("Begin").size(17.0)).fill(theme::ACCENT);
        let begins = ui.add_sized([ui.available_width(), 40.0], begin).marked("Begin the test").clicked();
        ui.add_space(8.0);
        theme::card(ui, |ui| match &self.0 {
            Ok(summary) => sum_up(ui, *summary),
            Err(fault) => _ = ui.colored_label(theme::BAD, fault),
        });
        ui.label(
            theme::faint(format!("The answers stay on this machine, in {}", answers::path(storage).display())).small(),
        );
        begins
    }
}

fn sum_up(ui: &mut Ui, Summary { against, unreadable }: Summary) {
    ui.heading("Which seemed more human");
    if against.values().all(|&votes| votes == Votes::default()) {
        ui.label(theme::faint("There are no answers yet."));
    }
    for (kind, votes) in against.into_iter().filter(|&(_, votes)| votes != Votes::default()) {
        let Votes { emotional, control, undecided } = votes;
        let (total, other) = (emotional + control + undecided, if kind == Control::Numb { "Numb" } else { "Random" });
        let rows = [
            ("Emotional", emotional, theme::FEAR),
            (other, control, theme::GOOD),
            ("Cannot tell", undecided, theme::FAINT),
        ];
        for (name, count, colour) in rows {
            meter(ui, name, count as f32 / total as f32, colour, &format!("{count} of {total}"));
        }
        if let Some(chance) = votes.chance() {
            let often = if chance < 0.01 { "under 1%".to_owned() } else { format!("{:.0}%", 100.0 * chance) };
            ui.label(theme::faint(format!("A coin splits at least this unevenly {often} of the time.")).small());
        }
    }
    if unreadable > 0 {
        ui.colored_label(theme::BAD, format!("Left out: {} that cannot be read.", words::counted(unreadable, "row")));
    }
}
