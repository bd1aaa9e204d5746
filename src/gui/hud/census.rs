//! Sums over each team's units, taken once a tick for every panel that shows them.

use bevy::prelude::*;

use crate::base::{MAX_TEAMS, TeamId, Tick};
use crate::colony::{Duty, Errand, UnitKind};
use crate::emotion::{FULL, MOST_EMOTIONS, UnitEmotion};
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::screen::shows_hud;
use crate::gui::app::session::SessionResources;
use crate::gui::app::sight::{ReadSight, Sight};

#[derive(Resource, Default)]
pub struct Census {
    /// The tick, and whose view it was.
    taken: Option<(Tick, Option<TeamId>)>,
    teams: [TeamCensus; MAX_TEAMS],
}

#[derive(Clone, Copy, Default)]
pub struct TeamCensus {
    /// This and the next two are means, from 0 to 1. These are in the order of the team's emotions.
    emotions: [f32; 2 + MOST_EMOTIONS],
    pub arousal: f32,
    pub hungry: f32,
    /// Counted only for the team whose view is shown.
    pub idle_workers: u32,
}

impl Census {
    pub fn of(&self, team: TeamId) -> TeamCensus {
        self.teams[team.index()]
    }

    /// Each of a team's unit emotions, with its mean.
    pub fn emotions<'a>(
        &self,
        sight: Sight<'a>,
        team: TeamId,
    ) -> impl Iterator<Item = (UnitEmotion<'a>, f32)> + use<'a> {
        sight.emotions_of(team).zip(self.of(team).emotions)
    }
}

pub fn plugin(app: &mut App) {
    app.init_scene_resource::<Census>().add_systems(Draw, count.in_set(DrawSet::Begin).run_if(shows_hud));
}

fn count(sight: ReadSight, mut census: ResMut<Census>) {
    let sight = sight.get();
    let viewer = sight.viewer.map(|team| team.id);
    // An edit can change a team's emotions while the match is paused.
    if census.taken.replace((sight.game.tick(), viewer)) == census.taken && !sight.game.is_sandbox() {
        return;
    }
    census.teams = Default::default();
    let emotions: Vec<Vec<_>> =
        sight.colony.teams.all().iter().map(|team| sight.emotions_of(team.id).collect()).collect();
    for it in sight.units() {
        let (unit, team) = (it.unit, &mut census.teams[it.unit.team.index()]);
        let share = 1.0 / sight.colony.teams[unit.team].tally.units().max(1) as f32;
        for (mean, emotion) in team.emotions.iter_mut().zip(&emotions[unit.team.index()]) {
            *mean += share * emotion.level(it.levels()) as f32 / FULL as f32;
        }
        team.arousal += share * it.arousal.level.to_f64() as f32;
        team.hungry += share * f32::from(unit.is_hungry(sight.colony.rules));
        let is_idle =
            || sight.part::<Duty>(unit.id).is_some_and(|it| matches!(it.errand, Errand::Idle | Errand::GoHome));
        team.idle_workers += u32::from(Some(unit.team) == viewer && unit.kind == UnitKind::Worker && is_idle());
    }
}
