use std::fs;
use std::path::PathBuf;

use moodswarm::files::Library;
use moodswarm::game::{LiveFiles, Match, Notice};
use tempfile::TempDir;

use crate::scene::*;

struct Desk {
    folder: TempDir,
    game: Match,
    live: LiveFiles,
}

fn fleeing_at(level: u32) -> String {
    format!("(units: (fear: (worker_flees: {level})))")
}

impl Desk {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Library::unpack(folder.path()).unwrap();
        let game = shipped("skirmish", "strategist:timid,rusher:timid", 1);
        let live = LiveFiles::new(Library::open(Some(folder.path().into())).unwrap(), &game);
        Self { folder, game, live }
    }

    fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join("ron_configs").join(file)
    }

    fn edit(&mut self, file: &str, from: &str, to: &str) -> Vec<Notice> {
        let text = fs::read_to_string(self.path(file)).unwrap();
        assert!(text.contains(from));
        fs::write(self.path(file), text.replacen(from, to, 1)).unwrap();
        self.settle()
    }

    fn settle(&mut self) -> Vec<Notice> {
        (0..3).flat_map(|_| self.live.poll(&mut self.game)).collect()
    }

    fn flees_at(&self) -> [i64; 2] {
        [US, THEM].map(|team| {
            self.game.world().resource::<moodswarm::emotion::TeamEmotionSettings>()[team].fear.worker_flees.0 / 1000
        })
    }
}

#[test]
fn saving_a_personality_a_commander_or_the_rules_says_what_changed() {
    let mut desk = Desk::new();
    let edits = [
        ("personalities/timid.ron", "worker_flees: 40", "worker_flees: 30.5", "units.fear.worker_flees 40 → 30.5"),
        ("commanders/rusher.ron", "Attack: 100", "Attack: 7", "priorities.Attack 100 → 7"),
        ("rules.ron", "fly: 28", "fly: 9", "speeds.fly 28 → 9"),
    ];
    for (file, from, to, said) in edits {
        let notices = desk.edit(file, from, to);
        assert!(matches!(&notices[..], [Notice::Applied { changes, .. }] if changes == said), "{notices:?}");
    }
    assert_eq!((desk.flees_at(), desk.game.colony().rules.speeds.fly), ([30, 30], 9));
    assert_eq!(desk.game.commander(THEM).unwrap().doctrine.priority(moodswarm::commander::Goal::Attack), 7);
}

#[test]
fn a_broken_file_keeps_the_last_good_values_until_it_is_mended() {
    let mut desk = Desk::new();
    let notices = desk.edit("personalities/timid.ron", "worker_flees: 40", "worker_flees: 400");
    let [Notice::Refused(error)] = &notices[..] else { panic!("{notices:?}") };
    assert!(error.position.is_some() && error.field == "units.fear.worker_flees" && error.message.contains("0 to 100"));
    assert_eq!(desk.flees_at(), [40, 40]);
    let notices = desk.edit("personalities/timid.ron", "worker_flees: 400", "worker_flees: 50");
    assert!(matches!(&notices[..], [Notice::Applied { file, .. }] if *file == error.file));
    assert_eq!(desk.flees_at(), [50, 50]);
}

#[test]
fn every_way_of_saving_applies_each_time() {
    let mut desk = Desk::new();
    let (file, draft) = (desk.path("personalities/timid.ron"), desk.path("personalities/.timid.ron.swp"));
    for level in 1..=9 {
        match level % 3 {
            0 => fs::write(&file, fleeing_at(level)).unwrap(),
            1 => fs::write(&draft, fleeing_at(level)).and_then(|()| fs::rename(&draft, &file)).unwrap(),
            _ => {
                fs::remove_file(&file).unwrap();
                assert_eq!(desk.live.poll(&mut desk.game), []);
                fs::write(&file, fleeing_at(level)).unwrap();
            }
        }
        assert_eq!((desk.settle().len(), desk.flees_at()), (1, [i64::from(level); 2]));
    }
}

#[test]
fn a_half_written_file_or_a_swap_file_changes_nothing_and_one_reload_follows() {
    let mut desk = Desk::new();
    fs::write(desk.path("personalities/.timid.ron.swp"), [0, 159, 146]).unwrap();
    assert_eq!(desk.settle(), []);
    fs::write(desk.path("personalities/timid.ron"), &fleeing_at(12)[..15]).unwrap();
    assert_eq!((desk.live.poll(&mut desk.game), desk.flees_at()), (vec![], [40, 40]));
    fs::write(desk.path("personalities/timid.ron"), fleeing_at(12)).unwrap();
    assert_eq!((desk.settle().len(), desk.flees_at()), (1, [12, 12]));
}

#[cfg(unix)]
#[test]
fn a_file_behind_a_link_or_a_parent_path_is_watched() {
    let mut desk = Desk::new();
    let real = desk.folder.path().join("real.ron");
    fs::write(&real, fleeing_at(40)).unwrap();
    std::os::unix::fs::symlink(&real, desk.path("link.ron")).unwrap();
    desk.game.info.players[0].personality = desk.path("commanders/../link.ron").display().to_string();
    desk.live = LiveFiles::new(Library::BUILT_IN, &desk.game);
    fs::write(&real, fleeing_at(21)).unwrap();
    assert_eq!((desk.settle().len(), desk.flees_at()), (1, [21, 40]));
}

#[test]
fn a_file_that_is_gone_for_a_while_keeps_its_last_good_values() {
    let mut desk = Desk::new();
    desk.edit("personalities/timid.ron", "worker_flees: 40", "worker_flees: 12");
    fs::remove_file(desk.path("personalities/timid.ron")).unwrap();
    assert!(matches!(desk.settle()[..], [Notice::Refused(_)]));
    assert_eq!(desk.flees_at(), [12, 12]);
    fs::write(desk.path("personalities/timid.ron"), fleeing_at(13)).unwrap();
    assert_eq!((desk.settle().len(), desk.flees_at()), (1, [13, 13]));
}
