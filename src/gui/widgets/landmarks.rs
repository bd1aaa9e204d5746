//! Where controls are on screen, by name, so that a hint can point at them and a test can click them.

use bevy::log::debug;
use bevy_egui::egui::{Context, Id, Rect, Response};

/// A control takes clicks only from the frame after it is first drawn.
const SETTLED: u64 = 2;

#[derive(Clone, Copy)]
struct Landmark {
    rect: Rect,
    /// The frames in which it was first and last drawn there.
    frames: (u64, u64),
}

pub trait Marked {
    fn marked(self, name: &str) -> Self;
}

impl Marked for Response {
    fn marked(self, name: &str) -> Self {
        mark(&self.ctx, name, self.rect);
        self
    }
}

fn fresh(context: &Context, name: &str) -> Option<Landmark> {
    let (now, landmark) = (context.cumulative_frame_nr(), context.data(|data| data.get_temp(Id::new(name))));
    landmark.filter(|it: &Landmark| it.frames.1 + 1 >= now)
}

/// Logs its middle, in pixels, once it has settled in a new place.
pub fn mark(context: &Context, name: &str, rect: Rect) {
    let now = context.cumulative_frame_nr();
    let (since, last) = fresh(context, name).filter(|it| it.rect == rect).map_or((now, now), |it| it.frames);
    if now == since + SETTLED && last < now {
        let middle = rect.center() * context.pixels_per_point();
        debug!("`{name}` is at {:.0} {:.0}", middle.x, middle.y);
    }
    context.data_mut(|data| data.insert_temp(Id::new(name), Landmark { rect, frames: (since, now) }));
}

/// If it is on screen.
pub fn find(context: &Context, name: &str) -> Option<Rect> {
    fresh(context, name).map(|it| it.rect)
}
