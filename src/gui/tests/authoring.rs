//! Invented emotions, scenarios and the studio's first page, as the window shows them.

use super::*;
use crate::base::Cell;
use crate::files::{FileKind, Source};
use crate::game::{Command, Scenario};
use crate::gui::app::arrivals::Arrival;
use crate::gui::input::selection::{Selected, Selection};
use crate::gui::world::ground_textures::GroundTextures;
use crate::gui::world::overlays::Overlays;

fn bridge() -> Setup {
    let (scenario, _) = Scenario::load(&Library::BUILT_IN, "bridge").unwrap();
    Setup::of_scenario(&Library::BUILT_IN, scenario, &[], false).unwrap().with_a_person()
}

#[test]
fn an_emotion_added_in_mid_match_shows_in_the_overlay_the_legend_and_the_inspector() {
    for spreads in [0.0, 0.3] {
        let mut seat = Seat::new(bridge(), vec2(1920.0, 1080.0));
        assert!(!seat.shows("Awe") && !seat.shows("Sandbox"));
        let text = format!(
            r##"(extends: "steady", units: (emotions: {{"awe": (causes: {{"fighting": 90}}, spreads: {spreads}, colour: "#0000ff")}}))"##
        );
        let awed =
            Library::BUILT_IN.inherit(FileKind::Personalities, Source::new("awed", &text)).unwrap().parse().unwrap();
        seat.edit::<ActiveSession>()
            .send(crate::runtime::Sender::Host, Command::SetPersonality(US, Box::new(awed)))
            .unwrap();
        *seat.edit::<Overlays>() = Overlays::of(["awe"], false);
        seat.harness.state_mut().look_at(Cell::new(28, 16), 32.0);
        seat.step_to(450);
        assert!(
            seat.get::<GroundTextures>()
                .tints
                .iter()
                .any(|&[red, _, blue, level]| red == 0 && blue > 100 && level > 100)
        );
        assert!(seat.harness.query_all_by_label("Awe").next().is_some() && seat.shows("Sandbox"));

        let sight = seat.sight();
        let awe = sight.game.personality(US).units.named("awe").unwrap();
        let most =
            sight.units().into_iter().filter(|it| it.unit.team == US).max_by_key(|it| awe.level(it.levels())).unwrap();
        let (id, level) = (most.unit.id, awe.level(most.levels()) as f32 / 1000.0);
        seat.edit::<Selected>().0 = Some(Selection::Unit(id));
        seat.wait(3);
        assert!(level > 30.0 && seat.harness.query_all_by_label(&format!("Awe: {level:.0}")).next().is_some());
    }
}

#[test]
fn a_scenario_shows_its_own_objective_its_messages_and_only_its_tools() {
    let mut seat = Seat::new(bridge(), USUAL);
    assert!(seat.shows("Hold the bridge") && !seat.shows("Clear the far bank"));
    assert!(seat.shows("War flag") && !seat.shows("Barracks"));
    seat.step_to(400);
    assert!(seat.shows("They are on the bridge"));
}

#[test]
fn a_link_opens_its_match_paused_and_a_bad_one_leaves_that_alone() {
    let mut seat = Seat::open(Opening::Menu, USUAL);
    for link in ["map=skirmish&players=human,rusher:timid&seed=7", "map=nowhere"] {
        seat.world().write_message(Arrival::Link(link.to_owned()));
        seat.wait(5);
        assert_eq!((seat.game().colony().clock.seed, seat.game().tick()), (7, 0));
    }
    assert!(seat.shows("no map has this name"));
}
