//! Whether a long match slows down or swells: the cost of a unit-tick, and the memory, every ten minutes.
//!
//! Run it with `cargo bench --no-default-features --bench ageing`. Only Linux reports the memory.

use std::time::Instant;

use moodswarm::base::TICKS_PER_MINUTE;
use moodswarm::files::Library;
use moodswarm::game::{Alliances, Match, Player, Setup, TICK_LIMIT};
use moodswarm::map;

const LAP: u32 = 10 * TICKS_PER_MINUTE;

fn main() -> anyhow::Result<()> {
    let players = vec!["turtle".parse::<Player>().map_err(anyhow::Error::msg)?; 2];
    let map = map::load(&Library::BUILT_IN, "bridges")?.map;
    let mut setup = Setup::new(&Library::BUILT_IN, map, &players, &Alliances::default())?;
    // Buildings that outlast any siege keep both sides fighting for the whole hour.
    setup.rules.victory.by_prestige = false;
    let buildings = &mut setup.rules.buildings;
    buildings.swarm.iter_mut().chain(&mut buildings.tower).for_each(|level| level.hit_points = 100_000);
    let mut game = Match::new(&setup);
    println!("{:>8}{:>12}{:>12}{:>16}{:>16}", "tick", "mean units", "deaths", "ns a unit-tick", "resident");
    while game.tick() < TICK_LIMIT {
        let (began, before) = (Instant::now(), game.chronicle().unit_ticks());
        (0..LAP).for_each(|_| game.step());
        let (took, work) = (began.elapsed().as_nanos() as u64, game.chronicle().unit_ticks() - before);
        let deaths: u32 = game.colony().teams.all().iter().map(|team| team.tally.deaths).sum();
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap_or_default().trim();
        println!("{:>8}{:>12}{deaths:>12}{:>16}{resident:>16}", game.tick(), work / u64::from(LAP), took / work.max(1));
    }
    Ok(())
}
