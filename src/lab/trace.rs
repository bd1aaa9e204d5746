//! A match's emotions and decisions as CSV: a row for each team and game second.

use anyhow::Result;

use super::table;
use crate::base::{TICKS_PER_SECOND, TeamId, Tick};
use crate::champion::Occ;
use crate::colony::Unit;
use crate::commander::temper::{Emotion, Feelings, Journal, Stance, Sway};
use crate::commander::{Experience, Plans, Stage};
use crate::emotion::{Action, Arousal, Decision, Fear, Frustration};
use crate::game::Match;

/// What a unit can be in the middle of.
const COURSES: [Action; 12] = {
    use Action::*;
    [Work, Need, Fight, TakeCover, Flee, Charge, Retreat, Bolt, Freeze, GiveUp, Prowl, Remember]
};

/// Plays on to a tick, as [`Match::run_until`] does.
pub fn run_until(game: &mut Match, end: Tick) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    let commander = Emotion::ALL.map(|emotion| format!("commander_{}", emotion.name()));
    let heading = ["tick", "team", "player", "units", "fear", "frustration", "arousal"]
        .into_iter()
        .chain(COURSES.map(Action::name));
    let rest = ["stance", "army", "champion", "champion_hope", "champion_fear", "events"];
    csv.write_record(heading.chain(commander.iter().map(String::as_str)).chain(rest))?;
    while game.tick() < end && game.outcome().is_none() {
        let since = game.tick();
        game.run_until(((since / TICKS_PER_SECOND + 1) * TICKS_PER_SECOND).min(end));
        for team in game.colony().teams.all().iter().map(|team| team.id) {
            let who = [
                game.tick().to_string(),
                team.0.to_string(),
                table::text(&game.billing.players[team.index()].to_string()),
            ];
            csv.write_record(who.into_iter().chain(of_units(game, team)).chain(of_leaders(game, team, since)))?;
        }
    }
    Ok(csv.into_inner()?)
}

fn of_units(game: &Match, team: TeamId) -> impl Iterator<Item = String> {
    let (mut units, mut sums, mut courses) = (0, [0; 3], [0; COURSES.len()]);
    for entity in game.colony().roster.units().map(|entity| game.world().entity(entity)) {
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
    let stance = game.of_commander::<Sway>(team).and_then(|sway| sway.stance).map(|stance| match stance {
        Stance::Aggressive => "aggressive",
        Stance::Passive => "passive",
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
