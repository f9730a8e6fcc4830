//! Choosing charms and catalysts, by a short practice bout with each.

use std::collections::BTreeMap;

use crate::grid::{Dir, Grid, Point};
use crate::rules::{Arrangement, BELT_SLOTS, Bestiary, CatalystId, CharmId, FamilyId, Potion, Sockets, Ticks};
use crate::sim::{Aim, Command, FixedRoom, Kit, OrbState, Placement, View, World};

const ROOM: Point = Point::new(11, 9);
const HERO: Point = Point::new(4, 4);
/// Where each partner stands, and its health on the first level. The last outlives any build.
const PARTNERS: [(Point, i32); 5] = [
    (Point::new(5, 4), 15),
    (Point::new(6, 3), 20),
    (Point::new(6, 5), 20),
    (Point::new(8, 3), 40),
    (Point::new(8, 5), 100_000),
];
const LASTS: Ticks = Ticks(140);
/// In commands.
const ROLLS_EVERY: usize = 8;
/// In percent, for each charm of its family that is held: it brings the family's bonus and its duos nearer.
const KINSHIP: i64 = 6;

/// `habits` is the potions that it has been using, which the bout uses too.
pub struct Sparring<'a> {
    pub view: View<'a>,
    pub habits: &'a [Potion],
}

impl Sparring<'_> {
    /// A place in the offer. With a family to play for, any charm that belongs to it or needs it comes first.
    pub fn choose_charm(&self, offer: &[CharmId], plays_for: Option<FamilyId>) -> usize {
        let (charms, hero) = (&self.view.rules().charms, self.view.hero());
        let merit = |&place: &usize| {
            let charm = &charms[offer[place]];
            let families = charm.family().into_iter().chain(charm.needs.families.iter().map(|link| link.get()));
            let kin = charm.family().map_or(0, |family| hero.build().count_in(charms, family));
            let result = self.bout(&[hero.charms(), &offer[place..=place]].concat(), self.view.belt().arrangement());
            (families.into_iter().any(|family| Some(family) == plays_for), result * (100 + KINSHIP * i64::from(kin)))
        };
        (0..offer.len()).rev().max_by_key(merit).unwrap_or(0)
    }

    /// A place in the offer, and the belt with that catalyst in the socket where it adds the most.
    pub fn choose_catalyst(&self, offer: &[CatalystId]) -> (usize, Arrangement) {
        let (belt, mut results) = (self.view.belt(), BTreeMap::new());
        // One slot fires too seldom in a bout to be judged, so all four are given the same.
        let mut result = |sockets: Sockets| {
            *results.entry(sockets).or_insert_with(|| self.bout(self.view.hero().charms(), [sockets; BELT_SLOTS]))
        };
        let all = (0..BELT_SLOTS).flat_map(|slot| (0..belt.socket_count(slot)).map(move |socket| (slot, socket)));
        let empty: Vec<_> = all.clone().filter(|&(slot, socket)| belt.sockets(slot)[socket].is_none()).collect();
        let sockets = if empty.is_empty() { all.collect() } else { empty };
        let mut best = (0, 0, belt.arrangement());
        for (place, &catalyst) in offer.iter().enumerate() {
            for &(slot, socket) in &sockets {
                let mut arrangement = belt.arrangement();
                arrangement[slot][socket] = Some(catalyst);
                let gain = result(arrangement[slot]) - result(belt.sockets(slot));
                if gain > best.0 {
                    best = (gain, place, arrangement);
                }
            }
        }
        (best.1, best.2)
    }

    /// The damage dealt, times the health that is left.
    fn bout(&self, charms: &[CharmId], catalysts: Arrangement) -> i64 {
        let Some(mut world) = self.ring(charms, catalysts) else { return 0 };
        let (mut commands, mut potions) = (0, self.habits.iter().copied().cycle().peekable());
        while world.view().elapsed() < LASTS && world.view().outcome().is_none() {
            let command =
                world.view().player_is_free().then(|| routine(world.view(), commands, potions.peek().copied()));
            commands += usize::from(command.is_some());
            potions.next_if(|_| matches!(command, Some(Command::Use { .. })));
            world.tick(command);
        }
        let (view, partners) = (world.view(), world.view().actors().filter(|actor| actor.is_an_enemy()));
        let dealt: i64 = partners.map(|partner| i64::from(partner.full_health - partner.health)).sum();
        // The routine hardly dodges, so its wounds count for less than they would in a fight.
        dealt * i64::from(view.player().health + view.player().full_health)
    }

    fn ring(&self, charms: &[CharmId], catalysts: Arrangement) -> Option<World> {
        let (view, rules) = (self.view, self.view.shared_rules());
        let is_a_partner = |&kind: &_| rules.bestiary[kind].cost > 0 && rules.bestiary[kind].size == 1;
        let kind = rules.bestiary.enemies().find(is_a_partner)?;
        let stage = view.belt().ingredients().len() as i32 - 1;
        let partners =
            PARTNERS.map(|(at, health)| Placement { health: Some(health * stage), ..Placement::plain(kind, at) });
        let kit = Kit {
            belt: view.belt().potions(),
            charms: charms.to_vec(),
            catalysts,
            orb: view.hero().orb().map(|_| HERO),
            ..Kit::default()
        };
        let actors = [Placement::plain(Bestiary::PLAYER, HERO)].into_iter().chain(partners).collect();
        let room = FixedRoom::plain(Grid::filled(ROOM, rules.terrain.floor.into()), actors);
        World::in_fixed_room(rules, FixedRoom { kits: vec![kit], is_paced: true, ..room }).ok()
    }
}

/// A little of everything, with no thought, so that bouts differ only by the build.
fn routine(view: View, count: usize, next: Option<Potion>) -> Command {
    let (player, belt, wait) = (view.player(), view.belt(), Command::Wait(view.rules().combat.busy.wait));
    let Some(foe) = view.enemies().min_by_key(|enemy| enemy.body.gap_to(player.body)) else { return wait };
    let (aim, way) = (Aim::At(foe.body.at), player.body.bearing_to(foe.body).unwrap_or(Dir::E));
    let is_marked = view.threats().any(|mark| mark.tiles.contains(&player.body.at) && view.steps_before(mark) <= 1);
    let roll = (is_marked || count % ROLLS_EVERY == ROLLS_EVERY - 1).then_some(Command::Roll(way));
    let ready = (0..BELT_SLOTS).filter(|&slot| belt.cooldown(slot).ends <= view.now());
    let potion = next.zip(ready.min_by_key(|&slot| belt.potions()[slot] != next)).map(|(potion, slot)| {
        if belt.potions()[slot] == next { Command::Use { slot, aim } } else { Command::Brew { slot, potion } }
    });
    let is_idle = |state| matches!(state, OrbState::InHand | OrbState::Resting);
    let orb = view.hero().orb().filter(|orb| is_idle(orb.state())).map(|_| Command::Orb(aim));
    let wishes = [roll, potion, orb, Some(Command::Step(way))];
    wishes.into_iter().flatten().find(|&wish| view.check(wish).is_ok()).unwrap_or(wait)
}
