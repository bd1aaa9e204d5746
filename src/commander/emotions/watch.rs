//! Picks out of each tick's facts the ones that concern a commander.

use bevy_ecs::prelude::*;

use super::battle::Battle;
use super::known::KnownUnits;
use super::{AppraisalEvents, Chat, CommanderEmotions, Occasion, Outlook, Source, stocktaking};
use crate::base::TeamId;
use crate::colony::{
    Blow, Building, BuildingKind, Colony, Downfall, Fact, Facts, Occupant, Project, ReadColony, TruceTurn,
};
use crate::emotion::{Action, Groups, Signals};

pub(super) fn is_key(kind: BuildingKind) -> bool {
    !matches!(kind, BuildingKind::Swarm | BuildingKind::Tower | BuildingKind::Wall | BuildingKind::Cairn)
}

pub(super) fn watch_events(
    colony: ReadColony,
    (facts, signals, groups): (Res<Facts>, Res<Signals>, Res<Groups>),
    mut chat: ResMut<Chat>,
    mut minds: Query<(&CommanderEmotions, &mut AppraisalEvents, &mut Battle, &mut KnownUnits, &mut Outlook)>,
    buildings: Query<&Building>,
) {
    let (colony, heard) = (colony.get(), std::mem::take(&mut chat.unheard));
    for (emotions, mut appraisal_events, mut battle, mut known, mut outlook) in &mut minds {
        let mut watcher = Watcher {
            colony,
            emotions,
            appraisal_events: &mut appraisal_events,
            battle: &mut battle,
            known: &mut known,
        };
        let team = &colony.teams[emotions.team];
        if team.beaten_at.is_some_and(|when| when < colony.clock.tick) {
            continue;
        }
        facts.iter().for_each(|&fact| watcher.watch(fact));
        watcher.add_if(groups.has_lost_champion(team.id, colony.clock.tick), Source::ChampionFell);
        for rout in groups.routs() {
            watcher.add_if(rout.team == team.id, Source::Routed);
            watcher.add_if(team.fights(rout.team) && team.view.visible.get(rout.cell), Source::EnemyRouted);
        }
        // A swarm built or razed is judged by the lead that it leaves.
        let swarm_events = [Source::SwarmBuilt, Source::SwarmLost, Source::EnemySwarmRazed];
        if appraisal_events.sources.iter().any(|source| swarm_events.contains(source)) {
            outlook.set_lead(stocktaking::lead(colony, team, &buildings));
        }
        let mut reports =
            signals.onsets().iter().filter(|it| matches!(it.action, Action::ReportContact | Action::ReportInjury));
        if reports.any(|report| report.team == team.id && team.view.town.get(report.cell)) {
            appraisal_events.sources.push(Source::UnitsReport);
        }
        for remark in
            heard.iter().filter(|remark| remark.team != team.id && (remark.by_person || team.is_enemy(remark.team)))
        {
            outlook.sting = remark.sting_to(colony, team.id);
            appraisal_events.sources.extend(remark.act.map(|act| act.source()));
            if remark.by_person || remark.act.is_some() {
                let occasion = remark.act.map_or(Occasion::Puzzled, |act| act.occasion());
                appraisal_events.occasions.push(occasion);
                appraisal_events.is_addressed |= remark.by_person;
            }
        }
    }
}

struct Watcher<'a> {
    colony: Colony<'a>,
    emotions: &'a CommanderEmotions,
    appraisal_events: &'a mut AppraisalEvents,
    battle: &'a mut Battle,
    known: &'a mut KnownUnits,
}

impl Watcher<'_> {
    fn watch(&mut self, fact: Fact) {
        let (Colony { rules, teams, torus, .. }, us) = (self.colony, self.emotions.team);
        let sees = |cell| teams[us].view.visible.get(cell);
        match fact {
            Fact::UnitHit { team, cell, blow, .. } | Fact::BuildingHit { team, cell, blow, .. } => {
                let Blow { team: striker, from, .. } = blow;
                if let (Some(enemy), Fact::UnitHit { .. }) = (self.opponent(team, striker), fact) {
                    self.battle.blow = Some((cell, enemy));
                }
                let is_in_town = matches!(self.colony.occupancy.at(cell), Occupant::Unit { team, .. } if team == us)
                    && teams[us].view.town.get(cell);
                let is_a_raid = is_in_town || matches!(fact, Fact::BuildingHit { .. });
                self.add_if(team == us && is_a_raid, Source::TownAttacked);
                self.add_if(team == us && !sees(from), Source::HitByUnseen);
            }
            Fact::UnitDied { unit, team, cell, by, .. } => {
                if sees(cell) {
                    self.known.forget(unit);
                }
                if by.and_then(|by| self.opponent(team, by)).is_some() {
                    self.add_if(true, if team == us { Source::UnitLost } else { Source::EnemyKilled });
                    let value = i64::from(rules.births.wheat) * if team == us { -1 } else { 1 };
                    self.battle.tally(self.colony, &self.emotions.settings.battle, cell, value);
                }
            }
            Fact::BuildingFinished { team, kind, project, .. } if team == us => {
                self.add_if(project == Project::New, Source::BuildingFinished);
                self.add_if(project == Project::New && kind == BuildingKind::Swarm, Source::SwarmBuilt);
                self.add_if(project == Project::Upgrade, Source::UpgradeFinished);
            }
            Fact::BuildingFell { team, kind, rect, finished: true, by: Some(by), .. }
                if self.opponent(team, by).is_some() =>
            {
                let is_ours = team == us;
                self.add_if(is_ours && kind == BuildingKind::Cairn, Source::Wronged);
                self.add_if(
                    kind == BuildingKind::Swarm,
                    if is_ours { Source::SwarmLost } else { Source::EnemySwarmRazed },
                );
                self.add_if(
                    is_key(kind),
                    if is_ours { Source::KeyBuildingLost } else { Source::EnemyKeyBuildingRazed },
                );
                let value = i64::from(rules.level(kind, 1).cost.stock().total()) * if is_ours { -1 } else { 1 };
                self.battle.tally(self.colony, &self.emotions.settings.battle, torus.centre(rect), value);
            }
            Fact::TeamBeaten { team } if team == us && !teams[us].has_quit => {
                let gave_up = teams[us].downfall.is_some_and(Downfall::is_surrender);
                self.appraisal_events.occasions.push(if gave_up { Occasion::Surrender } else { Occasion::Beaten })
            }
            Fact::Truce { team, other, turn } => {
                self.add_if(other == us && turn == TruceTurn::Broken, Source::Wronged);
                self.appraisal_events.occasions.extend(match turn {
                    TruceTurn::Offered if team == us => Some(Occasion::AsksTruce),
                    TruceTurn::Broken if team == us => Some(Occasion::BreaksTruce),
                    _ => None,
                });
            }
            Fact::TeamBeaten { team } if teams[us].is_enemy(team) => {
                self.appraisal_events.occasions.push(Occasion::EnemyBeaten)
            }
            _ => {}
        }
    }

    /// The other of two teams, if this commander's is one of them.
    fn opponent(&self, a: TeamId, b: TeamId) -> Option<TeamId> {
        [(a, b), (b, a)].into_iter().find(|&(own, _)| own == self.emotions.team).map(|(_, other)| other)
    }

    fn add_if(&mut self, happened: bool, source: Source) {
        if happened {
            self.appraisal_events.sources.push(source);
        }
    }
}
