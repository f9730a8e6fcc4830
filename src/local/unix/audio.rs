//! The audio device, through whichever of the system's libraries is there.

use maudio::audio::sample_rate::SampleRate;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::ui::tones::SAMPLE_RATE;

/// `fill` is asked for samples of one channel. With no device, it never is.
pub fn play_for_ever(mut fill: impl FnMut(&mut [f32]) + Send + 'static) {
    std::mem::forget(hushed(move || {
        let mut device = DeviceBuilder::playback()
            .f32()
            .playback_channels(1)
            .sample_rate(SampleRate::try_from(SAMPLE_RATE).ok()?)
            .with_callback(move |_, samples| fill(samples))
            .ok()?;
        device.device_start().ok().map(|()| device)
    }));
}

/// ALSA writes its complaints straight to standard error, which is the game's screen.
fn hushed<T>(act: impl FnOnce() -> Option<T>) -> Option<T> {
    let screen = rustix::io::dup(std::io::stderr()).ok()?;
    rustix::stdio::dup2_stderr(std::fs::File::options().write(true).open("/dev/null").ok()?).ok()?;
    let result = act();
    rustix::stdio::dup2_stderr(screen).ok()?;
    result
}
