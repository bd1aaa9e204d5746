//! The small network that gives a line its label: word vectors, two layers of GRUs that read it both ways, and one last layer.
//!
//! `reader/train.py` trains it, and writes its weights.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Meaning;
use super::words::Vocabulary;

/// Of a longer line, only this many words from each end are read.
const ENDS: usize = 32;

pub(super) static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    let weights: Weights =
        rmp_serde::from_slice(include_bytes!("../../assets/reader.msgpack")).expect("it is built in");
    let labels = weights.labels.iter().map(|label| Meaning::from_id(label)).collect();
    Network { vocabulary: Vocabulary::new(&weights.vocabulary), labels, weights }
});

pub(super) struct Network {
    pub vocabulary: Vocabulary,
    /// `None` is the label of a line that means nothing to the game.
    labels: Vec<Option<Meaning>>,
    weights: Weights<'static>,
}

#[derive(Deserialize)]
#[serde(bound = "'de: 'a")]
struct Weights<'a> {
    vocabulary: Vec<&'a str>,
    labels: Vec<&'a str>,
    vectors: Matrix<'a>,
    /// In each, one reads forward and one backward.
    layers: Vec<[Gru<'a>; 2]>,
    output: Layer<'a>,
}

/// A signed byte for each weight, and a scale for each row.
#[derive(Deserialize)]
struct Matrix<'a> {
    scales: Vec<f32>,
    #[serde(with = "serde_bytes")]
    weights: &'a [u8],
}

#[derive(Deserialize)]
#[serde(bound = "'de: 'a")]
struct Layer<'a> {
    matrix: Matrix<'a>,
    bias: Vec<f32>,
}

/// Each layer has the rows of the reset gate, the update gate and the new state, in PyTorch's order.
#[derive(Deserialize)]
#[serde(bound = "'de: 'a")]
struct Gru<'a> {
    input: Layer<'a>,
    state: Layer<'a>,
}

impl Matrix<'_> {
    fn row(&self, index: usize) -> &[u8] {
        let width = self.weights.len() / self.scales.len();
        &self.weights[index * width..][..width]
    }
}

impl Layer<'_> {
    fn apply(&self, input: &[f32]) -> Vec<f32> {
        // In whole numbers, the sums may be taken in any order, and so several at once.
        let step = input.iter().fold(f32::MIN_POSITIVE, |most, value| most.max(value.abs())) / 4096.0;
        let input: Vec<i16> = input.iter().map(|value| (value / step) as i16).collect();
        let sum = |row: &[u8]| row.iter().zip(&input).map(|(&a, &b)| i32::from(a as i8) * i32::from(b)).sum::<i32>();
        let rows = self.bias.iter().zip(&self.matrix.scales).enumerate();
        rows.map(|(index, (bias, scale))| bias + scale * step * sum(self.matrix.row(index)) as f32).collect()
    }
}

impl Gru<'_> {
    /// Its state after each.
    fn read<'v>(&self, vectors: impl Iterator<Item = &'v Vec<f32>>) -> Vec<Vec<f32>> {
        let size = self.state.bias.len() / 3;
        let (mut state, mut states) = (vec![0.0; size], Vec::new());
        for vector in vectors {
            let (given, held) = (self.input.apply(vector), self.state.apply(&state));
            let gate = |row: usize| 1.0 / (1.0 + (-given[row] - held[row]).exp());
            for part in 0..size {
                let new = (given[2 * size + part] + gate(part) * held[2 * size + part]).tanh();
                state[part] = new + gate(size + part) * (state[part] - new);
            }
            states.push(state.clone());
        }
        states
    }
}

impl Network {
    /// Each label with its chance. `opening` is the word that stands for the listener.
    pub fn chances(&self, opening: &str, words: &[String]) -> Vec<(Option<Meaning>, f32)> {
        let Weights { vectors, layers, output, .. } = &self.weights;
        let ends = words.iter().enumerate().filter(|&(index, _)| index < ENDS || index + ENDS >= words.len());
        let numbers = [opening].into_iter().chain(ends.map(|(_, word)| word.as_str())).flat_map(|word| {
            // The first word of the vocabulary stands for any other.
            Some(self.vocabulary.numbers(word)).filter(|numbers| !numbers.is_empty()).unwrap_or(vec![0])
        });
        let vector =
            |word: usize| vectors.row(word).iter().map(|&it| f32::from(it as i8) * vectors.scales[word]).collect();
        let line = layers.iter().fold(numbers.map(vector).collect(), |line: Vec<Vec<f32>>, [forward, backward]| {
            let both = forward.read(line.iter()).into_iter().zip(backward.read(line.iter().rev()).into_iter().rev());
            both.map(|(ahead, behind)| [ahead, behind].concat()).collect()
        });
        let peak = |part: usize| line.iter().map(|state| state[part]).fold(f32::MIN, f32::max);
        let scores = output.apply(&(0..line[0].len()).map(peak).collect::<Vec<_>>());
        let total: f32 = scores.iter().map(|score| score.exp()).sum();
        self.labels.iter().zip(scores).map(|(&label, score)| (label, score.exp() / total)).collect()
    }
}
