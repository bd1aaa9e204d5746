//! The ways in which a match is changed from outside. A replay records exactly these.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Match, Personality};
use crate::base::{Clock, TeamId, UnitId};
use crate::champion::{ChampionRoster, Character, Repertoire, Utterance};
use crate::colony::{Order, Orders, Rules, Teams};
use crate::commander::emotions::{self, Chat, ChatAct, CommanderEmotions, Feelings, Phrasebook};
use crate::commander::{Commander, Difficulty, Doctrine, commander_of};
use crate::emotion::{self, Lever, Levers};
use crate::files::{Checker, Validate};
use crate::language::Templates;

/// An edit carries its values, so a replay needs none of the files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Order(TeamId, Order),
    Pull(TeamId, Lever),
    /// A person's chat, of up to `MAX_CHAT_CHARS`, with what was understood of it.
    Say(TeamId, String, Option<ChatAct>),
    /// To a team's champion.
    Advise(TeamId, Utterance),
    SetRules(Box<Rules>),
    /// By the name of its file.
    SetCharacter(String, Box<Character>),
    SetRepertoire(Box<Repertoire>),
    SetTemplates(Box<Templates>),
    SetPhrasebook(Box<Phrasebook>),
    SetPersonality(TeamId, Box<Personality>),
    /// A commander that is already there keeps its plans and its difficulty.
    SetCommander(TeamId, Box<Doctrine>, Difficulty),
    /// Hands a team to a person.
    DismissCommander(TeamId),
    /// Puts these in place of what a commander feels, for a study's control.
    SetFeelings(TeamId, Feelings),
    /// Sets an emotion of these units, in thousandths, for a researcher's own model.
    SetLevels(String, Vec<(UnitId, i32)>),
}

/// Each team's personality as it now stands.
#[derive(Resource, Clone, Debug)]
pub(super) struct Personalities(pub Vec<Personality>);

/// Whether a command has changed the match's settings.
#[derive(Resource, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct WasEdited(pub bool);

impl Command {
    /// Chat, as the match's own files read it.
    pub fn say(game: &Match, team: TeamId, text: &str) -> Self {
        Self::Say(team, text.to_owned(), game.chat().phrasebook.read(text))
    }

    /// Advice, likewise.
    pub fn advise(game: &Match, team: TeamId, text: &str) -> Self {
        Self::Advise(team, game.read_advice(text))
    }

    /// The team that it acts for; `None` if it changes settings.
    pub fn player(&self) -> Option<TeamId> {
        match *self {
            Self::Order(team, _) | Self::Pull(team, _) | Self::Say(team, ..) | Self::Advise(team, _) => Some(team),
            Self::SetRules(_)
            | Self::SetCharacter(..)
            | Self::SetRepertoire(_)
            | Self::SetTemplates(_)
            | Self::SetPhrasebook(_)
            | Self::SetPersonality(..)
            | Self::SetCommander(..)
            | Self::SetFeelings(..)
            | Self::SetLevels(..)
            | Self::DismissCommander(_) => None,
        }
    }

    /// One for a team that is not there, or with values out of range, does nothing.
    pub(super) fn apply(self, world: &mut World) {
        fn is_valid(value: &impl Validate) -> bool {
            Checker::first_fault(value).is_none()
        }
        let teams = world.resource::<Teams>().all().len();
        world.resource_mut::<WasEdited>().0 |= self.player().is_none();
        match self {
            Self::Order(team, order) => world.resource_mut::<Orders>().give(team, order),
            Self::Pull(team, lever) => world.resource_mut::<Levers>().order(team, lever),
            Self::Say(team, text, act) if team.index() < teams => {
                let now = world.resource::<Clock>().tick;
                world.resource_mut::<Chat>().say(team, &text, act, now);
            }
            Self::SetPhrasebook(phrasebook) if is_valid(&*phrasebook) => {
                world.resource_mut::<Chat>().phrasebook = *phrasebook
            }
            Self::Advise(team, said) => _ = ChampionRoster::advise(world, team, &said),
            Self::SetFeelings(team, feelings)
                if let Some(entity) = commander_of(world, team)
                    && feelings.is_in_range() =>
            {
                world.get_mut::<Feelings>(entity).into_iter().for_each(|mut felt| *felt = feelings)
            }
            Self::SetLevels(name, levels) => emotion::set_levels(world, &name, &levels),
            Self::SetCharacter(name, character) if is_valid(&*character) => {
                ChampionRoster::recast(world, |roster| _ = roster.characters.insert(name, *character));
            }
            Self::SetRepertoire(repertoire) if is_valid(&*repertoire) => {
                ChampionRoster::recast(world, |roster| roster.repertoire = *repertoire)
            }
            Self::SetTemplates(templates) if is_valid(&*templates) => {
                world.resource_mut::<ChampionRoster>().templates = *templates
            }
            Self::SetRules(rules) if is_valid(&*rules) => world.insert_resource(*rules),
            Self::SetPersonality(team, personality) if team.index() < teams && is_valid(&*personality) => {
                emotion::change_settings(world, team, personality.units.clone());
                world.resource_mut::<ChampionRoster>().set(team, personality.champion.clone());
                world.resource_mut::<Personalities>().0[team.index()] = *personality;
                give_emotions(world, team);
            }
            Self::SetCommander(team, doctrine, difficulty) if team.index() < teams && is_valid(&*doctrine) => {
                match commander_of(world, team).and_then(|entity| world.get_mut::<Commander>(entity)) {
                    Some(mut commander) => commander.doctrine = *doctrine,
                    None => appoint(world, Commander { team, doctrine: *doctrine, difficulty, may_quit: false }),
                }
            }
            Self::DismissCommander(team) if let Some(entity) = commander_of(world, team) => {
                world.despawn(entity);
                emotions::remove_emotions(world, team);
            }
            _ => {}
        }
    }
}

/// Puts a commander in charge of its team, with the emotions of the team's personality.
pub(super) fn appoint(world: &mut World, commander: Commander) {
    let team = commander.team;
    world.spawn(commander);
    give_emotions(world, team);
}

fn give_emotions(world: &mut World, team: TeamId) {
    let Some(entity) = commander_of(world, team) else { return };
    let may_quit = world.get::<Commander>(entity).is_some_and(|commander| commander.may_quit);
    let settings = world.resource::<Personalities>().0[team.index()].commander.clone();
    emotions::attach_emotions(world, entity, CommanderEmotions { team, settings, may_quit });
}
