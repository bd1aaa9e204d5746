use std::collections::BTreeSet;
use std::fs;

use moodswarm::base::Milli;
use moodswarm::champion::Response::*;
use moodswarm::champion::Utterance;
use moodswarm::colony::{Fact, Facts};
use moodswarm::files::{FileKind, Library, Source};
use moodswarm::language::{Reading, SpeechAct};
use moodswarm::story::{Story, StoryPhase, StoryRunner};

use crate::scene::*;

const JOHN: &str = include_str!("fixtures/john.ron");

fn play(story: &Story, seed: u64, advice: &[&str]) -> StoryRunner {
    let mut runner = StoryRunner::new(&Library::BUILT_IN, story.clone(), seed).unwrap();
    runner.play(advice.iter().copied());
    runner
}

fn john() -> Story {
    Source::new("john.ron", JOHN).parse().unwrap()
}

fn captain() -> Story {
    Library::BUILT_IN.source(FileKind::Stories, "timid_captain").unwrap().parse().unwrap()
}

fn happens_in_order(events: &[String], expected: &[&str]) -> bool {
    let mut events = events.iter();
    expected.iter().all(|wanted| events.any(|event| event.contains(wanted)))
}

#[test]
fn the_papers_first_episode_emerges_with_both_outcomes_of_the_push() {
    let mut falls = BTreeSet::new();
    for seed in 1..=8 {
        let events = &play(&john(), seed, &[]).told[0].events;
        let opening = [
            "Luke insults John",
            "John thinks of how to fight back, but fears the harm",
            "Luke pushes the books",
            "Luke gloats",
        ];
        assert!(happens_in_order(events, &opening) && !happens_in_order(events, &["John pushes Luke"]), "{events:#?}");
        let fell = happens_in_order(events, &["John picks up", "who falls", "John cries", "Luke threatens"]);
        let stayed_up =
            happens_in_order(events, &["John picks up", "who stays up", "John asks why", "insults John again"]);
        assert!(fell != stayed_up && fell == happens_in_order(events, &["Luke mocks"]), "{events:#?}");
        falls.insert(fell);
    }
    assert_eq!(falls.len(), 2);
}

#[test]
fn advised_john_fights_back_and_refuses_the_same_advice_only_if_it_hurt() {
    let mut refusals = BTreeSet::new();
    for seed in 1..=16 {
        let mut runner = StoryRunner::new(&Library::BUILT_IN, john(), seed).unwrap();
        let interlude = |runner: &mut StoryRunner| {
            while runner.phase() == StoryPhase::Episode {
                runner.step();
            }
            let was_hurt = runner.hero().beliefs.holds(&"John hurt".into());
            let reply = runner.advise("Fight back!").unwrap().clone();
            runner.go_on();
            (was_hurt, reply)
        };
        assert!(interlude(&mut runner).1.settles());
        let (was_hurt, reply) = interlude(&mut runner);
        assert!(
            happens_in_order(&runner.told[1].events, &["Luke insults", "John pushes Luke"]),
            "{:#?}",
            runner.told[1].events
        );
        assert!(reply.settles() != was_hurt && reply.answer.contains("went badly") == was_hurt, "{reply:?}");
        refusals.insert(was_hurt);
    }
    assert_eq!(refusals.len(), 2);
}

#[test]
fn it_is_the_fear_that_refuses_and_not_a_rule() {
    let mut unscarred = john();
    unscarred.cast[0].scars = Milli::ZERO;
    assert!(
        (1..=8).all(|seed| play(&unscarred, seed, &["fight back"; 2]).told[1]
            .interlude
            .advice
            .as_ref()
            .unwrap()
            .settles())
    );
}

#[test]
fn the_timid_captain_has_several_endings_and_advice_shifts_which() {
    let endings =
        |advice: &[&str]| (1..=20).map(|seed| play(&captain(), seed, advice).ending().id.clone()).collect::<Vec<_>>();
    let silent = endings(&[]);
    assert!(silent.iter().collect::<BTreeSet<_>>().len() >= 2, "{silent:?}");
    for (advice, ending) in
        [("ask for help", "protected"), ("hold your ground", "respected"), ("fight back", "victorious")]
    {
        let [with, without] =
            [&endings(&["", advice, advice]), &silent].map(|all| all.iter().filter(|&id| id == ending).count());
        assert!(with >= without + 4, "{advice}: {with} against {without}");
    }
}

fn schoolyard() -> Story {
    Story::load(&Library::BUILT_IN, "schoolyard").unwrap()
}

#[test]
fn in_the_schoolyard_no_advice_is_a_magic_wand_and_telling_someone_beats_hitting_back() {
    let story = schoolyard();
    let [telling, hitting] = ["Tell a teacher.", "Hit him back."].map(|advice| {
        let ends =
            |seed| story.went_well.iter().any(|fact| play(&story, seed, &[advice; 3]).hero().beliefs.holds(fact));
        (1..=16).filter(|&seed| ends(seed)).count()
    });
    assert!((8..16).contains(&telling) && hitting < 5, "{telling} and {hitting} of 16");
}

#[test]
fn nobody_in_the_schoolyard_is_armed_or_struck_and_each_suggestion_has_a_goal_of_its_own() {
    let (story, mut goals) = (schoolyard(), BTreeSet::new());
    assert!(story.cast.iter().all(|character| character.costume.is_some()));
    for advice in &story.suggestions.0 {
        let mut runner = StoryRunner::new(&Library::BUILT_IN, story.clone(), 3).unwrap();
        while runner.told.len() < 3 {
            runner.step();
            assert!(runner.game().world().resource::<Facts>().iter().all(|it| !matches!(it, Fact::UnitHit { .. })));
            if runner.advise(advice).is_some() {
                goals.extend(runner.fall_silent().into_iter().flat_map(|it| &it.changes).map(|it| it.0.clone()));
                runner.go_on();
            }
        }
    }
    assert_eq!(goals.len(), story.suggestions.0.len(), "{goals:?}");
}

#[test]
fn an_interlude_is_a_talk_that_only_taken_advice_ends() {
    let turns = [
        "purple turnips",
        "it's not your fault",
        "hit him",
        "no",
        "tell your mum",
        "she will understand, I promise",
        "run",
    ];
    let runner = play(&schoolyard(), 1, &[&turns.join("|")]);
    let talk = &runner.told[0].interlude;
    let responses: Vec<_> = talk.exchange.iter().map(|reply| reply.response).collect();
    assert_eq!(responses, [Puzzled, Accepts, Asks, Remarks, Asks, Accepts]);
    assert_eq!(talk.advice.as_ref().unwrap().heard, "tell your mum");
    assert!(
        runner.told[1].events.iter().any(|event| event.contains("note")) && runner.told[1].interlude.report.is_some()
    );
}

#[test]
fn when_it_is_unsure_the_hero_asks_and_a_yes_gives_the_advice() {
    let mut runner = StoryRunner::new(&Library::BUILT_IN, john(), 1).unwrap();
    while runner.phase() == StoryPhase::Episode {
        runner.step();
    }
    let unsure = Reading { guess: Some(SpeechAct::FightBack.into()), ..Reading::default() };
    let question = runner.hear(&Utterance::new("mumble", unsure)).unwrap();
    assert!(question.response == Asks && question.answer.contains("fight back") && question.changes.is_empty());
    assert!(runner.advise("yes").unwrap().settles());
}

#[test]
fn a_story_casts_a_champion_by_name_and_changes_only_what_it_gives() {
    let text = r#"(cast: [(champion: "pim", trust: 4), (champion: "grask", name: "Gurn")], endings: [(id: "end")],
        episodes: [(parts: [(who: "Pim", at: (29, 24)), (who: "Gurn", side: 1, at: (33, 24))], seconds: 10)])"#;
    let read = |text: &str| Story::review(&Library::BUILT_IN, &Source::new("guests.ron", text));
    let (story, warnings) = read(text).unwrap();
    assert_eq!((story.cast[0].trust, story.cast[0].scars, warnings), (Milli::new(4.0), Milli::new(2.0), vec![]));
    assert!(play(&story, 1, &[]).told[0].events.iter().any(|event| event.starts_with("Gurn: \"")));
    assert!(read(&text.replace("grask", "grsak")).unwrap_err().to_string().contains("did you mean `grask`"));
    assert!(read(&text.replace("who: \"Gurn", "who: \"Grask")).unwrap_err().to_string().contains("not in the cast"));
}

#[test]
fn no_story_has_a_number_in_its_telling() {
    for (story, advice) in [(captain(), ["fight back", "get help", "well done"]), (schoolyard(), ["hit him"; 3])] {
        for runner in (1..=4).map(|seed| play(&story, seed, &advice)) {
            let answers =
                runner.told.iter().flat_map(|told| &told.interlude.exchange).map(|reply| reply.answer.clone());
            let mut all =
                runner.told.iter().flat_map(|told| told.events.clone()).chain(answers).chain(runner.what_changed());
            assert_eq!(all.find(|line| line.contains(|it: char| it.is_ascii_digit() || "_{}".contains(it))), None);
        }
    }
}

#[test]
fn the_story_command_takes_one_advice_for_each_interlude() {
    let folder = tempfile::tempdir().unwrap();
    let story = json(folder.path(), "story Timid_Captain --seed 2 --advice flee --advice banana --json");
    let advice = |episode: usize| &story["episodes"][episode]["advice"];
    assert!(story["ending"].is_string() && story["episodes"][3]["events"].as_array().unwrap().len() > 3);
    assert!(advice(0)["text"] == "flee" && advice(0)["accepted"] == true && advice(0)["understood_as"] == "run_away");
    assert!(advice(1)["accepted"] == false && advice(1)["understood_as"].is_null() && advice(2).is_null());
    assert!(advice(1)["reply"].as_str().unwrap().contains(", or "));
    let (code, _, errors) = call(folder.path(), &format!("story timid_captain --advice {}", "x".repeat(501)));
    assert!(code == 2 && errors.contains("500"));
    assert!(call(folder.path(), "story timid_captain --advice help").1.contains("Had you said nothing"));
}

#[test]
fn check_reports_an_unknown_action_a_cycle_of_links_and_an_unreachable_goal() {
    let folder = tempfile::tempdir().unwrap();
    let link = |to: &str| format!(r#"links: [(kind: Necessary, to: "{to}")], importance"#);
    let cases = [
        (JOHN.to_owned(), ""),
        (
            JOHN.replace(r#"action: "protest"),"#, r#"action: "protets"),"#),
            "unknown action `protets` (did you mean `protest`?)",
        ),
        (
            JOHN.replace("importance: 3", &(link("get the books back") + ": 3"))
                .replace("importance: 8", &(link("fight back") + ": 8")),
            "form a cycle",
        ),
        (
            JOHN.replace(r#"effects: ["Luke cowed"]"#, r#"needs: ["taller"], effects: ["Luke cowed"]"#),
            "`fight back` is unreachable",
        ),
        (JOHN.replace(r#"protects: "not John hurt""#, r#"protects: "not Jon hurt""#), "did you mean `John hurt`?"),
        (
            JOHN.replace(r#"[(id: "end")]"#, r#"[(id: "won", when: ["Luke cowd"]), (id: "end")]"#),
            "did you mean `Luke cowed`?",
        ),
        (JOHN.replace(r#"[(id: "end")]"#, r#"[(id: "end", when: ["insulted"]), (id: "end")]"#), "twice"),
        (JOHN.replace("(28, 24)", "(900, 24)"), "off the map"),
    ];
    for (text, message) in cases {
        fs::write(folder.path().join("mine.ron"), text).unwrap();
        let (code, _, errors) = call(folder.path(), "check mine.ron");
        assert!(code == i32::from(!message.is_empty()) && errors.contains(message), "{errors}");
    }
}
