//! Several heroes in one world, and what each can know.

use super::*;
use crate::grid::Grid;
use crate::rules::{Bestiary, Mode};
use crate::sim::{Aim, Commands, FixedRoom, Kit, Placement, Source};

/// Heroes at the west end of a hall, one to a row, and a dummy to the east of the first.
fn hall_with(kits: Vec<Kit>) -> (World, Vec<HeroId>) {
    let rules = Rules::built_in();
    let heroes = (0..kits.len()).map(|row| Placement::plain(Bestiary::PLAYER, Point::new(1, 1 + row as i32)));
    let dummy = Placement::plain(rules.bestiary.enemy("dummy").unwrap(), Point::new(4, 1));
    let tiles = Grid::filled(Point::new(12, 6), rules.terrain.floor.into());
    let room = FixedRoom { kits, ..FixedRoom::plain(tiles, heroes.chain([dummy]).collect()) };
    let world = World::in_fixed_room(rules, room).unwrap();
    let heroes = world.heroes().collect();
    (world, heroes)
}

fn second_s(command: Option<Command>) -> Commands {
    Commands([None, command, None, None])
}

fn party_of(party: u8, seed: u64) -> World {
    World::new(Rules::built_in(), Setup { terms: Terms { party, ..Terms::default() }, ..Setup::new(Seed::from(seed)) })
}

fn carrying(id: &str, charms: &[&str]) -> Kit {
    let charms = charms.iter().map(|charm| Rules::built_in().charms.by_id(charm).unwrap()).collect();
    Kit { belt: [Some(potion(id)), None, None, None], charms, ..Kit::default() }
}

#[test]
fn each_hero_has_their_own_belt_charms_and_combo_and_events_name_them() {
    let (mut world, heroes) = hall_with(vec![
        carrying("small_bomb water water", &[]),
        carrying("small_bomb electric electric", &["whetstone"]),
    ]);
    let throw = Some(Command::Use { slot: 0, aim: Aim::At(Point::new(4, 1)) });
    let cooling =
        |world: &World| heroes.iter().map(|&hero| world[hero].belt().cooldown(0).ends > Tick(0)).collect::<Vec<_>>();
    let mut events = world.tick(throw);
    assert_eq!(cooling(&world), [true, false]);
    for tick in 0..8 {
        events.extend(world.tick(second_s(throw.filter(|_| tick == 4))));
    }
    let hit = |event: &Event| match *event {
        Event::Damaged { source: Source::Potion(by, _), amount, .. } => Some((by, amount)),
        _ => None,
    };
    // The second's shock is doubled by the first's water.
    assert_eq!(Vec::from_iter(events.iter().filter_map(hit)), [(heroes[0].actor(), 15), (heroes[1].actor(), 30)]);
    let seen = |hero| (world.view_of(hero).player().attack, world.view_of(hero).hero().combo().hits);
    assert_eq!([seen(heroes[0]), seen(heroes[1])], [(5, 2), (7, 2)], "each has a hit, and the teamwork");
    assert!(events.contains(&Event::Teamwork { actor: heroes[1].actor(), friend: heroes[0].actor() }));

    let events = world.tick(second_s(Some(Command::Roll(Dir::E))));
    assert!(events.contains(&Event::Rolled { actor: heroes[1].actor(), from: Point::new(1, 2) }));
}

#[test]
fn a_second_hero_s_things_are_in_the_checkpoint() {
    let hash = |second: &str| hall_with(vec![carrying("self air air", &[]), carrying(second, &[])]).0.checkpoint();
    assert_ne!(hash("self air air"), hash("self fire fire"));
}

#[test]
fn a_party_changes_room_together_and_its_run_lasts_while_anyone_stands() {
    let mut world = party_of(2, 1);
    let [first, second] = Vec::from_iter(world.heroes())[..] else { panic!("there are two") };
    let mut bot = bot(Skill::Expert, true);
    while world.view().wave().is_none() {
        assert_still_going(&world);
        world.tick(second_s(bot.decide(world.view_of(second))));
    }
    assert!((1..=2).contains(&world[first.actor()].body.gap_to(world[second.actor()].body)));

    // Neither fights back.
    while world.view().outcome().is_none() {
        assert_still_going(&world);
        world.tick(None);
    }
    assert!(world.heroes().all(|hero| !world[hero.actor()].is_alive()));
}

#[test]
fn in_the_dark_a_view_has_only_the_place_of_an_enemy_who_is_not_lit() {
    let rules = Rules::built_in();
    let setup = |seed: u64| Setup { mode: Mode::Catacombs, ..Setup::new(Seed::from(seed)) };
    let seed = (1..100).find(|&seed| crate::dungeon::prefix(&rules, &setup(seed), 0).sight.is_some()).unwrap();
    let (mut world, mut bot, mut unseen) = (World::new(Arc::clone(&rules), setup(seed)), bot(Skill::Expert, true), 0);
    while unseen < 200 {
        assert_still_going(&world);
        world.tick(bot.decide(world.view()));
        let view = world.view();
        for enemy in world.actors().iter().filter(|actor| actor.is_an_enemy() && actor.is_alive()) {
            let is_seen = view.is_lit(enemy.body.nearest_to(view.player().body.at)) || enemy.has(status("burning"));
            let ways_to_know = [
                view.actor(enemy.id).is_some(),
                view.actors().any(|other| other.id == enemy.id),
                view.enemies().any(|other| other.id == enemy.id),
                view.occupant(enemy.body.at).is_some(),
                view.intent(enemy.id).is_some(),
                !view.heard().any(|heard| heard.body == enemy.body),
            ];
            assert_eq!(ways_to_know, [is_seen; 6]);
            unseen += usize::from(!is_seen);
        }
    }
}

fn staged(heroes: &str, enemy: &str) -> crate::protocol::Report {
    let text = format!("room = \"..........\\n..........\\n..........\"\n{heroes}\n[[enemies]]\n{enemy}");
    let file = crate::rules::Document { name: "party.toml", text: &text };
    crate::protocol::Report::of(crate::scenario::Scenario::read(Rules::built_in(), file).unwrap())
}

#[test]
fn a_burst_spares_a_friend_and_the_ground_does_not() {
    let after = |potion: &str| {
        let heroes = format!(
            "player = {{ at = [0, 1], belt = ['{potion}'], script = ['use 1 e', 'wait 30'] }}\nheroes = [{{ at = [5, 0] }}]"
        );
        staged(&heroes, "kind = 'dummy'\nat = [5, 1]").heroes.remove(0)
    };
    assert!(after("big_bomb fire fire").hp == 100 && after("big_bomb fire earth").hp < 100);
}

#[test]
fn the_fallen_are_raised_by_a_friend_who_stays_beside_them() {
    let health_after = |script: &str| {
        let heroes = format!("player = {{ at = [5, 1], hp = 1 }}\nheroes = [{{ at = [2, 1], script = [{script}] }}]");
        staged(&heroes, "kind = 'slime'\nat = [6, 1]\nscript = ['attack w']").player.hp
    };
    let scripts = ["'wait 40'", "'move e', 'move e', 'wait 8'", "'move e', 'move e', 'wait 20'"];
    assert_eq!(scripts.map(health_after), [0, 0, 40]);
}

#[test]
fn each_hero_has_a_choice_from_every_chest_and_waves_and_bosses_grow_with_the_party() {
    let first_level = |party: u8| {
        let (mut world, mut arrivals) = (party_of(party, 3), 0);
        let mut bots = Vec::from_iter((0..party).map(|seat| {
            let role = if seat == 0 { Role::Leader } else { Role::Follower };
            Bot::new(u64::from(seat).into(), Skill::Expert, true).in_role(role)
        }));
        while !world.view().enemies().any(|enemy| enemy.is_a_boss(world.rules())) {
            assert_still_going(&world);
            let mut views = world.view().party().zip(&mut bots);
            let commands = Commands(std::array::from_fn(|_| views.next().and_then(|(view, bot)| bot.decide(view))));
            drop(views);
            arrivals += world.tick(commands).iter().filter(|event| matches!(event, Event::Arrived { .. })).count();
        }
        let view = world.view();
        assert!(view.party().all(|hero| !hero.belt().catalysts().is_empty()));
        (arrivals, view.enemies().map(|enemy| enemy.full_health).max().unwrap())
    };
    let sizes = [1, 2, 4].map(first_level);
    assert!(sizes.windows(2).all(|pair| pair[0].0 < pair[1].0 && pair[0].1 < pair[1].1), "{sizes:?}");
}
