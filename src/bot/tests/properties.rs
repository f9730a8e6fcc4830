//! What must hold in any room, against any enemies, whatever the player does.

use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::bot::any_command;
use crate::grid::{Dir, DistanceMap, Grid, Point, Square};
use crate::rng::Stream;
use crate::rules::{Rules, Tick, Ticks, ZoneForm};
use crate::scenario::tests::catalysts::every_pair;
use crate::scenario::tests::*;
use crate::sim::{Aim, Command, Event, Form, Mark, OrbState, Passage, View, World};

const EVERY_TERRAIN: &str = "#O~~::^=\"\"\"&{}|%(";

/// A room strewn with `terrain`, with a sturdy player and some enemies of any kind.
fn any_room(dice: &mut Stream, terrain: &str, enemies: usize) -> Draft {
    let (rules, size) = (Rules::built_in(), Point::new(dice.between(9..=20), dice.between(9..=14)));
    let glyphs: Vec<char> = terrain.chars().collect();
    let mut tiles = Grid::from_fn(size, |_| if dice.chance(25) { *dice.pick(&glyphs).unwrap() } else { '.' });
    let mut spots: Vec<Point> =
        tiles.points().filter(|at| at.x % 3 == 0 && at.y % 3 == 0 && tiles.contains(*at + Point::new(2, 2))).collect();
    dice.shuffle(&mut spots);
    let kinds: Vec<_> = rules.bestiary.enemies().collect();
    let cast: Vec<_> = spots[1..=enemies].iter().map(|&at| (*dice.pick(&kinds).unwrap(), at)).collect();
    for &(kind, at) in &cast {
        Square { at, size: rules.bestiary[kind].size }.tiles().for_each(|tile| tiles[tile] = '.');
    }
    tiles[spots[0]] = '@';
    let rows: String =
        tiles.iter().flat_map(|(at, &glyph)| (at.x == 0).then_some('\n').into_iter().chain([glyph])).collect();
    let draft = drawn(&rows)
        .seed(dice.below(1000) as u64)
        .with(YOU, &format!("hp = 9999\nspeed = {}\norb = {:?}", dice.between(10..=100), <[i32; 2]>::from(spots[0])));
    (1..).zip(cast).fold(draft, |draft, (number, (kind, at))| {
        let stats = format!("hp = {}\nspeed = {}", dice.between(100..=500), dice.between(10..=100));
        draft.and(rules.bestiary.id(kind), at.x, at.y).with(enemy(number), &stats)
    })
}

/// With the pace of a run, these catalysts in every slot, and up to 20 charms of any kind.
fn any_build(dice: &mut Stream, room: Draft, catalysts: &str) -> Draft {
    let (rules, sockets) = (Rules::built_in(), Vec::from_iter(catalysts.split(' ')));
    let all: Vec<&str> = rules.charms.cards().map(|id| rules.charms[id].id.get_ref().as_str()).collect();
    let charms: Vec<&str> = (0..dice.below(21)).map(|_| *dice.pick(&all).unwrap()).collect();
    room.paced().charmed(&charms.join(",")).with(YOU, &format!("catalysts = {:?}", [&sockets; 4]))
}

/// Shows `check` the marks before each tick, the world after it, and its events. The first rooms have each pair of
/// catalysts in turn, and of the rest every other one has no build at all.
fn play_at_random(entropy: u64, mut check: impl FnMut(&[Mark], View, &[Event])) -> World {
    let (mut dice, pairs) = (Stream::from_entropy(entropy), every_pair());
    let mut room = any_room(&mut dice, EVERY_TERRAIN, 4);
    if entropy < pairs.len() as u64 || entropy.is_multiple_of(2) {
        room = any_build(&mut dice, room, &pairs[(entropy % pairs.len() as u64) as usize]);
    }
    let mut world = room.world();
    for _ in 0..400 {
        let (before, command) = (world.view().marks().to_vec(), any_command(&mut dice, world.view()));
        // It would empty sockets.
        let is_wanted = world.view().player_is_free() && !matches!(command, Command::Arrange(_));
        let events = world.tick(is_wanted.then_some(command));
        check(&before, world.view(), &events);
    }
    world
}

#[test]
fn going_through_every_zone_meets_each_tile_s_topmost_first() {
    let mut seen = BTreeSet::new();
    for entropy in 0..20 {
        play_at_random(entropy, |_, view, _| {
            let mut first = view.tiles().map(|_| None);
            view.for_each_zone(|at, zone| first[at] = first[at].or(Some(zone)));
            assert_eq!(first, Grid::from_fn(first.size(), |at| view.zones(at).next()));
            seen.extend(first.values().flatten().copied());
        });
    }
    let rules = Rules::built_in();
    for form in [ZoneForm::Ground, ZoneForm::Cloud, ZoneForm::Storm] {
        assert!(seen.iter().any(|&zone| rules.zone(zone).form == form), "no {form:?} came up");
    }
}

#[test]
fn no_enemy_or_trap_hits_outside_its_marks() {
    let (mut by_enemies, mut by_traps) = (0, 0);
    for entropy in 0..200 {
        play_at_random(entropy, |before, view, events| {
            let now = Tick(view.elapsed().0);
            for event in events {
                if let Event::Damaged { target: PLAYER, at, source, .. } = *event
                    && source.is_hit()
                {
                    let covers = |mark: &&Mark| mark.tiles.contains(&at) && (mark.lands..=mark.until).contains(&now);
                    let mut marks = before.iter().filter(|mark| mark.source.actor() == source.actor()).filter(covers);
                    assert!(marks.any(|mark| mark.shown + Ticks(6) <= now), "room {entropy}: {event:?} on {now:?}");
                    *if source.actor().is_some() { &mut by_enemies } else { &mut by_traps } += 1;
                }
            }
        });
    }
    assert!(by_enemies > 1000 && by_traps > 100, "only {by_enemies} and {by_traps} hits were checked");
}

/// Dummies never die, so nothing but the rules' own limits can end a chain.
#[test]
fn no_chain_runs_without_bound_with_any_pair_of_catalysts_and_any_charms() {
    let rules = Rules::built_in();
    let every_charm: Vec<&str> = rules.charms.cards().map(|id| rules.charms[id].id.get_ref().as_str()).collect();
    for (number, pair) in (0..).zip(every_pair()) {
        let mut dice = Stream::from_entropy(number);
        let room = hall("@.dd.d..dO").and("dummy", 4, 5).and("dummy", 3, 8).with(YOU, "hp = 9999");
        let room = match number % 3 {
            0 => room
                .paced()
                .charmed(&every_charm.join(","))
                .with(YOU, &format!("catalysts = {:?}", [&Vec::from_iter(pair.split(' ')); 4])),
            _ => any_build(&mut dice, room, &pair),
        };
        let (mut world, potions) = (room.world(), Vec::from_iter(rules.ids.potions()));
        let mut busiest = 0;
        for slot in (0..8).map(|count| count % 4) {
            let (potion, aim) = (*dice.pick(&potions).unwrap(), Aim::At(Point::new(4, 6)));
            for command in [Command::Brew { slot, potion }, Command::Use { slot, aim }, Command::Step(Dir::E)] {
                busiest = busiest.max(act(&mut world, command).len());
            }
        }
        let events: Vec<Vec<Event>> = (0..900).map(|_| world.tick(None)).collect();
        let is_a_hit = |event: &Event| matches!(event, Event::Damaged { .. } | Event::Burst { .. });
        assert!(!events[800..].iter().flatten().any(is_a_hit), "{pair} never died down");
        let busiest = events.iter().map(Vec::len).fold(busiest, usize::max);
        assert!(busiest < rules.combat.limits.triggering_events.0 as usize, "{pair}: {busiest}");
    }
}

#[test]
fn a_mark_never_moves_or_changes_its_landing() {
    let mut checked = 0;
    for entropy in 0..150 {
        play_at_random(entropy, |before, view, _| {
            for mark in view.marks().iter().filter(|mark| mark.shown.0 < view.elapsed().0) {
                let is_within = |old: &Mark| mark.tiles.iter().all(|tile| old.tiles.contains(tile));
                let was = |old: &Mark| (old.source, old.lands) == (mark.source, mark.lands) && is_within(old);
                assert!(before.iter().any(was), "room {entropy}: {mark:?}");
                checked += usize::from(mark.source.actor().is_some_and(|owner| owner != PLAYER));
            }
        });
    }
    assert!(checked > 50_000, "only {checked} of the enemies' marks were checked");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_body_is_in_a_wall_in_another_body_or_standing_on_a_pit(entropy in any::<u64>()) {
        play_at_random(entropy, |_, view, _| {
            for actor in view.actors().filter(|actor| actor.is_alive()) {
                for tile in actor.body.tiles() {
                    let may_hang = actor.is_airborne(view.rules()) || view.species(actor.id).boss.is_some();
                    assert!(!view.terrain(tile).solid && (may_hang || !view.terrain(tile).pit), "{actor:?}");
                    assert_eq!(view.occupant(tile).map(|found| found.id), Some(actor.id));
                }
            }
        });
    }

    #[test]
    fn reactions_always_die_down(entropy in any::<u64>()) {
        let mut dice = Stream::from_entropy(entropy);
        let mut world = any_room(&mut dice, "~=\"\"\"\"&((", 0).world();
        for _ in 0..300 {
            let command = any_command(&mut dice, world.view());
            world.tick(world.view().player_is_free().then_some(command));
        }
        (0..400).for_each(|_| drop(world.tick(None)));
        let view = world.view();
        let is_still = |tile| view.zones(tile).next().is_none() && view.terrain(tile).fades.is_none() && view.terrain(tile).explodes.is_none();
        prop_assert!(view.tiles().points().all(is_still) && view.marks().is_empty() && view.bombs().is_empty());
    }

    /// By recalling it, and going over to it if something is in the way.
    #[test]
    fn the_orb_can_always_be_got_back(entropy in any::<u64>()) {
        let mut dice = Stream::from_entropy(entropy);
        let mut world = any_room(&mut dice, "#O#O~", 0).world();
        for _ in 0..100 {
            let command = any_command(&mut dice, world.view());
            world.tick(world.view().player_is_free().then_some(command));
        }
        for _ in 0..600 {
            let (view, orb) = (world.view(), world.view().hero().orb().unwrap());
            let going = view.tiles().map(|tile| view.rules().terrain[tile.terrain].going());
            let (way, at) = (DistanceMap::new(&going, [orb.tile()]), view.player().body.at);
            let step = Dir::ALL.into_iter().filter(|&dir| view.check(Command::Step(dir)).is_ok()).min_by_key(|&dir| way.at(at + dir).unwrap_or(999));
            let command = match orb.state() {
                OrbState::InHand => return Ok(()),
                OrbState::Resting if way.at(at).is_some() => Some(Command::Orb(Aim::Ahead)),
                _ => step.map(Command::Step),
            };
            world.tick(command.filter(|_| view.player_is_free()));
        }
        prop_assert!(false, "{:?}", world.view().hero().orb());
    }

    /// Whoever walks without a pause is hit, or missed, on the tile that the digit's count of steps reaches.
    #[test]
    fn the_digit_never_lies(entropy in any::<u64>(), status in prop::sample::select(&["", "chilled", "hovering", "grounded"])) {
        let mut dice = Stream::from_entropy(entropy);
        let (room, pair) = (any_room(&mut dice, "O", 1).having(YOU, status), dice.pick(&every_pair()).unwrap().clone());
        let mut world = if dice.chance(50) { any_build(&mut dice, room, &pair) } else { room }.world();
        for _ in 0..300 {
            let view = world.view();
            let is_first = |mark: &&Mark| view.threats().all(|other| std::ptr::eq(*mark, other) || mark.lands < other.lands);
            if let Some(mark) = view.threats().find(is_first).filter(|mark| mark.form == Form::Stroke && mark.hit.applications.is_empty()) {
                walk_until_it_lands(world.clone(), mark, view.steps_before(mark), &mut dice);
            }
            let step = Command::Step(*dice.pick(&Dir::ALL).unwrap());
            world.tick((view.player_is_free() && dice.chance(30)).then_some(step));
        }
    }

    #[test]
    fn a_player_who_can_move_can_get_out_of_any_new_mark(entropy in any::<u64>()) {
        let mut dice = Stream::from_entropy(entropy);
        let mut world = any_room(&mut dice, "O", 1).world();
        for _ in 0..300 {
            let command = [any_command(&mut dice, world.view())].into_iter().find(|command| !matches!(command, Command::Use { .. }));
            world.tick(command.filter(|_| world.view().player_is_free()));
            let view = world.view();
            let is_new_and_underfoot = |mark: &&Mark| mark.shown.0 == view.elapsed().0 && mark.tiles.contains(&view.player().body.at);
            for mark in view.threats().filter(is_new_and_underfoot).filter(|_| view.player().may_move(view.rules())) {
                let (player, rolls) = (view.player(), Dir::ALL.map(|dir| view.roll_landing(view.player().body.at, dir)));
                let can_roll = rolls.iter().any(Option::is_some) && player.free_at.max(player.roll_ready) <= mark.lands;
                let is_shut_in = rolls.iter().all(Option::is_none);
                assert!(can_roll || is_shut_in || can_walk_out(view, mark, player.body.at, view.steps_before(mark)), "{mark:?}");
            }
        }
    }
}

fn can_walk_out(view: View, mark: &Mark, from: Point, steps: usize) -> bool {
    let onwards = |dir| view.passage(from, dir) == Passage::Open && can_walk_out(view, mark, from + dir, steps - 1);
    !mark.tiles.contains(&from) || (steps > 0 && Dir::ALL.into_iter().any(onwards))
}

fn walk_until_it_lands(mut world: World, mark: &Mark, digit: usize, dice: &mut Stream) {
    let mut path = vec![world.view().player().body.at];
    let could_be_hit = world.view().player().health;
    let mut hit_at = None;
    while world.view().now() <= mark.lands {
        let (view, at) = (world.view(), world.view().player().body.at);
        let ways: Vec<Dir> = Dir::ALL.into_iter().filter(|&dir| view.passage(at, dir) == Passage::Open).collect();
        let Some(&way) = dice.pick(&ways).filter(|_| view.player().health == could_be_hit) else { return };
        // The digit is for the Speed that the player had, and this walk leads onto tar.
        if view.terrain(at + way).status == Some(status("tarred")) {
            return;
        }
        let can_step = view.player_is_free() && view.player().may_move(view.rules());
        path.extend(can_step.then_some(at + way));
        for event in world.tick(can_step.then_some(Command::Step(way))) {
            match event {
                // The mark was withdrawn, or someone got in the way.
                Event::Feinted { .. } | Event::Interrupted { .. } | Event::Refused { .. } | Event::Swung { .. } => {
                    return;
                }
                // Or tar has been spread underfoot since.
                Event::Gained { target: PLAYER, status: gained } if gained == status("tarred") => return,
                Event::Damaged { target: PLAYER, at, source, .. } if source == mark.source => hit_at = Some(at),
                _ => {}
            }
        }
    }
    // A miss on a marked tile would be the moment of immunity, which this walk may have begun in.
    assert!(hit_at.is_none_or(|at| at == path[digit]), "digit {digit}, path {path:?}, hit at {hit_at:?}");
    assert!([digit, digit + 1].contains(&(path.len() - 1)), "digit {digit}, but {} steps were taken", path.len() - 1);
}
