//! The commands that open a window.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::matches::Terms;
use super::parse_size;
use crate::base::Tick;
use crate::files::Library;
use crate::game::{DEFAULT_PERSONALITY, Player};

#[derive(Debug, Args)]
pub(super) struct Play {
    /// A map's name, or the path of a .ron map or a Globulation 2 .map
    #[arg(long, value_name = "M", default_value = "meadows")]
    map: String,
    /// commander or commander:personality, by name or path; several make several teams
    #[arg(long, value_name = "P", value_delimiter = ',', default_value = "strategist")]
    opponent: Vec<Player>,
    /// How your own units feel
    #[arg(long, value_name = "NAME", default_value = DEFAULT_PERSONALITY)]
    personality: String,
    #[command(flatten)]
    terms: Terms,
    /// Go on from a save
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["map", "opponent", "personality", "seed", "difficulty", "allies", "no_rage_quit", "no_champions"])]
    resume: Option<PathBuf>,
    /// Play a story in counsel mode, by name or path
    #[arg(long, value_name = "NAME", conflicts_with_all = ["map", "opponent", "personality", "difficulty", "allies", "no_rage_quit", "no_champions", "resume"])]
    story: Option<String>,
    #[command(flatten)]
    view: View,
}

#[derive(Debug, Args)]
pub(super) struct Watch {
    /// A map's name, or the path of a .ron map or a Globulation 2 .map
    #[arg(long, value_name = "M", default_value = "meadows")]
    map: String,
    /// Each is commander or commander:personality, by name or path
    #[arg(long, value_name = "P,P,…", value_delimiter = ',', default_value = "strategist,strategist:timid")]
    players: Vec<Player>,
    #[command(flatten)]
    terms: Terms,
    /// Watch a replay
    #[arg(long, value_name = "FILE", conflicts_with_all = ["map", "players", "seed", "difficulty", "allies", "no_rage_quit", "no_champions"])]
    replay: Option<PathBuf>,
    #[command(flatten)]
    view: View,
}

#[derive(Debug, Args)]
struct View {
    /// Start at this game tick
    #[arg(long, value_name = "TICK")]
    skip_to: Option<Tick>,
    /// The heatmap or gauges to start with
    #[arg(long, ignore_case = true)]
    overlay: Option<Overlay>,
    /// The window's size in pixels, before the display's scaling
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(u32, u32)>,
    /// Write one frame as a PNG, and exit
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Overlay {
    Fear,
    Frustration,
    Both,
    Arousal,
    None,
}

#[cfg(not(feature = "gui"))]
pub(super) fn menu(_: Library) -> Result<()> {
    anyhow::bail!(
        "this build has no window; build with the `gui` feature, or see --help for the commands that need none"
    )
}

#[cfg(not(feature = "gui"))]
impl Play {
    pub fn run(self, library: Library) -> Result<()> {
        menu(library)
    }
}

#[cfg(not(feature = "gui"))]
impl Watch {
    pub fn run(self, library: Library) -> Result<()> {
        menu(library)
    }
}

#[cfg(feature = "gui")]
pub(super) use opening::menu;

#[cfg(feature = "gui")]
mod opening {
    use super::{Library, Overlay, Play, Player, Result, View, Watch};
    use crate::cli::WrongCall;
    use crate::commander::Difficulty;
    use crate::files::Shelf;
    use crate::game::{Counsel, Match, Playback};
    use crate::gui::{self, Launch, Opening, Overlays, Start};

    const SIDES: std::ops::RangeInclusive<u32> = 480..=8192;

    pub fn menu(library: Library) -> Result<()> {
        gui::run(library, Launch::default())
    }

    impl Play {
        pub fn run(mut self, library: Library) -> Result<()> {
            let seed = *self.terms.seed.get_or_insert_with(gui::random_seed);
            if let Some(name) = &self.story {
                let counsel = Counsel::new(&library, library.source(Shelf::Stories, name)?.parse()?, seed)?;
                return self.view.open(library, Opening::Story(Box::new(counsel), seed));
            }
            self.terms.difficulty.get_or_insert(Difficulty::Normal);
            self.opponent.insert(0, Player::person(&self.personality));
            let game = match &self.resume {
                Some(save) => Match::load(save)?,
                None => Match::new(&self.terms.set_up(&library, &self.map, &self.opponent)?),
            };
            self.view.open(library, Opening::Match(Start::Match(Box::new(game))))
        }
    }

    impl Watch {
        pub fn run(mut self, library: Library) -> Result<()> {
            self.terms.seed.get_or_insert_with(gui::random_seed);
            let start = match &self.replay {
                Some(file) => Start::Replay(Box::new(Playback::open(file)?)),
                None => Start::Match(Box::new(Match::new(&self.terms.set_up(&library, &self.map, &self.players)?))),
            };
            self.view.open(library, Opening::Match(start))
        }
    }

    impl View {
        fn open(self, library: Library, opening: Opening) -> Result<()> {
            let Self { skip_to, overlay, size, screenshot } = self;
            if size.is_some_and(|(width, height)| !SIDES.contains(&width) || !SIDES.contains(&height)) {
                let (least, most) = SIDES.into_inner();
                return Err(
                    WrongCall(format!("--size is out of range; allowed: {least} to {most} pixels a side")).into()
                );
            }
            let overlays = overlay.map(|overlay| {
                Overlays::of(
                    matches!(overlay, Overlay::Fear | Overlay::Both),
                    matches!(overlay, Overlay::Frustration | Overlay::Both),
                    matches!(overlay, Overlay::Arousal),
                )
            });
            gui::run(library, Launch { opening, skip_to, overlays, size, screenshot })
        }
    }
}
