//! The bytes of a `.map` file: big-endian, unpadded, and different in small ways by version.

use std::ops::RangeInclusive;

use crate::base::Torus;
use crate::map::MAX_STARTS;

const VERSIONS: RangeInclusive<u32> = 58..=83;
const LONGEST_NAME: usize = 1024;
/// Each team has this many places for units, and as many for buildings.
const SLOTS: usize = 1024;
const UNIT_TABLE: usize = 1492;
const FINISHED_SWARM: i32 = 1;

pub(super) struct Contents {
    pub torus: Torus,
    pub teams: Vec<Team>,
    /// Row by row.
    pub tiles: Vec<Tile>,
}

#[derive(Default)]
pub(super) struct Team {
    /// The top-left cell of its first swarm.
    pub swarm: Option<(i32, i32)>,
    /// Where the view opens, which is usually the middle of that swarm.
    pub camera: (i32, i32),
    /// Workers, explorers and warriors.
    pub units: [usize; 3],
    pub other_buildings: usize,
}

pub(super) struct Tile {
    pub picture: u16,
    pub resource: u8,
    pub amount: u8,
    pub fertile: bool,
}

pub(super) fn read(bytes: &[u8]) -> Result<Contents, String> {
    let mut reader = Reader { rest: bytes, version: 0, part: "header" };
    let team_count = reader.header()?;
    reader.part = "game settings";
    reader.settings()?;
    reader.part = "teams";
    let teams = (0..team_count).map(|_| reader.team()).collect::<Result<_, _>>()?;
    reader.marker("GaTe")?;
    reader.part = "terrain";
    let (torus, tiles) = reader.land()?;
    Ok(Contents { torus, teams, tiles })
}

/// Takes bytes before anything is allocated for them, so no count in a file can ask for much memory.
struct Reader<'a> {
    rest: &'a [u8],
    version: u32,
    /// For messages.
    part: &'static str,
}

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], String> {
        self.rest.split_off(..count).ok_or_else(|| format!("is truncated or damaged: it ends within its {}", self.part))
    }

    fn number(&mut self) -> Result<u32, String> {
        Ok(signed_at(self.take(4)?, 0) as u32)
    }

    /// A count, then that many items; a text is a list of bytes.
    fn list(&mut self, item_bytes: usize) -> Result<&'a [u8], String> {
        let count = self.number()? as usize;
        self.take(count.saturating_mul(item_bytes))
    }

    fn marker(&mut self, marker: &str) -> Result<(), String> {
        if self.take(marker.len())? == marker.as_bytes() {
            Ok(())
        } else {
            Err(format!("is damaged: the marker {marker} is missing from its {}", self.part))
        }
    }

    /// The length of a field that came with `version`.
    fn since(&self, version: u32, bytes: usize) -> usize {
        if self.version >= version { bytes } else { 0 }
    }

    fn before(&self, version: u32, bytes: usize) -> usize {
        bytes - self.since(version, bytes)
    }

    fn team_summary_bytes(&self) -> usize {
        20 + self.before(73, UNIT_TABLE)
    }

    /// Gives the number of teams.
    fn header(&mut self) -> Result<usize, String> {
        // The format has no magic number, so a short name and a major version of 0 must serve as one.
        const FOREIGN: &str = "is not a Globulation 2 map";
        let name_bytes = self.number().map_err(|_| FOREIGN)? as usize;
        if name_bytes > LONGEST_NAME {
            return Err(FOREIGN.to_owned());
        }
        self.take(name_bytes)?;
        let major = self.number()?;
        self.version = self.number()?;
        if major != 0 || !(1..=u8::MAX.into()).contains(&self.version) {
            return Err(FOREIGN.to_owned());
        }
        if !VERSIONS.contains(&self.version) {
            let (version, first, last) = (self.version, VERSIONS.start(), VERSIONS.end());
            return Err(format!("is a Globulation 2 map of version {version}; allowed: {first} to {last}"));
        }
        let teams = self.number()? as usize;
        if !(1..=MAX_STARTS).contains(&teams) {
            return Err(format!("has {teams} teams; allowed: 1 to {MAX_STARTS}"));
        }
        let _terrain_offset = self.number()?;
        if self.take(1)? != [0] {
            return Err("is a saved game of Globulation 2, not a map".to_owned());
        }
        let checksum = self.since(67, 4) + self.since(68, 16);
        self.take(checksum + teams * self.team_summary_bytes())?;
        Ok(teams)
    }

    fn settings(&mut self) -> Result<(), String> {
        let (timing, player_count) = (5, 4);
        self.take(timing + player_count)?;
        for _player in 0..32 {
            self.take(14)?;
            let _name = self.list(1)?;
            self.take(8)?;
        }
        if self.version >= 71 {
            let _alliances = self.take(33)?;
            let _victory_conditions = self.list(1)?;
        }
        let (seed, revealed) = (self.since(64, 4), self.since(72, 1));
        self.take(seed + revealed)?;
        self.marker("GaBe")?;
        let _tick = self.take(4 + self.before(64, 12))?;
        self.marker(if self.version >= 64 { "GaBt" } else { "GaSy" })
    }

    fn team(&mut self) -> Result<Team, String> {
        self.take(self.team_summary_bytes())?;
        let mut team = Team::default();
        for _ in 0..SLOTS {
            if self.number()? != 0 {
                let kind = self.number()? as usize;
                *team.units.get_mut(kind).ok_or("is damaged: it has a unit of an unknown kind")? += 1;
                self.list(1)?;
                self.take(330 + self.since(61, 1))?;
            }
        }
        for _ in 0..SLOTS {
            if self.number()? != 0 {
                let record = self.take(170 + self.since(61, 1) + self.since(79, 8) + self.since(81, 1))?;
                if team.swarm.is_none() && signed_at(record, record.len() - 8) == FINISHED_SWARM {
                    team.swarm = Some((signed_at(record, 10), signed_at(record, 14)));
                } else {
                    team.other_buildings += 1;
                }
            }
        }
        let _unit_links = self.take(6 * team.units.iter().sum::<usize>())?;
        for _ in 0..team.other_buildings + usize::from(team.swarm.is_some()) {
            self.building_links()?;
        }
        let _alliances_and_vision = self.take(24)?;
        team.camera = (self.number()? as i32, self.number()? as i32);
        let (start_origin, stock) = (4, 68);
        self.take(start_origin + stock)?;
        let _statistics = self.list(24)?;
        self.take(self.since(73, UNIT_TABLE))?;
        Ok(team)
    }

    fn building_links(&mut self) -> Result<(), String> {
        self.take(4)?;
        self.list(2)?;
        self.take(12 + self.since(65, 4) + self.since(70, 4) + self.since(74, 4) + self.since(77, 28))?;
        self.list(2)?;
        if self.version >= 80 {
            self.list(2)?;
        }
        Ok(())
    }

    fn land(&mut self) -> Result<(Torus, Vec<Tile>), String> {
        self.marker("MapB")?;
        let torus = Torus::new(self.side()?, self.side()?);
        // Corners would give too much water, and narrow the land bridges; the cells' pictures do not.
        let _corners = self.take(torus.area())?;
        let gap = self.before(62, 4);
        let cell_bytes = 31 + gap + self.since(63, 2);
        let cells = self.take(torus.area() * cell_bytes)?;
        for _script_area in 0..9 {
            self.list(1)?;
        }
        let (columns, rows) = (self.number()? as usize, self.number()? as usize);
        let _bullet_counts = self.take(columns.saturating_mul(rows).saturating_mul(4))?;
        self.marker("MapE")?;
        self.marker("GaMa")?;
        let tiles = cells.chunks_exact(cell_bytes).map(|cell| Tile {
            picture: u16::from_be_bytes([cell[4], cell[5]]),
            resource: cell[8],
            amount: cell[10],
            fertile: cell[30 + gap] != 0,
        });
        Ok((torus, tiles.collect()))
    }

    fn side(&mut self) -> Result<u16, String> {
        let (power, min, max) = (self.number()?, Torus::MIN_SIDE, Torus::MAX_SIDE);
        let side = 1u16.checked_shl(power).filter(|side| (min..=max).contains(side));
        side.ok_or_else(|| format!("has a side of 2^{power} cells; allowed: {min} to {max}"))
    }
}

fn signed_at(record: &[u8], offset: usize) -> i32 {
    i32::from_be_bytes(std::array::from_fn(|index| record[offset + index]))
}
