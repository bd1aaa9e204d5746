//! What buildings, flags and areas are for, and why one is getting nowhere.

use super::counted;
use crate::colony::{AreaKind, Building, BuildingKind, Employer, FlagKind, FlagStance, Rules, Shortage, UnitKind};
use crate::map::Resource;

pub fn building_purpose(kind: BuildingKind) -> &'static str {
    match kind {
        BuildingKind::Swarm => "Turns wheat into new units.",
        BuildingKind::Inn => "Feeds units with wheat. Without one, they starve.",
        BuildingKind::Hospital => "Heals the wounded, and calms those near it.",
        BuildingKind::Barracks => "Trains warriors to fight.",
        BuildingKind::Tower => "Shoots stones at enemies, and calms those near it.",
        BuildingKind::School => "Teaches workers to build the next level of each building.",
        BuildingKind::Racetrack => "Trains units to walk faster.",
        BuildingKind::Pool => "Teaches units to swim.",
        BuildingKind::Wall => "Blocks the way.",
        BuildingKind::Market => "Stores fruit, and passes it on to the inns.",
        BuildingKind::Cairn => {
            "Turns dread into resolve: workers return, and warriors near it fear less. Razing it enrages your people."
        }
    }
}

pub fn flag_purpose(kind: FlagKind) -> &'static str {
    match kind {
        FlagKind::War => "Warriors gather here, and attack what is inside the circle.",
        FlagKind::Explore => "Explorers fly here, and keep the circle in sight.",
        FlagKind::Clear => "Workers cut down the plants inside the circle.",
    }
}

pub fn stance_purpose(stance: FlagStance) -> &'static str {
    match stance {
        FlagStance::Assault => "Presses on, and razes buildings. They break sooner than under Hold.",
        FlagStance::Hold => "Steadies them once the flag has stood a few seconds. They chase nobody, and raze nothing.",
        FlagStance::Terrorise => "Chases workers, and leaves dread that keeps them away. They are poor in a fight.",
        FlagStance::Feign => "Gives way toward your other war flag, or home. Angry enemies follow, wherever it leads.",
    }
}

pub fn area_purpose(kind: AreaKind) -> &'static str {
    match kind {
        AreaKind::Forbid => "Your units keep off it. Wheat left standing there seeds the field around it.",
        AreaKind::Guard => "Idle warriors stand guard on it.",
        AreaKind::Clear => "Idle workers keep it free of plants.",
    }
}

/// Why a building or a flag has fewer units than it asks for.
pub fn shortage(employer: &Employer, hires: UnitKind) -> Option<String> {
    let kind = hires.name();
    Some(match employer.shortage? {
        Shortage::NobodyFree if employer.staff > 0 => format!("No other {kind} is free"),
        Shortage::NobodyFree => format!("No {kind} is free: breed more, or raise the priority"),
        Shortage::Unskilled => format!("No free {kind} has the training that it needs"),
        Shortage::Unwilling(count) => format!("{} too afraid or dispirited to come", counted(count, kind)),
        Shortage::OutOfReach => format!("No free {kind} can get here"),
        Shortage::NoSource(resource) => format!("No {} in reach", resource.name()),
    })
}

/// Why a building is not doing its job.
pub fn stall(employer: &Employer, building: &Building, rules: &Rules) -> Option<String> {
    let wheat = building.stock[Resource::Wheat];
    let lack = match building.kind {
        _ if building.works.is_some() => (employer.staff == 0).then_some("Nobody is building it")?,
        BuildingKind::Swarm if building.mix == [0; 3] => return Some("It is set to breed nothing".to_owned()),
        BuildingKind::Swarm if wheat < rules.births.wheat => "Too little wheat to breed",
        BuildingKind::Inn if wheat == 0 => "No wheat to serve",
        BuildingKind::Tower if building.shots == 0 && building.stock[Resource::Stone] == 0 => "No stone to shoot",
        _ => return None,
    };
    let cause = match shortage(employer, UnitKind::Worker) {
        _ if employer.wanted == 0 => "Its head count is 0".to_owned(),
        Some(shortage) => shortage,
        None if employer.staff > 0 => format!("{} fetching more", counted(employer.staff, "worker")),
        None => "It is hiring".to_owned(),
    };
    Some(format!("{lack}. {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::TeamId;
    use crate::files::Library;
    use crate::game::{Alliances, Match, Player, Setup};
    use crate::runtime::TeamView;

    #[test]
    fn each_stall_has_a_reason_of_its_own() {
        let library = Library::BUILT_IN;
        let map = crate::map::load(&library, "meadows").unwrap().map;
        let game = Match::new(&Setup::new(&library, map, &[Player::person("steady")], &Alliances::default()).unwrap());
        let sight = TeamView::new(&game, Some(TeamId(0)));
        let (mut employer, mut building) =
            sight.buildings().map(|(employer, it)| (employer.clone(), it.clone())).next().unwrap();
        let rules = sight.colony.rules;
        assert_eq!(stall(&employer, &building, rules), None);

        building.stock[Resource::Wheat] = 0;
        for kind in [BuildingKind::Swarm, BuildingKind::Inn, BuildingKind::Tower] {
            building.kind = kind;
            for (wanted, shortage, reason) in [
                (0, None, "head count is 0"),
                (3, Some(Shortage::NobodyFree), "No worker is free"),
                (3, Some(Shortage::Unskilled), "training"),
                (3, Some(Shortage::Unwilling(3)), "3 workers too afraid or dispirited"),
                (3, Some(Shortage::OutOfReach), "can get here"),
                (3, Some(Shortage::NoSource(Resource::Wheat)), "No wheat in reach"),
            ] {
                (employer.wanted, employer.shortage) = (wanted, shortage);
                assert!(stall(&employer, &building, rules).is_some_and(|words| words.contains(reason)), "{reason}");
            }
        }
        (building.kind, building.mix) = (BuildingKind::Swarm, [0; 3]);
        assert_eq!(stall(&employer, &building, rules).unwrap(), "It is set to breed nothing");
    }
}
