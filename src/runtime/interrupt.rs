//! Ctrl-C, a request to stop and a closed terminal, held back until the match is on disk.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The default one catches nothing, and nor does any in a browser.
#[derive(Clone, Debug, Default)]
pub struct Interrupt {
    /// 0 until one comes.
    signal: Arc<AtomicUsize>,
}

impl Interrupt {
    /// From now on those signals no longer end the program, so the caller must watch [`Interrupt::has_come`].
    pub fn catch() -> io::Result<Self> {
        let interrupt = Self::default();
        #[cfg(not(target_family = "wasm"))]
        for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM].into_iter().chain(hang_up()) {
            signal_hook::flag::register_usize(signal, interrupt.signal.clone(), signal as usize)?;
        }
        Ok(interrupt)
    }

    pub fn has_come(&self) -> bool {
        self.signal.load(Ordering::Relaxed) != 0
    }

    /// What a shell reports for a program that the signal ended.
    pub fn exit_code(&self) -> Option<u8> {
        self.has_come().then(|| 128 + self.signal.load(Ordering::Relaxed) as u8)
    }

    /// If a signal came, ends the program as it would have, so that a shell's loop stops too.
    pub fn obey(&self) {
        #[cfg(not(target_family = "wasm"))]
        if self.has_come() {
            _ = signal_hook::low_level::emulate_default_handler(self.signal.load(Ordering::Relaxed) as i32);
        }
    }
}

/// `None` under `nohup`.
#[cfg(unix)]
fn hang_up() -> Option<i32> {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills in the old one.
    let is_ignored = unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut old) == 0 && old.sa_sigaction == libc::SIG_IGN
    };
    (!is_ignored).then_some(libc::SIGHUP)
}

#[cfg(windows)]
fn hang_up() -> Option<i32> {
    None
}
