//! What a member of a party can say.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::widgets::{Clear, Widget};

use crate::term::Press;
use crate::ui::play::{self, Areas, PlayState};
use crate::ui::request::Request;
use crate::ui::screen::{Context, Response, Screen};
use crate::ui::theme::{self, fg, strong};
use crate::ui::widgets::{Menu, Panel, indented, prose};
use crate::ui::{Action, Call, MenuKey};

#[derive(Default)]
pub struct Phrases {
    menu: Menu,
}

fn calls(PlayState { view, target, .. }: PlayState) -> [Call; 8] {
    let target = target.map_or(view.player().body.at, |id| view.body(id).middle());
    [Call::Here, Call::ThatOne(target), Call::Soak, Call::StandClear, Call::Help, Call::Wait, Call::Ready, Call::Thanks]
}

impl Screen for Phrases {
    fn press(&mut self, press: Press, context: &Context) -> Option<Response> {
        let calls = calls(context.play?);
        let number = press.text().and_then(|digit| digit.to_digit(10)?.checked_sub(1));
        let chosen = match (number, MenuKey::of(press)) {
            (Some(number), _) => number as usize,
            (_, Some(MenuKey::Choose)) => self.menu.0,
            (_, Some(key @ MenuKey::Way(_))) => {
                self.menu.steer(key, calls.len());
                return None;
            }
            _ => return Some(Response::Close),
        };
        calls.get(chosen).map(|&call| Response::CloseAndAsk(Request::Call(call)))
    }

    fn draw(&self, context: &Context, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let (play, keymap) = (context.play?, &context.settings.keymap);
        play::draw(play, context.settings, area, buf);
        let (calls, sidebar) = (calls(play), Areas::of(play.view, context.settings, area).sidebar);
        let [_health, panel, more] =
            Layout::vertical([Length(1), Length(calls.len() as u16 + 2), Fill(1)]).areas(sidebar);
        Clear.render(panel.union(more), buf);
        Panel { title: "Say", colour: theme::GOLD, glyphs: context.settings.glyphs }.render(panel, buf);
        let (look, say) = (keymap.name(Action::Look), keymap.name(Action::Say));
        prose(fg(format!("To point at any tile, look with {look}, then {say}."), theme::DIM))
            .render(indented(more), buf);
        let line =
            |(number, call): (u8, Call)| vec![strong(format!("{number} "), theme::GOLD), fg(call.words(), theme::TEXT)];
        self.menu.draw((1..).zip(calls).map(line), Panel::inside(panel), buf)
    }
}
