//! The sound device, on a thread of its own where there are threads.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use bevy::prelude::*;

use super::mixer::{Cue, Mixer};
use crate::base::IN_BROWSER;
use crate::runtime::fresh_seed;

/// Takes the cues for the mixer. A window that is to stay silent has none.
#[derive(Resource)]
pub struct Speakers {
    cues: Sender<Cue>,
    fault: Arc<OnceLock<String>>,
}

impl Speakers {
    /// The cues go to whoever has the receiver.
    pub fn new() -> (Self, Receiver<Cue>) {
        let (cues, receiver) = mpsc::channel();
        (Self { cues, fault: Arc::default() }, receiver)
    }

    /// The system's usual device. It returns at once.
    pub fn open() -> Self {
        let (speakers, cues) = Self::new();
        let fault = speakers.fault.clone();
        let play = move || play(cues).map_err(|error| fault.set(format!("{error:#}")));
        if IN_BROWSER {
            _ = play();
        } else if let Err(error) = std::thread::Builder::new().name("sound".to_owned()).spawn(play) {
            _ = speakers.fault.set(error.to_string());
        }
        speakers
    }

    /// Why nothing can be heard.
    pub fn fault(&self) -> Option<&str> {
        self.fault.get().map(String::as_str)
    }

    pub fn cue(&self, cue: Cue) {
        _ = self.cues.send(cue);
    }
}

/// Through PulseAudio or PipeWire. It returns only when that fails.
#[cfg(target_os = "linux")]
fn play(cues: Receiver<Cue>) -> Result<()> {
    use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
    use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
    use pulseaudio::{AsPlaybackSource, Client};

    const RATE: u32 = super::recipes::RATE as u32;
    const FRAME_BYTES: u32 = 8;
    /// A tenth of a second. Half of that has gaps on a busy machine.
    const BUFFER: u32 = RATE / 10 * FRAME_BYTES;

    let socket = pulseaudio::socket_path_from_env().context("no PulseAudio or PipeWire server is running")?;
    // A server drops a client that sends no cookie, even where it would take any.
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok()).unwrap_or(vec![0; 256]);
    let client = Client::new_unix(c"Moodswarm", std::os::unix::net::UnixStream::connect(socket)?, Some(cookie))?;
    let mut mixer = Mixer::new(cues, RATE, fresh_seed())?;
    let fill = move |bytes: &mut [u8]| {
        let frames = bytes.as_chunks_mut::<4>().0.as_chunks_mut::<2>().0;
        frames.iter_mut().for_each(|frame| *frame = mixer.next_frame().map(f32::to_le_bytes));
        frames.len() * FRAME_BYTES as usize
    };
    let wanted = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 2, sample_rate: RATE },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr { target_length: BUFFER, minimum_request_length: BUFFER / 5, ..default() },
        flags: StreamFlags { early_requests: true, ..default() },
        ..default()
    };
    bevy::tasks::block_on(async {
        Ok(client.create_playback_stream(wanted, fill.as_playback_source()).await?.play_all().await?)
    })
}

/// It returns only when the device fails. A browser plays on between frames, so there it returns at once.
#[cfg(not(target_os = "linux"))]
fn play(cues: Receiver<Cue>) -> Result<()> {
    use cpal::ErrorKind;
    use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

    let device = cpal::default_host().default_output_device().context("there is no output device")?;
    let mut config = device.default_output_config()?.config();
    if IN_BROWSER {
        // It must last through a slow frame.
        config.buffer_size = cpal::BufferSize::Fixed(4096);
    }
    let (mut mixer, channels) = (Mixer::new(cues, config.sample_rate, fresh_seed())?, usize::from(config.channels));
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        for frame in samples.chunks_mut(channels) {
            frame.fill(0.0);
            frame.iter_mut().zip(mixer.next_frame()).for_each(|(sample, value)| *sample = value);
        }
    };
    let (report, faults) = mpsc::channel();
    let stream = device.build_output_stream(config, fill, move |fault: cpal::Error| _ = report.send(fault), None)?;
    stream.play()?;
    if IN_BROWSER {
        std::mem::forget(stream);
        return Ok(());
    }
    let passes = |fault: &cpal::Error| {
        matches!(fault.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied)
    };
    faults.into_iter().find(|fault| !passes(fault)).map_or(Ok(()), |fault| Err(fault.into()))
}
