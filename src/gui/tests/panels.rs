//! What the panels show.

use super::*;
use crate::colony::{BuildingKind, add_building};
use crate::gui::hud::hints::Hints;
use crate::gui::hud::news::News;
use crate::gui::input::selection::{Selected, Selection};
use crate::gui::widgets::theme::team_name;

#[test]
fn the_opponent_and_ones_own_feelings_stay_in_view_whatever_is_selected() {
    let mut seat = Seat::new(brawl(true), USUAL);
    seat.press(Key::F);
    seat.click(seat.camera().viewport.center() + vec2(160.0, 96.0));
    seat.step_to(300);
    let (swarm, unit) = (seat.game().colony().teams[US].buildings[0], seat.sight().units()[0].unit.id);
    for selection in [seat.get::<Selected>().0, Some(Selection::Building(swarm)), Some(Selection::Unit(unit)), None] {
        seat.edit::<Selected>().0 = selection;
        seat.wait(3);
        assert!(["Plodder · Timid", "Fear 0", "Arousal 0."].iter().all(|words| seat.shows(words)), "{selection:?}");
    }
}

#[test]
fn a_spectator_compares_twelve_teams_without_scrolling() {
    let mut seat = Seat::new(set_up("dozen", &["rusher"; 12], false), USUAL);
    let unit = seat.sight().units()[0].unit.id;
    seat.edit::<Selected>().0 = Some(Selection::Unit(unit));
    seat.wait(3);
    let card = seat.harness.get_by_label("CONSIDERED").rect();
    let minimap = crate::gui::widgets::landmarks::find(&seat.harness.ctx, "Minimap").unwrap();
    let tops: Vec<_> = (0..12)
        .map(|team| seat.harness.get_all_by_label(team_name(TeamId(team))).next().unwrap().rect().top())
        .collect();
    assert!(tops.is_sorted() && tops[0] > 40.0 && tops[11] + 120.0 < minimap.top().min(card.top()), "{tops:?}");
}

#[test]
fn news_is_in_order_says_where_and_stays_off_the_map() {
    let mut seat = Seat::new(set_up("skirmish", &["rusher", "rusher:hothead"], true), USUAL);
    seat.press(Key::Enter);
    seat.frame(vec![Event::Text("pathetic fool".into())]);
    seat.press(Key::Enter);
    let is_attack = |it: &&crate::gui::hud::news::NewsItem| it.text.contains("under attack");
    while !seat.get::<News>().iter().any(|it| is_attack(&it)) {
        assert!(!seat.sight().session.is_over());
        seat.step_to(seat.game().tick() + 100);
    }
    let news = seat.get::<News>();
    assert!(
        news.iter().is_sorted_by_key(|it| it.tick) && news.iter().filter(|it| it.text == "pathetic fool").count() == 1
    );
    let attack = news.iter().find(is_attack).unwrap();
    assert!([" in ", " near "].iter().any(|word| attack.text.contains(word)), "{}", attack.text);
    let line = seat.harness.get_all_by_label_contains(&attack.text).next().unwrap().rect();
    assert!(!seat.camera().viewport.intersects(line));
}

#[test]
fn a_colony_left_alone_is_told_that_it_will_starve_and_then_that_it_idles() {
    let mut seat = Seat::new(brawl(true), USUAL);
    seat.step_to(300);
    assert!(seat.shows("Nowhere to eat"));

    let mut game = Match::new(&brawl(true));
    let corner = game.colony().torus.shift(game.colony().teams[US].start, (0, 9));
    add_building(game.world_mut(), US, BuildingKind::Inn, 3, corner);
    let mut seat = Seat::at(Session::live(game), USUAL);
    seat.step_to(300);
    assert_eq!(seat.get::<Hints>().shown.as_ref().map(|hint| hint.title), Some("Idle workers"));
}
