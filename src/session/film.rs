//! A run file as pictures, with no terminal, clock or profile involved.

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Size;

use super::opening::{CannotOpen, NamedRun, Opening};
use super::show::Show;
use super::{Options, Session, Stage};
use crate::rules::Ticks;
use crate::run_file::Millis;
use crate::store::Trouble;
use crate::term::Frame;
use crate::ui::{Canvas, Settings, play};

/// What the run's player saw after a tick, or at its end. Keys go on from there, and nothing is kept.
pub fn still(run: &NamedRun, tick: Ticks, size: Size) -> Result<Session, CannotOpen> {
    let opening = Opening::TakeOver(run.clone(), tick, run.file.header.category.clock);
    let mut session = Session::new(Arc::clone(&run.file.rules), Options::default(), None, opening, size)?;
    if let Stage::Game(game) = &mut session.stage {
        game.diary = None;
    }
    Ok(session)
}

/// A frame for each tick, in game time, and last of all the still of its end.
pub fn film<E: From<CannotOpen>>(
    run: &NamedRun,
    size: Size,
    mut take: impl FnMut(Millis, Frame) -> Result<(), E>,
) -> Result<(), E> {
    let end = still(run, Ticks(u32::MAX), size)?.frame();
    let settings = Settings::default();
    let (mut show, mut playback) = Show::of(Arc::clone(&run.file));
    loop {
        let time = Millis::from(show.view().elapsed());
        let mut canvas = Canvas::new(size, &settings);
        play::draw(&mut canvas, show.scene());
        take(time, canvas.finish())?;
        show.effects.advance(Duration::from_millis(time.0 as u64), false);
        if !show.replay_tick(&mut playback).map_err(|flaw| CannotOpen::from(Trouble::with(&run.path)(flaw)))? {
            return take(time + Ticks::SECOND.into(), end);
        }
    }
}
