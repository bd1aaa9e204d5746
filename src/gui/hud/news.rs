//! One list of alerts, chat and commentary, in order of time. It is docked, so it never covers the map.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Color32, FontId, Label, ScrollArea, Sense, TextFormat, Ui};

use crate::base::{Cell, TICKS_PER_SECOND, TeamId, Tick, clock_time};
use crate::game::Match;
use crate::gui::app::session::SessionResources;
use crate::gui::app::sight::middle;
use crate::gui::camera::map_camera::MapCamera;
use crate::gui::widgets::{theme, words};

const MOST_KEPT: usize = 80;
/// The same alarm within this long joins the first, and is ringed on the minimap for as long.
const ALARM_LIFE: Tick = 20 * TICKS_PER_SECOND;

/// Oldest first.
#[derive(Resource, Default, Deref)]
pub struct News(VecDeque<NewsItem>);

#[derive(Clone, Debug)]
pub struct NewsItem {
    pub tick: Tick,
    /// With their colour.
    pub speaker: Option<(String, Color32)>,
    pub text: String,
    pub colour: Color32,
    pub cell: Option<Cell>,
    /// For an alarm: the tick at which it was last raised, and how many it stands for.
    alarm: Option<(Tick, u32)>,
}

impl NewsItem {
    pub fn new(tick: Tick, text: String, colour: Color32, cell: Option<Cell>) -> Self {
        Self { tick, speaker: None, text, colour, cell, alarm: None }
    }

    pub fn said(game: &Match, message: &crate::commander::emotions::Message, player: Option<TeamId>) -> Self {
        let speaker = Some((words::speaker(game, message.team, player), theme::team_colour(message.team)));
        Self { speaker, ..Self::new(message.tick, message.text.clone(), theme::TEXT, None) }
    }

    pub fn label(&self, opacity: f32) -> Label {
        let mut job = LayoutJob::default();
        let mut write = |text: &str, colour: Color32| {
            job.append(text, 0.0, TextFormat::simple(FontId::proportional(14.0), colour.gamma_multiply(opacity)))
        };
        write(&format!("{}  ", clock_time(self.tick)), theme::FAINT);
        self.speaker.iter().for_each(|(name, colour)| write(&format!("{name}: "), *colour));
        write(&self.text, self.colour);
        if let Some((_, count @ 2..)) = self.alarm {
            write(&format!(" (×{count})"), self.colour);
        }
        Label::new(job).wrap()
    }
}

impl News {
    pub fn post(&mut self, item: NewsItem) {
        self.0.insert(self.0.partition_point(|other| other.tick <= item.tick), item);
        self.0.drain(..self.0.len().saturating_sub(MOST_KEPT));
    }

    /// If it `counts`, the line says how many times it was raised.
    pub fn raise(&mut self, item: NewsItem, counts: bool) {
        let mut recent = self.0.iter_mut().rev().take_while(|it| item.tick < it.tick + ALARM_LIFE);
        match recent.find(|it| it.text == item.text) {
            Some(NewsItem { cell, alarm: Some((last, count)), .. }) => {
                (*cell, *last, *count) = (item.cell, item.tick, *count + u32::from(counts))
            }
            _ => self.post(NewsItem { alarm: Some((item.tick, 1)), ..item }),
        }
    }

    /// Where those of the last few seconds were raised.
    pub fn alarms(&self, now: Tick) -> impl Iterator<Item = (Cell, Color32)> {
        let fresh = self.0.iter().filter(move |it| it.alarm.is_some_and(|(last, _)| now < last + ALARM_LIFE));
        fresh.filter_map(|it| Some((it.cell?, it.colour)))
    }

    /// Newest first.
    pub fn show(&self, ui: &mut Ui, when_empty: &str, camera: &mut MapCamera) {
        ui.spacing_mut().item_spacing.y = 1.0;
        if self.is_empty() {
            ui.label(theme::faint(when_empty));
        }
        ScrollArea::vertical().id_salt("news").auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            for (age, item) in self.iter().rev().enumerate() {
                // Laying out the rest would be wasted, until it is scrolled to.
                if ui.cursor().top() > ui.clip_rect().bottom() + 100.0 {
                    break;
                }
                let line = ui.add(item.label(if age == 0 { 1.0 } else { 0.75 }).sense(Sense::CLICK));
                if let Some(cell) = item.cell.filter(|_| line.on_hover_text("Go there").clicked()) {
                    camera.centre = middle(cell);
                }
            }
        });
    }
}

pub fn plugin(app: &mut App) {
    app.init_scene_resource::<News>();
}
