//! A match as one team is allowed to see it: through its fog, and without its enemies' secrets.

use std::sync::LazyLock;

use bevy_ecs::component::Component;

use crate::base::{Cell, EmployerId, TeamId, UnitId};
use crate::champion::{Champion, champions_of};
use crate::colony::{Activity, Building, Colony, Employer, Flag, Team, Unit};
use crate::emotion::{
    Arousal, Decision, EmotionMaps, Emotions, Expression, Fear, Frustration, Influence, Levels, TeamMaps, UnitEmotion,
};
use crate::game::Match;

#[derive(Clone, Copy)]
pub struct TeamView<'a> {
    pub game: &'a Match,
    pub colony: Colony<'a>,
    /// `None` sees everything.
    pub viewer: Option<&'a Team>,
    /// Every unit seems to feel nothing, as in the blind test.
    pub hides_feelings: bool,
}

/// A unit with its feelings.
#[derive(Clone, Copy)]
pub struct SeenUnit<'a> {
    pub unit: &'a Unit,
    pub activity: &'a Activity,
    pub fear: &'a Fear,
    pub frustration: &'a Frustration,
    pub arousal: &'a Arousal,
    pub decision: &'a Decision,
    pub emotions: &'a Emotions,
    pub influence: &'a Influence,
}

impl<'a> SeenUnit<'a> {
    pub fn levels(&self) -> Levels<'a> {
        (self.fear, self.frustration, self.emotions)
    }
}

type Parts<'a> =
    (&'a Unit, &'a Activity, &'a Fear, &'a Frustration, &'a Arousal, &'a Decision, &'a Emotions, &'a Influence);

static NO_FEELINGS: LazyLock<(Fear, Frustration, Arousal, Decision, Emotions, Influence)> =
    LazyLock::new(Default::default);

impl<'a> TeamView<'a> {
    pub fn new(game: &'a Match, viewer: Option<TeamId>) -> Self {
        let colony = game.colony();
        Self { game, colony, viewer: viewer.map(|team| &colony.teams[team]), hides_feelings: false }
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

    /// A team's unit emotions.
    pub fn emotions_of(self, team: TeamId) -> impl Iterator<Item = UnitEmotion<'a>> {
        self.game.personality(team).units.all()
    }

    /// Those of the teams whose feelings the viewer may see, each name once.
    pub fn emotions(self) -> Vec<UnitEmotion<'a>> {
        UnitEmotion::distinct(self.privy_teams().flat_map(|team| self.emotions_of(team.id)))
    }

    #[inline]
    pub fn shows(&self, unit: &Unit) -> bool {
        self.is_privy_to(unit.team) || unit.indoors.is_none() && self.sees(unit.cell)
    }

    /// Every unit that the viewer knows of, indoors or out.
    pub fn units(&self) -> Vec<SeenUnit<'a>> {
        let world = self.game.world();
        let Some(mut query) = world.try_query::<Parts>() else { return Vec::new() };
        query.iter(world).filter_map(|parts| self.see(parts)).collect()
    }

    pub fn unit(&self, id: UnitId) -> Option<SeenUnit<'a>> {
        self.see(self.game.world().get_entity(self.colony.entities.unit(id)).ok()?.get_components::<Parts>().ok()?)
    }

    #[inline]
    fn see(
        &self,
        (unit, activity, fear, frustration, arousal, decision, emotions, influence): Parts<'a>,
    ) -> Option<SeenUnit<'a>> {
        let it = Some(SeenUnit { unit, activity, fear, frustration, arousal, decision, emotions, influence })
            .filter(|_| self.shows(unit))?;
        if !self.hides_feelings {
            return Some(it);
        }
        let (fear, frustration, arousal, decision, emotions, influence) = &*NO_FEELINGS;
        Some(SeenUnit { fear, frustration, arousal, decision, emotions, influence, ..it })
    }

    /// Those that the viewer knows of, each with its body.
    pub fn champions(&self) -> Vec<(&'a Champion, SeenUnit<'a>)> {
        let all = champions_of(self.game.world()).into_iter();
        all.filter_map(|(_, champion)| Some((champion, self.unit(champion.unit)?))).collect()
    }

    pub fn part<T: Component>(&self, id: UnitId) -> Option<&'a T> {
        self.game.world().get(self.colony.entities.unit(id))
    }

    pub fn employer<T: Component>(&self, id: EmployerId) -> Option<(&'a Employer, &'a T)> {
        let (world, entity) = (self.game.world(), self.colony.entities.employer(id));
        world.get(entity).zip(world.get(entity))
    }

    pub fn shows_building(&self, employer: &Employer, building: &Building) -> bool {
        self.is_privy_to(employer.team) || self.viewer.is_some_and(|team| team.view.visible.any_in(building.rect))
    }

    /// Those in sight now.
    pub fn buildings(self) -> impl Iterator<Item = (&'a Employer, &'a Building)> {
        let all = self.colony.teams.all().iter().flat_map(|team| &team.buildings);
        all.filter_map(move |&id| self.employer(id))
            .filter(move |(employer, building)| self.shows_building(employer, building))
    }

    pub fn flags(self) -> impl Iterator<Item = (&'a Employer, &'a Flag)> {
        self.privy_teams().flat_map(|team| &team.flags).filter_map(move |&id| self.employer(id))
    }

    pub fn expression(&self, it: &SeenUnit) -> Expression {
        Expression::of(it.unit, self.colony.rules, (it.fear, it.frustration, it.influence), (it.arousal, it.decision))
    }

    /// The unit with the most feeling on the ground around it.
    pub fn most_emotional_spot(&self) -> Option<Cell> {
        let heat = |centre| -> i64 {
            let on = |maps: &TeamMaps, cell| i64::from(2 * maps.fear.at(cell) + maps.frustration.at(cell));
            self.emotion_maps().flat_map(|maps| self.colony.torus.disc(centre, 6).map(move |cell| on(maps, cell))).sum()
        };
        let feeling = self.units().into_iter().filter(|it| it.fear.level + it.frustration.level > 0);
        feeling.map(|it| it.unit.cell).max_by_key(|&cell| (heat(cell), cell))
    }
}
