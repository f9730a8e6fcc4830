//! Talking to the mentor, the herbalist, the tailor or the archivist.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Span;

use super::Reply;
use crate::rules::{Element, Pair, Rules};
use crate::scenario::{Challenge, Scenario, challenges};
use crate::store::{Find, Profile};
use crate::term::Press;
use crate::ui::MenuKey;
use crate::ui::canvas::{Canvas, SMALLEST, below};
use crate::ui::menu::Menu;
use crate::ui::theme::{self, fg, hints, strong};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Archive {
    Bestiary,
    Recipes,
    Records,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NpcRequest {
    Learn(usize),
    StartWith(Pair),
    /// With none, the plain cape.
    Wear(Option<String>),
    Read(Archive),
}

#[derive(Clone, Debug)]
pub struct Stall {
    keeper: &'static str,
    says: &'static str,
    /// A line with no errand is not to be had yet.
    wares: Vec<(Vec<Span<'static>>, Option<NpcRequest>)>,
    menu: Menu,
}

impl Stall {
    fn new(
        keeper: &'static str,
        says: &'static str,
        wares: Vec<(Vec<Span<'static>>, Option<NpcRequest>)>,
        present: Option<NpcRequest>,
    ) -> Self {
        Self { keeper, says, menu: Menu(wares.iter().position(|(_, request)| *request == present).unwrap_or(0)), wares }
    }

    pub fn mentor(lessons: &[Scenario]) -> Self {
        let ware = |(number, lesson): (usize, &Scenario)| {
            (vec![fg(lesson.name.clone().unwrap_or_default(), theme::TEXT)], Some(NpcRequest::Learn(number)))
        };
        Self::new(
            "Mentor",
            "Start at any lesson. Each leads to the next.",
            lessons.iter().enumerate().map(ware).collect(),
            None,
        )
    }

    pub fn herbalist(rules: &Rules, known: &[Element], start: Pair) -> Self {
        let is_known = |pair: &Pair| !pair.is_pure() && pair.elements().iter().all(|element| known.contains(element));
        let ware = |pair: Pair| {
            let [a, b] =
                pair.elements().map(|element| fg(format!("{element:<9}"), rules.alchemy.ingredients[element].colour));
            let belt: Vec<&str> = rules
                .alchemy
                .starting_belt(pair)
                .iter()
                .flatten()
                .map(|&potion| rules.recipe(potion).name.as_str())
                .collect();
            (vec![a, b, fg(belt.join(", "), theme::DIM)], Some(NpcRequest::StartWith(pair)))
        };
        let says = "Start with any two you have found. Each boss leaves another.";
        Self::new(
            "Herbalist",
            says,
            Pair::all().filter(is_known).map(ware).collect(),
            Some(NpcRequest::StartWith(start)),
        )
    }

    pub fn tailor(profile: &Profile) -> Self {
        let ware = |challenge: &Challenge| {
            let is_earned = profile.has(Find::Challenge, &challenge.id);
            let cape = if is_earned {
                strong(format!("@ {:<8}", challenge.cape), challenge.colour)
            } else {
                fg("  locked  ", theme::DIM)
            };
            let line = vec![cape, fg(format!("{:<20}", challenge.name), theme::TEXT), fg(&challenge.about, theme::DIM)];
            (line, is_earned.then(|| NpcRequest::Wear(Some(challenge.id.clone()))))
        };
        let plain = (vec![strong("@ Plain", theme::BRIGHT)], Some(NpcRequest::Wear(None)));
        let wares = [plain].into_iter().chain(challenges().iter().map(ware)).collect();
        Self::new(
            "Tailor",
            "Meet a challenge in a run, and its cape can colour your @.",
            wares,
            Some(NpcRequest::Wear(profile.cape.clone())),
        )
    }

    pub fn archivist() -> Self {
        let shelves = [
            ("The bestiary", Archive::Bestiary),
            ("The recipe book", Archive::Recipes),
            ("Records and replays", Archive::Records),
        ];
        let wares = shelves.map(|(name, archive)| (vec![fg(name, theme::TEXT)], Some(NpcRequest::Read(archive))));
        Self::new("Archivist", "I write down all that you meet and brew.", wares.to_vec(), None)
    }

    pub fn press(&mut self, press: Press) -> Reply<NpcRequest> {
        match MenuKey::of(press) {
            Some(MenuKey::Back) => return Reply::Close,
            Some(MenuKey::Choose) => return self.wares[self.menu.0].1.clone().map_or(Reply::Stay, Reply::Chose),
            Some(key) => self.menu.steer(key, self.wares.len()),
            None => {}
        }
        Reply::Stay
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let page = canvas.middle(SMALLEST).inner(Margin::new(1, 0));
        canvas.write(page, 0, vec![strong(self.keeper, theme::GOLD), fg(format!("  {}", self.says), theme::DIM)]);
        self.menu.draw(canvas, Rect { height: 20, ..below(page, 2) }, self.wares.iter().map(|(line, _)| line.clone()));
        canvas.write(page, 23, hints(&[("arrows", "choose"), ("Enter", "take it"), ("Esc", "leave")]));
    }
}
