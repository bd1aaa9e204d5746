//! A unit's situation as its feelings read it, and the stimuli that come from changes in it.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};

use super::{
    Action, ActiveStimulus, Banner, Circumstance, Comforts, Decision, EmotionMaps, EmotionRules, Emotions, Fear,
    Levers, Memories, Morale, Stimuli, Stimulus, TeamEmotionSettings,
};
use crate::base::{Cell, Milli, TICKS_PER_SECOND, TeamId, Tick, parallel};
use crate::colony::{BuildingKind, Colony, Duty, Errand, Progress, ReadColony, SENSE_PERIOD, Senses, Unit, UnitKind};

/// Fear on the map above this makes a place dangerous.
const DANGEROUS: i32 = 30_000;
/// A meal comforts until the belly is down to this share.
const WELL_FED: Milli = Milli::new(0.8);
const ALL_CLEAR_AFTER: Tick = 125;
const BORED_AFTER: Tick = 250;
const OVERLOAD: u8 = 5;
/// A horn frightens a worker this many times as much as a warrior.
const WORKERS_DREAD_HORNS: i64 = 3;

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Cues {
    pub threats: u8,
    pub adjacent_threats: u8,
    pub friends: u8,
    pub damaged: bool,
    pub famished: bool,
    pub sheltered: bool,
    pub rallied: bool,
    /// It is in its own town, and the alarm is up.
    pub defending: bool,
    /// 0 unless well fed, then 1 and one more for each kind of fruit.
    pub meal: u8,
    /// The fear that a leader nearby adds each tick, or takes away, in thousandths.
    pub leader: i32,
    /// For a warrior with morale: the strain on it, and whether its group is broken.
    pub strain: Option<(i32, bool)>,
    /// For the others: the fear that an enemy's horn adds each tick, in thousandths.
    pub horn: i32,
    pub near_cairn: bool,
    pub is_dining: bool,
    pub is_driven: bool,
    pub threatened_at: Option<Tick>,
    /// Since when a warrior has had no flag and no enemy.
    pub restless_since: Option<Tick>,
    pub(super) blocked_for: Tick,
    idle_since: Option<Tick>,
    sees_enemy: bool,
    in_danger: bool,
    /// Unless its peace is disturbed, it does not take stock again before this tick.
    holds_until: Tick,
}

/// Those whose bearing steadies or dismays their side.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Presences(pub Vec<Presence>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Presence {
    pub team: TeamId,
    pub cell: Cell,
    pub radius: u16,
    /// Added to the fear of those within the radius each tick, in thousandths.
    pub fear: i32,
}

impl Cues {
    #[inline]
    pub(super) fn is_frightening(&self) -> bool {
        self.threats > 0
            || self.damaged
            || self.famished
            || self.leader > 0
            || self.horn > 0
            || self.strain.is_some_and(|it| it.0 > 0)
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Reader {
    unit: &'static Unit,
    senses: &'static Senses,
    duty: &'static Duty,
    progress: &'static Progress,
    decision: &'static Decision,
    fear: &'static Fear,
    memories: &'static mut Memories,
    cues: &'static mut Cues,
    stimuli: &'static mut Stimuli,
    emotions: &'static mut Emotions,
    morale: &'static mut Morale,
}

/// What its own levers and its enemies' do to a unit.
#[derive(PartialEq)]
struct Leverage {
    is_dining: bool,
    is_rallied: bool,
    is_driven: bool,
    horn: i64,
}

#[derive(SystemParam)]
pub(super) struct Surroundings<'w> {
    team_settings: Res<'w, TeamEmotionSettings>,
    emotion_rules: Res<'w, EmotionRules>,
    maps: Res<'w, EmotionMaps>,
    levers: Res<'w, Levers>,
    presences: Res<'w, Presences>,
    comforts: Res<'w, Comforts>,
}

pub(super) fn read_cues(colony: ReadColony, around: Surroundings, mut units: Query<Reader>) {
    let (colony, levers) = (colony.get(), &around.levers);
    let now = colony.clock.tick;
    let sounds_a_horn = colony.teams.all().iter().any(|team| levers[team.id].horn.active.is_some());
    parallel::for_each(&mut units, |mut it| {
        let (unit, own) = (it.unit, &levers[it.unit.team]);
        let (settings, rules) = (&around.team_settings[unit.team], &around.emotion_rules[unit.team]);
        let heeds_horns = sounds_a_horn && settings.has_morale() && unit.kind == UnitKind::Worker;
        let leverage = Leverage {
            is_dining: own.banquet.active.is_some() && colony.teams[unit.team].view.town.get(unit.cell),
            is_rallied: levers.rally_at(colony, unit.team, unit.cell).0 > 0,
            is_driven: it.duty.job.is_some_and(|job| own.driven.contains(&job)) && rules.heeds(Circumstance::Driven),
            horn: if heeds_horns { levers.horn_at(colony, unit.team, unit.cell, 0) } else { 0 },
        };
        let unchanged = Leverage { is_dining: false, is_rallied: false, is_driven: it.cues.is_driven, horn: 0 };
        let is_at_peace = settings.period > 1 && leverage == unchanged && it.is_at_peace(now);
        // A unit at peace takes stock once a second, each in its own turn.
        let late_by = (now / SENSE_PERIOD + unit.id.0) % (TICKS_PER_SECOND / SENSE_PERIOD);
        if is_at_peace && now < it.cues.holds_until {
            return;
        }
        it.memories.fade(now);
        if leverage.is_dining {
            it.emotions.stir(rules, Circumstance::Banquet, now);
            it.morale.is_shaken = false;
        }
        if unit.indoors.is_some() || rules.is_empty() && settings.is_numb() {
            *it.cues = Cues::default();
        } else {
            let holds_for = if is_at_peace { TICKS_PER_SECOND - late_by * SENSE_PERIOD } else { 0 };
            around.take_stock(colony, &mut it, leverage, now + holds_for);
        }
    });
}

impl ReaderItem<'_, '_> {
    /// Nothing is about, and nothing has been for a while.
    #[inline]
    fn is_at_peace(&self, now: Tick) -> bool {
        let (cues, senses) = (&*self.cues, self.senses);
        self.fear.level == 0
            && senses.threats == 0
            && senses.foe.is_none()
            && self.progress.blocked_since.is_none()
            && !(cues.is_frightening() || cues.sees_enemy || cues.is_dining || cues.blocked_for > 0)
            && self.morale.strain == 0
            && cues.threatened_at.is_none_or(|when| when + ALL_CLEAR_AFTER < now)
    }
}

impl Surroundings<'_> {
    /// What is so now is taken to be so until the tick before `holds_until`.
    fn take_stock(&self, colony: Colony, it: &mut ReaderItem, leverage: Leverage, holds_until: Tick) {
        let ReaderItem { unit, senses, duty, progress, decision, memories, cues, stimuli, emotions, morale, .. } = it;
        let (rules, torus, now) = (colony.rules, colony.torus, colony.clock.tick);
        let (team, settings) = (&colony.teams[unit.team], &self.team_settings[unit.team]);
        let (emotion_rules, comforts) = (&self.emotion_rules[unit.team], &self.comforts[unit.team]);
        let (before, fear_here) = (**cues, self.maps[unit.team].fear.at(unit.cell));
        let is_idle = matches!(duty.errand, Errand::Idle | Errand::GoHome) && senses.foe.is_none();
        let is_restless = is_idle && unit.kind == UnitKind::Warrior && decision.course != Action::Prowl;
        let needs_comfort = senses.threats > 0 || fear_here > 0;
        let leaders =
            self.presences.0.iter().filter(|it| it.team == unit.team && torus.in_disc(it.cell, it.radius, unit.cell));
        let leader = leaders.map(|it| it.fear).sum();
        let has_morale = settings.has_morale() && unit.kind == UnitKind::Warrior;
        **cues = Cues {
            threats: senses.threats,
            adjacent_threats: senses.adjacent_threats,
            friends: senses.friends,
            damaged: unit.is_wounded(rules),
            famished: duty.errand == Errand::Want(BuildingKind::Inn),
            sheltered: needs_comfort && comforts.shelter.get(unit.cell),
            rallied: needs_comfort && leverage.is_rallied,
            defending: needs_comfort && !team.alarms.is_empty() && team.view.town.get(unit.cell),
            meal: u8::from(i64::from(unit.food) > WELL_FED.of(rules.needs.full_belly.into())) * (1 + unit.fruit_eaten),
            leader: if needs_comfort { leader } else { 0 },
            strain: has_morale.then_some((morale.strain, morale.banner == Banner::Broken)),
            horn: settings.fear.per_tick(WORKERS_DREAD_HORNS * settings.morale.horn.of(leverage.horn)),
            near_cairn: comforts.cairns.get(unit.cell),
            is_dining: leverage.is_dining,
            is_driven: leverage.is_driven,
            threatened_at: if senses.threats > 0 { Some(now) } else { before.threatened_at },
            restless_since: is_restless.then(|| before.restless_since.unwrap_or(now)),
            blocked_for: progress.blocked_for(now),
            idle_since: is_idle.then(|| before.idle_since.unwrap_or(now)),
            sees_enemy: senses.foe.is_some(),
            in_danger: fear_here > DANGEROUS,
            holds_until,
        };
        let (is_stuck, last) = (cues.blocked_for > settings.frustration.patience, (holds_until - 1).max(now));
        if !emotion_rules.is_empty() {
            let mut note = |circumstance: Circumstance, applies: bool| {
                if applies {
                    emotions.stir(emotion_rules, circumstance, last);
                }
            };
            note(Circumstance::Stuck, is_stuck);
            note(Circumstance::Rallied, leverage.is_rallied);
            note(Circumstance::ChampionNear, leader < 0);
            notice_circumstances(cues, duty, decision, note);
        }
        let until = last.max(now + settings.arousal.hold - 1);
        let mut feel_if = |stimulus: Stimulus, applies: bool| {
            if applies {
                emotions.stir(
                    emotion_rules,
                    stimulus,
                    if stimulus.is_a_state() { last } else { now + TICKS_PER_SECOND - 1 },
                );
                if settings.arousal.enabled {
                    stimuli.feel(ActiveStimulus { stimulus, amount: Milli::ONE, until });
                }
            }
        };
        feel_if(Stimulus::DangerousLocation, cues.in_danger || memories.was_hurt_near(unit.cell, torus));
        feel_if(Stimulus::ExpectationFailed, is_stuck);
        notice_changes(&before, cues, decision, now, feel_if);
    }
}

#[inline(always)]
fn notice_circumstances(cues: &Cues, duty: &Duty, decision: &Decision, mut note: impl FnMut(Circumstance, bool)) {
    let is_running = decision.course.is_escape() && decision.course != Action::TakeCover;
    let is_at_ease = matches!(duty.errand, Errand::Idle | Errand::Guard) || decision.course == Action::DownTools;
    note(Circumstance::EnemySeen, cues.threats > 0);
    note(Circumstance::FriendSeen, cues.threats > 0 && cues.friends > 1);
    note(Circumstance::Damaged, cues.damaged);
    note(Circumstance::Famished, cues.famished);
    note(Circumstance::Sheltered, cues.sheltered);
    note(Circumstance::CairnNear, cues.near_cairn);
    note(Circumstance::Driven, cues.is_driven);
    note(Circumstance::Fleeing, is_running);
    note(Circumstance::Fighting, duty.errand == Errand::Fight && !is_running);
    note(Circumstance::Working, matches!(duty.errand, Errand::Fetch(_) | Errand::Carry(_) | Errand::ClearLand));
    note(Circumstance::Resting, is_at_ease && cues.threats == 0 && !is_running);
}

fn notice_changes(before: &Cues, cues: &Cues, decision: &Decision, now: Tick, mut feel_if: impl FnMut(Stimulus, bool)) {
    feel_if(Stimulus::Bored, cues.idle_since.is_some_and(|since| since + BORED_AFTER <= now));
    feel_if(Stimulus::MissionInJeopardy, cues.famished);
    feel_if(Stimulus::AllClear, cues.rallied || cues.threatened_at.is_some_and(|when| when + ALL_CLEAR_AFTER == now));
    let is_at_peace = |cues: &Cues| cues.threats == 0 && !cues.sees_enemy && !cues.in_danger;
    if is_at_peace(before) && is_at_peace(cues) {
        return;
    }
    let (is_threatened, was_threatened) = (cues.threats > 0, before.threats > 0);
    feel_if(Stimulus::SeenByEnemy, is_threatened && cues.sees_enemy);
    feel_if(Stimulus::Outnumbered, cues.threats > cues.friends.max(1));
    feel_if(Stimulus::Overload, cues.threats >= OVERLOAD);
    feel_if(Stimulus::EnemyNear, cues.adjacent_threats > 0);
    feel_if(Stimulus::UnknownDanger, (is_threatened || cues.in_danger) && !cues.sees_enemy);
    feel_if(Stimulus::InCover, cues.sheltered);
    feel_if(Stimulus::SupportComing, cues.rallied || was_threatened && cues.friends > before.friends);
    feel_if(Stimulus::EnemyLeaves, cues.threats < before.threats);
    feel_if(Stimulus::DangerPassed, was_threatened && !is_threatened);
    feel_if(Stimulus::ResponseWorked, was_threatened && !is_threatened && decision.course.is_escape());
    feel_if(Stimulus::TeammatesSafe, before.in_danger && !cues.in_danger);
    feel_if(Stimulus::Unseen, cues.sees_enemy && !before.sees_enemy && !is_threatened);
    feel_if(Stimulus::NoEnemy, before.sees_enemy && !cues.sees_enemy);
}
