//! A display and a home of a test's own, and a hand on its mouse and keys.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use moodswarm::base::{Rect, TeamId};
use moodswarm::files::Library;
use moodswarm::game::Match;
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(300);
/// At 1280×720 the camera starts with the first swarm here, and cells this large.
const VIEW_CENTRE: (i32, i32) = (490, 316);
pub const CELL: i32 = 32;

/// Ends with the test, whether or not that passes.
struct Process(Child);

pub struct Desktop {
    display: String,
    scaling: f64,
    home: TempDir,
    _server: Process,
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    game: Process,
    /// The numbers of the log's lines that a wait has already matched.
    matched: Vec<usize>,
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The pixel at the middle of a square, while the camera has not moved.
pub fn point_of(game: &Match, rect: Rect) -> (i32, i32) {
    let colony = game.colony();
    let (x, y) = colony.torus.offset(colony.teams[TeamId(0)].start, rect.corner);
    let inward = (i32::from(rect.size) - 4) * CELL / 2;
    (VIEW_CENTRE.0 + x * CELL + inward, VIEW_CENTRE.1 + y * CELL + inward)
}

/// The pixel with which a line of the log ends.
fn point_in(line: &str) -> (i32, i32) {
    let mut numbers = line.rsplit(' ').map(|word| word.parse().unwrap());
    let y = numbers.next().unwrap();
    (numbers.next().unwrap(), y)
}

fn keys_for(text: &str) -> String {
    text.chars().map(|letter| letter.to_string().replace(' ', "space")).collect::<Vec<_>>().join(" ")
}

impl Desktop {
    pub fn start() -> Self {
        Self::scaled(1.0)
    }

    pub fn scaled(scaling: f64) -> Self {
        let options = ["-displayfd", "1", "-screen", "0", "1920x1080x24", "-noreset"];
        let mut server = Process(
            Command::new("Xvfb").args(options).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb"),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let home = TempDir::new().unwrap();
        Library::unpack(&home.path().join("data")).unwrap();
        Self { display: format!(":{}", number.trim()), scaling, home, _server: server }
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn user_folder(&self) -> PathBuf {
        self.home().join(".local/share/moodswarm")
    }

    /// Changes a file in the data folder.
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let path = self.home().join("data").join(file);
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.contains(old), "{file} has no `{old}`");
        fs::write(path, text.replacen(old, new, 1)).unwrap();
    }

    pub fn write_settings(&self, text: &str) {
        fs::create_dir_all(self.user_folder()).unwrap();
        fs::write(self.user_folder().join("settings.ron"), text).unwrap();
    }

    pub fn game(&self) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_moodswarm").as_ref());
        command.current_dir(self.home()).args(["--data", "data"]);
        command
    }

    pub fn command(&self, binary: &Path) -> Command {
        let mut command = Command::new(binary);
        command.env("HOME", self.home()).env("DISPLAY", &self.display);
        command.env_remove("XDG_DATA_HOME").env_remove("WAYLAND_DISPLAY");
        command.env_remove("PULSE_SERVER").env_remove("PULSE_RUNTIME_PATH");
        command.env("WINIT_X11_SCALE_FACTOR", self.scaling.to_string());
        command.env("RUST_LOG", "error,moodswarm=debug").env("NO_COLOR", "1").env("XDG_RUNTIME_DIR", self.home());
        command
    }

    pub fn open(&self, arguments: &[&str]) -> Window<'_> {
        let log = File::create(self.home().join("log")).unwrap();
        let game = Process(self.game().args(arguments).stderr(log).spawn().unwrap());
        let mut window = Window { desktop: self, game, matched: Vec::new() };
        window.wait_for_line("the window is ready");
        // With no window manager, nothing else gives it the keyboard.
        window.xdotool("search --name Moodswarm windowfocus --sync");
        window
    }
}

impl Window<'_> {
    fn xdotool(&self, words: &str) {
        let status = Command::new("xdotool").env("DISPLAY", &self.desktop.display).args(words.split(' ')).status();
        assert!(status.expect("xdotool").success(), "xdotool {words}");
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.desktop.home().join("log")).unwrap()
    }

    /// Gives the first line with these words that no earlier wait has matched.
    pub fn wait_for_line(&mut self, words: &str) -> String {
        self.wait_from(0, words)
    }

    fn wait_from(&mut self, first: usize, words: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let log = self.log();
            let mut whole_lines =
                log.split_inclusive('\n').enumerate().skip(first).filter(|(_, line)| line.ends_with('\n'));
            if let Some((number, line)) =
                whole_lines.find(|(number, line)| line.contains(words) && !self.matched.contains(number))
            {
                self.matched.push(number);
                return line.trim_end().to_owned();
            }
            assert!(Instant::now() < deadline && self.game.0.try_wait().unwrap().is_none(), "no `{words}` in:\n{log}");
            sleep(Duration::from_millis(20));
        }
    }

    /// The match as it now stands. Its answer also shows that a frame has taken all earlier input.
    pub fn quick_save(&mut self) -> Match {
        self.xdotool("key F5");
        self.wait_for_line("Saved quick.save");
        Match::load(&self.desktop.user_folder().join("saves/quick.save")).unwrap()
    }

    pub fn play_until(&mut self, what: &str, holds: impl Fn(&Match) -> bool) -> Match {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let game = self.quick_save();
            if holds(&game) {
                return game;
            }
            assert!(Instant::now() < deadline, "by tick {}, it is still not so that {what}", game.tick());
            sleep(Duration::from_millis(200));
        }
    }

    pub fn key(&mut self, key: &str) {
        self.xdotool(&format!("key {key}"));
        // A save now would replace the one that is being loaded.
        if key != "F9" {
            self.quick_save();
        }
    }

    /// In one burst, as a quick typist would.
    pub fn say(&mut self, text: &str) {
        self.press(&format!("Return {} Return", keys_for(text)), "saying ");
    }

    /// This and the next two wait for a line in the log, and so work where nothing can be saved.
    pub fn press(&mut self, keys: &str, awaited: &str) {
        self.xdotool(&format!("key {keys}"));
        self.wait_for_line(awaited);
    }

    pub fn type_line(&mut self, text: &str, awaited: &str) {
        self.press(&format!("{} Return", keys_for(text)), awaited);
    }

    pub fn click_for(&mut self, at: (i32, i32), awaited: &str) {
        self.click_when_drawn(at);
        self.wait_for_line(awaited);
    }

    /// This and the next wait for nothing, so follow each with `click_on`.
    pub fn tap(&self, key: &str) {
        self.xdotool(&format!("key {key}"));
    }

    pub fn point_at(&mut self, (x, y): (i32, i32)) {
        self.xdotool(&format!("mousemove {x} {y}"));
        self.quick_save();
    }

    pub fn tap_at(&self, (x, y): (i32, i32)) {
        self.xdotool(&format!("mousemove {x} {y} click 1"));
    }

    /// Clicks a control by name, once it has appeared since the last line that was waited for.
    pub fn click_on(&mut self, name: &str) {
        let line = self.wait_from(self.matched.last().map_or(0, |last| last + 1), &format!("`{name}` is at"));
        self.click_when_drawn(point_in(&line));
    }

    fn click_when_drawn(&self, (x, y): (i32, i32)) {
        // A button takes clicks only from the frame after it is first drawn.
        self.xdotool(&format!("mousemove {x} {y} sleep 1 click 1"));
    }

    /// Where a control of a match is, once it has had the frames that it needs to settle.
    pub fn settled(&mut self, name: &str) -> (i32, i32) {
        (0..5).for_each(|_| _ = self.quick_save());
        self.last_point_of(name)
    }

    /// Where a control is, once it has appeared.
    pub fn point_of(&mut self, name: &str) -> (i32, i32) {
        point_in(&self.wait_for_line(&format!("`{name}` is at")))
    }

    pub fn repeat_until(&mut self, awaited: &str, act: impl Fn(&Self)) {
        let deadline = Instant::now() + PATIENCE;
        while !self.log().contains(awaited) && Instant::now() < deadline {
            act(self);
            sleep(Duration::from_millis(300));
        }
        self.wait_for_line(awaited);
    }

    pub fn type_text(&self, text: &str) {
        self.xdotool(&format!("sleep 1 key {}", keys_for(text)));
    }

    pub fn last_point_of(&self, name: &str) -> (i32, i32) {
        let log = self.log();
        let line = log.lines().rfind(|line| line.contains(&format!("`{name}` is at")));
        point_in(line.unwrap_or_else(|| panic!("no `{name}` in:\n{log}")))
    }

    pub fn signal(&self, name: &str) {
        let line = format!("kill -{name} {}", self.game.0.id());
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
    }

    pub fn exit_code(mut self) -> Option<i32> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(status) = self.game.0.try_wait().unwrap() {
                return status.code();
            }
            assert!(Instant::now() < deadline, "it has not quit:\n{}", self.log());
            sleep(Duration::from_millis(20));
        }
    }

    pub fn click(&mut self, at: (i32, i32)) {
        self.drag(at, at);
    }

    pub fn drag(&mut self, from: (i32, i32), to: (i32, i32)) {
        let go = |(x, y)| format!("mousemove {x} {y}");
        for step in [&go(from), "mousedown 1", &go(to), "mouseup 1"] {
            self.xdotool(step);
            self.quick_save();
        }
    }
}
