//! An agent's game, with the saves that it can go back to.

use std::collections::BTreeMap;

use super::line::Wanted;
use crate::bot::{Destination, Journey, LONGEST_JOURNEY, obstacle_to_travel};
use crate::protocol::AgentEvent;
use crate::rules::Ticks;
use crate::run_file::Recorder;
use crate::sim::{Command, World};
use crate::ui::words::refusal;

pub const MOST_SAVES: usize = 1000;

pub struct Game {
    now: State,
    saves: BTreeMap<String, State>,
    /// The start of the run file, which has the rules and is too large to copy into every save.
    opening: Vec<u8>,
    /// Since they were last taken.
    events: Vec<AgentEvent>,
}

#[derive(Clone)]
struct State {
    world: World,
    recorder: Option<Recorder>,
}

/// Why a line did nothing.
pub struct Refused {
    pub words: String,
    /// If it was the rules that refused it.
    pub reason: Option<&'static str>,
}

impl<T: Into<String>> From<T> for Refused {
    fn from(words: T) -> Self {
        Self { words: words.into(), reason: None }
    }
}

impl Game {
    pub fn new(world: World, mut recorder: Option<Recorder>) -> Self {
        let opening = recorder.as_mut().map(|recorder| std::mem::take(&mut recorder.unsaved)).unwrap_or_default();
        Self { now: State { world, recorder }, saves: BTreeMap::new(), opening, events: Vec::new() }
    }

    pub fn world(&self) -> &World {
        &self.now.world
    }

    pub fn take_events(&mut self) -> Vec<AgentEvent> {
        std::mem::take(&mut self.events)
    }

    /// Of the moves that lead to where it now stands, if it is being recorded.
    pub fn run_file(&self) -> Option<Vec<u8>> {
        let mut recorder = self.now.recorder.clone()?;
        recorder.checkpoint(self.world(), self.world().view().elapsed().into());
        Some([&self.opening[..], &recorder.unsaved].concat())
    }

    pub fn obey(&mut self, line: &str) -> Result<(), Refused> {
        let unknown = |name: &str| match name {
            "" => "nothing has been saved without a name".to_owned(),
            _ => format!("there is no save `{name:.40}`"),
        };
        match Wanted::parse(self.world(), line)? {
            Wanted::Save(name) if self.saves.len() >= MOST_SAVES && !self.saves.contains_key(&name) => {
                return Err(format!("the limit is {MOST_SAVES} saves; `forget` one, or use its name again").into());
            }
            Wanted::Save(name) => drop(self.saves.insert(name, self.now.clone())),
            Wanted::Load(name) => self.now = self.saves.get(&name).ok_or_else(|| unknown(&name))?.clone(),
            Wanted::Forget(name) => drop(self.saves.remove(&name).ok_or_else(|| unknown(&name))?),
            _ if self.is_over() => return Err("the game is over".into()),
            Wanted::Travel(to) => self.travel(to)?,
            // Enemies time their marks by the action in hand, and would wait a long wait out too.
            Wanted::Command(Command::Wait(ticks)) => {
                (0..ticks.0).for_each(|_| self.take_turn(Command::Wait(Ticks::ONE)))
            }
            Wanted::Command(command) => {
                self.world().view().check(command).map_err(|why| Refused {
                    words: refusal(self.world().rules(), why).replace(['{', '}'], "`"),
                    reason: Some(why.id()),
                })?;
                self.take_turn(command);
            }
        }
        Ok(())
    }

    /// By an ending, or by the longest that a run can be.
    pub fn is_over(&self) -> bool {
        let view = self.world().view();
        view.outcome().is_some() || view.elapsed() >= Ticks::DAY
    }

    /// As far as a player's travel would go: it stops at a fight, at traps and at a choice.
    fn travel(&mut self, to: Destination) -> Result<(), Refused> {
        obstacle_to_travel(self.world().view()).map_or(Ok(()), Err)?;
        let (mut journey, began) = (Journey::new(to), self.world().view().elapsed());
        for _ in 0..LONGEST_JOURNEY {
            let view = self.world().view();
            let has_met_a_choice = view.elapsed() > began && (view.is_offered_cards() || view.dealing().is_some());
            let goes_on = !journey.is_over(view) && obstacle_to_travel(view).is_none() && !has_met_a_choice;
            let Some(command) = goes_on.then(|| journey.wishes(view).first().copied()).flatten() else { break };
            self.take_turn(command);
        }
        if self.world().view().elapsed() > began { Ok(()) } else { Err("there is no way to go from here".into()) }
    }

    /// Ticks run until the hero can act again.
    fn take_turn(&mut self, command: Command) {
        let mut command = Some(command);
        while !self.is_over() && (command.is_some() || !self.world().view().player_is_free()) {
            let (State { world, recorder }, given) = (&mut self.now, command.take());
            let events = world.tick(given);
            if let Some(recorder) = recorder {
                recorder.note(given, world, &events, world.view().elapsed().into());
            }
            self.events.extend(events.into_iter().filter_map(|event| AgentEvent::of(world, event)));
        }
    }
}
