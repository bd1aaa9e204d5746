//! The clocks that drawing goes by, and the fade between the close view and the strategic map.

use bevy::prelude::*;

use crate::base::TICKS_PER_SECOND;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::session::SessionResources;
use crate::gui::app::sight::ReadSight;
use crate::gui::camera::map_area::map_is_shown;
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::settings::look::Look;

/// In seconds.
const FADE: f32 = 0.25;
/// No sprite is drawn below this closeness of the camera's, however fast the wheel turns.
const LAST_DETAIL: f32 = 0.7;

#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Tempo {
    /// Counts from 1.
    pub frame: u32,
    /// Real seconds in which the match has run. Idle motion goes by it, and so is as calm at any speed.
    pub clock: f32,
    /// Real seconds since the last frame.
    pub seconds: f32,
    /// Seconds of the match since the last frame.
    pub played: f32,
    /// 1, or 0 with reduced motion. It scales every bob, sway and shake.
    pub liveliness: f32,
    /// From 0 on the strategic map to 1 close up.
    pub detail: f32,
    /// The real time and the match's time at the last frame.
    last: Option<(f64, f32)>,
}

pub fn plugin(app: &mut App) {
    app.init_scene_resource::<Tempo>()
        .configure_sets(Draw, (DrawSet::Views, DrawSet::Physics, DrawSet::Paint).run_if(map_is_shown))
        .add_systems(Draw, keep_time.in_set(DrawSet::Views));
}

pub fn keep_time(root: Res<RootUi>, sight: ReadSight, camera: Res<MapCamera>, mut tempo: ResMut<Tempo>) {
    tempo.advance(root.input(|input| input.time), sight.get().now, camera.closeness(), Look::of(root.ctx()));
}

impl Tempo {
    /// `time` is real, in seconds, and `now` is in ticks.
    pub fn advance(&mut self, time: f64, now: f32, closeness: f32, look: Look) {
        let wanted = f32::from(closeness >= 1.0);
        let (time_before, before) = self.last.replace((time, now)).unwrap_or_else(|| {
            self.detail = wanted;
            (time, now)
        });
        self.frame += 1;
        self.seconds = ((time - time_before) as f32).clamp(0.0, 0.25);
        self.played = (now - before).max(0.0) / TICKS_PER_SECOND as f32;
        self.liveliness = f32::from(!look.reduced_motion);
        if self.played > 0.0 {
            self.clock += self.seconds * self.liveliness;
        }
        let most = ((closeness - LAST_DETAIL) / (1.0 - LAST_DETAIL)).clamp(0.0, 1.0);
        self.detail = self.approach(self.detail, wanted, FADE).min(most);
    }

    /// Moves a value toward `target`, at a pace that goes from 0 to 1 in `seconds`. Reduced motion cuts to it.
    #[inline]
    pub fn approach(&self, value: f32, target: f32, seconds: f32) -> f32 {
        let step = self.seconds / seconds;
        if self.liveliness == 0.0 || (target - value).abs() <= step {
            target
        } else {
            value + step.copysign(target - value)
        }
    }
}

/// From 0 to 1, a little too far, and back.
#[inline]
pub fn spring_in(share: f32) -> f32 {
    let left = share - 1.0;
    1.0 + left * left * (2.7 * left + 1.7)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_out_fades_to_the_strategic_map_and_never_rests_half_way() {
        let mut tempo = Tempo::default();
        tempo.advance(0.0, 0.0, 2.0, Look::default());
        let mut detail_at = |frame: u32| {
            tempo.advance(f64::from(frame) / 60.0, 0.0, 0.99, Look::default());
            tempo.detail
        };
        let details: Vec<f32> = (1..30).map(&mut detail_at).collect();
        assert!(details[0] > 0.9 && details.windows(2).all(|pair| (0.0..0.1).contains(&(pair[0] - pair[1]))));
        assert_eq!(details.last(), Some(&0.0));
    }
}
