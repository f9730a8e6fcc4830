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
    use maudio::audio::sample_rate::SampleRate;
    use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

    use crate::ui::tones::{Mixer, SAMPLE_RATE};

    let (sender, cues) = std::sync::mpsc::sync_channel::<Cue>(16);
    let mut mixer = Mixer::default();
    let open = move || {
        let mut device = DeviceBuilder::playback()
            .f32()
            .playback_channels(1)
            .sample_rate(SampleRate::try_from(SAMPLE_RATE).ok()?)
            .with_callback(move |_, samples| {
                cues.try_iter().for_each(|cue| mixer.play(cue));
                mixer.fill(samples);
            })
            .ok()?;
        device.device_start().ok().map(|()| device)
    };
    // It plays until the game ends.
    std::thread::spawn(|| std::mem::forget(super::system::hushed(open)));
    sender
}
