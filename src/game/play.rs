//! The match itself: a world, and the schedule that steps it.

use std::collections::BTreeMap;
use std::path::Path;

use bevy_app::App;
use bevy_ecs::prelude::*;

use super::chronicle::{self, Chronicle};
use super::command::{Personalities, WasEdited, appoint};
use super::replay::Recorder;
use super::save::Snapshot;
use super::save::archive::Kind;
use super::scenario::{self, RunningScript, Tool};
use super::{Command, EmotionHistory, MatchInfo, Personality, Playback, Replay, Scenario, Setup, Viewpoint};
use crate::base::{Clock, TeamId, Tick, TickSchedule};
use crate::champion::{self, Champion, ChampionRoster, Utterance, champions_of};
use crate::colony::{self, Colony, MatchOutcome, Order, Outcome, Priority};
use crate::commander::emotions::Chat;
use crate::commander::{self, Commander, commander_of};
use crate::emotion::{self, UnitEmotion};
use crate::files::{FileError, Output};

/// The head count of a person's first swarm. A commander sets its own.
const FIRST_STAFF: u8 = 6;

pub struct Match {
    world: World,
    schedule: Schedule,
    pub info: MatchInfo,
    /// Where the camera was, if it was loaded from a save that the window wrote.
    pub viewpoint: Option<Viewpoint>,
    recording: Option<Recorder>,
}

impl Match {
    pub fn new(setup: &Setup) -> Self {
        let mut game = Self::blank(setup.info());
        let world = &mut game.world;
        colony::set_up(
            world,
            &setup.map,
            setup.rules.clone(),
            setup.seed,
            &setup.allies,
            setup.scenario().map(Scenario::townless).unwrap_or_default(),
        );
        emotion::set_up(world, setup.seats.iter().map(|seat| seat.personality.units.clone()).collect());
        world.insert_resource(Personalities(setup.seats.iter().map(|seat| seat.personality.clone()).collect()));
        world.resource_mut::<Chat>().phrasebook = setup.phrasebook.clone();
        let mut roster = setup.roster.clone();
        (0..)
            .map(TeamId)
            .zip(&setup.seats)
            .for_each(|(team, seat)| roster.set(team, seat.personality.champion.clone()));
        world.insert_resource(roster);
        world.insert_resource(Chronicle::new(setup.seats.len()));
        world.insert_resource(EmotionHistory::default());
        for (team, seat) in (0..).map(TeamId).zip(&setup.seats) {
            if let Some(doctrine) = seat.doctrine.clone() {
                appoint(world, Commander { team, doctrine, difficulty: setup.difficulty, may_quit: setup.rage_quits });
            }
        }
        setup.scenario.iter().for_each(|scenario| scenario.stage(world));
        game
    }

    /// A new match in which each person's swarm already hires all the workers that it soon has.
    pub fn for_people(setup: &Setup) -> Self {
        let mut game = Self::new(setup);
        for (team, _) in (0..).map(TeamId).zip(&setup.seats).filter(|(_, seat)| seat.player.commander.is_none()) {
            let Some(&employer) =
                Some(&game.colony().teams[team]).filter(|it| !it.is_townless).and_then(|it| it.buildings.first())
            else {
                continue;
            };
            game.give(Command::Order(team, Order::Staff { employer, wanted: FIRST_STAFF, priority: Priority::Medium }));
        }
        game
    }

    fn blank(info: MatchInfo) -> Self {
        let mut app = App::empty();
        app.add_plugins((
            TickSchedule::plugin,
            colony::plugin,
            emotion::plugin,
            commander::plugin,
            champion::plugin,
            scenario::plugin,
            chronicle::plugin,
        ))
        .init_resource::<WasEdited>();
        let mut world = std::mem::take(app.world_mut());
        let schedule = world.resource_mut::<Schedules>().remove(TickSchedule).expect("its plugin was added above");
        Self { world, schedule, info, viewpoint: None, recording: None }
    }

    pub(super) fn restore(info: MatchInfo, state: Snapshot) -> Result<Self, String> {
        let mut game = Self::blank(info);
        state.restore(&mut game.world)?;
        if game.info.players.len() == game.colony().teams.all().len() {
            Ok(game)
        } else {
            Err("the players and the teams differ in number".to_owned())
        }
    }

    /// A copy that plays on by itself, and is not recorded.
    pub fn fork(&self) -> Result<Self, String> {
        Self::restore(self.info.clone(), Snapshot::capture(&self.world))
    }

    /// Advances by one tick, whether or not somebody has won.
    pub fn step(&mut self) {
        self.world.resource_mut::<Clock>().tick += 1;
        self.schedule.run(&mut self.world);
        self.world.clear_trackers();
        if let Some(recording) = &mut self.recording {
            recording.keep_up_with(&self.world);
        }
    }

    /// Steps until somebody has won, or the tick is reached.
    pub fn run_until(&mut self, tick: Tick) {
        while self.tick() < tick && self.outcome().is_none() {
            self.step();
        }
    }

    /// It takes effect in the next tick.
    pub fn give(&mut self, command: Command) {
        let tick = self.tick();
        if let Some(recording) = &mut self.recording {
            recording.note(tick, &command);
        }
        command.apply(&mut self.world);
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// For setting a scene, as stories and tests do. A change made here is not recorded, so make it before any recording.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// For adding systems that measure a match.
    pub fn schedule(&mut self) -> &mut Schedule {
        &mut self.schedule
    }

    pub fn colony(&self) -> Colony<'_> {
        Colony::of(&self.world)
    }

    pub fn tick(&self) -> Tick {
        self.world.resource::<Clock>().tick
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.world.resource::<MatchOutcome>().0
    }

    pub fn chronicle(&self) -> &Chronicle {
        self.world.resource()
    }

    pub fn personality(&self, team: TeamId) -> &Personality {
        &self.world.resource::<Personalities>().0[team.index()]
    }

    /// The unit emotions of all teams. Where several teams have a name, it is the first one's.
    pub fn emotions(&self) -> Vec<UnitEmotion<'_>> {
        UnitEmotion::distinct(self.world.resource::<Personalities>().0.iter().flat_map(|it| it.units.all()))
    }

    /// `None` unless it is a scenario.
    pub fn script(&self) -> Option<&RunningScript> {
        self.world.get_resource()
    }

    /// Whether a person may use a tool.
    pub fn allows(&self, tool: Tool) -> bool {
        self.script().and_then(|it| it.script.tools.as_ref()).is_none_or(|tools| tools.contains(&tool))
    }

    /// Whether its files were edited, before it began or since.
    pub fn is_sandbox(&self) -> bool {
        self.info.is_sandbox || self.was_edited()
    }

    /// Whether its settings were changed on the way.
    pub fn was_edited(&self) -> bool {
        self.world.resource::<WasEdited>().0
    }

    /// `None` where a person is in charge, or nobody.
    pub fn commander(&self, team: TeamId) -> Option<&Commander> {
        self.of_commander(team)
    }

    /// A part of a team's commander, such as its `Plans` or, if it has emotions, its `Feelings`.
    pub fn of_commander<T: Component>(&self, team: TeamId) -> Option<&T> {
        self.world.get(commander_of(&self.world, team)?)
    }

    /// Each with its team.
    pub fn commanders(&self) -> impl Iterator<Item = (TeamId, EntityRef<'_>)> {
        let all = self.world.try_query::<(&Commander, Entity)>().map(|mut query| {
            query.iter(&self.world).map(|(commander, entity)| (commander.team, entity)).collect::<BTreeMap<_, _>>()
        });
        all.into_iter().flatten().map(|(team, entity)| (team, self.world.entity(entity)))
    }

    pub fn champion(&self, team: TeamId) -> Option<&Champion> {
        champions_of(&self.world).into_iter().map(|(_, champion)| champion).find(|champion| champion.team == team)
    }

    /// As the match's own files read it.
    pub fn read_advice(&self, text: &str) -> Utterance {
        Utterance::new(text, self.world.resource::<ChampionRoster>().templates.read(text))
    }

    pub fn chat(&self) -> &Chat {
        self.world.resource()
    }

    /// Of exactly the state that is saved.
    pub fn hash(&self) -> u64 {
        Snapshot::capture(&self.world).hash()
    }

    /// Refuses a place that a replay may not go, before there is anything to lose.
    pub fn replay_output(path: &Path) -> Result<Output, FileError> {
        Kind::Replay.output(path)
    }

    /// Records from here on in memory, in place of any earlier recording.
    pub fn start_recording(&mut self) {
        self.recording = Some(Recorder::in_memory(self.info.clone(), &self.world));
    }

    /// Records in memory, after a copy of `earlier` up to this moment. False if that has no snapshot of this moment.
    pub fn continue_recording(&mut self, earlier: &mut Replay) -> bool {
        let Some(bytes) = earlier.bytes_until(self.hash()) else { return false };
        self.recording = Some(Recorder::after(bytes, &self.world));
        true
    }

    /// Records in a file, each snapshot as it is taken. It takes over from a recording in memory, which goes on
    /// if the file cannot be begun.
    pub fn record_to(&mut self, output: &Output) -> Result<(), FileError> {
        let begin = || Recorder::in_memory(self.info.clone(), &self.world);
        self.recording.get_or_insert_with(begin).stream_to(output)
    }

    /// Why the recording has stopped, if it has.
    pub fn recording_fault(&self) -> Option<&FileError> {
        self.recording.as_ref()?.fault()
    }

    /// Adds a snapshot of this moment to the replay, by which a save of it finds the replay again.
    pub fn mark_recording(&mut self) {
        self.recording.iter_mut().for_each(|recording| recording.mark(&self.world));
    }

    /// Brings the replay up to this moment. It goes on if more is played.
    pub fn close_recording(&mut self) -> Result<(), FileError> {
        self.recording.as_mut().map_or(Ok(()), |recording| recording.close(&self.world))
    }

    /// What has been recorded so far.
    pub fn replay(&mut self) -> Result<Playback, FileError> {
        self.close_recording()?;
        let recording = self.recording.as_ref().ok_or(FileError::new(&self.info.map, "was not recorded"))?;
        Playback::new(recording.read_back()?)
    }
}

/// Some ways of quitting give no other warning. After a panic, the match may be half way through a tick.
impl Drop for Match {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            _ = self.close_recording();
        }
    }
}
