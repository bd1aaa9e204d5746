//! The match's codes, put into plain words for whatever is on screen.

mod commanders;
mod employers;
mod units;

use web_time::SystemTime;

use super::theme;
use crate::base::{Cell, TeamId};
use crate::colony::{Colony, Downfall, Stock, Team};
use crate::game::Match;
use crate::gui::app::sight::Sight;

pub use commanders::{effects_in_force, intention, mood, mood_cause, mood_degree, past_threshold, stance};
pub use employers::{area_purpose, building_purpose, flag_purpose, shortage, stall, stance_purpose};
pub use units::{causes, doing, fate, name_of, proposal};

/// The team is named too, since two commanders may share a personality.
pub fn speaker(game: &Match, team: TeamId, player: Option<TeamId>) -> String {
    match (game.commander(team), &game.personality(team).name) {
        _ if player == Some(team) => "You".to_owned(),
        (Some(_), name) if !name.is_empty() => format!("{name} ({})", theme::team_name(team)),
        _ => theme::team_name(team).to_owned(),
    }
}

/// Who leads a team.
pub fn leader(sight: Sight<'_>, team: TeamId) -> &str {
    match sight.game.commander(team) {
        Some(commander) => &commander.doctrine.name,
        None if sight.player == Some(team) => "You",
        None if sight.game.info.players[team.index()].commander.is_some() => "No commander",
        None => "A person",
    }
}

/// Its leader and its personality.
pub fn player(sight: Sight, team: TeamId) -> String {
    format!("{} · {}", leader(sight, team), sight.game.personality(team).name)
}

/// How a team that is out came to be so.
pub fn downfall(team: &Team) -> &'static str {
    match team.downfall {
        _ if team.has_quit => "Quit in a rage",
        Some(Downfall::Resigned) => "Resigned",
        Some(downfall) if downfall.is_surrender() => "Surrendered",
        _ => "Beaten",
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// What a file's name is shown as.
pub fn file_title(name: &str) -> String {
    capitalised(&name.replace('_', " "))
}

/// As in "3 wood, 1 stone".
pub fn loads(stock: Stock) -> String {
    let parts: Vec<String> = stock.iter().map(|(resource, amount)| format!("{amount} {}", resource.name())).collect();
    if parts.is_empty() { "nothing".to_owned() } else { parts.join(", ") }
}

/// As in "an inn".
pub fn one(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// As in "in Red's town" and "in the north-east".
pub fn whereabouts(colony: Colony, cell: Cell) -> String {
    let towns = colony.teams.all().iter().filter(|team| !team.is_townless);
    let nearest = towns.map(|team| (colony.torus.distance(team.start, cell), team.id)).min();
    match nearest {
        Some((..=10, team)) => format!("in {}'s town", theme::team_name(team)),
        Some((..=17, team)) => format!("near {}'s town", theme::team_name(team)),
        _ => {
            let third = |at: u16, side: u16| usize::from(at) * 3 / usize::from(side);
            let names = [
                ["north-west", "north", "north-east"],
                ["west", "middle", "east"],
                ["south-west", "south", "south-east"],
            ];
            format!("in the {}", names[third(cell.y, colony.torus.height)][third(cell.x, colony.torus.width)])
        }
    }
}

/// As in "1 worker" and "3 workers".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// As in "3 hours ago".
pub fn age(then: SystemTime) -> String {
    let minutes = then.elapsed().unwrap_or_default().as_secs() / 60;
    match minutes {
        0 => "just now".to_owned(),
        1..60 => counted(minutes, "minute") + " ago",
        60..1440 => counted(minutes / 60, "hour") + " ago",
        _ => counted(minutes / 1440, "day") + " ago",
    }
}
