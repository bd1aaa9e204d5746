//! The sounds of single events: blows, levers, lines of speech, goals and the end.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::device::Speakers;
use super::earshot::Earshot;
use super::mixer::Cue;
use super::note::{Bus, Note};
use super::speech::Speak;
use crate::base::{Cell, TICKS_PER_SECOND, Tick};
use crate::champion::Demeanour;
use crate::colony::{Fact, Weapon};
use crate::commander::emotions::{Emotion, Feelings};
use crate::emotion::LeverKind;
use crate::game::scenario::Standing;
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::outbox::{self, Outbox};
use crate::gui::app::screen::Screen;
use crate::gui::app::session::{SessionResources, SessionSet};
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::camera::map_camera::MapCamera;
use crate::runtime::{EventKind, MatchEvent};

/// The least real seconds between two of the same sound. A battle's din comes from its crowd, not from every blow.
const LEAST_GAP: f32 = 0.11;
/// What is older than this was skipped over, and is not heard.
const STALE: Tick = 2 * TICKS_PER_SECOND;

#[derive(Resource, Default)]
struct Heard {
    /// The real time at which each sound last began.
    last: BTreeMap<&'static str, f32>,
    /// As they were in the last frame: the tick, the objectives met, and whether it was over.
    before: Option<(Tick, usize, bool)>,
}

pub fn plugin(app: &mut App) {
    let is_heard = || resource_exists::<Speakers>.and_then(not(in_state(Screen::MENU)));
    app.init_scene_resource::<Heard>()
        .add_systems(Update, (play_events, follow_the_match).chain().in_set(SessionSet::Observe).run_if(is_heard()))
        .add_systems(Draw, confirm_orders.in_set(DrawSet::Finish).before(outbox::deliver).run_if(is_heard()));
}

impl Heard {
    fn is_due(&mut self, sound: &'static str, now: f32, gap: f32) -> bool {
        let is_due = self.last.get(sound).is_none_or(|last| now - last >= gap);
        if is_due {
            self.last.insert(sound, now);
        }
        is_due
    }
}

fn sound_of(event: &EventKind) -> Option<(&'static str, Cell)> {
    Some(match *event {
        EventKind::Fact(Fact::UnitHit { cell, blow, .. }) if blow.weapon != Weapon::Shell => ("clash", cell),
        EventKind::Fact(Fact::UnitHit { cell, .. } | Fact::BuildingHit { cell, .. }) => ("thud", cell),
        EventKind::Fact(Fact::UnitDied { cell, .. }) => ("death", cell),
        EventKind::Fact(Fact::UnitBorn { cell, .. }) => ("birth", cell),
        EventKind::Fact(Fact::BuildingFinished { rect, .. }) => ("built", rect.corner),
        EventKind::Fact(Fact::BuildingFell { rect, finished: true, .. }) => ("collapse", rect.corner),
        EventKind::Rout(rout) => ("rout", rout.cell),
        EventKind::Pull(pull) => match pull.kind {
            LeverKind::Horn => ("horn", pull.cell),
            LeverKind::Rally => ("rally", pull.cell),
            LeverKind::Banquet => ("banquet", pull.cell),
            LeverKind::Drive => ("whip", pull.cell),
            _ => return None,
        },
        _ => return None,
    })
}

fn play_events(
    mut events: MessageReader<MatchEvent>,
    (sight, camera, time, speakers): (ReadSight, Res<MapCamera>, Res<Time<Real>>, Res<Speakers>),
    mut heard: ResMut<Heard>,
    mut lines: MessageWriter<Speak>,
) {
    let earshot = Earshot { sight: sight.get(), camera: *camera };
    for event in events.read().filter(|event| event.tick + STALE > earshot.sight.game.tick()) {
        let is_of_feelings = matches!(event.kind, EventKind::Rout(_) | EventKind::Pull(_));
        if let EventKind::Announcement { who, line } = &event.kind
            && !who.is_empty()
        {
            lines.write(Speak::new(who, None, line));
        } else if let Some((sound, cell)) =
            sound_of(&event.kind).filter(|_| !is_of_feelings || !earshot.sight.hides_feelings)
            && let Some(pan) = earshot.pan_of(cell)
            && heard.is_due(sound, time.elapsed_secs(), if is_of_feelings { 1.0 } else { LEAST_GAP })
        {
            let mut note = Note { pan, ..Note::new(sound, Bus::Effects) };
            // Or a battle's blows would fall like a metronome's.
            if !is_of_feelings {
                (note.pitch, note.delay) = (rand::random_range(0.9..1.12), rand::random_range(0.0..LEAST_GAP));
                note.gain = earshot.nearness() * rand::random_range(0.5..1.0);
            }
            speakers.cue(Cue::Play(note));
        }
    }
}

fn follow_the_match(
    (sight, camera, speakers): (ReadSight, Res<MapCamera>, Res<Speakers>),
    mut heard: ResMut<Heard>,
    mut lines: MessageWriter<Speak>,
) {
    let sight = sight.get();
    let objectives = sight.game.script().into_iter().flat_map(|it| it.objectives());
    let own = objectives.filter(|(it, _)| it.side == sight.player.map(|team| team.0));
    let now = (sight.game.tick(), own.filter(|&(_, standing)| standing == Standing::Met).count(), sight.game.outcome());
    let Some((tick, met, was_over)) = heard.before.replace((now.0, now.1, now.2.is_some())) else { return };
    let play = |sound| speakers.cue(Cue::Play(Note::new(sound, Bus::Effects)));
    match now.2.filter(|_| !was_over) {
        Some(outcome) if sight.session.people().next().is_none_or(|team| outcome.winners.contains(team)) => {
            play("victory")
        }
        Some(_) => play("defeat"),
        None if now.1 > met => play("goal"),
        None => {}
    }
    if now.0 > tick && !sight.hides_feelings {
        let since = tick.max(now.0.saturating_sub(STALE));
        lines.write_batch(
            commanders_lines(sight, since).chain(champions_lines(Earshot { sight, camera: *camera }, since)),
        );
    }
}

fn commanders_lines(sight: Sight, since: Tick) -> impl Iterator<Item = Speak> {
    let said =
        sight.game.chat().messages.iter().filter(move |it| it.tick > since && sight.game.commander(it.team).is_some());
    said.map(move |it| {
        let mood = sight.game.of_commander::<Feelings>(it.team).and_then(Feelings::mood);
        Speak::new(&sight.game.personality(it.team).name, mood, &it.text)
    })
}

fn champions_lines(earshot: Earshot, since: Tick) -> impl Iterator<Item = Speak> {
    earshot.sight.champions().into_iter().filter_map(move |(champion, body)| {
        let (text, _) = champion.said.as_ref().filter(|&&(_, tick)| tick > since)?;
        let mood = match champion.demeanour() {
            Demeanour::Afraid => Some(Emotion::Fear),
            Demeanour::Angry => Some(Emotion::Anger),
            Demeanour::Wretched | Demeanour::Unhappy => Some(Emotion::Sadness),
            Demeanour::Calm | Demeanour::Hopeful => None,
            Demeanour::Cheerful | Demeanour::Elated => Some(Emotion::Happiness),
        };
        Some(Speak { pan: earshot.pan_of(body.unit.cell)?, ..Speak::new(champion.mind.name(), mood, text) })
    })
}

fn confirm_orders(outbox: Res<Outbox>, (time, speakers): (Res<Time<Real>>, Res<Speakers>), mut heard: ResMut<Heard>) {
    if !outbox.is_empty() && heard.is_due("order", time.elapsed_secs(), 0.25) {
        speakers.cue(Cue::Play(Note::new("order", Bus::Effects)));
    }
}
