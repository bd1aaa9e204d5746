//! Scenarios: what they place, their triggers and objectives, and the commands that run them.

use moodswarm::colony::*;
use moodswarm::game::{Command, Match, Results};
use moodswarm::map::Resource;
use moodswarm::runtime::{Controller, Refused, Sender, Session};

use crate::scene::*;

const TWO_LINES: &str = r#"(name: "Two lines", map: "field.ron", seconds: 120, sides: [
    (player: "none:steady", town: false, units: [(kind: Warrior, at: (20, 12), count: 20, skill: 1)],
     buildings: [(kind: Tower, at: (17, 8))], flags: [(kind: War, at: (20, 12), staff: 20)]),
    (player: "none:./mine.ron", town: false, units: [(kind: Warrior, at: (40, 12), count: 30, skill: 1)],
     flags: [(kind: War, at: (20, 12), staff: 30)]),
])"#;

fn two_lines() -> tempfile::TempDir {
    let field = format!("(rows: [{}])", format!("\"{}~~\",", ".".repeat(62)).repeat(24));
    folder_with(&[("s/lines.ron", TWO_LINES), ("s/field.ron", &field), ("s/mine.ron", r#"(extends: "timid")"#)])
}

fn play(text: &str) -> Results {
    let mut game = Match::new(&scenario(text));
    game.run_until(5000);
    Results::of(&game)
}

#[test]
fn it_runs_on_a_map_with_no_start_and_is_saved_and_replayed_like_any_match() {
    let folder = two_lines();
    let run = |line: &str| json(folder.path(), &format!("{line} --json"));
    assert_eq!(call(folder.path(), "check s").0, 0);
    let at_first = run("match --scenario s/lines.ron --ticks 0");
    assert_eq!([0, 1].map(|side| at_first["teams"][side]["units"].as_u64().unwrap()), [20, 30]);
    let whole = run("match --scenario s/lines.ron --record a.replay");
    assert!(
        whole["map"] == "Two lines"
            && whole["ticks"].as_u64() <= Some(3000)
            && whole["teams"][0]["deaths"].as_u64().unwrap() + whole["teams"][1]["deaths"].as_u64().unwrap() > 0
    );
    run("match --scenario s/lines.ron --ticks 500 --save a.save");
    assert_eq!(run("match --resume a.save")["hash"], whole["hash"]);
    assert_eq!(run("replay a.replay --verify")["hash"], whole["hash"]);
    assert_eq!(run("match --scenario s/lines.ron --players human:numb --ticks 1")["teams"][0]["player"], "human:numb");
    says(folder.path(), "match --scenario s/lines.ron --players none,none,none", 2, "has 2 sides");
}

#[test]
fn what_it_places_is_finished_stocked_and_close_together() {
    let game = Match::new(&scenario(
        r#"(ground: [(of: Water, from: (12, 0), to: (12, 47))], rules: (start: (workers: 2)), sides: [
            (town: false, units: [(at: (11, 10), count: 15, skill: 2, rank: 3)], buildings: [(kind: Inn, at: (30, 30), level: 2)]),
            (start: (40, 4))])"#,
    ));
    let units: Vec<&Unit> = game
        .colony()
        .entities
        .units()
        .filter_map(|it| game.world().get(it))
        .filter(|it: &&Unit| it.team == US)
        .collect();
    assert_eq!(units.len(), 15);
    assert!(
        units
            .iter()
            .all(|it| it.cell.x < 12 && it.cell.y.abs_diff(10) <= 3 && (it.skill(Skill::Fighting), it.rank) == (2, 3))
    );
    let inn: &Building =
        game.world().get(game.colony().entities.employer(game.colony().teams[US].buildings[0])).unwrap();
    assert!(inn.is_working(BuildingKind::Inn) && inn.stock[Resource::Wheat] == 30);
    assert_eq!(game.colony().teams[THEM].tally.count(UnitKind::Worker), 2);
}

#[test]
fn triggers_wait_for_time_place_deaths_and_feelings() {
    let results = play(
        r#"(seconds: 60, sides: [
            (town: false, units: [(kind: Worker, at: (30, 10), count: 2, health: 0.02), (at: (5, 40))], player: "none:numb"),
            (town: false, units: [(kind: Worker, at: (50, 40))])],
        triggers: [
            (when: [(measure: Seconds, at_least: 2)], say: "time", side: 1, units: [(at: (31, 10), count: 3)], times: 2, pause: 3),
            (when: [(measure: Units, side: 1, kind: Warrior, at: (30, 10), at_least: 4)], say: "place"),
            (when: [(measure: Deaths, side: 0, at_least: 1)], say: "deaths"),
            (when: [(at_least: 20)], side: 1, feelings: {"anger": 90}),
            (when: [(measure: Feeling, side: 1, emotion: "anger", at_least: 70)], say: "feelings"),
        ])"#,
    );
    let said = |words: &str| results.messages.iter().filter(|it| it.1 == words).map(|it| it.0).collect::<Vec<_>>();
    assert_eq!((said("time"), said("place"), said("feelings")), (vec![50, 125], vec![150], vec![525]));
    assert_eq!((said("deaths").len(), results.end, results.ticks, results.winner), (1, "tick_limit", 1500, None));
}

#[test]
fn an_objective_wins_or_loses_and_an_optional_one_does_neither() {
    let with = |objectives: &str| {
        let sides = "sides: [(town: false, units: [(at: (5, 5))]), (town: false, units: [(at: (40, 30))])]";
        let results = play(&format!("(seconds: 10, {sides}, objectives: [{objectives}])"));
        (results.end, results.winner, results.ticks)
    };
    assert_eq!(with("(side: 1, when: [(at_least: 2)], hold: 3)"), ("objective", Some(1), 125));
    assert_eq!(
        with("(side: 1, when: [(at_least: 2)]), (side: 1, when: [(at_least: 10)])"),
        ("objective", Some(1), 250)
    );
    assert_eq!(with("(side: 1, fails_when: [(at_least: 4)])"), ("objective", Some(0), 100));
    assert_eq!(with("(side: 1, when: [(at_least: 2)], optional: true)"), ("tick_limit", None, 250));
}

#[test]
fn a_side_with_no_town_is_out_with_its_last_unit_and_not_before() {
    let results = play(
        r#"(sides: [(player: "none:numb", town: false, units: [(at: (10, 10), health: 0.1)]),
            (town: false, units: [(at: (40, 40))])],
            triggers: [(when: [(at_least: 5)], side: 1, buildings: [(kind: Tower, at: (10, 12), level: 3)])])"#,
    );
    assert!((results.end, results.winner) == ("elimination", Some(1)) && results.ticks > 125, "{results}");
}

#[test]
fn a_person_has_only_the_tools_allowed_and_nobody_takes_no_orders() {
    let mut session =
        Session::start(scenario(r#"(map: "skirmish", sides: [(player: "human"), (player: "none")], tools: [Inn])"#));
    assert_eq!([US, THEM].map(|team| session.controller(team)), [Controller::Person, Controller::Nobody]);
    let mut build = |team, kind| {
        session.send(Sender::Team(team), Command::Order(team, Order::Build { kind, corner: at(18, 18) })).err()
    };
    assert_eq!(build(US, BuildingKind::Inn), None);
    assert_eq!(build(US, BuildingKind::Tower), Some(Refused::NotAllowed));
    assert_eq!(build(THEM, BuildingKind::Inn), Some(Refused::NotAPerson));
}

#[test]
fn an_experiment_compares_casualties_and_each_row_plays_again() {
    let folder = two_lines();
    let design = r#"(scenarios: ["lines.ron"], seeds: (count: 2), terms: (modifiers: false), pairings: [(players: ["none:hothead"], against: ["none:numb"])])"#;
    std::fs::write(folder.path().join("s/e.ron"), design).unwrap();
    let (code, out, errors) = call(folder.path(), "experiment s/e.ron --out o");
    assert!(code == 0 && out.contains("lines.ron, side 1: "), "{out}{errors}");
    assert!(std::fs::read_to_string(folder.path().join("o/report.html")).unwrap().contains("Casualties"));
    let row = &table(&folder.path().join("o/matches.csv"))[1];
    let again = json(&folder.path().join("o"), &format!("{} --json", &row["command"]["moodswarm ".len()..]));
    assert_eq!(
        (again["hash"].as_str().unwrap(), again["teams"][1]["deaths"].to_string()),
        (&*row["hash"], row["deaths"].clone())
    );
}

#[test]
fn a_bad_scenario_gets_its_file_line_and_cause() {
    let side = "(town: false, units: [(at: (1, 1))])";
    let many = "(say: \"a\"),".repeat(101);
    for (rest, words) in [
        (
            "sides: [(town: false, units: [(at: (31, 5))])]".to_owned(),
            "s.ron:2:36: sides.0.units.0.at: (31, 5) is water",
        ),
        ("sides: [(town: false, units: [(at: (99, 5))])]".to_owned(), "is off the map"),
        ("sides: [(town: false, units: [(at: (1, 1), count: 5000)])]".to_owned(), "fit on the land"),
        ("sides: [(town: false, buildings: [(at: (29, 5))])]".to_owned(), "needs grass"),
        ("sides: [(town: false, buildings: [(at: (5, 5)), (at: (6, 6))])]".to_owned(), "overlap"),
        ("sides: [()]".to_owned(), "no start left"),
        (
            "sides: [(town: false, player: \"none:timd\")]".to_owned(),
            "s.ron:2:31: sides.0.player: timd: no personality",
        ),
        (
            format!("sides: [{side}], objectives: [(when: [(at_least: 1)])]"),
            "s.ron:2:61: objectives.0.side: is missing",
        ),
        (format!("sides: [{side}], objectives: [(side: 3, when: [(at_least: 1)])]"), "there is no side 3"),
        (format!("sides: [{side}], triggers: [(side: 0, feelings: {{\"angr\": 1}})]"), "did you mean `anger`"),
        (format!("sides: [{side}], triggers: [{many}]"), "the limit is 100"),
        (format!("sides: [{side}], rules: (start: (workers: 999))"), "rules.start.workers: 999 is out of range"),
    ] {
        let folder =
            folder_with(&[("s.ron", &format!("(ground: [(of: Water, from: (30, 0), to: (33, 47))],\n{rest})"))]);
        ["check s.ron", "match --scenario s.ron"].into_iter().for_each(|line| says(folder.path(), line, 1, words));
    }
}
