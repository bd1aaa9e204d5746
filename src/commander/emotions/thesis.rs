//! The standard triggers. Those that are switched off are this game's additions to the thesis.
//!
//! The thesis gives 225 for a base, the stance's 175 and 60 s, mistargeting's 200, the rage's 500
//! in 15 s, the periods, and income's 3 minutes. Its other intensities are lost with its tables,
//! so these are set in proportion to the 225.

use super::Aspect::*;
use super::{Appraisal, Aspect, Effect, EffectKind, Emotion, Factor, Source};
use crate::base::Milli;
use crate::commander::Drive;
use crate::files::Standard;

const CAN_REPLACE: &[Aspect] = &[Stock, Income, Production];

impl Standard for Appraisal {
    fn standard() -> Vec<(&'static str, Self)> {
        let on = |source, base: f64, factor, copes_with: &[Aspect], cooldown: f64| Self {
            source: Some(source),
            base: Milli::new(base),
            factor,
            copes_with: copes_with.to_vec(),
            cooldown: Milli::new(cooldown),
            ..Self::default()
        };
        let off = |trigger| Self { enabled: false, ..trigger };
        vec![
            ("swarm_built", on(Source::SwarmBuilt, 225.0, Factor::Lead, &[], 0.0)),
            ("upgrade_finished", on(Source::UpgradeFinished, 60.0, Factor::GameState, &[], 0.0)),
            ("income_high", on(Source::IncomeHigh, 150.0, Factor::Spending, &[], 180.0)),
            ("enemy_swarm_razed", on(Source::EnemySwarmRazed, 225.0, Factor::Lead, &[], 0.0)),
            ("enemy_key_building_razed", on(Source::EnemyKeyBuildingRazed, 90.0, Factor::GameState, &[], 0.0)),
            ("battle_won", on(Source::BattleWon, 250.0, Factor::GameState, &[], 0.0)),
            ("objective_met", on(Source::ObjectiveMet, 100.0, Factor::GameState, &[], 0.0)),
            (
                "enemy_more_swarms",
                on(Source::EnemyMoreSwarms, 225.0, Factor::One, &[Stock, Income, Army, ArmyOdds], 0.0),
            ),
            (
                "enemy_army_stronger",
                on(Source::EnemyArmyStronger, 250.0, Factor::One, &[Income, Production, Defences], 0.0),
            ),
            ("no_counter", on(Source::NoCounter, 80.0, Factor::One, &[Army, ArmyOdds], 0.0)),
            ("enemy_raiders", on(Source::EnemyRaiders, 90.0, Factor::One, &[Defences], 0.0)),
            ("hit_by_unseen", on(Source::HitByUnseen, 100.0, Factor::One, &[Income, Defences], 60.0)),
            ("objective_missed", on(Source::ObjectiveMissed, 100.0, Factor::One, &[], 0.0)),
            ("swarm_lost", on(Source::SwarmLost, 300.0, Factor::Lead, CAN_REPLACE, 0.0)),
            ("key_building_lost", on(Source::KeyBuildingLost, 150.0, Factor::GameState, CAN_REPLACE, 0.0)),
            ("battle_lost", on(Source::BattleLost, 300.0, Factor::GameState, CAN_REPLACE, 0.0)),
            ("no_income", on(Source::NoIncome, 200.0, Factor::One, &[Stock], 180.0)),
            ("too_many_mouths", on(Source::TooManyMouths, 80.0, Factor::One, &[Income], 120.0)),
            ("greeted", on(Source::Greeted, 40.0, Factor::One, &[], 600.0)),
            ("praised", on(Source::Praised, 80.0, Factor::One, &[], 30.0)),
            ("apologised", on(Source::Apologised, 50.0, Factor::One, &[], 30.0)),
            ("taunted", on(Source::Taunted, 90.0, Factor::One, &[Army, ArmyOdds], 20.0)),
            ("units_afraid", off(on(Source::UnitsAfraid, 140.0, Factor::One, &[ArmyOdds, Defences], 0.0))),
            ("enemy_routed", off(on(Source::EnemyRouted, 160.0, Factor::One, &[], 15.0))),
            ("routed", off(on(Source::Routed, 130.0, Factor::One, &[ArmyOdds], 15.0))),
            ("town_attacked", off(on(Source::TownAttacked, 90.0, Factor::One, &[Army, ArmyOdds], 8.0))),
            ("wronged", off(on(Source::Wronged, 350.0, Factor::One, CAN_REPLACE, 0.0))),
            ("champion_fell", off(on(Source::ChampionFell, 120.0, Factor::One, &[ArmyOdds], 0.0))),
            ("ruined", off(on(Source::Ruined, 130.0, Factor::One, &[], 0.0))),
            ("units_report", off(on(Source::UnitsReport, 40.0, Factor::One, &[Army, Defences], 20.0))),
        ]
    }
}

impl Standard for Effect {
    fn standard() -> Vec<(&'static str, Self)> {
        use Emotion::*;
        let on = |kind, emotion, threshold: f64, period, hold| Self {
            effect: Some(kind),
            emotion,
            threshold: Milli::new(threshold),
            period,
            hold,
            ..Self::default()
        };
        let off = |kind, emotion, threshold, strength: f64| Self {
            enabled: false,
            strength: Milli::new(strength),
            ..on(kind, emotion, threshold, 1, 10)
        };
        vec![
            ("fight_or_retreat", on(EffectKind::FightOrRetreat, Anger, 100.0, 3, 0)),
            ("stance", on(EffectKind::Stance, Anger, 175.0, 2, 60)),
            ("mistarget", on(EffectKind::Mistarget, Anger, 200.0, 1, 0)),
            ("rage_quit", on(EffectKind::RageQuit, Anger, 500.0, 1, 15)),
            ("hurry", off(EffectKind::Pace, Happiness, 200.0, 0.5)),
            ("dawdle", off(EffectKind::Pace, Sadness, 200.0, -0.9)),
            ("focus_feared", off(EffectKind::FocusFeared, Fear, 250.0, 1.0)),
            ("forget", off(EffectKind::Forget, Sadness, 300.0, 1.0)),
            ("tunnel", off(EffectKind::Tunnel, Anger, 400.0, 1.0)),
            ("arm", off(EffectKind::ShiftPriority, Anger, 150.0, 0.5)),
            ("dig_in", Self { drive: Drive::Safety, ..off(EffectKind::ShiftPriority, Fear, 150.0, 0.8) }),
            ("surrender", off(EffectKind::Surrender, Sadness, 350.0, 1.0)),
            ("seek_truce", off(EffectKind::SeekTruce, Fear, 200.0, 1.0)),
            ("break_truce", off(EffectKind::BreakTruce, Anger, 350.0, 1.0)),
            ("embolden", off(EffectKind::ShiftNerve, Happiness, 150.0, 0.08)),
            ("unnerve", off(EffectKind::ShiftNerve, Fear, 150.0, -0.12)),
        ]
    }
}
