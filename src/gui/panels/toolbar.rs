//! The player's tools: buildings, flags, areas and the rally.

use bevy_egui::egui::{Align2, FontId, Rect, Sense, Ui, pos2, vec2};

use crate::base::{TICKS_PER_SECOND, TeamId};
use crate::colony::Rules;
use crate::emotion::Rallies;
use crate::gui::atlas::Atlas;
use crate::gui::desk::{Desk, Tool};
use crate::gui::keys::{Control, tools};
use crate::gui::landmarks::Marked;
use crate::gui::sight::Sight;
use crate::gui::{theme, words, world};

const GAP: f32 = 3.0;
const GROUP_GAP: f32 = 7.0;
/// A narrower button leaves its name to the tooltip.
const LABELLED_WIDTH: f32 = 48.0;

impl Tool {
    pub fn art(self) -> String {
        match self {
            Self::Build(kind) => world::art_of(kind, 1),
            Self::Flag(kind) => ["flags/war", "flags/explore", "flags/clear"][kind as usize].to_owned(),
            Self::Paint(kind) => ["areas/forbid", "areas/guard", "areas/clear"][kind as usize].to_owned(),
            Self::Rally => "signs/rally".to_owned(),
        }
    }

    fn label(self) -> String {
        words::capitalised(match self {
            Self::Build(kind) => kind.name(),
            Self::Flag(kind) => ["war flag", "explore", "clear"][kind as usize],
            Self::Paint(kind) => ["forbid", "guard", "weed"][kind as usize],
            Self::Rally => "rally",
        })
    }

    /// Its full name, and what it does.
    fn about(self, rules: &Rules) -> (&'static str, String) {
        match self {
            Self::Build(kind) => {
                let cost = words::loads(rules.level(kind, 1).cost.stock());
                (kind.name(), format!("{}\nCosts {cost}. Hold Shift to place several.", words::building_purpose(kind)))
            }
            Self::Flag(kind) => (kind.name(), words::flag_purpose(kind).to_owned()),
            Self::Paint(kind) => (kind.name(), words::area_purpose(kind).to_owned()),
            Self::Rally => {
                let [lasts, cooldown] = [rules.rally.lasts, rules.rally.cooldown].map(|ticks| ticks / TICKS_PER_SECOND);
                ("rally", format!("Steadies your units around a point for {lasts} s. Ready again after {cooldown} s."))
            }
        }
    }
}

pub fn show(ui: &mut Ui, sight: Sight, team: TeamId, desk: &mut Desk, atlas: &Atlas) {
    let (room, count) = (ui.available_rect_before_wrap(), tools().count() as f32);
    let width = ((room.width() - 3.0 * GROUP_GAP + GAP) / count - GAP).min(84.0);
    let (mut left, mut group) = (room.left(), None);
    for tool in tools() {
        let (control, key) = (Control::of_tool(tool), Control::of_tool(tool).key_name(ui.ctx()));
        if group.replace(std::mem::discriminant(&tool)).is_some_and(|last| last != std::mem::discriminant(&tool)) {
            left += GROUP_GAP;
        }
        let rect = Rect::from_min_size(pos2(left, room.top()), vec2(width, room.height()));
        left += width + GAP;
        let response = ui.allocate_rect(rect, Sense::CLICK).marked(control.words());
        let fill = if desk.tool == Some(tool) {
            theme::ACCENT
        } else if response.hovered() {
            theme::CONTROL
        } else {
            theme::CARD
        };
        let painter = &ui.painter_at(rect);
        painter.rect_filled(rect, 6, fill);
        let icon = Rect::from_center_size(rect.center() - vec2(0.0, 5.0), vec2(width.min(38.0) - 4.0, 38.0));
        atlas.icon(painter, &tool.art(), icon, theme::team_colour(team));
        let wait = sight.game.world().resource::<Rallies>()[team].ready_at.saturating_sub(sight.game.tick());
        let label = if tool == Tool::Rally && wait > 0 {
            let share = (wait as f32 / sight.colony.rules.rally.cooldown.max(1) as f32).min(1.0);
            painter.rect_filled(
                rect.with_min_y(rect.bottom() - share * rect.height()),
                6,
                theme::WELL.gamma_multiply(0.8),
            );
            format!("{} s", wait.div_ceil(TICKS_PER_SECOND))
        } else if width < LABELLED_WIDTH {
            String::new()
        } else {
            tool.label()
        };
        painter.text(
            rect.center_bottom() - vec2(0.0, 2.0),
            Align2::CENTER_BOTTOM,
            label,
            FontId::proportional(11.0),
            theme::TEXT,
        );
        painter.text(
            rect.right_top() + vec2(-4.0, 2.0),
            Align2::RIGHT_TOP,
            key,
            FontId::proportional(11.0),
            theme::FAINT,
        );
        let response = response.on_hover_ui(|ui| {
            let (name, about) = tool.about(sight.colony.rules);
            ui.strong(format!("{} ({})", words::capitalised(name), key));
            ui.label(about);
        });
        if response.clicked() {
            desk.toggle_tool(tool);
        }
    }
}
