//! The RON map file: rows of characters, one a cell.

use std::fmt::Display;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::legend::{DRAWN_STARTS, Mark, USUAL_AMOUNT, legend};
use super::{Deposit, MAX_STARTS, Map, START_SIZE};
use crate::base::{Cell, Torus};
use crate::files::{Checker, Field, FileError, Schema, Source, Validate};

/// Those of a map file.
pub const FIELDS: [&str; 6] = ["name", "about", "rows", "starts", "amounts", "barren"];

/// A map as it is written: a file of its own, or a scenario's `drawing`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Map", deny_unknown_fields)]
pub struct Drawing {
    name: Option<String>,
    #[serde(default)]
    about: String,
    rows: Vec<String>,
    #[serde(default)]
    starts: Vec<(i64, i64)>,
    amounts: Option<Vec<String>>,
    barren: Option<Vec<String>>,
}

impl Validate for Drawing {
    fn validate(&self, checker: &mut Checker) {
        let sides = usize::from(Torus::MIN_SIDE)..=usize::from(Torus::MAX_SIDE);
        let allowed = format!("allowed: {} to {}", sides.start(), sides.end());
        let (width, height) = self.size();
        if !sides.contains(&height) {
            checker.refuse("rows", format!("the map is {height} cells high; {allowed}"));
        }
        if !sides.contains(&width) {
            checker.refuse("rows", format!("the map is {width} cells wide; {allowed}"));
        }
        for (field, layer) in [("amounts", &self.amounts), ("barren", &self.barren)] {
            if let Some(rows) = layer.as_ref().filter(|rows| rows.len() != height) {
                checker.refuse(field, format!("has {} rows, but the map has {height}", rows.len()));
            }
        }
        checker.within("starts", |checker| {
            for (index, (x, y)) in self.starts.iter().enumerate() {
                checker.within(index, |checker| {
                    checker.range(0, x, 0.0, width as f64 - 1.0);
                    checker.range(1, y, 0.0, height as f64 - 1.0);
                });
            }
        });
    }

    fn schema() -> Schema {
        let list = |item| Schema::List(Box::new(item));
        let field = |name| {
            let schema = match name {
                "name" | "about" => Schema::Text,
                "starts" => list(Schema::Other),
                _ => list(Schema::Text),
            };
            Field { name, meaning: "", schema }
        };
        Schema::Block(FIELDS.map(field).into())
    }
}

impl Drawing {
    /// The width is the median row's, so that a slip in the first row is not blamed on the second.
    fn size(&self) -> (usize, usize) {
        let mut widths: Vec<usize> = self.rows.iter().map(|row| row.trim().chars().count()).collect();
        widths.sort_unstable();
        (widths.get(widths.len() / 2).copied().unwrap_or(0), widths.len())
    }
}

/// A field that holds a character for each cell.
struct Layer<'a> {
    source: &'a Source,
    /// The path to the drawing.
    within: &'a [String],
    field: &'static str,
    rows: &'a [String],
}

impl Layer<'_> {
    fn read(&self, width: u16, mut take: impl FnMut(Cell, char) -> Result<(), String>) -> Result<(), FileError> {
        for (row, y) in self.rows.iter().map(|row| row.trim()).zip(0..) {
            for (symbol, x) in row.chars().zip(0..width) {
                take(Cell::new(x, y), symbol).map_err(|message| self.error_at(Cell::new(x, y), message))?;
            }
            let length = row.chars().count();
            if length != usize::from(width) {
                let end = Cell::new(length.min(width.into()) as u16, y);
                return Err(self.error_at(end, format!("this row has {length} cells, but the map is {width} wide")));
            }
        }
        Ok(())
    }

    fn error_at(&self, cell: Cell, message: impl Display) -> FileError {
        let mut error =
            self.source.error_at(&[self.within, &[self.field.to_owned(), cell.y.to_string()]].concat(), message);
        if let Some(place) = &mut error.position {
            let line = self.source.text.lines().nth(place.line - 1).unwrap_or_default();
            let opening = line.chars().skip(place.column - 1).position(|symbol| symbol == '"').unwrap_or(0);
            let padding = self.rows[usize::from(cell.y)].chars().take_while(|symbol| symbol.is_whitespace()).count();
            place.column += opening + 1 + padding + usize::from(cell.x);
        }
        error
    }
}

impl Map {
    pub fn from_source(source: &Source) -> Result<Self, FileError> {
        let map = Self::ground_from(source)?;
        let message = "the map has no start; draw 1, 2 and so on where each swarm's top-left cell goes";
        if map.starts.is_empty() { Err(source.error_at(&["rows".to_owned()], message)) } else { Ok(map) }
    }

    /// It may have no start.
    pub fn ground_from(source: &Source) -> Result<Self, FileError> {
        Self::drawn(source.parse()?, source, &[])
    }

    /// `within` is the path to the drawing in `source`.
    pub fn drawn(drawing: Drawing, source: &Source, within: &[String]) -> Result<Self, FileError> {
        let (width, height) = drawing.size();
        let torus = Torus::new(width as u16, height as u16);
        let name = drawing.name.unwrap_or_else(|| stem(Path::new(&source.name)));
        let mut map = Self { name, about: drawing.about, ..Self::meadow(torus) };

        let rows = Layer { source, within, field: "rows", rows: &drawing.rows };
        let mut drawn = [None; DRAWN_STARTS];
        rows.read(torus.width, |cell, symbol| map.draw(cell, symbol, &mut drawn))?;
        Layer { source, within, field: "amounts", rows: &drawing.amounts.unwrap_or_default() }
            .read(torus.width, |cell, symbol| map.set_amount(cell, symbol))?;
        Layer { source, within, field: "barren", rows: &drawing.barren.unwrap_or_default() }
            .read(torus.width, |cell, symbol| map.set_barren(cell, symbol))?;

        for (index, start) in drawn.into_iter().enumerate().filter_map(|(index, start)| Some((index, start?))) {
            let missing = map.starts.len() + 1;
            if index >= missing {
                return Err(rows.error_at(start, format!("start {} is drawn, but start {missing} is not", index + 1)));
            }
            map.add_start(start).map_err(|message| rows.error_at(start, message))?;
        }
        for (index, &(x, y)) in drawing.starts.iter().enumerate() {
            map.add_start(Cell::new(x as u16, y as u16)).map_err(|message| {
                source.error_at(&[within, &["starts".to_owned(), index.to_string()]].concat(), message)
            })?;
        }
        Ok(map)
    }

    fn draw(&mut self, cell: Cell, symbol: char, drawn: &mut [Option<Cell>]) -> Result<(), String> {
        match Mark::read(symbol).ok_or_else(|| format!("unknown cell {symbol:?}; allowed: {}", legend()))? {
            Mark::Bare(terrain) => self.terrain[cell] = terrain,
            Mark::Resource(resource) => {
                self.terrain[cell] = resource.ground();
                self.deposits[cell] = Some(Deposit { resource, amount: USUAL_AMOUNT });
            }
            Mark::Start(index) => {
                if let Some(Cell { x, y }) = drawn[index].replace(cell) {
                    return Err(format!("start {symbol} is already at ({x}, {y}); draw only its top-left cell"));
                }
            }
        }
        Ok(())
    }

    /// A digit over a bare cell is let pass, so that rubbing out a tree takes one edit and not two.
    fn set_amount(&mut self, cell: Cell, symbol: char) -> Result<(), String> {
        let amount = match symbol.to_digit(10).map(|digit| digit as u8) {
            Some(amount @ 1..=Deposit::FULL) => amount,
            None if symbol == '.' => USUAL_AMOUNT,
            _ => return Err(format!("unknown amount {symbol:?}; allowed: 1 to {}, or .", Deposit::FULL)),
        };
        if let Some(deposit) = &mut self.deposits[cell] {
            deposit.amount = amount;
        }
        Ok(())
    }

    fn set_barren(&mut self, cell: Cell, symbol: char) -> Result<(), String> {
        if !matches!(symbol, 'x' | '.') {
            return Err(format!("unknown cell {symbol:?}; allowed: x where nothing grows, . elsewhere"));
        }
        self.barren.set(cell, symbol == 'x');
        Ok(())
    }

    /// The error says why there can be none there.
    pub fn add_start(&mut self, start: Cell) -> Result<(), String> {
        let subject = format!("start {} at ({}, {})", self.starts.len() + 1, start.x, start.y);
        let square = format!("{START_SIZE}x{START_SIZE}");
        if self.starts.len() == MAX_STARTS {
            Err(format!("there are too many starts; allowed: 1 to {MAX_STARTS}"))
        } else if let Some(other) = self.start_overlapping(start) {
            Err(format!("{subject} overlaps start {}; each swarm takes {square} cells", other + 1))
        } else if !self.fits_swarm(start) {
            Err(format!("{subject} is unbuildable: its swarm needs {square} clear grass, right and down from there"))
        } else {
            self.starts.push(start);
            Ok(())
        }
    }

    /// Its cells and starts, with no name.
    pub fn drawing(&self) -> Drawing {
        let (drawn, listed) = self.starts.split_at(self.starts.len().min(DRAWN_STARTS));
        let rows = self.layer(|cell| {
            let start = drawn.iter().position(|&start| start == cell).map(Mark::Start);
            let resource = self.deposits[cell].map(|deposit| Mark::Resource(deposit.resource));
            start.or(resource).unwrap_or(Mark::Bare(self.terrain[cell])).symbol()
        });
        let has_amounts = self.deposits.values().iter().flatten().any(|deposit| deposit.amount != USUAL_AMOUNT);
        let amount = |cell| self.deposits[cell].map_or('.', |deposit: Deposit| char::from(b'0' + deposit.amount));
        Drawing {
            name: None,
            about: String::new(),
            rows,
            starts: listed.iter().map(|start| (start.x.into(), start.y.into())).collect(),
            amounts: has_amounts.then(|| self.layer(amount)),
            barren: (!self.barren.is_empty()).then(|| self.layer(|cell| if self.barren.get(cell) { 'x' } else { '.' })),
        }
    }

    fn layer(&self, symbol: impl Fn(Cell) -> char) -> Vec<String> {
        let Torus { width, height } = self.torus();
        (0..height).map(|y| (0..width).map(|x| symbol(Cell::new(x, y))).collect()).collect()
    }

    /// The text that [`Map::from_source`] reads back as this map.
    pub fn to_ron(&self) -> String {
        let Drawing { rows, starts, amounts, barren, .. } = self.drawing();
        let field = |name: &str, rows: Vec<String>| {
            format!(
                "    {name}: [\n{}    ],\n",
                rows.iter().map(|row| format!("        \"{row}\",\n")).collect::<String>()
            )
        };
        let mut text = format!("// {}\n", legend());
        text += &format!(
            "// A digit is the top-left cell of a {START_SIZE}x{START_SIZE} swarm. The map wraps at every edge.\n"
        );
        text += &format!("(\n    name: {},\n    about: {},\n", quoted(&self.name), quoted(&self.about));
        text += &field("rows", rows);
        if !starts.is_empty() {
            text += &format!("    // The starts after those drawn, as (x, y).\n    starts: {starts:?},\n");
        }
        if let Some(amounts) = amounts {
            text += &format!("    // What each resource holds, 1 to {}; a dot means {USUAL_AMOUNT}.\n", Deposit::FULL);
            text += &field("amounts", amounts);
        }
        if let Some(barren) = barren {
            text += "    // Nothing grows or spreads on an x.\n";
            text += &field("barren", barren);
        }
        text + ")\n"
    }
}

/// Rust's escapes are also RON's.
fn quoted(text: &str) -> String {
    format!("{text:?}")
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
