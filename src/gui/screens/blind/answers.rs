//! The file of answers, and its summary.

use std::path::{Path, PathBuf};

use anyhow::Result;
use enum_map::EnumMap;
use serde::{Deserialize, Serialize};
use statrs::distribution::{Binomial, DiscreteCDF};

use super::clips::{Control, MAP, Pairing};
use crate::gui::screens::answer_file;
use crate::lab::table;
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
    /// Format 1 has neither of these, and only the numb control.
    control: Option<Control>,
    why: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Emotional,
    Numb,
    Random,
    CannotTell,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub against: EnumMap<Control, Votes>,
    /// Rows that are no answer.
    pub unreadable: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Votes {
    pub emotional: u64,
    pub control: u64,
    pub undecided: u64,
}

pub fn path(storage: &Storage) -> PathBuf {
    storage.file("blind_test.csv")
}

/// `chosen` is the clip that seemed more human.
pub fn append(path: &Path, pairing: Pairing, chosen: Option<usize>, why: &str) -> Result<()> {
    let row = Row {
        unix_time: answer_file::unix_time(),
        map: MAP.to_owned(),
        seed: pairing.seed,
        commander: pairing.commander.to_owned(),
        personality: pairing.personality.to_owned(),
        emotional_clip: CLIP_NAMES[pairing.emotional].to_owned(),
        more_human: match (chosen, pairing.control) {
            (Some(clip), _) if clip == pairing.emotional => Verdict::Emotional,
            (Some(_), Control::Numb) => Verdict::Numb,
            (Some(_), Control::Random) => Verdict::Random,
            (None, _) => Verdict::CannotTell,
        },
        control: Some(pairing.control),
        why: Some(table::text(why.trim())),
    };
    answer_file::append(path, [row])
}

impl Summary {
    pub fn read(path: &Path) -> Result<Self> {
        let (mut summary, bytes) = (Self::default(), answer_file::read(path)?);
        for row in csv::ReaderBuilder::new().flexible(true).from_reader(&bytes[..]).deserialize::<Row>() {
            *match row.map(|row| (row.more_human, row.control.unwrap_or(Control::Numb))) {
                Ok((Verdict::Emotional, control)) => &mut summary.against[control].emotional,
                Ok((Verdict::Numb | Verdict::Random, control)) => &mut summary.against[control].control,
                Ok((Verdict::CannotTell, control)) => &mut summary.against[control].undecided,
                Err(_) => &mut summary.unreadable,
            } += 1;
        }
        Ok(summary)
    }
}

impl Votes {
    /// How often tossing a coin would give a split at least as uneven, either way.
    pub fn chance(self) -> Option<f64> {
        let tosses = Some(self.emotional + self.control).filter(|&tosses| tosses > 0)?;
        Some((2.0 * Binomial::new(0.5, tosses).ok()?.cdf(self.emotional.min(self.control))).min(1.0))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const PAIRING: Pairing =
        Pairing { seed: 7, commander: "rusher", personality: "timid", control: Control::Numb, emotional: 1 };

    #[test]
    fn answers_add_up_and_a_damaged_row_is_kept_and_counted_apart() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/answers.csv");
        assert_eq!(Summary::read(&path).unwrap(), Summary::default());
        append(&path, PAIRING, Some(1), "=it sulked, a lot").unwrap();
        let damaged = fs::read_to_string(&path).unwrap() + "half a,row";
        assert!(damaged.contains(",skirmish,7,rusher,timid,B,emotional,numb,\"'=it sulked, a lot\"\n"), "{damaged}");
        fs::write(&path, &damaged).unwrap();
        [Some(1), Some(0), None].into_iter().for_each(|chosen| append(&path, PAIRING, chosen, "").unwrap());
        assert!(fs::read_to_string(&path).unwrap().starts_with(&damaged));
        let summary = Summary::read(&path).unwrap();
        assert_eq!(
            (summary.against[Control::Numb], summary.unreadable),
            (Votes { emotional: 2, control: 1, undecided: 1 }, 1)
        );
    }

    #[test]
    fn a_file_of_format_1_is_read_and_gains_the_new_columns() {
        let folder = tempfile::tempdir().unwrap();
        let (path, row) = (folder.path().join("answers.csv"), "\n5,skirmish,7,rusher,timid,B,numb\n");
        fs::write(&path, format!("unix_time,map,seed,commander,personality,emotional_clip,more_human{row}")).unwrap();
        append(&path, Pairing { control: Control::Random, ..PAIRING }, Some(0), "").unwrap();
        let Summary { against, unreadable } = Summary::read(&path).unwrap();
        assert_eq!((against[Control::Numb].control, against[Control::Random].control, unreadable), (1, 1, 0));
        assert!(fs::read_to_string(&path).unwrap().contains(&format!("more_human,control,why{row}")));
    }

    #[test]
    fn nine_to_one_comes_of_22_in_1024_runs_of_ten_tosses() {
        let chance = |emotional, control| Votes { emotional, control, undecided: 0 }.chance();
        assert!((chance(9, 1).unwrap() - 22.0 / 1024.0).abs() < 1e-9);
        assert_eq!((chance(4, 4), chance(0, 0)), (Some(1.0), None));
    }
}
