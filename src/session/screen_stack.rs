//! The screens that lie over the stage, and stop its world.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use crate::sim::View;
use crate::term::Press;
use crate::ui::{Context, Request, Response, Screen, Update};

/// The last is on top.
#[derive(Default)]
pub struct ScreenStack(Vec<Box<dyn Screen>>);

impl ScreenStack {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, screen: Box<dyn Screen>) {
        self.0.push(screen);
    }

    pub fn pop(&mut self) -> Option<Box<dyn Screen>> {
        self.0.pop()
    }

    pub fn follows_the_lobby(&self) -> bool {
        self.0.last().is_some_and(|top| top.follows_the_lobby())
    }

    pub fn outlast_the_room(&self, view: View) -> bool {
        self.0.iter().all(|screen| screen.outlasts_the_room(view))
    }

    pub fn next_change(&self, context: &Context) -> Option<Duration> {
        self.0.last()?.next_change(context)
    }

    pub fn draw(&self, context: &Context, area: Rect, buf: &mut Buffer) -> Option<Position> {
        self.0.last()?.draw(context, area, buf)
    }

    /// Opens and closes screens as the top one says, and returns whatever else it asks for.
    pub fn press(&mut self, press: Press, context: &Context) -> Option<Request> {
        let top = self.0.last_mut()?;
        let press = if top.is_a_menu() { context.settings.keymap.in_a_menu(press) } else { press };
        let response = top.press(press, context)?;
        if matches!(response, Response::Close | Response::Replace(_) | Response::CloseAndAsk(_)) {
            self.pop();
        }
        match response {
            Response::Close => {}
            Response::Open(screen) | Response::Replace(screen) => self.push(screen),
            Response::Ask(request) | Response::CloseAndAsk(request) => return Some(request),
        }
        None
    }

    pub fn paste(&mut self, text: &str) {
        if let Some(top) = self.0.last_mut() {
            top.paste(text);
        }
    }

    pub fn update(&mut self, update: Update) {
        if let Some(top) = self.0.last_mut() {
            top.update(update);
        }
    }
}
