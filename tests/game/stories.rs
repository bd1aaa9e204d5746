use std::collections::BTreeSet;
use std::fs;

use moodswarm::champion::Templates;
use moodswarm::files::{FileKind, Library, Source};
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
        assert!(interlude(&mut runner).1.accepted);
        let (was_hurt, reply) = interlude(&mut runner);
        assert!(
            happens_in_order(&runner.told[1].events, &["Luke insults", "John pushes Luke"]),
            "{:#?}",
            runner.told[1].events
        );
        assert!(reply.accepted != was_hurt && reply.answer.contains("went badly") == was_hurt, "{reply:?}");
        refusals.insert(was_hurt);
    }
    assert_eq!(refusals.len(), 2);
}

#[test]
fn it_is_the_fear_that_refuses_and_not_a_rule() {
    let mut unscarred = john();
    unscarred.cast[0].scars = moodswarm::base::Milli::ZERO;
    assert!((1..=8).all(|seed| play(&unscarred, seed, &["fight back"; 2]).told[1].advice.as_ref().unwrap().accepted));
}

#[test]
fn the_timid_captain_has_several_endings_and_advice_shifts_which() {
    let endings =
        |advice: &[&str]| (1..=20).map(|seed| play(&captain(), seed, advice).ending().id.clone()).collect::<Vec<_>>();
    let silent = endings(&[]);
    assert!(silent.iter().collect::<BTreeSet<_>>().len() >= 3, "{silent:?}");
    for (advice, ending) in
        [("ask for help", "protected"), ("hold your ground", "respected"), ("fight back", "victorious")]
    {
        let [with, without] =
            [&endings(&["", advice, advice]), &silent].map(|all| all.iter().filter(|&id| id == ending).count());
        assert!(with >= without + 4, "{advice}: {with} against {without}");
    }
}

#[test]
fn advice_is_understood_as_people_type_it() {
    let templates: Templates = Library::BUILT_IN.source(FileKind::Rules, "advice").unwrap().parse().unwrap();
    let cases = [
        (
            "fight_back",
            "Fight back!|HIT HIM|figth back|atack them|You should stand up to that bully|don't run, fight!|Don't be afraid to attack|why not fight back?|stop him",
        ),
        (
            "dont_fight_back",
            "don't attack|Don’t fight back|do not hit him|never fight|DONT ATACK|stop fighting|you shouldn't attack|fighting is a bad idea|fighting won't help",
        ),
        (
            "run_away",
            "run away|RUN!!!|runn away|retreet|get out of there|don't fight, just run|flee|he will kill you, run|don't fight just run",
        ),
        ("dont_run_away", "don't run away|never flee|don't just run|do not hide"),
        ("ask_for_help", "ask for help|get hlep|tell the commander|call for reinforcments|run for help"),
        ("hold_ground", "hold your ground|Stand your grund|stay put|don't back down|hold the line"),
        ("ignore", "ignore them|ignor him|pay no attention|just walk away|don't listen to him"),
        ("praise", "well done|Good job!|I'm proud of you"),
        ("comfort", "don't worry|it's okay|cheer up|It will be all right.|do not give up"),
        ("", "|banana|what is the right time?|hello|<script>|that was fun"),
    ];
    for (expected, texts) in cases {
        for text in texts.split('|') {
            assert_eq!(templates.understand(text).map(|advice| advice.id()).unwrap_or_default(), expected, "{text}");
        }
    }
    assert!(
        templates.acts.iter().all(|it| templates.understand(&it.suggestion).is_some_and(|advice| advice.act == it.act))
    );
}

#[test]
fn the_story_command_takes_one_advice_for_each_interlude() {
    let folder = tempfile::tempdir().unwrap();
    let story = json(folder.path(), "story Timid_Captain --seed 2 --advice flee --advice banana --json");
    let advice = |episode: usize| &story["episodes"][episode]["advice"];
    assert!(story["ending"].is_string() && story["episodes"][3]["events"].as_array().unwrap().len() > 3);
    assert!(advice(0)["text"] == "flee" && advice(0)["accepted"] == true && advice(0)["understood_as"] == "run_away");
    assert!(advice(1)["accepted"] == false && advice(1)["understood_as"].is_null() && advice(2).is_null());
    assert!(advice(1)["reply"].as_str().unwrap().contains("hold your ground"));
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
