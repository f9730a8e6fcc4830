//! Reading what the terminal has already sent, such as key releases and mouse reports, so that the shell does not.
//!
//! Over a slow link some of it is still on its way, and only the answer to a question marks its end. A question is
//! also asked as the game starts, so that a terminal that never answers is not waited for.

use std::io::{self, stdin};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::job;
use super::select::readable;
use crate::term::AnswerWatch;

/// How long an answer may take.
const PATIENCE: Duration = Duration::from_millis(800);
/// A signal to the whole job may end a script round the game first. The shell then takes the terminal within this
/// time, and would get the answer.
const BEFORE_ASKING: Duration = Duration::from_millis(50);

/// The latest question, until it is answered.
static UNANSWERED: Mutex<Option<(Instant, AnswerWatch)>> = Mutex::new(None);

pub fn ask(write: impl FnOnce(&str) -> io::Result<()>) -> io::Result<()> {
    *UNANSWERED.lock() = Some((Instant::now(), AnswerWatch::default()));
    write(AnswerWatch::QUESTION)
}

/// Everything that is read from the terminal must pass through here.
pub fn note(bytes: &[u8]) {
    UNANSWERED.lock().take_if(|(_, watch)| watch.finds_it_in(bytes));
}

/// For when the terminal has been told to stop its reports. Whatever is typed after its answer is left for the shell.
pub fn discard(write: impl FnOnce(&str) -> io::Result<()>) -> io::Result<()> {
    let answer_is_due = || UNANSWERED.lock().as_ref().map(|&(asked, _)| asked + PATIENCE);
    let soon = Instant::now() + BEFORE_ASKING;
    discard_until(|| answer_is_due().max(Some(soon)))?;
    if answer_is_due().is_none() && !job::is_in_the_background() {
        ask(write)?;
        discard_until(answer_is_due)?;
    }
    Ok(())
}

/// A byte at a time, so as to take no more than is meant.
fn discard_until(deadline: impl Fn() -> Option<Instant>) -> io::Result<()> {
    let (keyboard, mut byte) = (stdin(), [0]);
    while let Some(left) = deadline().and_then(|deadline| deadline.checked_duration_since(Instant::now())) {
        if readable([keyboard.as_fd()], Some(left))? == [false] {
            continue;
        }
        if job::is_in_the_background() || rustix::io::read(&keyboard, &mut byte)? == 0 {
            break;
        }
        note(&byte);
    }
    Ok(())
}
