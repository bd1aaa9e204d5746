//! The choices for a new match, as the lobby makes them and as an address carries them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};

use super::carried;
use crate::base::MAX_TEAMS;
use crate::commander::Difficulty;
use crate::files::{FileKind, Library, did_you_mean};
use crate::game::{Alliances, DEFAULT_PERSONALITY, Player, Scenario, Setup};
use crate::map;
use crate::runtime::fresh_seed;

const LONGEST: usize = 64 << 10;
const KEYS: [&str; 9] =
    ["map", "scenario", "players", "allies", "seed", "difficulty", "rage_quits", "champions", "champion"];
/// Before a name, in a key whose value is that personality's file.
const CARRIED: &str = "personality.";

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// By name, path or recipe.
    pub map: String,
    /// In place of the map.
    pub scenario: Option<String>,
    /// With none, a scenario's own, or a person against `strategist`.
    pub players: Vec<Player>,
    pub allies: Alliances,
    pub seed: u64,
    /// With none, a scenario's own; or else normal against a person, and hard to watch.
    pub difficulty: Option<Difficulty>,
    pub rage_quits: bool,
    pub champions: bool,
    /// The person's own.
    pub champion: Option<String>,
}

impl Default for Link {
    fn default() -> Self {
        Self {
            map: "meadows".to_owned(),
            scenario: None,
            players: Vec::new(),
            allies: Alliances::default(),
            seed: fresh_seed(),
            difficulty: None,
            rage_quits: true,
            champions: true,
            champion: None,
        }
    }
}

impl Link {
    pub fn set_up(&self, library: &Library) -> Result<Setup> {
        let mut setup = match &self.scenario {
            Some(name) => Setup::of_scenario(library, Scenario::load(library, name)?.0, &self.players, self.champions)?,
            None => {
                let usual = [Player::person(DEFAULT_PERSONALITY), "strategist".parse().map_err(anyhow::Error::msg)?];
                let players = if self.players.is_empty() { &usual } else { &self.players[..] };
                let map = map::load(library, &self.map)?.map;
                Setup::with_champions(library, map, players, &self.allies, self.champions)?
            }
        };
        let plays = setup.seats_mut().iter().any(|seat| seat.player.commander.is_none());
        let asked = self.difficulty.or(setup.scenario().and_then(|it| it.file.difficulty));
        setup.difficulty = asked.unwrap_or(if plays { Difficulty::Normal } else { Difficulty::Hard });
        (setup.seed, setup.rage_quits) = (self.seed, self.rage_quits);
        self.champion.iter().filter(|_| plays && self.champions).try_for_each(|name| setup.choose_champion(name))?;
        Ok(setup)
    }

    /// What goes after an address's `#`. It carries each personality that is not a built-in one.
    pub fn write(&self, library: &Library) -> Result<String> {
        let venue = self.scenario.as_deref().map_or((FileKind::Maps, &*self.map), |name| (FileKind::Scenarios, name));
        let commanders = self.players.iter().filter_map(|it| Some((FileKind::Commanders, it.commander_file()?)));
        let champion = self.champion.as_deref().map(|name| (FileKind::Champions, name));
        for (kind, name) in [venue, (FileKind::Rules, "rules")].into_iter().chain(commanders).chain(champion) {
            let is_everyones = map::is_recipe(name) || library.is_as_built_in(kind, name);
            ensure!(is_everyones, "A link can carry personalities, but not your own {} `{name}`", kind.noun());
        }
        let join = |parts: Vec<String>, mark| parts.join(mark);
        let side = |teams: &Vec<u8>| join(teams.iter().map(u8::to_string).collect(), "+");
        let values = [
            self.scenario.is_none().then(|| self.map.clone()),
            self.scenario.clone(),
            Some(join(self.players.iter().map(Player::to_string).collect(), ",")),
            Some(join(self.allies.0.iter().map(side).collect(), ",")),
            Some(self.seed.to_string()),
            self.difficulty.map(|it| it.name().to_owned()),
            (!self.rage_quits).then(|| "false".to_owned()),
            (!self.champions).then(|| "false".to_owned()),
            self.champion.clone(),
        ];
        let given =
            KEYS.into_iter().zip(values).filter_map(|(key, value)| Some((key, value.filter(|it| !it.is_empty())?)));
        let mut text = form_urlencoded::Serializer::new(String::new());
        text.extend_pairs(given);
        let names = BTreeSet::from_iter(self.players.iter().map(|it| &it.personality));
        for name in names.into_iter().filter(|name| !library.is_as_built_in(FileKind::Personalities, name)) {
            text.append_pair(&format!("{CARRIED}{name}"), &carried::pack(name, library)?);
        }
        // These need no escape, and read better without.
        let text = text.finish().replace("%3A", ":").replace("%2C", ",");
        ensure!(text.len() <= LONGEST, "These personalities are too large for a link");
        Ok(text)
    }

    /// Sets up what a link asks for. Only if all of it is sound do its personalities join the user's, under names
    /// that no other file has. It also gives those names.
    pub fn follow(text: &str, library: &Library) -> Result<(Setup, Vec<String>)> {
        let (mut link, packed) = Self::read(text)?;
        let used = packed.iter().filter(|(name, _)| link.players.iter().any(|it| it.personality == **name));
        let unpack = |(name, packed): (&String, &String)| Ok((name.clone(), carried::unpack(name, packed, library)?));
        let texts = used.map(unpack).collect::<Result<BTreeMap<_, _>>>()?;
        if !texts.is_empty() {
            link.renamed(|name| texts.contains_key(name).then(|| DEFAULT_PERSONALITY.to_owned())).set_up(library)?;
        }
        let (mut own_names, mut added) = (BTreeMap::new(), Vec::new());
        for (name, text) in texts {
            let (own, is_new) = carried::keep(&name, &text, library)?;
            added.extend(is_new.then(|| own.clone()));
            own_names.insert(name, own);
        }
        link = link.renamed(|name| own_names.get(name).cloned());
        Ok((link.set_up(library)?, added))
    }

    /// With other personalities in place of some.
    fn renamed(&self, new_name: impl Fn(&str) -> Option<String>) -> Self {
        let mut link = self.clone();
        for Player { personality, .. } in &mut link.players {
            new_name(personality).into_iter().for_each(|new| *personality = new);
        }
        link
    }

    /// Also gives the personalities that it carries, by name and still packed.
    fn read(text: &str) -> Result<(Self, BTreeMap<String, String>)> {
        ensure!(text.len() <= LONGEST, "it is longer than the limit of {LONGEST} characters");
        let (mut link, mut packed, mut seen) = (Self::default(), BTreeMap::new(), BTreeSet::new());
        for (key, value) in form_urlencoded::parse(text.trim().as_bytes()) {
            ensure!(seen.insert(key.clone()), "`{key:.40}` is given twice");
            match key.strip_prefix(CARRIED) {
                Some(name) => _ = packed.insert(name.to_lowercase(), value.into_owned()),
                None => link.set(&key, value.trim()).with_context(|| format!("`{key:.40}`"))?,
            }
        }
        ensure!(link.players.len() <= MAX_TEAMS, "it has more than {MAX_TEAMS} players");
        let players = link.players.iter().flat_map(|it| it.commander.iter().chain([&it.personality]));
        let path = players
            .chain([&link.map])
            .chain(&link.scenario)
            .chain(&link.champion)
            .find(|name| FileKind::Maps.is_path(name));
        if let Some(path) = path {
            bail!("`{path:.60}` is a path, and a link takes only names");
        }
        Ok((link, packed))
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let switch = || value.parse().ok().context("write true or false");
        match key {
            "map" => self.map = value.to_owned(),
            "scenario" => self.scenario = Some(value.to_owned()),
            "players" => {
                self.players = value.split(',').map(str::parse).collect::<Result<_, _>>().map_err(anyhow::Error::msg)?
            }
            // An address turns a `+` into a space.
            "allies" => self.allies = value.replace(' ', "+").parse().map_err(anyhow::Error::msg)?,
            "seed" => self.seed = value.parse().ok().context("write a whole number, 0 or more")?,
            "difficulty" => self.difficulty = Some(value.parse().ok().context("write easy, normal or hard")?),
            "rage_quits" => self.rage_quits = switch()?,
            "champions" => self.champions = switch()?,
            "champion" => self.champion = Some(value.to_owned()),
            _ => bail!("is unknown{}; allowed: {}", did_you_mean(key, KEYS), KEYS.join(", ")),
        }
        Ok(())
    }
}
