//! Making a map from a Globulation 2 `.map` file.

mod layout;

use super::{Deposit, Loaded, Map, Resource, START_SIZE, Terrain};
use crate::base::{Cell, Torus};
use layout::{Contents, Team, Tile};

const PAPYRUS: u8 = 2;
const NO_RESOURCE: u8 = 255;
/// The workers, explorers and warriors that every team begins with, whatever the file holds.
const FIRST_UNITS: [usize; 3] = [4, 1, 0];

pub(super) fn import(name: String, bytes: &[u8]) -> Result<Loaded, String> {
    let Contents { torus, teams, tiles } = layout::read(bytes)?;
    let about = "Imported from a Globulation 2 map.".to_owned();
    let mut map = Map { name, about, ..Map::meadow(torus) };
    let (mut papyrus, mut misplaced) = (0, 0);
    for (cell, tile) in torus.cells().zip(&tiles) {
        let damaged = |what| format!("is damaged: the cell at ({}, {}) has an unknown {what}", cell.x, cell.y);
        map.terrain[cell] = terrain_of(tile).ok_or_else(|| damaged("terrain"))?;
        map.barren.set(cell, !tile.fertile);
        match (tile.resource, resource_of(tile)) {
            (NO_RESOURCE, _) => {}
            (PAPYRUS, _) => papyrus += 1,
            (_, None) => return Err(damaged("resource")),
            (_, Some(resource)) if resource.ground() != map.terrain[cell] => misplaced += 1,
            (_, Some(resource)) => {
                map.deposits[cell] = Some(Deposit { resource, amount: tile.amount.clamp(1, Deposit::FULL) });
            }
        }
    }

    let units = teams.iter().flat_map(|team| team.units.into_iter().zip(FIRST_UNITS));
    let dropped = [
        (units.map(|(placed, kept)| placed.saturating_sub(kept)).sum(), "unit", "beyond each team's first five"),
        (teams.iter().map(|team| team.other_buildings).sum(), "building", "beyond each team's first swarm"),
        (papyrus, "cell", "of papyrus, which this game does not have"),
        (misplaced, "resource", "on the wrong ground"),
    ];
    let mut notices: Vec<String> = (dropped.into_iter().filter(|&(count, ..)| count > 0))
        .map(|(count, noun, which): (usize, _, _)| {
            format!("dropped {count} {noun}{} {which}", if count == 1 { "" } else { "s" })
        })
        .collect();
    for team in &teams {
        notices.extend(settle(&mut map, team)?);
    }
    Ok(Loaded { map, notices })
}

/// Tiles that mix two grounds can be walked on but not built on, which is what sand is.
fn terrain_of(tile: &Tile) -> Option<Terrain> {
    match tile.picture {
        0..16 => Some(Terrain::Grass),
        16..256 => Some(Terrain::Sand),
        256..272 => Some(Terrain::Water),
        _ => None,
    }
}

fn resource_of(tile: &Tile) -> Option<Resource> {
    use Resource::*;
    let kinds = [Some(Wood), Some(Wheat), None, Some(Stone), Some(Algae), Some(Cherry), Some(Orange), Some(Prune)];
    *kinds.get(usize::from(tile.resource))?
}

/// Adds the team's start, with a notice if it had to be moved.
fn settle(map: &mut Map, team: &Team) -> Result<Option<String>, String> {
    let (torus, number) = (map.torus(), map.starts.len() + 1);
    let wanted = wanted_start(torus, team);
    let is_free = |&start: &Cell| map.fits_swarm(start) && map.start_overlapping(start).is_none();
    let start = Some(wanted)
        .filter(is_free)
        .or_else(|| torus.cells().filter(is_free).min_by_key(|&start| torus.distance_squared(wanted, start)))
        .ok_or_else(|| format!("has no clear {START_SIZE}x{START_SIZE} square of grass for start {number}"))?;
    map.starts.push(start);
    Ok((start != wanted).then(|| {
        format!("moved start {number} from ({}, {}) to clear grass at ({}, {})", wanted.x, wanted.y, start.x, start.y)
    }))
}

fn wanted_start(torus: Torus, team: &Team) -> Cell {
    let half = i32::from(START_SIZE / 2);
    match team.swarm {
        Some((x, y)) => torus.wrap(x, y),
        None => torus.shift(torus.wrap(team.camera.0, team.camera.1), (-half, -half)),
    }
}

#[cfg(test)]
mod tests;
