//! A replay's timeline.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Label, Layout, Panel, Rect, RichText, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};

use crate::base::{TICKS_PER_SECOND, Tick, clock_time};
use crate::game::{MomentKind, Playback, SIMULATION};
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::{Dialog, shows_hud};
use crate::gui::app::session::{ActiveSession, Jump};
use crate::gui::widgets::landmarks;
use crate::gui::widgets::theme;

const SKIP: Tick = 30 * TICKS_PER_SECOND;

pub fn plugin(app: &mut App) {
    app.add_systems(Draw, dock.in_set(DrawSet::BottomBars).run_if(shows_hud));
}

pub fn dock(
    session: Res<ActiveSession>,
    mut root: ResMut<RootUi>,
    mut jumps: MessageWriter<Jump>,
    mut dialog: ResMut<NextState<Dialog>>,
) {
    if let Some(playback) = session.playback() {
        theme::docked(Panel::bottom("timeline"), 80.0)
            .show(&mut root, |ui| show(ui, playback, &mut jumps, &mut dialog));
    }
}

fn show(ui: &mut Ui, playback: &Playback, jumps: &mut MessageWriter<Jump>, dialog: &mut NextState<Dialog>) {
    let (replay, now) = (playback.replay(), playback.game().tick());
    track(ui, playback, jumps);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if ui.button("Take over from here").on_hover_text("Play on from this moment, or swap a personality").clicked() {
            dialog.set(Dialog::TakeOver);
        }
        if ui.button("Story").on_hover_text("The turning points of this match").clicked() {
            dialog.set(Dialog::TurningPoints);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            for (label, tick) in [("Start", 0), ("−30 s", now.saturating_sub(SKIP)), ("+30 s", now + SKIP)] {
                jumps.write_batch(ui.button(label).clicked().then_some(Jump { tick, cell: None }));
            }
            ui.label(format!("{} of {}", clock_time(now), clock_time(replay.last_tick())));
            let warning = match playback.drifted_at() {
                Some(tick) => format!("The rules have changed: from {} it picks up at each snapshot", clock_time(tick)),
                None if replay.head().simulation != SIMULATION => {
                    format!("Recorded by release {}; it may play differently", replay.head().release)
                }
                None if ui.available_width() < 130.0 => return,
                None => {
                    for (name, colour) in [("Battle", theme::FRUSTRATION), ("Panic", theme::FEAR), ("Loss", theme::BAD)]
                    {
                        ui.label(RichText::new(name).color(colour).small());
                    }
                    return;
                }
            };
            ui.add(Label::new(RichText::new(warning).color(theme::FRUSTRATION)).truncate());
        });
    });
}

fn track(ui: &mut Ui, playback: &Playback, jumps: &mut MessageWriter<Jump>) {
    let (first, last) = (playback.replay().first_tick(), playback.replay().last_tick());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::CLICK | Sense::DRAG);
    landmarks::mark(ui.ctx(), "Timeline", rect);
    let rail = rect.shrink2(vec2(8.0, 0.0)).with_min_y(rect.bottom() - 11.0).with_max_y(rect.bottom() - 5.0);
    let span = (last - first).max(1) as f32;
    let x_of = |tick: Tick| rail.left() + rail.width() * tick.saturating_sub(first) as f32 / span;
    let held = response
        .interact_pointer_pos()
        .map(|at| first + (((at.x - rail.left()) / rail.width()).clamp(0.0, 1.0) * span) as Tick);
    let knob = x_of(held.unwrap_or(playback.game().tick()));
    ui.painter().rect_filled(rail, 3, theme::CONTROL);
    ui.painter().rect_filled(rail.with_max_x(knob), 3, theme::FAINT);
    ui.painter().circle_filled(pos2(knob, rail.center().y), 7.0, theme::TEXT);
    // Seeking can take a moment, so it waits until the knob is let go.
    jumps.write_batch(
        held.filter(|_| response.clicked() || response.drag_stopped()).map(|tick| Jump { tick, cell: None }),
    );
    for (index, moment) in playback.whole_story().moments.iter().enumerate().filter(|(_, moment)| moment.tick >= first)
    {
        let team = theme::team_name(moment.team);
        let (colour, corners, words) = match moment.kind {
            MomentKind::Battle => (theme::FRUSTRATION, 4, "a battle".to_owned()),
            MomentKind::Panic => (theme::FEAR, 12, format!("{team} panics")),
            MomentKind::Rout(_) => (theme::FEAR, 12, format!("{team} is routed")),
            MomentKind::Loss(kind) => (theme::BAD, 3, format!("{team} loses its {}", kind.name())),
            MomentKind::Beaten => (theme::TEXT, 3, format!("{team} is beaten")),
        };
        let centre = pos2(x_of(moment.tick), rect.top() + 7.0);
        let corner =
            |at: u8| centre + Vec2::angled(std::f32::consts::TAU * (0.25 + f32::from(at) / f32::from(corners))) * 5.5;
        ui.painter().add(Shape::convex_polygon(
            (0..corners).map(corner).collect(),
            colour,
            Stroke::new(1.0, theme::PANEL),
        ));
        let marker = ui.interact(Rect::from_center_size(centre, vec2(9.0, 14.0)), ui.id().with(index), Sense::CLICK);
        if marker.on_hover_text(format!("{}: {words}", clock_time(moment.tick))).clicked() {
            jumps.write(Jump::to_moment(moment.tick, moment.cell));
        }
    }
}
