//! What the result of a rehearsal is worth, in the health of an ordinary enemy.

use crate::grid::{Point, Square};
use crate::rules::{Pair, Percent, Potion, Status, Tick, Vial};
use crate::sim::{Actor, Event, Held, Mark, Rehearsal, View};

/// How many strikes a softened enemy is expected to take before it is over.
const STRIKES_AHEAD: i32 = 5;
/// No enemy counts as more than this much tougher than a plain one.
const TOUGHEST: Percent = Percent(400);

#[derive(Clone, Copy, Default)]
pub struct Worth {
    /// Dealt at once.
    pub damage: i32,
    /// Kills, statuses, and what it does to the player.
    pub lasting: i32,
}

/// How things stand before any potion, worked out once for all that are tried.
pub struct Appraiser<'a> {
    view: View<'a>,
    /// Each with how much of a strike gets through to it.
    enemies: Vec<(&'a Actor, Percent)>,
    /// What each status sets up for the brews to hand.
    openings: Vec<(Status, i32)>,
    /// What one strike does.
    pub strike: i32,
    /// What a point of the player's own health is worth.
    dear: i32,
    plight: i32,
}

impl<'a> Appraiser<'a> {
    pub fn new(view: View<'a>, shelf: &[Pair]) -> Self {
        let enemies: Vec<_> = view.enemies().map(|enemy| (enemy, view.softness(enemy))).collect();
        let softest = enemies.iter().map(|&(_, softness)| softness).max().unwrap_or_default();
        let strike = softest.max(Percent::WHOLE).of(view.player().attack);
        let openings = view.rules().all().map(|status| (status, opening(view, shelf, status))).collect();
        let mut appraiser = Self {
            view,
            enemies,
            openings,
            strike,
            dear: 1 + view.belt().ingredients().len() as i32 / 2 + view.hero().charms().len() as i32 / 4,
            plight: 0,
        };
        appraiser.plight = appraiser.plight_in(view);
        appraiser
    }

    /// Health that the blade is slow to take is worth more.
    pub fn toughness(&self, enemy: &Actor) -> Percent {
        let softness = self.enemies.iter().find(|(other, _)| other.id == enemy.id).map_or(100, |(_, it)| it.0);
        Percent(10_000 / softness.max(1)).clamp(Percent::WHOLE, TOUGHEST)
    }

    /// What a bare strike on someone is worth.
    pub fn strike_on(&self, enemy: &Actor) -> i32 {
        self.toughness(enemy).of(self.view.softness(enemy).of_damage(self.view.player().attack).min(enemy.health))
    }

    /// Nothing, if it would leave the player standing in its own lava or frost.
    pub fn worth(&self, Rehearsal { after, events }: Rehearsal) -> Worth {
        let burns = |view: View| view.is_harmful(view.player().body.at) && !view.player().is_airborne(view.rules());
        if burns(after) && !burns(self.view) {
            return Worth::default();
        }
        let (mut worth, is_unchanged) =
            (Worth::default(), is_same(&after.player().statuses, &self.view.player().statuses));
        for &(enemy, softness) in &self.enemies {
            let Some(left) = after.actor(enemy.id) else { continue };
            if is_unchanged && left.health == enemy.health && is_same(&left.statuses, &enemy.statuses) {
                continue;
            }
            let toughness = self.toughness(enemy);
            worth.damage += toughness.of(enemy.health - left.health);
            if !left.is_alive() {
                worth.lasting += 3 + enemy.attack / 2;
                continue;
            }
            let softened = Percent(after.softness(left).0 - softness.0).of(self.view.player().attack * STRIKES_AHEAD);
            let coming =
                self.harm_to_come(after, left).min(left.health) - self.harm_to_come(self.view, enemy).min(left.health);
            worth.lasting += toughness.of((softened + coming / 2).min(left.health));
            worth.lasting += self.hindrance(left) - self.hindrance(enemy) - (left.attack - enemy.attack) * self.dear;
        }
        for event in events {
            if let Event::Interrupted { actor } = *event {
                worth.lasting += self.view.actor(actor).map_or(0, |actor| actor.attack / 2);
            }
        }
        let (brood, wounds) = (after.arrivals().len() as i32, self.view.player().health - after.player().health);
        let bolts: i32 = after.storms().map(|(potion, area)| bolts(after, potion, area)).sum();
        let blasts: i32 = after.marks().iter().map(|mark| blast(after, mark, self.dear)).sum();
        let decoys = (after.allies().count() as i32 - self.view.allies().count() as i32) * self.enemies.len() as i32;
        worth.lasting +=
            bolts + blasts + (decoys - wounds) * self.dear - brood * 25 + self.plight - self.plight_in(after);
        worth
    }

    /// What its statuses have still to take, and what they set up.
    fn harm_to_come(&self, view: View, actor: &Actor) -> i32 {
        let opening = |held: &Held| self.openings.iter().find(|it| it.0 == held.status).map_or(0, |it| it.1);
        let best_opening = actor.statuses.iter().map(opening).max().unwrap_or(0);
        actor.statuses.iter().map(|held| damage_left(view, actor, held, self.view.now())).sum::<i32>() + best_opening
    }

    /// How much its statuses keep an enemy from doing.
    fn hindrance(&self, enemy: &Actor) -> i32 {
        let worth = |held: &Held| {
            let (rule, ticks) =
                (self.view.rules().status(held.status), self.view.now().until(held.ends).0.min(40) as i32);
            let share = match rule {
                _ if rule.stops_attacks => 4,
                _ if rule.attack_time > Percent::WHOLE => 2,
                _ => i32::from(rule.movement < Percent::WHOLE),
            };
            share * ticks * enemy.attack.min(20) * self.dear / 500
        };
        enemy.statuses.iter().map(worth).max().unwrap_or(0)
    }

    /// What the player's statuses and the ground round them will cost.
    fn plight_in(&self, view: View) -> i32 {
        let (player, now) = (view.player(), self.view.now());
        let cost = |held: &Held| {
            let (rule, ticks) = (view.rules().status(held.status), now.until(held.ends).0.min(60) as i32);
            let strikes_lost = if rule.stops_attacks { ticks / 4 } else { ticks * (rule.attack_time.0 - 100) / 800 };
            let slowness = if held.armours { 0 } else { ticks * (100 - rule.movement.0) / 400 };
            let softness = ticks * (rule.hits_taken.0 - 100) / 400;
            let moves = self.enemies.iter().flat_map(|(enemy, _)| &view.species(enemy.id).moves);
            let elements: i32 = moves.filter_map(|each| rule.modifiers.get(&each.element?)).map(|by| by.0 - 100).sum();
            let health = damage_left(view, player, held, now) + slowness + softness + ticks * elements / 2000;
            strikes_lost * self.strike + health * self.dear
        };
        let is_afoot = !player.is_airborne(view.rules());
        let fires = Square::tile(player.body.at).grown(1).tiles().filter(|&tile| is_afoot && view.is_harmful(tile));
        let ground: i32 = fires.map(|tile| if tile == player.body.at { 6 } else { 1 }).sum();
        player.statuses.iter().map(cost).sum::<i32>() + ground * self.dear
    }
}

fn is_same(these: &[Held], those: &[Held]) -> bool {
    these.iter().map(|held| (held.status, held.ends)).eq(those.iter().map(|held| (held.status, held.ends)))
}

fn damage_left(view: View, actor: &Actor, held: &Held, now: Tick) -> i32 {
    let Some(due) = &view.rules().status(held.status).damage else { return 0 };
    view.status_damage(actor, held.status)
        .saturating_mul((now.until(held.ends).0.min(100) / due.every.0) as i32)
        .min(100_000)
}

/// The most that a status adds to a small bomb of one of some brews.
fn opening(view: View, shelf: &[Pair], status: Status) -> i32 {
    let rules = view.rules();
    let reactions = || rules.chemistry.reactions().filter(|(_, it)| it.has == status && it.damage > 0);
    if rules.status(status).modifiers.is_empty() && reactions().next().is_none() {
        return 0;
    }
    let gain = |&pair: &Pair| {
        let hit = &rules.recipe(Potion { vial: Vial::SmallBomb, pair }).hit;
        let modifier = |element| rules.status(status).modifiers.get(&element).map_or(0, |by| by.0 - 100);
        let more: i32 = hit.parts.iter().map(|part| part.amount * part.element.map_or(0, modifier) / 100).sum();
        let is_set_off = |received: Status| hit.applications.iter().any(|it| it.status == received);
        more + reactions().filter(|(_, it)| is_set_off(it.receives)).map(|(_, it)| it.damage).sum::<i32>()
    };
    shelf.iter().map(gain).max().unwrap_or(0)
}

/// Every other bolt seeks out a foe, who is gone by then about half the time.
fn bolts(view: View, potion: Potion, area: &[Point]) -> i32 {
    let count = if potion.vial == Vial::Coating { 1 } else { (view.rules().alchemy.storm.bolts + 1) / 2 };
    let Some(enemy) = view.enemies().find(|enemy| area.contains(&enemy.body.at)) else { return 0 };
    (count * view.bolt_damage(potion, enemy) / 2).min(enemy.health)
}

/// For a mark that the potion has brought about. Whoever is under it may well get out.
fn blast(view: View, mark: &Mark, dear: i32) -> i32 {
    let is_hostile = mark.source.actor().is_some_and(|owner| view.actor(owner).is_some_and(Actor::is_an_enemy));
    let caught = mark.tiles.iter().filter_map(|&tile| view.enemy_on(tile)).filter(|_| !is_hostile);
    let risk = view.is_a_threat(mark) && mark.tiles.contains(&view.player().body.at);
    caught.map(|enemy| mark.hit.damage().min(enemy.health) / 2).sum::<i32>()
        - i32::from(risk) * mark.hit.damage() * dear / 4
}
