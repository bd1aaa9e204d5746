//! Advice for a player whose colony starves, idles, loses heart or lies open.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Panel, RichText, Ui, vec2};

use super::minimap;
use super::side_panel::SideUi;
use crate::base::{Cell, EmployerId, TICKS_PER_MINUTE, TICKS_PER_SECOND, TeamId, Tick};
use crate::colony::{AreaKind, Building, BuildingKind, Duty, Errand, Flag, FlagKind, Shortage, UnitKind};
use crate::emotion::{Morale, SPIRIT};
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::screen::Screen;
use crate::gui::app::session::{SessionResources, SessionSet};
use crate::gui::app::sight::{ReadSight, Sight, middle_of};
use crate::gui::input::selection::{Focus, Selection};
use crate::gui::input::tools::{ActiveTool, Tool};
use crate::gui::settings::keys::Control;
use crate::gui::widgets::{theme, words};
use crate::map::Resource;

const PERIOD: Tick = 4 * TICKS_PER_SECOND;
/// A hint that was waved away stays away for this long.
const SNOOZE: Tick = 2 * TICKS_PER_MINUTE;
/// The units that one place in an inn can keep fed.
const UNITS_PER_PLACE: u32 = 5;
/// With fewer plants of a kind than this so near to its buildings, a town is running out.
const FEW_PLANTS: usize = 24;
const FIELD_REACH: u32 = 14;
const LOW_SPIRIT: i32 = 30_000;

#[derive(Resource, Default)]
pub struct Hints {
    next_look: Tick,
    pub shown: Option<Hint>,
    /// The title at the last look. A trouble must be there for two looks, so that no hint flickers.
    noticed: Option<&'static str>,
    snoozed: Vec<(&'static str, Tick)>,
}

#[derive(Clone, Debug)]
pub struct Hint {
    pub title: &'static str,
    text: String,
    remedy: Remedy,
}

#[derive(Clone, Copy, Debug)]
enum Remedy {
    Place(Tool),
    Inspect(EmployerId),
}

pub fn plugin(app: &mut App) {
    app.init_session_resource::<Hints>()
        .add_systems(Update, look_for_trouble.in_set(SessionSet::Observe).run_if(in_state(Screen::MATCH)))
        .add_systems(Draw, dock.in_set(DrawSet::SideBottom).after(minimap::show));
}

fn look_for_trouble(sight: ReadSight, mut hints: ResMut<Hints>) {
    let sight = sight.get();
    let is_guided = sight.game.script().is_some_and(|it| it.script.objectives.iter().any(|it| !it.hint.is_empty()));
    match sight.player.filter(|&team| !is_guided && !sight.session.is_over() && !sight.colony.teams[team].is_townless) {
        Some(team) => hints.observe(sight, team),
        None => hints.shown = None,
    }
}

fn dock(
    sight: ReadSight,
    mut ui: ResMut<SideUi>,
    mut hints: ResMut<Hints>,
    mut active: ResMut<ActiveTool>,
    mut focus: Focus,
) {
    // The card of a building or a flag needs the room, unless the hint is about it.
    let has_room = |hint: &Hint| match (focus.selected.0, hint.remedy) {
        (Some(Selection::Building(selected)), Remedy::Inspect(subject)) => selected == subject,
        (Some(Selection::Building(_) | Selection::Flag(_)), _) => false,
        _ => true,
    };
    if hints.shown.as_ref().is_some_and(has_room) {
        let frame = theme::plate().fill(theme::CARD).stroke((1.0, theme::FRUSTRATION)).outer_margin(vec2(0.0, 4.0));
        let panel = Panel::bottom("hint").resizable(false).show_separator_line(false);
        panel.frame(frame).show(&mut ui, |ui| show(ui, sight.get(), &mut hints, &mut active, &mut focus));
    }
}

/// The most pressing first.
fn troubles(sight: Sight, team: TeamId) -> Vec<Hint> {
    let (rules, own) = (sight.colony.rules, &sight.colony.teams[team]);
    let town: Vec<_> = own.buildings.iter().filter_map(|&id| sight.employer::<Building>(id)).collect();
    let of_kind = |kind| town.iter().filter(move |(_, it)| it.kind == kind);
    let working = |kind| of_kind(kind).filter(|(_, it)| it.works.is_none());
    let units = sight.units().into_iter().map(|it| it.unit).filter(|unit| unit.team == team);
    let errands: Vec<_> = units.filter_map(|it| Some((it.kind, sight.part::<Duty>(it.id)?.errand))).collect();
    let wanting = |kind| errands.iter().filter(|&&(_, errand)| errand == Errand::Want(kind)).count() as u32;
    let idle = |kind| {
        errands.iter().filter(|&&it| matches!(it, (of, Errand::Idle | Errand::GoHome) if of == kind)).count() as u32
    };
    let place = |kind| Remedy::Place(Tool::Build(kind));
    let mut all = Vec::new();
    let mut add = |title, text: &str, remedy| all.push(Hint { title, text: text.to_owned(), remedy });

    let places: u32 = of_kind(BuildingKind::Inn).map(|(_, inn)| u32::from(inn.plan(rules).places)).sum();
    let (hungry, is_building) = (wanting(BuildingKind::Inn), of_kind(BuildingKind::Inn).any(|it| it.1.works.is_some()));
    let bare = working(BuildingKind::Inn).find(|(_, inn)| inn.stock[Resource::Wheat] == 0);
    if places == 0 {
        add("Nowhere to eat", "Build an inn beside wheat, or your units will starve.", place(BuildingKind::Inn));
    } else if let Some((inn, _)) = bare.filter(|_| hungry > 0) {
        let cure = match inn.shortage {
            Some(Shortage::NoSource(_)) => "No wheat is in reach of it. Build another beside a field.",
            _ => "Raise its head count or its priority, so that workers stock it first.",
        };
        add("An inn is out of wheat", cure, Remedy::Inspect(inn.id));
    } else if !is_building && (hungry > 1 || own.tally.units() > places * UNITS_PER_PLACE) {
        let text =
            format!("{} share {places} places at table. Build another inn.", words::counted(own.tally.units(), "unit"));
        add("Too few inns", &text, place(BuildingKind::Inn));
    }
    let (workers, warriors) = (own.tally.count(UnitKind::Worker), own.tally.count(UnitKind::Warrior));
    match working(BuildingKind::Swarm).min_by_key(|(employer, _)| employer.wanted) {
        Some((swarm, building)) => {
            if warriors < workers / 4
                && building.mix[UnitKind::Warrior.place_in_mix()] < building.mix[UnitKind::Worker.place_in_mix()] / 2
                && sight.game.tick() > 4 * TICKS_PER_MINUTE
            {
                let text = "The enemy will come. Raise the warriors in your swarm's ratio.";
                add("Hardly any warriors", text, Remedy::Inspect(swarm.id));
            }
            let idle = idle(UnitKind::Worker);
            if idle >= 4 && idle * 3 >= workers {
                let count = words::counted(idle, "worker");
                // With more hands than it has work for, a higher head count would change nothing.
                if swarm.asks >= swarm.wanted && swarm.wanted < rules.work.most_staff / 2 {
                    let text = format!("{count} have no job. Raise your swarm's head count, and it breeds faster.");
                    add("Idle workers", &text, Remedy::Inspect(swarm.id));
                } else if town.iter().all(|(_, it)| it.works.is_none()) {
                    let text = format!("{count} have no job. Another swarm would employ them, and breed more.");
                    add("Idle workers", &text, place(BuildingKind::Swarm));
                }
            }
        }
        None if of_kind(BuildingKind::Swarm).next().is_none() => {
            add("No swarm", "Nobody is born without one. Build it beside wheat.", place(BuildingKind::Swarm));
        }
        None => {}
    }
    let near_town = |resource| {
        let plants = sight.colony.land.ripe(resource).shared_with(&own.view.known);
        plants.filter(|&cell| town.iter().any(|(_, it)| sight.colony.torus.gap(cell, it.rect) <= FIELD_REACH)).count()
    };
    if own.area(AreaKind::Forbid).is_empty() && sight.game.tick() > TICKS_PER_MINUTE {
        for (resource, title) in
            [(Resource::Wheat, "The wheat is running out"), (Resource::Wood, "The trees are running out")]
        {
            if (1..FEW_PLANTS).contains(&near_town(resource)) {
                let text =
                    "Only standing plants seed new ones. Forbid a few near water, and the rest grow back around them.";
                add(title, text, Remedy::Place(Tool::Paint(AreaKind::Forbid)));
            }
        }
    }
    let own_units = || sight.units().into_iter().filter(|it| it.unit.team == team);
    let spirit = sight.game.personality(team).units.named(SPIRIT);
    let dispirited =
        spirit.map_or(0, |spirit| own_units().filter(|it| spirit.level(it.levels()) < LOW_SPIRIT).count() as u32);
    let shaken =
        own_units().filter(|it| sight.part::<Morale>(it.unit.id).is_some_and(|it| it.is_shaken)).count() as u32;
    if own.alarms.is_empty() && shaken >= 4.max(warriors / 3) {
        add(
            "A shaken army",
            "Routed warriors break sooner until they have eaten. A banquet mends them at once.",
            Remedy::Place(Tool::Banquet),
        );
    } else if own.alarms.is_empty() && dispirited >= 4.max(own.tally.units() / 4) {
        add(
            "Spirits are low",
            "They work and fight badly, and will soon strike. Stop driving them, or hold a banquet.",
            Remedy::Place(Tool::Banquet),
        );
    }
    let is_haunted =
        |&cell: &Cell| own.view.town.get(cell) && own.shunned.iter().any(|&it| sight.colony.torus.gap(cell, it) == 0);
    if own.alarms.is_empty() && own.graves.iter().any(is_haunted) && of_kind(BuildingKind::Cairn).next().is_none() {
        add(
            "Dread in your town",
            "Workers shun the dark ground where friends fell. A cairn there brings them back.",
            place(BuildingKind::Cairn),
        );
    }
    if wanting(BuildingKind::Hospital) > 1 && of_kind(BuildingKind::Hospital).next().is_none() {
        add("Wounded units", "They will not work or fight until a hospital heals them.", place(BuildingKind::Hospital));
    }
    if warriors >= 6 && of_kind(BuildingKind::Barracks).next().is_none() {
        add("Untrained warriors", "Idle warriors learn to hit harder at a barracks.", place(BuildingKind::Barracks));
    }
    let mut flags = own.flags.iter().filter_map(|&id| sight.employer::<Flag>(id));
    if idle(UnitKind::Warrior) >= 15 && flags.all(|(_, flag)| flag.kind != FlagKind::War) {
        let text = "Plant a war flag, raise its head count, and drag it to the enemy's town.";
        add("An idle army", text, Remedy::Place(Tool::Flag(FlagKind::War)));
    }
    all
}

impl Hints {
    fn observe(&mut self, sight: Sight, team: TeamId) {
        let now = sight.game.tick();
        if now < self.next_look {
            return;
        }
        self.next_look = now + PERIOD;
        self.snoozed.retain(|&(_, until)| now < until);
        let mut troubles = troubles(sight, team);
        troubles.retain(|hint| self.snoozed.iter().all(|&(title, _)| title != hint.title));
        let noticed = std::mem::replace(&mut self.noticed, troubles.first().map(|hint| hint.title));
        let shown = self.shown.as_ref().map(|hint| hint.title);
        self.shown = troubles.into_iter().find(|hint| [noticed, shown].contains(&Some(hint.title)));
        if let Some(hint) = self.shown.as_ref().filter(|hint| shown != Some(hint.title)) {
            debug!("hint: {}", hint.title);
        }
    }
}

fn show(ui: &mut Ui, sight: Sight, hints: &mut Hints, active: &mut ActiveTool, focus: &mut Focus) {
    let Some(Hint { title, text, remedy }) = hints.shown.clone() else { return };
    ui.label(RichText::new(title).color(theme::FRUSTRATION).size(15.0));
    ui.label(RichText::new(text).size(13.0));
    ui.horizontal(|ui| {
        let label = match remedy {
            Remedy::Place(Tool::Banquet) => Control::Banquet.label(ui.ctx(), "Hold one"),
            Remedy::Place(tool) => tool.control().label(ui.ctx(), "Place one"),
            Remedy::Inspect(_) => "Show me".to_owned(),
        };
        if ui.add(Button::new(label).fill(theme::ACCENT)).clicked() {
            match remedy {
                Remedy::Place(tool) => active.tool = Some(tool),
                Remedy::Inspect(id) => {
                    if let Some((_, building)) = sight.employer::<Building>(id) {
                        (focus.selected.0, focus.camera.centre) =
                            (Some(Selection::Building(id)), middle_of(building.rect));
                    }
                }
            }
        }
        if ui.button("Not now").clicked() {
            hints.snoozed.push((title, sight.game.tick() + SNOOZE));
            hints.shown = None;
        }
    });
}
