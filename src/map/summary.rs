//! A map in figures.

use std::fmt;

use enum_map::EnumMap;
use serde::{Serialize, Serializer};

use super::{Map, Resource, Terrain};
use crate::base::{Cell, Torus};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Summary {
    pub name: String,
    #[serde(skip)]
    pub about: String,
    pub width: u16,
    pub height: u16,
    pub starts: Vec<Cell>,
    /// Cells of each kind, by name.
    #[serde(serialize_with = "as_object")]
    pub terrain: [(&'static str, usize); Terrain::ALL.len()],
    #[serde(serialize_with = "as_object")]
    pub resources: [(&'static str, usize); Resource::ALL.len()],
}

impl Summary {
    pub fn of(map: &Map) -> Self {
        let Torus { width, height } = map.torus();
        let mut terrain = EnumMap::from_fn(|kind: Terrain| (kind.name(), 0));
        let mut resources = EnumMap::from_fn(|kind: Resource| (kind.name(), 0));
        map.terrain.values().iter().for_each(|&kind| terrain[kind].1 += 1);
        map.deposits.values().iter().flatten().for_each(|deposit| resources[deposit.resource].1 += 1);
        let (name, about, starts) = (map.name.clone(), map.about.clone(), map.starts.clone());
        Self { name, about, width, height, starts, terrain: terrain.into_array(), resources: resources.into_array() }
    }
}

fn as_object<S: Serializer>(counts: &[(&'static str, usize)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(counts.iter().copied())
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |counts: &[(&str, usize)]| {
            counts.iter().map(|(name, count)| format!("{count} {name}")).collect::<Vec<_>>().join(", ")
        };
        let starts: Vec<String> = self.starts.iter().map(|Cell { x, y }| format!("({x}, {y})")).collect();
        writeln!(f, "{}", self.name)?;
        if !self.about.is_empty() {
            writeln!(f, "{}", self.about)?;
        }
        writeln!(f, "size       {}x{}", self.width, self.height)?;
        writeln!(f, "starts     {}: {}", starts.len(), starts.join(" "))?;
        writeln!(f, "terrain    {}", spell(&self.terrain))?;
        write!(f, "resources  {}", spell(&self.resources))
    }
}
