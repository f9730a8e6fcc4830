//! A party before it sets out.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::grid::Dir;
use crate::rules::MOST_HEROES;
use crate::run_file::Clock;
use crate::sim::HeroId;
use crate::term::Press;
use crate::ui::company::colour_of_seat;
use crate::ui::request::{LobbyRequest, Request};
use crate::ui::screen::{Context, Response, Screen, Update};
use crate::ui::theme::{self, fg, heading, hints, strong};
use crate::ui::widgets::{Page, prose};
use crate::ui::words::capitalised;
use crate::ui::{MenuKey, Muster};

const SHOT_CLOCKS: [Option<u32>; 5] = [None, Some(3), Some(5), Some(10), Some(20)];

pub struct GatheringScreen {
    muster: Muster,
    error: Option<String>,
}

impl GatheringScreen {
    pub fn new(muster: Muster) -> Self {
        Self { muster, error: None }
    }

    fn sets_the_shot_clock(&self) -> bool {
        self.muster.is_the_leader && self.muster.category.clock == Clock::Turn
    }

    fn lines(&self) -> Vec<Line<'static>> {
        let Muster { code, names, queued, category, seed, shot_clock, .. } = &self.muster;
        let fact = |name: &str, value| Line::from(vec![fg(format!("{name:<12}"), theme::DIM), value]);
        let seat = |place: usize| match names.get(place) {
            Some(name) => Line::from(strong(format!("  {} {name}", place + 1), colour_of_seat(HeroId::at(place)))),
            None => {
                let coming = queued.get(place - names.len()).map(|name| format!(": {name} is queueing to get in"));
                Line::from(vec![
                    fg(format!("  {} free", place + 1), theme::DIM),
                    fg(coming.unwrap_or_default(), theme::GOLD),
                ])
            }
        };
        let mut lines = vec![
            fact("Code", strong(code.clone(), theme::GOLD)),
            fact("", fg(format!("Friends type it in the lobby, or add to their ssh -t: party {code}"), theme::TEXT)),
            "".into(),
        ];
        lines.extend((0..MOST_HEROES).map(seat).chain(["".into()]));
        lines.push(fact(
            "Seed",
            fg(seed.as_ref().map_or("hidden".to_owned(), |seed| format!("{seed:.60}")), theme::TEXT),
        ));
        lines.push(fact("Category", fg(category.to_string(), theme::TEXT)));
        let shot_clock = shot_clock.map_or("off".to_owned(), |seconds| format!("{seconds} s a move"));
        lines.extend((category.clock == Clock::Turn).then(|| fact("Shot clock", fg(shot_clock, theme::TEXT))));
        let advice = "Your bursts spare your friends, but the ground that you leave does not. \
                      Stand beside the fallen to raise them. One of you takes all through a door.";
        lines.extend(["".into(), fg(advice, theme::DIM).into()]);
        lines
    }
}

impl Screen for GatheringScreen {
    fn press(&mut self, press: Press, _: &Context) -> Option<Response> {
        self.error = None;
        Some(Response::Ask(Request::Lobby(match MenuKey::of(press)? {
            MenuKey::Back => LobbyRequest::LeaveParty,
            MenuKey::Choose => LobbyRequest::SetOut,
            MenuKey::Way(dir @ (Dir::E | Dir::W)) if self.sets_the_shot_clock() => {
                let now = SHOT_CLOCKS.iter().position(|&it| it == self.muster.shot_clock).unwrap_or(0) as i32;
                LobbyRequest::ShotClock(
                    SHOT_CLOCKS[(now + dir.offset().x).rem_euclid(SHOT_CLOCKS.len() as i32) as usize],
                )
            }
            MenuKey::Way(_) => return None,
        })))
    }

    fn update(&mut self, update: Update) {
        match update {
            Update::Muster(muster) => self.muster = muster,
            Update::Error(error) => self.error = Some(capitalised(&format!("{error}."))),
            _ => {}
        }
    }

    fn draw(&self, _: &Context, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let (page, names) = (Page::centred(area), &self.muster.names);
        heading("A party", "Two to four heroes, in one dungeon.").render(page.heading, buf);
        let [facts, state] = Layout::vertical([Length(16), Fill(1)]).areas(page.body);
        prose(self.lines()).render(facts, buf);
        prose(match &self.error {
            Some(error) => fg(error, theme::BAD),
            None if names.len() < 2 => fg("Waiting for someone to join.", theme::GOLD),
            None if self.muster.is_the_leader && !self.muster.queued.is_empty() && names.len() < MOST_HEROES => {
                fg("Wait for those who are queueing, or press Enter to start without them.", theme::GOLD)
            }
            None if self.muster.is_the_leader => strong("Press Enter to start.", theme::GOOD),
            None => fg(format!("Waiting for {} to start.", names[0]), theme::GOLD),
        })
        .render(state, buf);
        let shot_clock = self.sets_the_shot_clock().then_some(("left right", "shot clock"));
        hints(&Vec::from_iter(shot_clock.into_iter().chain([("Esc", "leave")]))).render(page.keys, buf);
        Some(state.as_position())
    }
}
