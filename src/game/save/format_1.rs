//! From format 1 to format 2, which keeps a match's settings and history apart from its state.

use rmpv::Value;

use super::archive::encode;
use super::migration::{Migration, at, block, fields, items, put, read_tree, rename, take};
use crate::champion::Utterance;
use crate::commander::emotions::Phrasebook;
use crate::language::Templates;

pub(super) const MIGRATION: Migration = Migration { save, snapshot, command };

/// The ticks between two samples, in both formats.
const SAMPLE_PERIOD: u64 = 125;

/// Each old path in the state, with its new last name. A field comes before the one that holds it.
const RENAMED: [(&str, &str); 12] = [
    ("champions.hall", "roster"),
    ("champions.tale", "champion_log"),
    ("colony.chart", "nav_grid"),
    ("colony.posts_ever", "employers_ever"),
    ("commanders.*.deliberation.verdicts", "decisions"),
    ("commanders.*.plans.campaign.way.means", "mobility"),
    ("commanders.*.plans.flags.*.post", "employer"),
    ("commanders.*.temper.mind.sway", "emotion_effects"),
    ("commanders.*.temper.mind.temper", "emotions"),
    ("commanders.*.temper.mind.tongue", "chat_state"),
    ("commanders.*.temper", "emotions"),
    ("scars", "emotion_history"),
];

/// Text was stored with no reading, so it is read now.
fn command(command: &mut Value) -> Result<(), String> {
    rename(command, "Order.*.*.post", "employer");
    if let Ok(said) = at(command, "Say").and_then(items) {
        said.push(value_of(Phrasebook::default().read(said.get(1).and_then(Value::as_str).unwrap_or_default()))?);
    }
    if let Some(text) = at(command, "Advise").and_then(items).ok().and_then(|advice| advice.get_mut(1)) {
        let words = text.as_str().unwrap_or_default();
        *text = value_of(Utterance::new(words, Templates::default().read(words)))?;
    }
    if let Ok(rally) = take(command, "Rally") {
        put(command, "Pull", rally_at(rally[0].clone(), rally[1].clone()))?;
    }
    Ok(())
}

fn value_of(value: impl serde::Serialize) -> Result<Value, String> {
    read_tree(&encode(&value))
}

/// A line of the champions' log was known by its words, and a reply said only whether it accepted.
fn sort_champions_words(champions: &mut Value) -> Result<(), String> {
    for line in items(at(champions, "champion_log.lines")?)? {
        let kind = match line[2].as_str().unwrap_or_default() {
            text if text.ends_with(" has fallen.") => "Fall",
            text if text.ends_with(" rises to lead the warriors.") || text.contains(" takes the place of ") => "Rise",
            _ => "Deed",
        };
        items(line)?.push(kind.into());
    }
    for champion in items(at(champions, "champions")?)? {
        for reply in items(at(champion, "counsel")?)? {
            let refusal = if reply["understood_as"].is_nil() { "Puzzled" } else { "Refuses" };
            let response = if take(reply, "accepted")?.as_bool() == Some(true) { "Accepts" } else { refusal };
            put(reply, "response", response.into())?;
        }
    }
    Ok(())
}

fn rally_at(team: Value, cell: Value) -> Value {
    vec![team, block([("Rally", cell)])].into()
}

/// The rally was the only lever.
fn gather_levers(emotion: &mut Value) -> Result<(), String> {
    let (mut teams, mut ordered) = (Vec::new(), Vec::new());
    for (team, rally) in (0_u64..).zip(items(&mut take(emotion, "rallies")?)?) {
        ordered.extend(Some(take(rally, "ordered")?).filter(|it| !it.is_nil()).map(|cell| rally_at(team.into(), cell)));
        let uses = block([("Rally", take(rally, "count")?)]);
        teams.push(block([("rally", rally.clone()), ("uses", uses)]));
    }
    put(emotion, "levers", block([("teams", teams.into()), ("ordered", ordered.into())]))
}

fn save(save: &mut Value) -> Result<(), String> {
    let snapshot = take(save, "state")?;
    rename(save, "billing", "info");
    put(save, "viewpoint", Value::Nil)?;
    put(save, "snapshot", snapshot)
}

fn snapshot(state: &mut Value) -> Result<(), String> {
    let (settings, history) = (take_settings(state)?, take_history(state)?);
    drop_copies_of_personalities(state)?;
    RENAMED.iter().for_each(|(path, new)| rename(state, path, new));
    sort_champions_words(at(state, "champions")?)?;
    gather_levers(at(state, "emotion")?)?;
    name_emotion_history(at(state, "emotion_history")?)?;
    rename(state, "colony.orders.*.*.*.post", "employer");
    let state_alone = std::mem::replace(state, Value::Nil);
    *state = block([("settings", settings), ("history", vec![history].into()), ("state", state_alone)]);
    Ok(())
}

/// It had a field for each of its two emotions, and now has an entry for each that is felt.
fn name_emotion_history(history: &mut Value) -> Result<(), String> {
    let peaks = take(history, "peaks")?;
    for (index, name) in ["fear", "frustration"].into_iter().enumerate() {
        let sums = take(history, name)?;
        put(history, name, block([("sums", sums), ("peak", peaks[index].clone())]))?;
    }
    Ok(())
}

fn team_of(commander: &mut Value) -> Result<usize, String> {
    let team = at(commander, "commander.team")?.as_u64().filter(|&team| team < 16);
    team.map(|team| team as usize).ok_or("a commander has no team".to_owned())
}

fn take_settings(state: &mut Value) -> Result<Value, String> {
    let mut doctrines = Vec::new();
    for commander in items(at(state, "commanders")?)? {
        let teams = Value::from(1 << team_of(commander)?);
        doctrines.push(Value::from(vec![teams, take(commander, "commander.doctrine")?]));
    }
    Ok(block([
        ("rules", take(state, "colony.rules")?),
        ("personalities", take(state, "personalities")?),
        ("doctrines", doctrines.into()),
        ("phrasebook", take(state, "chat.phrasebook")?),
        ("characters", take(state, "champions.hall.characters")?),
        ("repertoire", take(state, "champions.hall.repertoire")?),
        ("templates", take(state, "champions.hall.templates")?),
    ]))
}

/// Each commander's journal had the history of its emotions, which is now a part of its team's samples.
fn take_history(state: &mut Value) -> Result<Value, String> {
    let mut samples = take(state, "chronicle.samples")?;
    for team in items(&mut samples)? {
        items(team)?.iter_mut().try_for_each(|sample| put(sample, "commander", Value::Nil))?;
    }
    for commander in items(at(state, "commanders")?)?.iter_mut().filter(|it| !it["temper"].is_nil()) {
        let own = items(&mut samples)?.get_mut(team_of(commander)?).ok_or("a commander has no samples")?;
        for entry in items(&mut take(commander, "temper.mind.journal.history")?)? {
            let index = entry[0].as_u64().and_then(|tick| usize::try_from((tick / SAMPLE_PERIOD).checked_sub(1)?).ok());
            let own = items(own)?;
            let sample = index.and_then(|index| own.get_mut(index)).ok_or("an emotion has no sample")?;
            *at(sample, "commander")? = entry[1].clone();
        }
    }
    Ok(block([("moments", take(state, "chronicle.moments")?), ("samples", samples)]))
}

fn drop_copies_of_personalities(state: &mut Value) -> Result<(), String> {
    take(state, "emotion.psyches")?;
    for (_, line) in fields(at(state, "champions.hall.lines")?)? {
        take(line, "settings")?;
    }
    for commander in items(at(state, "commanders")?)?.iter_mut().filter(|it| !it["temper"].is_nil()) {
        take(commander, "temper.mind.temper.settings")?;
        for triggers in ["temper.appraisals", "temper.effects"] {
            items(at(commander, triggers)?)?.iter_mut().try_for_each(|trigger| take(trigger, "spec").map(drop))?;
        }
    }
    Ok(())
}
