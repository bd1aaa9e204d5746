//! Turning saved files into commands for a running match.

use serde::Serialize;

use super::{Command, Match, Personality};
use crate::base::TeamId;
use crate::champion::{ChampionRoster, Character, Repertoire};
use crate::colony::Rules;
use crate::files::{FileError, FileKind, Library, Source, Validate, Watch, describe_changes};

/// The changes that a notice spells out before it counts the rest.
const CHANGES_SHOWN: usize = 3;

/// Watches the rules, the chat lines, the champions' files, and each team's personality and commander.
#[derive(Debug)]
pub struct LiveFiles {
    library: Library,
    watches: Vec<(Watch, Vec<Use>)>,
}

#[derive(Debug)]
enum Use {
    Repertoire,
    Advice,
    Character(String),
    Rules,
    Chat,
    Personality(TeamId),
    Commander(TeamId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The files are as in [`FileError::file`], so it also says that an earlier error in any of them is mended.
    Applied { file: String, parents: Vec<String>, changes: String },
    /// The match keeps its last good values.
    Refused(FileError),
}

impl LiveFiles {
    /// Only saves made from now on count, so a loaded match keeps the values that it was saved with.
    pub fn new(library: Library, game: &Match) -> Self {
        let shared =
            [("rules", Use::Rules), ("chat", Use::Chat), ("repertoire", Use::Repertoire), ("advice", Use::Advice)];
        let mut wanted: Vec<_> =
            shared.into_iter().map(|(name, purpose)| ((FileKind::Rules, name), vec![purpose])).collect();
        let characters = game.world().resource::<ChampionRoster>().characters.keys();
        wanted
            .extend(characters.map(|name| ((FileKind::Champions, name.as_str()), vec![Use::Character(name.clone())])));
        for (team, player) in (0..).map(TeamId).zip(&game.info.players) {
            let commander = player.commander_file().map(|name| ((FileKind::Commanders, name), Use::Commander(team)));
            for (file, purpose) in
                commander.into_iter().chain([((FileKind::Personalities, &*player.personality), Use::Personality(team))])
            {
                match wanted.iter_mut().find(|(other, _)| *other == file) {
                    Some((_, uses)) => uses.push(purpose),
                    None => wanted.push((file, vec![purpose])),
                }
            }
        }
        let watches =
            wanted.into_iter().map(|((file_kind, name), uses)| (Watch::new(&library, file_kind, name), uses)).collect();
        Self { library, watches }
    }

    /// Call it a few times a second: a save is applied on the second call that finds it.
    pub fn poll(&mut self, game: &mut Match) -> Vec<Notice> {
        let saved = self.watches.iter_mut().filter_map(|(watch, uses)| Some((watch.poll(&self.library)?, uses)));
        let notices = saved.map(|(source, uses)| {
            let source = source?;
            let changes: Vec<Vec<String>> =
                uses.iter().map(|purpose| apply(&source, purpose, game, &self.library)).collect::<Result<_, _>>()?;
            let parents = source.lineage().skip(1).map(|parent| parent.name.clone()).collect();
            Ok(Notice::Applied { file: source.name, parents, changes: summarise(&changes[0]) })
        });
        notices.map(|notice| notice.unwrap_or_else(Notice::Refused)).collect()
    }
}

fn apply(source: &Source, purpose: &Use, game: &mut Match, library: &Library) -> Result<Vec<String>, FileError> {
    fn replace<T: Serialize>(old: &T, new: T, command: impl FnOnce(Box<T>) -> Command) -> (Vec<String>, Command) {
        (describe_changes(old, &new), command(Box::new(new)))
    }
    let roster = game.world().resource::<ChampionRoster>();
    let (changes, command) = match *purpose {
        Use::Rules => {
            let mut rules: Rules = source.parse()?;
            if let Some(changes) = game.script().and_then(|it| it.script.rule_changes.as_deref()) {
                rules = Source::new("the scenario's rules", changes).review_over(&rules.tree(), |_, _| {})?.0;
            }
            replace(game.colony().rules, rules, Command::SetRules)
        }
        Use::Chat => replace(&game.chat().phrasebook, source.parse()?, Command::SetPhrasebook),
        Use::Repertoire => replace(&roster.repertoire, Repertoire::read(source)?, Command::SetRepertoire),
        Use::Advice => replace(&roster.templates, source.parse()?, Command::SetTemplates),
        Use::Character(ref name) => {
            let Some(old) = roster.characters.get(name) else { return Ok(Vec::new()) };
            replace(old, Character::read(source, &roster.repertoire)?, |new| Command::SetCharacter(name.clone(), new))
        }
        Use::Personality(team) => {
            let new = Personality::read(source, &library.names(FileKind::Champions))?;
            replace(game.personality(team), new, |new| Command::SetPersonality(team, new))
        }
        Use::Commander(team) => {
            let Some(commander) = game.commander(team) else { return Ok(Vec::new()) };
            replace(&commander.doctrine, source.parse()?, |new| Command::SetCommander(team, new, commander.difficulty))
        }
    };
    if !changes.is_empty() {
        game.give(command);
    }
    Ok(changes)
}

fn summarise(changes: &[String]) -> String {
    match changes.len() {
        0 => "no value changed".to_owned(),
        1..=CHANGES_SHOWN => changes.join(", "),
        count => format!("{}, and {} more", changes[..CHANGES_SHOWN].join(", "), count - CHANGES_SHOWN),
    }
}
