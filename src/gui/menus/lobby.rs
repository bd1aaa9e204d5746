//! Choosing the map, the players and the terms of a new match.

use anyhow::{Context, Result};
use bevy_egui::egui::{Button, ComboBox, Grid, RichText, ScrollArea, TextEdit, Ui};

use super::map_choice::MapChoice;
use super::{file_title, pick_file};
use crate::base::{MAX_TEAMS, TeamId};
use crate::commander::{Difficulty, Doctrine};
use crate::files::{FileError, Library, Shelf};
use crate::game::{Alliances, DEFAULT_PERSONALITY, Match, Personality, Player, Setup};
use crate::gui::{Start, random_seed, theme, words};

const DEFAULT_COMMANDER: &str = "strategist";

pub struct Lobby {
    map: MapChoice,
    cast: Cast,
    players: Vec<Player>,
    /// For each seat. Those with the same number are allies.
    sides: [u8; MAX_TEAMS],
    difficulty: Difficulty,
    rage_quits: bool,
    champions: bool,
    seed: String,
    fault: Option<String>,
}

/// The commanders and personalities on offer, each with a sentence about it.
pub struct Cast {
    commanders: Vec<(String, String)>,
    pub personalities: Vec<(String, String)>,
}

impl Cast {
    pub fn read(library: &Library) -> Self {
        let list = |shelf, about: &dyn Fn(&str) -> Result<String, FileError>| {
            let described = |name: String| (name.clone(), about(&name).unwrap_or_else(|error| error.to_string()));
            library.names(shelf).into_iter().map(described).collect()
        };
        Self {
            commanders: list(Shelf::Commanders, &|name| {
                Ok(library.source(Shelf::Commanders, name)?.parse::<Doctrine>()?.about)
            }),
            personalities: list(Shelf::Personalities, &|name| {
                Ok(library.source(Shelf::Personalities, name)?.parse::<Personality>()?.about)
            }),
        }
    }

    /// A person has one seat at most, so taking another hands the last one to a commander.
    pub fn pick_leader(&self, ui: &mut Ui, players: &mut [Player], seat: usize) {
        let title = players[seat].commander.as_deref().map_or("You".to_owned(), file_title);
        ComboBox::from_id_salt(("leader", seat)).width(160.0).truncate().selected_text(title).show_ui(ui, |ui| {
            if ui.selectable_label(players[seat].commander.is_none(), "You").clicked() {
                players
                    .iter_mut()
                    .for_each(|player| _ = player.commander.get_or_insert_with(|| DEFAULT_COMMANDER.to_owned()));
                players[seat].commander = None;
            }
            for (name, about) in &self.commanders {
                ui.selectable_value(&mut players[seat].commander, Some(name.clone()), file_title(name))
                    .on_hover_text(about);
            }
        });
    }
}

fn computer() -> Player {
    Player { commander: Some(DEFAULT_COMMANDER.to_owned()), personality: DEFAULT_PERSONALITY.to_owned() }
}

impl Lobby {
    pub fn new(library: &Library, plays: bool) -> Self {
        Self {
            map: MapChoice::new(library),
            cast: Cast::read(library),
            players: vec![if plays { Player::person(DEFAULT_PERSONALITY) } else { computer() }, computer()],
            sides: std::array::from_fn(|seat| seat as u8 + 1),
            difficulty: if plays { Difficulty::Normal } else { Difficulty::Hard },
            rage_quits: true,
            champions: true,
            seed: random_seed().to_string(),
            fault: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, library: &Library) -> Option<Start> {
        ui.columns(2, |columns| {
            theme::card(&mut columns[0], |ui| self.map.show(ui, library, self.players.len()));
            let ui = &mut columns[1];
            theme::card(ui, |ui| self.seats(ui));
            theme::card(ui, |ui| self.terms(ui));
            let label = if self.players.iter().any(|player| player.commander.is_none()) { "Play" } else { "Watch" };
            let button = Button::new(RichText::new(label).size(19.0)).fill(theme::ACCENT);
            let begun = ui.add_sized([ui.available_width(), 44.0], button).clicked().then(|| self.begin(library));
            if let Some(fault) = &self.fault {
                ui.colored_label(theme::BAD, fault);
            }
            begun?.map_err(|fault| self.fault = Some(format!("{fault:#}"))).ok()
        })
    }

    fn seats(&mut self, ui: &mut Ui) {
        let starts = self.map.map().map_or(MAX_TEAMS, |map| map.starts.len().clamp(1, MAX_TEAMS));
        self.players.truncate(starts);
        let (count, mut removed) = (self.players.len(), None);
        ScrollArea::vertical().max_height(350.0).show(ui, |ui| {
            Grid::new("seats").show(ui, |ui| {
                ["Team", "Commander", "Personality", "Side"]
                    .into_iter()
                    .for_each(|heading| _ = ui.label(theme::faint(heading)));
                ui.end_row();
                for seat in 0..count {
                    let team = TeamId(seat as u8);
                    ui.colored_label(theme::team_colour(team), theme::team_name(team));
                    self.cast.pick_leader(ui, &mut self.players, seat);
                    pick_file(ui, ("personality", seat), &mut self.players[seat].personality, &self.cast.personalities);
                    let sides =
                        ComboBox::from_id_salt(("side", seat)).width(50.0).selected_text(self.sides[seat].to_string());
                    sides
                        .show_ui(ui, |ui| {
                            (1..=count as u8)
                                .for_each(|side| _ = ui.selectable_value(&mut self.sides[seat], side, side.to_string()))
                        })
                        .response
                        .on_hover_text("Teams on one side are allies");
                    if count > 2 && ui.button("×").on_hover_text("Remove this player").clicked() {
                        removed = Some(seat);
                    }
                    ui.end_row();
                }
            });
            self.describe_personalities(ui);
        });
        if let Some(seat) = removed {
            self.players.remove(seat);
            self.sides[seat..].rotate_left(1);
        }
        let add = ui.add_enabled(count < starts, Button::new("Add a player"));
        if add.on_disabled_hover_text("This map has no more starts").clicked() {
            self.players.push(computer());
        }
    }

    fn describe_personalities(&self, ui: &mut Ui) {
        let is_chosen = |name: &String| self.players.iter().any(|player| player.personality == *name);
        for (name, about) in self.cast.personalities.iter().filter(|(name, _)| is_chosen(name)) {
            ui.label(theme::faint(format!("{}: {about}", file_title(name))));
        }
    }

    fn terms(&mut self, ui: &mut Ui) {
        Grid::new("terms").show(ui, |ui| {
            ui.label("Difficulty").on_hover_text("An easier commander wants less and gives fewer orders. None cheats.");
            ui.horizontal(|ui| {
                for level in Difficulty::ALL {
                    ui.selectable_value(&mut self.difficulty, level, words::capitalised(level.name()));
                }
            });
            ui.end_row();
            ui.label("Tempers");
            ui.checkbox(&mut self.rage_quits, "Commanders may quit in a rage")
                .on_hover_text("A losing commander whose anger leaps may leave the match.");
            ui.end_row();
            ui.label("Champions");
            ui.checkbox(&mut self.champions, "A champion may rise in each team")
                .on_hover_text("A named warrior who leads a band, makes its own plans, and takes advice.");
            ui.end_row();
            ui.label("Seed").on_hover_text("The same seed and orders give the same match.");
            ui.horizontal(|ui| {
                ui.add(TextEdit::singleline(&mut self.seed).desired_width(120.0));
                if ui.button("Another").clicked() {
                    self.seed = random_seed().to_string();
                }
            });
        });
    }

    fn begin(&self, library: &Library) -> Result<Start> {
        let map = self.map.map().context("Choose a map that loads")?.clone();
        let on_side =
            |side| (0..self.players.len() as u8).filter(|&seat| self.sides[usize::from(seat)] == side).collect();
        let sides = (1..=MAX_TEAMS as u8).map(on_side).filter(|side: &Vec<u8>| side.len() > 1);
        let mut setup = Setup::new(library, map, &self.players, &Alliances(sides.collect()))?;
        setup.seed = self.seed.trim().parse().ok().context("The seed must be a whole number, 0 or more")?;
        setup.difficulty = self.difficulty;
        setup.champions = self.champions;
        setup.rage_quits = self.rage_quits;
        Ok(Start::Match(Box::new(Match::new(&setup))))
    }
}
