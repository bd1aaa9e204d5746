//! Choosing the map, the players and the terms of a new match.

mod map_choice;

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use bevy::prelude::*;
use bevy_egui::egui::{
    Align, Button, Color32, ComboBox, Key, Label, Layout, Modal, Panel, RichText, ScrollArea, TextEdit, Ui,
};

use self::map_choice::MapChoice;
use super::menu::{self, EntrySize, MenuEntry};
use super::page::{self, column};
use super::player_cards::{CARD_HEIGHT, Card, DEFAULT_COMMANDER, PlayerCards, appoint};
use crate::base::{MAX_TEAMS, TeamId};
use crate::champion::{ChampionRoster, Character};
use crate::commander::Difficulty;
use crate::files::Library;
use crate::game::{Alliances, DEFAULT_PERSONALITY, Player, Setup};
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::Screen;
use crate::gui::app::session::OpenSession;
use crate::gui::app::window;
use crate::gui::input::hotkeys::Hotkeys;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::{theme, words};
use crate::intake::Link;
use crate::runtime::{Session, fresh_seed};

const GALLERY_CARD_WIDTH: f32 = 270.0;

#[derive(Resource)]
struct Lobby {
    map: MapChoice,
    plays: bool,
    /// Whether `players` came from a scenario.
    is_cast: bool,
    player_cards: PlayerCards,
    players: Vec<Player>,
    /// For each seat. Those with the same number are allies.
    sides: [u8; MAX_TEAMS],
    /// The seat for which cards are laid out, and which cards.
    gallery: Option<(usize, Role)>,
    difficulty: Difficulty,
    rage_quits: bool,
    champions: bool,
    /// The player's own, by the name of its file, in place of their personality's.
    champion: Option<String>,
    characters: BTreeMap<String, Character>,
    seed: String,
    /// The line that names the files that differ from the built-in ones.
    overrides: Option<String>,
    /// What came of the last thing done.
    message: Option<(String, Color32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Commander,
    Personality,
}

pub const TO_PLAY: Screen = Screen("lobby, to play");
pub const TO_WATCH: Screen = Screen("lobby, to watch");

pub fn plugin(app: &mut App) {
    MenuEntry { label: "Play", place: 10, size: EntrySize::Wide, open: |world| menu::enter(world, TO_PLAY) }
        .add_to(app);
    MenuEntry { label: "Watch", place: 20, size: EntrySize::Wide, open: |world| menu::enter(world, TO_WATCH) }
        .add_to(app);
    for screen in [TO_PLAY, TO_WATCH] {
        let open = move |environment: Res<Environment>, mut commands: Commands| {
            commands.insert_resource(Lobby::new(&environment.library, screen == TO_PLAY))
        };
        app.add_systems(OnEnter(screen), open)
            .add_systems(Draw, show.in_set(DrawSet::Columns).run_if(in_state(screen)));
    }
}

fn show(
    (atlas, environment): (Res<Atlas>, Res<Environment>),
    (mut root, mut lobby): (ResMut<RootUi>, ResMut<Lobby>),
    mut hotkeys: ResMut<Hotkeys>,
    mut screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    let ui = &mut page::page_of(&mut root, 1240.0);
    hotkeys.are_free &= lobby.gallery.is_none();
    if page::title_row(ui, "New match") || hotkeys.are_free && ui.input(|input| input.key_pressed(Key::Escape)) {
        screen.set(Screen::MENU);
    }
    if let Some(session) = lobby.show(ui, &atlas, &environment.library) {
        commands.insert_resource(OpenSession::new(session));
    }
}

impl Role {
    /// The player that a seat would have with this card.
    fn filled(self, player: &Player, card: &Card) -> Player {
        match self {
            Self::Commander => Player { commander: card.name.clone(), ..player.clone() },
            Self::Personality => Player { personality: card.name.clone().unwrap_or_default(), ..player.clone() },
        }
    }
}

fn computer() -> Player {
    Player { commander: Some(DEFAULT_COMMANDER.to_owned()), personality: DEFAULT_PERSONALITY.to_owned() }
}

fn usual_players(plays: bool) -> Vec<Player> {
    vec![if plays { Player::person(DEFAULT_PERSONALITY) } else { computer() }, computer()]
}

impl Lobby {
    fn new(library: &Library, plays: bool) -> Self {
        Self {
            map: MapChoice::new(library),
            plays,
            is_cast: false,
            player_cards: PlayerCards::read(library),
            players: usual_players(plays),
            sides: std::array::from_fn(|seat| seat as u8 + 1),
            difficulty: if plays { Difficulty::Normal } else { Difficulty::Hard },
            gallery: None,
            rage_quits: true,
            champions: true,
            champion: None,
            characters: ChampionRoster::read(library, &[]).map(|(roster, _)| roster.characters).unwrap_or_default(),
            seed: fresh_seed().to_string(),
            overrides: library.describe_overrides(),
            message: None,
        }
    }

    fn show(&mut self, ui: &mut Ui, atlas: &Atlas, library: &Library) -> Option<Session> {
        let width = (ui.available_width() * 0.46).min(ui.available_width() - 540.0);
        if column("lobby's map", width).show(ui, |ui| self.map.show(ui, library, self.players.len())).inner {
            self.cast(library);
        }
        let terms = Panel::bottom("lobby's terms").resizable(false).show_separator_line(false);
        let start = terms.frame(theme::bar().inner_margin(0)).show(ui, |ui| {
            ui.add_space(6.0);
            theme::card(ui, |ui| self.terms(ui));
            if let Some(line) = &self.overrides {
                let text = RichText::new(words::capitalised(line)).color(theme::FRUSTRATION).size(13.0);
                ui.add(Label::new(text).wrap()).marked("Overrides");
            }
            if let Some((text, colour)) = &self.message {
                ui.colored_label(*colour, text);
            }
            let label = if self.players.iter().any(|player| player.commander.is_none()) { "Play" } else { "Watch" };
            let button = Button::new(RichText::new(label).size(19.0)).fill(theme::ACCENT);
            let button = ui.horizontal(|ui| {
                self.share(ui, library);
                ui.add_sized([ui.available_width(), 44.0], button).marked("Begin")
            });
            let session = button.inner.clicked().then(|| self.begin(library))?;
            session.map_err(|fault| self.message = Some((format!("{fault:#}"), theme::BAD))).ok()
        });
        ui.spacing_mut().scroll = bevy_egui::egui::style::ScrollStyle::solid();
        ScrollArea::vertical().id_salt("seats").auto_shrink(false).show(ui, |ui| self.seats(ui, atlas));
        self.gallery(ui, atlas);
        start.inner
    }

    /// A scenario brings its own players.
    fn cast(&mut self, library: &Library) {
        let setup =
            self.map.scenario.clone().and_then(|scenario| Setup::of_scenario(library, scenario, &[], false).ok());
        if let Some(setup) = setup {
            let mut setup = if self.plays { setup.with_a_person() } else { setup.with_no_person() };
            self.players = setup.seats_mut().iter().map(|seat| seat.player.clone()).collect();
            self.difficulty = setup.scenario().and_then(|it| it.file.difficulty).unwrap_or(self.difficulty);
        } else if self.is_cast {
            self.players = usual_players(self.plays);
        }
        self.is_cast = self.map.scenario.is_some();
    }

    fn seats(&mut self, ui: &mut Ui, atlas: &Atlas) {
        let starts = self.map.map().map_or(MAX_TEAMS, |map| map.starts.len().clamp(1, MAX_TEAMS));
        self.players.truncate(starts);
        let mut removed = None;
        for seat in 0..self.players.len() {
            removed = ui.horizontal(|ui| self.seat_title(ui, seat)).inner.then_some(seat).or(removed);
            let (width, colour) = ((ui.available_width() - 8.0) / 2.0, theme::team_colour(TeamId(seat as u8)));
            let player = &self.players[seat];
            let commander = self.player_cards.commanders.iter().find(|card| card.name == player.commander);
            let personality =
                self.player_cards.personalities.iter().find(|card| card.name.as_ref() == Some(&player.personality));
            ui.horizontal(|ui| {
                for (card, role) in [(commander, Role::Commander), (personality, Role::Personality)] {
                    let Some(card) = card else { continue };
                    let rating = self.player_cards.rating(player).filter(|_| role == Role::Commander);
                    if card.show(ui, atlas, width, colour, false, rating).marked(&format!("{role:?} {seat}")).clicked()
                    {
                        self.gallery = Some((seat, role));
                    }
                }
            });
            if self.players[seat].commander.is_none() && self.champions {
                ui.horizontal(|ui| self.choose_champion(ui));
            }
            ui.add_space(4.0);
        }
        if let Some(seat) = removed {
            self.players.remove(seat);
            self.sides[seat..].rotate_left(1);
        }
        let add = ui.add_enabled(self.players.len() < starts, Button::new("Add a player"));
        if add.on_disabled_hover_text("There is no room for another").clicked() {
            self.players.push(computer());
        }
    }

    fn choose_champion(&mut self, ui: &mut Ui) {
        const USUAL: &str = "The personality's";
        ui.label("Your champion");
        let chosen = self.champion.as_ref().and_then(|file| self.characters.get(file));
        let list = ComboBox::from_id_salt("champion").height(400.0).selected_text(chosen.map_or(USUAL, |it| &it.name));
        let list = list.show_ui(ui, |ui| {
            ui.selectable_value(&mut self.champion, None, USUAL);
            for (file, Character { name, about, .. }) in &self.characters {
                ui.selectable_value(&mut self.champion, Some(file.clone()), format!("{name}: {about}")).marked(name);
            }
        });
        list.response.marked("Your champion");
        chosen.into_iter().for_each(|it| _ = ui.add(Label::new(theme::faint(&it.about).small()).truncate()));
    }

    /// True if the seat is to be removed.
    fn seat_title(&mut self, ui: &mut Ui, seat: usize) -> bool {
        let (team, count) = (TeamId(seat as u8), self.players.len());
        ui.label(RichText::new(theme::team_name(team)).color(theme::team_colour(team)).size(18.0));
        ui.label(theme::faint("Click a card to change who leads, or how they feel").small());
        if self.is_cast {
            return false;
        }
        let buttons = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_removed = count > 2 && ui.button("×").on_hover_text("Remove this player").clicked();
            let name = |side| format!("Side {side}");
            let sides = ComboBox::from_id_salt(("side", seat)).width(70.0).selected_text(name(self.sides[seat]));
            let sides = sides.show_ui(ui, |ui| {
                (1..=count as u8).for_each(|side| _ = ui.selectable_value(&mut self.sides[seat], side, name(side)));
            });
            sides.response.on_hover_text("Teams on one side are allies");
            is_removed
        });
        buttons.inner
    }

    fn gallery(&mut self, ui: &Ui, atlas: &Atlas) {
        let Some((seat, role)) = self.gallery.filter(|&(seat, _)| seat < self.players.len()) else { return };
        let (team, room) = (TeamId(seat as u8), ui.ctx().viewport_rect().size());
        let (cards, chosen, question) = match role {
            Role::Commander => (&self.player_cards.commanders, self.players[seat].commander.clone(), "Who leads"),
            Role::Personality => {
                (&self.player_cards.personalities, Some(self.players[seat].personality.clone()), "The personality of")
            }
        };
        let across =
            (((room.x - 80.0) / (GALLERY_CARD_WIDTH + 8.0)) as usize).clamp(1, if cards.len() > 9 { 4 } else { 3 });
        let height = (cards.len().div_ceil(across) as f32 * (CARD_HEIGHT + 8.0)).min(room.y - 130.0);
        let frame = theme::plate().inner_margin(18).stroke((1.0, theme::CONTROL));
        let mut picked = None;
        let modal = Modal::new(format!("{role:?} cards").into()).frame(frame).show(ui.ctx(), |ui| {
            ui.heading(format!("{question} {}", theme::team_name(team)));
            ui.spacing_mut().item_spacing.y = 8.0;
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                for row in cards.chunks(across) {
                    ui.horizontal(|ui| {
                        for card in row {
                            let shown = card.show(
                                ui,
                                atlas,
                                GALLERY_CARD_WIDTH,
                                theme::team_colour(team),
                                card.name == chosen,
                                self.player_cards.rating(&role.filled(&self.players[seat], card)),
                            );
                            if shown.marked(&card.title).clicked() {
                                picked = Some(card.name.clone());
                            }
                        }
                    });
                }
            });
        });
        self.gallery.take_if(|_| modal.should_close() || picked.is_some());
        match (picked, role) {
            (Some(name), Role::Commander) => appoint(&mut self.players, seat, name),
            (Some(name), Role::Personality) => self.players[seat].personality = name.unwrap_or_default(),
            (None, _) => {}
        }
    }

    fn terms(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label("Difficulty").on_hover_text("An easier commander wants less and gives fewer orders. None cheats.");
            for level in Difficulty::ALL {
                ui.selectable_value(&mut self.difficulty, level, words::capitalised(level.name())).marked(level.name());
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button("Another").clicked() {
                    self.seed = fresh_seed().to_string();
                }
                ui.add(TextEdit::singleline(&mut self.seed).desired_width(80.0));
                ui.label("Seed").on_hover_text("The same seed and orders give the same match.");
            });
        });
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.rage_quits, "Commanders may quit in a rage")
                .on_hover_text("A losing commander whose anger leaps may leave the match.");
            ui.checkbox(&mut self.champions, "A champion may rise in each team")
                .on_hover_text("A named warrior who leads a band, makes its own plans, and takes advice.");
        });
    }

    fn link(&self) -> Result<Link> {
        let on_side =
            |side| (0..self.players.len() as u8).filter(|&seat| self.sides[usize::from(seat)] == side).collect();
        let sides = (1..=MAX_TEAMS as u8).map(on_side).filter(|side: &Vec<u8>| side.len() > 1 && !self.is_cast);
        Ok(Link {
            players: self.players.clone(),
            allies: Alliances(sides.collect()),
            seed: self.seed.trim().parse().ok().context("The seed must be a whole number, 0 or more")?,
            difficulty: Some(self.difficulty),
            rage_quits: self.rage_quits,
            champions: self.champions,
            champion: self.champion.clone(),
            ..self.map.link()
        })
    }

    fn begin(&self, library: &Library) -> Result<Session> {
        self.map.map().context("Choose a map that loads")?;
        Ok(Session::start(self.link()?.set_up(library)?))
    }

    /// Only a page has an address to link to.
    fn share(&mut self, ui: &mut Ui, library: &Library) {
        let Some(address) = window::address() else { return };
        let button = ui.add_sized([120.0, 44.0], Button::new("Copy a link")).marked("Copy a link");
        if button.on_hover_text("It opens this match for anyone, with your own personalities in it").clicked() {
            match self.link().and_then(|link| link.set_up(library).and_then(|_| link.write(library))) {
                Ok(text) => {
                    ui.ctx().copy_text(format!("{address}#{text}"));
                    self.message = Some(("The link is copied.".to_owned(), theme::GOOD));
                }
                Err(fault) => self.message = Some((format!("{fault:#}"), theme::BAD)),
            }
        }
    }
}
