//! Who is beaten, and who has won.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::{MAX_TEAMS, TeamSet, Tick};
use crate::colony::*;
use crate::map::Resource;

pub(in crate::colony) const PERIOD: Tick = 32;

#[derive(Resource, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct MatchOutcome(pub Option<Outcome>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub ending: Ending,
    /// Allies win together. Empty if the last teams fell at once.
    pub winners: TeamSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Elimination,
    Prestige,
    /// The last enemy quit.
    RageQuit,
    /// The last enemy gave up.
    Surrender,
    /// A scenario's objectives were met, or failed.
    Objective,
    /// A scenario's time ran out, and nobody won.
    TimeUp,
}

/// Why a team is out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Downfall {
    /// It has no worker or warrior, and no swarm that can breed one.
    WipedOut,
    /// No swarm can breed, and all who are left are hungry with no food, or badly hurt with no hospital.
    Helpless,
    Resigned,
    CommanderBroke,
    PeopleBroke,
}

impl Downfall {
    pub fn is_surrender(self) -> bool {
        !matches!(self, Self::WipedOut | Self::Helpless)
    }
}

impl Team {
    /// Why it is out, to follow its name.
    pub fn fate(&self) -> &'static str {
        match self.downfall {
            _ if self.has_quit => "quit in a rage",
            Some(Downfall::WipedOut) => "lost every worker and warrior, and could breed no more",
            Some(Downfall::Helpless) => {
                "could breed no more, and all who were left were starving or badly hurt, with no food or hospital"
            }
            Some(Downfall::Resigned) => "resigned",
            Some(Downfall::CommanderBroke) => "surrendered, since its commander had lost all hope",
            Some(Downfall::PeopleBroke) => "surrendered, since its people had no swarm and had lost heart",
            None => "was beaten",
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Survivors {
    can_go_on: bool,
    has_food: bool,
    has_hospital: bool,
    prestige: u32,
}

pub(in crate::colony) fn judge(
    (clock, rules, land, occupancy): (Res<Clock>, Res<Rules>, Res<Land>, Res<Occupancy>),
    mut teams: ResMut<Teams>,
    mut verdict: ResMut<MatchOutcome>,
    mut facts: ResMut<Facts>,
    mut units: Query<&mut Unit>,
    mut buildings: Query<(&Employer, &mut Building)>,
) {
    if verdict.0.is_some() {
        return;
    }
    let mut lifelines = [Survivors::default(); MAX_TEAMS];
    for (employer, building) in &buildings {
        let (team, wheat) = (&mut lifelines[employer.team.index()], building.stock[Resource::Wheat]);
        let has_a_door = || occupancy.room_near(&land, building.rect, 1, 0).is_some();
        team.can_go_on |= building.is_working(BuildingKind::Swarm) && wheat >= rules.births.wheat && has_a_door();
        team.has_food |= building.is_working(BuildingKind::Inn) && wheat > 0;
        team.has_hospital |= building.is_working(BuildingKind::Hospital);
        team.prestige += if building.works.is_none() { building.plan(&rules).prestige } else { 0 };
    }
    for unit in units.iter().filter(|unit| !unit.kind.flies()) {
        let team = &mut lifelines[unit.team.index()];
        team.can_go_on |=
            if unit.is_hungry(&rules) { team.has_food } else { !unit.is_wounded(&rules) || team.has_hospital };
    }

    let is_contest = teams.all().iter().any(|team| teams.all().iter().any(|other| team.is_enemy(other.id)));
    for (team, lifelines) in teams.0.iter_mut().zip(lifelines).filter(|(team, _)| team.is_playing()) {
        team.tally.prestige = lifelines.prestige;
        let can_go_on = if team.is_townless { team.tally.units() > 0 } else { lifelines.can_go_on };
        if !can_go_on || team.has_quit || team.downfall.is_some() {
            let is_peopled = team.tally.units() > team.tally.count(UnitKind::Explorer);
            team.downfall.get_or_insert(if is_peopled { Downfall::Helpless } else { Downfall::WipedOut });
            team.beaten_at = Some(clock.tick);
            team.tally.prestige = 0;
            facts.push(Fact::TeamBeaten { team: team.id });
        }
    }
    verdict.0 = outcome(&teams, &rules, is_contest);

    // While others play on, a beaten team's remains are cleared away.
    if verdict.0.is_none() && teams.all().iter().any(|team| !team.is_playing()) {
        for mut unit in units.iter_mut().filter(|unit| !teams[unit.team].is_playing()) {
            (unit.hit_points, unit.last_hurt_by) = (0, None);
        }
        for (_, mut building) in buildings.iter_mut().filter(|(employer, _)| !teams[employer.team].is_playing()) {
            building.hit_points = 0;
        }
    }
}

fn outcome(teams: &Teams, rules: &Rules, is_contest: bool) -> Option<Outcome> {
    let playing = || teams.all().iter().filter(|team| team.is_playing());
    let Some(first) = playing().next() else {
        return Some(Outcome { ending: Ending::Elimination, winners: TeamSet::default() });
    };
    if is_contest && playing().all(|team| !first.is_enemy(team.id)) {
        let last_out = teams.all().iter().filter(|team| first.is_enemy(team.id)).max_by_key(|team| team.beaten_at);
        let ending = match last_out {
            Some(team) if team.has_quit => Ending::RageQuit,
            Some(team) if team.downfall.is_some_and(Downfall::is_surrender) => Ending::Surrender,
            _ => Ending::Elimination,
        };
        return Some(Outcome { ending, winners: first.allies });
    }
    let total: u32 = playing().map(|team| team.tally.prestige).sum();
    let of_side = |team: &Team| team.allies.iter().map(|ally| teams[ally].tally.prestige).sum::<u32>();
    let leader = playing().max_by_key(|team| of_side(team))?;
    let leads_alone = playing().all(|team| !leader.is_enemy(team.id) || of_side(team) < of_side(leader));
    (rules.victory.by_prestige && total >= rules.prestige_goal(teams.all().len()) && leads_alone)
        .then_some(Outcome { ending: Ending::Prestige, winners: leader.allies })
}
