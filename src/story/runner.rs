//! Counsel mode: the stage manager sets each episode of a story on a real map, watches, steps in
//! when a cue calls for it, and ends the episode. Between episodes the player gives advice.

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::{Cue, Ending, Episode, Part, Story};
use crate::base::{Cell, Clock, Dice, Purpose, TICKS_PER_SECOND, TeamId, Tick, UnitId};
use crate::champion::{Champion, ChampionLog, ChampionRoster, Fact, Mind, Repertoire, Reply, champions_of};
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
    minds: Vec<Mind>,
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
    /// What was said in the interlude after it.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "advice_for_scripts")]
    pub advice: Option<Reply>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoryPhase {
    Episode,
    Interlude,
    Over,
}

fn advice_for_scripts<S: serde::Serializer>(reply: &Option<Reply>, serializer: S) -> Result<S::Ok, S::Error> {
    let fields = reply.as_ref().map(|it| {
        let understood_as = it.understood_as.map(|advice| advice.id());
        serde_json::json!({"text": it.heard, "accepted": it.accepted, "understood_as": understood_as, "reply": it.answer})
    });
    fields.serialize(serializer)
}

impl StoryRunner {
    /// With the first episode on stage.
    pub fn new(library: &Library, story: Story, seed: u64) -> Result<Self> {
        let map = map::load(library, &story.map).context("the story's map")?.map;
        let places = story.episodes.iter().flat_map(|episode| &episode.parts);
        for Part { who, at: [x, y], .. } in places {
            ensure!(
                map.torus().holds(Cell::new(*x, *y)),
                "{who} enters at ({x}, {y}), which is off the map {}",
                map.name
            );
        }
        let players = [(); 2].map(|()| Player::person(&story.personality));
        let mut setup = Setup::of_scenario(library, Scenario::on(map, &players), &[], false)?;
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
        let falls = self.story.cast.iter().map(|character| Fact { holds: false, ..Story::fall_of(&character.name) });
        let facts: Vec<Fact> = falls.chain(episode.facts).collect();
        self.minds.iter_mut().for_each(|mind| facts.iter().for_each(|fact| mind.beliefs.learn(fact)));
        episode.parts.iter().for_each(|part| self.enter(part));
        (self.cues, self.ends_at) = (episode.cues, episode.seconds * TICKS_PER_SECOND);
        let events = [episode.opening].into_iter().filter(|opening| !opening.is_empty()).collect();
        self.told.push(EpisodeLog { title: episode.title, events, advice: None });
    }

    fn enter(&mut self, part: &Part) {
        let (team, cell) = (TeamId(part.side), Cell::new(part.at[0], part.at[1]));
        let Some(mind) = self.minds.iter().find(|mind| mind.name() == part.who).cloned() else { return };
        let Some(&unit) = self.bring_on(team, UnitKind::Warrior, 1, cell, part.skill).first() else { return };
        let mut champion = Champion::new(team, unit, mind);
        champion.band = self.bring_on(team, UnitKind::Warrior, part.band, cell, part.skill);
        self.bring_on(team, UnitKind::Worker, part.workers, cell, 0);
        let colony = self.game.colony();
        (champion.landmarks.home, champion.landmarks.post) =
            (colony.torus.shift(colony.teams[team].start, (2, 2)), Some(cell));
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
        lines.into_iter().for_each(|(.., line)| self.tell(line));
        if self.phase() != StoryPhase::Episode {
            self.watch();
            for (_, champion) in champions_of(self.game.world()) {
                self.minds
                    .iter_mut()
                    .filter(|mind| mind.name() == champion.mind.name())
                    .for_each(|mind| *mind = champion.mind.clone());
            }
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

    /// In an interlude, the hero answers. Advice that it understands is the interlude's last word;
    /// after any other it can be told something else.
    pub fn advise(&mut self, text: &str) -> Option<&Reply> {
        let is_open = self.told.last()?.advice.as_ref().is_none_or(|reply| reply.understood_as.is_none());
        if self.phase() != StoryPhase::Interlude || !is_open {
            return None;
        }
        let mut dice = Dice::new(self.game.colony().clock, 0, Purpose::Champion);
        let reply = self.minds[0].advise(text, &self.game.world().resource::<ChampionRoster>().templates, &mut dice);
        Some(self.told.last_mut()?.advice.insert(reply))
    }

    /// Ends an interlude, and sets the next episode.
    pub fn go_on(&mut self) {
        if self.phase() == StoryPhase::Interlude {
            self.pass_half_the_interlude();
            self.set_stage();
        }
    }

    /// Plays to the end, with one piece of advice for each interlude while they last.
    pub fn play<'a>(&mut self, advice: impl IntoIterator<Item = &'a str>) {
        let mut advice = advice.into_iter();
        while self.phase() != StoryPhase::Over {
            self.step();
            if self.phase() == StoryPhase::Interlude {
                advice.next().filter(|text| !text.trim().is_empty()).into_iter().for_each(|text| _ = self.advise(text));
                self.go_on();
            }
        }
    }

    /// As things stand.
    pub fn ending(&self) -> &Ending {
        let endings = &self.story.endings;
        endings.iter().find(|ending| self.hero().beliefs.all(&ending.when)).unwrap_or(&endings[endings.len() - 1])
    }

    /// What the advice changed, found by playing the same story again in silence.
    pub fn what_changed(&self) -> Vec<String> {
        let replies: Vec<&Reply> = self.told.iter().filter_map(|told| told.advice.as_ref()).collect();
        if replies.is_empty() {
            return vec!["You gave no advice.".to_owned()];
        }
        let mut silent = Self::begin(self.story.clone(), self.setup.clone());
        silent.play([]);
        let name = self.hero().name();
        let mut lines = Vec::new();
        for reply in replies {
            let changes = reply.changes.iter().map(|(goal, from, to)| {
                let [with, without] = [self, &silent].map(|it| it.hero().pursued.get(goal).copied().unwrap_or(0));
                let steps = format!("steps taken toward it: {with}, against {without} without your advice");
                format!("the wish to {goal} went from {:.1} to {:.1}; {steps}", from.to_f64(), to.to_f64())
            });
            let outcome = match (reply.understood_as, reply.accepted) {
                (None, _) => format!("{name} did not understand"),
                (_, false) => format!("{name} refused"),
                _ if reply.changes.is_empty() => format!("{name}'s mood rose"),
                _ => changes.collect::<Vec<_>>().join("; "),
            };
            lines.push(format!("\"{}\": {outcome}.", reply.heard));
        }
        lines.push(match silent.ending() {
            same if same.id == self.ending().id => "Had you said nothing, it would have ended the same way.".to_owned(),
            other => format!("Had you said nothing, it would have ended like this: {}", other.text),
        });
        lines
    }
}
