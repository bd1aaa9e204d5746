//! The campaign: its map of missions, each one's briefing, and what is said when one ends.

mod debrief;
mod journey;
mod launch;
mod speeches;

use bevy::prelude::*;
use bevy_egui::egui::{Button, Key, Label, Panel, RichText, ScrollArea, TextureHandle, Ui};

use self::journey::Journey;
use super::menu::{self, EntrySize, MenuEntry};
use super::page;
use super::record::{self, CurrentMission, PlayerRecord};
use crate::base::{TICKS_PER_SECOND, clock_time};
use crate::game::{Campaign, Scenario};
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::notices::Notices;
use crate::gui::app::screen::{Screen, WayBack};
use crate::gui::app::session::OnOpen;
use crate::gui::sound::speech::Speak;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::{theme, words};
use crate::runtime::Record;

pub const SCREEN: Screen = Screen("campaign");

#[derive(Resource)]
struct CampaignPage {
    campaign: Campaign,
    /// One for each mission, or why it cannot be played.
    scenarios: Vec<Result<Scenario, String>>,
    chosen: usize,
    /// The one whose briefing was last spoken.
    spoken: Option<usize>,
    picture: Option<TextureHandle>,
}

pub fn plugin(app: &mut App) {
    MenuEntry { label: "Campaign", place: 0, size: EntrySize::Chief, open: |world| menu::enter(world, SCREEN) }
        .add_to(app);
    app.add_plugins(debrief::plugin)
        .add_systems(OnEnter(SCREEN), (record::read, open).chain())
        .add_systems(OnOpen, lead_back_here.after(record::begin))
        .add_systems(
            Draw,
            show.in_set(DrawSet::Columns).run_if(in_state(SCREEN).and_then(resource_exists::<CampaignPage>)),
        );
}

fn open(
    (environment, record, last): (Res<Environment>, Res<PlayerRecord>, Res<CurrentMission>),
    (mut screen, mut notices): (ResMut<NextState<Screen>>, ResMut<Notices>),
    mut commands: Commands,
) {
    let campaign = match Campaign::load(&environment.library) {
        Ok(campaign) => campaign,
        Err(fault) => {
            notices.fail(fault.to_string());
            return screen.set(Screen::MENU);
        }
    };
    let scenarios =
        campaign.missions.iter().map(|it| it.load(&environment.library).map_err(|it| it.to_string())).collect();
    // The first that is not won, from the one last played on.
    let (from, open) = (last.0.as_ref().map_or(0, |&(_, index)| index), record.open_missions(&campaign));
    let chosen =
        (from..open).chain(0..open).find(|&index| record.mission(&campaign.missions[index].scenario).wins == 0);
    let chosen = chosen.unwrap_or(open - 1);
    commands.insert_resource(CampaignPage { campaign, scenarios, chosen, spoken: None, picture: None });
}

fn lead_back_here(mission: Res<CurrentMission>, mut back: ResMut<WayBack>) {
    if mission.0.is_some() {
        *back = WayBack { screen: SCREEN, name: "campaign" };
    }
}

fn show(
    (atlas, record): (Res<Atlas>, Res<PlayerRecord>),
    (mut root, page): (ResMut<RootUi>, ResMut<CampaignPage>),
    mut screen: ResMut<NextState<Screen>>,
    mut lines: MessageWriter<Speak>,
    mut commands: Commands,
) {
    let (page, ui) = (page.into_inner(), &mut page::page_of(&mut root, 1500.0));
    if page::title_row(ui, &page.campaign.name) || ui.input(|input| input.key_pressed(Key::Escape)) {
        screen.set(Screen::MENU);
    }
    if theme::docked(Panel::right("briefing"), 420.0).show(ui, |ui| page.briefing(ui, &atlas, &record)).inner {
        commands.queue(launch::begin(&page.campaign.missions[page.chosen]));
    }
    if page.spoken.replace(page.chosen) != Some(page.chosen) {
        lines.write_batch(speeches::spoken(&page.campaign.missions[page.chosen].briefing));
    }
    page.picture = page.picture.take().or_else(|| journey::picture(ui.ctx()));
    let titles = page.scenarios.iter().map(|it| it.as_ref().map_or("?", |it| &it.map.name)).collect();
    let journey = Journey { campaign: &page.campaign, titles, record: &record, chosen: page.chosen };
    page.chosen = page.picture.as_ref().and_then(|picture| journey.show(ui, &atlas, picture)).unwrap_or(page.chosen);
}

impl CampaignPage {
    /// True if the mission is to begin.
    fn briefing(&self, ui: &mut Ui, atlas: &Atlas, record: &Record) -> bool {
        let mission = &self.campaign.missions[self.chosen];
        let scenario = match &self.scenarios[self.chosen] {
            Ok(scenario) => scenario,
            Err(fault) => {
                ui.colored_label(theme::BAD, fault);
                return false;
            }
        };
        let (past, foot) =
            (record.mission(&mission.scenario), Panel::bottom("begin").resizable(false).show_separator_line(false));
        let begins = foot.frame(theme::bar().inner_margin(0)).show(ui, |ui| {
            if let Some(best) = past.best {
                let (wins, best) = (words::counted(past.wins, "win"), clock_time(best * TICKS_PER_SECOND));
                ui.label(theme::faint(format!("{wins}, the quickest in {best}")));
            }
            let button = Button::new(RichText::new("Begin").size(19.0)).fill(theme::ACCENT);
            ui.add_sized([ui.available_width(), 44.0], button).marked("Begin").on_hover_text("Enter").clicked()
        });
        ui.heading(format!("{}. {}", self.chosen + 1, scenario.map.name));
        ui.spacing_mut().scroll = bevy_egui::egui::style::ScrollStyle::solid();
        ScrollArea::vertical().id_salt(self.chosen).auto_shrink(false).show(ui, |ui| {
            ui.add(Label::new(theme::faint(&scenario.map.about)).wrap());
            ui.add_space(6.0);
            speeches::show(ui, atlas, &self.campaign, &mission.briefing);
            let limit =
                scenario.file.seconds.map(|seconds| format!(", within {}", clock_time(seconds * TICKS_PER_SECOND)));
            theme::caption(ui, &format!("Goals{}", limit.unwrap_or_default()));
            let own = scenario.players.iter().position(|player| player.commander.is_none()).map(|side| side as u8);
            let objectives = &scenario.file.objectives;
            // The steps on the way are told as they come.
            let is_a_step = |index: usize| objectives.iter().any(|it| it.after == Some(index as u8) && !it.optional);
            for (_, objective) in
                objectives.iter().enumerate().filter(|&(index, it)| it.side == own && !is_a_step(index))
            {
                let is_earned =
                    if objective.optional { past.optional.contains(&objective.text) } else { past.wins > 0 };
                speeches::goal(ui, atlas, objective, is_earned);
            }
        });
        begins.inner || ui.input(|input| input.key_pressed(Key::Enter))
    }
}
