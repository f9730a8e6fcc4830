//! `terms.toml`: heat, the endless way down, and the apothecaries.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::catalyst::{CatalystId, Catalysts};
use super::charm::CharmId;
use super::document::{DataError, Link};
use super::level::{Growth, Mode};
use super::packed::{Pack, Unpack};
use super::region::Known;
use super::sources::RuleFile;
use super::units::{Percent, Ticks, Within};
use super::words::words;

pub const HOTTEST: u8 = 15;
pub const MOST_HEROES: usize = 4;

words! {
    Apothecary, "apothecary":
    Journeyman = "journeyman", Thurifer = "thurifer", Lancer = "lancer", Forager = "forager",
}

/// What a player can ask of a run besides its difficulty. Each is written out only where it is not the usual, so the
/// category of an older run is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    #[serde(skip_serializing_if = "is_usual")]
    pub heat: u8,
    #[serde(skip_serializing_if = "is_usual")]
    pub endless: bool,
    #[serde(skip_serializing_if = "is_the_first")]
    pub apothecary: Apothecary,
    /// How many heroes there are.
    #[serde(skip_serializing_if = "is_alone")]
    pub party: u8,
}

impl Default for Terms {
    fn default() -> Self {
        Self { heat: 0, endless: false, apothecary: Apothecary::Journeyman, party: 1 }
    }
}

fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn is_the_first(apothecary: &Apothecary) -> bool {
    *apothecary == Terms::default().apothecary
}

fn is_alone(party: &u8) -> bool {
    *party == 1
}

impl Terms {
    /// Those that are not the usual, such as `heat 3`.
    pub fn in_words(self) -> Vec<String> {
        let words = [
            (self.party > 1).then(|| format!("party of {}", self.party)),
            self.endless.then(|| "endless".to_owned()),
            (self.heat > 0).then(|| format!("heat {}", self.heat)),
            (!is_the_first(&self.apothecary)).then(|| self.apothecary.to_string()),
        ];
        words.into_iter().flatten().collect()
    }
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct TermRules {
    /// Each rung keeps the rules of those below it.
    pub heat: Vec<Rung>,
    pub endless: Option<Endless>,
    pub apothecaries: BTreeMap<Apothecary, ApothecaryRule>,
    pub party: Option<PartyRule>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct PartyRule {
    /// For two, three and four heroes.
    sizes: [Heat; MOST_HEROES - 1],
    /// Spent beside someone who has fallen.
    pub raising_takes: Ticks,
    pub raised_health: Within<1, 100>,
    /// For a hit that works on a friend's status.
    pub teamwork_worth: Within<0, 10_000>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Rung {
    pub name: String,
    pub about: String,
    pub knack: Option<Link<CharmId>>,
    #[serde(default)]
    sets: Heat,
}

/// What some rungs, and the size of the party, come to.
#[derive(Clone, Copy, Debug, Default, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields, default)]
pub struct Heat {
    pub budget: Percent,
    pub patience: Percent,
    pub prices: Percent,
    /// For every enemy.
    pub growth: Growth,
    /// For a boss, on top of that.
    pub boss_growth: Growth,
    /// How many more enemies may wind up at once.
    pub more_attackers: Within<0, 20>,
    pub more_elites: Within<0, 100>,
    pub more_modifiers: Within<0, 100>,
    pub fewer_charms: Within<0, 3>,
    /// The strength of the brew that was used most on the level before.
    pub stale_brew: Percent,
    /// Bosses use the moves that are marked `heat`.
    pub boss_moves: bool,
    pub second_affix: bool,
}

impl Heat {
    fn and(self, more: Self) -> Self {
        Self {
            budget: self.budget.times(more.budget),
            patience: self.patience.times(more.patience),
            prices: self.prices.times(more.prices),
            growth: self.growth.times(more.growth),
            boss_growth: self.boss_growth.times(more.boss_growth),
            more_attackers: Within(self.more_attackers.0 + more.more_attackers.0),
            more_elites: Within(self.more_elites.0 + more.more_elites.0),
            more_modifiers: Within(self.more_modifiers.0 + more.more_modifiers.0),
            fewer_charms: Within(self.fewer_charms.0 + more.fewer_charms.0),
            stale_brew: self.stale_brew.times(more.stale_brew),
            boss_moves: self.boss_moves || more.boss_moves,
            second_affix: self.second_affix || more.second_affix,
        }
    }
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Endless {
    /// Beyond the last. Whoever beats them all has won.
    pub levels: Within<1, 100>,
    /// For every enemy, once more on each of them.
    pub growth: Growth,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct ApothecaryRule {
    pub about: String,
    #[serde(default)]
    pub blade: Blade,
    pub knack: Option<Link<CharmId>>,
    pub catalyst: Option<Link<usize>>,
}

#[derive(Clone, Copy, Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields, default)]
pub struct Blade {
    /// In eighths of a circle, to either side.
    pub arc: Within<0, 4>,
    /// Tiles straight ahead, beyond the arc.
    pub reach: Within<0, 5>,
    /// It stops at the first foe in that line.
    pub stops: bool,
    pub damage: Percent,
}

impl Default for Blade {
    fn default() -> Self {
        Self { arc: Within(1), reach: Within(0), stops: false, damage: Percent::WHOLE }
    }
}

impl ApothecaryRule {
    pub fn catalyst(&self) -> Option<CatalystId> {
        self.catalyst.as_ref().map(|link| CatalystId::from(link.get() as u8))
    }
}

impl TermRules {
    pub(super) fn read(file: RuleFile, known: Known, catalysts: &Catalysts) -> Result<Self, DataError> {
        let (mut all, file) = file.decode::<Self>()?;
        if all.heat.len() > HOTTEST.into() {
            return Err(file.error_at(0, format_args!("heat has at most {HOTTEST} rungs")));
        }
        all.heat.iter_mut().try_for_each(|rung| known.link_knack(&mut rung.knack, file))?;
        let ids: Vec<String> = catalysts.all().map(|id| catalysts[id].id.get_ref().clone()).collect();
        for apothecary in all.apothecaries.values_mut() {
            known.link_knack(&mut apothecary.knack, file)?;
            apothecary.catalyst.iter_mut().try_for_each(|link| link.resolve("catalyst", &ids, file))?;
        }
        Ok(all)
    }

    pub fn rungs(&self, terms: Terms) -> impl Iterator<Item = &Rung> {
        self.heat.iter().take(terms.heat.into())
    }

    pub fn heat_of(&self, terms: Terms) -> Heat {
        let party = self.party.as_ref().and_then(|rule| rule.sizes.get(usize::from(terms.party).checked_sub(2)?));
        self.rungs(terms).map(|rung| rung.sets).chain(party.copied()).fold(Heat::default(), Heat::and)
    }

    /// Fails with what these rules do not have.
    pub fn allow(&self, mode: Mode, terms: Terms) -> Result<(), String> {
        let Terms { heat, endless, apothecary, party } = terms;
        Err(match self.heat.len() {
            0 if heat > 0 => "these rules have no heat".to_owned(),
            most if usize::from(heat) > most => format!("heat goes up to {most} by these rules"),
            _ if !(1..=MOST_HEROES).contains(&party.into()) => format!("a party has at most {MOST_HEROES} heroes"),
            _ if party > 1 && self.party.is_none() => "these rules have no parties".to_owned(),
            _ if endless && mode != Mode::Run => "the Catacombs cannot be endless".to_owned(),
            _ if endless && self.endless.is_none() => "these rules have no endless run".to_owned(),
            _ if is_the_first(&apothecary) || self.apothecaries.contains_key(&apothecary) => return Ok(()),
            _ => format!("these rules have no {apothecary}"),
        })
    }
}
