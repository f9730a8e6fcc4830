//! Brewing: a key for the vial and one for each ingredient, with a preview of whatever is pointed at.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::{Reply, preview};
use crate::grid::Dir;
use crate::rules::{BELT_SLOTS, Element, Potion, Vial, Word};
use crate::sim::{ActorId, Command, View};
use crate::term::{Key, Press};
use crate::ui::canvas::{Canvas, SMALLEST, below, columns};
use crate::ui::menu::Menu;
use crate::ui::settings::Glyphs;
use crate::ui::theme::{self, fg, hints, strong};
use crate::ui::words::seconds;

/// Each row of the keyboard is one list. An ingredient keeps its key in every run, for the sake of habit.
const VIAL_KEYS: &str = "qwert";
const INGREDIENT_KEYS: &str = "asdfgh";
/// Each two columns wide.
const EMOJI: [&str; 6] = ["🔥", "💧", "⛰ ", "⚡", "💨", "❄ "];
const RECENT_KEYS: &str = "zxc";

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
        let to_hand = view.belt().ingredients[0];
        let recent = recent.iter().copied().take(RECENT_KEYS.len()).collect();
        let mut brewing =
            Self { slot, step: Step::Vial, vial: Vial::SmallBomb, first: to_hand, second: to_hand, recent };
        brewing.choose_slot(view, slot);
        brewing
    }

    fn choose_slot(&mut self, view: View, slot: usize) {
        self.slot = slot;
        if let Some(potion) = view.belt().potions[slot].filter(|_| self.step == Step::Vial) {
            (self.vial, [self.first, self.second]) = (potion.vial, potion.pair.elements());
        }
    }

    fn potion(&self) -> Potion {
        Potion::new(self.vial, self.first, self.second)
    }

    pub fn press(&mut self, press: Press, view: View) -> Reply<Command> {
        match press.key {
            Key::Esc | Key::Char('b') => return Reply::Close,
            Key::Enter | Key::Char(' ') => return self.go_on(),
            Key::Arrow(Dir::E) if self.step < Step::Second => return self.go_on(),
            Key::Arrow(Dir::W) | Key::Backspace => {
                self.step = if self.step == Step::Second { Step::First } else { Step::Vial }
            }
            Key::Arrow(dir @ (Dir::N | Dir::S)) => self.steer(view, dir.offset().y),
            Key::Tab => self.choose_slot(view, (self.slot + 1) % BELT_SLOTS),
            Key::Char(digit @ '1'..='4') => self.choose_slot(view, digit as usize - '1' as usize),
            Key::Char(letter) => return self.shortcut(letter, view),
            _ => {}
        }
        Reply::Stay
    }

    fn go_on(&mut self) -> Reply<Command> {
        self.step = match self.step {
            Step::Vial => Step::First,
            Step::First => Step::Second,
            Step::Second => return Reply::Chose(Command::Brew { slot: self.slot, potion: self.potion() }),
        };
        Reply::Stay
    }

    fn steer(&mut self, view: View, by: i32) {
        fn next<W: Word>(from: W, by: i32, is_open: impl Fn(&W) -> bool) -> W {
            let count = W::ALL.len() as i32;
            (1..count)
                .map(|n| W::ALL[(from.index() as i32 + n * by).rem_euclid(count) as usize])
                .find(is_open)
                .unwrap_or(from)
        }
        let is_to_hand = |element: &Element| view.belt().ingredients.contains(element);
        match self.step {
            Step::Vial => self.vial = next(self.vial, by, |_| true),
            Step::First => self.first = next(self.first, by, is_to_hand),
            Step::Second => self.second = next(self.second, by, is_to_hand),
        }
    }

    fn shortcut(&mut self, letter: char, view: View) -> Reply<Command> {
        // Once a recipe is begun, a slip onto the next row must not brew something else.
        let recent = RECENT_KEYS.find(letter).and_then(|index| self.recent.get(index));
        let ingredient = INGREDIENT_KEYS.find(letter).map(|index| Element::ALL[index]);
        if let Some(&potion) = recent.filter(|_| self.step == Step::Vial) {
            return Reply::Chose(Command::Brew { slot: self.slot, potion });
        } else if let Some(index) = VIAL_KEYS.find(letter) {
            (self.vial, self.step) = (Vial::ALL[index], Step::First);
        } else if let Some(element) = ingredient.filter(|element| view.belt().ingredients.contains(element)) {
            if self.step == Step::Second {
                self.second = element;
                return self.go_on();
            }
            (self.first, self.step) = (element, Step::Second);
        }
        Reply::Stay
    }

    pub fn draw(&self, canvas: &mut Canvas, view: View, target: Option<ActorId>) {
        let (page, rules) = (columns(canvas.middle(SMALLEST), 1, SMALLEST.width), view.rules());
        let takes = seconds(rules.combat.busy.brew);
        let about = match view.belt().potions[self.slot] {
            Some(_) => format!("  Takes {takes}, and replaces what is there. Any brew is free."),
            None => format!("  Takes {takes}. A potion never runs out; it cools down."),
        };
        canvas.write(
            page,
            0,
            vec![strong(format!("Brew into slot {}", self.slot + 1), theme::GOLD), fg(about, theme::DIM)],
        );
        for (slot, potion) in view.belt().potions.into_iter().enumerate() {
            let area = Rect { height: 1, ..below(columns(page, slot as u16 * 20, 19), 1) };
            let name = potion
                .map_or(fg("empty", theme::DIM), |potion| fg(&rules.recipe(potion).name, rules.recipe(potion).colour));
            canvas.shade(area, if slot == self.slot { theme::CHOSEN } else { theme::NIGHT });
            canvas.write(
                area,
                0,
                vec![strong(format!("{}{}", slot + 1, if slot == self.slot { ">" } else { " " }), theme::GOLD), name],
            );
        }
        self.draw_lists(canvas, Rect { height: 7, ..below(page, 3) }, view);

        let recipe = rules.recipe(self.potion());
        let inside =
            canvas.panel(Rect { width: page.width - 1, height: 10, ..below(page, 11) }, &recipe.name, recipe.colour);
        canvas.prose(inside, preview::details(view, self.potion(), target));

        let recent = RECENT_KEYS.chars().zip(&self.recent).flat_map(|(key, &potion)| {
            [fg(format!("  {key} "), theme::GOLD), fg(&rules.recipe(potion).name, rules.recipe(potion).colour)]
        });
        if !self.recent.is_empty() && self.step == Step::Vial {
            canvas.write(page, 21, [fg("Recent", theme::DIM)].into_iter().chain(recent).collect::<Vec<_>>());
        }
        let enter = if self.step == Step::Second { "brew it" } else { "next" };
        canvas.write(
            page,
            23,
            hints(&[("1-4", "slot"), ("letters", "pick"), ("arrows", "browse"), ("Enter", enter), ("Esc", "cancel")]),
        );
    }

    fn draw_lists(&self, canvas: &mut Canvas, area: Rect, view: View) {
        let rules = view.rules();
        let key = |keys: &str, index: usize| fg(format!("{} ", &keys[index..=index]), theme::GOLD);
        let vials = Vial::ALL
            .iter()
            .map(|&vial| vec![key(VIAL_KEYS, vial.index()), fg(&rules.alchemy.vials[vial].name, theme::TEXT)]);
        let ingredients = |entry: &dyn Fn(Element) -> Vec<Span<'static>>| -> Vec<Vec<Span>> {
            let line = |&element: &Element| match view.belt().ingredients.contains(&element) {
                true => [vec![key(INGREDIENT_KEYS, element.index())], entry(element)].concat(),
                false => vec![fg("  not yet found", theme::FAINT)],
            };
            Element::ALL.iter().map(line).collect()
        };
        let has_emoji = canvas.settings.glyphs == Glyphs::Unicode;
        let first = ingredients(&|element| {
            let ingredient = &rules.alchemy.ingredients[element];
            vec![fg(
                format!("{}{}", if has_emoji { EMOJI[element.index()] } else { "" }, ingredient.name),
                ingredient.colour,
            )]
        });
        let second = ingredients(&|element| {
            let recipe = rules.recipe(Potion::new(self.vial, self.first, element));
            let own = fg(format!("{element:<8} "), rules.alchemy.ingredients[element].colour);
            [vec![own], preview::gist(rules, recipe)].concat()
        });
        let lists = [
            (Step::Vial, "Vial", columns(area, 0, 15), self.vial.index(), vials.collect()),
            (Step::First, "First ingredient", columns(area, 15, 22), self.first.index(), first),
            (Step::Second, "Second     makes", columns(area, 37, 43), self.second.index(), second),
        ];
        for (step, heading, area, chosen, lines) in lists {
            let heading = format!("  {heading}");
            canvas.write(
                area,
                0,
                if step == self.step { strong(heading, theme::BRIGHT) } else { fg(heading, theme::DIM) },
            );
            if step == self.step {
                Menu(chosen).draw(canvas, below(area, 1), lines);
                continue;
            }
            for (row, line) in (0..).zip(lines) {
                let is_settled = step < self.step && row == chosen;
                let line = [vec![fg(if is_settled { "* " } else { "  " }, theme::GOLD)], line].concat();
                let faded = |span: Span<'static>| if is_settled { span } else { theme::faded(span) };
                canvas.write(area, 1 + row as u16, line.into_iter().map(faded).collect::<Vec<_>>());
            }
        }
    }
}
