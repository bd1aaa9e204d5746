//! Writes a log's rows as its match is played.

use std::io::{self, Write};

use super::events::{self, Event, Firings};
use super::{Panics, Wave};
use crate::base::{Milli, TICKS_PER_SECOND, Tick};
use crate::game::Match;
use crate::lab::table;
use crate::runtime::TeamView;

#[derive(Clone, Debug)]
pub struct Columns {
    /// The unit emotions that have one.
    pub emotions: Vec<String>,
    /// In a study, the number of the match, which ends each row.
    pub number: Option<usize>,
}

pub struct Log<W: Write> {
    /// Units, events and panics.
    tables: [csv::Writer<W>; 3],
    columns: Columns,
    period: Tick,
    /// The last that was logged.
    tick: Tick,
    panics: Panics,
    firings: Firings,
}

impl Columns {
    pub fn of(game: &Match) -> Self {
        Self { emotions: game.emotions().into_iter().map(|it| it.name.to_owned()).collect(), number: None }
    }

    pub(super) fn headings(&self) -> [Vec<String>; 3] {
        let mut all = [
            "tick team unit kind x y hit_points action arousal",
            "tick team unit event cause x y from wave",
            "tick team size seconds second_hand x y cause wave",
        ]
        .map(|names| names.split(' ').map(String::from).collect::<Vec<_>>());
        self.emotions.iter().for_each(|name| _ = table::add_heading(&mut all[0], &["match"], name));
        all.iter_mut().for_each(|headings| headings.extend(self.number.map(|_| "match".to_owned())));
        all
    }
}

impl<W: Write> Log<W> {
    /// `seconds` pass between two rows of a unit, and with 0 it has none.
    pub fn new(sinks: [W; 3], columns: Columns, seconds: u32, game: &Match) -> Self {
        let (mut firings, period) = (Firings::default(), seconds * TICKS_PER_SECOND);
        firings.catch_up(game);
        let tables = sinks.map(|sink| csv::WriterBuilder::new().has_headers(false).from_writer(sink));
        Self { tables, columns, period, tick: game.tick(), panics: Panics::default(), firings }
    }

    /// Call it after each tick.
    pub fn follow(&mut self, game: &Match) -> io::Result<()> {
        if std::mem::replace(&mut self.tick, game.tick()) == game.tick() {
            return Ok(());
        }
        for Event { team, unit, name, cause, cell, from, wave } in
            events::collect(game, &mut self.panics, &mut self.firings)
        {
            let (x, y) = cell.map(|it| (it.x, it.y)).unzip();
            self.write(1, (self.tick, team, unit, name, table::text(&cause), x, y, from, wave))?;
        }
        if self.tick.checked_rem(self.period) == Some(0) {
            self.write_units(game)?;
        }
        self.write_panics(self.tick)
    }

    /// Ends the panics that are still under way.
    pub fn finish(mut self) -> io::Result<()> {
        self.write_panics(Tick::MAX)?;
        self.tables.iter_mut().try_for_each(csv::Writer::flush)
    }

    fn write(&mut self, index: usize, row: impl serde::Serialize) -> io::Result<()> {
        self.tables[index].serialize((row, self.columns.number.as_slice())).map_err(table::io_error)
    }

    fn write_units(&mut self, game: &Match) -> io::Result<()> {
        let mut units = TeamView::new(game, None).units();
        units.sort_unstable_by_key(|it| it.unit.id);
        for it in units {
            let (unit, settings) = (it.unit, &game.personality(it.unit.team).units);
            let level =
                |name: &String| Some(Milli::from_units(settings.named(name)?.level(it.levels()).into()).to_f64());
            let levels: Vec<Option<f64>> = self.columns.emotions.iter().map(level).collect();
            let who = (self.tick, unit.team, unit.id, unit.kind.name(), unit.cell, unit.hit_points);
            self.write(0, (who, it.decision.course.name(), it.arousal.thousandths().to_f64(), levels))?;
        }
        Ok(())
    }

    fn write_panics(&mut self, now: Tick) -> io::Result<()> {
        self.panics.close(now).into_iter().try_for_each(|it| {
            let Wave { first, last, team, cell, cause, number, .. } = it;
            let seconds = f64::from(last - first) / f64::from(TICKS_PER_SECOND);
            self.write(2, (first, team, it.size(), seconds, it.second_hand(), cell, cause, number))
        })
    }
}
