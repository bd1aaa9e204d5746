//! Which picture stands for what.

use crate::champion::Costume;
use crate::colony::{AreaKind, BuildingKind, FlagKind, UnitKind};
use crate::emotion::{Action, Expression, LeverKind, Sign};
use crate::map::Resource;

pub const CHAMPION: &str = "units/champion";

pub fn champion(costume: Option<Costume>) -> String {
    costume.map_or(CHAMPION.to_owned(), |costume| format!("costumes/{}", <&str>::from(costume)))
}

pub fn body(kind: UnitKind) -> &'static str {
    match kind {
        UnitKind::Worker => "units/worker",
        UnitKind::Explorer => "units/explorer",
        UnitKind::Warrior => "units/warrior",
    }
}

pub fn face(expression: Expression) -> &'static str {
    match expression {
        Expression::Calm => "faces/calm",
        Expression::Joyful => "faces/joyful",
        Expression::Anxious => "faces/anxious",
        Expression::Afraid => "faces/afraid",
        Expression::Frustrated => "faces/frustrated",
        Expression::Furious => "faces/furious",
        Expression::Frozen => "faces/frozen",
        Expression::Sad => "faces/sad",
        Expression::Hungry => "faces/hungry",
        Expression::Hurt => "faces/hurt",
    }
}

/// `own` is that of a defined emotion.
pub fn sign(action: Action, expression: Expression, own: Option<Sign>) -> Option<&'static str> {
    Some(match (action, expression) {
        (Action::Shout, _) => "signs/shout",
        (Action::Look, _) => "signs/look",
        (Action::ReportContact | Action::ReportInjury, _) => "signs/report",
        (Action::Dine, _) => "signs/banquet",
        (Action::GiveWay, _) => "signs/taunt",
        (Action::TakeCover, _) => "signs/cover",
        (_, Expression::Frozen) => "signs/freeze",
        (_, Expression::Afraid) => "signs/fear",
        (Action::DownTools, _) => "signs/stalled",
        _ if let Some(sign) = own => match sign {
            Sign::Flame => "signs/flame",
            Sign::Cloud => "signs/cloud",
            Sign::Star => "signs/star",
            Sign::Sweat => "signs/fear",
            Sign::Question => "signs/look",
        },
        (_, Expression::Furious) => "signs/fury",
        (_, Expression::Frustrated) => "signs/frustration",
        (_, Expression::Hungry) => "signs/hungry",
        (_, Expression::Hurt) => "signs/hurt",
        _ => return None,
    })
}

pub fn load(resource: Resource) -> &'static str {
    match resource {
        Resource::Wood => "loads/wood",
        Resource::Wheat => "loads/wheat",
        Resource::Stone => "loads/stone",
        Resource::Algae => "loads/algae",
        Resource::Cherry => "loads/cherry",
        Resource::Orange => "loads/orange",
        Resource::Prune => "loads/prune",
    }
}

/// The rules can give a building more levels than it has pictures.
pub fn building(kind: BuildingKind, level: u8) -> String {
    let has_levels =
        !matches!(kind, BuildingKind::Swarm | BuildingKind::Wall | BuildingKind::Market | BuildingKind::Cairn);
    format!("buildings/{}_{}", kind.name(), if has_levels { level.clamp(1, 3) } else { 1 })
}

pub fn flag(kind: FlagKind) -> &'static str {
    match kind {
        FlagKind::War => "flags/war",
        FlagKind::Explore => "flags/explore",
        FlagKind::Clear => "flags/clear",
    }
}

pub fn lever(kind: LeverKind) -> String {
    if kind == LeverKind::Cairn { building(BuildingKind::Cairn, 1) } else { format!("signs/{}", kind.name()) }
}

pub fn area(kind: AreaKind) -> &'static str {
    match kind {
        AreaKind::Forbid => "areas/forbid",
        AreaKind::Guard => "areas/guard",
        AreaKind::Clear => "areas/clear",
    }
}
