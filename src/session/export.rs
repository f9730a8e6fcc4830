//! A run file as pictures, with no terminal, clock or profile involved.

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Size;

use super::launch::{Launch, LaunchError, NamedRun};
use super::presentation::Presentation;
use super::{Options, Session, Stage};
use crate::rules::Ticks;
use crate::run_file::Millis;
use crate::store::StoreError;
use crate::term::Frame;
use crate::ui::{Canvas, Settings, play};

/// What the run's player saw after a tick, or at its end. Keys go on from there, and nothing is kept.
pub fn still(run: &NamedRun, tick: Ticks, size: Size) -> Result<Session, LaunchError> {
    let launch = Launch::TakeOver(run.clone(), tick, run.file.header.category.clock);
    let mut session = Session::new(Arc::clone(&run.file.rules), Options::default(), None, launch, size)?;
    if let Stage::Game(game) = &mut session.stage {
        game.autosave = None;
    }
    Ok(session)
}

/// A frame for each tick, in game time, and last of all the still of its end.
pub fn film<E: From<LaunchError>>(
    run: &NamedRun,
    size: Size,
    mut take: impl FnMut(Millis, Frame) -> Result<(), E>,
) -> Result<(), E> {
    let end = still(run, Ticks(u32::MAX), size)?.frame();
    let settings = Settings::default();
    let (mut presentation, mut playback) = Presentation::of(Arc::clone(&run.file));
    loop {
        let time = Millis::from(presentation.view().elapsed());
        let mut canvas = Canvas::new(size, &settings);
        play::draw(&mut canvas, presentation.scene());
        take(time, canvas.finish())?;
        presentation.effects.advance(Duration::from_millis(time.0 as u64), false);
        if !presentation
            .replay_tick(&mut playback)
            .map_err(|error| LaunchError::from(StoreError::with(&run.path)(error)))?
        {
            return take(time + Ticks::SECOND.into(), end);
        }
    }
}
