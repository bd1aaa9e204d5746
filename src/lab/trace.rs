//! A match's emotions and decisions as CSV: a row for each team and game second.

use std::io;
use std::path::Path;

use super::table;
use crate::base::{TeamId, Tick};
use crate::champion::Occ;
use crate::colony::Unit;
use crate::commander::emotions::{Emotion, EmotionEffects, Feelings, Journal, Stance};
use crate::commander::{Experience, Plans, Stage};
use crate::emotion::{Action, Arousal, Decision, Dread, Groups, Levels, UnitEmotion, UnitEmotionSettings};
use crate::files::{FileError, Output, Replaces, Sink};
use crate::game::Match;

/// What a unit can be in the middle of.
const COURSES: [Action; 12] = {
    use Action::*;
    [Work, Need, Fight, TakeCover, Flee, Charge, Retreat, Bolt, Freeze, GiveUp, Prowl, Remember]
};

/// Their columns come after `events`, so that the others keep their places.
const LATER_COURSES: [Action; 8] = {
    use Action::*;
    [DownTools, Aid, Gather, StepBack, GiveWay, Pursue, Harry, Dine]
};

/// Writes its rows as the match is played.
pub struct Trace {
    csv: csv::Writer<Sink>,
    /// The tick of the last rows.
    since: Tick,
    /// The defined emotions that have a column.
    emotions: Vec<String>,
}

impl Trace {
    /// Refuses a place that a trace may not go, before there is anything to lose.
    pub fn output(path: &Path) -> Result<Output, FileError> {
        Output::check(path, Replaces::OwnKind { noun: "trace", start: b"tick,team,player," })
    }

    pub fn begin(output: &Output, game: &Match) -> Result<Self, FileError> {
        let commander = Emotion::ALL.map(|emotion| format!("commander_{}", emotion.name()));
        let units = ["tick", "team", "player", "units", "fear", "frustration", "arousal"];
        let rest = ["stance", "army", "champion", "champion_hope", "champion_fear", "events"];
        let fixed = units.into_iter().chain(COURSES.map(Action::name)).map(String::from).chain(commander);
        let later = LATER_COURSES.map(Action::name).into_iter().chain(["deliveries", "banner", "routs", "dread"]);
        let mut headings: Vec<String> = fixed.chain(rest.into_iter().chain(later).map(String::from)).collect();
        let defined = game.emotions().into_iter().filter(|emotion| emotion.spec().is_some());
        let emotions: Vec<String> = defined.map(|emotion| emotion.name.to_owned()).collect();
        emotions.iter().for_each(|name| _ = table::add_heading(&mut headings, &[], name));
        let sink = output.begin(|sink| {
            let mut csv = csv::Writer::from_writer(sink);
            csv.write_record(&headings).map_err(table::io_error).and_then(|()| csv.flush())
        })?;
        Ok(Self { csv: csv::Writer::from_writer(sink), since: game.tick(), emotions })
    }

    /// A row for each team, as the match now stands.
    pub fn add_rows(&mut self, game: &Match) -> io::Result<()> {
        let since = std::mem::replace(&mut self.since, game.tick());
        for team in game.colony().teams.all().iter().map(|team| team.id) {
            let player = table::text(&game.info.players[team.index()].to_string());
            let who = [game.tick().to_string(), team.0.to_string(), player];
            let units = Units::of(game, team);
            let row = who.into_iter().chain(units.columns()).chain(of_leaders(game, team, since));
            let row = row
                .chain(LATER_COURSES.map(|it| units.count(it)))
                .chain(of_morale(game, team))
                .chain(self.emotions.iter().map(|name| units.mean_of(name)));
            self.csv.write_record(row).map_err(table::io_error)?;
        }
        self.csv.flush()
    }
}

/// One team's.
struct Units<'a> {
    settings: &'a UnitEmotionSettings,
    minds: Vec<(Levels<'a>, &'a Arousal, &'a Decision)>,
}

impl<'a> Units<'a> {
    fn of(game: &'a Match, team: TeamId) -> Self {
        let units = game.colony().entities.units().map(|entity| game.world().entity(entity));
        let minds = units.filter_map(|unit| unit.get_components::<(&Unit, (Levels, &Arousal, &Decision))>().ok());
        Self {
            settings: &game.personality(team).units,
            minds: minds.filter(|(unit, _)| unit.team == team).map(|(_, mind)| mind).collect(),
        }
    }

    fn columns(&self) -> impl Iterator<Item = String> {
        let arousal = self.mean(self.minds.iter().map(|(_, arousal, _)| arousal.thousandths().0).sum());
        [self.minds.len().to_string(), self.mean_of("fear"), self.mean_of("frustration"), arousal]
            .into_iter()
            .chain(COURSES.map(|it| self.count(it)))
    }

    fn count(&self, course: Action) -> String {
        self.minds.iter().filter(|(.., decision)| decision.course.name() == course.name()).count().to_string()
    }

    fn mean_of(&self, emotion: &str) -> String {
        let sum = |emotion: UnitEmotion| self.minds.iter().map(|&(levels, ..)| i64::from(emotion.level(levels))).sum();
        self.settings.named(emotion).map(|emotion| self.mean(sum(emotion))).unwrap_or_default()
    }

    fn mean(&self, thousandths: i64) -> String {
        if self.minds.is_empty() {
            String::new()
        } else {
            format!("{:.3}", thousandths as f64 / (1000 * self.minds.len()) as f64)
        }
    }
}

/// The banner is that of its largest group, and the dread that of its worst place.
fn of_morale(game: &Match, team: TeamId) -> [String; 4] {
    let (colony, groups) = (game.colony(), game.world().resource::<Groups>());
    let largest = groups.all.iter().filter(|group| group.team == team).max_by_key(|group| group.size);
    let dread = game.world().resource::<Dread>().places(team, colony.torus).map(|(_, level)| level).max();
    [
        colony.teams[team].tally.deliveries.to_string(),
        largest.map(|group| group.banner.name().to_lowercase()).unwrap_or_default(),
        groups.rout_count(team).to_string(),
        format!("{:.3}", f64::from(dread.unwrap_or(0)) / 1000.0),
    ]
}

fn of_leaders(game: &Match, team: TeamId, since: Tick) -> impl Iterator<Item = String> {
    let feelings = game.of_commander::<Feelings>(team);
    let emotions = Emotion::ALL.map(|emotion| feelings.map(|it| it.of(emotion).to_string()));
    let stance =
        game.of_commander::<EmotionEffects>(team).and_then(|emotion_effects| emotion_effects.stance).map(|stance| {
            match stance {
                Stance::Aggressive => "aggressive",
                Stance::Passive => "passive",
            }
        });
    let army = game.of_commander::<Plans>(team).map(|plans| match plans.campaign.stage {
        Stage::Home => "home",
        Stage::Gathering(_) => "gathering",
        Stage::Assault(_) => "assault",
        Stage::Retreat(_) => "retreat",
    });
    let mind = game.champion(team).map(|champion| &champion.mind);
    let prospects = [Occ::Hope, Occ::Fear].map(|emotion| mind.map(|mind| mind.affect.of(emotion).to_string()));
    let notes = game.of_commander::<Journal>(team).into_iter().flat_map(|journal| &journal.notes);
    let switches = game.of_commander::<Experience>(team).into_iter().flat_map(|it| &it.switches);
    let events =
        notes.map(|(tick, note)| (*tick, note.to_string())).chain(switches.map(|it| (it.tick, it.to_string())));
    let events: Vec<String> = events.filter(|&(tick, _)| tick > since).map(|(_, words)| words).collect();
    let words = [stance, army, mind.map(|mind| mind.name())].map(|word| word.map(table::text));
    emotions
        .into_iter()
        .chain(words)
        .chain(prospects)
        .map(Option::unwrap_or_default)
        .chain([table::text(&events.join("; "))])
}
