//! A match as one viewer is allowed to see it.

use bevy::ecs::component::Component;
use bevy_egui::egui::{Vec2, vec2};

use super::camera::middle;
use crate::base::{Cell, Milli, PostId, TeamId, UnitId};
use crate::champion::{Champion, Hall, Occ, champions_of};
use crate::colony::{Activity, Building, Colony, Doing, Flag, Post, Team, Unit};
use crate::emotion::{Arousal, Decision, EmotionMaps, Expression, Fear, Frustration, TeamMaps};
use crate::game::Match;

/// A champion's feeling shows on its face from this intensity up.
const SHOWS: Milli = Milli::ONE;

#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub game: &'a Match,
    pub colony: Colony<'a>,
    /// `None` sees everything.
    pub viewer: Option<&'a Team>,
    /// The tick, and how far the next one is along.
    pub now: f32,
}

/// A unit with its feelings.
#[derive(Clone, Copy)]
pub struct Creature<'a> {
    pub unit: &'a Unit,
    pub activity: &'a Activity,
    pub fear: &'a Fear,
    pub frustration: &'a Frustration,
    pub arousal: &'a Arousal,
    pub decision: &'a Decision,
}

type Parts<'a> = (&'a Unit, &'a Activity, &'a Fear, &'a Frustration, &'a Arousal, &'a Decision);

impl<'a> From<Parts<'a>> for Creature<'a> {
    fn from((unit, activity, fear, frustration, arousal, decision): Parts<'a>) -> Self {
        Self { unit, activity, fear, frustration, arousal, decision }
    }
}

impl<'a> Sight<'a> {
    pub fn new(game: &'a Match, viewer: Option<TeamId>, part_tick: f32) -> Self {
        let colony = game.colony();
        Self { game, colony, viewer: viewer.map(|team| &colony.teams[team]), now: game.tick() as f32 + part_tick }
    }

    #[inline]
    pub fn knows(&self, cell: Cell) -> bool {
        self.viewer.is_none_or(|team| team.view.known.get(cell))
    }

    #[inline]
    pub fn sees(&self, cell: Cell) -> bool {
        self.viewer.is_none_or(|team| team.view.visible.get(cell))
    }

    /// Whether the viewer may see a team's feelings, orders and stores.
    #[inline]
    pub fn is_privy_to(&self, team: TeamId) -> bool {
        self.viewer.is_none_or(|viewer| !viewer.is_enemy(team))
    }

    pub fn privy_teams(self) -> impl Iterator<Item = &'a Team> {
        self.colony.teams.all().iter().filter(move |team| self.is_privy_to(team.id))
    }

    pub fn commanded_teams(self) -> impl Iterator<Item = TeamId> {
        self.colony.teams.all().iter().map(|team| team.id).filter(move |&team| self.game.commander(team).is_some())
    }

    pub fn emotion_maps(self) -> impl Iterator<Item = &'a TeamMaps> {
        let maps = self.game.world().resource::<EmotionMaps>();
        self.privy_teams().map(move |team| &maps[team.id])
    }

    #[inline]
    pub fn shows(&self, unit: &Unit) -> bool {
        self.is_privy_to(unit.team) || unit.indoors.is_none() && self.sees(unit.cell)
    }

    /// Every unit that the viewer knows of, indoors or out.
    pub fn creatures(&self) -> Vec<Creature<'a>> {
        let world = self.game.world();
        let Some(mut query) = world.try_query::<Parts>() else { return Vec::new() };
        query.iter(world).map(Creature::from).filter(|it| self.shows(it.unit)).collect()
    }

    pub fn creature(&self, id: UnitId) -> Option<Creature<'a>> {
        let parts = (self.part(id)?, self.part(id)?, self.part(id)?, self.part(id)?, self.part(id)?, self.part(id)?);
        Some(Creature::from(parts)).filter(|it| self.shows(it.unit))
    }

    /// Those that the viewer knows of, each with its body.
    pub fn champions(&self) -> Vec<(&'a Champion, Creature<'a>)> {
        let all = champions_of(self.game.world()).into_iter();
        all.filter_map(|(_, champion)| Some((champion, self.creature(champion.unit)?))).collect()
    }

    pub fn part<T: Component>(&self, id: UnitId) -> Option<&'a T> {
        self.game.world().get(self.colony.roster.unit(id))
    }

    pub fn post<T: Component>(&self, id: PostId) -> Option<(&'a Post, &'a T)> {
        let (world, entity) = (self.game.world(), self.colony.roster.post(id));
        world.get(entity).zip(world.get(entity))
    }

    pub fn shows_building(&self, post: &Post, building: &Building) -> bool {
        self.is_privy_to(post.team) || self.viewer.is_some_and(|team| team.view.visible.any_in(building.rect))
    }

    /// Those in sight now.
    pub fn buildings(self) -> impl Iterator<Item = (&'a Post, &'a Building)> {
        let all = self.colony.teams.all().iter().flat_map(|team| &team.buildings);
        all.filter_map(move |&id| self.post(id)).filter(move |(post, building)| self.shows_building(post, building))
    }

    pub fn flags(self) -> impl Iterator<Item = (&'a Post, &'a Flag)> {
        self.privy_teams().flat_map(|team| &team.flags).filter_map(move |&id| self.post(id))
    }

    /// From 0 to 1 through its action.
    #[inline]
    pub fn progress(&self, it: &Creature) -> f32 {
        let Activity { began, ends, .. } = *it.activity;
        ((self.now - began as f32) / ends.saturating_sub(began).max(1) as f32).clamp(0.0, 1.0)
    }

    #[inline]
    pub fn toward(&self, from: Cell, to: Cell) -> Vec2 {
        let (x, y) = self.colony.torus.offset(from, to);
        vec2(x as f32, y as f32)
    }

    /// Where it is on its glide between two cells.
    #[inline]
    pub fn place_of(&self, it: &Creature) -> Vec2 {
        match it.activity.doing {
            Doing::MovingFrom(from) => {
                middle(it.unit.cell) + self.toward(it.unit.cell, from) * (1.0 - self.progress(it))
            }
            _ => middle(it.unit.cell),
        }
    }

    pub fn expression(&self, it: &Creature) -> Expression {
        Expression::of(it.unit, self.colony.rules, (it.fear, it.frustration, it.arousal, it.decision))
    }

    /// A champion's face follows its mind. In a story the body's own moods would only contradict the telling.
    pub fn champion_expression(&self, champion: &Champion, body: &Creature) -> Expression {
        let strongest = champion.mind.affect.feelings.first().filter(|feeling| feeling.intensity >= SHOWS);
        match (self.expression(body), strongest.map(|feeling| feeling.emotion)) {
            (plain @ (Expression::Frozen | Expression::Hurt), _) => plain,
            (_, None) if self.game.world().resource::<Hall>().is_story => Expression::Calm,
            (plain, None) => plain,
            (_, Some(Occ::Fear | Occ::FearsConfirmed)) => Expression::Afraid,
            (_, Some(Occ::Anger | Occ::Hate | Occ::Reproach | Occ::Resentment)) => Expression::Furious,
            (_, Some(Occ::Hope)) => Expression::Calm,
            (_, Some(emotion)) if emotion.is_pleasant() => Expression::Joyful,
            (_, Some(_)) => Expression::Sad,
        }
    }

    /// The unit with the most feeling on the ground around it.
    pub fn most_emotional_spot(&self) -> Option<Cell> {
        let heat = |centre| -> i64 {
            let on = |maps: &TeamMaps, cell| i64::from(2 * maps.fear.at(cell) + maps.frustration.at(cell));
            self.emotion_maps().flat_map(|maps| self.colony.torus.disc(centre, 6).map(move |cell| on(maps, cell))).sum()
        };
        let feeling = self.creatures().into_iter().filter(|it| it.fear.level + it.frustration.level > 0);
        feeling.map(|it| it.unit.cell).max_by_key(|&cell| (heat(cell), cell))
    }
}
