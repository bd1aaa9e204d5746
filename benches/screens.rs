//! How long each screen takes to open and to draw, on small and large inputs. It needs no display.
//!
//! Run it with `cargo bench --profile dev --bench screens`.

mod timing;

use anyhow::{Context, Error, Result};
use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use moodswarm::base::Torus;
use moodswarm::editor::Document;
use moodswarm::files::Library;
use moodswarm::game::{Alliances, Match, Player, Setup, TICK_LIMIT};
use moodswarm::gui::{Headless, Opening};
use moodswarm::lab::bench::crowded_match;
use moodswarm::map::{self, Landscape, Recipe};
use moodswarm::runtime::{Session, Storage};
use timing::time;

const WINDOW: (f32, f32) = (1920.0, 1080.0);
const FRAMES: usize = 60;

struct Bench {
    window: Headless,
    input: String,
    _folder: tempfile::TempDir,
}

fn main() -> Result<()> {
    println!("| Input | Screen | Slowest frame | Median |");
    println!("|---|---|---|---|");
    let mut menu = Bench::new("Shipped files", Opening::Menu)?;
    for page in ["Campaign", "Play", "Personality studio", "Counsel mode", "Blind test", "Editor"] {
        menu.click_on(page)?;
        menu.press(Key::Escape);
        menu.frames(10, |_, _| {});
    }
    for side in [128, 1024, 2048] {
        let recipe = Recipe { kind: Landscape::Rivers, torus: Torus::new(side, side), teams: 2, seed: 3 };
        let document = Document::of_map(map::generate(&recipe).map_err(Error::msg)?);
        paint(Bench::new(&format!("{side}×{side}"), Opening::Editor(Some(Box::new(document))))?)?;
    }
    let mut crowd = crowded_match(30_000);
    crowd.run_until(200);
    panels(Bench::new("30,000 units", paused(Session::live(crowd)))?);
    for (name, teams) in [("skirmish", 2), ("dozen", 12)] {
        let players = vec!["strategist".parse::<Player>().map_err(Error::msg)?; teams];
        let map = map::load(&Library::BUILT_IN, name)?.map;
        let mut game = Match::new(&Setup::new(&Library::BUILT_IN, map, &players, &Alliances::default())?);
        game.start_recording();
        game.run_until(TICK_LIMIT / 2);
        let input = format!("`{name}`, {} minutes", game.tick() / 1500);
        let mut replay = Bench::new(&input, paused(Session::replay(game.replay()?)))?;
        replay.click_on("Timeline")?;
        let mut live = Bench::new(&input, paused(Session::live(game)))?;
        if live.window.place_of("Main menu").is_some() {
            live.report("The end", |_, _| {});
            live.press(Key::Escape);
            live.frames(3, |_, _| {});
        }
        panels(live);
    }
    Ok(())
}

fn paused(mut session: Session) -> Opening {
    session.pace.paused = true;
    Opening::Session(Box::new(session))
}

fn panels(mut bench: Bench) {
    for (name, key) in [("Statistics", Key::F4), ("Commander", Key::K), ("Studio", Key::F6), ("Quick save", Key::F5)] {
        bench.press(key);
        bench.report(name, |_, _| {});
    }
}

/// In circles, close up with a small brush, and then from as far out as the view goes with the largest.
fn paint(mut bench: Bench) -> Result<()> {
    let centre = bench.window.place_of("Map").context("the editor shows no map")?;
    let stroke = |window: &mut Headless, frame: usize| {
        let point = centre + 300.0 * vec2((frame as f32 / 9.0).cos(), (frame as f32 / 9.0).sin());
        window.send(Event::PointerMoved(point));
        if frame == 1 || frame == FRAMES - 2 {
            window.send(button(point, frame == 1));
        }
    };
    bench.report("Editor, painting", stroke);
    bench.window.look_at(Default::default(), 1.0);
    for key in [Key::CloseBracket; 30].into_iter().chain([Key::Num5]) {
        bench.press(key);
        bench.frames(1, |_, _| {});
    }
    bench.report("Editor, the largest brush", stroke);
    bench.click_on("Undo")
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

impl Bench {
    fn new(input: &str, opening: Opening) -> Result<Self> {
        let (folder, mut window) = (tempfile::tempdir()?, None);
        let opened =
            time(|| window = Some(Headless::new(Library::BUILT_IN, Storage::at(folder.path().into()), opening)));
        let mut bench =
            Self { window: window.context("it was made above")??, input: input.to_owned(), _folder: folder };
        bench.window.load_art()?;
        println!("| {input} | Opening | {:.0} ms | |", opened + bench.frames(5, |_, _| {}).iter().sum::<f64>());
        Ok(bench)
    }

    fn frames(&mut self, count: usize, act: impl Fn(&mut Headless, usize)) -> Vec<f64> {
        let frame = |frame| {
            act(&mut self.window, frame);
            time(|| self.window.advance()) + time(|| _ = self.window.draw(WINDOW))
        };
        (0..count).map(frame).collect()
    }

    fn report(&mut self, screen: &str, act: impl Fn(&mut Headless, usize)) {
        let mut times = self.frames(FRAMES, act);
        times.sort_by(f64::total_cmp);
        println!("| {} | {screen} | {:.0} ms | {:.1} ms |", self.input, times[FRAMES - 1], times[FRAMES / 2]);
    }

    fn press(&mut self, key: Key) {
        for pressed in [true, false] {
            self.window.send(Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            });
        }
    }

    fn click_on(&mut self, control: &str) -> Result<()> {
        let point = self.window.place_of(control).with_context(|| format!("`{control}` is not on screen"))?;
        let events = [Event::PointerMoved(point), button(point, true), button(point, false)];
        self.report(control, |window, frame| events.get(frame).into_iter().for_each(|it| window.send(it.clone())));
        Ok(())
    }
}
