//! From text to the network's vocabulary, typos and all.

use rustc_hash::FxHashMap;

const APOSTROPHES: [char; 6] = ['\'', '’', '‘', '`', '´', 'ʼ'];
/// No longer word is taken for a typo, which bounds the search.
const LONGEST_TYPO: usize = 18;

/// In lower case, with no apostrophes. A question mark is a word, and so is a comma for any other mark that ends a
/// clause. `reader/train.py` must split text in the same way.
pub(super) fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(APOSTROPHES, "").replace(" - ", ",");
    let mut words = Vec::new();
    for part in text.split_inclusive(|letter: char| !letter.is_alphanumeric()) {
        let word = part.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        words.extend((!word.is_empty()).then(|| word.to_owned()));
        match &part[word.len()..] {
            "?" => words.push("?".to_owned()),
            "," | "." | ";" | ":" | "!" | "—" | "–" => words.push(",".to_owned()),
            _ => {}
        }
    }
    words.dedup_by(|a, b| a == b && a == ",");
    words.pop_if(|last| last == ",");
    words
}

/// Each word's number. The commoner a word is in the training lines, the lower.
pub(super) struct Vocabulary(FxHashMap<&'static str, usize>);

impl Vocabulary {
    pub fn new(words: &[&'static str]) -> Self {
        Self(words.iter().copied().zip(0..).collect())
    }

    pub fn exactly(&self, word: &str) -> Option<usize> {
        self.0.get(word).copied()
    }

    /// An unknown word is taken for the commonest that is one slip away, or else for two that lack their space.
    pub fn numbers(&self, word: &str) -> Vec<usize> {
        if let Some(number) = self.exactly(word) {
            return vec![number];
        }
        let mut letters = word.as_bytes().to_vec();
        // As in "ruuuun".
        if letters.windows(3).any(|run| run[0] == run[1] && run[1] == run[2]) {
            letters.dedup();
        }
        if !word.is_ascii() || !(2..=LONGEST_TYPO).contains(&letters.len()) {
            return Vec::new();
        }
        let find = |letters: &[u8]| self.exactly(str::from_utf8(letters).ok()?);
        let halves = (2..letters.len() - 1).filter_map(|at| Some(vec![find(&letters[..at])?, find(&letters[at..])?]));
        let mended = find(&letters).or_else(|| nearest(&letters, find));
        // The rarer of two words counts as less likely than one word that is as rare.
        let rarity = |numbers: &Vec<usize>| numbers.iter().max().map_or(0, |rarest| rarest * numbers.len().pow(3));
        mended.map(|number| vec![number]).into_iter().chain(halves).min_by_key(rarity).unwrap_or_default()
    }
}

/// A slip is a letter added, dropped, changed, or swapped with the next. A short word keeps its first letter.
fn nearest(letters: &[u8], find: impl Fn(&[u8]) -> Option<usize>) -> Option<usize> {
    let (mut best, mut edited) = (None, Vec::new());
    let mut attempt = |at: usize, new: &[u8], old: usize| {
        let Some(rest) = letters.get(at + old..) else { return };
        edited.clear();
        edited.extend(letters[..at].iter().chain(new).chain(rest));
        best = best.into_iter().chain(find(&edited)).min();
    };
    for at in 0..=letters.len() {
        letters.get(at..at + 2).into_iter().for_each(|pair| attempt(at, &[pair[1], pair[0]], 2));
        if at > 0 || letters.len() > 4 {
            attempt(at, &[], 1);
            (b'a'..=b'z').for_each(|letter| [0, 1].into_iter().for_each(|old| attempt(at, &[letter], old)));
        }
    }
    best
}
