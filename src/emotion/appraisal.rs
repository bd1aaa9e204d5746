//! The stimuli and memories that come from events: blows, deaths, meals and shouts.

use bevy_ecs::prelude::*;

use super::{
    Action, ActiveStimulus, Arousal, Cause, Circumstance, Decision, EmotionRules, Emotions, Memories, Signals, Stimuli,
    Stimulus, TeamEmotionSettings,
};
use crate::base::{Cell, Milli, TeamId, UnitId};
use crate::colony::{BuildingKind, Colony, Fact, Facts, Occupant, ReadColony, Unit, Weapon};

/// How far off a unit notices a blow, and a shout or a crash.
const SIGHT: u16 = 3;
const EARSHOT: u16 = 6;

type UnitEmotionsQuery<'w, 's> = Query<
    'w,
    's,
    (
        &'static Unit,
        &'static Arousal,
        &'static mut Stimuli,
        &'static mut Memories,
        &'static mut Emotions,
        &'static mut Decision,
    ),
>;

struct Appraiser<'a, 'w, 's> {
    colony: Colony<'a>,
    team_settings: &'a TeamEmotionSettings,
    emotion_rules: &'a EmotionRules,
    minds: UnitEmotionsQuery<'w, 's>,
}

pub(super) fn appraise_facts(
    colony: ReadColony,
    (team_settings, emotion_rules): (Res<TeamEmotionSettings>, Res<EmotionRules>),
    facts: Res<Facts>,
    signals: Res<Signals>,
    minds: UnitEmotionsQuery,
) {
    if team_settings.0.iter().all(|unit_settings| unit_settings.is_numb()) {
        return;
    }
    let mut appraiser =
        Appraiser { colony: colony.get(), team_settings: &team_settings, emotion_rules: &emotion_rules, minds };
    facts.iter().for_each(|&fact| appraiser.appraise(fact));
    for onset in signals.onsets() {
        match onset.action {
            Action::Shout => appraiser.witness(onset.cell, EARSHOT, onset.team, [Some(Stimulus::Warning), None]),
            Action::ReportContact | Action::ReportInjury => appraiser.feel(onset.unit, Stimulus::ReportHeard, 1),
            _ => {}
        }
    }
}

impl Appraiser<'_, '_, '_> {
    fn appraise(&mut self, fact: Fact) {
        use Stimulus::*;
        match fact {
            Fact::UnitHit { unit, team, cell, blow } => {
                self.feel(unit, Hit, 1);
                self.remember(unit, true);
                if self
                    .minds
                    .get(self.colony.entities.unit(unit))
                    .is_ok_and(|(.., decision)| decision.course.is_escape())
                {
                    self.feel(unit, ResponseFailed, 1);
                }
                if !matches!(blow.weapon, Weapon::Sword(_)) {
                    self.feel(unit, ShotAt, 1);
                }
                if blow.weapon == Weapon::Shell {
                    self.witness(cell, EARSHOT, team, [Some(LoudNoise); 2]);
                }
                self.witness(cell, SIGHT, team, [Some(TeammateHit), Some(Shooting)]);
            }
            Fact::UnitDied { team, cell, by: Some(_), .. } => {
                self.witness(cell, SIGHT, team, [Some(TeammateKilled), Some(EnemyDisabled)]);
            }
            Fact::BuildingHit { team, cell, .. } => self.witness(cell, SIGHT, team, [Some(MissionInJeopardy), None]),
            Fact::BuildingFell { team, rect, by: Some(_), .. } => {
                let centre = self.colony.torus.centre(rect);
                self.witness(centre, EARSHOT, team, [Some(LoudNoise), Some(EnemyDisabled)]);
            }
            Fact::Delivered { unit } => self.feel(unit, SubgoalDone, 1),
            Fact::VisitEnded { unit, kind: kind @ (BuildingKind::Inn | BuildingKind::Hospital) } => {
                if kind == BuildingKind::Inn {
                    self.stir(unit, Circumstance::Ate, |_| true);
                    self.stir(unit, Circumstance::AteFruit, |unit| unit.fruit_eaten > 0);
                }
                self.feel(unit, ExpectationMet, 1);
                self.remember(unit, false);
            }
            Fact::VisitEnded { unit, .. } => self.feel(unit, SubgoalDone, 1),
            Fact::TurnedAway { unit, kind, .. } => {
                self.feel(unit, ExpectationFailed, if kind == BuildingKind::Inn { 6 } else { 3 })
            }
            _ => {}
        }
    }

    fn stir(&mut self, id: UnitId, cause: impl Into<Cause>, applies: fn(&Unit) -> bool) {
        if let Ok((unit, .., mut emotions, _)) = self.minds.get_mut(self.colony.entities.unit(id))
            && applies(unit)
        {
            emotions.stir_by_event(&self.emotion_rules[unit.team], cause, self.colony.clock.tick);
        }
    }

    fn feel(&mut self, id: UnitId, stimulus: Stimulus, amount: i64) {
        let Ok((unit, _, mut stimuli, _, mut emotions, _)) = self.minds.get_mut(self.colony.entities.unit(id)) else {
            return;
        };
        emotions.stir_by_event(&self.emotion_rules[unit.team], stimulus, self.colony.clock.tick);
        let settings = &self.team_settings[unit.team].arousal;
        if settings.enabled {
            let until = self.colony.clock.tick + settings.hold - 1;
            stimuli.feel(ActiveStimulus { stimulus, amount: Milli::from_units(1000 * amount), until });
        }
    }

    fn remember(&mut self, id: UnitId, hurt: bool) {
        if let Ok((unit, arousal, _, mut memories, ..)) = self.minds.get_mut(self.colony.entities.unit(id)) {
            memories.note(unit.cell, hurt, arousal, &self.team_settings[unit.team].arousal, self.colony.clock.tick);
        }
    }

    /// Everyone around, but not at, a cell feels one stimulus: the first if on `team`'s side.
    fn witness(&mut self, cell: Cell, reach: u16, team: TeamId, [for_friends, for_enemies]: [Option<Stimulus>; 2]) {
        let Colony { occupancy, torus, teams, entities, .. } = self.colony;
        for near in occupancy.taken().cells_in(torus.grow(cell.into(), reach)).filter(|&near| near != cell) {
            let Occupant::Unit { id, team: side, .. } = occupancy.at(near) else { continue };
            let Some(stimulus) = (if teams[team].is_enemy(side) { for_enemies } else { for_friends }) else { continue };
            self.feel(id, stimulus, 1);
            if matches!(stimulus, Stimulus::LoudNoise | Stimulus::Shooting | Stimulus::Warning)
                && let Ok((.., mut decision)) = self.minds.get_mut(entities.unit(id))
            {
                decision.noise = Some(cell);
            }
        }
    }
}
