//! Globulation 2's own maps, which Debian's `glob2-data` installs. `.ci/run` runs these.

use std::fs;
use std::path::Path;

use moodswarm::files::Library;
use serde_json::json as value;

use crate::scene::*;

const MAPS: &str = "/usr/share/games/glob2/maps";

#[test]
#[ignore = "needs Debian's glob2-data"]
fn muka_has_its_known_size_starts_and_resources() {
    let info = json(Path::new(MAPS), "map info Muka.map --json");
    assert_eq!(
        [&info["width"], &info["height"], &info["starts"]],
        [&value!(64), &value!(128), &value!([[32, 61], [33, 123]])]
    );
    assert_eq!(info["terrain"], value!({"grass": 5208, "sand": 817 + 8 + 724, "water": 1435}));
    let resources =
        value!({"wood": 565, "wheat": 799, "stone": 401, "algae": 240, "cherry": 13, "orange": 26, "prune": 13});
    assert_eq!(info["resources"], resources);
}

#[test]
#[ignore = "needs Debian's glob2-data"]
fn all_24_load_and_play_with_their_starts_filled() {
    let paths = fs::read_dir(MAPS).unwrap().map(|entry| entry.unwrap().path().display().to_string());
    let paths: Vec<String> = paths.filter(|path| path.ends_with(".map")).collect();
    assert_eq!(paths.len(), 24);
    for path in paths {
        let starts = moodswarm::map::load(&Library::BUILT_IN, &path).unwrap().map.starts.len().min(12);
        let mut game = shipped(&path, &vec!["strategist"; starts].join(","), 1);
        game.run_until(1500);
        assert!(game.colony().teams.all().iter().any(|team| team.tally.units() > 5), "{path}");
    }
}

#[test]
#[ignore = "needs Debian's glob2-data"]
fn an_imported_map_plays_as_the_original_and_a_truncated_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    assert_eq!(call(folder, &format!("map import {MAPS}/Muka.map --out muka.ron")).0, 0);
    let play =
        |map: &str| json(folder, &format!("match --map {map} --players strategist,strategist --ticks 1000 --json"));
    assert_eq!(play("muka.ron"), play(&format!("{MAPS}/Muka.map")));

    fs::write(folder.join("cut.map"), &fs::read(format!("{MAPS}/Muka.map")).unwrap()[..200_000]).unwrap();
    let (code, _, errors) = call(folder, "map info cut.map");
    assert!(code == 1 && errors.contains("cut.map"), "{errors}");
}

#[test]
#[ignore = "needs Debian's glob2-data"]
fn a_gzipped_map_is_the_same_map() {
    let folder = tempfile::tempdir().unwrap();
    assert!(shell(folder.path(), &format!("gzip -c {MAPS}/Muka.map > Muka.map.gz")).status.success());
    assert_eq!(json(folder.path(), "map info Muka.map.gz --json"), json(Path::new(MAPS), "map info Muka.map --json"));
    says(folder.path(), "map import Muka.map.gz --out muka.ron", 0, "wrote");
    assert!(call(folder.path(), "check .").1.contains("Muka.map.gz: a valid Globulation 2 map"));
}
