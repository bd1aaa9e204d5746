//! `story`.

use std::fmt;

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::print;
use crate::base::notify;
use crate::files::Library;
use crate::language::MAX_CHAT_CHARS;
use crate::story::{EpisodeLog, Interlude, Story, StoryRunner};

#[derive(Debug, Args)]
pub(super) struct TellStory {
    /// A story's name or path
    name: String,
    /// The same seed and advice give the same story
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// What to say in the next interlude; give it once for each. `|` divides it into turns. With none left, you stay silent
    #[arg(long, value_name = "TEXT", value_parser = within_limit, allow_hyphen_values = true)]
    advice: Vec<String>,
    /// Print it as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Telling<'a> {
    #[serde(skip)]
    story: &'a Story,
    ending: &'a str,
    ending_text: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    closing: &'a str,
    episodes: &'a [EpisodeLog],
    advice_changed: Vec<String>,
}

fn within_limit(text: &str) -> Result<String, String> {
    (text.chars().count() <= MAX_CHAT_CHARS)
        .then(|| text.to_owned())
        .ok_or(format!("advice is limited to {MAX_CHAT_CHARS} characters"))
}

impl TellStory {
    pub fn run(self, library: &Library) -> Result<()> {
        let mut runner = StoryRunner::new(library, Story::load(library, &self.name)?, self.seed)?;
        let interludes = runner.story.episodes.len() - 1;
        if self.advice.len() > interludes {
            notify!(
                "notice: the story has {interludes} interludes, so the last {} advice went unsaid",
                self.advice.len() - interludes
            );
        }
        runner.play(self.advice.iter().map(String::as_str));
        let (story, ending) = (&runner.story, runner.ending());
        let telling = Telling {
            story,
            ending: &ending.id,
            ending_text: &ending.text,
            closing: &story.closing,
            episodes: &runner.told,
            advice_changed: runner.what_changed(),
        };
        print(&telling, self.json)
    }
}

impl fmt::Display for Telling<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hero = &self.story.cast[0].name;
        writeln!(f, "{}\n\n{}", self.story.name, self.story.introduction)?;
        for (number, (told, episode)) in (1..).zip(self.episodes.iter().zip(&self.story.episodes)) {
            writeln!(f, "\n{number}. {}", told.title)?;
            told.events.iter().try_for_each(|event| writeln!(f, "   {event}"))?;
            if number < self.episodes.len() {
                let Interlude { report, exchange, .. } = &told.interlude;
                let opening = report.iter().chain([&episode.question]).map(String::as_str).collect::<Vec<_>>();
                writeln!(f, "\n   {hero}: \"{}\"", opening.join(" "))?;
                for reply in exchange {
                    match reply.heard.replace(char::is_control, " ") {
                        silence if silence.is_empty() => writeln!(f, "   You say no more.")?,
                        heard => writeln!(f, "   You: \"{heard}\"")?,
                    }
                    writeln!(f, "   {hero}: \"{}\"", reply.answer)?;
                }
                if exchange.is_empty() {
                    writeln!(f, "   You say nothing.")?;
                }
            }
        }
        let changed = self.advice_changed.iter().map(|line| line.replace(char::is_control, " ")).collect::<Vec<_>>();
        write!(f, "\n{} ({})\n\n{}", self.ending_text, self.ending, changed.join("\n"))?;
        if self.closing.is_empty() { Ok(()) } else { write!(f, "\n\n{}", self.closing) }
    }
}
