//! A player's numbers as a list of genes, and the ways in which such lists vary.

use anyhow::{Context, Result, ensure};
use rand::RngExt;
use rand_distr::StandardNormal;
use serde_json::Value;

use crate::base::{Dice, TICKS_PER_MINUTE, Tick};
use crate::commander::{Curve, Drive, Goal};
use crate::files::{Checker, Schema, Validate};
use crate::lab::pool::{PlayerSettings, Settings};

/// Every curve is given points at these minutes, so that any two line up.
const MINUTES: [u32; 6] = [0, 3, 6, 10, 16, 28];
const ATTACK_CURVE: &str = "/commander/war/attacks_with/";

pub(super) type Genome = Vec<f64>;

/// Which numbers evolve, and the player that the rest comes from.
#[derive(Debug)]
pub(super) struct Species {
    body: Value,
    genes: Vec<Gene>,
}

#[derive(Debug)]
struct Gene {
    /// A JSON pointer into [`PlayerSettings`].
    pointer: String,
    min: f64,
    max: f64,
    whole: bool,
    /// For a point of a curve, the minute after which it has no effect.
    until: Option<u32>,
}

/// The sizes of winners' attacks, summed and counted near each of [`MINUTES`].
#[derive(Debug, Default)]
pub(super) struct Attacks([(f64, f64); MINUTES.len()]);

impl Gene {
    /// By a share of the number. A number at 0 must be able to leave it, and a limit does nothing until it is large.
    fn moved(&self, value: f64, share: f64) -> f64 {
        let least = match self.whole {
            _ if self.pointer.starts_with("/commander/limits/") => 50.0,
            true => ((self.max - self.min) / 5.0).min(6.0),
            false => ((self.max - self.min) / 5.0).min(2.0),
        };
        (value + share * value.abs().max(least)).clamp(self.min, self.max)
    }
}

impl Attacks {
    pub fn add(&mut self, tick: Tick, size: u32) {
        if let Some((sum, _)) =
            self.0.iter_mut().zip(MINUTES).min_by_key(|&(_, minute)| tick.abs_diff(minute * TICKS_PER_MINUTE))
        {
            *sum = (sum.0 + f64::from(size), sum.1 + 1.0);
        }
    }
}

impl Species {
    /// The error is the index of a path with no number under it.
    pub fn new(first: &PlayerSettings, paths: &[String]) -> Result<Self, usize> {
        let (mut all, body) = (Vec::new(), tree(first, paths));
        gather(&body, &PlayerSettings::schema(), String::new(), &mut all);
        match paths.iter().position(|path| !all.iter().any(|gene| is_under(&gene.pointer, path))) {
            Some(index) => Err(index),
            None => {
                all.retain(|gene| paths.iter().any(|path| is_under(&gene.pointer, path)));
                Ok(Self { body, genes: all })
            }
        }
    }

    pub fn evolves(&self, part: &str) -> bool {
        self.genes.iter().any(|gene| is_under(&gene.pointer, part))
    }

    /// Puts back the genes that have no effect after a minute, which would otherwise drift.
    pub fn restore_before(&self, minute: u32, genome: &mut Genome, original: &Genome) {
        let genes = self.genes.iter().zip(genome.iter_mut().zip(original));
        genes.filter(|(gene, _)| gene.until.is_some_and(|it| it <= minute)).for_each(|(_, (value, old))| *value = *old);
    }

    pub fn genome_of(&self, traits: &PlayerSettings, paths: &[String]) -> Genome {
        let own = tree(traits, paths);
        let value = |gene: &Gene| own.pointer(&gene.pointer).or(self.body.pointer(&gene.pointer))?.as_f64();
        self.genes.iter().map(|gene| value(gene).unwrap_or(gene.min)).collect()
    }

    /// Fails if the numbers, each in its own range, do not go together.
    pub fn express(&self, genome: &Genome) -> Result<PlayerSettings> {
        let mut body = self.body.clone();
        for (gene, &value) in self.genes.iter().zip(genome) {
            if let Some(leaf) = body.pointer_mut(&gene.pointer) {
                *leaf = if gene.whole { (value.round() as i64).into() } else { value.into() };
            }
        }
        let mut traits: PlayerSettings = serde_json::from_value(body)?;
        traits.commander.priorities.retain(|_, &mut priority| priority > 0);
        traits.commander.limits.retain(|_, &mut limit| limit > 0);
        ensure!(Checker::first_fault(&traits).is_none(), "the genes do not go together");
        Ok(traits)
    }

    /// A copy with some genes set.
    pub fn changed(&self, genome: &Genome, set: &Settings) -> Result<Genome> {
        let (traits, mut genome) = (self.express(genome)?.with(set)?, genome.clone());
        let own = tree(&traits, &[]);
        for path in set.keys() {
            let index = self.genes.iter().position(|gene| is_under(&gene.pointer, path));
            let index = index.with_context(|| format!("`{path}` is not among the `genes`"))?;
            genome[index] = own.pointer(&self.genes[index].pointer).and_then(Value::as_f64).unwrap_or(genome[index]);
        }
        Ok(genome)
    }

    /// Adds Gaussian noise, in proportion to each number, to the share `rate` of the genes.
    pub fn mutate(&self, genome: &mut Genome, rate: f64, deviation: f64, dice: &mut Dice) {
        for (gene, value) in self.genes.iter().zip(genome) {
            if dice.random_bool(rate) {
                let normal: f64 = dice.sample(StandardNormal);
                *value = gene.moved(*value, normal * deviation);
            }
        }
    }

    /// Raises one goal's priority, and leaves the rest alone. False if that is not a gene.
    pub fn favour(&self, genome: &mut Genome, goal: Goal, deviation: f64, dice: &mut Dice) -> bool {
        let pointer = format!("/commander/priorities/{goal:?}");
        let found = self.genes.iter().zip(genome).find(|(gene, _)| gene.pointer == pointer);
        found.map(|(gene, value)| *value = gene.moved(*value, deviation * dice.random_range(1.0..3.0))).is_some()
    }

    /// Moves the army size that it attacks with halfway to what past winners attacked with.
    pub fn fit_attacks(&self, genome: &mut Genome, attacks: &Attacks) {
        let points = self.genes.iter().zip(genome).filter(|(gene, _)| gene.pointer.starts_with(ATTACK_CURVE));
        for ((_, value), &(sum, count)) in points.zip(&attacks.0).filter(|(_, (_, count))| *count > 0.0) {
            *value = (*value + sum / count) / 2.0;
        }
    }
}

/// Each gene lies somewhere between the parents'.
pub(super) fn cross(mother: &Genome, father: &Genome, dice: &mut Dice) -> Genome {
    mother.iter().zip(father).map(|(a, b)| a + (b - a) * dice.random::<f64>()).collect()
}

pub(super) fn centroid(genomes: &[&Genome]) -> Genome {
    let genes = genomes.first().map_or(0, |genome| genome.len());
    (0..genes).map(|gene| genomes.iter().map(|genome| genome[gene]).sum::<f64>() / genomes.len() as f64).collect()
}

fn is_under(pointer: &str, path: &str) -> bool {
    format!("{pointer}/").starts_with(&format!("/{}/", path.replace('.', "/")))
}

/// With every goal and drive listed, no case base, and the curves that evolve lined up.
fn tree(traits: &PlayerSettings, paths: &[String]) -> Value {
    let mut traits = traits.clone();
    let commander = &mut traits.commander;
    commander.adaptation = Default::default();
    Goal::ALL.into_iter().for_each(|goal| _ = commander.priorities.entry(goal).or_default());
    Drive::ALL.into_iter().for_each(|drive| _ = commander.limits.entry(drive).or_default());
    let (economy, war) = (&mut commander.economy, &mut commander.war);
    let curves = [
        ("/commander/economy/workers", &mut economy.workers),
        ("/commander/economy/explorers", &mut economy.explorers),
        ("/commander/war/warriors", &mut war.warriors),
        ("/commander/war/attacks_with", &mut war.attacks_with),
    ];
    for (_, curve) in curves.into_iter().filter(|(pointer, _)| paths.iter().any(|path| is_under(pointer, path))) {
        *curve = Curve(MINUTES.map(|minute| (minute, curve.at(minute * TICKS_PER_MINUTE))).into());
    }
    serde_json::to_value(traits).unwrap_or_default()
}

fn gather(node: &Value, schema: &Schema, pointer: String, genes: &mut Vec<Gene>) {
    let mut descend = |step: String, child| {
        if let Some(schema) = schema.at(std::slice::from_ref(&step)) {
            gather(child, schema, format!("{pointer}/{}", step.replace('~', "~0").replace('/', "~1")), genes);
        }
    };
    match (node, schema) {
        (_, &Schema::Number { min, max, whole }) => genes.push(Gene { pointer, min, max, whole, until: None }),
        // A curve: its values evolve, and its minutes do not.
        (Value::Array(points), Schema::Other) if pointer.starts_with("/commander/") => {
            let (min, max) = (0.0, Curve::HIGHEST.into());
            genes.extend((0..points.len()).map(|index| Gene {
                pointer: format!("{pointer}/{index}/1"),
                min,
                max,
                whole: true,
                until: MINUTES.get(index + 1).copied(),
            }));
        }
        (Value::Array(items), _) => items.iter().enumerate().for_each(|(index, item)| descend(index.to_string(), item)),
        // The numbers of a trigger or a layer that is switched off do nothing.
        (Value::Object(fields), _) if fields.get("enabled") != Some(&Value::Bool(false)) => {
            fields.iter().for_each(|(name, field)| descend(name.clone(), field));
        }
        _ => {}
    }
}
