//! A terminal on Linux, macOS and their kin: bytes, signals and job control.

mod input;
mod job;
mod leftovers;
mod select;
mod signals;
mod terminal;

pub use input::InputSource;
pub use signals::die_of;
pub use terminal::Terminal;

/// ALSA writes its complaints straight to standard error, which is the game's screen.
#[cfg(feature = "sound")]
pub fn hushed<T>(act: impl FnOnce() -> Option<T>) -> Option<T> {
    let screen = rustix::io::dup(std::io::stderr()).ok()?;
    rustix::stdio::dup2_stderr(std::fs::File::options().write(true).open("/dev/null").ok()?).ok()?;
    let result = act();
    rustix::stdio::dup2_stderr(screen).ok()?;
    result
}
