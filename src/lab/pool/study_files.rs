//! The files that a study's matches use, read and checked once, under names that are safe anywhere.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::changes::{Settings, changed};
use super::job::{Job, Terms, Venue};
use crate::base::notify;
use crate::champion::ChampionRoster;
use crate::colony::Rules;
use crate::commander::Doctrine;
use crate::commander::emotions::Phrasebook;
use crate::files::{FileKind, Library, Pack, Source, Validate, edit, settings, to_ron};
use crate::game::scenario::ScenarioFile;
use crate::game::{Personality, Player, RELEASE, SIMULATION, Scenario, Seat};
use crate::map;

#[derive(Clone, Debug)]
pub struct StudyFiles {
    library: Library,
    /// The study's file, where relative paths start.
    study: Source,
    /// Each file's text and hash, by its place in a data folder.
    files: BTreeMap<String, (Arc<str>, u64)>,
    /// The places of those that every match needs.
    shared: Vec<String>,
    /// By a scenario's place, those of the files that it names.
    named_by: BTreeMap<String, Vec<String>>,
    has_every_champion: bool,
}

settings! {
    pub struct PlayerSettings {
        commander: Doctrine;
        personality: Personality;
    }
}

/// A player whose files are among a study's.
#[derive(Clone, Debug)]
pub struct StudyPlayer {
    pub player: Player,
    pub traits: PlayerSettings,
}

impl PlayerSettings {
    pub fn with(&self, settings: &Settings) -> Result<Self> {
        let mut tree = serde_json::to_value(self)?;
        for goal in crate::commander::Goal::ALL.map(|goal| format!("{goal:?}")) {
            if settings.contains_key(&format!("commander.priorities.{goal}")) {
                tree["commander"]["priorities"][goal] = 0.into();
            }
        }
        changed(tree, settings)
    }
}

impl StudyFiles {
    pub fn new(library: &Library, study: &Source) -> Result<Self> {
        let rules = library.source(FileKind::Rules, "rules")?.parse::<Rules>()?;
        library.source(FileKind::Rules, "chat")?.parse::<Phrasebook>()?;
        // A broken champion's file is refused later, if a player needs it.
        let (roster, left_out) = ChampionRoster::read(library, &[])?;
        left_out.iter().for_each(|fault| notify!("warning: {fault}"));
        let of_champions = ["repertoire", "advice"].into_iter().filter(|_| !roster.characters.is_empty());
        let shared = ["rules", "chat"].into_iter().chain(of_champions).map(|name| (FileKind::Rules, name));
        let mut study_files = Self {
            library: library.clone(),
            study: study.clone(),
            files: BTreeMap::new(),
            shared: Vec::new(),
            named_by: BTreeMap::new(),
            has_every_champion: left_out.is_empty(),
        };
        for (file_kind, name) in shared.chain(roster.characters.keys().map(|name| (FileKind::Champions, name.as_str())))
        {
            let whole = || {
                roster
                    .characters
                    .get(name)
                    .filter(|_| file_kind == FileKind::Champions)
                    .map_or_else(|| to_ron(&rules), to_ron)
            };
            let text = study_files.standalone(file_kind, name, library.source(file_kind, name)?, whole);
            study_files.put(file_kind.place(name), &text);
            study_files.shared.push(file_kind.place(name));
        }
        Ok(study_files)
    }

    fn put(&mut self, place: String, text: &str) {
        self.files.insert(place, (text.into(), xxh3_64(text.as_bytes())));
    }

    /// A file's text, or `whole` if it extends one that a worker would not have.
    fn standalone(&self, file_kind: FileKind, wanted: &str, source: Source, whole: impl FnOnce() -> String) -> String {
        if source.parent.is_none() || self.library.is_as_built_in(file_kind, wanted) { source.text } else { whole() }
    }

    /// Gives the name that the text has here.
    fn add_file(&mut self, file_kind: FileKind, wanted: &str, text: &str) -> String {
        let stem = Path::new(wanted).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let stem: String = stem.chars().take(40).map(|it| if it.is_ascii_alphanumeric() { it } else { '_' }).collect();
        let mut names = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}_{number}") });
        // A built-in file may extend the one of this name.
        let hides = |name: &String| {
            file_kind.is_path(wanted) && Library::BUILT_IN.source(file_kind, name).is_ok_and(|it| it.text != text)
        };
        let fits = |name: &String| {
            !hides(name) && self.files.get(&file_kind.place(name)).is_none_or(|(old, _)| **old == *text)
        };
        let name = names.find(fits).unwrap_or_default();
        self.put(file_kind.place(&name), text);
        name
    }

    pub fn source(&self, file_kind: FileKind, wanted: &str) -> Result<Source> {
        Ok(self.library.source(file_kind, &self.study.resolve(file_kind, wanted))?)
    }

    /// `wanted` is a name, a path, or a recipe such as `generated:rivers:64x64:7`.
    pub fn add_map(&mut self, wanted: &str) -> Result<Venue> {
        let map = map::load(&self.library, &self.study.resolve(FileKind::Maps, wanted))?.map;
        ensure!(map.starts.len() >= 2, "{} has too few starts for two players", map.name);
        map::refuse_faults(&map, wanted)?;
        let is_named = !map::is_recipe(wanted) && self.library.path(FileKind::Maps, wanted)?.is_none();
        let text = if is_named { self.source(FileKind::Maps, wanted)?.text } else { map.to_ron() };
        Ok(Venue::Map(self.add_file(FileKind::Maps, &wanted.replace("generated:", ""), &text)))
    }

    /// `wanted` is a name or a path. Its copy names the copies of its map and its players.
    pub fn add_scenario(&mut self, wanted: &str) -> Result<Venue> {
        let source = self.source(FileKind::Scenarios, wanted)?;
        let (scenario, _) = Scenario::read(&self.library, &source)?;
        ensure!(scenario.players.len() >= 2, "{} has too few sides for two players", scenario.map.name);
        let (mut text, mut places) = (source.text.clone(), Vec::new());
        let mut rename = |path: &[&str], new: String| {
            let path: Vec<String> = path.iter().map(|&step| step.to_owned()).collect();
            edit::set(&text, &ScenarioFile::schema(), &path, &new.into())
                .map(|new| text = new)
                .context("it cannot be copied")
        };
        if let Some(wanted) = &scenario.file.map {
            let whole = map::load_ground(&self.library, &source.resolve(FileKind::Maps, wanted))?.map;
            let is_built_in = self.library.is_as_built_in(FileKind::Maps, wanted);
            let drawing = if is_built_in { self.library.source(FileKind::Maps, wanted)?.text } else { whole.to_ron() };
            let name = self.add_file(FileKind::Maps, wanted, &drawing);
            places.push(FileKind::Maps.place(&name));
            rename(&["map"], name)?;
        }
        for (side, player) in scenario.players.iter().enumerate() {
            let copy = self.add_files_of(player.clone(), &Settings::new())?.player;
            places.extend(places_of(&copy));
            if copy != *player {
                rename(&["sides", &side.to_string(), "player"], copy.to_string())?;
            }
        }
        let name = self.add_file(FileKind::Scenarios, wanted, &text);
        self.named_by.insert(FileKind::Scenarios.place(&name), places);
        Ok(Venue::Scenario(name))
    }

    /// `wanted` is `commander` or `commander:personality`.
    pub fn add_player(&mut self, wanted: &str, settings: &Settings) -> Result<StudyPlayer> {
        let player: Player = wanted.parse().map_err(|why: String| anyhow!(why))?;
        self.add_files_of(player.written_in(&self.study), settings)
    }

    fn add_files_of(&mut self, mut player: Player, settings: &Settings) -> Result<StudyPlayer> {
        let Seat { doctrine, personality, .. } = player.seat(&self.library)?;
        let is_led = doctrine.is_some();
        ensure!(
            is_led || settings.keys().all(|path| !path.starts_with("commander.")),
            "{player} has no commander to change"
        );
        // With no commander, any valid one will do: it is never written.
        let commander =
            doctrine.map_or_else(|| Library::BUILT_IN.source(FileKind::Commanders, "strategist")?.parse(), Ok)?;
        let read = PlayerSettings { commander, personality };
        let traits = read.with(settings)?;
        if let Some(first) = traits.personality.champion.first().filter(|_| !self.has_every_champion) {
            ChampionRoster::read(&self.library, &[first])?;
        }
        if let Some(name) = player.commander.as_mut().filter(|_| is_led) {
            *name = self.add_values(FileKind::Commanders, name, &read.commander, &traits.commander)?;
        }
        player.personality =
            self.add_values(FileKind::Personalities, &player.personality, &read.personality, &traits.personality)?;
        Ok(StudyPlayer { player, traits })
    }

    /// Adds a file that reads as `old`, or a variant of it.
    fn add_values<T: Serialize + PartialEq>(
        &mut self,
        file_kind: FileKind,
        wanted: &str,
        old: &T,
        new: &T,
    ) -> Result<String> {
        if new != old {
            return Ok(self.add_file(file_kind, &format!("{}_variant", wanted.trim_end_matches(".ron")), &to_ron(new)));
        }
        let text = self.standalone(file_kind, wanted, self.library.source(file_kind, wanted)?, || to_ron(new));
        Ok(self.add_file(file_kind, wanted, &text))
    }

    pub fn add_traits(&mut self, name: &str, traits: &PlayerSettings) -> Player {
        Player {
            commander: Some(self.add_file(FileKind::Commanders, name, &to_ron(&traits.commander))),
            personality: self.add_file(FileKind::Personalities, name, &to_ron(&traits.personality)),
        }
    }

    pub fn pack(&self) -> Pack {
        self.files.iter().map(|(place, (text, _))| (place.clone(), text.clone())).collect()
    }

    /// The line that names those of its files that are not the built-in ones of their names.
    pub fn describe_overrides(&self) -> Option<String> {
        Library::packed(self.pack()).describe_overrides()
    }

    /// Of its files, the release, and whatever else makes a study what it is.
    pub fn fingerprint(&self, study: &impl Serialize) -> u64 {
        let hashes: Vec<_> = self.files.iter().map(|(place, (_, hash))| (place, hash)).collect();
        xxh3_64(to_ron(&(RELEASE, SIMULATION, hashes, study)).as_bytes())
    }

    /// The map and the players must have come from these files.
    pub fn job(&self, venue: &Venue, players: [&Player; 2], seed: u64, terms: &Terms) -> Job {
        let place = match venue {
            Venue::Map(name) => FileKind::Maps.place(name),
            Venue::Scenario(name) => FileKind::Scenarios.place(name),
        };
        let named = self.named_by.get(&place).cloned().unwrap_or_default();
        let places: Vec<String> = self
            .shared
            .iter()
            .cloned()
            .chain(players.into_iter().flat_map(places_of))
            .chain([place])
            .chain(named)
            .collect();
        let is_led = players.map(|player| player.commander_file().is_some());
        let hashes: Vec<u64> = places.iter().map(|place| self.files[place].1).collect();
        Job {
            id: xxh3_64(format!("{hashes:?} {is_led:?} {seed} {terms:?}").as_bytes()) >> 11,
            release: RELEASE.to_owned(),
            simulation: SIMULATION,
            venue: venue.clone(),
            players: players.map(Player::clone),
            seed,
            terms: terms.clone(),
            rules: Settings::new(),
            borrowings: Vec::new(),
            files: places.iter().map(|place| (place.clone(), self.files[place].0.clone())).collect(),
        }
    }
}

fn places_of(player: &Player) -> impl Iterator<Item = String> {
    let commander = player.commander_file().map(|name| FileKind::Commanders.place(name));
    commander.into_iter().chain([FileKind::Personalities.place(&player.personality)])
}
