//! One player of an experiment, with all that was changed in it.

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::design::{Control, Variant};
use crate::colony::Rules;
use crate::files::FileKind;
use crate::game::Player;
use crate::lab::borrowed::Source;
use crate::lab::pool::{Settings, StudyFiles, StudyPlayer, Value, change_rules};

#[derive(Debug)]
pub(super) struct Entrant {
    pub label: String,
    /// Its label without the sweep.
    pub family: String,
    /// The player that it was made from.
    pub origin: String,
    pub files: StudyPlayer,
    pub swept: Settings,
    /// The rules that its matches change, by their paths within the rules.
    pub rules: Settings,
    pub changes: Vec<Change>,
    pub borrows: Option<Source>,
    /// The entrant whose control it is.
    pub control_of: Option<usize>,
}

#[derive(Debug, Serialize)]
pub(super) struct Change {
    path: String,
    old: String,
    new: String,
}

impl Control {
    fn words(self) -> &'static str {
        match self {
            Self::Blind => "blind",
            Self::Guessing => "guessing",
            Self::ShuffledMap => "shuffled map",
            Self::Constant => "constant feelings",
            Self::Timer => "feelings by a timer",
            Self::Random => "random feelings",
        }
    }

    fn setting(self) -> Option<(String, Value)> {
        let (path, on) = match self {
            Self::Blind => ("commander.reads_feelings", false),
            Self::Guessing => ("commander.guesses_feelings", true),
            Self::ShuffledMap => ("personality.units.map.shuffled", true),
            Self::Constant | Self::Timer | Self::Random => return None,
        };
        Some((path.to_owned(), Value::Switch(on)))
    }

    fn source(self) -> Option<Source> {
        match self {
            Self::Constant => Some(Source::Constant),
            Self::Timer => Some(Source::Timer),
            Self::Random => Some(Source::Random),
            Self::Blind | Self::Guessing | Self::ShuffledMap => None,
        }
    }
}

/// As it is written in a label.
pub(super) fn describe_value(path: &str, value: Value) -> String {
    format!(" {}={value}", path.split_once('.').map_or("", |(_, rest)| rest))
}

impl Entrant {
    pub fn new(
        study_files: &mut StudyFiles,
        (wanted, variant): (&str, Option<&Variant>),
        swept: Settings,
        control: Option<Control>,
    ) -> Result<Self> {
        let set = variant.into_iter().flat_map(|it| it.set.clone());
        let all: Settings = set.chain(swept.clone()).chain(control.and_then(Control::setting)).collect();
        let (of_rules, own): (Settings, Settings) = all.clone().into_iter().partition(|it| it.0.starts_with("rules."));
        let rules = of_rules.into_iter().map(|(path, value)| (path["rules.".len()..].to_owned(), value)).collect();
        let origin = variant.map_or(wanted, |it| &it.of);
        let files = study_files.add_player(origin, &own)?;
        let borrows = control.and_then(Control::source);
        ensure!(
            borrows.is_none() || files.player.commander_file().is_some() && files.traits.personality.commander.enabled,
            "{wanted} has no commander with emotions, so it can borrow none"
        );
        let mut changes = Vec::new();
        if !all.is_empty() {
            let mut usual: Rules = study_files.source(FileKind::Rules, "rules")?.parse()?;
            let mut before = serde_json::to_value(study_files.add_player(origin, &Settings::new())?.traits)?;
            before["rules"] = serde_json::to_value(&usual)?;
            change_rules(&mut usual, &rules).context("in the rules")?;
            changes.extend(all.into_iter().map(|(path, new)| {
                let old = before.pointer(&format!("/{}", path.replace('.', "/")));
                let old = old.and_then(|it| serde_json::from_value(it.clone()).ok()).unwrap_or(Value::Number(0.0));
                Change { path, old: old.to_string(), new: new.to_string() }
            }));
        }
        let name = match wanted.parse::<Player>() {
            Ok(player) if variant.is_none() => player.to_string(),
            _ => wanted.to_owned(),
        };
        let family = control.map_or(name.clone(), |control| format!("{name} ({})", control.words()));
        let label = swept.iter().fold(family.clone(), |label, (path, &value)| label + &describe_value(path, value));
        Ok(Self { label, family, origin: origin.to_owned(), files, swept, rules, changes, borrows, control_of: None })
    }
}
