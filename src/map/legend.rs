//! The characters that a map is drawn with.

use super::{Resource, Terrain};

/// Later starts have no digit, and are listed by their coordinates.
pub(super) const DRAWN_STARTS: usize = 9;
/// What a deposit holds unless the file says otherwise.
pub const USUAL_AMOUNT: u8 = 4;

/// One cell of a drawing. A resource brings its own ground, so it cannot be drawn on the wrong one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Bare(Terrain),
    Resource(Resource),
    /// Counted from 0, and drawn from 1.
    Start(usize),
}

impl Mark {
    pub fn read(symbol: char) -> Option<Self> {
        let mut marks = Terrain::ALL.map(Self::Bare).into_iter().chain(Resource::ALL.map(Self::Resource));
        marks.find(|mark| mark.symbol() == symbol).or_else(|| {
            let number = symbol.to_digit(10)? as usize;
            number.checked_sub(1).map(Self::Start)
        })
    }

    pub fn symbol(self) -> char {
        match self {
            Self::Bare(terrain) => match terrain {
                Terrain::Grass => '.',
                Terrain::Sand => ':',
                Terrain::Water => '~',
            },
            Self::Resource(resource) => match resource {
                Resource::Wood => 'T',
                Resource::Wheat => 'w',
                Resource::Stone => '#',
                Resource::Algae => 'a',
                Resource::Cherry => 'c',
                Resource::Orange => 'o',
                Resource::Prune => 'p',
            },
            Self::Start(index) => char::from(b'1' + index as u8),
        }
    }
}

pub(super) fn legend() -> String {
    let grounds = Terrain::ALL.map(|terrain| (Mark::Bare(terrain), terrain.name()));
    let resources = Resource::ALL.map(|resource| (Mark::Resource(resource), resource.name()));
    let entries = grounds.into_iter().chain(resources).map(|(mark, name)| format!("{} {name}, ", mark.symbol()));
    format!("{}1-{DRAWN_STARTS} a start", entries.collect::<String>())
}
