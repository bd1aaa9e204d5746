//! A match's emotions and decisions as CSV: a row for each team and game second.

use std::io;
use std::path::Path;

use super::table;
use crate::base::{TeamId, Tick};
use crate::champion::Occ;
use crate::colony::Unit;
use crate::commander::emotions::{Emotion, EmotionEffects, Feelings, Journal, Stance};
use crate::commander::{Experience, Plans, Stage};
use crate::emotion::{Action, Arousal, Decision, Fear, Frustration};
use crate::files::{FileError, Output, Replaces, Sink};
use crate::game::Match;

/// What a unit can be in the middle of.
const COURSES: [Action; 12] = {
    use Action::*;
    [Work, Need, Fight, TakeCover, Flee, Charge, Retreat, Bolt, Freeze, GiveUp, Prowl, Remember]
};

/// Writes its rows as the match is played.
pub struct Trace {
    csv: csv::Writer<Sink>,
    /// The tick of the last rows.
    since: Tick,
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
        let heading = [units.join(","), COURSES.map(Action::name).join(","), commander.join(","), rest.join(",")];
        let sink = output.begin(|sink| writeln!(sink, "{}", heading.join(",")))?;
        Ok(Self { csv: csv::Writer::from_writer(sink), since: game.tick() })
    }

    /// A row for each team, as the match now stands.
    pub fn add_rows(&mut self, game: &Match) -> io::Result<()> {
        let since = std::mem::replace(&mut self.since, game.tick());
        for team in game.colony().teams.all().iter().map(|team| team.id) {
            let player = table::text(&game.info.players[team.index()].to_string());
            let who = [game.tick().to_string(), team.0.to_string(), player];
            let row = who.into_iter().chain(of_units(game, team)).chain(of_leaders(game, team, since));
            self.csv.write_record(row).map_err(table::io_error)?;
        }
        self.csv.flush()
    }
}

fn of_units(game: &Match, team: TeamId) -> impl Iterator<Item = String> {
    let (mut units, mut sums, mut courses) = (0, [0; 3], [0; COURSES.len()]);
    for entity in game.colony().entities.units().map(|entity| game.world().entity(entity)) {
        if let Ok((unit, fear, frustration, arousal, decision)) =
            entity.get_components::<(&Unit, &Fear, &Frustration, &Arousal, &Decision)>()
            && unit.team == team
        {
            units += 1;
            sums = [
                sums[0] + i64::from(fear.level),
                sums[1] + i64::from(frustration.level),
                sums[2] + arousal.thousandths().0,
            ];
            courses.iter_mut().zip(COURSES).for_each(|(count, course)| *count += u32::from(course == decision.course));
        }
    }
    let means =
        sums.map(|sum| if units == 0 { String::new() } else { format!("{:.3}", sum as f64 / f64::from(1000 * units)) });
    [units.to_string()].into_iter().chain(means).chain(courses.map(|count| count.to_string()))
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
