//! The whole of a match at the end of a tick, in three parts that change at different rates.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::archive::encode;
use crate::base::TeamSet;
use crate::champion::{ChampionRoster, ChampionState, Character, Repertoire};
use crate::colony::{Colony, ColonyState, Rules, Teams};
use crate::commander::emotions::{Chat, Phrasebook};
use crate::commander::{Commander, CommanderState, Doctrine, commander_of};
use crate::emotion::EmotionState;
use crate::files::{Checker, Validate};
use crate::game::chronicle::{Chronicle, Counts, History};
use crate::game::command::{Personalities, WasEdited};
use crate::game::scenario::{RunningScript, Script, ScriptProgress};
use crate::game::{EmotionHistory, Personality};
use crate::language::Templates;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub(in crate::game) settings: Settings,
    /// In stretches, oldest first. A replay stores one with each snapshot.
    history: Vec<History>,
    pub(in crate::game) state: State,
}

/// What comes from files, and changes only by a command.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    rules: Rules,
    /// One for each team.
    personalities: Vec<Personality>,
    /// Each once, with the teams whose commanders follow it.
    doctrines: Vec<(TeamSet, Doctrine)>,
    phrasebook: Phrasebook,
    characters: BTreeMap<String, Character>,
    repertoire: Repertoire,
    templates: Templates,
    #[serde(default)]
    script: Option<Arc<Script>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    colony: ColonyState,
    emotion: EmotionState,
    commanders: Vec<CommanderState>,
    champions: ChampionState,
    chat: Chat,
    chronicle: Counts,
    emotion_history: EmotionHistory,
    #[serde(default)]
    script: ScriptProgress,
    #[serde(default)]
    was_edited: WasEdited,
}

/// An encoded snapshot, from its encoded parts.
pub fn join_parts(settings: &[u8], history: &[Vec<u8>], state: &[u8]) -> Vec<u8> {
    let mut list = Vec::new();
    _ = rmp::encode::write_array_len(&mut list, history.len() as u32);
    let fields = [rmp::Marker::FixMap(3).to_u8()];
    let names = ["settings", "history", "state"].map(|name| encode(&name));
    [&fields, &names[0][..], settings, &names[1], &list, &history.concat(), &names[2], state].concat()
}

impl Settings {
    fn capture(world: &World) -> Self {
        let mut doctrines: Vec<(TeamSet, Doctrine)> = Vec::new();
        let teams = world.resource::<Teams>().all().iter();
        for Commander { team, doctrine, .. } in teams.filter_map(|team| world.get(commander_of(world, team.id)?)) {
            match doctrines.iter_mut().find(|(_, known)| known == doctrine) {
                Some((teams, _)) => teams.insert(*team),
                None => doctrines.push((TeamSet::from_iter([*team]), doctrine.clone())),
            }
        }
        let ChampionRoster { characters, repertoire, templates, .. } = world.resource::<ChampionRoster>().clone();
        Self {
            rules: world.resource::<Rules>().clone(),
            personalities: world.resource::<Personalities>().0.clone(),
            doctrines,
            phrasebook: world.resource::<Chat>().phrasebook.clone(),
            characters,
            repertoire,
            templates,
            script: world.get_resource::<RunningScript>().map(|it| it.script.clone()),
        }
    }

    fn check(&self) -> Result<(), String> {
        let mut checker = Checker::default();
        checker.within("rules", |checker| self.rules.validate(checker));
        checker.within("personalities", |checker| self.personalities.validate(checker));
        checker.within("commanders", |checker| self.doctrines.iter().for_each(|(_, it)| it.validate(checker)));
        checker.within("champions", |checker| self.characters.validate(checker));
        checker.within("repertoire", |checker| self.repertoire.validate(checker));
        checker.within("scenario", |checker| self.script.iter().for_each(|it| it.validate(checker)));
        checker.into_warnings().map(drop).map_err(|(path, message)| format!("{}: {message}", path.join(".")))
    }
}

impl Snapshot {
    pub fn capture(world: &World) -> Self {
        let (teams, chronicle) = (world.resource::<Teams>().all().iter(), world.resource::<Chronicle>());
        let state = State {
            colony: ColonyState::capture(world),
            emotion: EmotionState::capture(world),
            commanders: teams.filter_map(|team| CommanderState::capture(world, team.id)).collect(),
            champions: ChampionState::capture(world),
            chat: world.resource::<Chat>().clone(),
            chronicle: chronicle.counts,
            emotion_history: world.resource::<EmotionHistory>().clone(),
            script: world.get_resource::<RunningScript>().map(|it| it.progress.clone()).unwrap_or_default(),
            was_edited: *world.resource(),
        };
        Self { settings: Settings::capture(world), history: vec![chronicle.history_since(Default::default())], state }
    }

    pub fn without_history(self) -> Self {
        Self { history: Vec::new(), ..self }
    }

    /// Of the values alone, so renaming a field or a type leaves it as it was.
    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&rmp_serde::to_vec(self).expect("plain data always encodes"))
    }

    /// Fills a new world. The error says what about the snapshot cannot be so.
    pub fn restore(self, world: &mut World) -> Result<(), String> {
        self.settings.check()?;
        let Settings { rules, personalities, doctrines, phrasebook, characters, repertoire, templates, script } =
            self.settings;
        let State {
            colony,
            emotion,
            commanders,
            champions,
            mut chat,
            chronicle,
            emotion_history,
            script: progress,
            was_edited,
        } = self.state;
        colony.restore(world, rules)?;
        emotion.restore(world, personalities.iter().map(|it| it.units.clone()).collect())?;
        let chronicle = Chronicle::restore(personalities.len(), chronicle, self.history);
        world.insert_resource(chronicle.ok_or("the teams and their records differ in number")?);
        if !emotion_history.covers(Colony::of(world).torus) {
            return Err("the map and its record differ in size".to_owned());
        }
        for commander in commanders {
            let team = commander.team();
            let personality = personalities.get(team.index()).ok_or("a commander has no team")?;
            let (_, doctrine) = doctrines.iter().find(|(of, _)| of.contains(team)).ok_or("a commander has no file")?;
            commander.restore(world, doctrine.clone(), &personality.commander)?;
        }
        champions.restore(world)?;
        let mut roster = world.resource_mut::<ChampionRoster>();
        (roster.characters, roster.repertoire, roster.templates) = (characters, repertoire, templates);
        roster.restore_settings(personalities.iter().map(|it| it.champion.clone()));
        if let Some(script) = script {
            let running = RunningScript::restore(script, progress, personalities.len());
            world.insert_resource(running.ok_or("the scenario and its progress do not match")?);
        }
        world.insert_resource(was_edited);
        chat.phrasebook = phrasebook;
        world.insert_resource(chat);
        world.insert_resource(Personalities(personalities));
        world.insert_resource(emotion_history);
        Ok(())
    }
}
