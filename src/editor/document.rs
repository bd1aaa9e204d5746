//! A map or a scenario that is being edited, with its undo history.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::origin::Origin;
use super::{Paint, Symmetry, Tile};
use crate::base::{Cell, Rect};
use crate::files::store;
use crate::files::{
    FileError, FileKind, Library, MAX_FILE_BYTES, Source, did_you_mean, read_limited, write_atomically,
};
use crate::game::scenario::{ScenarioFile, Side};
use crate::game::{Alliances, DEFAULT_PERSONALITY, Player, Scenario, Setup};
use crate::map::{self, Map, START_SIZE};

/// The oldest steps are forgotten once all of them hold more cells than this.
const MOST_CELLS_KEPT: usize = 1 << 24;
const COMPUTER: &str = "strategist";

/// A document without its history. It is cheap enough to copy for work on another thread.
#[derive(Clone, Debug)]
pub struct Content {
    pub map: Map,
    /// `None` for a map. Its own fields for the ground are not used.
    pub scenario: Option<ScenarioFile>,
    /// Where it is saved, if anywhere.
    pub path: Option<PathBuf>,
    /// `None` for a map that has no text yet.
    origin: Option<Arc<Origin>>,
}

/// All that can be edited, but for the cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Head {
    pub name: String,
    pub about: String,
    pub starts: Vec<Cell>,
    pub scenario: Option<ScenarioFile>,
}

#[derive(Debug)]
pub struct Document {
    content: Content,
    /// What an import dropped or moved.
    pub notices: Vec<String>,
    done: Vec<Step>,
    undone: Vec<Step>,
    /// What has changed since the last step was closed.
    open: Step,
    /// It rises with every change.
    revision: u64,
    /// The state that the content is in, and the one that is saved. Each is named by the revision that first had it.
    state: u64,
    saved_state: Option<u64>,
    /// The hash of what was last written to its path.
    written: Option<u64>,
}

/// What to put back.
#[derive(Debug, Default)]
struct Step {
    tiles: Vec<(Cell, Tile)>,
    head: Option<Head>,
    state: Option<u64>,
}

impl Content {
    pub fn kind(&self) -> FileKind {
        if self.scenario.is_some() { FileKind::Scenarios } else { FileKind::Maps }
    }

    /// Never empty.
    pub fn title(&self) -> String {
        let name = self.scenario.as_ref().map_or(&self.map.name, |it| &it.name);
        if name.is_empty() { format!("Untitled {}", self.kind().noun()) } else { name.clone() }
    }

    pub fn head(&self) -> Head {
        let (name, about) =
            self.scenario.as_ref().map_or((&self.map.name, &self.map.about), |it| (&it.name, &it.about));
        Head {
            name: name.clone(),
            about: about.clone(),
            starts: self.map.starts.clone(),
            scenario: self.scenario.clone(),
        }
    }

    /// Gives the one that it had.
    fn swap_head(&mut self, Head { name, about, starts, scenario }: Head) -> Head {
        let old = self.head();
        (self.map.starts, self.scenario) = (starts, scenario);
        match &mut self.scenario {
            Some(file) => (file.name, file.about) = (name, about),
            None => (self.map.name, self.map.about) = (name, about),
        }
        old
    }

    /// Its file, as it would be at its path.
    pub fn source(&self) -> Result<Source, FileError> {
        let name =
            self.path.as_ref().map_or_else(|| format!("the {}", self.kind().noun()), |it| it.display().to_string());
        let text = match (&self.origin, &self.scenario) {
            (None, _) => Some(self.map.to_ron()),
            (Some(origin), None) => origin.map_text(&self.map),
            (Some(origin), Some(file)) => origin.scenario_text(&self.map, file, self.path.as_deref()),
        };
        let text =
            text.ok_or_else(|| FileError::new(&name, "its changes do not fit into the text that it was read from"))?;
        Ok(Source { path: self.path.clone(), ..Source::new(name, &text) })
    }

    pub(super) fn read(library: &Library, source: Source, kind: FileKind) -> Result<Self, FileError> {
        let path = source.path.clone();
        let (origin, map, scenario) = match kind {
            FileKind::Maps => Origin::of_map(source).map(|(origin, map)| (origin, map, None))?,
            _ => Origin::of_scenario(library, source).map(|(origin, map, file)| (origin, map, Some(file)))?,
        };
        Ok(Self { map, scenario, path, origin: Some(Arc::new(origin)) })
    }

    /// A match on it for a person. On a map, a commander has each of the other starts.
    pub fn set_up(&self, library: &Library) -> anyhow::Result<Setup> {
        if self.scenario.is_some() {
            let (scenario, _) = Scenario::read(library, &self.source()?)?;
            return Ok(Setup::of_scenario(library, scenario, &[], true)?.with_a_person());
        }
        anyhow::ensure!(!self.map.starts.is_empty(), "the map has no start yet");
        let computer = Player { commander: Some(COMPUTER.to_owned()), ..Player::person(DEFAULT_PERSONALITY) };
        let players = vec![computer; self.map.starts.len().min(crate::base::MAX_TEAMS)];
        Ok(Setup::new(library, Map { name: self.title(), ..self.map.clone() }, &players, &Alliances::default())?
            .with_a_person())
    }
}

impl Document {
    /// `is_saved` says whether it could be had again without the editor.
    pub(super) fn new(content: Content, is_saved: bool) -> Self {
        let (done, undone, notices) = Default::default();
        let saved_state = is_saved.then_some(0);
        Self {
            content,
            notices,
            done,
            undone,
            open: Step::default(),
            revision: 0,
            state: 0,
            saved_state,
            written: None,
        }
    }

    pub fn of_map(map: Map) -> Self {
        Self::new(Content { map, scenario: None, path: None, origin: None }, true)
    }

    /// With a person's side and an enemy's. Each has a town if the map has a start for it.
    pub fn of_scenario(map: Map) -> Self {
        let side = |index: usize| {
            let town = index < map.starts.len();
            let player = if index == 0 {
                "human"
            } else if town {
                COMPUTER
            } else {
                "none"
            };
            Side { player: format!("{player}:{DEFAULT_PERSONALITY}"), town, ..Side::default() }
        };
        let file = ScenarioFile { name: map.name.clone(), sides: vec![side(0), side(1)], ..ScenarioFile::default() };
        Self::new(Content { map, scenario: Some(file), path: None, origin: Some(Arc::new(Origin::blank())) }, true)
    }

    /// `wanted` is a name or a path. With no `kind`, a file's fields tell which it is, and a name is a map's first.
    pub fn open(library: &Library, wanted: &str, kind: Option<FileKind>) -> Result<Self, FileError> {
        let has = |kind| library.names(kind).contains(&wanted.to_lowercase());
        let guess = if has(FileKind::Scenarios) && !has(FileKind::Maps) { FileKind::Scenarios } else { FileKind::Maps };
        if kind.is_none() && !FileKind::Maps.is_path(wanted) && !has(guess) && !store::is_file(Path::new(wanted)) {
            let names = [FileKind::Maps, FileKind::Scenarios].map(|kind| library.names(kind)).concat();
            let hint = did_you_mean(wanted, names.iter().map(String::as_str));
            return Err(FileError::new(
                wanted,
                format!("no map or scenario has this name{hint}; `moodswarm list` shows them"),
            ));
        }
        let path = library.path(kind.unwrap_or(guess), wanted)?;
        if path.as_ref().is_some_and(|it| FileKind::Scenarios.name_of(it).is_none()) {
            let map::Loaded { map, notices } = map::load_ground(library, wanted)?;
            return Ok(Self { notices, ..Self::of_map(map) });
        }
        let source = match &path {
            Some(path) => Source::read(path)?,
            None => library.source(kind.unwrap_or(guess), wanted)?,
        };
        let is_a_map = source.top_fields().iter().any(|field| field == "rows");
        let kind = kind.unwrap_or(if is_a_map { FileKind::Maps } else { FileKind::Scenarios });
        Ok(Self::new(Content::read(library, source, kind)?, true))
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_saved(&self) -> bool {
        self.saved_state == Some(self.state)
    }

    fn note_change(&mut self) {
        self.open.state.get_or_insert(self.state);
        self.undone.clear();
        self.revision += 1;
        self.state = self.revision;
    }

    /// A start's square stays clear grass.
    pub fn paint(&mut self, cells: impl IntoIterator<Item = Cell>, paint: Paint, symmetry: Symmetry) {
        let (map, before) = (&mut self.content.map, self.open.tiles.len());
        let torus = map.torus();
        for cell in cells.into_iter().flat_map(|cell| symmetry.images(torus, cell.into())) {
            let (old, is_taken) =
                (Tile::at(map, cell), |&start: &Cell| torus.gap(cell, Rect::new(start, START_SIZE)) == 0);
            if paint.over(old) != old && (matches!(paint, Paint::Barren(_)) || !map.starts.iter().any(is_taken)) {
                self.open.tiles.push((cell, paint.over(old).lay(map, cell)));
            }
        }
        if self.open.tiles.len() > before {
            self.note_change();
        }
    }

    /// Starts change only through [`Document::place_start`], or by being taken away.
    pub fn edit(&mut self, change: impl FnOnce(&mut Head)) {
        let mut head = self.content.head();
        change(&mut head);
        let old = self.content.swap_head(head);
        if old != self.content.head() {
            self.open.head.get_or_insert(old);
            self.note_change();
        }
    }

    /// Moves the start with this index, or else adds one, and clears its square. False if there is no room for it.
    pub fn place_start(&mut self, index: Option<usize>, corner: Cell) -> bool {
        let (torus, starts) = (self.content.map.torus(), &self.content.map.starts);
        let mut others = starts.iter().enumerate().filter(|&(other, _)| Some(other) != index);
        let is_full = index.is_none() && starts.len() >= map::MAX_STARTS;
        if is_full || others.any(|(_, &other)| torus.distance(other, corner) < START_SIZE.into()) {
            return false;
        }
        self.paint(torus.cells_in(Rect::new(corner, START_SIZE)), Paint::Bare(map::Terrain::Grass), Symmetry::None);
        self.edit(|head| match index.and_then(|index| head.starts.get_mut(index)) {
            Some(start) => *start = corner,
            None => head.starts.push(corner),
        });
        true
    }

    /// What has changed since the last call is undone as one.
    pub fn close_step(&mut self) {
        if self.open.state.is_some() {
            self.done.push(std::mem::take(&mut self.open));
            let mut kept = 0;
            let too_old = self.done.iter().rposition(|step| {
                kept += step.tiles.len();
                kept > MOST_CELLS_KEPT
            });
            self.done.drain(..too_old.unwrap_or(0));
        }
    }

    pub fn can_undo(&self) -> bool {
        self.open.state.is_some() || !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        self.close_step();
        let opposite = self.done.pop().map(|step| self.put_back(step));
        self.undone.extend(opposite);
    }

    pub fn redo(&mut self) {
        let opposite = self.undone.pop().map(|step| self.put_back(step));
        self.done.extend(opposite);
    }

    /// Gives the step that reverses this.
    fn put_back(&mut self, Step { tiles, head, state }: Step) -> Step {
        self.revision += 1;
        Step {
            tiles: tiles.into_iter().rev().map(|(cell, tile)| (cell, tile.lay(&mut self.content.map, cell))).collect(),
            head: head.map(|head| self.content.swap_head(head)),
            state: state.map(|state| std::mem::replace(&mut self.state, state)),
        }
    }

    /// Whether saving there would replace anything but what this document itself last wrote.
    pub fn would_replace(&self, path: &Path) -> bool {
        let is_own = || read_limited(path, MAX_FILE_BYTES).is_ok_and(|bytes| Some(xxh3_64(&bytes)) == self.written);
        store::is_taken(path) && !(self.content.path.as_deref() == Some(path) && is_own())
    }

    /// It replaces whatever is there, so ask first. A failure changes nothing.
    pub fn save(&mut self, path: &Path) -> Result<(), FileError> {
        self.close_step();
        let Source { text, .. } = Content { path: Some(path.into()), ..self.content.clone() }.source()?;
        write_atomically(path, text.as_bytes())?;
        (self.content.path, self.saved_state) = (Some(path.into()), Some(self.state));
        (self.written, self.revision) = (Some(xxh3_64(text.as_bytes())), self.revision + 1);
        Ok(())
    }
}
