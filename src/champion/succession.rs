//! Who is a team's champion: one rises from the warriors, gathers a band, and has a successor.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Champion, ChampionLog, Character, Event, Mind, Repertoire, Templates};
use crate::base::{Cell, Clock, Dice, Purpose, TICKS_PER_SECOND, TeamId, Tick};
use crate::colony::{AreaKind, Building, BuildingKind, Colony, Flag, FlagKind, Occupant, Skill, Team, Unit, UnitKind};
use crate::commander::emotions::MAX_CHAT_CHARS;
use crate::emotion::Groups;
use crate::files::{Checker, FileError, FileKind, Library, settings};

pub(super) const PERIOD: Tick = 2 * TICKS_PER_SECOND;
/// A warrior farther off than this does not join the band, and one twice as far leaves it.
const RECRUITING: u32 = 10;

settings! {
    pub struct ChampionSettings {
        /// Whether the team has a champion.
        enabled: bool = false;
        /// The first champion, by the name of a file in `champions/`. The others follow in the order of their names.
        character: String = "bram".to_owned();
        /// The warriors that the team needs before a champion rises among them.
        rises_at: u32 = 4, in 1..=1000;
        /// The seconds after a champion's death before the next rises.
        mourning: u32 = 30, in 0..=3600;
    }
}

impl ChampionSettings {
    /// The name of its first champion's file, if it has champions.
    pub fn first(&self) -> Option<String> {
        self.enabled.then(|| self.character.to_lowercase())
    }
}

/// Everything that a match's champions are made from, which is saved with the settings, and each team's line of them.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct ChampionRoster {
    /// By the names of their files. With none, the match has no champions.
    #[serde(skip)]
    pub characters: BTreeMap<String, Character>,
    #[serde(skip)]
    pub repertoire: Repertoire,
    #[serde(skip)]
    pub templates: Templates,
    /// On a story's stage, the stage manager does the casting.
    pub is_story: bool,
    lines: BTreeMap<TeamId, Line>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Line {
    #[serde(skip)]
    settings: ChampionSettings,
    /// How far down the line of characters it has come.
    count: usize,
    /// The last one's name, its grudges, and when it fell.
    fallen: Option<(String, BTreeMap<String, u32>, Tick)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChampionState {
    roster: ChampionRoster,
    champion_log: ChampionLog,
    champions: Vec<Champion>,
}

/// Oldest first.
pub fn champions_of(world: &World) -> Vec<(Entity, &Champion)> {
    let Some(mut query) = world.try_query::<(Entity, &Champion)>() else { return Vec::new() };
    let mut all: Vec<_> = query.iter(world).collect();
    all.sort_by_key(|(_, champion)| champion.unit);
    all
}

impl ChampionRoster {
    /// Every character in a library, with the repertoire and the advice templates that they share.
    ///
    /// `firsts` are those that the teams start with. A broken file is an error only if the match would use it: one
    /// of those, or a built-in successor's. The others are left out, and given with the roster.
    pub fn read(library: &Library, firsts: &[String]) -> Result<(Self, Vec<FileError>), FileError> {
        let (mut roster, mut left_out) = (Self::default(), Vec::new());
        let mut pass_over = |mut fault: FileError, is_used: bool| {
            if is_used {
                return Err(fault);
            }
            fault.message += "; the file is left out";
            left_out.push(fault);
            Ok(())
        };
        let shared = || {
            let repertoire = library.source(FileKind::Rules, "repertoire")?.parse_and(Repertoire::check_alone)?;
            Ok((repertoire, library.source(FileKind::Rules, "advice")?.parse()?))
        };
        match shared() {
            Ok(shared) => (roster.repertoire, roster.templates) = shared,
            Err(fault) => return pass_over(fault, !firsts.is_empty()).map(|()| (roster, left_out)),
        }
        let successors = if firsts.is_empty() { Vec::new() } else { Library::BUILT_IN.names(FileKind::Champions) };
        for name in library.names(FileKind::Champions) {
            match library.source(FileKind::Champions, &name).and_then(|it| Character::read(&it, &roster.repertoire)) {
                Ok(character) => _ = roster.characters.insert(name, character),
                Err(fault) => pass_over(fault, firsts.contains(&name) || successors.contains(&name))?,
            }
        }
        Ok((roster, left_out))
    }

    /// A champion that no longer fits the settings steps down, and the one that does rises.
    pub fn set(&mut self, team: TeamId, settings: ChampionSettings) {
        let line = self.lines.entry(team).or_default();
        if line.settings.character != settings.character {
            (line.count, line.fallen) = (0, None);
        }
        line.settings = settings;
    }

    /// Each team's, in order, as they were when it was saved.
    pub fn restore_settings(&mut self, settings: impl Iterator<Item = ChampionSettings>) {
        (0..).map(TeamId).zip(settings).for_each(|(team, it)| self.lines.entry(team).or_default().settings = it);
    }

    /// The team's champion answers at once.
    pub fn advise(world: &mut World, team: TeamId, text: &str) {
        let Some(entity) = champions_of(world).iter().find(|(_, it)| it.team == team).map(|&(entity, _)| entity) else {
            return;
        };
        let (clock, templates) = (*world.resource::<Clock>(), world.resource::<Self>().templates.clone());
        let Some(mut champion) = world.get_mut::<Champion>(entity).filter(|_| text.chars().count() <= MAX_CHAT_CHARS)
        else {
            return;
        };
        let reply = champion.mind.advise(text, &templates, &mut Dice::new(clock, team.0.into(), Purpose::Champion));
        champion.hear(reply, clock.tick);
    }

    /// A living champion takes on its edited character, and keeps what it believes and feels.
    pub fn recast(world: &mut World, edit: impl FnOnce(&mut Self)) {
        let before = world.resource::<Self>().clone();
        edit(&mut world.resource_mut());
        let roster = world.resource::<Self>().clone();
        for mut champion in world.query::<&mut Champion>().iter_mut(world) {
            let file = before.characters.iter().find(|(_, it)| it.name == champion.mind.name()).map(|(file, _)| file);
            let Some((old, new)) = file.and_then(|file| before.characters.get(file).zip(roster.characters.get(file)))
            else {
                continue;
            };
            if (old, &before.repertoire) != (new, &roster.repertoire) {
                champion.mind.become_like(Mind::new(old, &before.repertoire), Mind::new(new, &roster.repertoire));
                champion.doing = None;
            }
        }
    }
}

pub(super) fn raise_champions(world: &mut World) {
    let (roster, clock) = (world.resource::<ChampionRoster>(), *world.resource::<Clock>());
    if roster.is_story || roster.characters.is_empty() {
        return;
    }
    // Each side is as likely to have the first choice of character.
    let mut teams: Vec<TeamId> = roster.lines.keys().copied().collect();
    teams.sort_by_key(|team| Dice::new(clock, team.0.into(), Purpose::Champion).roll());
    for team in teams {
        let reigning = champions_of(world).iter().find(|(_, it)| it.team == team).map(|&(entity, _)| entity);
        if let Some(entity) = reigning.or_else(|| raise(world, team)) {
            keep_or_retire(world, entity, team);
        }
    }
}

fn warriors_of(world: &World, team: TeamId) -> impl Iterator<Item = &Unit> {
    let units = Colony::of(world).entities.units().filter_map(|entity| world.get::<Unit>(entity));
    units.filter(move |unit| unit.team == team && unit.kind == UnitKind::Warrior)
}

fn raise(world: &mut World, team: TeamId) -> Option<Entity> {
    let (colony, roster) = (Colony::of(world), world.resource::<ChampionRoster>());
    let Line { settings, count, fallen } = roster.lines.get(&team)?.clone();
    let is_mourning =
        fallen.as_ref().is_some_and(|&(.., when)| colony.clock.tick < when + settings.mourning * TICKS_PER_SECOND);
    let side = colony.teams.all().get(team.index())?;
    if !settings.enabled || is_mourning || side.tally.count(UnitKind::Warrior) < settings.rises_at {
        return None;
    }
    let fit = warriors_of(world, team).filter(|unit| unit.is_fit(colony.rules) && unit.indoors.is_none());
    let unit = fit.max_by_key(|unit| (unit.skill(Skill::Fighting), unit.rank, unit.food))?.id;
    let first = roster.characters.keys().position(|name| *name == settings.character.to_lowercase()).unwrap_or(0);
    let all: Vec<&Character> = roster.characters.values().collect();
    let (living, in_line) = (champions_of(world), |place: usize| all[(first + place) % all.len()]);
    let is_free = |&place: &usize| living.iter().all(|(_, other)| other.mind.name() != in_line(place).name);
    let place = (count..count + all.len()).find(is_free).unwrap_or(count);
    let character = in_line(place);

    let (mut champion, now) = (Champion::new(team, unit, Mind::new(character, &roster.repertoire)), colony.clock.tick);
    let mut news = format!("{} rises to lead the warriors.", character.name);
    if let Some((name, grudges, _)) = fallen {
        news = format!("{} takes the place of {name}.", character.name);
        champion.unread.push(Event::new(&character.name, "succeed", &name));
        champion.grudges = grudges;
    }
    world.resource_mut::<ChampionLog>().tell(now, team, news);
    world.resource_mut::<ChampionRoster>().lines.get_mut(&team)?.count = place + 1;
    Some(world.spawn(champion).id())
}

fn keep_or_retire(world: &mut World, entity: Entity, team: TeamId) -> Option<()> {
    let (colony, champion) = (Colony::of(world), world.get::<Champion>(entity)?);
    let (line, now) = (world.resource::<ChampionRoster>().lines.get(&team)?, colony.clock.tick);
    let is_wanted = line.settings.enabled && line.count > 0;
    let Some(leader) =
        world.get::<Unit>(colony.entities.unit(champion.unit)).filter(|unit| unit.team == team && is_wanted)
    else {
        let (name, mut grudges) = (champion.mind.name().to_owned(), champion.grudges.clone());
        if is_wanted {
            // Its death is laid at the door of the rival that it last saw.
            champion.rival.iter().for_each(|rival| *grudges.entry(rival.clone()).or_default() += 1);
            if let Some(&grave) = colony.teams[team].graves.back() {
                world.resource_mut::<Groups>().mourn_champion(team, grave, now);
            }
            world.resource_mut::<ChampionLog>().tell(now, team, format!("{name} has fallen."));
            world.resource_mut::<ChampionRoster>().lines.get_mut(&team)?.fallen = Some((name, grudges, now));
        }
        world.despawn(entity);
        return None;
    };
    let reach = |unit: &Unit| {
        colony.torus.distance(unit.cell, leader.cell) / if champion.band.contains(&unit.id) { 2 } else { 1 }
    };
    let around = colony.occupancy.armed().cells_in(colony.torus.grow(leader.cell.into(), 2 * RECRUITING as u16 + 1));
    let comrades = around.filter_map(|cell| match colony.occupancy.at(cell) {
        Occupant::Unit { id, team: side, .. } if side == team && id != leader.id => {
            world.get::<Unit>(colony.entities.unit(id))
        }
        _ => None,
    });
    let mut band: Vec<&Unit> = comrades.filter(|unit| unit.is_fit(colony.rules) && reach(unit) <= RECRUITING).collect();
    band.sort_by_key(|unit| {
        (!champion.band.contains(&unit.id), unit.skill(Skill::Fighting) == 0, reach(unit), unit.id)
    });
    let band = band.iter().take(champion.mind.character.band.into()).map(|unit| unit.id).collect();
    let (home, post, fields) = survey(world, &colony.teams[team], leader.cell);
    let mut champion = world.get_mut::<Champion>(entity)?;
    (champion.band, champion.landmarks.home, champion.landmarks.post, champion.landmarks.fields) =
        (band, home, post, fields);
    Some(())
}

/// Its nearest swarm; its nearest war flag, or else guard area; and the nearest enemy inn that
/// no known tower covers.
fn survey(world: &World, team: &Team, here: Cell) -> (Cell, Option<Cell>, Option<Cell>) {
    let Colony { torus, entities, .. } = Colony::of(world);
    let nearness = |cell: Cell| (torus.distance_squared(here, cell), torus.offset(team.start, cell));
    let nearest = |cells: &mut dyn Iterator<Item = Cell>| cells.min_by_key(|&cell| nearness(cell));
    let own = team.buildings.iter().filter_map(|&id| world.get::<Building>(entities.employer(id)));
    let home = nearest(&mut own.filter(|it| it.kind == BuildingKind::Swarm).map(|it| torus.centre(it.rect)))
        .unwrap_or(team.start);
    let flags = team.flags.iter().filter_map(|&id| world.get::<Flag>(entities.employer(id)));
    let post = nearest(&mut flags.filter(|flag| flag.kind == FlagKind::War).map(|flag| flag.cell))
        .or_else(|| nearest(&mut team.area(AreaKind::Guard).cells()));
    let known = |kind| team.view.sightings.values().filter(move |it| it.kind == kind).map(|it| it.rect.corner);
    let mut inns: Vec<Cell> = known(BuildingKind::Inn).collect();
    inns.sort_by_cached_key(|&cell| nearness(cell));
    let is_unguarded = |&inn: &Cell| known(BuildingKind::Tower).all(|tower| torus.distance(inn, tower) > 10);
    (home, post, inns.into_iter().find(is_unguarded))
}

impl ChampionState {
    pub fn capture(world: &World) -> Self {
        let champions = champions_of(world).into_iter().map(|(_, champion)| champion.clone()).collect();
        Self {
            roster: world.resource::<ChampionRoster>().clone(),
            champion_log: world.resource::<ChampionLog>().clone(),
            champions,
        }
    }

    pub fn restore(self, world: &mut World) -> Result<(), String> {
        let teams = Colony::of(world).teams.all().len();
        let is_sound = |it: &Champion| it.team.index() < teams && Checker::first_fault(&it.mind.character).is_none();
        if !self.champions.iter().all(is_sound) {
            return Err("a champion has no team, or values out of range".to_owned());
        }
        world.insert_resource(self.roster);
        world.insert_resource(self.champion_log);
        world.spawn_batch(self.champions);
        Ok(())
    }
}
