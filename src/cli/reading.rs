//! `read`.

use std::io::{self, BufRead, Write};

use anyhow::{Result, ensure};
use clap::Args;

use crate::commander::emotions::Phrasebook;
use crate::files::{FileKind, Library};
use crate::language::{MAX_CHAT_CHARS, Meaning, Reading, Templates};

#[derive(Debug, Args)]
pub(super) struct Read {
    /// With none, each line of standard input is read
    #[arg(value_name = "TEXT")]
    lines: Vec<String>,
    /// Read it as said to an enemy commander, and not to a character
    #[arg(long)]
    chat: bool,
}

impl Read {
    pub fn run(self, library: &Library) -> Result<()> {
        let templates: Templates = library.source(FileKind::Rules, "advice")?.parse()?;
        let phrasebook: Phrasebook = library.source(FileKind::Rules, "chat")?.parse()?;
        let typed = self.lines.is_empty().then(|| io::stdin().lock().lines()).into_iter().flatten();
        for line in self.lines.into_iter().map(Ok).chain(typed) {
            let line = line?;
            ensure!(line.chars().count() <= MAX_CHAT_CHARS, "a line is limited to {MAX_CHAT_CHARS} characters");
            let columns = match self.chat {
                true => vec![phrasebook.read(&line).map(|act| <&str>::from(act).to_lowercase())],
                false => {
                    let Reading { meaning, also, guess } = templates.read(&line);
                    let others = [meaning, also, guess].map(|it| it.map(Meaning::id));
                    [meaning.and_then(Meaning::broad_id)].into_iter().chain(others).collect()
                }
            };
            let columns: Vec<_> = columns.iter().map(|column| column.as_deref().unwrap_or("-")).collect();
            writeln!(io::stdout(), "{}", columns.join("\t"))?;
        }
        Ok(())
    }
}
