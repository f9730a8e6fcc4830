//! Cups: one hidden seed and one category, with a few attempts at it between two moments.

use serde::{Deserialize, Serialize};

use super::Registry;
use super::boards::{self, Placing};
use super::names::check_spelling;
use super::rulings::Ruling;
use crate::rng::Seed;
use crate::run_file::{Category, Header, SeedKind};
use crate::store::StoreError;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cup {
    pub name: String,
    pub seed: Seed,
    pub category: Category,
    /// In seconds since 1970.
    pub opens: i64,
    pub closes: i64,
    pub attempts: u32,
}

impl Cup {
    pub fn is_open(&self, now: i64) -> bool {
        (self.opens..self.closes).contains(&now)
    }

    /// From then on its seed is no secret.
    pub fn is_over(&self, now: i64) -> bool {
        self.closes <= now
    }

    pub fn has_an_attempt_in(&self, header: &Header) -> bool {
        header.category.seed_kind == SeedKind::Cup && header.seed == self.seed
    }
}

impl Registry {
    /// In the order of their opening.
    pub fn cups(&self) -> Vec<Cup> {
        self.state.lock().ledger.rulings.cups()
    }

    pub fn cup_named(&self, name: &str) -> Result<Cup, String> {
        let found = self.cups().into_iter().find(|cup| cup.name.eq_ignore_ascii_case(name));
        found.ok_or(format!("there is no cup called `{name}`"))
    }

    pub fn add_a_cup(&self, cup: Cup) -> Result<(), String> {
        check_spelling(&cup.name)?;
        let state = &mut *self.state.lock();
        let clashes = |other: &Cup| other.name.eq_ignore_ascii_case(&cup.name) || other.seed == cup.seed;
        match state.ledger.rulings.cups().into_iter().find(clashes) {
            Some(other) if other.seed == cup.seed => return Err(format!("the cup `{}` has that seed", other.name)),
            Some(other) => return Err(format!("there is already a cup called `{}`", other.name)),
            None => self.rule(state, Ruling::Cup(cup)),
        }
        Ok(())
    }

    /// Unless it has closed already.
    pub fn close_a_cup(&self, cup: Cup, now: i64) -> Cup {
        let cup = Cup { opens: cup.opens.min(now), closes: cup.closes.min(now), ..cup };
        self.rule(&mut self.state.lock(), Ruling::Cup(cup.clone()));
        cup
    }

    /// Each player's best attempt, the winner first.
    pub fn standings(&self, cup: &Cup) -> Result<Vec<Placing>, StoreError> {
        self.catch_up()?;
        let state = self.state.lock();
        let attempts = state.results().filter(|it| it.board.is_some() && cup.has_an_attempt_in(&it.run.header));
        Ok(boards::standings(attempts.collect(), &state.ledger))
    }
}
