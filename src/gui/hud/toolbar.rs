//! The player's tools: buildings, flags, areas and the rally.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, FontId, Margin, Panel, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use crate::base::{TICKS_PER_SECOND, TeamId};
use crate::colony::{AreaKind, FlagKind, Rules};
use crate::emotion::Rallies;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::shows_hud;
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::input::tools::{ActiveTool, Tool};
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::{theme, words};

const GAP: f32 = 3.0;
const GROUP_GAP: f32 = 7.0;
/// A narrower button leaves its name to the tooltip.
const LABELLED_WIDTH: f32 = 48.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Draw, dock.in_set(DrawSet::BottomBars).run_if(shows_hud));
}

pub fn dock(sight: ReadSight, atlas: Res<Atlas>, mut root: ResMut<RootUi>, mut active: ResMut<ActiveTool>) {
    if let Some(team) = sight.get().player {
        let bar = theme::docked(Panel::bottom("tools"), 70.0)
            .frame(theme::bar().inner_margin(Margin { top: 0, ..Margin::same(8) }));
        bar.show(&mut root, |ui| show(ui, sight.get(), team, &mut active, &atlas));
    }
}

impl Tool {
    fn label(self) -> String {
        words::capitalised(match self {
            Self::Build(kind) => kind.name(),
            Self::Flag(FlagKind::War) => "war flag",
            Self::Flag(FlagKind::Explore) => "explore",
            Self::Flag(FlagKind::Clear) => "clear",

            Self::Paint(AreaKind::Forbid) => "forbid",
            Self::Paint(AreaKind::Guard) => "guard",
            Self::Paint(AreaKind::Clear) => "weed",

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

fn show(ui: &mut Ui, sight: Sight, team: TeamId, active: &mut ActiveTool, atlas: &Atlas) {
    let (room, count) = (ui.available_rect_before_wrap(), Tool::allowed(sight.game).count() as f32);
    let width = ((room.width() - 3.0 * GROUP_GAP + GAP) / count - GAP).min(84.0);
    let (mut left, mut group) = (room.left(), None);
    for tool in Tool::allowed(sight.game) {
        let (control, key) = (tool.control(), tool.control().key_name(ui.ctx()));
        if group.replace(std::mem::discriminant(&tool)).is_some_and(|last| last != std::mem::discriminant(&tool)) {
            left += GROUP_GAP;
        }
        let rect = Rect::from_min_size(pos2(left, room.top()), vec2(width, room.height()));
        left += width + GAP;
        let response = ui.allocate_rect(rect, Sense::CLICK).marked(control.words());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, control.words()));
        let fill = if active.tool == Some(tool) {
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
            active.toggle(tool);
        }
    }
}
