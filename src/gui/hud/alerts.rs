//! Telling a player what befalls their team, and where.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::news::{News, NewsItem};
use crate::base::{Cell, TeamId};
use crate::champion::LogKind;
use crate::colony::{BuildingKind, Colony, Fact, Occupant, Project, TruceTurn, Unit, UnitKind};
use crate::emotion::{Action, Banner, Groups, LeverKind, Onset, Pull, Rout};
use crate::game::{Moment, MomentKind};
use crate::gui::app::notices::{Notices, Tone};
use crate::gui::app::session::SessionSet;
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::widgets::{theme, words};
use crate::runtime::{EventKind, MatchEvent};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, raise_alerts.in_set(SessionSet::Observe));
}

fn raise_alerts(
    mut events: MessageReader<MatchEvent>,
    sight: ReadSight,
    mut news: ResMut<News>,
    mut notices: ResMut<Notices>,
) {
    let sight = sight.get();
    let Some(player) = sight.player else { return events.clear() };
    for event in events.read() {
        match event.kind {
            EventKind::Fact(Fact::OrderRefused { team, why }) if team == player => {
                notices.post(why.to_string(), Tone::Refusal)
            }
            EventKind::Objection(team, why) if team == player => notices.post(why.to_string(), Tone::Refusal),
            _ => {}
        }
        if let Some((text, colour, cell, counts)) = alert(&event.kind, sight, player) {
            let place =
                || words::whereabouts(sight.colony, cell).replace(&format!("{}'s", theme::team_name(player)), "your");
            let text = text.strip_suffix('…').map_or(text.clone(), |start| format!("{start} {}", place()));
            news.raise(NewsItem::new(event.tick, text, colour, Some(cell)), counts);
        }
    }
    let groups = sight.game.world().resource::<Groups>().all.iter();
    for group in groups.filter(|it| it.team == player && it.banner == Banner::Wavering && it.size >= 3) {
        let text = "Your warriors are wavering: rally them, or draw back".to_owned();
        news.raise(NewsItem::new(sight.game.tick(), text, theme::BAD, Some(group.cell)), false);
    }
}

/// Its words, which end in … if the place should follow; its colour; its cell; and whether repeats are counted.
fn alert(event: &EventKind, sight: Sight, player: TeamId) -> Option<(String, Color32, Cell, bool)> {
    let own =
        |team, text: &str, colour, cell, counts| (team == player).then(|| (text.to_owned(), colour, cell, counts));
    match *event {
        EventKind::Fact(fact) => match fact {
            // Explorers sting each other all match long.
            Fact::UnitHit { unit, .. } if sight.part::<Unit>(unit).is_some_and(|it| it.kind.flies()) => None,
            Fact::UnitHit { team, cell, .. } => own(team, "Units are under attack…", theme::FRUSTRATION, cell, false),
            Fact::BuildingHit { team, cell, .. } => own(team, "Buildings are under attack…", theme::BAD, cell, false),
            Fact::UnitDied { team, cell, by: None, .. } => own(team, "A unit starved…", theme::BAD, cell, true),
            Fact::UnitConverted { from, to, cell, .. } => own(
                from,
                "A unit left for the enemy's fruit",
                theme::BAD,
                cell,
                true,
            )
            .or(own(to, "An enemy came over for the feast", theme::GOOD, cell, true)),
            Fact::TurnedAway { unit, team, kind: BuildingKind::Inn } => own(
                team,
                "Hungry units have no inn with food and room",
                theme::FRUSTRATION,
                sight.part::<Unit>(unit)?.cell,
                false,
            ),
            Fact::BuildingFinished { team, kind, rect, project, .. } => {
                let done = match project {
                    Project::New => "built",
                    Project::Upgrade => "upgraded",
                    Project::Repair => "repaired",
                };
                own(team, &format!("The {} is {done}", kind.name()), theme::GOOD, rect.corner, true)
            }
            Fact::BuildingFell { team, kind, rect, by: Some(_), .. } => {
                own(team, &format!("The {} was destroyed…", kind.name()), theme::BAD, rect.corner, true)
            }
            Fact::Truce { team, other, turn } if team == player || other == player => {
                let them = if team == player { other } else { team };
                let words = match turn {
                    TruceTurn::Offered if team == player => return None,
                    TruceTurn::Offered => "{} offers a truce. Accept it on its card",
                    TruceTurn::Agreed => "You have a truce with {}",
                    TruceTurn::Broken if team != player => "{} has broken the truce",
                    TruceTurn::Broken | TruceTurn::Lapsed => "The truce with {} is over",
                };
                Some((
                    words.replace("{}", theme::team_name(them)),
                    theme::TEXT,
                    sight.colony.teams[player].start,
                    false,
                ))
            }
            _ => None,
        },
        EventKind::Rout(Rout { team, cell, size, cause }) if sight.is_privy_to(team) || sight.sees(cell) => {
            let whose = if team == player { "your".to_owned() } else { format!("{}'s", theme::team_name(team)) };
            let text = format!("{size} of {whose} warriors break: {}", cause.words(true).to_lowercase());
            Some((text, if sight.is_privy_to(team) { theme::BAD } else { theme::GOOD }, cell, false))
        }
        EventKind::Pull(Pull { team, kind: LeverKind::Horn, cell })
            if !sight.is_privy_to(team) && sight.knows(cell) =>
        {
            Some((format!("{} sounds a war horn…", theme::team_name(team)), theme::FEAR, cell, false))
        }
        EventKind::Reaction(Onset { team, cell, action, unit }) => {
            let Colony { occupancy, torus, .. } = sight.colony;
            let is_own_warrior =
                |at| matches!(occupancy.at(at), Occupant::Unit { team, kind: UnitKind::Warrior, .. } if team == player);
            let is_yours = || {
                sight.sees(cell) && occupancy.enemies_of(team).cells_in(torus.grow(cell.into(), 5)).any(is_own_warrior)
            };
            let deed = match action {
                Action::DownTools => {
                    return own(team, "Workers have no spirit left, and strike", theme::BAD, cell, false);
                }
                Action::Flee if sight.part::<Unit>(unit).is_some_and(|it| !it.kind.flies()) => {
                    "workers are fleeing your warriors"
                }
                Action::Pursue => "warriors have taken the bait",
                _ => return None,
            };
            (!sight.is_privy_to(team) && is_yours())
                .then(|| (format!("{}'s {deed}", theme::team_name(team)), theme::GOOD, cell, false))
        }
        EventKind::Moment(Moment { kind: MomentKind::Panic, team, cell, .. }) => {
            own(team, "Panic is spreading…", theme::FEAR, cell, false)
        }
        EventKind::Moment(Moment { kind: MomentKind::Beaten, team, cell, .. }) => {
            Some((format!("{} {}", theme::team_name(team), sight.colony.teams[team].fate()), theme::TEXT, cell, false))
        }
        EventKind::Champion(team, LogKind::ToAdviser, ref line) => {
            own(team, line, theme::TEXT, sight.last_cell_of_champion(team), false)
        }
        EventKind::Champion(team, kind @ (LogKind::Rise | LogKind::Fall), ref line) if sight.is_privy_to(team) => {
            let whose = if team == player { String::new() } else { format!("{}: ", theme::team_name(team)) };
            let colour = if kind == LogKind::Fall { theme::BAD } else { theme::GOOD };
            Some((whose + line.trim_end_matches('.'), colour, sight.last_cell_of_champion(team), false))
        }
        _ => None,
    }
}
