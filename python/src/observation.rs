//! What a team sees, as planes of bytes and a few numbers.

use moodswarm::base::{Bits, Cell, TICKS_PER_MINUTE, TeamId, Torus};
use moodswarm::colony::{BuildingKind, UnitKind};
use moodswarm::emotion::{Banner, Dread, EmotionField, EmotionMaps, Expression, FULL, Groups, Levers};
use moodswarm::game::Match;
use moodswarm::map::Resource;
use moodswarm::runtime::TeamView;
use numpy::ndarray::Array3;

/// The team's unit emotions follow these.
const PLANES: [&str; 22] = [
    "known",
    "visible",
    "sand",
    "water",
    "wheat",
    "wood",
    "stone",
    "algae",
    "fruit",
    "own_workers",
    "own_explorers",
    "own_warriors",
    "enemy_workers",
    "enemy_explorers",
    "enemy_warriors",
    "hit_points",
    "own_buildings",
    "enemy_buildings",
    "flags",
    "enemy_faces",
    "banners",
    "dread",
];
pub const STATS: [&str; 9] =
    ["minutes", "workers", "explorers", "warriors", "buildings", "flags", "rally_wait", "horn_wait", "banquet_wait"];

const fn plane(name: &str) -> usize {
    let mut index = 0;
    while !PLANES[index].eq_ignore_ascii_case(name) {
        index += 1;
    }
    index
}

/// For each eight bits, as many bytes of 0 or 255.
const SPREAD: [u64; 256] = {
    let (mut table, mut bits) = ([0; 256], 1);
    while bits < 256 {
        table[bits] = table[bits >> 1] << 8 | (255 * (bits as u64 & 1));
        bits += 1;
    }
    table
};

struct Planes {
    torus: Torus,
    bytes: Vec<u8>,
}

impl Planes {
    #[inline]
    fn raise(&mut self, plane: usize, cell: Cell, value: u8) {
        let byte = &mut self.bytes[plane * self.torus.area() + self.torus.index(cell)];
        *byte = value.max(*byte);
    }

    /// 255 for each member, eight cells at a time.
    fn fill(&mut self, plane: usize, members: &Bits) {
        let (width, height) = (usize::from(self.torus.width), usize::from(self.torus.height));
        let rows = self.bytes[plane * self.torus.area()..].chunks_mut(width).take(height);
        for (y, row) in rows.enumerate() {
            for (run, &word) in row.chunks_mut(64).zip(members.words()[y..].iter().step_by(height)) {
                if word != 0 {
                    let bytes = word.to_le_bytes().map(|eight| SPREAD[usize::from(eight)].to_le_bytes());
                    run.copy_from_slice(&bytes.as_flattened()[..run.len()]);
                }
            }
        }
    }

    /// Where the ground is known.
    fn lay(&mut self, plane: usize, field: &EmotionField) {
        let (known, later) = self.bytes.split_at_mut(plane * self.torus.area());
        let known = &known[const { self::plane("known") } * self.torus.area()..];
        for (first, levels) in field.runs() {
            for ((byte, mask), level) in later[first..].iter_mut().zip(&known[first..]).zip(levels) {
                *byte = (share(level) & mask).max(*byte);
            }
        }
    }
}

fn share(level: i32) -> u8 {
    (level.clamp(0, FULL) * 255 / FULL) as u8
}

pub fn plane_names(game: &Match, team: TeamId) -> Vec<String> {
    PLANES.into_iter().chain(game.personality(team).units.all().map(|it| it.name)).map(String::from).collect()
}

/// By plane, row and column.
pub fn planes(game: &Match, team: TeamId) -> Array3<u8> {
    let (view, count) = (TeamView::new(game, Some(team)), PLANES.len() + game.personality(team).units.all().count());
    let torus = view.colony.torus;
    let mut planes = Planes { torus, bytes: vec![0; count * torus.area()] };
    draw_ground(&mut planes, view, team);
    draw_units(&mut planes, view, team);
    draw_posts(&mut planes, view, team);
    draw_feelings(&mut planes, view, team);
    Array3::from_shape_vec((count, torus.height.into(), torus.width.into()), planes.bytes).expect("it has this size")
}

fn draw_ground(planes: &mut Planes, view: TeamView, team: TeamId) {
    let (land, sight) = (view.colony.land, &view.colony.teams[team].view);
    let known_where =
        |word: &dyn Fn(usize) -> u64| Bits::from_words(land.torus(), |at| sight.known.words()[at] & word(at));
    let [grass, water, covered, algae] =
        [land.grass(), land.water(), land.covered(), land.ripe(Resource::Algae)].map(Bits::words);
    planes.fill(const { plane("known") }, &sight.known);
    planes.fill(const { plane("visible") }, &sight.visible);
    planes.fill(const { plane("sand") }, &known_where(&|at| !(grass[at] | water[at])));
    planes.fill(const { plane("water") }, &known_where(&|at| water[at]));
    for cell in known_where(&|at| covered[at] | algae[at]).cells() {
        let Some(deposit) = land.deposit(cell) else { continue };
        let index = match deposit.resource {
            Resource::Wheat => const { plane("wheat") },
            Resource::Wood => const { plane("wood") },
            Resource::Stone => const { plane("stone") },
            Resource::Algae => const { plane("algae") },
            Resource::Cherry | Resource::Orange | Resource::Prune => const { plane("fruit") },
        };
        planes.raise(index, cell, 17 * deposit.amount.max(1));
    }
}

fn draw_units(planes: &mut Planes, view: TeamView, team: TeamId) {
    for it in view.units().into_iter().filter(|it| it.unit.indoors.is_none()) {
        let (unit, is_own) = (it.unit, view.is_privy_to(it.unit.team));
        let first = if is_own { const { plane("own_workers") } } else { const { plane("enemy_workers") } };
        planes.raise(first + unit.kind as usize, unit.cell, 255);
        planes.raise(const { plane("hit_points") }, unit.cell, unit.hit_points.clamp(0, 255) as u8);
        if !is_own {
            let face = match view.expression(&it) {
                Expression::Afraid | Expression::Frozen => 255,
                Expression::Anxious => 170,
                Expression::Furious => 85,
                _ => 0,
            };
            planes.raise(const { plane("enemy_faces") }, unit.cell, face);
        } else if unit.team == team {
            for (index, emotion) in (PLANES.len()..).zip(view.emotions_of(team)) {
                planes.raise(index, unit.cell, share(emotion.level(it.levels())));
            }
        }
    }
}

fn draw_posts(planes: &mut Planes, view: TeamView, team: TeamId) {
    let remembered = view.colony.teams[team].view.sightings.values().map(|it| (it.team, it.kind, it.rect));
    for (owner, kind, rect) in view.buildings().map(|(owner, it)| (owner.team, it.kind, it.rect)).chain(remembered) {
        let index = const { plane("own_buildings") } + usize::from(!view.is_privy_to(owner));
        let value = (kind as u8 + 1) * (255 / BuildingKind::ALL.len() as u8);
        view.colony.torus.cells_in(rect).for_each(|cell| planes.raise(index, cell, value));
    }
    view.flags().for_each(|(_, flag)| planes.raise(const { plane("flags") }, flag.cell, 255 - 85 * flag.kind as u8));
}

fn draw_feelings(planes: &mut Planes, view: TeamView, team: TeamId) {
    let world = view.game.world();
    for group in world.resource::<Groups>().all.iter().filter(|it| view.is_privy_to(it.team) || view.sees(it.cell)) {
        planes.raise(const { plane("banners") }, group.cell, 255 - 64 * (Banner::Broken as u8 - group.banner as u8));
    }
    let dread = world.resource::<Dread>();
    for (middle, _) in dread.places(team, view.colony.torus) {
        let around = view.colony.torus.disc(middle, 3);
        around.for_each(|cell| planes.raise(const { plane("dread") }, cell, share(dread.at(team, cell))));
    }
    for (index, emotion) in (PLANES.len()..).zip(view.emotions_of(team)) {
        if let Some(field) = emotion.map(&world.resource::<EmotionMaps>()[team]) {
            planes.lay(index, field);
        }
    }
}

pub fn stats(game: &Match, team: TeamId) -> [f32; STATS.len()] {
    let (own, levers) = (&game.colony().teams[team], &game.world().resource::<Levers>()[team]);
    let minutes = |ticks| ticks as f32 / TICKS_PER_MINUTE as f32;
    let [workers, explorers, warriors] = UnitKind::ALL.map(|kind| own.tally.count(kind) as f32);
    let [rally, horn, banquet] =
        [levers.rally, levers.horn, levers.banquet].map(|it| minutes(it.ready_at.saturating_sub(game.tick())));
    let [buildings, flags] = [own.buildings.len(), own.flags.len()].map(|it| it as f32);
    [minutes(game.tick()), workers, explorers, warriors, buildings, flags, rally, horn, banquet]
}
