//! Which potion to use in a fight, and which to brew. Each is tried on a copy of the room, and the best result wins.

use std::cmp::Reverse;

use super::worth::{Appraiser, Worth};
use crate::rules::{BELT_SLOTS, Pair, Potion, Tick, Ticks, Vial, Word};
use crate::sim::{Actor, Aim, Command, Trial, View};

/// Once nothing was worth using, before it looks again.
const GLANCES_EVERY: Ticks = Ticks(4);
/// Before it thinks again about what one slot should hold.
const SETTLED_FOR: Ticks = Ticks(20);
/// With steps and dodges between them.
const A_STRIKE_EVERY: u32 = 7;
/// Only the brews that did best in one vial are tried in the next that hits, which saves half of the work.
const SHORT_LIST: usize = 5;
/// A potion is kept for a better moment unless it is worth this much.
const WORTH_A_COOLDOWN: i32 = 7;

#[derive(Clone, Debug, Default)]
pub struct Brewer {
    next_glance: Tick,
    next_idea: Tick,
    settled_until: [Tick; BELT_SLOTS],
}

#[derive(Clone, Copy)]
struct Choice {
    potion: Potion,
    aim: Aim,
    worth: i32,
    /// The same, less for a long cooldown and more for a short one.
    rate: i32,
}

impl Brewer {
    /// The best first. `shelf` is the brews that it may use, and it has an idea for another at most `every` so often.
    pub fn wishes(&mut self, view: View, shelf: &[Pair], every: Ticks) -> Vec<Command> {
        let (now, belt) = (view.now(), view.belt());
        let ready: Vec<usize> = (0..BELT_SLOTS).filter(|&slot| belt.cooldown(slot).ends <= now).collect();
        if now < self.next_glance || ready.is_empty() || shelf.is_empty() || view.enemies().next().is_none() {
            return Vec::new();
        }
        let appraiser = Appraiser::new(view, shelf);
        let least = WORTH_A_COOLDOWN.max(appraiser.strike * 3 / 4);
        let as_it_is = |&slot: &usize| {
            let potion = belt.potions()[slot].filter(|potion| shelf.contains(&potion.pair))?;
            let choice = try_out(view, &appraiser, slot, potion, trial_for(view, &appraiser, slot, potion)?);
            (choice.worth >= least).then_some((slot, choice))
        };
        let mut uses: Vec<(usize, Choice)> = ready.iter().filter_map(as_it_is).collect();
        uses.sort_by_key(|(_, choice)| Reverse(choice.rate));

        // The slot that is about to be used is the one to think about, or else whichever has waited longest.
        let longest = || ready.iter().copied().min_by_key(|&slot| self.settled_until[slot]);
        let slot = uses.first().map(|&(slot, _)| slot).or_else(longest);
        let mut wishes = Vec::new();
        if let Some(slot) = slot.filter(|&slot| self.settled_until[slot].max(self.next_idea) <= now) {
            (self.settled_until[slot], self.next_idea) = (now + SETTLED_FOR, now + every);
            // Brewing takes a little longer than a strike, and strikes feed the belt.
            let to_beat = uses.first().map_or(0, |(_, choice)| choice.rate) + appraiser.strike * 3 / 2;
            let better = best_for(view, &appraiser, shelf, slot).filter(|it| it.rate > to_beat && it.worth >= least);
            wishes.extend(better.map(|Choice { potion, .. }| Command::Brew { slot, potion }));
        }
        wishes.extend(uses.into_iter().map(|(slot, Choice { aim, .. })| Command::Use { slot, aim }));
        if wishes.is_empty() {
            self.next_glance = now + GLANCES_EVERY;
        }
        wishes
    }
}

fn best_for(view: View, appraiser: &Appraiser, shelf: &[Pair], slot: usize) -> Option<Choice> {
    let (mut attacks, mut best) = (shelf.to_vec(), None::<Choice>);
    for &vial in Vial::ALL {
        let Some(trial) = trial_for(view, appraiser, slot, Potion { vial, pair: shelf[0] }) else { continue };
        let pairs = if vial == Vial::Drink { shelf } else { &attacks };
        let mut choices: Vec<Choice> =
            pairs.iter().map(|&pair| try_out(view, appraiser, slot, Potion { vial, pair }, trial)).collect();
        choices.sort_by_key(|choice| Reverse(choice.rate));
        attacks = choices.iter().take(SHORT_LIST).map(|choice| choice.potion.pair).collect();
        best = best.into_iter().chain(choices.first().copied()).max_by_key(|choice| choice.rate);
    }
    best
}

/// Where it would do the most, whatever its brew. None if this is no moment for its vial.
fn trial_for(view: View, appraiser: &Appraiser, slot: usize, potion: Potion) -> Option<Trial> {
    let (player, now) = (view.player(), view.now());
    let gap = |enemy: &&Actor| enemy.body.gap_to(player.body);
    let nearest = view.enemies().min_by_key(gap)?;
    match potion.vial {
        vial if vial.is_attack() && !player.may_attack(view.rules()) => None,
        Vial::Room => (view.belt().room_wide_ready() <= now).then_some(Trial::Aimed(Aim::Ahead)),
        Vial::Coating => {
            let is_bare = player.coating(now + view.rules().combat.busy.brew).is_none();
            (is_bare && gap(&nearest) <= 2).then_some(Trial::On(nearest.id))
        }
        Vial::Drink => (gap(&nearest) <= 3 || !player.statuses.is_empty()).then_some(Trial::Aimed(Aim::Ahead)),
        Vial::SmallBomb | Vial::BigBomb => {
            let reach = view.range(potion.vial) + view.radius(&view.dose(slot, potion));
            let mut targets: Vec<&Actor> = view.enemies().filter(|enemy| gap(enemy) <= reach).collect();
            targets.sort_by_key(gap);
            let catch = |aim: Aim| -> i32 {
                let burst = view.throw(slot, potion, aim).burst;
                let caught = view.enemies().filter(|enemy| enemy.body.tiles().any(|tile| burst.contains(&tile)));
                caught.map(|enemy| appraiser.toughness(enemy).of(enemy.health.min(30))).sum()
            };
            let aims = targets.iter().take(6).map(|enemy| Aim::At(enemy.body.nearest_to(player.body.at)));
            let (best, aim) = aims.map(|aim| (catch(aim), aim)).min_by_key(|&(catch, _)| Reverse(catch))?;
            (best > 0).then_some(Trial::Aimed(aim))
        }
    }
}

fn try_out(view: View, appraiser: &Appraiser, slot: usize, potion: Potion, trial: Trial) -> Choice {
    let (Worth { damage, lasting }, dose) =
        (view.rehearse(slot, potion, trial, |rehearsal| appraiser.worth(rehearsal)), view.dose(slot, potion));
    let (aim, worth) = match trial {
        Trial::Aimed(aim) => (aim, damage + lasting),
        // That was one strike of many, for as long as there is anyone to strike.
        Trial::On(target) => {
            let bare = view.actor(target).map_or(0, |enemy| appraiser.strike_on(enemy));
            let left: i32 = view.enemies().map(|enemy| appraiser.toughness(enemy).of(enemy.health.min(100_000))).sum();
            let strikes = ((view.coats_for(&dose).0 / A_STRIKE_EVERY) as i32).min(left / damage.max(1)).max(1);
            (Aim::Ahead, (damage - bare).saturating_mul(strikes) + lasting)
        }
    };
    Choice { potion, aim, worth, rate: (i64::from(worth) * 200 / (100 + i64::from(view.cooldown(&dose).0))) as i32 }
}
