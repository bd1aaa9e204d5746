//! A story file: the cast, and what the stage manager sets up and watches for. It scripts no action.

use super::Set;
use crate::base::Cell;
use crate::champion::{Character, Fact, Mind, Repertoire, Spelling, Surroundings};
use crate::files::{Checker, did_you_mean, settings};
use crate::language::Sayings;

const MOST_CAST: usize = 12;
const MOST_EPISODES: usize = 20;

settings! {
    pub struct Story {
        /// Its title.
        name: String = String::new();
        /// What it is about, in a sentence.
        about: String = String::new();
        /// The name or path of the map, whose first two starts are the two sides' homes.
        map: String = "meadows".to_owned();
        /// A stage of its own, with no towns, in place of the map.
        set: Option<Set> = None;
        /// The personality of every unit on stage.
        personality: String = "steady".to_owned();
        /// Told before the first episode.
        introduction: String = String::new();
        /// The first is the one who asks for advice, and by whose beliefs conditions are tested.
        cast: Vec<Character> = Vec::new();
        /// In order, with an interlude between each two.
        episodes: Vec<Episode> = Vec::new();
        /// These are made false as each episode begins.
        afresh: Vec<Fact> = Vec::new();
        /// If any of these holds as an episode ends, advice that was followed has helped. With none, its goal decides.
        went_well: Vec<Fact> = Vec::new();
        /// The advice that is offered, in place of that in `advice.ron`.
        suggestions: Sayings = Sayings::default();
        /// The seconds that pass for the characters' feelings in each interlude.
        interlude: u32 = 60, in 0..=36_000;
        /// The first whose conditions hold is the ending, so the last should have none.
        endings: Vec<Ending> = Vec::new();
        /// Told after any ending.
        closing: String = String::new();
        /// Offered in the window at the end. The answers stay on the machine.
        questionnaire: Vec<Query> = Vec::new();
    } and check_story
}

settings! {
    pub struct Query {
        /// The question.
        ask: String;
        /// Those to choose from.
        answers: Sayings;
    }
}

settings! {
    pub struct Episode {
        /// Its title.
        title: String = String::new();
        /// Told as it begins.
        opening: String = String::new();
        /// Made so as it begins. All else carries over from the episode before.
        facts: Vec<Fact> = Vec::new();
        /// Who is there, and where.
        parts: Vec<Part> = Vec::new();
        /// When the stage manager steps in.
        cues: Vec<Cue> = Vec::new();
        /// It ends shortly after any of these holds.
        ends_when: Vec<Fact> = Vec::new();
        /// And after this many seconds in any case.
        seconds: u32 = 90, in 1..=600;
        /// What the first of the cast asks after it.
        question: String = "What should I do?".to_owned();
    }
}

settings! {
    pub struct Part {
        /// One of the cast.
        who: String = String::new();
        /// 0 or 1.
        side: u8 = 0, in 0..=1;
        /// The cell at or near which it enters.
        at: [u16; 2] = [0, 0], in 0..=1023;
        /// Where it goes when it withdraws or flees. Left out, its side's town, or on a set, where it entered.
        home: Option<Cell> = None;
        /// The one of the cast that it attends to. Left out, the nearest on the other side.
        rival: Option<String> = None;
        /// The warriors that follow it.
        band: u8 = 0, in 0..=50;
        /// The workers around it.
        workers: u8 = 0, in 0..=50;
        /// The fighting skill of it and its band.
        skill: u8 = 1, in 0..=3;
    }
}

settings! {
    pub struct Cue {
        /// It is given once, when all of these hold,
        when: Vec<Fact> = Vec::new();
        /// and no sooner than this many seconds into the episode. At 0 it reports what happened off stage.
        after: u32 = 0, in 0..=600;
        /// What is told.
        tell: String = String::new();
        /// What it makes so.
        facts: Vec<Fact> = Vec::new();
        /// The warriors that join the band of the first of the cast.
        reinforce: u8 = 0, in 0..=50;
    }
}

settings! {
    pub struct Ending {
        /// A short name for scripts.
        id: String = String::new();
        /// All of these must hold.
        when: Vec<Fact> = Vec::new();
        /// What is told.
        text: String = String::new();
    }
}

impl Story {
    fn check_story(&self, checker: &mut Checker) {
        for (field, count, most) in
            [("cast", self.cast.len(), MOST_CAST), ("episodes", self.episodes.len(), MOST_EPISODES)]
        {
            if !(1..=most).contains(&count) {
                checker.refuse(field, format!("has {count}; allowed: 1 to {most}"));
            }
        }
        if self.endings.last().is_none_or(|ending| !ending.when.is_empty()) {
            checker.refuse("endings", "the last ending must have no conditions, so that the story always has one");
        }
        // The rest waits until `Story::review` has read the champions that it casts.
        if self.cast.iter().any(|character| !character.champion.is_empty()) {
            return;
        }
        let names = || self.cast.iter().map(|character| character.name.as_str());
        for (index, episode) in self.episodes.iter().enumerate() {
            let mut refuse =
                |message: String| checker.within("episodes", |it| it.within(index, |it| it.refuse("parts", message)));
            let entrances = |name: &str| episode.parts.iter().filter(|part| part.who == name).count();
            let mut named = episode.parts.iter().flat_map(|part| [&part.who].into_iter().chain(&part.rival));
            if let Some(who) = named.find(|&who| names().all(|name| name != who)) {
                refuse(format!("`{who}` is not in the cast{}", did_you_mean(who, names())));
            } else if names().next().is_some_and(|hero| entrances(hero) == 0) || names().any(|name| entrances(name) > 1)
            {
                refuse("the first of the cast must be in every episode, and nobody twice".to_owned());
            }
        }
        if checker.is_clean() {
            self.spelling().check(true, checker);
            self.check_facts(checker);
        }
    }

    fn spelling(&self) -> Spelling {
        let mut spelling = Spelling::default();
        let path = |dotted: String| dotted.split('.').map(String::from).collect::<Vec<_>>();
        for (index, character) in self.cast.iter().enumerate() {
            spelling.add_party(&character.name);
            spelling.sets(None, [&Self::fall_of(&character.name)]);
            spelling.add_repertoire(Some(&path(format!("cast.{index}.own"))), &character.own);
        }
        spelling.tests(Some(path("afresh".to_owned())), &self.afresh);
        spelling.tests(Some(path("went_well".to_owned())), &self.went_well);
        for (index, episode) in self.episodes.iter().enumerate() {
            spelling.sets(Some(path(format!("episodes.{index}.facts"))), &episode.facts);
            spelling.tests(Some(path(format!("episodes.{index}.ends_when"))), &episode.ends_when);
            for (number, cue) in episode.cues.iter().enumerate() {
                spelling.sets(Some(path(format!("episodes.{index}.cues.{number}.facts"))), &cue.facts);
                spelling.tests(Some(path(format!("episodes.{index}.cues.{number}.when"))), &cue.when);
            }
        }
        for (index, ending) in self.endings.iter().enumerate() {
            spelling.tests(Some(path(format!("endings.{index}.when"))), &ending.when);
        }
        spelling
    }

    /// What the stage manager and the rest of the cast can bring about.
    fn surroundings(&self, leaving_out: &str) -> Surroundings {
        let mut around = Surroundings::default();
        for other in self.cast.iter().filter(|other| other.name != leaving_out) {
            around.add_deeds_of(&Mind::new(other, &Repertoire::default()).character.own);
        }
        let staged =
            self.episodes.iter().flat_map(|it| it.facts.iter().chain(it.cues.iter().flat_map(|cue| &cue.facts)));
        around.facts.extend(staged.cloned().chain(self.cast.iter().map(|character| Self::fall_of(&character.name))));
        around
    }

    fn check_facts(&self, checker: &mut Checker) {
        for (index, character) in self.cast.iter().enumerate() {
            let around = self.surroundings(&character.name);
            checker
                .within("cast", |it| it.within(index, |it| character.check_among(&Repertoire::default(), &around, it)));
        }
        let everything = self.surroundings("");
        let mut check = |list: &str, index: usize, field: &str, message: Option<String>| {
            checker.within(list, |it| {
                it.within(index, |it| message.into_iter().for_each(|message| it.refuse(field, message)))
            });
        };
        let doubt = |facts: &[Fact]| facts.iter().find_map(|fact| everything.doubt(fact));
        for (index, episode) in self.episodes.iter().enumerate() {
            check("episodes", index, "ends_when", doubt(&episode.ends_when));
            check("episodes", index, "cues", episode.cues.iter().find_map(|cue| doubt(&cue.when)));
        }
        for (index, ending) in self.endings.iter().enumerate() {
            let is_repeat = self.endings[..index].iter().any(|earlier| earlier.id == ending.id);
            check("endings", index, "when", doubt(&ending.when));
            check("endings", index, "id", is_repeat.then(|| format!("`{}` is used twice", ending.id)));
        }
    }

    /// The fact that the stage manager sets when one of the cast is struck down.
    pub fn fall_of(name: &str) -> Fact {
        format!("{name} fell").into()
    }
}
