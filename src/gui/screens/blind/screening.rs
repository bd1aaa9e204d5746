//! Playing a pair of clips with every sign of feeling hidden.

use std::ops::Range;

use bevy::prelude::*;

use super::clips::{JUDGED, Pair, Pairing, WITNESS};
use crate::base::{Cell, Tick};
use crate::gui::app::session::{ActiveSession, OpenSession, Viewer, open_session};
use crate::gui::app::sight::middle;
use crate::gui::camera::director::{Director, Shot};
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::world::overlays::Overlays;
use crate::runtime::{Pace, Session};

/// The cells from the top of the view to the bottom.
const VIEW_HEIGHT: f32 = 26.0;

pub struct Screening {
    pub pairing: Pairing,
    /// Each with its ticks and where its battle is. The one that is on show has left its session with the window.
    clips: [(Option<Session>, Range<Tick>, Cell); 2],
    pub shown: usize,
    /// Each from 0 to 1.
    pub progress: [f32; 2],
    has_ended: [bool; 2],
    /// Whether the judged commander has been seen to leave the match.
    pub has_quit: [bool; 2],
    /// What the viewer has typed of their reasons.
    pub why: String,
    /// The clip to play from its start.
    pub wanted: Option<usize>,
}

impl Screening {
    pub fn new(Pair { pairing, clips }: Pair) -> Self {
        let clips = clips.map(|clip| (Some(Session::replay(clip.playback)), clip.first..clip.last, clip.battle));
        Self {
            pairing,
            clips,
            shown: 0,
            progress: [0.0; 2],
            has_ended: [false; 2],
            has_quit: [false; 2],
            why: String::new(),
            wanted: Some(0),
        }
    }

    pub fn has_shown_both(&self) -> bool {
        self.has_ended == [true; 2]
    }

    /// Call it in each frame. One clip follows the other until both have been seen.
    pub fn keep_up(&mut self, world: &mut World) {
        if let Some(index) = self.wanted.take() {
            self.play(index, world);
        }
        let session = world.resource::<ActiveSession>();
        let ticks = &self.clips[self.shown].1;
        self.progress[self.shown] =
            session.game().tick().saturating_sub(ticks.start) as f32 / ticks.len().max(1) as f32;
        self.has_quit[self.shown] |= session.game().colony().teams[JUDGED].has_quit;
        self.has_ended[self.shown] |= session.is_over();
        self.wanted = (session.is_over() && !self.has_shown_both()).then_some(1 - self.shown);
        let mut camera = world.resource_mut::<MapCamera>();
        camera.zoom = (camera.viewport.height() / VIEW_HEIGHT).max(16.0);
    }

    fn play(&mut self, index: usize, world: &mut World) {
        if let (slot @ None, ..) = &mut self.clips[self.shown] {
            *slot = world.remove_resource::<ActiveSession>().map(|active| active.session);
        }
        let (session, ticks, battle) = &mut self.clips[index];
        let mut session = session.take().expect("no clip is on show");
        session.skip_to(ticks.start, 0);
        session.pace = Pace::default();
        session.pace.shift(2);
        let viewer = Viewer { player: None, team: None, hides_feelings: true };
        world.insert_resource(OpenSession { session, screen: super::SCREEN, viewer });
        open_session(world);
        world.insert_resource(Overlays::of([], false));
        world.resource_mut::<MapCamera>().centre = middle(*battle);
        // The director sees no feelings either, since a camera that sought them out would give them away.
        let mut director = world.resource_mut::<Director>();
        director.ignores = Some(WITNESS);
        director.take(Shot::Action);
        self.shown = index;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::emotion::Expression::{Calm, Hungry, Hurt};
    use crate::files::Library;
    use crate::gui::app::sight::Sight;
    use crate::gui::{Headless, Opening};
    use crate::runtime::Storage;

    #[test]
    fn both_clips_play_and_no_feeling_shows_in_either() {
        let (folder, mut screening) = (tempfile::tempdir().unwrap(), Screening::new(Pair::make(13).unwrap()));
        let mut window = Headless::new(Library::BUILT_IN, Storage::at(folder.path().into()), Opening::Menu).unwrap();
        let (world, mut hidden) = (window.app.world_mut(), [0; 2]);
        while !screening.has_shown_both() {
            screening.keep_up(world);
            let (viewer, mut session) = (*world.resource::<Viewer>(), world.resource_mut::<ActiveSession>());
            (0..100).for_each(|_| _ = session.step());
            let moved = |sight: Sight| {
                sight
                    .units()
                    .iter()
                    .filter(|it| it.unit.team == JUDGED && !matches!(sight.expression(it), Calm | Hungry | Hurt))
                    .count()
            };
            let sight = Sight::new(&session, viewer);
            assert_eq!(moved(sight), 0);
            hidden[screening.shown] += moved(Sight::new(&session, Viewer { hides_feelings: false, ..viewer }));
        }
        let emotional = screening.pairing.emotional;
        assert!(hidden[emotional] > 0 && hidden[1 - emotional] == 0, "{hidden:?}");
    }
}
