//! Brewing: a key for the vial and one for each ingredient, beside the room, with a preview on it.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::preview;
use crate::grid::Dir;
use crate::rules::{BELT_SLOTS, Element, Id, Potion, Vial, Word};
use crate::sim::{Command, View};
use crate::term::{Key, Press};
use crate::ui::keymap::BrewKey;
use crate::ui::play::{self, Areas, Board, Overlay, PlayState};
use crate::ui::request::Request;
use crate::ui::screen::{Context, Response, Screen};
use crate::ui::settings::{Glyphs, Settings};
use crate::ui::theme::{self, colour, fg, hints, strong};
use crate::ui::widgets::{Clipped, Ends, Menu, Picture, indented};
use crate::ui::words::seconds;

/// In the smallest window it leaves a whole room in sight.
const PANEL: u16 = 37;
/// Each two columns wide.
const EMOJI: [&str; 6] = ["🔥", "💧", "⛰ ", "⚡", "💨", "❄ "];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Vial,
    First,
    Second,
}

#[derive(Clone, Debug)]
pub struct Brewing {
    slot: usize,
    step: Step,
    vial: Vial,
    first: Element,
    second: Element,
    /// The newest first.
    recent: Vec<Potion>,
}

impl Brewing {
    pub fn open(view: View, slot: usize, recent: &[Potion]) -> Self {
        let to_hand = view.belt().ingredients()[0];
        let recent = recent.iter().copied().take(BrewKey::RECENT_BREWS).collect();
        let mut brewing =
            Self { slot, step: Step::Vial, vial: Vial::SmallBomb, first: to_hand, second: to_hand, recent };
        brewing.choose_slot(view, slot);
        brewing
    }

    fn choose_slot(&mut self, view: View, slot: usize) {
        self.slot = slot;
        if let Some(potion) = view.belt().potions()[slot].filter(|_| self.step == Step::Vial) {
            (self.vial, [self.first, self.second]) = (potion.vial, potion.pair.elements());
        }
    }

    fn potion(&self) -> Potion {
        Potion::new(self.vial, self.first, self.second)
    }

    fn brew(&self, potion: Potion) -> Option<Response> {
        Some(Response::CloseAndAsk(Request::Command(Command::Brew { slot: self.slot, potion })))
    }

    fn go_on(&mut self) -> Option<Response> {
        self.step = match self.step {
            Step::Vial => Step::First,
            Step::First => Step::Second,
            Step::Second => return self.brew(self.potion()),
        };
        None
    }

    fn steer(&mut self, view: View, by: i32) {
        fn next<T: Copy + Ord>(from: T, by: i32, all: &[T]) -> T {
            let place = all.iter().position(|&each| each == from);
            place.map_or(all[0], |place| all[(place as i32 + by).rem_euclid(all.len() as i32) as usize])
        }
        let to_hand: Vec<Element> = view.rules().all().filter(|&element| view.belt().has(element)).collect();
        match self.step {
            Step::Vial => self.vial = next(self.vial, by, Vial::ALL),
            Step::First => self.first = next(self.first, by, &to_hand),
            Step::Second => self.second = next(self.second, by, &to_hand),
        }
    }

    fn shortcut(&mut self, shortcut: BrewKey, view: View) -> Option<Response> {
        match shortcut {
            BrewKey::Close => return Some(Response::Close),
            BrewKey::Slot(slot) => self.choose_slot(view, slot),
            BrewKey::Vial(place) => (self.vial, self.step) = (Vial::ALL[place], Step::First),
            // Once a recipe is begun, a slip onto the next row must not brew something else.
            BrewKey::Recent(place) => return self.brew(*self.recent.get(place).filter(|_| self.step == Step::Vial)?),
            BrewKey::Ingredient(place) => {
                let element = view.rules().all().nth(place).filter(|&element| view.belt().has(element))?;
                if self.step == Step::Second {
                    self.second = element;
                    return self.go_on();
                }
                (self.first, self.step) = (element, Step::Second);
            }
        }
        None
    }

    fn draw_belt(&self, view: View, area: Rect, buf: &mut Buffer) {
        let slots: [Rect; BELT_SLOTS] = Layout::horizontal([Length(19); BELT_SLOTS]).spacing(1).areas(area);
        for (slot, (potion, area)) in view.belt().potions().into_iter().zip(slots).enumerate() {
            let recipe = potion.map(|potion| view.rules().recipe(potion));
            let name = recipe.map_or(fg("empty", theme::DIM), |recipe| fg(&recipe.name, recipe.colour));
            let (pointer, bg) = if slot == self.slot { ('>', theme::CHOSEN) } else { (' ', theme::NIGHT) };
            let mut line = Line::from(vec![strong(format!("{}{pointer}", slot + 1), theme::GOLD), name]);
            let held = view.belt().sockets(slot).into_iter().flatten().map(|id| &view.rules().catalysts[id]);
            buf.set_style(area, Style::new().bg(colour(bg)));
            line.extend([fg(" ", theme::TEXT)].into_iter().chain(held.map(|it| fg(String::from(it.glyph), it.colour))));
            Ends::left(line).render(area, buf);
        }
    }

    fn draw_lists(&self, view: View, settings: &Settings, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let rules = view.rules();
        let key = |shortcut| fg(format!("{} ", settings.keymap.brew_key_name(shortcut)), theme::GOLD);
        let vials = Vial::ALL.iter().map(|&vial| {
            vec![key(BrewKey::Vial(vial.index())), fg(rules.alchemy.vials[vial].name.clone(), theme::TEXT)]
        });
        let ingredients = |entry: &dyn Fn(Element) -> Vec<Span<'static>>| -> Vec<Vec<Span>> {
            let line = |element: Element| match view.belt().ingredients().contains(&element) {
                true => [vec![key(BrewKey::Ingredient(element.index()))], entry(element)].concat(),
                false => vec![fg("  not yet found", theme::FAINT)],
            };
            rules.all().map(line).collect()
        };
        let has_emoji = settings.glyphs == Glyphs::Unicode;
        let first = ingredients(&|element| {
            let ingredient = &rules.alchemy.ingredients[element];
            vec![fg(
                format!(
                    "{}{}",
                    if has_emoji { EMOJI.get(element.index()).unwrap_or(&"  ") } else { "" },
                    ingredient.name
                ),
                ingredient.colour,
            )]
        });
        let second = ingredients(&|element| {
            let potion = Potion::new(self.vial, self.first, element);
            let own = fg(format!("{:<8} ", rules.id(element)), rules.alchemy.ingredients[element].colour);
            [vec![own], preview::gist(rules, rules.recipe(potion), view.power(&view.dose(self.slot, potion)))].concat()
        });
        let lists = [
            (Step::Vial, "Vial", self.vial.index(), vials.collect()),
            (Step::First, "First ingredient", self.first.index(), first),
            (Step::Second, "Second     makes", self.second.index(), second),
        ];
        let columns: [Rect; 3] = Layout::horizontal([Length(15), Length(22), Fill(1)]).areas(area);
        let mut cursor = None;
        for ((step, heading, chosen, lines), column) in lists.into_iter().zip(columns) {
            let (heading, [top, list]) = (format!("  {heading}"), Layout::vertical([Length(1), Fill(1)]).areas(column));
            if step == self.step {
                strong(heading, theme::BRIGHT).render(top, buf);
                cursor = Menu(chosen).draw(lines, list, buf);
                continue;
            }
            let line = |(row, line): (usize, Vec<Span<'static>>)| -> Line {
                match step < self.step && row == chosen {
                    true => [fg("* ", theme::GOLD)].into_iter().chain(line).collect(),
                    false => [fg("  ", theme::GOLD)].into_iter().chain(line).map(theme::faded).collect(),
                }
            };
            fg(heading, theme::DIM).render(top, buf);
            Text::from_iter(lines.into_iter().enumerate().map(line)).render(list, buf);
        }
        cursor
    }
}

impl Screen for Brewing {
    fn press(&mut self, press: Press, context: &Context) -> Option<Response> {
        let view = context.play?.view;
        match press.key {
            Key::Esc => return Some(Response::Close),
            Key::Enter | Key::Char(' ') => return self.go_on(),
            Key::Arrow(Dir::E) | Key::Pad(Dir::E) if self.step < Step::Second => return self.go_on(),
            Key::Arrow(Dir::W) | Key::Pad(Dir::W) | Key::Backspace => {
                self.step = if self.step == Step::Second { Step::First } else { Step::Vial }
            }
            Key::Arrow(dir @ (Dir::N | Dir::S)) | Key::Pad(dir @ (Dir::N | Dir::S)) => self.steer(view, dir.offset().y),
            Key::Tab => self.choose_slot(view, (self.slot + 1) % BELT_SLOTS),
            _ => return self.shortcut(context.settings.keymap.brew_key(press)?, view),
        }
        None
    }

    fn is_a_menu(&self) -> bool {
        false
    }

    fn draw(&self, context: &Context, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let (play, settings) = (context.play?, context.settings);
        let (view, rules) = (play.view, play.view.rules());
        let (areas, rows) = (Areas::of(view, settings, area), 1 + rules.all::<Element>().count() as u16);
        let has_recent = !self.recent.is_empty() && self.step == Step::Vial;
        let [belt, middle, lists, keys] =
            Layout::vertical([Length(1), Fill(1), Length(rows), Length(1)]).areas(areas.whole());
        let [board, divider, panel] = Layout::horizontal([Fill(1), Length(1), Length(PANEL)]).areas(middle);
        let [belt, lists, keys, panel] = [belt, lists, keys, panel].map(indented);
        let overlay = Overlay::Brew { slot: self.slot, potion: self.potion() };
        Board::new(PlayState { overlay, ..play }, areas.scale, board).draw(settings, buf);
        play::draw_divider(settings, divider, buf);
        self.draw_belt(view, belt, buf);

        let takes = seconds(rules.combat.busy.brew);
        let cools_for = view.now().until(view.belt().cooldown_of(self.slot, Some(self.potion())).ends);
        let about = match view.belt().potions()[self.slot] {
            _ if cools_for > rules.combat.busy.brew => format!("Takes {takes}. Not ready for {}.", seconds(cools_for)),
            Some(_) => format!("Takes {takes}, and replaces what is there. Any brew is free."),
            None => format!("Takes {takes}. A potion never runs out; it cools down."),
        };
        let recipe = rules.recipe(self.potion());
        let mut lines = vec![
            vec![
                strong(format!("Brew into slot {}: ", self.slot + 1), theme::GOLD),
                strong(&recipe.name, recipe.colour),
            ]
            .into(),
        ];
        lines.extend(preview::details(view, self.slot, self.potion(), play.target));
        lines.push(fg(about, theme::DIM).into());
        let picture_rows = if panel.height >= 22 { 5 } else { 0 };
        let rows = Layout::vertical([Length(picture_rows), Fill(1), Length(if has_recent { 2 } else { 0 })]);
        let [pictures, preview, recent] = rows.areas(panel);
        let halves: [Rect; 2] = Layout::horizontal([Fill(1); 2]).areas(pictures);
        for (element, half) in [self.first, self.second].into_iter().zip(halves) {
            Picture::of(context.art.picture(&format!("ingredient_{}", rules.id(element)))).render(half, buf);
        }
        Clipped(lines.into()).render(preview, buf);
        let potions = self.recent.iter().enumerate().flat_map(|(place, &potion)| {
            let key = settings.keymap.brew_key_name(BrewKey::Recent(place));
            [fg(format!(" {key} "), theme::GOLD), fg(&rules.recipe(potion).name, rules.recipe(potion).colour)]
        });
        Clipped(Line::from_iter([fg("Recent", theme::DIM)].into_iter().chain(potions)).into()).render(recent, buf);
        let enter = if self.step == Step::Second { "brew it" } else { "next" };
        hints(&[("1-4", "slot"), ("letters", "pick"), ("arrows", "browse"), ("Enter", enter), ("Esc", "cancel")])
            .render(keys, buf);
        self.draw_lists(view, settings, lists, buf)
    }
}
