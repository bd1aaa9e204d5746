//! The player's tools: buildings, flags and areas, and above them the levers.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, FontId, Frame, Margin, Panel, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use crate::base::{TICKS_PER_SECOND, TeamId};
use crate::colony::{AreaKind, FlagKind};
use crate::emotion::{Levers, Muster};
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
/// The ticks to wait that darken the whole of a button.
const LONG_WAIT: f32 = 1500.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Draw, dock.in_set(DrawSet::BottomBars).run_if(shows_hud));
}

pub fn dock(sight: ReadSight, atlas: Res<Atlas>, mut root: ResMut<RootUi>, mut active: ResMut<ActiveTool>) {
    if let Some(team) = sight.get().player {
        let bar = theme::docked(Panel::bottom("tools"), 70.0)
            .frame(theme::bar().inner_margin(Margin { top: 0, ..Margin::same(8) }));
        let tools: Vec<_> = Tool::allowed(sight.get().game).filter(|tool| !Tool::LEVERS.contains(tool)).collect();
        bar.show(&mut root, |ui| show(ui, sight.get(), team, (&tools, &mut active), &atlas));
    }
}

/// At the left of whatever bar it is called in.
pub fn levers(ui: &mut Ui, sight: Sight, active: &mut ActiveTool, atlas: &Atlas) {
    let tools: Vec<_> = Tool::allowed(sight.game).filter(|tool| Tool::LEVERS.contains(tool)).collect();
    let width = tools.len() as f32 * (ui.available_height() + 2.0 * GAP) + GROUP_GAP;
    if let Some(team) = sight.player {
        let panel = theme::docked(Panel::left("levers"), width)
            .frame(Frame::new().inner_margin(Margin { right: 8, ..Margin::ZERO }));
        panel.show(ui, |ui| show(ui, sight, team, (&tools, active), atlas));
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
            Self::Horn => "horn",
            Self::Drive => "drive",
            Self::Banquet => "banquet",
            Self::Taunt => "taunt",
            Self::Ask(act) => act.words(),
        })
    }

    /// Its full name, and what it does.
    fn about(self, sight: Sight, team: TeamId) -> (&'static str, String) {
        let (rules, world, seconds) = (sight.colony.rules, sight.game.world(), |ticks| ticks / TICKS_PER_SECOND);
        let force =
            self.lever_kind().map_or(0, |kind| world.resource::<Levers>()[team].freshness(kind, sight.colony).0 / 10);
        match self {
            Self::Build(kind) => {
                let cost = words::loads(rules.level(kind, 1).cost.stock());
                (kind.name(), format!("{}\nCosts {cost}. Hold Shift to place several.", words::building_purpose(kind)))
            }
            Self::Flag(kind) => (kind.name(), words::flag_purpose(kind).to_owned()),
            Self::Paint(kind) => (kind.name(), words::area_purpose(kind).to_owned()),
            Self::Ask(act) => (act.words(), String::new()),
            Self::Rally => (
                "rally",
                format!(
                    "Click on a wavering or broken group: it turns, and stands for {} s. It is stronger near your champion.\n\
                 Costs them spirit and food. Ready again after {} s.",
                    seconds(rules.rally.lasts),
                    seconds(rules.rally.cooldown)
                ),
            ),
            Self::Horn => (
                "war horn",
                format!(
                    "Click among your warriors: enemies around them are frightened for {} s, the more for a large army. \
                 Use it when their banner wavers.\nThe enemy sees your army, and fears each blast less than the last. \
                 The next has {force}% of full force.",
                    seconds(rules.levers.horn_lasts)
                ),
            ),
            Self::Drive => (
                "drive",
                format!(
                    "Click a building or a site: its workers hurry by {}%, until you click it again.\n\
                 Costs their spirit. With none left, they strike.",
                    rules.levers.drive_haste.0 / 10 - 100
                ),
            ),
            Self::Banquet => (
                "banquet",
                format!(
                    "Restores the spirit of all who are in town, and of the shaken. In high spirits they work and fight better.\n\
                 Costs {} wheat, and {} s of work.",
                    Muster::new(world, team).banquet_price(),
                    seconds(rules.levers.banquet_lasts)
                ),
            ),
            Self::Taunt => (
                "taunt",
                format!(
                    "Angers the enemy's commander and warriors, who then attack rashly and follow a feint.\n\
                 They also hit harder. It stings most if you have the more warriors and kills, and less each time. \
                 The next has {force}% of full force."
                ),
            ),
        }
    }
}

fn show(ui: &mut Ui, sight: Sight, team: TeamId, (tools, active): (&[Tool], &mut ActiveTool), atlas: &Atlas) {
    let group_of = |tool: &Tool| (!Tool::LEVERS.contains(tool)).then(|| std::mem::discriminant(tool));
    let (room, gaps) =
        (ui.available_rect_before_wrap(), tools.chunk_by(|a, b| group_of(a) == group_of(b)).skip(1).count());
    let width = ((room.width() - gaps as f32 * GROUP_GAP + GAP) / tools.len() as f32 - GAP).min(84.0);
    let (mut left, mut group) = (room.left(), None);
    for &tool in tools {
        let (control, key) = (tool.control(), tool.control().key_name(ui.ctx()));
        if group.replace(group_of(&tool)).is_some_and(|last| last != group_of(&tool)) {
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
        let icon = Rect::from_center_size(
            rect.center() - vec2(0.0, 5.0),
            vec2(width.min(38.0) - 4.0, (room.height() - 21.0).clamp(22.0, 38.0)),
        );
        atlas.icon(painter, &tool.art(), icon, theme::team_colour(team));
        let call = tool.lever_kind().and_then(|kind| sight.game.world().resource::<Levers>()[team].call(kind));
        let wait = call.map_or(0, |call| call.ready_at.saturating_sub(sight.game.tick()));
        let label = if wait > 0 {
            let share = (wait as f32 / LONG_WAIT).min(1.0);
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
            let (name, about) = tool.about(sight, team);
            ui.strong(format!("{} ({})", words::capitalised(name), key));
            ui.label(about);
        });
        if response.clicked() {
            active.toggle(tool);
        }
    }
}
