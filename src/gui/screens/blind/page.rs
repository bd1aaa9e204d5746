//! The menu's page that explains the blind test, and sums up the answers so far.

use bevy::prelude::*;
use bevy_egui::egui::{Button, RichText, Ui};

use super::ROUND;
use super::answers::{self, Summary};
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
            "You watch {ROUND} pairs of short battles, through the eyes of Blue. In one clip of each pair Red has \
             emotions, and in the other it has none. Every face is plain, and gauges, names and chat are hidden, so judge by what Red does."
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

fn sum_up(ui: &mut Ui, summary: Summary) {
    let Summary { emotional, numb, undecided, unreadable } = summary;
    let total = emotional + numb + undecided;
    ui.heading("Which seemed more human");
    if total == 0 {
        ui.label(theme::faint("There are no answers yet."));
    } else {
        for (name, count, colour) in [
            ("Emotional", emotional, theme::FEAR),
            ("Numb", numb, theme::GOOD),
            ("Cannot tell", undecided, theme::FAINT),
        ] {
            meter(ui, name, count as f32 / total as f32, colour, &format!("{count} of {total}"));
        }
    }
    if let Some(chance) = summary.chance() {
        let often = if chance < 0.01 { "under 1%".to_owned() } else { format!("{:.0}%", 100.0 * chance) };
        ui.label(theme::faint(format!("Tossing a coin gives a split at least this uneven {often} of the time.")));
    }
    if unreadable > 0 {
        ui.colored_label(theme::BAD, format!("Left out: {} that cannot be read.", words::counted(unreadable, "row")));
    }
}
