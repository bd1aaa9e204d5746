use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::files::Source;

const SIDE: usize = 16;

/// A 16x16 file of two teams. The first has a swarm at (3, 4), an inn and a warrior; the second has
/// only a camera, which looks at the pond.
fn file(version: u32) -> Vec<u8> {
    let since = |first, bytes| if version >= first { bytes } else { 0 };
    let zeros = |count: usize| vec![0; count];
    let numbers = |values: &[u32]| values.iter().flat_map(|value| value.to_be_bytes()).collect::<Vec<u8>>();
    let summary = zeros(20 + 1492 - since(73, 1492));
    let building = |kind| {
        let rest = zeros(144 + since(61, 1) + since(79, 8) + since(81, 1));
        [numbers(&[1]), zeros(10), numbers(&[3, 4]), rest, numbers(&[kind, 0])].concat()
    };
    let links = zeros(24 + since(65, 4) + since(70, 4) + since(74, 4) + since(77, 28) + since(80, 4));
    let ending = |x, y| [zeros(24), numbers(&[x, y, 2]), zeros(72 + since(73, 1492))].concat();
    let cell = |index: usize| {
        let (picture, resource, amount): (u16, u8, u8) = match (index % SIDE, index / SIDE) {
            (0, 0) => (0, 1, 2),
            (1, 0) => (0, PAPYRUS, 1),
            (2, 0) => (130, 0, 1),
            (3, 0) => (20, NO_RESOURCE, 0),
            (10, 10) => (260, 4, 5),
            _ => (7, NO_RESOURCE, 0),
        };
        let front = [zeros(4), picture.to_be_bytes().into(), vec![0, 0, resource, 0, amount]].concat();
        [front, zeros(23 - since(62, 4)), vec![u8::from(index != 5)], zeros(since(63, 2))].concat()
    };
    [
        [numbers(&[1]), b"x".into(), numbers(&[0, version, 2, 0]), zeros(1 + since(67, 4) + since(68, 16))].concat(),
        summary.repeat(2),
        zeros(9 + 32 * 26 + since(71, 37) + since(64, 4) + since(72, 1)),
        [b"GaBe".into(), zeros(16 - since(64, 12)), if version >= 64 { b"GaBt" } else { b"GaSy" }.into()].concat(),
        [summary.clone(), numbers(&[1, 2, 0]), zeros(330 + since(61, 1) + 4 * 1023)].concat(),
        [building(3), building(1), zeros(4 * 1022 + 6), links.repeat(2), ending(0, 0)].concat(),
        [summary, zeros(4 * 2048), ending(12, 12)].concat(),
        [b"GaTeMapB".into(), numbers(&[4, 4]), zeros(SIDE * SIDE)].concat(),
        (0..SIDE * SIDE).flat_map(cell).collect(),
        [zeros(9 * 4), numbers(&[1, 1, 0]), b"MapEGaMa".into()].concat(),
    ]
    .concat()
}

fn open(bytes: &[u8]) -> Result<Loaded, String> {
    import("Pond".to_owned(), bytes)
}

#[test]
fn every_version_gives_the_land_and_the_starts() {
    for version in 58..=83 {
        let map = open(&file(version)).unwrap().map;
        assert_eq!(map.starts, [Cell::new(3, 4), Cell::new(11, 10)]);
        assert_eq!(map.deposits[Cell::new(0, 0)], Some(Deposit { resource: Resource::Wheat, amount: 2 }));
        assert_eq!(map.deposits.values().iter().flatten().count(), 2);
        assert_eq!([(3, 0), (10, 10)].map(|cell| map.terrain[cell.into()]), [Terrain::Sand, Terrain::Water]);
        assert_eq!(map.barren.cells().collect::<Vec<_>>(), [Cell::new(5, 0)]);
    }
}

#[test]
fn whatever_is_dropped_or_moved_gets_a_notice() {
    let notices = open(&file(76)).unwrap().notices.join("\n");
    for expected in ["1 unit", "1 building", "1 cell of papyrus", "1 resource", "moved start 2 from (10, 10)"] {
        assert!(notices.contains(expected), "{expected} in {notices}");
    }
}

#[test]
fn importing_then_loading_equals_loading_directly() {
    let map = open(&file(81)).unwrap().map;
    assert_eq!(Map::from_source(&Source::new("copy.ron", &map.to_ron())).unwrap(), map);
}

#[test]
fn every_truncation_is_refused() {
    let bytes = file(83);
    for length in 0..bytes.len() {
        let refusal = open(&bytes[..length]).unwrap_err();
        assert!(length < 4 || refusal.contains("truncated"), "{length}: {refusal}");
    }
}

#[test]
fn foreign_and_absurd_files_are_refused_with_a_reason() {
    for foreign in [&b"\x89PNG\r\n\x1a\n"[..], b"(rows: [])", &[0; 64]] {
        assert_eq!(open(foreign).unwrap_err(), "is not a Globulation 2 map");
    }
    let good = file(83);
    let width = good.windows(4).position(|marker| marker == b"MapB").unwrap() + 4;
    for (offset, value, reason) in
        [(9, 12, "58 to 83"), (13, u32::MAX, "1 to 32"), (21, 1 << 24, "saved game"), (width, 40, "16 to 2048")]
    {
        let mut bytes = good.clone();
        bytes[offset..offset + 4].copy_from_slice(&u32::to_be_bytes(value));
        assert!(open(&bytes).unwrap_err().contains(reason), "{reason}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_map_that_can_be_written_and_read(
        version in 58u32..=83,
        edits in vec((any::<Index>(), prop_oneof![any::<u32>(), 0u32..40, Just(u32::MAX), Just(u32::MAX >> 1)]), 1..6),
    ) {
        let mut bytes = file(version);
        // Most of a file is zeros that nothing reads.
        let telling: Vec<usize> = (3..bytes.len()).filter(|&offset| bytes[offset] != 0).collect();
        for (place, value) in edits {
            let end = *place.get(&telling);
            bytes[end - 3..=end].copy_from_slice(&value.to_be_bytes());
        }
        match open(&bytes) {
            Ok(Loaded { map, .. }) => prop_assert_eq!(Map::from_source(&Source::new("copy", &map.to_ron())), Ok(map)),
            Err(why) => prop_assert!(!why.is_empty()),
        }
    }
}
