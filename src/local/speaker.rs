//! Sound on the player's own machine.

use crate::ui::{Cue, Sound};

/// Opens the audio device when it is first needed. With none, the game plays on in silence.
#[derive(Default)]
pub struct Speaker {
    #[cfg(feature = "sound")]
    synthesizer: Option<std::sync::mpsc::SyncSender<Cue>>,
}

impl Speaker {
    /// Returns what to send to the terminal.
    pub fn play(&mut self, sound: Sound, cues: &[Cue]) -> &'static str {
        #[cfg(feature = "sound")]
        if sound == Sound::On && !cues.is_empty() {
            let synthesizer = self.synthesizer.get_or_insert_with(start_synthesizer);
            // A cue that would have to wait is better dropped.
            cues.iter().for_each(|&cue| _ = synthesizer.try_send(cue));
            return "";
        }
        sound.bell(cues)
    }
}

/// On a thread of its own, since opening a device can be slow.
#[cfg(feature = "sound")]
fn start_synthesizer() -> std::sync::mpsc::SyncSender<Cue> {
    use std::num::NonZero;

    let (sender, cues) = std::sync::mpsc::sync_channel::<Cue>(8);
    std::thread::spawn(move || {
        let open =
            || rodio::DeviceSinkBuilder::from_default_device().ok()?.with_error_callback(|_| {}).open_stream().ok();
        let mut device = hushed(open)?;
        device.log_on_drop(false);
        for cue in cues {
            device.mixer().add(rodio::buffer::SamplesBuffer::new(
                NonZero::<u16>::MIN,
                NonZero::new(Cue::SAMPLE_RATE)?,
                cue.samples(),
            ));
        }
        Some(())
    });
    sender
}

/// ALSA writes its complaints straight to standard error, which is the game's screen.
#[cfg(feature = "sound")]
fn hushed<T>(act: impl FnOnce() -> Option<T>) -> Option<T> {
    let screen = rustix::io::dup(std::io::stderr()).ok()?;
    rustix::stdio::dup2_stderr(std::fs::File::options().write(true).open("/dev/null").ok()?).ok()?;
    let result = act();
    rustix::stdio::dup2_stderr(screen).ok()?;
    result
}
