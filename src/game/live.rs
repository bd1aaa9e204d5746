//! Turning saved files into commands for a running match.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Command, Match, Personality};
use crate::base::TeamId;
use crate::colony::Rules;
use crate::commander::Doctrine;
use crate::files::{FileError, Library, Shelf, Source, Validate, Watch, describe_changes};

/// The changes that a notice spells out before it counts the rest.
const CHANGES_SHOWN: usize = 3;

/// Watches the rules, the chat lines, and each team's personality and commander.
#[derive(Debug)]
pub struct LiveFiles {
    library: Library,
    watches: Vec<(Watch, Vec<Use>)>,
}

#[derive(Clone, Copy, Debug)]
enum Use {
    Rules,
    Chat,
    Personality(TeamId),
    Commander(TeamId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// `file` is as in [`FileError::file`], so it also says that an earlier error there is mended.
    Applied { file: String, changes: String },
    /// The match keeps its last good values.
    Refused(FileError),
}

impl LiveFiles {
    /// Only saves made from now on count, so a loaded match keeps the values that it was saved with.
    pub fn new(library: Library, game: &Match) -> Self {
        let mut wanted = vec![((Shelf::Rules, "rules"), vec![Use::Rules]), ((Shelf::Rules, "chat"), vec![Use::Chat])];
        for (team, player) in (0..).map(TeamId).zip(&game.billing.players) {
            let commander = player.commander.as_deref().map(|name| ((Shelf::Commanders, name), Use::Commander(team)));
            for (file, purpose) in
                commander.into_iter().chain([((Shelf::Personalities, &*player.personality), Use::Personality(team))])
            {
                match wanted.iter_mut().find(|(other, _)| *other == file) {
                    Some((_, uses)) => uses.push(purpose),
                    None => wanted.push((file, vec![purpose])),
                }
            }
        }
        let watches =
            wanted.into_iter().map(|((shelf, name), uses)| (Watch::new(&library, shelf, name), uses)).collect();
        Self { library, watches }
    }

    /// Call it a few times a second: a save is applied on the second call that finds it.
    pub fn poll(&mut self, game: &mut Match) -> Vec<Notice> {
        let saved = self.watches.iter_mut().filter_map(|(watch, uses)| Some((watch.poll(&self.library)?, uses)));
        let notices = saved.map(|(source, uses)| {
            let source = source?;
            let changes: Vec<Vec<String>> =
                uses.iter().map(|&purpose| apply(&source, purpose, game)).collect::<Result<_, _>>()?;
            Ok(Notice::Applied { file: source.name, changes: summarise(&changes[0]) })
        });
        notices.map(|notice| notice.unwrap_or_else(Notice::Refused)).collect()
    }
}

fn apply(source: &Source, purpose: Use, game: &mut Match) -> Result<Vec<String>, FileError> {
    fn compare<T: DeserializeOwned + Serialize + Validate>(
        source: &Source,
        old: &T,
    ) -> Result<(Box<T>, Vec<String>), FileError> {
        let new: T = source.parse()?;
        let changes = describe_changes(old, &new);
        Ok((Box::new(new), changes))
    }
    let (command, changes) = match purpose {
        Use::Rules => {
            compare::<Rules>(source, game.colony().rules).map(|(new, changes)| (Command::SetRules(new), changes))?
        }
        Use::Chat => {
            let (new, changes) = compare(source, &game.chat().phrasebook)?;
            (Command::SetPhrasebook(new), changes)
        }
        Use::Personality(team) => {
            let (new, changes) = compare::<Personality>(source, game.personality(team))?;
            (Command::SetPersonality(team, new), changes)
        }
        Use::Commander(team) => {
            let Some(commander) = game.commander(team) else { return Ok(Vec::new()) };
            let (new, changes) = compare::<Doctrine>(source, &commander.doctrine)?;
            (Command::SetCommander(team, new, commander.difficulty), changes)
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
