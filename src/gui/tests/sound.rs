//! Sound, mixed into a buffer.

use std::sync::mpsc::{self, Receiver};

use enum_map::EnumMap;
use strum::IntoEnumIterator;

use super::*;
use crate::commander::emotions::Emotion;
use crate::files::Source;
use crate::game::Scenario;
use crate::gui::sound::device::Speakers;
use crate::gui::sound::mixer::{Call, Cue, Mixer};
use crate::gui::sound::music::{Composer, Mood};
use crate::gui::sound::note::{Bus, Note};
use crate::gui::sound::recipes::Bank;
use crate::gui::sound::speech::Speak;

/// The fighters are numb, since a shout would give them away.
const FIGHT: &str = r#"(size: (128, 40), sides: [
    (player: "human", town: false, units: [(kind: Worker, at: (10, 20), count: 30)]),
    (player: "none:numb", town: false, units: [(at: (66, 20), count: 30, skill: 2)], flags: [(at: (72, 20), staff: 30)]),
    (player: "none:numb", town: false, units: [(at: (74, 20), count: 30, skill: 2)], flags: [(at: (68, 20), staff: 30)]),
])"#;

fn fight() -> Setup {
    let (scenario, _) = Scenario::read(&Library::BUILT_IN, &Source::new("fight", FIGHT)).unwrap();
    Setup::of_scenario(&Library::BUILT_IN, scenario, &[], false).unwrap()
}

/// The loudest that each crowd got, and the effects that were played.
fn listen(seat: &mut Seat, cues: &Receiver<Cue>) -> (EnumMap<Call, [f32; 2]>, Vec<String>) {
    cues.try_iter().for_each(drop);
    seat.wait(40);
    let (mut crowds, mut effects) = (EnumMap::<Call, [f32; 2]>::default(), Vec::new());
    for cue in cues.try_iter() {
        match cue {
            Cue::Crowds(now) => crowds = crowds.map(|call, old| [0, 1].map(|side| now[call][side].max(old[side]))),
            Cue::Play(note) if note.bus == Bus::Effects => effects.push(note.sound),
            _ => {}
        }
    }
    (crowds, effects)
}

#[test]
fn what_is_in_view_is_heard_from_its_side_and_nothing_through_the_fog() {
    let (mut seat, (speakers, cues)) = (Seat::new(fight(), USUAL), Speakers::new());
    seat.world().insert_resource(speakers);
    seat.step_to(100);
    seat.press(Key::Space);
    seat.edit::<MapCamera>().centre = vec2(18.0, 20.0);
    let (crowds, effects) = listen(&mut seat, &cues);
    let [left, right] = crowds[Call::Chirp];
    assert!(left > 1.3 * right && right > 0.0 && effects.is_empty());

    seat.edit::<MapCamera>().centre = vec2(70.0, 20.0);
    assert_eq!(listen(&mut seat, &cues), Default::default());
    seat.edit::<Viewer>().team = None;
    let (crowds, effects) = listen(&mut seat, &cues);
    assert!(crowds[Call::Growl][0] > crowds[Call::Chirp][0] && effects.contains(&"clash".to_owned()));

    let mut silent = Match::for_people(&fight());
    silent.run_until(seat.game().tick());
    assert_eq!(seat.game().hash(), silent.hash());

    seat.press(Key::M);
    assert!(cues.try_iter().any(|cue| matches!(cue, Cue::Volumes(it) if it.values().all(|&it| it == 0.0))));
    assert!(std::fs::read_to_string(seat.folder.path().join("settings.ron")).unwrap().contains("muted: true"));
}

#[test]
fn everything_at_once_does_not_clip_and_silence_follows_muting() {
    let (cues, receiver) = mpsc::channel();
    let mut mixer = Mixer::new(receiver, 48_000, 1).unwrap();
    let mut peak = |frames| (0..frames).flat_map(|_| mixer.next_frame()).map(f32::abs).max_by(f32::total_cmp).unwrap();
    cues.send(Cue::Volumes(EnumMap::from_fn(|_| 1.0))).unwrap();
    assert!(peak(24_000) > 0.02, "the music plays by itself");
    cues.send(Cue::Crowds(EnumMap::from_fn(|_| [1.0; 2]))).unwrap();
    (0..500).for_each(|_| cues.send(Cue::Play(Note::new("horn", Bus::Effects))).unwrap());
    assert!((0.5..0.95).contains(&peak(48_000)));
    cues.send(Cue::Volumes(EnumMap::default())).unwrap();
    peak(24_000);
    assert_eq!(peak(1000), 0.0);
}

#[test]
fn every_mood_has_its_music_and_its_voice_and_the_music_does_not_loop() {
    let bank = Bank::synthesise().unwrap();
    for mood in Mood::iter() {
        let (mut composer, piece) = (Composer::new(7), &bank.recipes.music[<&str>::from(mood)]);
        let mut phrase = || (0..4).flat_map(|_| composer.next_bar(mood, piece).0).collect::<Vec<_>>();
        let phrases: Vec<_> = (0..40).map(|_| phrase()).collect();
        assert!(
            phrases
                .iter()
                .flatten()
                .all(|note| bank.sounds.contains_key(&note.sound) && (0.2..4.0).contains(&note.pitch))
        );
        let tunes = phrases
            .iter()
            .map(|it| it.iter().map(|note| [note.pitch, note.delay].map(f32::to_bits)).collect::<Vec<_>>());
        assert!(tunes.collect::<std::collections::BTreeSet<_>>().len() > 15, "{mood:?}");
    }
    let voice = |name, mood: Option<Emotion>| {
        let (notes, length) = Speak::new(name, mood, "Over the hill and far away")
            .babble(&bank.recipes.speech[mood.map_or("calm", Emotion::name)]);
        assert!(notes.iter().all(|note| bank.sounds.contains_key(&note.sound)));
        (notes.iter().map(|note| note.pitch).sum::<f32>(), length)
    };
    let [calm, afraid, sad] = [None, Some(Emotion::Fear), Some(Emotion::Sadness)].map(|mood| voice("Pim", mood));
    assert!(afraid.0 > calm.0 && calm.0 > sad.0 && afraid.1 < calm.1 && calm.1 < sad.1);
    assert!(Emotion::ALL.into_iter().all(|mood| voice("Pim", Some(mood)) != voice("Grask", Some(mood))));
}
