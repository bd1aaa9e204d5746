//! Reading a line: the user's phrases first, then the network, and then how sure it is.

use super::network::NETWORK;
use super::words::words;
use super::{MAX_CHAT_CHARS, Meaning, Reading, Role, SpeechAct};

/// It is sure of a meaning that has this chance, if the opposite has no more than `CONTRARY`.
const SURE: f32 = 0.45;
const CONTRARY: f32 = 0.25;
/// From this chance up, a meaning is worth asking about.
const LIKELY: f32 = 0.2;
/// The second half of a line needs this chance by itself.
const PLAIN: f32 = 0.85;
/// These bound the work for a line: the longest that may divide, the places where it may, and the user's phrases
/// that are tried in it.
const LONGEST_DIVIDED: usize = 24;
const MOST_JOINTS: usize = 3;
const MOST_PHRASES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listener {
    Character,
    /// An enemy, in a match's chat.
    Commander,
}

/// `phrases` are the user's own. Text past the limit is not read.
pub fn read<'a>(text: &str, listener: Listener, phrases: impl Iterator<Item = (&'a str, Role)>) -> Reading {
    let typed = words(&text.chars().take(MAX_CHAT_CHARS).collect::<String>());
    let phrases: Vec<_> = phrases.map(|(it, role)| (words(it), role)).filter(|(it, _)| !it.is_empty()).collect();
    let line = listener.reword(&typed, &phrases);
    let (reading, _) = listener.judge(&line);
    let first = reading.meaning.filter(|first| first.act.is_advice() && line.len() <= LONGEST_DIVIDED);
    Reading { also: first.and_then(|first| listener.other_half(&line, first)), ..reading }
}

fn is_alike(typed: &str, known: &str) -> bool {
    let is_a_typo = || NETWORK.vocabulary.exactly(typed).is_none() && strsim::osa_distance(typed, known) == 1;
    typed == known || known.len() > 4 && typed.len().abs_diff(known.len()) < 2 && is_a_typo()
}

impl Listener {
    /// The reading of a whole line, and the chance of its meaning.
    fn judge(self, line: &[String]) -> (Reading, f32) {
        if line.iter().all(|word| word == "," || word == "?") {
            return (Reading::default(), 1.0);
        }
        let chances = NETWORK.chances(if self == Self::Character { "<character>" } else { "<commander>" }, line);
        let chance_of = |broad: Option<Meaning>| -> f32 {
            chances.iter().filter(|(label, _)| label.map(Meaning::broad) == broad).map(|(_, chance)| chance).sum()
        };
        let meanings =
            chances.iter().filter_map(|&(label, own)| Some((label?, chance_of(label.map(Meaning::broad)), own)));
        let Some((best, chance, _)) = meanings.max_by(|a, b| a.1.total_cmp(&b.1).then(a.2.total_cmp(&b.2))) else {
            return (Reading::default(), 1.0);
        };
        let is_sure = chance >= SURE.max(chance_of(None)) && chance_of(Some(best.opposite())) <= CONTRARY;
        let guess = Some(best).filter(|it| chance >= LIKELY && (it.act.is_advice() || it.act.is_kindness()));
        (if is_sure { best.into() } else { Reading { guess, ..Reading::default() } }, chance)
    }

    /// Puts words that the network knows in place of each phrase that it would not read as the user means it. So it
    /// is still the network that deals with the grammar around the phrase.
    fn reword(self, typed: &[String], phrases: &[(Vec<String>, Role)]) -> Vec<String> {
        let (mut line, mut rest, mut tried) = (Vec::new(), typed, 0);
        while let Some(first) = rest.first() {
            let fits =
                |phrase: &[String]| phrase.len() <= rest.len() && rest.iter().zip(phrase).all(|(a, b)| is_alike(a, b));
            let candidates = phrases.iter().take(if tried < MOST_PHRASES { usize::MAX } else { 0 });
            let Some((phrase, role)) = candidates.filter(|(it, _)| fits(it)).max_by_key(|(it, _)| it.len()) else {
                line.push(first.clone());
                rest = &rest[1..];
                continue;
            };
            line.extend(self.stand_in(phrase, *role).map_or_else(|| phrase.clone(), words));
            (rest, tried) = (&rest[phrase.len()..], tried + 1);
        }
        line
    }

    /// `None` if the network reads the phrase rightly as it is.
    fn stand_in(self, phrase: &[String], role: Role) -> Option<&'static str> {
        let reads = |before: &str, after: &str| self.judge(&[&words(before), phrase, &words(after)].concat()).0.meaning;
        let against_running = Some(Meaning::from(SpeechAct::RunAway).opposite());
        let (is_known, words) = match role {
            Role::Means(act) => {
                (reads("", "").is_some_and(|it| it == act.into() || it.broad() == act.into()), act.words())
            }
            // "No" negates in "no running", and not in "no, run".
            Role::Negation => {
                (["run away", "running away"].iter().any(|act| reads("", act) == against_running), "dont")
            }
            Role::Objection => (reads("running away", "") == against_running, "is a bad idea"),
            Role::Aside => (reads("", "").is_none_or(|it| !it.act.is_advice() && !it.act.is_kindness()), "something"),
        };
        // A word that it has never met can pass one of these trials by chance.
        let is_spelt_out = phrase.iter().all(|word| NETWORK.vocabulary.exactly(word).is_some());
        (!(is_known && is_spelt_out)).then_some(words)
    }

    /// More advice after "and" or "then", or advice against something on either side of any joint.
    fn other_half(self, line: &[String], first: Meaning) -> Option<Meaning> {
        let plainly = |part: &[String]| {
            let (reading, chance) = self.judge(part);
            reading.meaning.filter(|it| chance >= PLAIN && it.act.is_advice())
        };
        let joints = line.iter().enumerate().filter(|(_, word)| ["and", "then", "but", ","].contains(&word.as_str()));
        joints.take(MOST_JOINTS).find_map(|(at, joint)| {
            let other = match (plainly(&line[..at])?, plainly(&line[at + 1..])?) {
                (left, right) if left == first && (right.is_against || joint == "and" || joint == "then") => right,
                (left, right) if right == first && left.is_against => left,
                _ => return None,
            };
            (other != first && other.broad() != first.opposite()).then_some(other)
        })
    }
}
