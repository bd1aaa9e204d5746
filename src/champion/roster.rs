//! All that a match's champions are made from, and their state as it is saved.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::errand::Errand;
use super::succession::Line;
use super::{Champion, ChampionLog, Character, Mind, Repertoire, Utterance};
use crate::base::{Clock, Dice, Purpose, TeamId};
use crate::colony::{Colony, Unit};
use crate::files::{Checker, FileError, FileKind, Library, settings};
use crate::language::{MAX_CHAT_CHARS, Templates};

settings! {
    pub struct ChampionSettings {
        /// Whether the team has a champion.
        enabled: bool = false;
        /// The first champion, by the name of a file in `champions/`. The others follow in the order of their names.
        character: String = "bram".to_owned();
        /// The warriors that the team needs before a champion rises among them.
        rises_at: u32 = 4, in 1..=1000;
        /// The seconds after a champion's death before the next rises.
        mourning: u32 = 30, in 0..=3600;
    }
}

impl ChampionSettings {
    /// The name of its first champion's file, if it has champions.
    pub fn first(&self) -> Option<String> {
        self.enabled.then(|| self.character.to_lowercase())
    }
}

/// Everything that a match's champions are made from, which is saved with the settings, and each team's line of them.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct ChampionRoster {
    /// By the names of their files. With none, the match has no champions.
    #[serde(skip)]
    pub characters: BTreeMap<String, Character>,
    #[serde(skip)]
    pub repertoire: Repertoire,
    #[serde(skip)]
    pub templates: Templates,
    /// On a story's stage, the stage manager does the casting.
    pub is_story: bool,
    pub(super) lines: BTreeMap<TeamId, Line>,
    /// How often each file has been named an heir.
    #[serde(default)]
    pub(super) castings: BTreeMap<String, usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChampionState {
    roster: ChampionRoster,
    champion_log: ChampionLog,
    champions: Vec<Champion>,
}

/// Oldest first.
pub fn champions_of(world: &World) -> Vec<(Entity, &Champion)> {
    let Some(mut query) = world.try_query::<(Entity, &Champion)>() else { return Vec::new() };
    let mut all: Vec<_> = query.iter(world).collect();
    all.sort_by_key(|(_, champion)| champion.unit);
    all
}

impl ChampionRoster {
    /// Every character in a library, with the repertoire and the advice templates that they share.
    ///
    /// `firsts` are those that the teams start with. A broken file is an error only if the match would use it: one
    /// of those, or a built-in successor's. The others are left out, and given with the roster.
    pub fn read(library: &Library, firsts: &[String]) -> Result<(Self, Vec<FileError>), FileError> {
        let (mut roster, mut left_out) = (Self::default(), Vec::new());
        let mut pass_over = |mut fault: FileError, is_used: bool| {
            if is_used {
                return Err(fault);
            }
            fault.message += "; the file is left out";
            left_out.push(fault);
            Ok(())
        };
        let shared = || {
            let repertoire = Repertoire::read(&library.source(FileKind::Rules, "repertoire")?)?;
            Ok((repertoire, library.source(FileKind::Rules, "advice")?.parse()?))
        };
        match shared() {
            Ok(shared) => (roster.repertoire, roster.templates) = shared,
            Err(fault) => return pass_over(fault, !firsts.is_empty()).map(|()| (roster, left_out)),
        }
        let successors = if firsts.is_empty() { Vec::new() } else { Library::BUILT_IN.names(FileKind::Champions) };
        for name in library.names(FileKind::Champions) {
            match Character::load(library, &name, &roster.repertoire) {
                Ok(character) => _ = roster.characters.insert(name, character),
                Err(fault) => pass_over(fault, firsts.contains(&name) || successors.contains(&name))?,
            }
        }
        Ok((roster, left_out))
    }

    /// A champion that no longer fits the settings steps down, and the one that does rises.
    pub fn set(&mut self, team: TeamId, settings: ChampionSettings) {
        let line = self.lines.entry(team).or_default();
        if line.settings.character != settings.character && line.chosen.is_none() {
            (line.count, line.heir, line.fallen) = (0, None, None);
            self.castings.remove(&settings.character.to_lowercase());
        }
        line.settings = settings;
    }

    /// Before the match: the first champion of a team, whatever its personality's is.
    pub fn choose(&mut self, team: TeamId, file: &str) {
        self.lines.entry(team).or_default().chosen = Some(file.to_owned());
    }

    /// Each team's, in order, as they were when it was saved.
    pub fn restore_settings(&mut self, settings: impl Iterator<Item = ChampionSettings>) {
        (0..).map(TeamId).zip(settings).for_each(|(team, it)| self.lines.entry(team).or_default().settings = it);
    }

    /// The team's champion answers at once.
    pub fn advise(world: &mut World, team: TeamId, said: &Utterance) -> Option<()> {
        let is_there = |it: &Champion| world.get::<Unit>(Colony::of(world).entities.unit(it.unit)).is_some();
        let (entity, champion) = champions_of(world).into_iter().find(|(_, it)| it.team == team && is_there(it))?;
        let (clock, mut mind) = (*world.resource::<Clock>(), champion.mind.clone());
        let dice = &mut Dice::new(clock, team.0.into(), Purpose::Champion);
        let survey = |act, place| Errand::survey(world, champion, (act, &said.text), place);
        let reply = (said.text.chars().count() <= MAX_CHAT_CHARS).then(|| mind.hear_with(said, &survey, dice))?;
        let mut champion = world.get_mut::<Champion>(entity)?;
        champion.mind = mind;
        champion.tell_adviser(reply, clock.tick);
        Some(())
    }

    /// A living champion takes on its edited character, and keeps what it believes and feels.
    pub fn recast(world: &mut World, edit: impl FnOnce(&mut Self)) {
        let before = world.resource::<Self>().clone();
        edit(&mut world.resource_mut());
        let roster = world.resource::<Self>().clone();
        for mut champion in world.query::<&mut Champion>().iter_mut(world) {
            let namesakes = before.characters.iter().filter(|(_, it)| champion.mind.name().starts_with(&it.name));
            let file = namesakes.max_by_key(|(_, it)| it.name.len()).map(|(file, _)| file);
            let Some((old, new)) = file.and_then(|file| before.characters.get(file).zip(roster.characters.get(file)))
            else {
                continue;
            };
            if (old, &before.repertoire) != (new, &roster.repertoire) {
                let name = if old.name == new.name { champion.mind.name() } else { &new.name }.to_owned();
                let reborn = Mind::new(&Character { name, ..new.clone() }, &roster.repertoire);
                champion.mind.become_like(Mind::new(old, &before.repertoire), reborn);
                champion.doing = None;
            }
        }
    }
}

impl ChampionState {
    pub fn capture(world: &World) -> Self {
        let champions = champions_of(world).into_iter().map(|(_, champion)| champion.clone()).collect();
        Self {
            roster: world.resource::<ChampionRoster>().clone(),
            champion_log: world.resource::<ChampionLog>().clone(),
            champions,
        }
    }

    pub fn restore(self, world: &mut World) -> Result<(), String> {
        let Colony { teams, torus, .. } = Colony::of(world);
        let is_sound = |it: &Champion| {
            it.team.index() < teams.all().len()
                && Checker::first_fault(&it.mind.character).is_none()
                && it.mind.promise.as_ref().and_then(|promise| promise.place()).is_none_or(|place| torus.holds(place))
        };
        if !self.champions.iter().all(is_sound) {
            return Err("a champion has no team, or values out of range".to_owned());
        }
        world.insert_resource(self.roster);
        world.insert_resource(self.champion_log);
        world.spawn_batch(self.champions);
        Ok(())
    }
}
