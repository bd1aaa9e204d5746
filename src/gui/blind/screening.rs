//! Playing a pair of clips with every sign of feeling hidden.

use bevy_egui::egui::Ui;

use super::clips::{Clip, Draw, Pair, WITNESS};
use crate::emotion::{Arousal, Decision, Fear, Frustration};
use crate::game::Match;
use crate::gui::atlas::Atlas;
use crate::gui::camera::middle;
use crate::gui::desk::Desk;
use crate::gui::director::Shot;
use crate::gui::look::Look;
use crate::gui::sight::{Creature, Sight};
use crate::gui::world::ground::Relief;
use crate::gui::{Overlays, world};

/// The cells from the top of the view to the bottom.
const VIEW_HEIGHT: f32 = 19.0;

pub struct Screening {
    pair: Pair,
    shown: usize,
    has_ended: [bool; 2],
    desk: Desk,
    relief: Relief,
}

/// The feelings that every unit is drawn with.
#[derive(Default)]
struct Mask(Fear, Frustration, Arousal, Decision);

impl Mask {
    fn over<'a>(&'a self, sight: Sight<'a>) -> Vec<Creature<'a>> {
        let Self(fear, frustration, arousal, decision) = self;
        sight.creatures().into_iter().map(|it| Creature { fear, frustration, arousal, decision, ..it }).collect()
    }
}

fn desk_for(clip: &Clip) -> Desk {
    let mut desk = Desk::new(clip.playback.game(), None);
    (desk.viewer, desk.overlays) = (Some(WITNESS), Overlays::of(false, false, false));
    desk.camera.centre = middle(clip.battle);
    desk.director.take(Shot::Action);
    desk.pace.shift(1);
    desk
}

impl Screening {
    pub(super) fn new(pair: Pair) -> Self {
        let colony = pair.clips[0].playback.game().colony();
        let relief = Relief::new(colony.torus, |cell| colony.land.terrain(cell));
        Self { desk: desk_for(&pair.clips[0]), relief, pair, shown: 0, has_ended: [false; 2] }
    }

    pub fn stage(&self) -> (&Match, &Desk, &Relief) {
        (self.pair.clips[self.shown].playback.game(), &self.desk, &self.relief)
    }

    pub(super) fn draw(&self) -> Draw {
        self.pair.draw
    }

    pub(super) fn shown(&self) -> usize {
        self.shown
    }

    pub(super) fn progress(&self, clip: usize) -> f32 {
        self.pair.clips[clip].progress()
    }

    pub(super) fn has_shown_both(&self) -> bool {
        self.has_ended == [true; 2]
    }

    /// From its start.
    pub(super) fn play(&mut self, index: usize) {
        let (clip, view) = (&mut self.pair.clips[index], self.desk.camera.view);
        clip.playback.seek(clip.first).expect("the replay was made in memory, and has been there before");
        (self.shown, self.desk) = (index, desk_for(clip));
        self.desk.camera.view = view;
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        let playback = &mut self.pair.clips[self.shown].playback;
        if !playback.is_over() {
            self.desk.pace.earn(seconds);
            while !playback.is_over() && self.desk.pace.take_tick() && playback.step().is_ok() {
                let sight = self.desk.sight(playback.game());
                self.desk.effects.observe(sight);
            }
            return;
        }
        self.has_ended[self.shown] = true;
        if !self.has_shown_both() {
            self.play(1 - self.shown);
        }
    }

    pub(super) fn show(&mut self, ui: &Ui, atlas: &Atlas) {
        let (desk, view, mask) = (&mut self.desk, ui.available_rect_before_wrap(), Mask::default());
        (desk.camera.view, desk.camera.zoom) = (view, (view.height() / VIEW_HEIGHT).max(16.0));
        let sight = desk.sight(self.pair.clips[self.shown].playback.game());
        // The director sees the masks too, since a camera that sought out feelings would give them away.
        let creatures = mask.over(sight);
        let judged: Vec<_> = creatures.iter().copied().filter(|it| it.unit.team != WITNESS).collect();
        let (seconds, cuts) = (ui.input(|input| input.unstable_dt.min(0.25)), Look::of(ui.ctx()).reduced_motion);
        desk.director.steer(&mut desk.camera, sight, &judged, seconds, cuts);
        world::draw(&ui.painter_at(view), atlas, sight, &creatures, desk);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::TeamId;
    use crate::emotion::Expression::{Calm, Hungry, Hurt};

    #[test]
    fn both_clips_play_and_no_feeling_shows_in_either() {
        let (mut screening, mask) = (Screening::new(Pair::make(14).unwrap()), Mask::default());
        let mut hidden = [0; 2];
        while !screening.has_shown_both() {
            screening.advance(0.2);
            let (game, desk, _) = screening.stage();
            let sight = desk.sight(game);
            let is_plain = |it: &Creature| matches!(sight.expression(it), Calm | Hungry | Hurt);
            assert!(mask.over(sight).iter().all(is_plain) && !sight.is_privy_to(TeamId(1)));
            hidden[screening.shown()] += sight.creatures().iter().filter(|it| !is_plain(it)).count();
        }
        let emotional = screening.draw().emotional;
        assert!(hidden[emotional] > 0 && hidden[1 - emotional] == 0, "{hidden:?}");
    }
}
