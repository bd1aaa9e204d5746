//! The campaign's file: its cast, and its missions with their briefings.

use std::collections::BTreeMap;

use super::{Scenario, Setup};
use crate::commander::emotions::Emotion;
use crate::files::{Checker, FileError, FileKind, Library, Source, did_you_mean, settings};

const MOST_MISSIONS: usize = 100;
const MOST_LINES: usize = 12;
const LONGEST_LINE: usize = 600;

settings! {
    pub struct Campaign {
        /// Its title.
        name: String = String::new();
        /// Everyone who speaks, by name.
        cast: BTreeMap<String, Speaker> = BTreeMap::new();
        /// In order.
        missions: Vec<Mission> = Vec::new();
    } and check_parts
}

settings! {
    pub struct Speaker {
        /// Who this is, in a few words.
        about: String = String::new();
        /// The team whose colour the portrait has.
        team: u8 = 0, in 0..=11;
    }
}

settings! {
    pub struct Mission {
        /// A scenario's name.
        scenario: String = String::new();
        /// Its place on the map of missions, in hundredths from the top left.
        at: [u8; 2] = [50, 50], in 0..=100;
        /// What is said before it,
        briefing: Vec<Speech> = Vec::new();
        /// after a win,
        won: Vec<Speech> = Vec::new();
        /// and after a loss.
        lost: Vec<Speech> = Vec::new();
    }
}

settings! {
    pub struct Speech {
        /// One of the cast.
        who: String = String::new();
        /// What the face shows. With none, it is calm.
        mood: Option<Emotion> = None;
        /// The words.
        say: String = String::new();
    }
}

impl Mission {
    /// A shipped mission is played with the built-in files, so that no edit to the rules or a personality spoils it.
    fn files<'a>(&self, library: &'a Library) -> &'a Library {
        static BUILT_IN: Library = Library::BUILT_IN;
        let name = self.scenario.to_lowercase();
        let is_shipped = BUILT_IN.names(FileKind::Scenarios).contains(&name);
        if is_shipped && !library.is_edited(FileKind::Scenarios, &name) { &BUILT_IN } else { library }
    }

    pub fn load(&self, library: &Library) -> Result<Scenario, FileError> {
        Scenario::load(self.files(library), &self.scenario).map(|(scenario, _)| scenario)
    }

    pub fn set_up(&self, library: &Library) -> anyhow::Result<Setup> {
        Setup::of_scenario(self.files(library), self.load(library)?, &[], true)
    }
}

impl Campaign {
    pub fn load(library: &Library) -> Result<Self, FileError> {
        library.source(FileKind::Rules, "campaign")?.parse()
    }

    /// It also reads each mission's scenario.
    pub fn review(library: &Library, source: &Source) -> Result<Vec<FileError>, FileError> {
        let check = |campaign: &Self, checker: &mut Checker| {
            checker.each("missions", &campaign.missions, |mission, checker| match mission.load(library) {
                Ok(it) if it.players.iter().any(|player| player.commander.is_none()) => {}
                Ok(_) => checker.refuse("scenario", "has no side whose player is `human`"),
                Err(fault) => checker.refuse("scenario", fault),
            })
        };
        source.review(check).map(|(_, warnings)| warnings)
    }

    /// The place of the mission that has this scenario.
    pub fn find(&self, scenario: &str) -> Option<usize> {
        self.missions.iter().position(|mission| mission.scenario.eq_ignore_ascii_case(scenario))
    }

    fn check_parts(&self, checker: &mut Checker) {
        checker.at_most("missions", self.missions.len(), MOST_MISSIONS);
        if self.missions.is_empty() {
            checker.refuse("missions", "is empty; a campaign needs one");
        }
        checker.each("missions", &self.missions, |mission, checker| {
            if mission.scenario.is_empty() || FileKind::Scenarios.is_path(&mission.scenario) {
                checker.refuse("scenario", "must be the name of a file in scenarios/, without its ending");
            } else if self.missions.iter().filter(|it| it.scenario.eq_ignore_ascii_case(&mission.scenario)).count() > 1
            {
                checker.refuse("scenario", "is given to two missions");
            }
            for (field, lines) in [("briefing", &mission.briefing), ("won", &mission.won), ("lost", &mission.lost)] {
                checker.at_most(field, lines.len(), MOST_LINES);
                checker.each(field, lines, |Speech { who, say, .. }, checker| {
                    checker.at_most("say", say.chars().count(), LONGEST_LINE);
                    if !self.cast.contains_key(who) {
                        let hint = did_you_mean(who, self.cast.keys().map(String::as_str));
                        checker.refuse("who", format!("nobody in the cast is called `{who}`{hint}"));
                    }
                });
            }
        });
    }
}
