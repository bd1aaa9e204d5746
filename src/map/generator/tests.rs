use super::*;
use crate::map::tests::{count_near, is_symmetric};
use crate::map::{Resource, Terrain};

fn recipe(kind: Landscape, (width, height): (u16, u16), teams: u8, seed: u64) -> Recipe {
    Recipe { kind, torus: Torus::new(width, height), teams, seed }
}

fn smallest_side(kind: Landscape, teams: u8) -> u16 {
    let refusal = generate(&recipe(kind, (16, 16), teams, 0)).unwrap_err();
    refusal.rsplit('x').next().unwrap().parse().unwrap()
}

#[test]
fn maps_are_exactly_symmetric_when_the_teams_divide_the_size() {
    for kind in Landscape::ALL {
        for teams in Recipe::TEAMS {
            let side = smallest_side(kind, teams).next_multiple_of(teams.into());
            let map = generate(&recipe(kind, (side, side + u16::from(teams)), teams, 1)).unwrap();
            assert_eq!(map.starts.len(), usize::from(teams));
            assert!(is_symmetric(&map), "{kind:?} for {teams}");
        }
    }
}

#[test]
fn every_home_has_the_same_supplies_at_any_size() {
    for kind in Landscape::ALL {
        for teams in Recipe::TEAMS {
            let side = smallest_side(kind, teams);
            for size in [(side, side), (side + 31, side + 6), (45, 45 * u16::from(teams) + 1)] {
                let recipe = recipe(kind, size, teams, size.0.into());
                let map = generate(&recipe).unwrap();
                assert_eq!(faults(&map), [""; 0], "{recipe:?}");
                for (resource, reach, least) in [
                    (Resource::Wheat, 6, 5),
                    (Resource::Wheat, 20, 70),
                    (Resource::Wood, 14, 35),
                    (Resource::Stone, 14, 5),
                ] {
                    let has = |cell| map.deposits[cell].is_some_and(|deposit| deposit.resource == resource);
                    for &start in &map.starts {
                        assert!(count_near(&map, start, reach, has) >= least, "{resource:?} in {recipe:?}");
                    }
                }
                for &start in &map.starts {
                    let water = count_near(&map, start, 20, |cell| map.terrain[cell] == Terrain::Water);
                    assert!(water >= 100, "{water} cells of water in {recipe:?}");
                }
                for resource in Resource::ALL {
                    let cells = map.deposits.values().iter().flatten().filter(|deposit| deposit.resource == resource);
                    let count = cells.count();
                    assert!(count > 0 && count % usize::from(teams) == 0, "{count} {resource:?} in {recipe:?}");
                }
            }
        }
    }
}

#[test]
fn sand_always_parts_grass_from_water() {
    for kind in Landscape::ALL {
        let map = generate(&recipe(kind, (101, 97), 3, 4)).unwrap();
        let torus = map.torus();
        let mut banks = torus
            .cells()
            .filter(|&cell| map.terrain[cell] == Terrain::Water)
            .flat_map(|cell| torus.ring(cell.into(), 1));
        assert!(banks.all(|cell| map.terrain[cell] != Terrain::Grass), "{kind:?}");
    }
}

#[test]
fn the_seed_alone_decides_the_land() {
    let land = |seed| generate(&recipe(Landscape::Rivers, (80, 64), 2, seed)).unwrap().terrain;
    assert!(land(1) == land(1) && land(1) != land(2) && land(u64::MAX) != land(0));
}

#[test]
fn a_refusal_names_the_limit() {
    let refusal = |size, teams| generate(&recipe(Landscape::Open, size, teams, 0)).unwrap_err();
    assert!(refusal((64, 64), 1).contains("2 to 8") && refusal((512, 512), 9).contains("2 to 8"));
    assert!(refusal((0, 64), 2).contains("16 to 2048") && refusal((64, 2049), 2).contains("16 to 2048"));
    assert!(refusal((63, 63), 4).ends_with("64x64") && refusal((1024, 16), 2).contains("too small"));
}
