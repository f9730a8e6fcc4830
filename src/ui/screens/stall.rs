//! Talking to the mentor, the herbalist, the tailor or the archivist.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::scroll::Scroll;
use crate::rules::{Kind, Rules, Start, Starter};
use crate::run_file::{Category, Millis};
use crate::scenario::{Challenge, Scenario, challenges};
use crate::store::{BossTime, Find, Profile};
use crate::term::Press;
use crate::ui::MenuKey;
use crate::ui::request::Request;
use crate::ui::screen::{Context, Response, Screen};
use crate::ui::theme::{self, fg, heading, hints, strong};
use crate::ui::widgets::{Menu, Page};
use crate::ui::words::game_time;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Archive {
    Bestiary,
    Recipes,
    Records,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Ware {
    Learn(usize),
    SeeTheBosses,
    PractiseAgainst(Kind),
    StartWith(Start),
    /// With none, the plain cape.
    Wear(Option<String>),
    Read(Archive),
}

#[derive(Clone, Debug)]
pub struct Stall {
    keeper: &'static str,
    says: &'static str,
    /// A line with no request is not to be had yet.
    wares: Vec<(Vec<Span<'static>>, Option<Ware>)>,
    menu: Menu,
}

impl Stall {
    fn new(
        keeper: &'static str,
        says: &'static str,
        wares: Vec<(Vec<Span<'static>>, Option<Ware>)>,
        present: Option<Ware>,
    ) -> Self {
        Self { keeper, says, menu: Menu(wares.iter().position(|(_, request)| *request == present).unwrap_or(0)), wares }
    }

    pub fn mentor(lessons: &[Scenario]) -> Self {
        let ware = |(number, lesson): (usize, &Scenario)| {
            (vec![fg(lesson.name.clone().unwrap_or_default(), theme::TEXT)], Some(Ware::Learn(number)))
        };
        let practice = (vec![fg("Practise against a boss", theme::GOLD)], Some(Ware::SeeTheBosses));
        let wares = lessons.iter().enumerate().map(ware).chain([practice]).collect();
        Self::new("Mentor", "Start at any lesson. Each leads to the next.", wares, None)
    }

    /// With the best time for each in one category.
    pub fn bosses(rules: &Rules, profile: &Profile, category: Category) -> Self {
        let ware = |kind: Kind| {
            let (boss, id) = (&rules.bestiary[kind], rules.bestiary.id(kind).to_owned());
            let best =
                profile.best_like(&BossTime { boss: id, category, rules: rules.fingerprint(), time_ms: Millis(0) });
            let best = best.map(|best| fg(format!("best {}", game_time(best.tenths())), theme::GOOD));
            let line = [fg(format!("{:<26}", boss.name), boss.colour)].into_iter().chain(best);
            (line.collect(), Some(Ware::PractiseAgainst(kind)))
        };
        let wares = rules.descent.bosses().into_iter().map(ware).collect();
        Self::new("Practice", "You get what the way down would have given you.", wares, None)
    }

    pub fn herbalist(rules: &Rules, known: &[Starter], start: Start) -> Self {
        let is_known = |pair: &Start| pair.elements().iter().all(|element| known.contains(element));
        let ware = |pair: Start| {
            let [a, b] = pair
                .elements()
                .map(|element| fg(format!("{element:<9}"), rules.alchemy.ingredients[element.into()].colour));
            let belt: Vec<&str> = rules
                .alchemy
                .starting_belt(pair)
                .iter()
                .flatten()
                .map(|&potion| rules.recipe(potion).name.as_str())
                .collect();
            (vec![a, b, fg(belt.join(", "), theme::DIM)], Some(Ware::StartWith(pair)))
        };
        let says = "Start with any two you have found. Each boss leaves another.";
        Self::new("Herbalist", says, Start::all().filter(is_known).map(ware).collect(), Some(Ware::StartWith(start)))
    }

    pub fn tailor(profile: &Profile) -> Self {
        let ware = |challenge: &Challenge| {
            let is_earned = profile.has(Find::Challenge, &challenge.id);
            let cape = if is_earned {
                strong(format!("@ {:<8}", challenge.cape), challenge.colour)
            } else {
                fg("  locked  ", theme::DIM)
            };
            let line =
                vec![cape, fg(format!("{:<20}", challenge.name), theme::TEXT), fg(challenge.about.clone(), theme::DIM)];
            let line =
                line.into_iter().chain(challenge.apothecary.map(|it| fg(format!(" +{it}"), theme::GOLD))).collect();
            (line, is_earned.then(|| Ware::Wear(Some(challenge.id.clone()))))
        };
        let plain = (vec![strong("@ Plain", theme::BRIGHT)], Some(Ware::Wear(None)));
        let wares = [plain].into_iter().chain(challenges().iter().map(ware)).collect();
        Self::new(
            "Tailor",
            "Meet a challenge in a run, and its cape can colour your @.",
            wares,
            Some(Ware::Wear(profile.cape.clone())),
        )
    }

    pub fn archivist() -> Self {
        let shelves = [
            ("The bestiary", Archive::Bestiary),
            ("The recipe book", Archive::Recipes),
            ("Records and replays", Archive::Records),
        ];
        let wares = shelves.map(|(name, archive)| (vec![fg(name, theme::TEXT)], Some(Ware::Read(archive))));
        Self::new("Archivist", "I write down all that you meet and brew.", wares.to_vec(), None)
    }
}

impl Screen for Stall {
    fn press(&mut self, press: Press, context: &Context) -> Option<Response> {
        let chosen = match MenuKey::of(press)? {
            MenuKey::Back => return Some(Response::Close),
            MenuKey::Choose => self.wares.get(self.menu.0)?.1.clone()?,
            key => {
                self.menu.steer(key, self.wares.len());
                return None;
            }
        };
        let (rules, profile) = (context.rules, context.profile);
        Some(match chosen {
            Ware::Learn(number) => Response::CloseAndAsk(Request::Lesson(number)),
            Ware::SeeTheBosses => Response::CloseAndAsk(Request::ListBosses),
            Ware::PractiseAgainst(boss) => Response::CloseAndAsk(Request::PractiseAgainst(boss)),
            Ware::StartWith(pair) => Response::CloseAndAsk(Request::StartWith(pair)),
            Ware::Wear(cape) => Response::CloseAndAsk(Request::Wear(cape)),
            Ware::Read(Archive::Bestiary) => Response::Replace(Box::new(Scroll::of_beasts(rules, profile))),
            Ware::Read(Archive::Recipes) => Response::Replace(Box::new(Scroll::of_recipes(rules, profile))),
            Ware::Read(Archive::Records) => Response::CloseAndAsk(Request::ListRecords),
        })
    }

    fn draw(&self, _: &Context, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let page = Page::centred(area);
        heading(self.keeper, self.says).render(page.heading, buf);
        hints(&[("arrows", "choose"), ("Enter", "take it"), ("Esc", "leave")]).render(page.keys, buf);
        self.menu.draw(self.wares.iter().map(|(line, _)| line.clone()), page.body, buf)
    }
}
