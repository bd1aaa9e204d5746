use super::faults::Regions;
use super::*;
use crate::base::{Cell, Rect, Torus};
use crate::files::{FileError, FileKind, Library, Position, Source};

/// Whether the shift from the first start to the second leaves the land as it was, and visits every start.
pub(super) fn is_symmetric(map: &Map) -> bool {
    let torus = map.torus();
    let next = |cell| torus.shift(cell, torus.offset(map.starts[0], map.starts[1]));
    let ground = |cell| (map.terrain[cell], map.deposits[cell], map.barren.get(cell));
    map.starts.iter().zip(map.starts.iter().cycle().skip(1)).all(|(&start, &after)| next(start) == after)
        && torus.cells().all(|cell| ground(cell) == ground(next(cell)))
}

pub(super) fn count_near(map: &Map, start: Cell, reach: u16, counts: impl Fn(Cell) -> bool) -> usize {
    let torus = map.torus();
    torus.cells_in(torus.grow(Rect::new(start, START_SIZE), reach)).filter(|&cell| counts(cell)).count()
}

fn shipped(name: &str) -> Map {
    load(&Library::BUILT_IN, name).unwrap().map
}

fn put(map: &mut Map, cells: impl IntoIterator<Item = Cell>, resource: Resource) {
    for cell in cells {
        map.terrain[cell] = resource.ground();
        map.deposits[cell] = Some(Deposit { resource, amount: 3 });
    }
}

/// Two starts, each with one cell of wheat and one of wood two steps from its swarm.
fn small() -> Map {
    let mut map = Map { starts: vec![Cell::new(0, 0), Cell::new(16, 8)], ..Map::meadow(Torus::new(32, 16)) };
    put(&mut map, [Cell::new(5, 0), Cell::new(21, 8)], Resource::Wheat);
    put(&mut map, [Cell::new(5, 3), Cell::new(21, 11)], Resource::Wood);
    map
}

fn parse(text: &str) -> Result<Map, FileError> {
    Map::from_source(&Source::new("mine.ron", text))
}

/// A 16x16 map whose third row, on line 4 and from column 2, is `row`.
fn drawn(row: &str, more: &str) -> Result<Map, FileError> {
    let grass = "\"................\",\n";
    parse(&format!("(rows: [\n\"1...............\",\n{grass}\"{row}\",\n{}],\n{more})", grass.repeat(13)))
}

#[test]
fn shipped_maps_are_faultless_and_exactly_fair() {
    let names = Library::BUILT_IN.names(FileKind::Maps);
    assert!(names.len() >= 10);
    for name in names {
        let map = shipped(&name);
        assert!(map.name.to_lowercase() == name && !map.about.is_empty(), "{name}");
        assert_eq!(faults(&map), [""; 0], "{name}");
        assert!(is_symmetric(&map), "{name}");
        let regions = Regions::on_foot(&map);
        let must_swim = regions.around(map.starts[0]) != regions.around(map.starts[1]);
        assert_eq!(must_swim, ["isles", "archipelago"].contains(&name.as_str()), "{name}");
        for (resource, reach, least) in [(Resource::Wheat, 18, 70), (Resource::Wood, 14, 40), (Resource::Stone, 14, 5)]
        {
            let has = |cell| map.deposits[cell].is_some_and(|deposit| deposit.resource == resource);
            assert!(count_near(&map, map.starts[0], reach, has) >= least, "{resource:?} on {name}");
        }
    }
}

#[test]
fn the_manuals_example_loads_without_faults() {
    let manual = include_str!("../../docs/maps.md");
    let example = manual.split("```ron").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(faults(&parse(example).unwrap()), [""; 0]);
}

#[test]
fn a_map_survives_being_written_and_read() {
    let mut map = Map::meadow(Torus::new(1024, 17));
    map.name = "It's \"naïve\" \\ e\u{301}\0".to_owned();
    map.about = "Two\r\nlines".to_owned();
    map.starts = (0..MAX_STARTS as u16).map(|index| Cell::new(1022 - index * 9, 15)).collect();
    for (resource, x) in Resource::ALL.into_iter().zip(0..) {
        put(&mut map, [Cell::new(x, 5)], resource);
    }
    map.terrain[Cell::new(9, 9)] = Terrain::Sand;
    map.barren.set(Cell::new(2, 5), true);
    assert_eq!(parse(&map.to_ron()).unwrap(), map);
}

#[test]
fn an_editors_habits_change_nothing() {
    let text = small().to_ron();
    for variant in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', "  \n"),
        text.replace("    ", "\t"),
        text.replace(".\",\n", ". \t\",\n"),
        text.replace(",\n    ]", "\n    ]"),
    ] {
        assert_eq!(parse(&variant).unwrap(), small());
    }
}

#[test]
fn an_error_points_at_the_very_character() {
    for (row, column, reason) in [
        (".....X..........", 7, "unknown cell 'X'"),
        ("  ....é...........", 8, "unknown cell 'é'"),
        ("...............", 17, "has 15 cells"),
        ("..................", 18, "has 18 cells"),
        ("........1.......", 10, "already at (0, 0)"),
        ("........3.......", 10, "start 2 is not"),
        ("..............2.", 16, "overlaps start 1"),
        ("........2~......", 10, "unbuildable"),
    ] {
        let error = drawn(row, "").unwrap_err();
        assert_eq!((error.position, error.field.as_str()), (Some(Position { line: 4, column }), "rows.2"), "{error}");
        assert!(error.message.contains(reason), "{error}");
    }
}

#[test]
fn limits_are_named() {
    let refusal = |more| drawn("................", more).unwrap_err().to_string();
    assert!(refusal("starts: [(8, -1)]").ends_with("starts.0.1: -1 is out of range; allowed: 0 to 15"));
    assert!(refusal("barren: []").contains("has 0 rows, but the map has 16"));
    assert!(parse(&small().to_ron().replace(".3.", ".6.")).unwrap_err().message.contains("1 to 5"));
    assert!(parse("(rows: [])").unwrap_err().message.contains("16 to 2048"));
    let written = |width, starts: u16| {
        let starts = (0..starts).map(|index| Cell::new(index * 4, 0)).collect();
        parse(&Map { starts, ..Map::meadow(Torus::new(width, 16)) }.to_ron()).unwrap_err().message
    };
    assert!(written(15, 1).contains("16 to 2048") && written(2049, 1).contains("16 to 2048"));
    assert!(written(256, 33).contains("1 to 32") && written(16, 0).contains("no start"));
}

#[test]
fn only_stone_and_fruit_cut_a_start_off() {
    for resource in Resource::ALL {
        let mut map = small();
        let wall = map.torus().ring(Rect::new(map.starts[1], START_SIZE), 4);
        put(&mut map, wall, resource);
        let found = faults(&map);
        assert_eq!(found.len(), usize::from(!Resource::PLANTS.contains(&resource)), "{found:?}");
        assert!(found.iter().all(|fault| fault.starts_with("start 2 at (16, 8) is unreachable")));
        assert!(parse(&map.to_ron()).is_ok());
    }
}

#[test]
fn a_start_needs_grass_wheat_and_wood_on_foot() {
    let mut map = small();
    for cell in map.torus().ring(Rect::new(map.starts[0], START_SIZE), 1) {
        map.terrain[cell] = Terrain::Water;
    }
    map.terrain[Cell::new(17, 9)] = Terrain::Sand;
    let found = faults(&map);
    assert_eq!(found.len(), 4, "{found:?}");
    assert!(found.iter().zip(["inn", "wheat", "wood", "4x4"]).all(|(fault, reason)| fault.contains(reason)));
}

#[test]
fn a_file_is_read_by_its_ending() {
    let folder = tempfile::tempdir().unwrap();
    let open = |name| {
        let path = folder.path().join(name);
        std::fs::write(&path, small().to_ron().replace("name: \"Meadow\",", "")).unwrap();
        load(&Library::BUILT_IN, path.to_str().unwrap())
    };
    assert_eq!(open("Mine.ron").unwrap().map.name, "Mine");
    assert_eq!(open("mine.MAP").unwrap_err().message, "is not a Globulation 2 map");
}

#[test]
fn a_summary_has_the_published_fields() {
    let expected = serde_json::json!({
        "name": "Meadow", "width": 32, "height": 16, "starts": [[0, 0], [16, 8]],
        "terrain": {"grass": 512, "sand": 0, "water": 0},
        "resources": {"wood": 2, "wheat": 2, "stone": 0, "algae": 0, "cherry": 0, "orange": 0, "prune": 0},
    });
    assert_eq!(serde_json::to_value(Summary::of(&small())).unwrap(), expected);
}
