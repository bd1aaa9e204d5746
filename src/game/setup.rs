//! Everything that is chosen before a match: the map, the players, their sides and the seed.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::scenario::Side;
use super::{Personality, Scenario};
use crate::base::{MAX_TEAMS, TeamId, TeamSet};
use crate::champion::ChampionRoster;
use crate::colony::Rules;
use crate::commander::emotions::Phrasebook;
use crate::commander::{Difficulty, Doctrine};
use crate::files::{FileError, FileKind, Library, Source, did_you_mean};
use crate::language::Templates;
use crate::map::Map;

pub const DEFAULT_PERSONALITY: &str = "steady";
/// The commander that gives no orders.
pub const NOBODY: &str = "none";
const PERSON: &str = "human";

/// Who plays a team, by the names or paths of their files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// `None` for a person.
    pub commander: Option<String>,
    pub personality: String,
}

/// A player with their files read.
#[derive(Clone, Debug)]
pub struct Seat {
    pub player: Player,
    pub doctrine: Option<Doctrine>,
    pub personality: Personality,
}

/// Groups of teams that play together, each team counted from 0, as in `0+1,2+3`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Alliances(pub Vec<Vec<u8>>);

#[derive(Clone, Debug)]
pub struct Setup {
    pub(super) map: Map,
    pub rules: Rules,
    pub(super) seats: Vec<Seat>,
    pub(super) allies: Vec<TeamSet>,
    pub seed: u64,
    pub difficulty: Difficulty,
    /// Whether a commander may leave the match in a rage.
    pub rage_quits: bool,
    /// Broken files that this match can do without.
    pub left_out: Vec<FileError>,
    pub(super) phrasebook: Phrasebook,
    pub(super) roster: ChampionRoster,
    pub(super) scenario: Option<Arc<Scenario>>,
    /// Whether a built-in file that it uses has been edited.
    pub is_sandbox: bool,
}

/// What a match's map and players are called. It is no part of the state, so a file plays the
/// same under any name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MatchInfo {
    pub map: String,
    pub players: Vec<Player>,
    /// It began with edited files.
    #[serde(default)]
    pub is_sandbox: bool,
    /// The name of its scenario, if the library knows that by name, and its players are the scenario's own.
    #[serde(default)]
    pub scenario: Option<String>,
}

impl Player {
    pub fn person(personality: &str) -> Self {
        Self { commander: None, personality: personality.to_owned() }
    }

    pub fn nobody(personality: &str) -> Self {
        Self { commander: Some(NOBODY.to_owned()), ..Self::person(personality) }
    }

    /// The name or path of its commander's file, unless a person leads it, or nobody.
    pub fn commander_file(&self) -> Option<&str> {
        self.commander.as_deref().filter(|&name| name != NOBODY)
    }

    /// With its paths starting at a file's folder.
    pub fn written_in(self, source: &Source) -> Self {
        Self {
            commander: self.commander.map(|wanted| source.resolve(FileKind::Commanders, &wanted)),
            personality: source.resolve(FileKind::Personalities, &self.personality),
        }
    }

    fn is_edited(&self, library: &Library) -> bool {
        self.commander_file().is_some_and(|name| library.is_edited(FileKind::Commanders, name))
            || library.is_edited(FileKind::Personalities, &self.personality)
    }

    pub fn seat(&self, library: &Library) -> Result<Seat, FileError> {
        let doctrine =
            self.commander_file().map(|name| library.source(FileKind::Commanders, name)?.parse()).transpose()?;
        let personality = Personality::read(
            &library.source(FileKind::Personalities, &self.personality)?,
            &library.names(FileKind::Champions),
        )?;
        Ok(Seat { player: self.clone(), doctrine, personality })
    }
}

impl FromStr for Player {
    type Err = String;

    /// `commander` or `commander:personality`.
    fn from_str(text: &str) -> Result<Self, String> {
        let is_of_a_drive = |index: usize| {
            let is_letter = matches!(text[..index].trim().as_bytes(), [letter] if letter.is_ascii_alphabetic());
            text[index + 1..].starts_with('\\') || is_letter && text[index + 1..].starts_with('/')
        };
        let colon = text.match_indices(':').map(|(index, _)| index).find(|&index| !is_of_a_drive(index));
        let (commander, personality) = colon.map_or((text, DEFAULT_PERSONALITY), |at| (&text[..at], &text[at + 1..]));
        let tidy = |part: &str| match part.trim() {
            "" => Err("a player is `commander` or `commander:personality`, such as `strategist:timid`".to_owned()),
            path if path.contains(['/', '\\', '.']) => Ok(path.to_owned()),
            name => Ok(name.to_lowercase()),
        };
        Ok(Self { commander: Some(tidy(commander)?).filter(|name| name != PERSON), personality: tidy(personality)? })
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.commander.as_deref().unwrap_or(PERSON), self.personality)
    }
}

impl FromStr for Alliances {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |side: &str| side.split('+').map(|team| team.trim().parse()).collect::<Result<Vec<u8>, _>>();
        let sides = text.split(',').map(side).collect::<Result<_, _>>();
        sides.map(Self).map_err(|_| "write each side's teams, counted from 0, as in `0+1,2+3`".to_owned())
    }
}

impl Setup {
    /// With seed 1 and hard commanders. Players take the map's starts in order.
    pub fn new(library: &Library, map: Map, players: &[Player], alliances: &Alliances) -> Result<Self> {
        Self::with_champions(library, map, players, alliances, true)
    }

    /// `champions` says whether personalities that ask for a champion get one. If not, no file of theirs is read.
    pub fn with_champions(
        library: &Library,
        map: Map,
        players: &[Player],
        alliances: &Alliances,
        champions: bool,
    ) -> Result<Self> {
        let (count, starts) = (players.len(), map.starts.len());
        ensure!((1..=MAX_TEAMS).contains(&count), "a match takes up to {MAX_TEAMS} teams, not {count}");
        ensure!(count <= starts, "{} has {starts} starts, too few for {count} players", map.name);
        let mut allies: Vec<TeamSet> = (0..count as u8).map(|team| TeamSet::from_iter([TeamId(team)])).collect();
        let named: Vec<u8> = alliances.0.concat();
        for (index, team) in named.iter().enumerate() {
            ensure!(usize::from(*team) < count, "the allies name team {team}, but the teams are 0 to {}", count - 1);
            ensure!(!named[..index].contains(team), "the allies name team {team} twice");
        }
        for side in &alliances.0 {
            ensure!(side.len() < count || count == 1, "the allies put every team on one side, which leaves no enemy");
            side.iter().for_each(|&team| allies[usize::from(team)] = side.iter().copied().map(TeamId).collect());
        }
        let seats: Vec<Seat> = players.iter().map(|player| player.seat(library)).collect::<Result<_, _>>()?;
        let firsts: Vec<String> = seats.iter().filter_map(|seat| seat.personality.champion.first()).collect();
        let (roster, left_out) = if champions { ChampionRoster::read(library, &firsts)? } else { Default::default() };
        Ok(Self {
            rules: library.source(FileKind::Rules, "rules")?.parse()?,
            seats,
            map,
            allies,
            seed: 1,
            difficulty: Difficulty::Hard,
            rage_quits: true,
            left_out,
            scenario: None,
            is_sandbox: library.is_edited(FileKind::Rules, "rules")
                || players.iter().any(|player| player.is_edited(library))
                || firsts.iter().any(|name| champions && library.is_edited(FileKind::Champions, name)),
            roster,
            phrasebook: library.source(FileKind::Rules, "chat")?.parse()?,
        })
    }

    /// `players` take the place of the first sides' own.
    pub fn of_scenario(library: &Library, scenario: Scenario, players: &[Player], champions: bool) -> Result<Self> {
        let (count, sides) = (players.len(), scenario.players.len());
        ensure!(count <= sides, "{} has {sides} sides, too few for {count} players", scenario.map.name);
        let players = [players, &scenario.players[count..]].concat();
        let raises = |side: &Side| side.town || side.champion.is_some();
        let champions = champions && scenario.file.champions && scenario.file.sides.iter().any(raises);
        let mut setup =
            Self::with_champions(library, scenario.map.clone(), &players, &scenario.file.alliances(), champions)?;
        setup.rules = scenario.file.rules.clone().unwrap_or(setup.rules);
        setup.difficulty = scenario.file.difficulty.unwrap_or(setup.difficulty);
        for (team, side) in (0..).map(TeamId).zip(&scenario.file.sides).filter(|_| champions) {
            side.champion.iter().for_each(|name| setup.roster.choose(team, &name.to_lowercase()));
        }
        for (seat, side) in setup.seats.iter_mut().zip(&scenario.file.sides).filter(|(_, side)| !side.name.is_empty()) {
            seat.personality.name = side.name.chars().take(40).collect();
        }
        setup.is_sandbox |= scenario.is_edited;
        setup.scenario = Some(Arc::new(scenario));
        Ok(setup)
    }

    /// If no side is a person's, the first becomes so.
    pub fn with_a_person(mut self) -> Self {
        if self.seats.iter().all(|seat| seat.player.commander.is_some()) {
            (self.seats[0].player.commander, self.seats[0].doctrine) = (None, None);
        }
        self
    }

    /// Nobody leads a side that was a person's.
    pub fn with_no_person(mut self) -> Self {
        self.seats.iter_mut().for_each(|seat| _ = seat.player.commander.get_or_insert_with(|| NOBODY.to_owned()));
        self
    }

    pub(super) fn info(&self) -> MatchInfo {
        let players: Vec<Player> = self.seats.iter().map(|seat| seat.player.clone()).collect();
        let is_as_written =
            |it: &&Scenario| it.players == players && it.file.difficulty.is_none_or(|level| level == self.difficulty);
        let scenario = self.scenario().filter(is_as_written).and_then(|it| it.known_as.clone());
        MatchInfo { map: self.map.name.clone(), players, is_sandbox: self.is_sandbox, scenario }
    }

    pub fn scenario(&self) -> Option<&Scenario> {
        self.scenario.as_deref()
    }

    /// For a story, whose cast understands advice though the match raises no champions.
    pub fn set_advice(&mut self, templates: Templates) {
        self.roster.templates = templates;
    }

    /// The first champion of each person's team, by the name of its file.
    pub fn choose_champion(&mut self, name: &str) -> Result<()> {
        let (file, known) = (name.to_lowercase(), &self.roster.characters);
        ensure!(!known.is_empty(), "this match has no champions");
        ensure!(
            known.contains_key(&file),
            "no champion is called `{name}`{}",
            did_you_mean(name, known.keys().map(String::as_str))
        );
        for (team, seat) in (0..).map(TeamId).zip(&self.seats).filter(|(_, seat)| seat.player.commander.is_none()) {
            ensure!(seat.personality.champion.enabled, "the personality `{}` has no champion", seat.player.personality);
            self.roster.choose(team, &file);
        }
        Ok(())
    }

    pub fn seats_mut(&mut self) -> &mut [Seat] {
        &mut self.seats
    }
}
