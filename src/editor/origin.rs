//! The text that a document was read from, and writing its changes into that so that comments and layout stay.

use std::path::Path;

use serde_json::{Value, json};

use crate::colony::Rules;
use crate::files::store;
use crate::files::{Checker, FileError, FileKind, Library, Source, Validate, edit};
use crate::game::Player;
use crate::game::scenario::{
    Condition, Objective, PlacedBuilding, PlacedDread, PlacedFlag, PlacedUnits, ScenarioFile, Side, Trigger,
};
use crate::map::{Drawing, Map};

/// The fields from which a scenario takes its ground.
const GROUND: [&str; 4] = ["map", "size", "ground", "drawing"];

#[derive(Debug)]
pub(super) struct Origin {
    pub source: Source,
    /// What the text says, less the defaults.
    values: Value,
    /// The ground that it gives.
    map: Option<Map>,
}

impl Origin {
    /// For a scenario that has no text yet.
    pub fn blank() -> Self {
        Self { source: Source::new("the scenario", "(\n)\n"), values: json!({}), map: None }
    }

    pub fn of_map(source: Source) -> Result<(Self, Map), FileError> {
        let (map, drawing) = (Map::ground_from(&source)?, source.parse::<Drawing>()?);
        Ok((Self { values: sparse(json!(drawing), "drawing"), map: Some(map.clone()), source }, map))
    }

    /// It takes a file whose objectives or triggers are unfinished, since the editor writes such files.
    pub fn of_scenario(library: &Library, source: Source) -> Result<(Self, Map, ScenarioFile), FileError> {
        let rules: Rules = library.source(FileKind::Rules, "rules")?.parse()?;
        let mut file: ScenarioFile = source.read_over(&json!({ "rules": rules }))?;
        let mut checker = Checker::default();
        checker.within("drawing", |checker| file.drawing.validate(checker));
        checker.within("rules", |checker| file.rules.validate(checker));
        checker.range("size", &file.size, 16.0, 2048.0);
        checker.at_most("sides", file.sides.len(), crate::base::MAX_TEAMS);
        source.findings(checker)?;
        let (map, whole) = (file.read_ground(library, &source)?, json!(file));
        let mut values = sparse(whole.clone(), "");
        // Even a default must be taken out, once another field gives the ground.
        for field in source.top_fields().iter().filter(|field| GROUND[..3].contains(&field.as_str())) {
            values[field] = whole[field].clone();
        }
        file.drawing = None;
        file.rules.take_if(|_| source.spelling(&["rules".to_owned()]).is_none());
        Ok((Self { source, values, map: Some(map.clone()) }, map, file))
    }

    fn has_the_ground_of(&self, map: &Map) -> bool {
        self.map.as_ref().is_some_and(|old| {
            (&old.starts, &old.terrain, &old.deposits, &old.barren)
                == (&map.starts, &map.terrain, &map.deposits, &map.barren)
        })
    }

    pub fn map_text(&self, map: &Map) -> Option<String> {
        let mut values =
            if self.has_the_ground_of(map) { self.values.clone() } else { sparse(json!(map.drawing()), "drawing") };
        let is_renamed = self.map.as_ref().is_none_or(|old| old.name != map.name);
        values["name"] = if is_renamed { json!(map.name) } else { self.values["name"].clone() };
        values["about"] = json!(map.about);
        edit::rewrite(&self.source.text, &Drawing::schema(), &self.values, &sparse(values, "drawing"))
    }

    /// `path` is where it will lie, since a path in a file starts at the file's folder.
    pub fn scenario_text(&self, map: &Map, file: &ScenarioFile, path: Option<&Path>) -> Option<String> {
        let mut file = file.clone();
        let folder = |path: Option<&Path>| Some(store::absolute(path?).ok()?.parent()?.to_owned());
        let has_moved = folder(self.source.path.as_deref()) != folder(path);
        if has_moved && let Some(old) = self.source.path.as_ref().and_then(|it| store::absolute(it).ok()) {
            let source = Source { path: Some(old), ..Source::new("", "") };
            for side in &mut file.sides {
                let written = side.player.parse::<Player>().ok();
                let moved = written.clone().map(|it| it.written_in(&source)).filter(|it| Some(it) != written.as_ref());
                side.player = moved.map_or(side.player.clone(), |it| it.to_string());
            }
        }
        let mut values = sparse(json!(file), "");
        let fields = values.as_object_mut()?;
        fields.retain(|field, _| !GROUND.contains(&field.as_str()));
        let names_a_path = self.values["map"].as_str().is_some_and(|it| FileKind::Maps.is_path(it));
        if self.has_the_ground_of(map) && !(has_moved && names_a_path) {
            fields.extend(
                GROUND.into_iter().filter_map(|field| Some((field.to_owned(), self.values.get(field)?.clone()))),
            );
        } else {
            fields.insert("drawing".to_owned(), sparse(json!(map.drawing()), "drawing"));
        }
        edit::rewrite(&self.source.text, &ScenarioFile::schema(), &self.values, &values)
    }
}

/// A value without the fields that have their defaults, as a person would type it. `field` is the one that holds it.
fn sparse(value: Value, field: &str) -> Value {
    let defaults = || match field {
        "" => json!(ScenarioFile::default()),
        "drawing" => json!({ "about": "", "starts": [] }),
        "sides" => json!(Side::default()),
        "units" => json!(PlacedUnits::default()),
        "buildings" => json!(PlacedBuilding::default()),
        "flags" => json!(PlacedFlag::default()),
        "dread" => json!(PlacedDread::default()),
        "objectives" => json!(Objective::default()),
        "triggers" => json!(Trigger::default()),
        "when" | "fails_when" => json!(Condition::default()),
        _ => Value::Null,
    };
    match value {
        Value::Array(items) => items.into_iter().map(|item| sparse(item, field)).collect(),
        Value::Object(fields) => {
            let defaults = defaults();
            // A reader wants these even so. The editor never touches the rules.
            let is_said = |(name, value): &(String, Value)| {
                name != "rules"
                    && !value.is_null()
                    && (defaults[name] != *value || ["kind", "measure", "player"].contains(&name.as_str()))
            };
            fields.into_iter().filter(is_said).map(|(name, value)| (name.clone(), sparse(value, &name))).collect()
        }
        other => other,
    }
}
