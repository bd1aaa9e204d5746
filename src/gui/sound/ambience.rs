//! What goes on sounding: the crowds in view, and the music that the colony's feelings call for.

use bevy::prelude::*;
use enum_map::EnumMap;

use super::device::Speakers;
use super::earshot::Earshot;
use super::mixer::{Call, Cue};
use super::music::Mood;
use super::note::{Bus, Note, sides};
use crate::colony::{Doing, Occupant};
use crate::emotion::Expression;
use crate::gui::app::screen::{Dialog, Screen};
use crate::gui::app::session::{ActiveSession, Viewer};
use crate::gui::app::sight::Sight;
use crate::gui::camera::map_camera::MapCamera;
use crate::runtime::SeenUnit;

/// In real seconds, between two countings of the crowds, and two of the colony's feelings.
const CROWD_PERIOD: f32 = 0.125;
const MOOD_PERIOD: f32 = 1.0;
/// The music takes up a more pressing mood at once, but a milder one only after this many of those.
const LINGERS: u32 = 7;
/// So many voices give a crowd half of its full power.
const HALF_A_CROWD: f32 = 25.0;
/// The colony's mood is read from at most about this many of its units.
const SAMPLE: usize = 2000;

#[derive(Default)]
pub struct Listening {
    since_crowds: f32,
    since_mood: f32,
    mood: Mood,
    lingered: u32,
}

pub fn listen(
    (speakers, time, camera): (Res<Speakers>, Res<Time<Real>>, Res<MapCamera>),
    (session, viewer): (Option<Res<ActiveSession>>, Res<Viewer>),
    (screen, dialog): (Res<State<Screen>>, Res<State<Dialog>>),
    mut state: Local<Listening>,
) {
    let sight = session.as_ref().filter(|_| **screen != Screen::MENU).map(|session| Sight::new(session, *viewer));
    state.since_crowds += time.delta_secs();
    if state.since_crowds >= CROWD_PERIOD {
        state.since_crowds = 0.0;
        let running = sight.filter(|it| it.session.is_running() && **dialog == Dialog::None);
        speakers.cue(Cue::Crowds(
            running.map(|sight| crowds(Earshot { sight, camera: *camera }, &speakers)).unwrap_or_default(),
        ));
    }
    state.since_mood += time.delta_secs();
    if state.since_mood >= MOOD_PERIOD {
        let felt = sight.map_or(Mood::Calm, mood_of);
        (state.since_mood, state.lingered) = (0.0, state.lingered + 1);
        if felt >= state.mood || state.lingered >= LINGERS || sight.is_none_or(|it| it.session.is_over()) {
            (state.mood, state.lingered) = (felt, 0);
        }
        speakers.cue(Cue::Music(state.mood));
    }
}

/// It goes by the face, so that it tells nothing that the screen does not.
fn call_of(sight: Sight, it: &SeenUnit) -> Option<Call> {
    match sight.expression(it) {
        Expression::Afraid => Some(Call::Scream),
        Expression::Furious => Some(Call::Growl),
        _ if matches!(it.activity.doing, Doing::Striking(_)) => Some(Call::Growl),
        Expression::Frustrated | Expression::Hungry | Expression::Sad => Some(Call::Grumble),
        Expression::Calm | Expression::Joyful => Some(Call::Chirp),
        Expression::Anxious | Expression::Frozen | Expression::Hurt => None,
    }
}

/// Gives each crowd's gains. A few creatures are heard one by one, and many as a crowd.
fn crowds(earshot: Earshot, speakers: &Speakers) -> EnumMap<Call, [f32; 2]> {
    let Earshot { sight, camera } = earshot;
    let mut pans = EnumMap::<Call, Vec<f32>>::default();
    for (cell, point) in camera.cells(0) {
        if let Occupant::Unit { id, .. } = sight.colony.occupancy.at(cell)
            && let Some(call) = sight.unit(id).and_then(|it| call_of(sight, &it))
        {
            pans[call].push(earshot.pan_at(point));
        }
    }
    // Birdsong stops when there is trouble.
    let troubled = pans.values().map(Vec::len).sum::<usize>() - pans[Call::Chirp].len();
    let hush = 1.0 / (1.0 + troubled as f32 / 5.0);
    pans.map(|call, pans| {
        let (count, gain) = (pans.len() as f32, earshot.nearness() * if call == Call::Chirp { hush } else { 1.0 });
        let calls_a_second = count.min(5.0) * if call == Call::Chirp { 0.12 } else { 0.3 };
        if rand::random::<f32>() < calls_a_second * CROWD_PERIOD {
            let (pan, pitch) = (pans[rand::random_range(0..pans.len())], rand::random_range(0.85..1.2));
            speakers.cue(Cue::Play(Note { gain: 0.7 * gain, pan, pitch, ..Note::new(call.into(), Bus::Voices) }));
        }
        let swell = (count - 3.0).max(0.0) / (count + HALF_A_CROWD);
        let power = |side: usize| pans.iter().map(|&pan| sides(pan)[side]).sum::<f32>() / count.max(1.0);
        [0, 1].map(|side| gain * (swell * power(side)).sqrt())
    })
}

fn mood_of(sight: Sight) -> Mood {
    if let Some(outcome) = sight.game.outcome() {
        let own = sight.session.people().next();
        return if own.is_none_or(|team| outcome.winners.contains(team)) { Mood::Glad } else { Mood::Low };
    }
    let mut own = sight.units();
    own.retain(|it| sight.viewer.is_none_or(|team| team.id == it.unit.team));
    let sample: Vec<_> = own.iter().step_by(own.len().div_ceil(SAMPLE).max(1)).collect();
    let faces: Vec<_> = sample.iter().map(|it| sight.expression(it)).collect();
    let count = |wanted: &[Expression]| faces.iter().filter(|face| wanted.contains(face)).count();
    let fighting = sample.iter().filter(|it| call_of(sight, it) == Some(Call::Growl)).count();
    let reaches = |count: usize, hundredths: usize| count >= 3 && 100 * count >= hundredths * faces.len();
    let afraid = count(&[Expression::Afraid, Expression::Frozen]);
    match () {
        () if reaches(afraid, 15) && afraid > fighting => Mood::Panic,
        () if reaches(fighting, 3) => Mood::Battle,
        () if reaches(count(&[Expression::Frustrated]), 20) => Mood::Vexed,
        () if reaches(count(&[Expression::Sad, Expression::Hungry]), 35) => Mood::Low,
        () if reaches(count(&[Expression::Joyful]), 35) => Mood::Glad,
        () => Mood::Calm,
    }
}
