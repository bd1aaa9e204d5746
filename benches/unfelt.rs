//! What an emotion that nobody feels adds to a tick. The two matches play alike, and take turns, a second at a time.
//!
//! Run it with `cargo bench --no-default-features --bench unfelt`.

use std::time::{Duration, Instant};

use moodswarm::base::{TICKS_PER_SECOND, Tick};
use moodswarm::files::{FileKind, Library, Source};
use moodswarm::game::{Alliances, Match, Player, Setup};
use moodswarm::map;

const TICKS: Tick = 15_000;
const SEEDS: u64 = 6;
/// Nobody in these matches holds a feast.
const UNFELT: &str = r#"(extends: "steady", units: (emotions: {
    "awe": (causes: {"ate_fruit": 40}, half_life: 8, spreads: 0.3, effects: [(above: 30, urge: Flee), (above: 10, speed: 0.8)]),
}))"#;

fn main() -> anyhow::Result<()> {
    let library = Library::BUILT_IN;
    let with_it = library.inherit(FileKind::Personalities, Source::new("unfelt", UNFELT))?;
    let players = vec!["strategist".parse::<Player>().map_err(anyhow::Error::msg)?; 2];
    let mut spent = [Duration::ZERO; 2];
    for seed in 1..=SEEDS {
        let mut setup = Setup::new(&library, map::load(&library, "meadows")?.map, &players, &Alliances::default())?;
        setup.seed = seed;
        let plain = Match::new(&setup);
        for seat in setup.seats_mut() {
            seat.personality = with_it.parse()?;
        }
        let mut games = [plain, Match::new(&setup)];
        for second in 1..=TICKS / TICKS_PER_SECOND {
            for index in [second as usize % 2, 1 - second as usize % 2] {
                let began = Instant::now();
                games[index].run_until(second * TICKS_PER_SECOND);
                spent[index] += began.elapsed();
            }
        }
        let [plain, other] = games.map(|game| game.chronicle().unit_ticks());
        anyhow::ensure!(plain == other, "with seed {seed} the two matches differ, so somebody felt it");
    }
    let [plain, other] = spent.map(|time| time.as_secs_f64());
    println!("{plain:.3} s without it and {other:.3} s with it: {:+.1}%", 100.0 * (other / plain - 1.0));
    Ok(())
}
