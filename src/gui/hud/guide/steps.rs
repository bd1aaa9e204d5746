//! What each step of the guide asks for, and when that has been done.

use bevy_egui::egui::{Context, Vec2, vec2};

use super::pointer::Target;
use super::{Controls, Cue, Guide, PLAYER, outpost};
use crate::base::{Cell, Rect};
use crate::colony::{AreaKind, Building, BuildingKind, Employer, Flag, FlagKind, FlagStance, UnitKind};
use crate::emotion::{FULL, LeverKind, Levers};
use crate::files::choices;
use crate::gui::app::sight::{Sight, middle, middle_of};
use crate::gui::input::selection::Selection;
use crate::gui::input::tools::Tool;
use crate::gui::settings::keys::Control;
use crate::gui::widgets::landmarks;
use crate::map::{Resource, START_SIZE};
use crate::runtime::SeenUnit;

/// The cells from home at which the player has looked around.
const STRAY: f32 = 5.0;
const HEAD_COUNT: u8 = 6;
const WARRIOR_SHARE: u8 = 5;
const GATHERED: usize = 3;
/// The fear at which a warrior counts as frightened.
const FRIGHT: i32 = FULL * 3 / 10;
const AT_THE_TOWER: u32 = 7;

choices! {
    pub enum Step {
        Look,
        Ask,
        Inn,
        Wait,
        HeadCount,
        Ratio,
        SecondInn,
        Farm,
        Flag,
        Fear,
        March,
        Frightened,
        Rally,
        Stance,
        Taunt,
        Frustration,
        Later,
        Onward,
    }
}

fn ask(text: impl Into<String>, target: Target) -> Option<Cue> {
    Some(Cue { text: text.into(), target, needs_time: false })
}

fn wait(text: impl Into<String>, target: Target) -> Option<Cue> {
    Some(Cue { text: text.into(), target, needs_time: true })
}

fn own(sight: Sight<'_>, kind: BuildingKind) -> impl Iterator<Item = (&Employer, &Building)> {
    sight.buildings().filter(move |(employer, it)| employer.team == PLAYER && it.kind == kind)
}

fn outdoors(sight: Sight<'_>, kind: UnitKind) -> impl Iterator<Item = SeenUnit<'_>> {
    let all = sight.units().into_iter();
    all.filter(move |it| it.unit.team == PLAYER && it.unit.kind == kind && it.unit.indoors.is_none())
}

fn war_flag(sight: Sight<'_>) -> Option<&Flag> {
    sight.flags().map(|(_, flag)| flag).filter(|flag| flag.kind == FlagKind::War).last()
}

fn has_used(sight: Sight, lever: LeverKind) -> bool {
    sight.game.world().resource::<Levers>()[PLAYER].uses.contains_key(&lever)
}

/// The wheat near home that has the most water around it.
fn seed_wheat(sight: Sight) -> Option<Cell> {
    let (land, torus) = (sight.colony.land, sight.colony.torus);
    let near =
        land.ripe(Resource::Wheat).cells_in(torus.grow(Rect::new(sight.colony.teams[PLAYER].start, START_SIZE), 5));
    near.max_by_key(|&cell| land.water().count_in(torus.grow(cell.into(), 6)))
}

fn most_afraid(sight: Sight<'_>) -> Option<SeenUnit<'_>> {
    outdoors(sight, UnitKind::Warrior).max_by_key(|it| (it.fear.level, it.unit.id))
}

/// Two at once, so that there is a glow to see. A raid on the town does not count, or the lesson would be skipped.
fn is_frightened(sight: Sight) -> bool {
    let is_at_the_tower = |it: &SeenUnit| sight.colony.torus.gap(it.unit.cell, outpost(sight)) <= AT_THE_TOWER;
    war_flag(sight).is_some()
        && outdoors(sight, UnitKind::Warrior).filter(|it| it.fear.level >= FRIGHT && is_at_the_tower(it)).count() >= 2
}

fn selected<'a>(sight: Sight<'a>, controls: &Controls) -> Option<SeenUnit<'a>> {
    let Some(Selection::Unit(id)) = controls.selected.0 else { return None };
    sight.unit(id).filter(|it| it.unit.team == PLAYER)
}

/// Where the first flag is suggested: between home and the outpost, out of the tower's sight.
fn muster(sight: Sight) -> Vec2 {
    sight.home_of(PLAYER) + vec2(5.5, 2.5)
}

/// The free ground near home that is nearest to wheat, and leaves a lane round other buildings.
fn site_for_an_inn(sight: Sight) -> Option<Cell> {
    let (colony, torus) = (sight.colony, sight.colony.torus);
    let home = Rect::new(colony.teams[PLAYER].start, START_SIZE);
    let is_wheat = |cell| colony.land.deposit(cell).is_some_and(|it| it.resource == Resource::Wheat);
    let has_lanes =
        |rect: &Rect| sight.buildings().all(|(_, it)| torus.cells_in(*rect).all(|at| torus.gap(at, it.rect) > 1));
    let corners = (2..=6).flat_map(|gap| torus.ring(home, gap));
    let sites =
        corners.filter_map(|corner| colony.check_site(PLAYER, BuildingKind::Inn, corner).ok()).filter(has_lanes);
    let walk = |rect: &Rect| (2..10).find(|&gap| torus.ring(*rect, gap).any(is_wheat)).unwrap_or(10);
    sites.min_by_key(|rect| (walk(rect), torus.gap(rect.corner, home))).map(|rect| rect.corner)
}

impl Step {
    pub fn title(self) -> &'static str {
        match self {
            Self::Look => "Look around",
            Self::Ask => "You give no commands",
            Self::Inn => "Food comes first",
            Self::Wait => "Workers come by themselves",
            Self::HeadCount => "Head counts",
            Self::Ratio => "Breed warriors",
            Self::SecondInn => "More mouths, more inns",
            Self::Farm => "Leave some seed",
            Self::Stance => "A flag's stance",
            Self::Taunt => "Work on their feelings",
            Self::Later => "Schools and champions",
            Self::Flag => "Flags call units",
            Self::Fear => "The map of fear",
            Self::March => "Lead with the flag",
            Self::Frightened => "Fear is catching",
            Self::Rally => "Steady them",
            Self::Frustration => "The map of frustration",
            Self::Onward => "Now win",
        }
    }

    /// Brings into view what the step is about.
    pub(super) fn set_the_scene(self, sight: Sight, controls: &mut Controls, (home, zoom): (Vec2, f32)) {
        let centre = match self {
            Self::Ask | Self::HeadCount | Self::Flag => home,
            Self::Inn | Self::SecondInn | Self::Farm => home - vec2(0.0, 1.5),
            Self::March => (muster(sight) + middle_of(outpost(sight))) / 2.0,
            Self::Frightened => most_afraid(sight).map_or(controls.camera.centre, |it| sight.place_of(&it)),
            _ => return,
        };
        (controls.camera.centre, controls.camera.zoom) = (centre, zoom);
        // These two ask for a click on a unit, and the steps after them leave its card to be read.
        controls.selected.0.take_if(|_| matches!(self, Self::Ask | Self::Frightened));
        if self == Self::Frightened {
            controls.grip.0 = None;
        }
    }
}

impl Guide {
    /// `None` once the step is done.
    pub(super) fn cue_now(&mut self, context: &Context, sight: Sight, controls: &Controls) -> Option<Cue> {
        let key = |control: Control| control.key_name(context);
        // In a cramped window, the overlays' switches are in a menu.
        let switch = |name| Target::Control(landmarks::find(context, name).map_or("View", |_| name));
        match self.step {
            Step::Look => {
                let home = self.first_view.0;
                let away = controls.camera.offset(home, controls.camera.centre).length();
                self.has_strayed |= away > STRAY;
                if self.has_strayed {
                    let text = format!("The dark is land that nobody of yours has seen. Press {} to come home.", key(Control::Home));
                    return ask(text, Target::Place(home, START_SIZE.into())).filter(|_| away > STRAY / 2.0);
                }
                let keys = [Control::PanUp, Control::PanLeft, Control::PanDown, Control::PanRight].map(key).join(" ");
                let text = format!("The blue colony is yours. Pan with {keys} or the arrows, or click the minimap. The wheel zooms.");
                ask(text, Target::Control("Minimap"))
            }
            Step::Ask if selected(sight, controls).is_some() => None,
            Step::Ask => match outdoors(sight, UnitKind::Worker).min_by_key(|it| it.unit.id) {
                Some(worker) => ask(
                    "Units choose their own work. You can only offer them jobs, and ask what they think. Click a worker, and its card tells what it is doing and why.",
                    Target::Place(sight.place_of(&worker), 1.2),
                ),
                None => wait("Your workers are indoors. Wait for one to come out.", Target::Nothing),
            },
            Step::Inn => self.place_an_inn(context, sight, controls, 1, "That card is on the right. Now for a job: units starve unless an inn feeds them."),
            Step::Wait if own(sight, BuildingKind::Inn).any(|(_, inn)| inn.works.is_none()) => None,
            Step::Wait => self.place_an_inn(context, sight, controls, 1, "The site is gone.").or_else(|| {
                let text = format!(
                    "The site hires free workers, who fetch wood for it. Wait until it stands. {} speeds the match up, {} slows it, and {} pauses.",
                    key(Control::Faster), key(Control::Slower), key(Control::Pause)
                );
                wait(text, Target::Control("Faster"))
            }),
            Step::HeadCount => at_the_swarm(sight, controls, |employer, _| employer.wanted >= HEAD_COUNT, || {
                let text = format!("A head count is how many workers a building may hire. Raise it to {HEAD_COUNT} or more: more wheat comes in, and more units are born.");
                ask(text, Target::Control("Head count"))
            }),
            Step::Ratio => at_the_swarm(sight, controls, |_, swarm| swarm.mix[UnitKind::Warrior.place_in_mix()] >= WARRIOR_SHARE, || {
                let text = format!("The ratio sets what is born. Workers feed the colony, and warriors win the match. Raise Warriors to {WARRIOR_SHARE} or more.");
                ask(text, Target::Control("Warriors"))
            }),
            Step::SecondInn => self.place_an_inn(context, sight, controls, 2, "An inn feeds about fifteen units, so build the next before they queue."),
            Step::Farm if !sight.colony.teams[PLAYER].area(AreaKind::Forbid).is_empty() => None,
            Step::Farm if controls.active.tool == Some(Tool::Paint(AreaKind::Forbid)) => ask(
                "Click on a little of the wheat. Workers leave it standing, and it seeds the field around it.",
                seed_wheat(sight).map_or(Target::Nothing, |cell| Target::Place(middle(cell), 2.0)),
            ),
            Step::Farm => ask(
                format!("Wheat and trees grow back only from plants that still stand near water. {}.", Control::Forbid.label(context, "Pick Forbid")),
                Target::Control(Control::Forbid.words()),
            ),
            Step::Flag => plant_a_flag(context, sight, controls).or_else(|| {
                let flag = war_flag(sight)?;
                let has_come = |it: &SeenUnit| sight.colony.torus.in_disc(flag.cell, flag.radius + 1, it.unit.cell);
                let gathered = outdoors(sight, UnitKind::Warrior).filter(has_come).count();
                let text = format!("A flag has a head count too, and hires free warriors. Wait for them to gather: {gathered} of {GATHERED} have come.");
                wait(text, Target::Nothing).filter(|_| gathered < GATHERED)
            }),
            Step::Fear if controls.overlays.is_on("fear") => None,
            Step::Fear => ask(
                "Your units have feelings, and leave them on the ground for others to catch. Switch on Fear (F1): it glows violet wherever they are afraid.",
                switch("Fear F1"),
            ),
            Step::March => march(context, sight, controls),
            Step::Frightened if selected(sight, controls).is_some() => None,
            Step::Frightened => ask(
                "The violet is their fear. Their banner goes from Steady to Shaken to Wavering, and when its bar is full they break and run. Click a frightened one to read what scares it.",
                most_afraid(sight).map_or(Target::Nothing, |it| Target::Place(sight.place_of(&it), 1.2)),
            ),
            Step::Rally if has_used(sight, LeverKind::Rally) => None,
            Step::Rally if controls.active.tool == Some(Tool::Rally) => ask(
                "Click among your warriors, and watch the violet fade.",
                most_afraid(sight).map_or(Target::Nothing, |it| Target::Place(sight.place_of(&it), 3.0)),
            ),
            Step::Rally => ask(
                format!("Numbers, training, towers and home all calm fear. A rally does too, and even turns a broken group, at a cost in spirit. Pick the rally ({}).", key(Control::Rally)),
                Target::Control(Control::Rally.words()),
            ),
            Step::Stance if war_flag(sight).is_some_and(|flag| flag.stance != FlagStance::Assault) || has_used(sight, LeverKind::Hold) => None,
            Step::Stance if controls.selected.flag().is_some() => ask(
                "Assault razes buildings. Hold keeps its nerve. Terrorise scares workers off a field. Feign draws angry enemies into a trap. Choose Hold.",
                Target::Control("Hold"),
            ),
            Step::Stance => plant_a_flag(context, sight, controls).or_else(|| {
                ask("A war flag also says how to fight. Click yours.", Target::Place(middle(war_flag(sight)?.cell) - vec2(0.0, 0.3), 1.2))
            }),
            Step::Taunt if has_used(sight, LeverKind::Taunt) => None,
            Step::Taunt => wait(
                format!("Red's card, at the top right, shows its mood, why, and what it will do. An angry commander attacks rashly. {}, and watch it.", Control::Taunt.label(context, "Taunt it")),
                Target::Control(Control::Taunt.words()),
            ),
            Step::Later if controls.active.tool == Some(Tool::Build(BuildingKind::School)) => None,
            Step::Later => ask(
                format!("Workers who have been to school can upgrade buildings: click one, then Upgrade. In other matches a champion rises among your warriors, steadies them, and takes your advice ({}). {} to go on.", key(Control::Champion), Control::School.label(context, "Pick the school")),
                Target::Control(Control::School.words()),
            ),
            Step::Frustration if controls.overlays.is_on("frustration") => None,
            Step::Frustration => ask(
                "Stuck units grow frustrated, and so do warriors with nobody to fight. Switch on Frustration (F2). Where amber hatching marks a jam, leave wider lanes or lower a head count.",
                switch("Frustration F2"),
            ),
            Step::Onward => ask(
                "Add inns, a barracks and a hospital, and set your flag to Assault. Win by breaking Red's warriors: come at them from two sides, and sound the horn when their banner wavers. Then raze its swarms, and it surrenders.",
                Target::Control("Leave the guide"),
            ),
        }
    }

    fn place_an_inn(
        &mut self,
        context: &Context,
        sight: Sight,
        controls: &Controls,
        count: usize,
        why: &str,
    ) -> Option<Cue> {
        if own(sight, BuildingKind::Inn).count() >= count {
            return None;
        }
        if controls.active.tool != Some(Tool::Build(BuildingKind::Inn)) && !sight.has_pending() {
            let text = format!("{why} {}.", Control::Inn.label(context, "Pick the inn"));
            return ask(text, Target::Control(Control::Inn.words()));
        }
        let is_free = |&corner: &Cell| sight.colony.check_site(PLAYER, BuildingKind::Inn, corner).is_ok();
        self.site = self.site.filter(is_free).or_else(|| site_for_an_inn(sight));
        let size = sight.colony.rules.level(BuildingKind::Inn, 1).size;
        let place = |corner| Target::Place(middle_of(Rect::new(corner, size)), size.into());
        let text = "Click on grass near the wheat. Workers carry every meal from the field to the inn, so a short walk feeds more.";
        ask(text, self.site.map_or(Target::Nothing, place))
    }
}

/// Has the swarm selected, and then asks for what is to be done on its card.
fn at_the_swarm(
    sight: Sight,
    controls: &Controls,
    is_done: impl Fn(&Employer, &Building) -> bool,
    on_its_card: impl FnOnce() -> Option<Cue>,
) -> Option<Cue> {
    let (employer, swarm) =
        own(sight, BuildingKind::Swarm).next().filter(|(employer, swarm)| !is_done(employer, swarm))?;
    if controls.selected.0 == Some(Selection::Building(employer.id)) {
        return on_its_card();
    }
    ask(
        "Your swarm turns wheat into new units. Click it.",
        Target::Place(middle_of(swarm.rect), swarm.rect.size.into()),
    )
}

fn plant_a_flag(context: &Context, sight: Sight, controls: &Controls) -> Option<Cue> {
    if war_flag(sight).is_some() {
        None
    } else if controls.active.tool == Some(Tool::Flag(FlagKind::War)) || sight.has_pending() {
        ask("Click on open ground to plant it.", Target::Place(muster(sight), 1.4))
    } else {
        let pick = Control::WarFlag.label(context, "Pick the war flag");
        let text = format!("Warriors defend the town unasked. To send them anywhere else, you plant a flag. {pick}.");
        ask(text, Target::Control(Control::WarFlag.words()))
    }
}

fn march(context: &Context, sight: Sight, controls: &Controls) -> Option<Cue> {
    let (tower, torus) = (outpost(sight), sight.colony.torus);
    let mut enemy = sight.colony.teams.all().iter().filter(|team| team.id != PLAYER).flat_map(|team| &team.buildings);
    if is_frightened(sight) || !enemy.any(|&id| sight.employer::<Building>(id).is_some_and(|(_, it)| it.rect == tower))
    {
        return None;
    }
    plant_a_flag(context, sight, controls).or_else(|| {
        let flag = war_flag(sight)?;
        if torus.gap(flag.cell, tower) < u32::from(flag.radius) {
            return wait(
                "They follow the flag, and attack what is inside its circle. Watch the ground beneath them.",
                Target::Nothing,
            );
        }
        let text = "Red has a watchtower to the east. Drag your flag onto it.";
        ask(text, Target::Drag(middle(flag.cell) - vec2(0.0, 0.3), middle_of(tower)))
    })
}
