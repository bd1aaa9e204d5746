//! Who is a team's champion: one rises from the warriors, names a second, and is succeeded by it.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::band::{self, warriors_of};
use super::character::LONGEST_NAME;
use super::speech::Occasion;
use super::{Champion, ChampionLog, ChampionRoster, ChampionSettings, Character, Event, LogKind, Mind};
use super::{champions_of, gestures};
use crate::base::{Clock, Dice, Purpose, TICKS_PER_SECOND, TeamId, Tick};
use crate::colony::{Colony, Skill, Unit, UnitKind};

pub(super) const PERIOD: Tick = 2 * TICKS_PER_SECOND;
/// For a character that is needed again in one match.
const NAMESAKES: [&str; 9] = ["Younger", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth"];

/// A team's champions, one after another.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Line {
    #[serde(skip)]
    pub settings: ChampionSettings,
    /// The player's own first champion, in place of the personality's.
    pub chosen: Option<String>,
    /// How far down the line of characters it has come.
    pub count: usize,
    /// The next to rise: its file, and its name.
    pub heir: Option<(String, String)>,
    /// The last one's name, its grudges, and when it fell.
    pub fallen: Option<(String, BTreeMap<String, u32>, Tick)>,
}

impl ChampionRoster {
    /// The one who rises next, with its name.
    pub fn heir(&self, team: TeamId) -> Option<(&str, &Character)> {
        let (file, name) = self.lines.get(&team).filter(|line| line.settings.enabled)?.heir.as_ref()?;
        Some((name, self.characters.get(file)?))
    }

    /// The next in the order of their files, of those that the match has used least.
    fn name_an_heir(&mut self, team: TeamId) -> Option<()> {
        let line = self.lines.get_mut(&team).filter(|line| line.settings.enabled && line.heir.is_none())?;
        let (all, wanted) =
            (Vec::from_iter(&self.characters), line.chosen.as_ref().unwrap_or(&line.settings.character));
        let first = all.iter().position(|(file, _)| **file == wanted.to_lowercase()).unwrap_or(0);
        let in_line = |place: usize| all[(first + place) % all.len()];
        let castings = |place: usize| self.castings.get(in_line(place).0).copied().unwrap_or(0);
        let place = (line.count..line.count + all.len()).min_by_key(|&place| castings(place))?;
        let ((file, character), before) = (in_line(place), castings(place));
        let suffix = before.checked_sub(1).map(|it| format!(" the {}", NAMESAKES[it % NAMESAKES.len()]));
        let name = character.name.chars().chain(suffix.unwrap_or_default().chars()).take(LONGEST_NAME).collect();
        (line.count, line.heir) = (place + 1, Some((file.clone(), name)));
        self.castings.insert(file.clone(), before + 1);
        Some(())
    }
}

pub(super) fn raise_champions(world: &mut World) {
    let (roster, clock) = (world.resource::<ChampionRoster>(), *world.resource::<Clock>());
    if roster.is_story || roster.characters.is_empty() {
        return;
    }
    // A player's choice comes first. Otherwise each side is as likely to have the first choice of character.
    let mut teams: Vec<TeamId> = roster.lines.keys().copied().collect();
    teams.sort_by_key(|team| {
        (roster.lines[team].chosen.is_none(), Dice::new(clock, team.0.into(), Purpose::Champion).roll())
    });
    let reigning = |world: &World, team| champions_of(world).iter().find(|(_, it)| it.team == team).map(|it| it.0);
    for &team in &teams {
        reigning(world, team).and_then(|entity| retire(world, entity, team));
        world.resource_mut::<ChampionRoster>().name_an_heir(team);
    }
    for team in teams {
        reigning(world, team).or_else(|| raise(world, team)).and_then(|entity| band::muster(world, entity));
    }
}

/// The heir says something about the champion.
fn let_the_heir_speak(world: &mut World, team: TeamId, occasion: Occasion, champion: &str) -> Option<()> {
    let (clock, (name, heir)) = (*world.resource::<Clock>(), world.resource::<ChampionRoster>().heir(team)?);
    let line = heir.say(occasion, &[("other", champion)], &mut Dice::new(clock, team.0.into(), Purpose::Champion));
    let name = name.to_owned();
    world.resource_mut::<ChampionLog>().quote(clock.tick, team, LogKind::ToAdviser, &name, &line);
    Some(())
}

fn raise(world: &mut World, team: TeamId) -> Option<Entity> {
    let (colony, roster) = (Colony::of(world), world.resource::<ChampionRoster>());
    let (Line { settings, fallen, .. }, clock) = (roster.lines.get(&team)?, colony.clock);
    let is_mourning =
        fallen.as_ref().is_some_and(|&(.., when)| clock.tick < when + settings.mourning * TICKS_PER_SECOND);
    if is_mourning || colony.teams.all().get(team.index())?.tally.count(UnitKind::Warrior) < settings.rises_at {
        return None;
    }
    let fit = warriors_of(world, team).filter(|unit| unit.is_fit(colony.rules) && unit.indoors.is_none());
    let unit = fit.max_by_key(|unit| (unit.skill(Skill::Fighting), unit.rank, unit.food))?.id;
    let (name, character) = roster.heir(team).map(|(name, character)| (name.to_owned(), character))?;
    let mind = Mind::new(&Character { name: name.clone(), ..character.clone() }, &roster.repertoire);
    let (mut champion, dice) = (Champion::new(team, unit, mind), &mut Dice::new(clock, unit.0, Purpose::Champion));
    let (news, greeting) = match fallen.clone() {
        Some((last, grudges, _)) => {
            champion.unread.push(Event::new(&name, "succeed", &last));
            champion.grudges = grudges;
            (
                format!("{name} takes the place of {last}."),
                champion.mind.say(Occasion::Succeeds, &[("other", &last)], dice),
            )
        }
        None => (format!("{name} rises to lead the warriors."), champion.mind.say(Occasion::Rises, &[], dice)),
    };
    let mut log = world.resource_mut::<ChampionLog>();
    log.tell(clock.tick, team, LogKind::Rise, news);
    log.quote(clock.tick, team, LogKind::ToAdviser, &name, &greeting);
    champion.said = Some((greeting, clock.tick));
    let mut roster = world.resource_mut::<ChampionRoster>();
    roster.lines.get_mut(&team)?.heir = None;
    roster.name_an_heir(team);
    let_the_heir_speak(world, team, Occasion::Second, &name);
    Some(world.spawn(champion).id())
}

/// If it is dead, or the settings no longer call for it.
fn retire(world: &mut World, entity: Entity, team: TeamId) -> Option<()> {
    let (colony, champion) = (Colony::of(world), world.get::<Champion>(entity)?);
    let (line, now) = (world.resource::<ChampionRoster>().lines.get(&team)?, colony.clock.tick);
    let is_wanted = line.settings.enabled && line.count > 0;
    let has_fallen = world.get::<Unit>(colony.entities.unit(champion.unit)).is_none_or(|unit| unit.team != team);
    if is_wanted && has_fallen {
        let (name, mut grudges) = (champion.mind.name().to_owned(), champion.grudges.clone());
        // Its death is laid at the door of the rival that it last saw.
        champion.rival.iter().for_each(|rival| *grudges.entry(rival.clone()).or_default() += 1);
        let news = match champion.mind.promise.as_ref().filter(|promise| promise.is_begun) {
            Some(promise) => format!("{name} has fallen, trying to {}.", promise.words),
            None => format!("{name} has fallen."),
        };
        gestures::mourn(world, team, champion.landmarks.here);
        world.resource_mut::<ChampionLog>().tell(now, team, LogKind::Fall, news);
        let_the_heir_speak(world, team, Occasion::Grieves, &name);
        world.resource_mut::<ChampionRoster>().lines.get_mut(&team)?.fallen = Some((name, grudges, now));
    }
    (has_fallen || !is_wanted).then(|| _ = world.despawn(entity))
}
