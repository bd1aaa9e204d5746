//! Gathers a unit's proposals from its surroundings, and turns its choice into an intent.

use std::sync::Mutex;

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;

use super::*;
use crate::base::{Cell, Dice, NEIGHBOURS, Offset, Purpose, Rect, Tick, parallel};
use crate::colony::{
    Activity, Building, BuildingKind, Colony, Destination, Duty, Errand, Foe, IndexedBuilding, Intent, ReadColony,
    Senses, UnitKind, best_blow,
};

/// For looking, reporting an enemy, reporting an injury and shouting: how long each takes, and the
/// pause before the next.
const GESTURES: [(Action, Tick, Tick); 4] =
    [(Action::Look, 8, 375), (Action::ReportContact, 3, 500), (Action::ReportInjury, 3, 750), (Action::Shout, 3, 500)];
/// The farthest that a warrior charges at a reported enemy, or a unit goes for cover.
const NEARBY: u32 = 10;
const PROWL: Tick = 150;
/// A look keeps a place in sight for this long.
const GAZE: Tick = 60;
/// One that has been held up for this long is cornered, or cannot get where its impulse leads.
const THWARTED: Tick = 20;

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Reactor {
    unit: &'static Unit,
    activity: &'static Activity,
    duty: &'static Duty,
    senses: &'static Senses,
    cues: &'static Cues,
    fear: &'static Fear,
    frustration: &'static Frustration,
    influence: &'static Influence,
    arousal: &'static Arousal,
    stimuli: &'static Stimuli,
    morale: &'static mut Morale,
    memories: &'static mut Memories,
    decision: &'static mut Decision,
    intent: &'static mut Intent,
}

struct Scene<'a, 'w, 's> {
    colony: Colony<'a>,
    unit_settings: &'a UnitEmotionSettings,
    maps: &'a TeamMaps,
    reports: &'a [Report],
    buildings: &'a Query<'w, 's, &'static Building>,
    dice: Dice,
}

pub(super) fn react(
    colony: ReadColony,
    (team_settings, maps): (Res<TeamEmotionSettings>, Res<EmotionMaps>),
    mut signals: ResMut<Signals>,
    buildings: Query<&'static Building>,
    mut units: Query<Reactor>,
) {
    let colony = colony.get();
    let (now, onsets) = (colony.clock.tick, Mutex::new(Vec::new()));
    signals.begin_tick(now);
    parallel::for_each(&mut units, |mut it| {
        if it.activity.ends > now {
            return;
        }
        let (unit, unit_settings) = (it.unit, &team_settings[it.unit.team]);
        let (maps, reports) = (&maps[unit.team], signals.reports(unit.team));
        let dice = Dice::new(colony.clock, unit.id.0, Purpose::Reaction);
        let mut scene = Scene { colony, unit_settings, maps, reports, buildings: &buildings, dice };

        let proposed = scene.propose(&it);
        let is_starving = unit.food < colony.rules.needs.full_belly / 20;
        let need_is_urgent = proposed.contains(Action::Need) && (unit_settings.fear.needs_first || is_starving);
        let is_onset = decide(&mut it.decision, (unit, it.arousal, unit_settings), proposed, need_is_urgent, now);
        if let Some(intent) = scene.carry_out(&mut it, is_onset) {
            *it.intent = intent;
        }
        if is_onset && let Ok(mut onsets) = onsets.lock() {
            let about = it.senses.threat.or(it.senses.foe.map(|(_, cell)| cell)).unwrap_or(unit.cell);
            onsets.push((Onset { unit: unit.id, team: unit.team, cell: unit.cell, action: it.decision.chosen }, about));
        }
    });
    let mut onsets = onsets.into_inner().unwrap_or_default();
    onsets.sort_unstable_by_key(|(onset, _)| onset.unit);
    onsets.into_iter().for_each(|(onset, about)| signals.announce(onset, about, now));
}

impl Scene<'_, '_, '_> {
    fn propose(&self, it: &ReactorItem) -> Actions {
        let (unit, senses, now) = (it.unit, it.senses, self.colony.clock.tick);
        let duty = match it.duty.errand {
            Errand::Fight => Action::Fight,
            Errand::Visit(BuildingKind::Inn) => Action::Need,
            Errand::Visit(BuildingKind::Hospital) if unit.is_wounded(self.colony.rules) => Action::Need,
            _ => Action::Work,
        };
        let is_decided = self.unit_settings.last_resort && duty != Action::Work;
        if unit.indoors.is_some() || is_decided || self.unit_settings.is_numb() {
            return Actions::from_iter([duty]);
        }
        let urges = it.decision.urges(self.unit_settings, (it.fear, it.frustration, it.influence), now);
        let is_restless = it.cues.restless_since.is_some();
        let is_prowling = it.decision.course == Action::Prowl && now < it.decision.course_began + PROWL;
        let mut proposed = Actions::from_iter([duty]);
        for action in [Action::Flee, Action::Retreat, Action::Stupor, Action::DownTools] {
            proposed.add_if(action, urges.contains(action));
        }
        proposed.add_if(Action::Charge, urges.contains(Action::Charge) && self.may_charge(it));
        proposed.add_if(Action::GiveUp, urges.contains(Action::GiveUp) && !is_restless && !is_prowling);
        let wants_to_prowl = is_prowling || is_restless && urges.contains(Action::GiveUp);
        proposed.add_if(Action::Prowl, wants_to_prowl && matches!(it.duty.errand, Errand::Idle | Errand::GoHome));
        if let Some((action, _)) = it.morale.impulse {
            proposed.add_if(action, action != Action::Retreat && it.cues.blocked_for < THWARTED);
        }
        proposed.add_if(Action::Dine, it.cues.is_dining && unit.kind == UnitKind::Worker);
        if !self.unit_settings.arousal.enabled {
            return proposed;
        }

        proposed.add_if(
            Action::Remember,
            it.duty.errand == Errand::Idle && it.memories.pull(unit.cell, self.colony.torus).is_some(),
        );
        if it.stimuli.is_empty() && it.decision.course != Action::Freeze && senses.foe.is_none() {
            return proposed;
        }
        let is_threatened = senses.threats > 0;
        let occasions = [
            it.decision.noise.is_some() && !is_threatened,
            senses.foe.is_some_and(|(foe, _)| foe >= Foe::Tower || unit.kind.flies()),
            it.stimuli.has(Stimulus::TeammateHit) || it.stimuli.has(Stimulus::TeammateKilled),
            is_threatened,
        ];
        for (index, (gesture, ..)) in GESTURES.into_iter().enumerate() {
            proposed.add_if(gesture, occasions[index] && now >= it.decision.next_gesture[index]);
        }
        let wants_cover =
            is_threatened && (unit.kind != UnitKind::Warrior || senses.struck.is_some() && it.duty.job.is_none());
        proposed.add_if(Action::TakeCover, wants_cover && self.shelter(it, Some(NEARBY)).is_some());
        proposed.add_if(Action::Bolt, is_threatened);
        proposed.add_if(Action::Freeze, urges.contains(Action::Freeze));
        proposed
    }

    /// By the paper's rule, a warrior runs up the map's slope. One that weighs the odds needs a
    /// known enemy, keeps to a flag that it is marching to, and must be fit.
    fn may_charge(&self, it: &ReactorItem) -> bool {
        !self.unit_settings.fear.by_odds
            || it.unit.is_fit(self.colony.rules)
                && (it.duty.errand == Errand::Fight
                    || it.cues.strain.is_none() && it.senses.threat.is_none() && self.reported_enemy(it).is_some())
    }

    fn reported_enemy(&self, it: &ReactorItem) -> Option<Cell> {
        let distance = |cell: &Cell| self.colony.torus.distance(it.unit.cell, *cell);
        self.reports
            .iter()
            .map(|report| report.cell)
            .filter(|cell| (2..=NEARBY).contains(&distance(cell)))
            .min_by_key(distance)
    }

    /// The nearest tower or swarm that is not nearer to the threat than to the unit.
    fn shelter(&self, it: &ReactorItem, reach: Option<u32>) -> Option<Rect> {
        let (Colony { torus, occupancy, entities, .. }, &Unit { team, cell, .. }) = (self.colony, it.unit);
        let kinds = |kind| matches!(kind, BuildingKind::Tower | BuildingKind::Swarm);
        let is_safe = |gap: u32, lot: IndexedBuilding| {
            it.senses.threat.is_none_or(|threat| torus.gap(threat, lot.rect) > gap)
                && self.buildings.get(entities.employer(lot.id)).is_ok_and(|building| building.works.is_none())
        };
        let nearest = match reach {
            Some(reach) => occupancy.building_index().nearest_within(team, (cell, reach), kinds, is_safe),
            None => occupancy.building_index().nearest(team, cell, kinds, is_safe),
        };
        nearest.map(|(_, lot)| lot.rect)
    }

    /// The intent that replaces duty's, if any.
    fn carry_out(&mut self, it: &mut ReactorItem, is_onset: bool) -> Option<Intent> {
        let (torus, here, now) = (self.colony.torus, it.unit.cell, self.colony.clock.tick);
        let action = it.decision.chosen;
        if let Some(index) = GESTURES.iter().position(|&(gesture, ..)| gesture == action) {
            let (_, takes, pause) = GESTURES[index];
            it.decision.next_gesture[index] = now + pause;
            if action == Action::Shout {
                it.decision.shouted_at = Some(now);
            }
            if action == Action::Look && self.unit_settings.has_morale() {
                it.morale.watch = it.decision.noise.map(|cell| (cell, now + GAZE));
            }
            return Some(Intent::Hold(takes));
        }
        it.decision.noise = None;
        if is_onset {
            it.decision.heading = (0, 0);
        }
        let place = it.morale.impulse.filter(|&(impulse, _)| impulse == action).map(|(_, cell)| cell);
        match action {
            Action::Gather | Action::Dine => Some(Intent::Rest),
            Action::StepBack => {
                place.map(|cell| if cell == here { Intent::Hold(8) } else { Intent::Head(torus.offset(here, cell)) })
            }
            Action::GiveWay => place.map(|centre| Intent::Travel(Destination::Disc { centre, radius: 1 })),
            Action::Aid | Action::Pursue | Action::Harry => place.map(|cell| self.go_for(it, cell)),
            Action::Prowl if let Some(cell) = place => Some(Intent::Head(torus.offset(here, cell))),
            // A frightened worker takes other work.
            Action::Flee if it.duty.job.is_some() && self.unit_settings.has_morale() && !is_onset => {
                Some(Intent::Abandon)
            }
            // Arousal can rule a fight out with nothing in its place.
            Action::Work if it.duty.errand == Errand::Fight => Some(Intent::Hold(8)),
            Action::Fight => self.attacker(it).map(Intent::Strike),
            Action::Charge => self.charge(it),
            Action::Freeze | Action::Stupor => Some(Intent::Hold(5)),
            Action::DownTools => Some(if it.duty.job.is_some() { Intent::Abandon } else { Intent::Rest }),
            Action::TakeCover => {
                let rect = self.shelter(it, Some(NEARBY))?;
                Some(if torus.gap(here, rect) <= 1 { Intent::Rest } else { Intent::Travel(Destination::Beside(rect)) })
            }
            Action::Flee | Action::Retreat | Action::Bolt => {
                if is_onset && let Some(threat) = it.senses.threat {
                    it.memories.note(threat, true, it.arousal, &self.unit_settings.arousal, now);
                }
                Some(self.run(it))
            }
            Action::GiveUp if is_onset && it.unit.kind == UnitKind::Worker => {
                let tries_another_source = matches!(it.duty.errand, Errand::Fetch(_)) && it.memories.jam.is_none();
                if tries_another_source {
                    it.memories.jam = Some((here, now + self.unit_settings.frustration.avoids_for));
                }
                Some(if tries_another_source { self.downhill(it, &self.maps.frustration) } else { Intent::Abandon })
            }
            Action::GiveUp | Action::Prowl => Some(self.downhill(it, &self.maps.frustration)),
            Action::Remember => it.memories.pull(here, torus).filter(|_| self.dice.one_in(3)).map(Intent::Head),
            _ => None,
        }
    }

    /// An aroused unit attends first to what aroused it.
    fn attacker(&self, it: &ReactorItem) -> Option<Cell> {
        let (from, _) = it.senses.struck?;
        let settings = &self.unit_settings.arousal;
        let is_there = self.colony.torus.distance(it.unit.cell, from) == 1
            && self.colony.occupancy.enemies_of(it.unit.team).get(from);
        (settings.enabled && it.arousal.thousandths() > settings.tunnel_vision && is_there).then_some(from)
    }

    fn charge(&mut self, it: &ReactorItem) -> Option<Intent> {
        if it.duty.errand == Errand::Fight {
            return self.attacker(it).map(Intent::Strike);
        }
        if let Some((_, cell)) = best_blow(self.colony, it.unit, it.activity.doing, &mut self.dice) {
            return Some(Intent::Strike(cell));
        }
        let known = it.senses.threat.or_else(|| self.reported_enemy(it));
        let uphill = Some(self.maps.fear.gradient(it.unit.cell)).filter(|&slope| slope != (0, 0));
        known.map(Intent::Approach).or(uphill.map(Intent::Head))
    }

    /// It strikes any unit beside it on the way.
    fn go_for(&mut self, it: &ReactorItem, cell: Cell) -> Intent {
        let (torus, here) = (self.colony.torus, it.unit.cell);
        match best_blow(self.colony, it.unit, it.activity.doing, &mut self.dice) {
            Some((Foe::Warrior | Foe::Worker, beside)) => Intent::Strike(beside),
            _ if torus.distance(here, cell) > NEARBY => Intent::Head(torus.offset(here, cell)),
            _ if it.decision.chosen == Action::Harry => Intent::Approach(cell),
            _ => Intent::Approach(it.senses.threat.unwrap_or(cell)),
        }
    }

    /// Away from the enemy if it sees one, and else by the map. A warrior far from home makes for it.
    fn run(&mut self, it: &mut ReactorItem) -> Intent {
        let (torus, here) = (self.colony.torus, it.unit.cell);
        let falls_back =
            it.unit.kind == UnitKind::Warrior && self.unit_settings.fear.by_odds && it.cues.blocked_for < 12;
        if it.cues.strain.is_some()
            && it.cues.blocked_for >= THWARTED
            && let Some((_, cell)) = best_blow(self.colony, it.unit, it.activity.doing, &mut self.dice)
        {
            return Intent::Strike(cell);
        } else if let Some((Action::Retreat, centre)) = it.morale.impulse.filter(|_| falls_back) {
            let has_come = torus.in_disc(centre, 3, here);
            return if has_come { Intent::Rest } else { Intent::Travel(Destination::Disc { centre, radius: 3 }) };
        } else if falls_back && let Some(home) = self.shelter(it, None).filter(|&rect| torus.gap(here, rect) > 2) {
            return Intent::Travel(Destination::Beside(home));
        }
        match it.senses.threat.map(|threat| torus.offset(threat, here)).filter(|&away| away != (0, 0)) {
            Some(away) => {
                it.decision.heading = away;
                Intent::Head(away)
            }
            None => self.downhill(it, &self.maps.fear),
        }
    }

    /// Keeps the heading that it set out on, since a unit's own trail on the map would mislead it.
    fn downhill(&mut self, it: &mut ReactorItem, field: &EmotionField) -> Intent {
        if it.decision.heading == (0, 0) || it.cues.blocked_for > 0 {
            let random: Offset = NEIGHBOURS[self.dice.below(8) as usize];
            it.decision.heading = match field.gradient(it.unit.cell) {
                (0, 0) => random,
                _ if it.decision.heading != (0, 0) => random,
                (x, y) => (-x, -y),
            };
        }
        Intent::Head(it.decision.heading)
    }
}
