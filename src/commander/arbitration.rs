//! Granting the scarce things to goals, by priority.

use std::cmp::Reverse;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::plans::Task;
use super::situation::Situation;
use super::{Drive, Goal, Plans};
use crate::colony::{BuildingKind, Flag};

/// How far from a battle a commander with tunnel vision still gives orders.
const TUNNEL_WIDTH: u32 = 20;

/// What a goal costs, or what there is to spend.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Price {
    pub workers: u32,
    pub warriors: u32,
    /// Workers' worth of wheat beyond what the inns need.
    pub wheat: u32,
    /// Building sites at one time.
    pub room: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Request {
    pub goal: Goal,
    pub task: Task,
    pub price: Price,
    /// Added to the goal's priority, for work under way, an emergency or a mood.
    pub urgency: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Scarce {
    Workers,
    Warriors,
    Wheat,
    Room,
    Orders,
    /// Its emotions have its mind on something else.
    Attention,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GoalDecision {
    pub goal: Goal,
    pub priority: u8,
    /// What it lacked, if it was not granted.
    pub starved_of: Option<Scarce>,
}

/// A commander's last thoughts, for a spectator to read.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Deliberation {
    /// Each drive's shortfall, from 0 to 100.
    pub agitation: Vec<(Drive, u8)>,
    /// Each goal that was asked for, highest priority first.
    pub decisions: Vec<GoalDecision>,
}

/// Gives the tasks to carry out, first things first. The levers may take half of its orders.
/// A head count may be cut to the workers that
/// are left, down to none.
pub(super) fn arbitrate(
    situation: &Situation,
    plans: &Plans,
    (mut requests, levers): (Vec<Request>, Vec<Task>),
    log: &mut Deliberation,
) -> Vec<Task> {
    let priority = |request: &Request| {
        (i16::from(situation.doctrine.priority(request.goal)) + request.urgency).clamp(0, 255) as u8
    };
    requests.sort_by_key(|request| Reverse(priority(request)));
    let (mut left, mut orders) = (budget(situation), plans.orders_in_hand());
    let mut granted: Vec<Task> = levers.into_iter().take(orders.div_ceil(2) as usize).collect();
    orders -= granted.len() as u32;
    log.decisions.clear();
    for mut request in requests {
        let (goal, priority) = (request.goal, priority(&request));
        let mut starved_of = left.lacks(request.price);
        if let Task::Staff { wanted, .. } = &mut request.task
            && starved_of.is_some()
        {
            let workers = left.workers.min(if request.price.wheat > 0 { left.wheat } else { u32::MAX });
            request.price = Price { workers, wheat: request.price.wheat.min(workers), ..Price::default() };
            *wanted = workers as u8;
            starved_of.take_if(|_| workers > 0);
        }
        let is_affordable = left.lacks(request.price).is_none();
        let needed = plans.orders_for(situation, &request.task);
        match orders.checked_sub(needed) {
            _ if needed > 0 && is_overlooked(situation, &request) => {
                starved_of = Some(Scarce::Attention);
                granted.extend(request.task.as_it_stands());
            }
            Some(rest) if is_affordable => {
                orders = rest;
                left.spend(request.price);
                granted.push(request.task);
            }
            None if is_affordable => {
                starved_of = Some(Scarce::Orders);
                granted.extend(request.task.as_it_stands());
            }
            _ => {}
        }
        match log.decisions.iter_mut().find(|decision| decision.goal == goal) {
            Some(decision) => decision.starved_of = decision.starved_of.and(starved_of),
            None => log.decisions.push(GoalDecision { goal, priority, starved_of }),
        }
    }
    granted
}

fn is_overlooked(situation: &Situation, request: &Request) -> bool {
    let is_elsewhere = |place| match request.task {
        Task::Flag { flag: Flag { cell, .. }, .. } => situation.colony.torus.distance(place, cell) > TUNNEL_WIDTH,
        _ => true,
    };
    let is_begun = matches!(request.task, Task::Staff { .. });
    situation.emotion_effects.tunnel.is_some_and(is_elsewhere)
        || situation.emotion_effects.forgets && !is_begun && request.goal.is_scouting_or_upgrading()
}

fn budget(situation: &Situation) -> Price {
    let (economy, workers) = (&situation.doctrine.economy, situation.census.workers);
    let sites = situation.buildings.iter().filter(|(_, building)| building.works.is_some()).count() as u32;
    // The first few workers are all needed, whatever the doctrine leaves idle later.
    let employed = (economy.employment.of(workers.into()) as u32).max(workers.min(12) + 1);
    // Only the idle learn to swim.
    let must_swim = situation.has(BuildingKind::Pool) && !situation.has_settlers() && situation.has_lean_fields();
    let employed = if must_swim { employed / 2 } else { employed };
    Price {
        workers: employed,
        warriors: situation.warriors.len() as u32,
        wheat: if situation.is_famine() { 0 } else { employed.saturating_sub(3 * situation.census.unfed) },
        room: (1 + workers / economy.workers_per_site).saturating_sub(sites),
    }
}

impl Price {
    fn lacks(self, price: Self) -> Option<Scarce> {
        let short = [
            (price.room > self.room, Scarce::Room),
            (price.wheat > self.wheat, Scarce::Wheat),
            (price.workers > self.workers, Scarce::Workers),
            (price.warriors > self.warriors, Scarce::Warriors),
        ];
        short.into_iter().find(|&(is_short, _)| is_short).map(|(_, scarce)| scarce)
    }

    fn spend(&mut self, price: Self) {
        self.workers -= price.workers;
        self.warriors -= price.warriors;
        self.wheat -= price.wheat;
        self.room -= price.room;
    }
}
