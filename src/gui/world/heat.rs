//! The emotions on the ground that the viewer has switched on and may see.

use rustc_hash::FxHashMap;

use super::overlays::Overlays;
use crate::base::Cell;
use crate::emotion::{DREAD_COLOUR, Dread, EmotionField, EmotionMaps, FULL, Model, UnitEmotion};
use crate::game::{EmotionHistory, Gathered};
use crate::gui::app::sight::Sight;

/// A unit's own feeling tints the ground from this level up.
const FAINTEST: i32 = 3000;

pub struct Heat<'a> {
    /// The shader has a pattern for each of these two.
    fear: Layer<'a>,
    frustration: Layer<'a>,
    tinted: Vec<(UnitEmotion<'a>, Layer<'a>)>,
    /// The worst of any team that the viewer may know of, in each cell that has any.
    dread: FxHashMap<Cell, u8>,
}

#[derive(Default)]
struct Layer<'a> {
    fields: Vec<&'a EmotionField>,
    whole_match: Option<&'a Gathered>,
    /// Around the units themselves, for an emotion that has no map.
    haloes: FxHashMap<Cell, u8>,
}

impl Layer<'_> {
    #[inline]
    fn at(&self, cell: Cell) -> u8 {
        if let Some(gathered) = self.whole_match {
            // By the square root, or one great battle would leave all the others too faint to see.
            return (255.0 * (gathered.at(cell) as f32 / gathered.peak.max(1) as f32).sqrt()) as u8;
        }
        let on_maps = (self.fields.iter().fold(0, |most, field| field.at(cell).max(most)) * 255 / FULL) as u8;
        if self.haloes.is_empty() { on_maps } else { self.haloes.get(&cell).map_or(on_maps, |&halo| halo.max(on_maps)) }
    }

    fn is_blank(&self) -> bool {
        self.fields.is_empty() && self.whole_match.is_none() && self.haloes.is_empty()
    }
}

impl<'a> Heat<'a> {
    pub fn new(sight: Sight<'a>, overlays: &Overlays) -> Self {
        let world = sight.game.world();
        let mut heat = Self {
            fear: Layer::default(),
            frustration: Layer::default(),
            tinted: Vec::new(),
            dread: FxHashMap::default(),
        };
        for emotion in overlays.shown(sight) {
            let maps = sight.privy_teams().filter_map(|team| {
                sight
                    .game
                    .personality(team.id)
                    .units
                    .named(emotion.name)?
                    .map(&world.resource::<EmotionMaps>()[team.id])
            });
            let layer = match overlays.recalls(sight) {
                true => Layer { whole_match: world.resource::<EmotionHistory>().of(emotion.name), ..Layer::default() },
                false => Layer { fields: maps.filter(|field| !field.is_calm()).collect(), ..Layer::default() },
            };
            match emotion.model {
                Model::Fear => heat.fear = layer,
                Model::Frustration => heat.frustration = layer,
                Model::Defined(..) => heat.tinted.push((emotion, layer)),
            }
        }
        heat
    }

    /// Also shows, around each unit, what it feels and puts on no map.
    pub fn with_haloes(mut self, sight: Sight<'a>) -> Self {
        let mut units = None;
        for (shown, layer) in &mut self.tinted {
            for team in sight.privy_teams() {
                let own = sight.game.personality(team.id).units.named(shown.name);
                let Some(emotion) =
                    own.filter(|it| it.spec().is_some_and(|spec| spec.spreads.0 == 0 || spec.rest.0 > 0))
                else {
                    continue;
                };
                let units = units.get_or_insert_with(|| sight.units());
                for it in units.iter().filter(|it| it.unit.team == team.id && it.unit.indoors.is_none()) {
                    let level = emotion.level(it.levels());
                    for cell in sight.colony.torus.disc(it.unit.cell, 1).filter(|_| level >= FAINTEST) {
                        let halo = layer.haloes.entry(cell).or_default();
                        *halo = (*halo).max((level * 255 / FULL) as u8);
                    }
                }
            }
        }
        self
    }

    pub fn with_dread(mut self, sight: Sight<'a>, is_in_view: impl Fn(Cell) -> bool) -> Self {
        let (dread, torus) = (sight.game.world().resource::<Dread>(), sight.colony.torus);
        for team in sight.privy_teams().filter(|_| !sight.hides_feelings) {
            let places =
                dread.places(team.id, torus).filter(|&(middle, level)| level >= 4 * FAINTEST && is_in_view(middle));
            for cell in places.flat_map(|(middle, _)| torus.cells_in(torus.grow(middle.into(), 3))) {
                let worst = self.dread.entry(cell).or_default();
                *worst = (*worst).max((dread.smoothly_at(team.id, torus, cell) * 215 / FULL) as u8);
            }
        }
        self
    }

    /// Fear and frustration, from 0 to 255.
    #[inline]
    pub fn at(&self, cell: Cell) -> [u8; 2] {
        [self.fear.at(cell), self.frustration.at(cell)]
    }

    pub fn has_tints(&self) -> bool {
        !self.dread.is_empty() || self.tinted.iter().any(|(_, layer)| !layer.is_blank())
    }

    /// For each cell, the colour and the level of the strongest of the other emotions.
    pub fn tints(&self) -> impl Fn(Cell) -> ([u8; 3], u8) {
        let layers: Vec<_> =
            self.tinted.iter().filter(|(_, layer)| !layer.is_blank()).map(|(it, layer)| (it.colour(), layer)).collect();
        move |cell| {
            layers
                .iter()
                .map(|&(colour, layer)| (colour, layer.at(cell)))
                .chain(self.dread.get(&cell).map(|&level| (DREAD_COLOUR, level)))
                .max_by_key(|&(_, level)| level)
                .unwrap_or_default()
        }
    }
}
