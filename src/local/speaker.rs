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
        if matches!(sound, Sound::Auto | Sound::On) && !cues.is_empty() {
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
    let (sender, cues) = std::sync::mpsc::sync_channel::<Cue>(16);
    let mut mixer = crate::ui::tones::Mixer::default();
    std::thread::spawn(move || {
        super::system::play_for_ever(move |samples| {
            cues.try_iter().for_each(|cue| mixer.play(cue));
            mixer.fill(samples);
        })
    });
    sender
}
