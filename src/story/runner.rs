//! Counsel mode: the stage manager sets each episode of a story on a real map, watches, steps in
//! when a cue calls for it, and ends the episode. Between episodes the player gives advice.

use anyhow::{Context, Error, Result, ensure};
use serde::Serialize;

use super::{Cue, Ending, Episode, Interlude, Part, Story};
use crate::base::{Cell, Clock, Dice, Purpose, TICKS_PER_SECOND, TeamId, Tick, UnitId};
use crate::champion::{Champion, ChampionLog, ChampionRoster, Fact, Mind, Repertoire, champions_of};
use crate::colony::{Unit, UnitKind};
use crate::files::{FileKind, Library};
use crate::game::scenario::PlacedUnits;
use crate::game::{Match, Player, Scenario, Setup};
use crate::map;

/// An episode runs on for this long after it is decided, so that the characters can react.
const CURTAIN: Tick = 5 * TICKS_PER_SECOND;

pub struct StoryRunner {
    pub seed: u64,
    pub story: Story,
    setup: Setup,
    /// The cast's minds as they last left the stage.
    pub(super) minds: Vec<Mind>,
    game: Match,
    cues: Vec<Cue>,
    ends_at: Tick,
    /// The episodes so far, the one on stage included.
    pub told: Vec<EpisodeLog>,
}

#[derive(Clone, Debug, Serialize)]
pub struct EpisodeLog {
    pub title: String,
    pub events: Vec<String>,
    /// The one after it.
    #[serde(flatten)]
    pub interlude: Interlude,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoryPhase {
    Episode,
    Interlude,
    Over,
}

impl StoryRunner {
    /// With the first episode on stage.
    pub fn new(library: &Library, story: Story, seed: u64) -> Result<Self> {
        let players = [(); 2].map(|()| Player::person(&story.personality));
        let stage = match &story.set {
            Some(set) => {
                Scenario::bare(set.size, &set.ground, &players).map_err(Error::msg).context("the story's set")?
            }
            None => Scenario::on(map::load(library, &story.map).context("the story's map")?.map, &players),
        };
        for Part { who, at: [x, y], home, .. } in story.episodes.iter().flat_map(|episode| &episode.parts) {
            for Cell { x, y } in [Cell::new(*x, *y)].into_iter().chain(*home) {
                ensure!(
                    stage.map.torus().holds(Cell::new(x, y)),
                    "{who} has a place at ({x}, {y}), which is off the map"
                );
            }
        }
        let mut setup = Setup::of_scenario(library, stage, &[], false)?;
        setup.set_advice(library.source(FileKind::Rules, "advice")?.parse()?);
        (setup.seed, setup.rules.start.workers, setup.rules.start.explorers, setup.rules.births.mix) =
            (seed, 0, 0, [0; 3]);
        Ok(Self::begin(story, setup))
    }

    fn begin(story: Story, setup: Setup) -> Self {
        let minds = story.cast.iter().map(|character| Mind::new(character, &Repertoire::default())).collect();
        let mut runner = Self {
            seed: setup.seed,
            game: Match::new(&setup),
            story,
            setup,
            minds,
            cues: Vec::new(),
            ends_at: 0,
            told: Vec::new(),
        };
        runner.set_stage();
        runner
    }

    /// The same story and seed, from the start.
    pub(super) fn anew(&self) -> Self {
        Self::begin(self.story.clone(), self.setup.clone())
    }

    pub fn game(&self) -> &Match {
        &self.game
    }

    pub fn episode(&self) -> &Episode {
        &self.story.episodes[self.told.len() - 1]
    }

    /// The one who asks for advice.
    pub fn hero(&self) -> &Mind {
        &self.minds[0]
    }

    pub fn phase(&self) -> StoryPhase {
        match (self.game.tick() < self.ends_at, self.told.len() < self.story.episodes.len()) {
            (true, _) => StoryPhase::Episode,
            (false, true) => StoryPhase::Interlude,
            (false, false) => StoryPhase::Over,
        }
    }

    fn set_stage(&mut self) {
        let episode = self.story.episodes[self.told.len()].clone();
        let mut setup = self.setup.clone();
        setup.seed = Dice::new(Clock { seed: setup.seed, tick: 0 }, self.told.len() as u32, Purpose::Champion).roll();
        self.game = Match::new(&setup);
        self.game.world_mut().resource_mut::<ChampionRoster>().is_story = true;
        let falls = self.story.cast.iter().map(|character| Story::fall_of(&character.name));
        let undone = falls.chain(self.story.afresh.clone()).map(|fact| Fact { holds: false, ..fact });
        let facts: Vec<Fact> = undone.chain(episode.facts).collect();
        self.minds.iter_mut().for_each(|mind| facts.iter().for_each(|fact| mind.beliefs.learn(fact)));
        episode.parts.iter().for_each(|part| self.enter(part));
        (self.cues, self.ends_at) = (episode.cues, episode.seconds * TICKS_PER_SECOND);
        let events = [episode.opening].into_iter().filter(|opening| !opening.is_empty()).collect();
        self.told.push(EpisodeLog { title: episode.title, events, interlude: Interlude::default() });
    }

    fn enter(&mut self, part: &Part) {
        let (team, cell) = (TeamId(part.side), Cell::new(part.at[0], part.at[1]));
        let Some(mind) = self.minds.iter().find(|mind| mind.name() == part.who).cloned() else { return };
        let Some(&unit) = self.bring_on(team, UnitKind::Warrior, 1, cell, part.skill).first() else { return };
        let mut champion = Champion::new(team, unit, mind);
        champion.band = self.bring_on(team, UnitKind::Warrior, part.band, cell, part.skill);
        self.bring_on(team, UnitKind::Worker, part.workers, cell, 0);
        let colony = self.game.colony();
        let home = if self.story.set.is_some() { cell } else { colony.torus.shift(colony.teams[team].start, (2, 2)) };
        (champion.landmarks.home, champion.landmarks.post) = (part.home.unwrap_or(home), Some(cell));
        champion.cast_rival.clone_from(&part.rival);
        self.game.world_mut().spawn(champion);
    }

    fn bring_on(&mut self, team: TeamId, kind: UnitKind, count: u8, near: Cell, skill: u8) -> Vec<UnitId> {
        PlacedUnits { skill, ..PlacedUnits::new(kind, near, count.into()) }.place(self.game.world_mut(), team)
    }

    /// One tick of the episode on stage; nothing in an interlude.
    pub fn step(&mut self) {
        if self.phase() != StoryPhase::Episode {
            return;
        }
        self.watch();
        self.game.step();
        let lines = std::mem::take(&mut self.game.world_mut().resource_mut::<ChampionLog>().lines);
        lines.into_iter().for_each(|(_, _, line, _)| self.tell(line));
        if self.phase() != StoryPhase::Episode {
            self.watch();
            for (_, champion) in champions_of(self.game.world()) {
                self.minds
                    .iter_mut()
                    .filter(|mind| mind.name() == champion.mind.name())
                    .for_each(|mind| *mind = champion.mind.clone());
            }
            let (signs, dice) = (&self.story.went_well, &mut self.dice());
            let went_well = (!signs.is_empty()).then(|| self.minds[0].beliefs.any(signs));
            let report = self.minds[0].report(went_well, dice).filter(|_| self.phase() == StoryPhase::Interlude);
            self.told.last_mut().into_iter().zip(report).for_each(|(told, it)| told.interlude.report = Some(it.answer));
            self.minds.iter_mut().for_each(Mind::leave_scene);
            self.pass_half_the_interlude();
        }
    }

    /// The advice is given in the middle, once the first sting has gone.
    fn pass_half_the_interlude(&mut self) {
        self.minds.iter_mut().for_each(|mind| mind.pass_time(self.story.interlude * TICKS_PER_SECOND / 2));
    }

    fn tell(&mut self, line: String) {
        self.told.last_mut().into_iter().filter(|_| !line.is_empty()).for_each(|told| told.events.push(line.clone()));
    }

    fn watch(&mut self) {
        let (world, now) = (self.game.world(), self.game.tick());
        let cast = champions_of(world);
        let Some(&(entity, hero)) = cast.iter().find(|(_, it)| it.mind.name() == self.hero().name()) else { return };
        let is_down =
            |champion: &Champion| world.get::<Unit>(self.game.colony().entities.unit(champion.unit)).is_none();
        let falls =
            cast.iter().filter(|(_, it)| is_down(it)).map(|(_, it)| (it.mind.name(), Story::fall_of(it.mind.name())));
        let falls = falls.filter(|(_, fall)| !hero.mind.beliefs.holds(fall));
        let mut given: Vec<Cue> = falls
            .map(|(name, fall)| Cue {
                tell: format!("{name} is struck down, and carried off."),
                facts: vec![fall],
                ..Cue::default()
            })
            .collect();
        if !given.is_empty() || hero.mind.beliefs.any(&self.episode().ends_when) {
            self.ends_at = self.ends_at.min(now + CURTAIN);
        }
        given.extend(
            self.cues.extract_if(.., |cue| now >= cue.after * TICKS_PER_SECOND && hero.mind.beliefs.all(&cue.when)),
        );
        let (team, post, skill) = (
            hero.team,
            hero.landmarks.post.unwrap_or_default(),
            self.episode().parts.iter().find(|part| part.who == hero.mind.name()).map_or(1, |part| part.skill),
        );
        for cue in given {
            let recruits = self.bring_on(team, UnitKind::Warrior, cue.reinforce, post, skill);
            let world = self.game.world_mut();
            world.get_mut::<Champion>(entity).into_iter().for_each(|mut hero| hero.band.extend(&recruits));
            for mut champion in world.query::<&mut Champion>().iter_mut(world) {
                cue.facts.iter().for_each(|fact| champion.mind.beliefs.learn(fact));
            }
            self.tell(cue.tell);
        }
    }

    /// Ends an interlude, and sets the next episode.
    pub fn go_on(&mut self) {
        if self.phase() == StoryPhase::Interlude {
            self.fall_silent();
            self.pass_half_the_interlude();
            self.set_stage();
        }
    }

    /// As things stand.
    pub fn ending(&self) -> &Ending {
        let endings = &self.story.endings;
        endings.iter().find(|ending| self.hero().beliefs.all(&ending.when)).unwrap_or(&endings[endings.len() - 1])
    }
}
