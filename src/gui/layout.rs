//! The panels round a match's map, and how they fold in a cramped window.

use bevy_egui::egui::{Panel, Ui, vec2};

use super::atlas::Atlas;
use super::desk::Desk;
use super::feed::Feed;
use super::panels::minimap::Minimap;
use super::panels::{self, booth, champion, commander, timeline, toolbar, top_bar};
use super::settings::is_cramped;
use super::sight::{Creature, Sight};
use super::{hints, landmarks, theme};

pub const TOP_BAR: f32 = 40.0;

pub fn bar(panel: Panel, size: f32) -> Panel {
    panel.exact_size(size).resizable(false).show_separator_line(false).frame(theme::bar())
}

pub struct Layout<'a> {
    pub feed: &'a Feed,
    pub sight: Sight<'a>,
    pub creatures: &'a [Creature<'a>],
    pub atlas: &'a Atlas,
    pub has_studio: bool,
}

impl Layout<'_> {
    pub fn show(&self, ui: &mut Ui, desk: &mut Desk, minimap: &mut Minimap) {
        let (sight, is_cramped) = (self.sight, is_cramped(ui.ctx()));
        bar(Panel::top("top"), TOP_BAR)
            .frame(theme::bar().inner_margin(vec2(8.0, 4.0)))
            .show(ui, |ui| top_bar::show(ui, sight, self.creatures, desk));
        let reads_a_mind = champion::selected(sight, desk).is_some() || desk.commander.is_some();
        // Where there is room for only one column, the studio comes first, and then a mind.
        if !is_cramped || !self.has_studio {
            bar(Panel::right("side"), 300.0).show(ui, |ui| match is_cramped && reads_a_mind {
                true => self.mind(ui, desk, true),
                false => self.side(ui, desk, minimap),
            });
        }
        if let Feed::Replay(playback) = self.feed {
            bar(Panel::bottom("timeline"), 80.0).show(ui, |ui| timeline::show(ui, playback, desk));
        }
        match desk.player {
            Some(team) => {
                bar(Panel::bottom("tools"), 80.0).show(ui, |ui| toolbar::show(ui, sight, team, desk, self.atlas))
            }
            None => bar(Panel::bottom("booth"), 71.0).show(ui, |ui| booth::show(ui, sight, desk)),
        };
        if reads_a_mind && !is_cramped {
            bar(Panel::right("mind"), 290.0).show(ui, |ui| self.mind(ui, desk, false));
        }
    }

    fn side(&self, ui: &mut Ui, desk: &mut Desk, minimap: &mut Minimap) {
        let height = (ui.available_height() * 0.27).clamp(110.0, 284.0).round();
        bar(Panel::bottom("minimap"), height).frame(theme::bar().inner_margin(2)).show(ui, |ui| {
            landmarks::mark(ui.ctx(), "Minimap", ui.available_rect_before_wrap());
            minimap.show(ui, self.sight, self.creatures, desk);
        });
        if desk.hints.shown.is_some() && desk.player.is_some() {
            let frame = theme::plate().fill(theme::CARD).stroke((1.0, theme::FRUSTRATION)).outer_margin(vec2(0.0, 4.0));
            let panel = Panel::bottom("hint").resizable(false).show_separator_line(false);
            panel.frame(frame).show(ui, |ui| hints::show(ui, self.sight, desk));
        }
        panels::side(ui, self.sight, self.creatures, desk, self.atlas);
    }

    /// A champion and a commander share one place, or little of the map would be left.
    fn mind(&self, ui: &mut Ui, desk: &mut Desk, is_alone: bool) {
        if let Some((champion, _)) = champion::selected(self.sight, desk) {
            champion::show(ui, self.sight, champion, is_alone.then_some(desk), self.atlas);
        } else if let Some(team) = desk.commander {
            commander::show(ui, self.sight, team, desk, self.atlas);
        }
    }
}
