use std::fs;

use moodswarm::commander::emotions::{ChatAct, Phrasebook};
use moodswarm::files::{FileKind, Library, Source};
use moodswarm::language::{MAX_CHAT_CHARS, Meaning, SpeechAct, Templates};

use crate::scene::*;
use crate::stored_files::stored;

fn shipped_templates() -> Templates {
    Library::BUILT_IN.source(FileKind::Rules, "advice").unwrap().parse().unwrap()
}

fn broad(templates: &Templates, text: &str) -> String {
    templates.read(text).meaning.and_then(Meaning::broad_id).unwrap_or("-".to_owned())
}

#[test]
fn advice_is_understood_as_people_type_it_with_the_phrase_lists_of_format_1_or_without() {
    let old = Source::read(&stored().join("data/ron_configs/advice.ron")).unwrap().parse().unwrap();
    let cases = [
        (
            "fight_back",
            "Fight back!|HIT HIM|figth back|atack them|You should stand up to that bully|don't run, fight!|Don't be afraid to attack|why not fight back?|no hit him back|dont run fight|rather than run away you should fight",
        ),
        (
            "dont_fight_back",
            "don't attack|Don’t fight back|do not hit him|never fight|DONT ATACK|stop fighting|you shouldn't attack|fighting is a bad idea|fighting won't help|nobody should fight|don´t fight him|don t fight him",
        ),
        (
            "run_away",
            "run away|RUN!!!|runn away|retreet|get out of there|don't fight, just run|flee|he will kill you, run|don't fight just run",
        ),
        (
            "dont_run_away",
            "don't run away|never flee|don't just run|do not hide|stop hiding|Running away will only make it worse",
        ),
        (
            "ask_for_help",
            "ask for help|get hlep|tell the commander|call for reinforcments|run for help|tell your mum|if he doesn't stop tell a teacher|don't forget to ask for help",
        ),
        ("hold_ground", "hold your ground|Stand your grund|stay put|don't back down|hold the line"),
        ("ignore", "ignore them|ignor him|pay no attention|just walk away|don't listen to him"),
        ("praise", "well done|Good job!|I'm proud of you"),
        ("comfort", "don't worry|it's okay|cheer up|It will be all right."),
        ("-", "|banana|what is the right time?|hello|<script>|what a fright|I had a flight to catch|pinch some wheat"),
        ("-", "don't rally|do not rally the troops"),
    ];
    for templates in [shipped_templates(), old] {
        let all = cases.iter().flat_map(|(expected, texts)| texts.split('|').map(move |text| (*expected, text)));
        let wrong: Vec<_> =
            all.map(|(it, text)| (text, it, broad(&templates, text))).filter(|it| it.1 != it.2).collect();
        assert_eq!(wrong, []);
    }
}

#[test]
fn every_meaning_is_read_from_its_own_plainest_words() {
    for meaning in Meaning::all() {
        let text = if meaning.is_against { meaning.name() } else { meaning.act.words().to_owned() };
        assert_eq!(Templates::default().read(&text).meaning, Some(meaning), "{text}");
    }
}

#[test]
fn lines_that_it_was_not_trained_on_are_mostly_right_and_seldom_the_opposite() {
    let (templates, lines) = (shipped_templates(), include_str!("../../reader/checks/fresh.tsv"));
    let (mut right, mut opposite, count) = (0, 0, lines.lines().count());
    for (labels, text) in lines.lines().map(|line| line.split_once('\t').unwrap()) {
        let read = broad(&templates, text);
        let reverse = Meaning::from_id(&read).map(|it| it.opposite().id());
        let is_right = labels.split('|').any(|label| label == read);
        right += usize::from(is_right);
        opposite += usize::from(!is_right && labels.split('|').any(|label| Some(label) == reverse.as_deref()));
    }
    assert!(100 * right >= 90 * count && 100 * opposite <= 2 * count, "{right} and {opposite} of {count}");
}

#[test]
fn both_halves_of_advice_are_read() {
    let halves = |text: &str| {
        let reading = shipped_templates().read(text);
        [reading.meaning, reading.also].map(|half| half.map(Meaning::id).unwrap_or_default())
    };
    assert_eq!(halves("don't hit him, tell your mum"), ["tell_family", "dont_fight_back"]);
    assert_eq!(halves("if he hits you, run"), ["run_away", ""]);
    let mut both = halves("ignore him and tell a teacher");
    both.sort();
    assert_eq!(both, ["ignore", "tell_teacher"]);
}

#[test]
fn a_users_phrase_takes_part_in_the_grammar() {
    let file = r#"(negations: ["zorp"], objections: ["is pure glorb"], asides: ["run"],
                   acts: [(act: FightBack, phrases: ["Unleash the Wombat"])])"#;
    let (own, none): (Templates, _) = (Source::new("advice.ron", file).parse().unwrap(), Templates::default());
    for (text, expected) in [
        ("you should unleash the wobmat now", "fight_back"),
        ("never unleash the wombat", "dont_fight_back"),
        ("zorp tell a teacher", "dont_ask_for_help"),
        ("asking for help is pure glorb", "dont_ask_for_help"),
        ("run", "-"),
    ] {
        assert_eq!(broad(&own, text), expected, "{text}");
    }
    assert_eq!(broad(&none, "run"), "run_away");
    let chat = r#"(understands: [(act: Apology, words: ["wibble wobble"])])"#;
    let book: Phrasebook = Source::new("chat.ron", chat).parse().unwrap();
    assert_eq!(book.read("Wibble wobble!"), Some(ChatAct::Apology));
}

#[test]
fn chat_is_read_by_the_same_reader() {
    let read = |text| Phrasebook::default().read(text);
    let texts = ["your wariors are such cowards", "not bad at all", "soz, my fault", "heya gl", "what time is it"];
    assert_eq!(
        texts.map(read),
        [Some(ChatAct::Taunt), Some(ChatAct::Praise), Some(ChatAct::Apology), Some(ChatAct::Greeting), None]
    );
}

#[test]
fn any_text_is_read_and_the_command_prints_a_line_for_each() {
    let templates = shipped_templates();
    for piece in ["a ", "and ", ",", "é", "\0", "🙂", "zzz", "qxzjvk ", "İ", "aa", "' "] {
        let reading = templates.read(&piece.repeat(MAX_CHAT_CHARS));
        assert!(reading.meaning.is_none_or(|it| !it.act.is_advice()), "{piece:?}: {reading:?}");
    }
    let ending = format!("{} so you should run away", "it is a long story and ".repeat(18));
    assert_eq!(templates.read(&ending).meaning, Some(SpeechAct::RunAway.into()));
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(call(folder.path(), "read flee banana").1, "run_away\trun_away\t-\t-\n-\t-\t-\t-\n");
    assert_eq!(call(folder.path(), "read --chat noob").1, "taunt\n");
    assert!(fs::read_dir(folder.path()).unwrap().next().is_none());
}
