//! The file of answers, and its summary.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use statrs::distribution::{Binomial, DiscreteCDF};

use super::clips::{MAP, Pairing};
use crate::files::{MAX_FILE_BYTES, read_limited, write_atomically};
use crate::runtime::Storage;

pub const CLIP_NAMES: [&str; 2] = ["A", "B"];

#[derive(Serialize, Deserialize)]
struct Row {
    unix_time: u64,
    map: String,
    seed: u64,
    commander: String,
    personality: String,
    emotional_clip: String,
    more_human: Verdict,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Emotional,
    Numb,
    CannotTell,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub emotional: u64,
    pub numb: u64,
    pub undecided: u64,
    /// Rows that are no answer.
    pub unreadable: u64,
}

pub fn path(storage: &Storage) -> PathBuf {
    storage.file("blind_test.csv")
}

/// No file reads as an empty one.
fn read(path: &Path) -> Result<Vec<u8>> {
    match path.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        _ => Ok(read_limited(path, MAX_FILE_BYTES)?),
    }
}

/// `chosen` is the clip that seemed more human. Whatever the file holds already is kept.
pub fn append(path: &Path, pairing: Pairing, chosen: Option<usize>) -> Result<()> {
    let mut bytes = read(path)?;
    bytes.extend(bytes.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
    let mut csv = csv::WriterBuilder::new().has_headers(bytes.is_empty()).from_writer(bytes);
    csv.serialize(Row {
        unix_time: UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
        map: MAP.to_owned(),
        seed: pairing.seed,
        commander: pairing.commander.to_owned(),
        personality: pairing.personality.to_owned(),
        emotional_clip: CLIP_NAMES[pairing.emotional].to_owned(),
        more_human: match chosen {
            Some(clip) if clip == pairing.emotional => Verdict::Emotional,
            Some(_) => Verdict::Numb,
            None => Verdict::CannotTell,
        },
    })?;
    Ok(write_atomically(path, &csv.into_inner().ok().context("the answer cannot be put as CSV")?)?)
}

impl Summary {
    pub fn read(path: &Path) -> Result<Self> {
        let mut summary = Self::default();
        for row in csv::Reader::from_reader(&read(path)?[..]).deserialize::<Row>() {
            *match row.map(|row| row.more_human) {
                Ok(Verdict::Emotional) => &mut summary.emotional,
                Ok(Verdict::Numb) => &mut summary.numb,
                Ok(Verdict::CannotTell) => &mut summary.undecided,
                Err(_) => &mut summary.unreadable,
            } += 1;
        }
        Ok(summary)
    }

    /// How often tossing a coin would give a split at least as uneven, either way.
    pub fn chance(self) -> Option<f64> {
        let tosses = Some(self.emotional + self.numb).filter(|&tosses| tosses > 0)?;
        Some((2.0 * Binomial::new(0.5, tosses).ok()?.cdf(self.emotional.min(self.numb))).min(1.0))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn answers_add_up_and_a_damaged_row_is_kept_and_counted_apart() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/answers.csv");
        let pairing = Pairing { seed: 7, commander: "rusher", personality: "timid", emotional: 1 };
        assert_eq!(Summary::read(&path).unwrap(), Summary::default());
        append(&path, pairing, Some(1)).unwrap();
        let damaged = fs::read_to_string(&path).unwrap() + "half a,row";
        assert!(damaged.contains(",skirmish,7,rusher,timid,B,emotional\n"), "{damaged}");
        fs::write(&path, &damaged).unwrap();
        [Some(1), Some(0), None].into_iter().for_each(|chosen| append(&path, pairing, chosen).unwrap());
        assert!(fs::read_to_string(&path).unwrap().starts_with(&damaged));
        assert_eq!(Summary::read(&path).unwrap(), Summary { emotional: 2, numb: 1, undecided: 1, unreadable: 1 });
    }

    #[test]
    fn nine_to_one_comes_of_22_in_1024_runs_of_ten_tosses() {
        let chance = |emotional, numb| Summary { emotional, numb, ..Summary::default() }.chance();
        assert!((chance(9, 1).unwrap() - 22.0 / 1024.0).abs() < 1e-9);
        assert_eq!((chance(4, 4), chance(0, 0)), (Some(1.0), None));
    }
}
