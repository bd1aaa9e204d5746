//! The emotion maps: each team's feelings on the ground, which its units write and read.

use std::collections::BTreeMap;
use std::ops::Index;

use bevy_ecs::prelude::*;

use super::{EmotionField, EmotionSpecs, Fear, Frustration, MOST_EMOTIONS, TeamEmotionSettings};
use crate::base::{Cell, Clock, Dice, MAX_TEAMS, Milli, Purpose, TeamId, Tick, Torus, parallel};
use crate::colony::Unit;
use crate::files::settings;

/// On a shuffled map, each unit keeps its stand-in for about this long.
const SHUFFLE_PERIOD: Tick = 250;

settings! {
    pub struct MapSettings {
        /// A feeling fades to nothing at this many cells from its unit, counted along the axes.
        radius: u16 = 5, in 1..=12;
        /// What every cell loses each tick.
        decay: Milli = Milli::new(1.0), in 0.01..=100;
        /// A control for studies: each unit's feelings go on the map where another of its team stands.
        shuffled: bool = false;
    }
}

#[derive(Resource, Debug)]
pub struct EmotionMaps(pub(super) Vec<TeamMaps>);

#[derive(Debug)]
pub struct TeamMaps {
    pub fear: EmotionField,
    pub frustration: EmotionField,
    /// By slot, for those that spread.
    pub(super) defined: [Option<EmotionField>; MOST_EMOTIONS],
}

impl TeamMaps {
    pub(super) fn calm(torus: Torus, specs: &EmotionSpecs) -> Self {
        let mut maps =
            Self { fear: EmotionField::new(torus), frustration: EmotionField::new(torus), defined: Default::default() };
        maps.redefine(torus, &EmotionSpecs::default(), specs);
        maps
    }

    /// Each emotion that goes on spreading keeps its map.
    pub(super) fn redefine(&mut self, torus: Torus, old: &EmotionSpecs, new: &EmotionSpecs) {
        let mut before = std::mem::take(&mut self.defined);
        for (slot, name, _) in new.iter().filter(|(.., spec)| spec.spreads.0 > 0) {
            let kept = old.slot_of(name).and_then(|was| before[was].take());
            self.defined[slot] = Some(kept.unwrap_or_else(|| EmotionField::new(torus)));
        }
    }
}

impl EmotionMaps {
    pub fn fear_of(&mut self, team: TeamId) -> &mut EmotionField {
        &mut self.0[team.index()].fear
    }
}

impl Index<TeamId> for EmotionMaps {
    type Output = TeamMaps;

    #[inline]
    fn index(&self, team: TeamId) -> &TeamMaps {
        &self.0[team.index()]
    }
}

/// Working space: for each team, the cell and level of each unit that has a feeling.
pub(super) type Sources<const FEELINGS: usize> = [[Vec<(Cell, i32)>; FEELINGS]; MAX_TEAMS];

impl MapSettings {
    /// Lets so many ticks pass on a map, and uses up its sources.
    pub(super) fn spread(&self, field: &mut EmotionField, sources: &mut Vec<(Cell, i32)>, ticks: Tick) {
        field.decay(self.decay.0 as u32 * ticks);
        sources.drain(..).for_each(|(cell, level)| field.stamp(cell, level, self.radius));
    }
}

/// Moves the sources of each team whose map is shuffled. As much is felt as before, but by the wrong units.
pub(super) fn shuffle<'a, const FEELINGS: usize, Units: Iterator<Item = &'a Unit>>(
    (clock, team_settings): (Clock, &TeamEmotionSettings),
    units: impl Fn() -> Units,
    sources: &mut Sources<FEELINGS>,
) {
    for (team, _) in (0..).map(TeamId).zip(&team_settings.0).filter(|(_, it)| it.map.shuffled) {
        let sources = &mut sources[team.index()];
        if sources.iter().all(Vec::is_empty) {
            continue;
        }
        let mut outdoors: Vec<&Unit> = units().filter(|it| it.team == team && it.indoors.is_none()).collect();
        outdoors.sort_unstable_by_key(|it| it.id);
        let mut dice =
            Dice::new(Clock { tick: clock.tick / SHUFFLE_PERIOD, ..clock }, team.0.into(), Purpose::Reaction);
        let turn = 1 + dice.below((outdoors.len() as u32).max(2) - 1) as usize;
        let stand_ins = outdoors.iter().cycle().skip(turn);
        let moved: BTreeMap<Cell, Cell> =
            outdoors.iter().zip(stand_ins).map(|(it, other)| (it.cell, other.cell)).collect();
        sources.iter_mut().flatten().for_each(|(cell, _)| *cell = moved[cell]);
    }
}

pub(super) fn diffuse(
    (clock, team_settings): (Res<Clock>, Res<TeamEmotionSettings>),
    mut maps: ResMut<EmotionMaps>,
    units: Query<(&Fear, &Frustration, &Unit)>,
    mut sources: Local<Sources<2>>,
) {
    let due = team_settings.due(*clock);
    units.iter().for_each(|(fear, frustration, unit)| {
        if fear.level | frustration.level != 0 && unit.indoors.is_none() && due.contains(unit.team) {
            for (sources, level) in sources[unit.team.index()].iter_mut().zip([fear.level, frustration.level]) {
                if level > 0 {
                    sources.push((unit.cell, level));
                }
            }
        }
    });
    shuffle((*clock, &team_settings), || units.iter().map(|(.., unit)| unit), &mut sources);
    let teams = maps.0.iter_mut().zip(&team_settings.0).zip(&mut *sources);
    let teams = teams.filter(|((_, settings), _)| clock.every(settings.period));
    parallel::for_each_of(teams, units.count(), |((maps, settings), [afraid, frustrated])| {
        settings.map.spread(&mut maps.fear, afraid, settings.period);
        settings.map.spread(&mut maps.frustration, frustrated, settings.period);
    });
}
