//! Spending a budget on enemies, and settling which of them carry healing.

use super::{Site, Spawn, Wave};
use crate::rng::Stream;
use crate::rules::{Kind, Percent, Role, Rules, Stock, VariantId, Word};

const CENTS: i32 = 100;

/// What a wave may be made of.
pub struct Muster<'a> {
    pub rules: &'a Rules,
    pub enemies: &'a [&'a Stock],
    pub modifier: Option<VariantId>,
    pub elite_chance: i32,
    /// Its encounter level.
    pub level: Option<i32>,
}

fn pack(rules: &Rules, kind: Kind) -> i32 {
    rules.bestiary[kind].pack.map_or(1, |pack| pack.0)
}

/// In hundredths of a point, for a whole pack.
fn price(rules: &Rules, spawn: Spawn, modifier: Option<VariantId>) -> i32 {
    let variants = spawn.affix.into_iter().chain(modifier).map(|variant| &rules.variants[variant]);
    variants.fold(rules.bestiary[spawn.kind].cost * CENTS, |price, variant| variant.cost.of(price))
}

impl Muster<'_> {
    /// Buys enemies until the budget is gone. The first is bought whatever it costs, so no wave is empty.
    pub fn spend(&self, budget: i32, dice: &mut Stream) -> Wave {
        let Self { rules, modifier, level, .. } = *self;
        let (mut budget, mut spawns) = (budget * CENTS, Vec::<Spawn>::new());
        let mut roles = Role::ALL.iter().copied().cycle();
        while spawns.len() < rules.combat.limits.wave.0 as usize {
            // Where they come cheaper, there may be that many more of each.
            let bought =
                |kind: Kind| spawns.iter().filter(|spawn| spawn.kind == kind).count() as i32 / pack(rules, kind);
            let share = modifier.map_or(Percent::WHOLE, |modifier| rules.variants[modifier].cost.min(Percent::WHOLE));
            let mut on_offer: Vec<_> = (self.enemies.iter())
                .filter(|stock| spawns.is_empty() || price(rules, stock.kind.get().into(), modifier) <= budget)
                .filter(|stock| share.of(bought(stock.kind.get())) < stock.most.0)
                .collect();
            let role = roles.next();
            let plays_it = |stock: &&&Stock| rules.bestiary[stock.kind.get()].role == role;
            if on_offer.iter().any(plays_it) {
                on_offer.retain(plays_it);
            }
            let Some(stock) = dice.weighted(&on_offer, |stock| stock.weight) else { break };
            let elite =
                Spawn { affix: dice.pick(&rules.variants.affixes()).copied(), level, ..stock.kind.get().into() };
            let is_elite = dice.chance(self.elite_chance)
                && price(rules, elite, modifier) <= budget
                && pack(rules, elite.kind) == 1;
            let spawn = Spawn { affix: elite.affix.filter(|_| is_elite), ..elite };
            budget -= price(rules, spawn, modifier);
            spawns.extend(std::iter::repeat_n(spawn, pack(rules, spawn.kind) as usize));
        }
        Wave { modifier, spawns }
    }
}

/// `share` is of the difficulty's usual chance.
pub fn deal_out_drops(site: Site, room: usize, waves: &mut [Wave], share: Percent) {
    let drops = site.rules.descent.difficulties[site.setup.difficulty].drops;
    for (number, wave) in waves.iter_mut().enumerate() {
        for (place, spawn) in wave.spawns.iter_mut().enumerate() {
            let chance =
                share.of(drops * price(site.rules, *spawn, wave.modifier)) / CENTS / pack(site.rules, spawn.kind);
            spawn.drops_healing |= site.stream("drops", &[room, number, place]).between(0..=999) < chance;
        }
    }
}
