//! kitty cannot be told to stop sending the wheel as Up and Down. It taps one several times in the same instant, which
//! no finger does, so in a terminal that reports releases those two keys wait an instant to see what follows.

use std::time::Duration;

use super::decode::Input;
use super::key::{Key, Press};
use crate::grid::Dir;

const INSTANT: Duration = Duration::from_millis(10);
/// One notch of a wheel is at least this many lines.
const LINES_IN_A_NOTCH: usize = 3;

#[derive(Debug, Default)]
pub(super) struct WheelFilter {
    hears_releases: bool,
    waiting: Vec<Input>,
    /// The taps since the last other input or silence.
    lines: usize,
}

impl WheelFilter {
    pub fn filter(&mut self, inputs: Vec<Input>) -> Vec<Input> {
        let mut passed = Vec::new();
        for input in inputs {
            self.hears_releases |= matches!(input, Input::Releases | Input::Release(_));
            match input {
                Input::Press(Press { key: Key::Arrow(Dir::N | Dir::S), .. }) => self.waiting.push(input),
                Input::Release(Key::Arrow(Dir::N | Dir::S)) => {
                    self.lines += 1;
                    self.waiting.push(input);
                }
                _ => passed.extend(self.flush().into_iter().chain([input])),
            }
            if self.lines >= LINES_IN_A_NOTCH {
                // One of the releases may be of a key that was really down.
                passed.extend(self.waiting.drain(..).filter(|input| matches!(input, Input::Release(_))));
            }
        }
        if !self.hears_releases {
            passed.extend(self.flush());
        }
        passed
    }

    /// How long a silence should last before `flush` is called.
    pub fn patience(&self) -> Option<Duration> {
        (self.lines > 0 || !self.waiting.is_empty()).then_some(INSTANT)
    }

    pub fn flush(&mut self) -> Vec<Input> {
        self.lines = 0;
        std::mem::take(&mut self.waiting)
    }
}
