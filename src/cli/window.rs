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
    /// A map's name, or the path of a .ron map or a Globulation 2 .map or .map.gz
    #[arg(long, value_name = "M", default_value = "meadows")]
    map: String,
    /// commander or commander:personality, by name or path; several make several teams
    #[arg(long, value_name = "P", value_delimiter = ',', default_value = "strategist", conflicts_with = "scenario")]
    opponent: Vec<Player>,
    /// How your own units feel
    #[arg(long, value_name = "NAME", default_value = DEFAULT_PERSONALITY, conflicts_with = "scenario")]
    personality: String,
    /// Your first champion, in place of your personality's
    #[arg(long, value_name = "NAME", conflicts_with_all = ["no_champions", "resume", "story", "guided"])]
    champion: Option<String>,
    /// In place of a scenario's players, in order; you are the one called `human`
    #[arg(long, value_name = "P,P,…", value_delimiter = ',', requires = "scenario")]
    players: Vec<Player>,
    #[command(flatten)]
    terms: Terms,
    /// Go on from a save
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["map", "opponent", "personality", "seed", "difficulty", "allies", "no_rage_quit", "no_champions", "no_modifiers", "scenario"])]
    resume: Option<PathBuf>,
    /// Play a story in counsel mode, by name or path
    #[arg(long, value_name = "NAME", conflicts_with_all = ["map", "opponent", "personality", "difficulty", "allies", "no_rage_quit", "no_champions", "no_modifiers", "scenario", "resume", "moment", "screen", "frames"])]
    story: Option<String>,
    /// Play the campaign's first mission, which teaches the controls
    #[arg(long, conflicts_with_all = ["map", "opponent", "personality", "seed", "difficulty", "allies", "no_rage_quit", "no_champions", "no_modifiers", "scenario", "resume", "story", "skip_to", "moment"])]
    guided: bool,
    #[command(flatten)]
    view: View,
}

#[derive(Debug, Args)]
pub(super) struct Watch {
    /// A map's name, or the path of a .ron map or a Globulation 2 .map or .map.gz
    #[arg(long, value_name = "M", default_value = "meadows")]
    map: String,
    /// Each is commander or commander:personality, by name or path [default: a scenario's own, or strategist,strategist:timid]
    #[arg(long, value_name = "P,P,…", value_delimiter = ',')]
    players: Vec<Player>,
    #[command(flatten)]
    terms: Terms,
    /// Watch a replay
    #[arg(long, value_name = "FILE", conflicts_with_all = ["map", "players", "seed", "difficulty", "allies", "no_rage_quit", "no_champions", "no_modifiers", "scenario"])]
    replay: Option<PathBuf>,
    #[command(flatten)]
    view: View,
}

#[derive(Debug, Args)]
pub(super) struct Edit {
    /// A map or a scenario, by name or path. With none, the editor asks what to make
    #[arg(value_name = "MAP or SCENARIO")]
    wanted: Option<String>,
    /// The window's size in pixels, before the display's scaling
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(u32, u32)>,
    /// Write one frame as a PNG, and exit
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
}

#[derive(Debug, Default, Args)]
struct View {
    /// Start at this game tick
    #[arg(long, value_name = "TICK")]
    skip_to: Option<Tick>,
    /// Go on from there to the next such moment, and look at it
    #[arg(long, ignore_case = true)]
    moment: Option<Moment>,
    /// Open on this screen
    #[arg(long, ignore_case = true)]
    screen: Option<Screen>,
    /// What to show on the map at first: fear, frustration, both, arousal, none, or another emotion's name
    #[arg(long, value_name = "NAME")]
    overlay: Option<String>,
    /// The window's size in pixels, before the display's scaling
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(u32, u32)>,
    /// Write one frame as a PNG, and exit
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// Write this many frames, three ticks apart: NAME.0000.png and so on for --screenshot NAME.png
    #[arg(long, value_name = "N", requires = "screenshot", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    frames: Option<u32>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Moment {
    Battle,
    Panic,
    End,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Screen {
    /// The main menu, in place of the match
    Menu,
    /// The map of missions, in place of the match
    Campaign,
    /// The lobby, in place of the match
    Lobby,
    /// The settings, over the match
    Settings,
    /// The personality studio, beside the match
    Studio,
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

#[cfg(not(feature = "gui"))]
impl Edit {
    pub fn run(self, library: Library) -> Result<()> {
        menu(library)
    }
}

#[cfg(feature = "gui")]
pub(super) use opening::menu;

#[cfg(feature = "gui")]
mod opening {
    use super::{Edit, Library, Moment, Play, Player, Result, Screen, View, Watch};
    use crate::cli::WrongCall;
    use crate::commander::Difficulty;
    use crate::editor::Document;
    use crate::game::{Campaign, Match, Playback};
    use crate::gui::{self, Highlight, Launch, Opening, Overlays, Page};
    use crate::runtime::{Session, fresh_seed};
    use crate::story::{Story, StoryRunner};

    const SIDES: std::ops::RangeInclusive<u32> = 480..=8192;

    pub fn menu(library: Library) -> Result<()> {
        gui::run(library, Launch::default())
    }

    impl Play {
        pub fn run(mut self, library: Library) -> Result<()> {
            if self.guided {
                let session =
                    Session::start(Campaign::load(&Library::BUILT_IN)?.missions[0].set_up(&Library::BUILT_IN)?);
                return self.view.open(library, Opening::Session(Box::new(session)), true);
            }
            let seed = *self.terms.seed.get_or_insert_with(fresh_seed);
            if let Some(name) = &self.story {
                let runner = StoryRunner::new(&library, Story::load(&library, name)?, seed)?;
                return self.view.open(library, Opening::Session(Box::new(Session::story(runner))), true);
            }
            self.opponent.insert(0, Player::person(&self.personality));
            let session = match &self.resume {
                Some(save) => Session::resume(Match::load(save)?),
                None => {
                    let players = if self.terms.scenario.is_some() { &self.players } else { &self.opponent };
                    let mut setup = self.terms.set_up(&library, &self.map, players)?;
                    let asked = self.terms.difficulty.or(setup.scenario().and_then(|it| it.file.difficulty));
                    setup.difficulty = asked.unwrap_or(Difficulty::Normal);
                    let mut setup = setup.with_a_person();
                    self.champion.iter().try_for_each(|name| setup.choose_champion(name))?;
                    Session::start(setup)
                }
            };
            self.view.open(library, Opening::Session(Box::new(session)), true)
        }
    }

    impl Watch {
        pub fn run(mut self, library: Library) -> Result<()> {
            self.terms.seed.get_or_insert_with(fresh_seed);
            if self.players.is_empty() && self.terms.scenario.is_none() {
                self.players = ["strategist", "strategist:timid"].iter().flat_map(|player| player.parse()).collect();
            }
            let session = match &self.replay {
                Some(file) => Session::replay(Playback::open(file)?),
                None => Session::start(self.terms.set_up(&library, &self.map, &self.players)?.with_no_person()),
            };
            self.view.open(library, Opening::Session(Box::new(session)), false)
        }
    }

    impl Edit {
        pub fn run(self, library: Library) -> Result<()> {
            let document = self.wanted.map(|wanted| Document::open(&library, &wanted, None)).transpose()?;
            let view = View { size: self.size, screenshot: self.screenshot, ..View::default() };
            view.open(library, Opening::Editor(document.map(Box::new)), true)
        }
    }

    fn overlays(wanted: &str, opening: &Opening) -> Result<Overlays> {
        let mut names = vec!["fear", "frustration"];
        if let Opening::Session(session) = opening {
            names = session.game().emotions().into_iter().map(|emotion| emotion.name).collect();
        }
        Ok(match (names.iter().find(|name| name.eq_ignore_ascii_case(wanted)), &*wanted.to_lowercase()) {
            (_, "both") => Overlays::of(["fear", "frustration"], false),
            (_, "arousal") => Overlays::of([], true),
            (_, "none") => Overlays::of([], false),
            (Some(name), _) => Overlays::of([*name], false),
            (None, _) => {
                return Err(WrongCall(format!(
                    "--overlay `{wanted}` is unknown; allowed: {}, both, arousal, none",
                    names.join(", ")
                ))
                .into());
            }
        })
    }

    impl View {
        fn open(self, library: Library, opening: Opening, plays: bool) -> Result<()> {
            let Self { skip_to, moment, screen, overlay, size, screenshot, frames } = self;
            if size.is_some_and(|(width, height)| !SIDES.contains(&width) || !SIDES.contains(&height)) {
                let (least, most) = SIDES.into_inner();
                return Err(
                    WrongCall(format!("--size is out of range; allowed: {least} to {most} pixels a side")).into()
                );
            }
            let overlays = overlay.map(|wanted| overlays(&wanted, &opening)).transpose()?;
            let highlight = moment.map(|moment| match moment {
                Moment::Battle => Highlight::Battle,
                Moment::Panic => Highlight::Panic,
                Moment::End => Highlight::End,
            });
            let (opening, page) = match screen {
                None => (opening, None),
                Some(Screen::Menu) => (Opening::Menu, None),
                Some(Screen::Campaign) => (Opening::Menu, Some(Page::Campaign)),
                Some(Screen::Lobby) => (Opening::Menu, Some(Page::Lobby { plays })),
                Some(Screen::Settings) => (opening, Some(Page::Settings)),
                Some(Screen::Studio) => (opening, Some(Page::Studio)),
            };
            gui::run(library, Launch { opening, skip_to, highlight, page, overlays, size, screenshot, frames })
        }
    }
}
