//! `docs/settings.md` is written from the code. Run with `WRITE_DOCS=1` to write it again.

use std::collections::BTreeMap;
use std::fmt::Write;

use moodswarm::commander::emotions::{Appraisal, CommanderEmotionSettings, Condition, Effect, Lines};
use moodswarm::emotion::{Cause, EmotionEffect, EmotionSpec};
use moodswarm::files::edit::spell;
use moodswarm::files::{Schema, Source, Validate};
use moodswarm::game::Personality;
use serde_json::{Value, to_value};

const INTRODUCTION: &str = "# Personality settings

Every setting of a personality file, with the value that it has when the file leaves it out. The
defaults are the papers' numbers, with this game's own additions off. [Personalities](personalities.md)
shows how to write a file, and [Models](models.md) gives the rules that these numbers go into.

Unit settings count time in ticks, 25 to a second. Commander settings count it in seconds.
";

#[derive(Default)]
struct Page {
    text: String,
    choices: BTreeMap<&'static str, Vec<(&'static str, &'static str)>>,
}

impl Page {
    fn allowed(&mut self, name: &'static str, schema: &Schema) -> String {
        match schema {
            Schema::Number { min, max, whole } => format!("{min} to {max}{}", if *whole { ", whole" } else { "" }),
            Schema::Switch => "true or false".to_owned(),
            Schema::Choice(choices) => {
                let name = self.choices.iter().find(|(_, known)| *known == choices).map_or(name, |(&first, _)| first);
                self.choices.insert(name, choices.clone());
                format!("[a name](#names-for-{name})")
            }
            Schema::List(item) if matches!(**item, Schema::Number { .. }) => {
                format!("a pair, each {}", self.allowed(name, item))
            }
            Schema::List(item) => format!("a list, each {}", self.allowed(name, item)),
            Schema::Block(_) | Schema::Table(_) => "as below".to_owned(),
            Schema::Text | Schema::Other => "text".to_owned(),
        }
    }

    fn block(&mut self, title: &str, schema: &Schema, defaults: &Value) {
        let Schema::Block(fields) = schema else { panic!("{title} is not a block") };
        write!(self.text, "\n## {title}\n\n| Setting | Default | Allowed | Meaning |\n|---|---|---|---|\n").unwrap();
        for field in fields {
            assert!(!field.meaning.is_empty(), "{title}.{} has no meaning", field.name);
            let is_nested = matches!(field.schema, Schema::Block(_) | Schema::Table(_));
            let default =
                if is_nested { String::new() } else { format!("`{}`", spell(&defaults[field.name], &field.schema)) };
            let allowed = self.allowed(field.name, &field.schema);
            writeln!(self.text, "| `{}` | {default} | {allowed} | {} |", field.name, field.meaning).unwrap();
        }
        for field in fields.iter().filter(|field| matches!(field.schema, Schema::Block(_))) {
            let title = if title == "The file" { field.name.to_owned() } else { format!("{title}.{}", field.name) };
            self.block(&title, &field.schema, &defaults[field.name]);
        }
    }

    fn standard(&mut self, title: &str, triggers: &Value, blank: &Value, schema: &Schema) {
        write!(self.text, "\n## {title}\n\n| Name | Where it differs from a new trigger |\n|---|---|\n").unwrap();
        for (name, trigger) in triggers.as_object().unwrap() {
            let mut differences = trigger.as_object().unwrap().clone();
            differences.retain(|field, value| *value != blank[field]);
            writeln!(self.text, "| `{name}` | `{}` |", spell(&differences.into(), schema)).unwrap();
        }
    }
}

#[test]
fn the_page_lists_every_setting_source_condition_and_effect() {
    let mut page = Page { text: INTRODUCTION.to_owned(), ..Page::default() };
    let [appraisal, effect] = [to_value(Appraisal::default()), to_value(Effect::default())].map(Result::unwrap);
    let emotions = to_value(CommanderEmotionSettings::default()).unwrap();
    page.block("The file", &Personality::schema(), &to_value(Personality::default()).unwrap());
    page.block("An emotion", &EmotionSpec::schema(), &to_value(EmotionSpec::default()).unwrap());
    page.block("An emotion's effect", &EmotionEffect::schema(), &to_value(EmotionEffect::default()).unwrap());
    page.text += "\n## An emotion's causes\n\n| Name | It is on when |\n|---|---|\n";
    Cause::all().for_each(|cause| writeln!(page.text, "| `{}` | {} |", cause.name(), cause.meaning()).unwrap());
    page.block("An appraisal trigger", &Appraisal::schema(), &appraisal);
    page.standard("The standard appraisals", &emotions["appraisals"], &appraisal, &Appraisal::schema());
    page.block("An effect trigger", &Effect::schema(), &effect);
    page.standard("The standard effects", &emotions["effects"], &effect, &Effect::schema());
    page.block("A condition", &Condition::schema(), &to_value(Condition::default()).unwrap());
    let objective = CommanderEmotionSettings::schema().at(&["objectives".to_owned(), "0".to_owned()]).unwrap().clone();
    page.block("An objective", &objective, &to_value(moodswarm::commander::emotions::Objective::default()).unwrap());
    page.block("A group of chat lines", &Lines::schema(), &to_value(Lines::default()).unwrap());
    for (field, choices) in &page.choices {
        write!(page.text, "\n## Names for {field}\n\n| Name | Meaning |\n|---|---|\n").unwrap();
        choices.iter().for_each(|(name, meaning)| writeln!(page.text, "| `{name}` | {meaning} |").unwrap());
    }

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/settings.md");
    if std::env::var_os("WRITE_DOCS").is_some() {
        std::fs::write(path, &page.text).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(written == page.text, "docs/settings.md is out of step; run `WRITE_DOCS=1 cargo test settings_page`");
}

#[test]
fn every_default_that_the_page_prints_parses_to_that_default() {
    let page = include_str!("../../docs/settings.md");
    let (mut section, mut count) = ("", 0);
    for line in page.lines() {
        section = line.strip_prefix("## ").unwrap_or(section);
        let cells: Vec<&str> = line.split(" | ").map(|cell| cell.trim_matches(['|', ' ', '`'])).collect();
        let text = match (section, &cells[..]) {
            _ if !line.starts_with("| `") || cells[1].is_empty() => continue,
            ("The standard appraisals" | "The standard effects", [name, value]) => {
                format!("(commander: ({}: {{\"{name}\": {value}}}))", &section["The standard ".len()..])
            }
            (_, [name, value, ..]) if section.starts_with(char::is_lowercase) => {
                section.rsplit('.').fold(format!("({name}: {value})"), |inner, block| format!("({block}: {inner})"))
            }
            _ => continue,
        };
        assert_eq!(Source::new("page", &text).parse(), Ok(Personality::default()), "{text}");
        count += 1;
    }
    assert!(count > 100, "{count}");
}
