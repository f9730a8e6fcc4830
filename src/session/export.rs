//! A run file as a film, with no terminal, clock or profile involved.

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Size;

use super::Session;
use super::launch::{Launch, LaunchError, NamedRun};
use super::options::Options;
use crate::rules::Ticks;
use crate::rules::art::Art;
use crate::run_file::Millis;
use crate::term::{Depth, Display, Viewing};
use crate::ui::play::{self, PlayState};
use crate::ui::{Scale, Settings, Zoom, draw_frame};

/// The bytes of a frame for each tick, in game time, and last of all those of the screen at its end. At the close
/// scale there is one between ticks too. They leave a terminal's modes as they were.
pub fn film<E: From<LaunchError>>(
    run: &NamedRun,
    art: &Art,
    (size, zoom): (Size, Zoom),
    depth: Depth,
    mut take: impl FnMut(Millis, String) -> Result<(), E>,
) -> Result<(), E> {
    let rules = Arc::clone(&run.file.rules);
    let end = Session::new(rules, Options::default(), None, Launch::Moment(run.clone(), None), size)?;
    let (mut settings, mut display) = (Settings::default(), Display::default());
    settings.zoom = zoom;
    let delays = if zoom.in_window(size) == Scale::Close { &[0, 50][..] } else { &[0] };
    let viewing = Viewing { size, depth, wants_the_mouse: false };
    let (mut presentation, mut playback) = run.start();
    loop {
        let time = Millis::from(presentation.view().elapsed());
        for time in delays.iter().map(|&delay| time + Millis(delay)) {
            presentation.effects.advance(Duration::from_millis(time.0 as u64), false);
            let state = PlayState { art, ..presentation.play_state() };
            let frame = display.paint(viewing, |buf| {
                draw_frame(buf, &settings, art, depth, |area, buf| play::draw(state, &settings, area, buf))
            });
            take(time, frame)?;
        }
        presentation.effects.advance(Duration::from_millis(time.0 as u64 + 100), false);
        if !presentation.replay_tick(&mut playback).map_err(run.to_launch_error())? {
            let last = display.paint(viewing, |buf| end.draw(depth, buf));
            // The usual pen, and the cursor shown beneath the picture.
            return take(time + Ticks::SECOND.into(), format!("{last}\x1b[m\x1b[{}H\x1b[?25h", size.height + 1));
        }
    }
}
