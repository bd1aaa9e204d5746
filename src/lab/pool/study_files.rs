//! The files that a study's matches use, read and checked once, under names that are safe anywhere.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::job::{Job, Terms};
use crate::base::{Torus, notify};
use crate::champion::ChampionRoster;
use crate::colony::Rules;
use crate::commander::Doctrine;
use crate::commander::emotions::Phrasebook;
use crate::files::{Checker, FileKind, Library, Pack, Source, Validate, did_you_mean, settings, to_ron};
use crate::game::{Personality, Player, RELEASE, SIMULATION};
use crate::map::{self, Recipe};

#[derive(Clone, Debug)]
pub struct StudyFiles {
    library: Library,
    /// The study's file, where relative paths start.
    study: Source,
    /// Each file's text and hash, by its place in a data folder.
    files: BTreeMap<String, (Arc<str>, u64)>,
    /// The places of those that every match needs.
    shared: Vec<String>,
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

/// New values by path, such as `personality.units.fear.contagion`.
pub type Settings = BTreeMap<String, Value>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a number, true or false")]
pub enum Value {
    Switch(bool),
    Number(f64),
}

impl Validate for Value {
    fn validate(&self, _: &mut Checker) {}
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(on) => on.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

impl PlayerSettings {
    pub fn with(&self, settings: &Settings) -> Result<Self> {
        let mut tree = serde_json::to_value(self)?;
        for goal in crate::commander::Goal::ALL.map(|goal| format!("{goal:?}")) {
            if settings.contains_key(&format!("commander.priorities.{goal}")) {
                tree["commander"]["priorities"][goal] = 0.into();
            }
        }
        for (path, &value) in settings {
            let leaf = path.split('.').try_fold(&mut tree, |node, step| {
                let names: Vec<String> =
                    node.as_object().into_iter().flat_map(|fields| fields.keys().cloned()).collect();
                let next = match step.parse::<usize>() {
                    Ok(index) if node.is_array() => node.get_mut(index),
                    _ => node.get_mut(step),
                };
                let hint = || did_you_mean(step, names.iter().map(String::as_str));
                next.with_context(|| {
                    format!("`{path}` has an unknown part `{step}`{}; allowed: {}", hint(), names.join(", "))
                })
            })?;
            *leaf = match value {
                Value::Switch(on) if leaf.is_boolean() => on.into(),
                Value::Number(number) if leaf.is_f64() => number.into(),
                Value::Number(number) if leaf.is_number() && number.fract() == 0.0 => (number as i64).into(),
                _ => bail!("`{path}` cannot be {value}"),
            };
        }
        let traits: Self = serde_path_to_error::deserialize(tree)?;
        match Checker::first_fault(&traits) {
            Some((path, message)) => bail!("{}: {message}", path.join(".")),
            None => Ok(traits),
        }
    }
}

impl StudyFiles {
    pub fn new(library: &Library, study: &Source) -> Result<Self> {
        library.source(FileKind::Rules, "rules")?.parse::<Rules>()?;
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
            has_every_champion: left_out.is_empty(),
        };
        for (file_kind, name) in shared.chain(roster.characters.keys().map(|name| (FileKind::Champions, name.as_str())))
        {
            study_files.put(file_kind.place(name), &library.source(file_kind, name)?.text);
            study_files.shared.push(file_kind.place(name));
        }
        Ok(study_files)
    }

    fn put(&mut self, place: String, text: &str) {
        self.files.insert(place, (text.into(), xxh3_64(text.as_bytes())));
    }

    /// Gives the name that the text has here.
    fn add_file(&mut self, file_kind: FileKind, wanted: &str, text: &str) -> String {
        let stem = Path::new(wanted).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let stem: String = stem.chars().take(40).map(|it| if it.is_ascii_alphanumeric() { it } else { '_' }).collect();
        let mut names = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}_{number}") });
        let fits = |name: &String| self.files.get(&file_kind.place(name)).is_none_or(|(old, _)| **old == *text);
        let name = names.find(fits).unwrap_or_default();
        self.put(file_kind.place(&name), text);
        name
    }

    pub fn source(&self, file_kind: FileKind, wanted: &str) -> Result<Source> {
        Ok(self.library.source(file_kind, &self.study.resolve(file_kind, wanted))?)
    }

    /// `wanted` is a name, a path, or a recipe such as `generated:rivers:64x64:7`.
    pub fn add_map(&mut self, wanted: &str) -> Result<String> {
        let map = match wanted.strip_prefix("generated:") {
            Some(recipe) => {
                let form =
                    "write a generated map as generated:KIND:WxH:SEED, where KIND is open, rivers, passes or islands";
                map::generate(&parse_recipe(recipe).context(form)?).map_err(|why| anyhow!(why))?
            }
            None => map::load(&self.library, &self.study.resolve(FileKind::Maps, wanted))?.map,
        };
        ensure!(map.starts.len() >= 2, "{} has too few starts for two players", map.name);
        map::refuse_faults(&map, wanted)?;
        let is_named = !wanted.starts_with("generated:") && self.library.path(FileKind::Maps, wanted)?.is_none();
        let text = if is_named { self.source(FileKind::Maps, wanted)?.text } else { map.to_ron() };
        Ok(self.add_file(FileKind::Maps, &wanted.replace("generated:", ""), &text))
    }

    /// `wanted` is `commander` or `commander:personality`.
    pub fn add_player(&mut self, wanted: &str, settings: &Settings) -> Result<StudyPlayer> {
        let Player { commander, personality } = wanted.parse().map_err(|why: String| anyhow!(why))?;
        let names = [commander.unwrap_or_default(), personality];
        let [commander, personality] =
            [self.source(FileKind::Commanders, &names[0])?, self.source(FileKind::Personalities, &names[1])?];
        let read = PlayerSettings {
            commander: commander.parse()?,
            personality: Personality::read(&personality, &self.library.names(FileKind::Champions))?,
        };
        let traits = read.with(settings)?;
        if let Some(first) = traits.personality.champion.first().filter(|_| !self.has_every_champion) {
            ChampionRoster::read(&self.library, &[first])?;
        }
        let mut add_file = |file_kind, name: &str, source: Source, changed: Option<String>| match changed {
            Some(text) => self.add_file(file_kind, &format!("{}_variant", name.trim_end_matches(".ron")), &text),
            None => self.add_file(file_kind, name, &source.text),
        };
        let player = Player {
            commander: Some(add_file(
                FileKind::Commanders,
                &names[0],
                commander,
                (traits.commander != read.commander).then(|| to_ron(&traits.commander)),
            )),
            personality: add_file(
                FileKind::Personalities,
                &names[1],
                personality,
                (traits.personality != read.personality).then(|| to_ron(&traits.personality)),
            ),
        };
        Ok(StudyPlayer { player, traits })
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
    pub fn job(&self, map: &str, players: [&Player; 2], seed: u64, terms: &Terms) -> Job {
        let of_players = players.into_iter().flat_map(|Player { commander, personality }| {
            [
                FileKind::Commanders.place(commander.as_deref().unwrap_or_default()),
                FileKind::Personalities.place(personality),
            ]
        });
        let places: Vec<String> =
            self.shared.iter().cloned().chain(of_players).chain([FileKind::Maps.place(map)]).collect();
        let hashes: Vec<u64> = places.iter().map(|place| self.files[place].1).collect();
        Job {
            id: xxh3_64(format!("{hashes:?} {seed} {terms:?}").as_bytes()) >> 11,
            release: RELEASE.to_owned(),
            simulation: SIMULATION,
            map: map.to_owned(),
            players: players.map(Player::clone),
            seed,
            terms: terms.clone(),
            files: places.iter().map(|place| (place.clone(), self.files[place].0.clone())).collect(),
        }
    }
}

fn parse_recipe(text: &str) -> Option<Recipe> {
    let [kind, size, seed] = text.split(':').map(str::trim).collect::<Vec<_>>().try_into().ok()?;
    let (width, height) = size.split_once(['x', 'X', '×'])?;
    let torus = Torus::new(width.parse().ok()?, height.parse().ok()?);
    Some(Recipe { kind: kind.parse().ok()?, torus, teams: 2, seed: seed.parse().ok()? })
}
