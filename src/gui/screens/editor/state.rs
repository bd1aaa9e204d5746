//! All that the editor holds.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, Id, TextureHandle};

use super::review::Review;
use crate::base::Cell;
use crate::colony::Rules;
use crate::editor::{Document, Draft, Owner, Paint, Placed, Symmetry, Thing};
use crate::files::{FileKind, Library};
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::world::plants::Growth;
use crate::map::Terrain;

/// It lasts while its document is played.
#[derive(Resource)]
pub struct Editor {
    pub document: Document,
    pub review: Review,
    /// The document's own, or else the library's.
    pub rules: Rules,
    pub names: Names,
    pub tool: Tool,
    pub shape: Shape,
    /// The round brush's, in cells.
    pub radius: u16,
    pub symmetry: Symmetry,
    /// Whose the next thing is.
    pub owner: Owner,
    pub selected: Option<Thing>,
    pub tab: Tab,
    pub picker: Picker,
    pub question: Option<Question>,
    /// While the button is held: the place where it went down, and the last one.
    pub drag: Option<(egui::Vec2, egui::Vec2)>,
    /// Kept while a match has the window's own.
    pub camera: Option<MapCamera>,
    /// Whether the window's camera and ground are set up for it.
    pub has_the_camera: bool,
    /// The revisions that the ground and the minimap show.
    pub shown: Option<u64>,
    pub minimap: Option<(u64, TextureHandle)>,
    pub growth: Growth,
    /// It has been played, so a match leads back here.
    pub is_tried: bool,
}

/// Of the library's files.
pub struct Names {
    pub commanders: Vec<String>,
    pub personalities: Vec<String>,
    pub champions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Tool {
    Select,
    Paint(Paint),
    Start,
    Place(Placed),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Round,
    Rectangle,
    Fill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    General,
    Sides,
    Goals,
    Triggers,
}

/// Lets a field of a form take a cell from a click on the map.
#[derive(Clone, Copy, Debug, Default)]
pub enum Picker {
    #[default]
    Idle,
    Waiting(Id),
    Picked(Id, Cell),
}

pub enum Question {
    /// What to make or open.
    Choose,
    /// Whether to save before that.
    Unsaved(Next),
    /// The name to save under, as typed so far.
    Name(String, Next),
    Replace(PathBuf, Next),
}

/// What follows a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Stay,
    Choose,
    MakeScenario,
    Leave,
}

impl Editor {
    pub fn new(document: Document, draft: Draft, library: &Library) -> anyhow::Result<Self> {
        let (content, rules) = (document.content(), library.source(FileKind::Rules, "rules")?.parse()?);
        Ok(Self {
            review: Review::new(draft),
            rules: content.scenario.as_ref().and_then(|it| it.rules.clone()).unwrap_or(rules),
            names: Names {
                commanders: library.names(FileKind::Commanders),
                personalities: library.names(FileKind::Personalities),
                champions: library.names(FileKind::Champions),
            },
            tool: if content.scenario.is_some() { Tool::Select } else { Tool::Paint(Paint::Bare(Terrain::Water)) },
            shape: Shape::Round,
            radius: 2,
            symmetry: match &content.scenario {
                None if content.map.starts.is_empty() => Symmetry::Shift(2),
                None => Symmetry::of(&content.map).unwrap_or_default(),
                Some(_) => Symmetry::None,
            },
            owner: Owner::Side(0),
            selected: None,
            tab: Tab::General,
            picker: Picker::Idle,
            question: None,
            drag: None,
            camera: None,
            has_the_camera: false,
            shown: None,
            minimap: None,
            growth: Growth::default(),
            is_tried: false,
            document,
        })
    }
}
