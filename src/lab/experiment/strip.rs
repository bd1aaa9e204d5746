//! One match as a row of small pictures, each of the feelings that gathered in a stretch of it.

use anyhow::Result;
use base64::prelude::*;
use plotters::style::RGBColor;
use serde::Serialize;

use crate::base::{Cell, Grid, TICKS_PER_MINUTE, TICKS_PER_SECOND, TeamId, Tick, clock_time};
use crate::emotion::{EmotionMaps, FULL, UnitEmotion};
use crate::game::{Match, SAMPLE_PERIOD, Sample};
use crate::lab::chart::{self, BLUE, Line, RED};
use crate::lab::pool::Job;
use crate::map::Terrain;

const FRAMES: Tick = 8;
const LOOK_PERIOD: Tick = 2 * TICKS_PER_SECOND;
const PLAYER: TeamId = TeamId(0);

#[derive(Debug, Serialize)]
pub(super) struct Strip {
    command: String,
    /// When each ends, and its PNG in base 64.
    frames: Vec<(String, String)>,
    chart: String,
}

/// Plays a job again, which is known to last `ticks`, and follows its first player.
pub(super) fn film(job: &Job, ticks: Tick) -> Result<Strip> {
    let (mut game, mut frames) = (Match::new(&job.set_up()?), Vec::new());
    let settings = game.personality(PLAYER).units.clone();
    let colour = |emotion: UnitEmotion| RGBColor(emotion.colour()[0], emotion.colour()[1], emotion.colour()[2]);
    for frame in 1..=FRAMES {
        let (torus, end) = (game.colony().torus, ticks * frame / FRAMES);
        let mut peaks: Vec<_> = settings.all().map(|emotion| (colour(emotion), Grid::filled(torus, 0))).collect();
        while game.tick() < end && game.outcome().is_none() {
            game.run_until((game.tick() + LOOK_PERIOD).min(end));
            let maps = &game.world().resource::<EmotionMaps>()[PLAYER];
            for (emotion, (_, peaks)) in settings.all().zip(&mut peaks) {
                if let Some(field) = emotion.map(maps).filter(|field| !field.is_calm()) {
                    torus.cells().for_each(|cell| peaks[cell] = field.at(cell).max(peaks[cell]));
                }
            }
        }
        frames.push((clock_time(end), picture(&game, &peaks)?));
    }
    let line = |name, colour, team, value: &dyn Fn(&Sample) -> f64| {
        let minutes = (1..).map(|sample| f64::from(sample * SAMPLE_PERIOD) / f64::from(TICKS_PER_MINUTE));
        Line::new(name, colour, minutes.zip(game.chronicle().samples(team).iter().map(value)).collect())
    };
    let names: Vec<String> = settings.all().map(|emotion| format!("Its mean {}", emotion.name)).collect();
    let mut lines = vec![
        line("Its units", BLUE, PLAYER, &|it| it.units().into()),
        line("The opponent's", RED, TeamId(1), &|it| it.units().into()),
    ];
    for (emotion, name) in settings.all().zip(&names) {
        lines.push(line(name, colour(emotion), PLAYER, &|it| f64::from(it.mean(emotion.name).unwrap_or(0)) / 1000.0));
    }
    Ok(Strip { command: job.to_string(), frames, chart: chart::draw((1040, 220), ["Minutes", ""], &lines)? })
}

fn picture(game: &Match, peaks: &[(RGBColor, Grid<i32>)]) -> Result<String> {
    let colony = game.colony();
    let pixel = |cell: Cell| {
        let ground = match colony.land.terrain(cell) {
            Terrain::Water => [30, 52, 78],
            Terrain::Sand => [74, 72, 60],
            Terrain::Grass if colony.land.covered().get(cell) => [30, 46, 36],
            Terrain::Grass => [44, 62, 48],
        };
        let tint = |under: [u8; 3], RGBColor(red, green, blue), level: i32| -> [u8; 3] {
            let over = [red, green, blue].map(i32::from);
            std::array::from_fn(|it| (i32::from(under[it]) + (over[it] - i32::from(under[it])) * level / FULL) as u8)
        };
        let felt = peaks.iter().rfold(ground, |under, (colour, peaks)| tint(under, *colour, peaks[cell]));
        let owner = colony.occupancy.at(cell).team().filter(|_| colony.occupancy.built().get(cell));
        owner.map_or(felt, |team| tint(felt, if team == PLAYER { BLUE } else { RED }, FULL))
    };
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, colony.torus.width.into(), colony.torus.height.into());
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&colony.torus.cells().flat_map(pixel).collect::<Vec<u8>>())?;
    Ok(BASE64_STANDARD.encode(bytes))
}
