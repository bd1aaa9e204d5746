//! What happened in each tick, kept until whoever follows the match asks for it.

use bevy_ecs::message::Message;

use crate::base::{TeamId, Tick};
use crate::champion::{ChampionLog, LogKind};
use crate::colony::{Fact, Facts};
use crate::commander::emotions::{Journal, Note};
use crate::commander::{Experience, Switch};
use crate::emotion::{Groups, Levers, Objection, Onset, Pull, Rout, Signals};
use crate::game::{Match, Moment};

/// These are not filtered by fog. Whoever shows one asks a [`TeamView`](super::TeamView) first.
#[derive(Message, Clone, Debug)]
pub struct MatchEvent {
    pub tick: Tick,
    pub kind: EventKind,
}

#[derive(Clone, Debug)]
pub enum EventKind {
    Fact(Fact),
    Moment(Moment),
    /// A unit began to act on a feeling.
    Reaction(Onset),
    Rout(Rout),
    Pull(Pull),
    /// A lever could not work.
    Objection(TeamId, Objection),
    /// Something stirred or swayed a commander.
    Note(TeamId, Note),
    /// A commander changed its profile.
    Switch(TeamId, Switch),
    /// A scenario's message, with its speaker's name if it has one.
    Announcement {
        who: String,
        line: String,
    },
    /// What a champion did or said, in words.
    Champion(TeamId, LogKind, String),
}

/// Adds those of the tick that has just been played.
pub(super) fn collect(game: &Match, events: &mut Vec<MatchEvent>) {
    let (world, tick) = (game.world(), game.tick());
    let mut add = |kind| events.push(MatchEvent { tick, kind });
    world.resource::<Facts>().iter().for_each(|&fact| add(EventKind::Fact(fact)));
    let moments = game.chronicle().moments.iter().rev().take_while(|moment| moment.tick == tick);
    moments.for_each(|&moment| add(EventKind::Moment(moment)));
    world.resource::<Signals>().onsets().iter().for_each(|&onset| add(EventKind::Reaction(onset)));
    world.resource::<Groups>().routs().iter().for_each(|&rout| add(EventKind::Rout(rout)));
    world.resource::<Levers>().pulls().iter().for_each(|&pull| add(EventKind::Pull(pull)));
    world.resource::<Levers>().objections().iter().for_each(|&(team, why)| add(EventKind::Objection(team, why)));
    let said = game.script().into_iter().flat_map(|it| it.messages());
    // Those from before the first tick come with it.
    said.filter(|&(when, _)| when.max(1) == tick)
        .for_each(|(_, it)| add(EventKind::Announcement { who: it.who.clone(), line: it.line() }));
    let lines = &world.resource::<ChampionLog>().lines;
    for (_, team, line, kind) in lines.range(lines.partition_point(|&(when, ..)| when < tick)..).cloned() {
        add(EventKind::Champion(team, kind, line));
    }
    for (team, commander) in game.commanders() {
        let switch = commander.get::<Experience>().and_then(|it| it.switches.last()).filter(|it| it.tick == tick);
        switch.into_iter().for_each(|switch| add(EventKind::Switch(team, switch.clone())));
        let notes = commander.get::<Journal>().into_iter().flat_map(|journal| journal.notes.iter().rev());
        notes.take_while(|(when, _)| *when == tick).for_each(|(_, note)| add(EventKind::Note(team, note.clone())));
    }
}
