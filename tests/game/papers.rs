//! The published numbers, through `probe`.

use moodswarm::base::Billionths;
use moodswarm::colony::UnitKind;
use moodswarm::emotion::Action::*;
use moodswarm::emotion::{Arousal, Decision, UnitEmotionSettings, decide};

use crate::scene::*;

struct Trace(Vec<Vec<String>>);

fn probe(personality: &str, ticks: u32, units: &str) -> Trace {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("papers.ron"), "()").unwrap();
    std::fs::write(folder.path().join("script.ron"), format!("(size: (32, 32), ticks: {ticks}, units: [{units}])"))
        .unwrap();
    let (code, out, errors) = call(folder.path(), &format!("probe script.ron --personality {personality}"));
    assert_eq!(code, 0, "{errors}");
    assert!(out.starts_with("tick,unit,fear,frustration,map_fear,map_frustration,arousal,reaction"));
    Trace(out.lines().map(|line| line.split(',').map(str::to_owned).collect()).collect())
}

impl Trace {
    fn text(&self, tick: u32, unit: &str, column: &str) -> &str {
        let row = self.0.iter().find(|row| row[0] == tick.to_string() && row[1] == unit).unwrap();
        &row[self.0[0].iter().position(|name| name == column).unwrap()]
    }

    fn number(&self, tick: u32, unit: &str, column: &str) -> f64 {
        self.text(tick, unit, column).parse().unwrap()
    }

    fn first(&self, unit: &str, reaction: &str) -> Option<u32> {
        self.0.iter().find(|row| row[1] == unit && row[7] == reaction).map(|row| row[0].parse().unwrap())
    }
}

fn unit(name: &str, kind: &str, x: u32, extra: &str, stimuli: &[(&str, u32, u32)]) -> String {
    let spells: String = stimuli
        .iter()
        .map(|(name, amount, to)| format!("(name: {name:?}, amount: {amount}, from: 1, to: {to}),"))
        .collect();
    format!("(name: {name:?}, kind: {kind}, at: ({x}, 10), {extra} stimuli: [{spells}]),")
}

#[test]
fn fear_and_its_map_follow_the_test_vectors_also_across_the_seam() {
    for (u, v) in [(10, 12), (31, 1)] {
        let trace = probe(
            "olsen",
            300,
            &(unit("U", "Worker", u, "", &[("enemy_seen", 1, 20)]) + &unit("V", "Worker", v, "", &[])),
        );
        let vectors = [
            (1, [10000, 0, 10000, 6000]),
            (2, [19000, 600, 19000, 11400]),
            (3, [27100, 1620, 27100, 16260]),
            (20, [87840, 23048, 87840, 52704]),
            (21, [79056, 23708, 86840, 51704]),
            (50, [31470, 13843, 57840, 22704]),
            (168, [0, 0, 0, 0]),
            (300, [0, 0, 0, 0]),
        ];
        for (tick, expected) in vectors {
            let read = [("U", "fear"), ("V", "fear"), ("U", "map_fear"), ("V", "map_fear")];
            assert_eq!(read.map(|(unit, column)| (trace.number(tick, unit, column) * 1000.0).round() as i32), expected);
        }
    }
}

#[test]
fn one_enemy_passes_the_papers_thresholds_on_time() {
    let worker = probe("olsen", 30, &unit("U", "Worker", 10, "", &[("enemy_seen", 1, 30)]));
    let warrior = probe("olsen", 30, &unit("U", "Warrior", 10, "", &[("enemy_seen", 1, 30)]));
    assert_eq!(
        [warrior.first("U", "charge"), worker.first("U", "flee"), warrior.first("U", "retreat")],
        [8, 14, 22].map(Some)
    );
}

#[test]
fn a_stuck_unit_follows_the_test_vectors() {
    let trace = probe("olsen", 100, &unit("U", "Worker", 10, "", &[("stuck", 1, 100)]));
    assert_eq!(
        [50, 51, 52, 53, 95].map(|tick| trace.text(tick, "U", "frustration")),
        ["0.000", "5.100", "9.790", "14.111", "85.638"]
    );
    assert_eq!(trace.first("U", "give_up"), Some(95));
}

#[test]
fn each_of_olsens_variants_has_only_its_own_emotion() {
    let subject = unit("U", "Worker", 10, "", &[("stuck", 1, 100), ("enemy_seen", 1, 100), ("hit", 1, 100)]);
    for (personality, felt) in
        [("numb", [false, false]), ("fear_only", [true, false]), ("frustration_only", [false, true])]
    {
        let trace = probe(personality, 100, &subject);
        assert_eq!(["fear", "frustration"].map(|column| trace.number(100, "U", column) > 0.0), felt);
        assert_eq!(trace.text(100, "U", "arousal"), "0.50100000");
    }
}

#[test]
fn steady_warriors_weigh_the_odds_and_sympathy_settles_as_designed() {
    let even = probe("steady", 100, &unit("U", "Warrior", 10, "", &[("enemy_seen", 4, 100), ("friend_seen", 3, 100)]));
    assert!((even.number(100, "U", "fear") - 40.0).abs() < 1.0);
    assert!(
        probe("steady", 100, &unit("U", "Warrior", 10, "", &[("enemy_seen", 4, 100)])).number(100, "U", "fear") > 90.0
    );

    let neighbours: String = (1..=3).map(|gap| unit(&gap.to_string(), "Worker", 10 + gap, "", &[])).collect();
    let trace = probe("timid", 200, &(unit("U", "Worker", 10, "", &[("enemy_seen", 2, 100)]) + &neighbours));
    assert_eq!(["1", "2", "3"].map(|unit| trace.number(100, unit, "fear").round()), [60.0, 45.0, 30.0]);
    assert!(["U", "1", "2", "3"].iter().all(|unit| trace.number(200, unit, "fear") < 10.0));
}

const CASES: [&[&str]; 5] = [
    &["dangerous_location"],
    &["dangerous_location", "outnumbered"],
    &[
        "dangerous_location",
        "loud_noise",
        "outnumbered",
        "shooting",
        "shot_at",
        "seen_by_enemy",
        "mission_in_jeopardy",
        "unknown_danger",
    ],
    &[
        "dangerous_location",
        "loud_noise",
        "outnumbered",
        "shooting",
        "shot_at",
        "seen_by_enemy",
        "teammate_hit",
        "enemy_near",
    ],
    &["dangerous_location", "loud_noise", "outnumbered", "shooting", "shot_at", "seen_by_enemy", "teammate_hit", "hit"],
];

fn subject(name: &str, temperament: &str, case: &[&str], ticks: u32) -> String {
    let stimuli: Vec<_> = case.iter().map(|&name| (name, 1, ticks)).collect();
    unit(name, "Warrior", 10, &format!("temperament: {temperament:?}, arousal: 0.501,"), &stimuli)
}

#[test]
fn arousal_gives_all_40_values_of_table_18() {
    let table = [
        ("EN", [0.51347999, 0.53219249, 0.56337999, 0.56337999, 0.58832999]),
        ("ES", [0.51347999, 0.51971749, 0.53842999, 0.53842999, 0.54674665]),
        ("IN", [0.53842999, 0.59456749, 0.68812999, 0.68812999, 0.76297999]),
        ("IS", [0.53842999, 0.55714249, 0.61327999, 0.61327999, 0.63822999]),
    ];
    for (traits, row) in table {
        for temperament in [format!("{traits}E"), format!("{traits}P")] {
            let units: String = (0..5).map(|case| subject(&case.to_string(), &temperament, CASES[case], 5)).collect();
            for personality in ["./papers.ron", "steady"] {
                let trace = probe(personality, 5, &units);
                for (case, expected) in row.into_iter().enumerate() {
                    let found = trace.number(5, &case.to_string(), "arousal");
                    assert!((found - expected).abs() < 1e-6, "{temperament} case {case}: {found}");
                }
            }
        }
    }
}

#[test]
fn a_neurotic_introvert_follows_the_test_vector_and_freezes() {
    let trace = probe("./papers.ron", 200, &(subject("U", "INP", CASES[4], 100) + &subject("V", "ESE", CASES[4], 100)));
    assert_eq!([5, 10, 15].map(|tick| trace.text(tick, "U", "arousal")), ["0.76298000", "0.82506140", "0.85989102"]);
    assert_eq!((trace.first("U", "freeze"), trace.first("V", "freeze")), (Some(13 * 5), None));
    assert!(trace.number(200, "U", "arousal") < 0.52);
}

#[test]
fn the_windows_choose_all_eight_actions_of_table_17() {
    let table: [(f64, &[_], _); 8] = [
        (0.54, &[ReportContact], ReportContact),
        (0.77, &[ReportContact], ReportContact),
        (0.54, &[TakeCover, ReportContact, Fight], TakeCover),
        (0.76, &[TakeCover, ReportContact, Fight, Bolt], TakeCover),
        (0.62, &[TakeCover, Fight, ReportInjury], ReportInjury),
        // The table omits the injury report here; its window must be what rules it out.
        (0.93, &[TakeCover, Fight, ReportInjury], TakeCover),
        (0.87, &[Bolt, TakeCover], TakeCover),
        (0.98, &[Bolt, Freeze, TakeCover], Freeze),
    ];
    let mut scene = Scene::new(meadow(), "numb");
    let observer = scene.add(US, UnitKind::Explorer, at(20, 20));
    for (level, proposed, expected) in table {
        let (mut decision, arousal) =
            (Decision::default(), Arousal { level: Billionths::new(level), ..Arousal::default() });
        let proposed = proposed.iter().copied().chain([Freeze, Work]).collect();
        decide(&mut decision, (scene.unit(observer), &arousal, &UnitEmotionSettings::default()), proposed, false, 1);
        assert_eq!(decision.chosen, expected, "at arousal {level}");
    }
}

#[test]
fn at_one_arousal_pain_brings_a_response_and_pleasure_holds_one_back() {
    let mut scene = Scene::new(meadow(), "numb");
    let (worker, forces) =
        (scene.add(US, UnitKind::Worker, at(20, 20)), built_in(moodswarm::files::FileKind::Personalities, "forces"));
    let choices = |level, valence| {
        let valence = moodswarm::base::Milli::new(valence);
        let arousal = Arousal { level: Billionths::new(level), valence, temperament: None };
        [UnitEmotionSettings::default(), personality(&forces).units].map(|settings| {
            let mut decision = Decision::default();
            decide(
                &mut decision,
                (scene.unit(worker), &arousal, &settings),
                [Bolt, Work].into_iter().collect(),
                false,
                1,
            );
            decision.chosen
        })
    };
    assert_eq!([choices(0.7, -0.5), choices(0.7, 0.0)], [[Work, Bolt], [Work, Work]]);
    assert_eq!([choices(0.78, 0.5), choices(0.78, 0.0)], [[Bolt, Work], [Bolt, Bolt]]);
}
