//! Expeditions, walked by the bot or by hand.

use super::*;
use crate::dungeon::{Dungeon, Encounter, HALL, floors_of, level_of};
use crate::rules::{Class, FLOORS, Item, Mode, Stat, WINGS, Word};
use crate::sim::{Occasion, Refusal};

fn setup(seed: u64) -> Setup {
    Setup { mode: Mode::Catacombs, ..Setup::new(Seed::from(seed)) }
}

fn dungeon(seed: u64) -> Dungeon {
    Dungeon::generate(&Rules::built_in(), setup(seed))
}

fn garrison(seed: u64, night: u32) -> i32 {
    level_of(&Encounter::garrison(&Rules::built_in(), &setup(seed), night)).unwrap()
}

fn is_ambushed(seed: u64) -> bool {
    Encounter::on_the_surface(&Rules::built_in(), &setup(seed), 1).ambush(0).is_some()
}

/// With a player whom nothing can kill, and whatever else is edited.
fn expedition(seed: u64, edits: &[(&str, &str)]) -> World {
    let mut files = sturdy_files();
    for (from, to) in edits {
        let file = files.iter_mut().find(|(name, text)| name == "catacombs.toml" && text.contains(from));
        file.map(|(_, text)| *text = text.replace(from, to)).unwrap();
    }
    World::new(Rules::from_files(files).unwrap(), setup(seed))
}

fn is_barred(view: View) -> bool {
    view.dealing().is_some_and(|dealing| matches!(dealing.occasion, Occasion::Garrison { .. }))
}

fn is_calm(view: View) -> bool {
    view.wave().is_none()
}

fn in_the_hall(seed: u64, edits: &[(&str, &str)]) -> World {
    let mut world = expedition(seed, edits);
    play_until(&mut world, |view| view.progress().unwrap().level() == HALL);
    world
}

fn through_the_door(world: &mut World) {
    walk_to(world, Rules::built_in().catacombs.surface.door);
}

#[test]
fn a_garrison_s_level_is_the_lower_of_two_d20() {
    let levels: Vec<i32> = (0..2000).flat_map(|seed| (0..4).map(move |night| garrison(seed, night))).collect();
    let share = |level: i32| levels.iter().filter(|&&other| other == level).count() as i32;
    for level in 1..=20 {
        let expected = 8000 * (41 - 2 * level) / 400;
        assert!((share(level) - expected).pow(2) < 16 * expected, "{level}: {} and not {expected}", share(level));
    }
    assert_eq!((1..=20).map(share).sum::<i32>(), 8000);
}

#[test]
fn a_garrison_bars_the_door_pays_and_is_restocked_once_a_night_and_only_three_score() {
    let seed = (1..10_000).find(|&seed| (0..4).all(|night| garrison(seed, night) <= 4)).unwrap();
    let (mut world, door) = (expedition(seed, &[]), Rules::built_in().catacombs.surface.door);
    for night in 0..4 {
        assert!(is_barred(world.view()) && world.view().terrain(door).solid);
        assert_eq!(world.view().elapsed().0, 2400 * night);
        let (coins, score) = (world.view().hero().coins(), world.view().score());
        strike(&mut world, Deal::Fight);
        assert_eq!(world.view().encounter_level(), Some(garrison(seed, night)));
        play_until(&mut world, is_calm);
        assert_eq!(world.view().hero().coins() - coins, 20 * garrison(seed, night));
        assert_eq!(world.view().score() > score, night < 3);
        while world.view().elapsed().0 < 2400 * (night + 1) {
            assert_still_going(&world);
            assert!(!is_barred(world.view()) && is_calm(world.view()) && !world.view().terrain(door).solid);
            world.tick(None);
        }
    }
}

#[test]
fn a_garrison_that_is_not_answered_attacks_and_goes_back_down_at_dawn_unpaid() {
    let mut world = expedition(1, &[]);
    wait_for(&mut world, |event| *event == Event::WaveCalled);
    assert_eq!(world.view().elapsed().0, 100);
    wait_for(&mut world, |event| *event == Event::Cleared);
    let view = world.view();
    assert_eq!((view.elapsed().0, view.hero().coins(), view.kills(), view.sky().unwrap().is_dark), (1201, 0, 0, false));
}

#[test]
fn waiting_brings_the_dawn_and_one_time_in_four_an_ambush_at_your_own_level() {
    let ambushes = (0..2000).filter(|&seed| is_ambushed(seed)).count();
    assert!((430..570).contains(&ambushes), "{ambushes}");
    for seed in [true, false].map(|wanted| (1..10_000).find(|&seed| is_ambushed(seed) == wanted).unwrap()) {
        let mut world = expedition(seed, &[]);
        assert_eq!(strike(&mut world, Deal::WaitForDawn).contains(&Event::SkyChanged), !is_ambushed(seed));
        assert_eq!(world.view().encounter_level(), is_ambushed(seed).then(|| world.view().strength()));
        play_until(&mut world, is_calm);
        let (view, sky) = (world.view(), world.view().sky().unwrap());
        assert!(!sky.is_dark && sky.changes_in.0 > 1190 && !is_barred(view));
        assert_eq!((view.hero().coins(), view.score()), (0, 0));
    }
}

#[test]
fn the_fountain_heals_the_squad_at_once_and_never_brings_on_a_garrison() {
    let is_hurt = |view: View| {
        view.player().health < view.player().full_health && view.allies().any(|ally| ally.health < ally.full_health)
    };
    let comes_back_hurt = |seed| {
        let mut world = expedition(seed, &[]);
        play_until(&mut world, |view| {
            view.outcome().is_some() || view.progress().unwrap().level() == HALL && is_hurt(view)
        });
        Some(world).filter(|world| world.view().outcome().is_none())
    };
    let mut world = (1..10).find_map(comes_back_hurt).unwrap();
    let (sky, elapsed) = (world.view().sky().unwrap(), world.view().elapsed().0);
    visit(&mut world, Prize::Fountain);
    let view = world.view();
    assert!(view.allies().chain([view.player()]).all(|actor| actor.health == actor.full_health));
    assert_eq!(
        (sky.changes_in.0 + 1200 - view.sky().unwrap().changes_in.0) % 1200,
        view.elapsed().0 - elapsed,
        "only the walk took time"
    );

    let mut world = expedition((1..10_000).find(|&seed| garrison(seed, 0) == 1).unwrap(), &[]);
    strike(&mut world, Deal::Fight);
    play_until(&mut world, |view| view.progress().unwrap().level() == HALL);
    (0..9).for_each(|_| drop(visit(&mut world, Prize::Fountain)));
    through_the_door(&mut world);
    assert!(
        world.view().progress().unwrap().level() != HALL
            && world.view().sky().unwrap().is_dark
            && !is_barred(world.view())
    );
}

#[test]
fn the_hall_has_the_graveyard_s_layout_and_no_encounter_even_by_night() {
    let (rules, levels) = (Rules::built_in(), dungeon(1).levels);
    let [graveyard, hall] = [0, HALL].map(|level| &levels[level].rooms[0].tiles);
    assert!(
        graveyard != hall
            && graveyard.map(|tile| rules.terrain[tile.terrain].solid)
                == hall.map(|tile| rules.terrain[tile.terrain].solid)
    );
    assert_eq!(*graveyard, dungeon(2).levels[0].rooms[0].tiles);
    let mut world = in_the_hall(1, &[]);
    assert!((0..5000).all(|_| !world.tick(None).contains(&Event::WaveCalled)) && !is_barred(world.view()));
    assert_eq!(world.view().stairs().count(), 1 + WINGS);
}

#[test]
fn each_floor_s_encounters_fit_its_tier_and_each_floor_has_a_way_up() {
    let rules = Rules::built_in();
    for (seed, wing) in (1..=20).flat_map(|seed| (0..WINGS).map(move |wing| (seed, wing))) {
        let (levels, tier) = (dungeon(seed).levels, &rules.catacombs.wings[wing]);
        for (floor, level) in levels[floors_of(wing)].iter().enumerate() {
            assert!((4..=7).contains(&level.rooms.len()) && level.number == wing * FLOORS + floor + 1);
            assert_eq!(level.rooms[0].stairs[0].terrain, rules.terrain.way_up);
            let mut bosses = Vec::new();
            for room in level.rooms[1..].iter().filter(|room| room.kind != RoomKind::Event) {
                let (led, rest): (Vec<&crate::dungeon::Spawn>, Vec<_>) = room
                    .waves
                    .iter()
                    .flat_map(|wave| &wave.spawns)
                    .partition(|spawn| rules.bestiary[spawn.kind].boss.is_some());
                assert!(led.iter().chain(&rest).all(|spawn| spawn.level == Some(level.number as i32)));
                assert!(
                    rest.iter().all(|spawn| tier.enemies.get_ref().iter().any(|stock| stock.kind.get() == spawn.kind))
                );
                let cost: i32 = rest.iter().map(|spawn| rules.bestiary[spawn.kind].cost).sum();
                let budget = rules.catacombs.encounters.budget.at(level.number as i32);
                assert!(
                    cost <= budget * 120 / 100 + 2 && (cost * 3 >= budget || !led.is_empty()),
                    "{cost} of {budget}"
                );
                bosses.extend(led.iter().map(|spawn| spawn.kind));
            }
            let expected = [None, None, Some(rules.catacombs.warden_of(tier).0), None, Some(tier.lord.get())];
            assert_eq!((bosses, level.reward.is_some()), (Vec::from_iter(expected[floor]), floor == 4));
        }
    }
}

#[test]
fn camps_are_rare_and_thin_out_with_depth() {
    let mut camps = [0; WINGS];
    for level in (1..=150).flat_map(|seed| dungeon(seed).levels).filter(|level| level.number > 0) {
        camps[(level.number - 1) / FLOORS] +=
            level.rooms.iter().flat_map(|room| &room.prizes).filter(|(_, prize)| *prize == Prize::Camp).count();
    }
    assert!(camps.is_sorted_by(|a, b| a > b) && camps[0] < 150 * FLOORS / 3 && camps[3] > 0, "{camps:?}");
}

#[test]
fn the_undead_use_all_four_classes_and_every_lord_is_a_lord_of_its_own() {
    let rules = Rules::built_in();
    let wings = &rules.catacombs.wings;
    let undead: std::collections::BTreeSet<_> =
        wings.iter().flat_map(|wing| wing.enemies.get_ref()).map(|stock| stock.kind.get()).collect();
    let has = |class| undead.iter().any(|&kind| rules.bestiary[kind].moves.iter().any(|each| each.class == class));
    assert!(undead.len() >= 7 && [Class::Heal, Class::Buff, Class::Debuff, Class::Attack].into_iter().all(has));
    assert!(wings.iter().all(|wing| rules.bestiary[wing.lord.get()].moves.len() >= 4
        && wings.iter().filter(|other| other.lord.get() == wing.lord.get()).count() == 1));
}

#[test]
fn each_bounty_pays_once_and_the_gravekeeper_is_as_strong_as_those_he_still_holds() {
    let mut world = in_the_hall(2, &[]);
    let coins = |events: Vec<Event>| {
        events.iter().map(|event| if let Event::Paid { coins, .. } = event { *coins } else { 0 }).sum::<i32>()
    };
    let level = |world: &World| match world.view().dealing().unwrap().occasion {
        Occasion::Gravekeeper { level } => level,
        other => panic!("{other:?}"),
    };
    assert_eq!(
        (coins(visit(&mut world, Prize::Gravekeeper)), level(&world), world.view().bounties().len()),
        (0, 20, 8)
    );
    let all: Vec<i32> = world.view().bounties().iter().map(|bounty| bounty.loot.coins).collect();
    for paid in 0..4 {
        play_until(&mut world, |view| view.bounties()[paid].is_earned && view.progress().unwrap().level() == HALL);
        assert_eq!(coins(visit(&mut world, Prize::Gravekeeper)), all[paid]);
        assert_eq!(
            level(&world) as u32,
            (20 * all[paid + 1..].iter().sum::<i32>() as u32).div_ceil(all.iter().sum::<i32>() as u32)
        );
        visit(&mut world, Prize::Fountain);
        assert_eq!(coins(visit(&mut world, Prize::Gravekeeper)), 0);
    }
    let (held, purse) = (level(&world), world.view().hero().coins());
    strike(&mut world, Deal::Attack);
    assert!(held < 20 && world.view().encounter_level() == Some(held) && world.view().arrivals().len() > 2);
    assert_eq!(world.view().stairs().count(), 0);
    play_until(&mut world, is_calm);
    assert_eq!(world.view().hero().coins() - purse, all[4..].iter().sum::<i32>());
    assert!(world.view().bounties().iter().all(|bounty| bounty.is_paid));
    assert!(world.view().prizes().iter().all(|&(_, prize)| prize != Prize::Gravekeeper));
}

/// Everything is free, and a few ranks would carry any stat past its limit.
fn a_generous_gravekeeper(seed: u64) -> World {
    let free = |stat| format!("{stat} = {{ each_rank = 30, ranks = 9, price = 0, rises_by = 0 }}\n#");
    let edits = Stat::ALL.iter().map(|stat| (format!("\n{stat} = {{ each"), format!("\n{}", free(stat))));
    let edits: Vec<(String, String)> = edits
        .chain([("price = 120, rises_by = 0, stock = 1".into(), "price = 0, rises_by = 0, stock = 99".into())])
        .collect();
    let mut world = in_the_hall(seed, &edits.iter().map(|(from, to)| (from.as_str(), to.as_str())).collect::<Vec<_>>());
    visit(&mut world, Prize::Gravekeeper);
    world
}

fn selling(item: Item) -> Deal {
    Deal::Buy(Rules::built_in().catacombs.gravekeeper.wares.get_ref().iter().position(|it| it.item == item).unwrap())
}

fn stats(world: &World) -> [i32; 3] {
    [world.view().player().attack, world.view().player().defense, world.view().player().speed]
}

#[test]
fn a_tome_says_what_it_takes_and_takes_it_last_and_no_stat_ever_leaves_its_range() {
    let mut taken_from = Vec::new();
    for seed in 1..=6 {
        let mut world = a_generous_gravekeeper(seed);
        for &stat in Stat::ALL {
            (0..9).for_each(|_| drop(strike(&mut world, Deal::Train(stat))));
            assert_eq!(world.view().check(choice(&world, Deal::Train(stat))), Err(Refusal::SoldOut));
        }
        assert_eq!(stats(&world), [100, 75, 100]);
        (0..6).for_each(|_| drop(strike(&mut world, selling(Item::Tome))));
        let mut expected = stats(&world);
        for _ in 0..6 {
            visit(&mut world, Prize::Tome);
            let Occasion::Tome { takes, grants } = world.view().dealing().unwrap().occasion else { panic!() };
            let held = world.view().hero().charms().len();
            strike(&mut world, Deal::Read);
            assert_eq!((grants.len(), &world.view().hero().charms()[held..]), (3, &grants[..]));
            // The surplus of training above the limit makes up for none of it.
            expected.get_mut(takes.index()).into_iter().for_each(|stat| *stat = (*stat - 60).max(1));
            assert_eq!(stats(&world), expected);
            taken_from.push(takes);
        }
    }
    assert!(Stat::ALL.iter().all(|stat| taken_from.contains(stat)));
}

#[test]
fn the_squad_is_two_at_most_and_comes_along() {
    let mut world = in_the_hall(1, &[("price = 40, rises_by = 10", "price = 0, rises_by = 0")]);
    visit(&mut world, Prize::Gravekeeper);
    (0..2).for_each(|_| drop(strike(&mut world, selling(Item::Phylactery))));
    assert_eq!(world.view().check(choice(&world, selling(Item::Phylactery))), Err(Refusal::SquadFull));
    assert_eq!(world.view().check(choice(&world, selling(Item::Tome))), Err(Refusal::NoCoins));
    play_until(&mut world, |view| view.wave().is_some());
    assert_eq!(world.view().allies().filter(|ally| ally.body.gap_to(world.view().player().body) <= 3).count(), 2);
}

#[test]
fn a_wing_is_entered_where_it_was_left_and_walking_out_early_is_no_win() {
    let mut world = expedition(3, &[]);
    play_until(&mut world, |view| view.deepest() == 3 && view.progress().unwrap().level() == HALL);
    play_until(&mut world, |view| view.progress().unwrap().level() > HALL);
    assert_eq!(world.view().level().unwrap().number, 4);
    let up = world.view().stairs().next().unwrap().at;
    walk_to(&mut world, up);
    let (score, coins) = (world.view().score(), world.view().hero().coins());
    visit(&mut world, Prize::Gate);
    strike(&mut world, Deal::WalkOut);
    assert_eq!(
        (world.view().outcome(), world.view().score()),
        (Some(Outcome::Retreated), score + 5 * i64::from(coins))
    );
}

#[test]
fn under_every_prefix_four_lords_and_the_gate_make_a_win_with_five_splits() {
    let name = |seed| dungeon(seed).levels[HALL + 1].name.clone();
    let seeds: BTreeMap<String, u64> = (1..40).map(|seed| (name(seed), seed)).collect();
    assert_eq!(seeds.len(), 5);
    for seed in seeds.into_values() {
        let mut world = expedition(seed, &[]);
        bot(Skill::Expert, true).play(&mut world, |_, _, _| {});
        assert_eq!(world.view().outcome(), Some(Outcome::Won(Ending::Conquered)), "seed {seed}");
        assert_eq!((world.view().progress().unwrap().splits().len(), world.view().belt().ingredients().len()), (5, 6));
    }
}

#[test]
fn the_first_wing_is_fair_for_a_fresh_character_and_the_last_is_not() {
    let survivors = |wing: usize| {
        let survives = |&seed: &u64| {
            let mut world = World::new(Rules::built_in(), setup(seed));
            strike(&mut world, Deal::WaitForDawn);
            play_until(&mut world, |view| view.progress().unwrap().level() == HALL);
            walk_to(&mut world, Rules::built_in().catacombs.surface.stairways[wing]);
            // Straight down, with no climbing back.
            let (mut bot, lord) = (bot(Skill::Expert, true), floors_of(wing).end - 1);
            while world.view().outcome().is_none() && !world.view().progress().unwrap().has_beaten(lord) {
                assert_still_going(&world);
                bot.journey = bot
                    .journey
                    .filter(|journey| !journey.is_over(world.view()))
                    .or(Destination::deeper(world.view()).map(Journey::new));
                world.tick(bot.decide(world.view()));
            }
            world.view().outcome().is_none()
        };
        (1..=8).filter(survives).count()
    };
    let (first, last) = (survivors(0), survivors(WINGS - 1));
    assert!(first >= 6 && last <= 1, "{first} and {last} of 8");
}

#[test]
fn a_journey_to_stairs_that_opened_underfoot_steps_off_and_back() {
    let mut world = in_the_hall(1, &[]);
    visit(&mut world, Prize::Fountain);
    assert!(visit(&mut world, Prize::Fountain).contains(&Event::PickedUp { actor: PLAYER, prize: Prize::Fountain }));
}

#[test]
fn a_prefix_touches_every_enemy_below_but_a_lord_and_the_blows_of_two_carry_a_status() {
    for (prefix, status) in [("Burning", "burning"), ("Frozen", "chilled")] {
        let seed = (1..10_000).find(|&seed| dungeon(seed).levels[HALL + 1].name.starts_with(prefix)).unwrap();
        let (mut world, mut bot, mut blows) = (in_the_hall(seed, &[]), bot(Skill::Expert, true), 0);
        while world.view().progress().unwrap().splits().is_empty() {
            assert_still_going(&world);
            world.tick(bot.decide(world.view()));
            let view = world.view();
            for enemy in view.enemies().filter(|_| view.level().unwrap().number > 0) {
                let is_a_lord = view.species(enemy.id).boss.as_ref().is_some_and(|boss| !boss.is_tainted);
                assert_eq!(enemy.modifier.is_none(), is_a_lord);
                for mark in view.threats().filter(|mark| mark.source.actor() == Some(enemy.id)) {
                    let is_carried =
                        mark.hit.applications.iter().any(|application| application.status == self::status(status));
                    assert!(is_carried || is_a_lord || enemy.affix.is_some());
                    blows += usize::from(is_carried);
                }
            }
        }
        assert!(blows > 100, "{prefix}");
    }
}

#[test]
fn a_floor_pays_for_each_one_won_before_it_since_the_last_climb() {
    let (mut world, mut bot, mut pay) =
        (in_the_hall(1, &[("[15, 45]", "[7, 7]")]), bot(Skill::Expert, true), Vec::new());
    while world.view().progress().unwrap().splits().is_empty() {
        assert_still_going(&world);
        let promised = world.view().streak_pay();
        let events = world.tick(bot.decide(world.view()));
        if let Some(place) = events.iter().position(|event| matches!(event, Event::StreakPaid(_))) {
            assert_eq!(events[place + 1], Event::Paid { actor: PLAYER, coins: promised });
            pay.push((world.view().level().unwrap().number, promised));
        }
    }
    assert_eq!(pay, [(2, 7), (3, 14), (5, 7)], "the bot climbs for the warden's bounty");
}

#[test]
fn a_garrison_that_is_left_standing_still_counts_among_those_that_score() {
    let mut world = expedition(1, &[("scoring_garrisons = 3", "scoring_garrisons = 1")]);
    (0..2400).for_each(|_| drop(world.tick(None)));
    let score = world.view().score();
    strike(&mut world, Deal::Fight);
    play_until(&mut world, is_calm);
    assert!(world.view().kills() > 0 && world.view().score() == score);
}

#[test]
fn a_tome_never_takes_from_a_stat_that_has_nothing_to_give() {
    for seed in 1..=12 {
        let mut world = a_generous_gravekeeper(seed);
        strike(&mut world, selling(Item::Tome));
        visit(&mut world, Prize::Tome);
        let Occasion::Tome { takes, .. } = world.view().dealing().unwrap().occasion else { panic!() };
        assert!(world.view().player().stat(takes) > 1);
    }
}

#[test]
fn only_so_many_coins_score_and_nothing_hurts_whoever_walks_out() {
    let seed = (1..10_000).find(|&seed| garrison(seed, 0) == 2).unwrap();
    let mut world = expedition(seed, &[("most_coins_scored = 2000", "most_coins_scored = 30")]);
    strike(&mut world, Deal::Fight);
    play_until(&mut world, is_calm);
    visit(&mut world, Prize::Gate);
    act(&mut world, Command::Brew { slot: 0, potion: potion("self fire fire") });
    act(&mut world, Command::Use { slot: 0, aim: crate::sim::Aim::Ahead });
    // Burning bites on one tick in five.
    for _ in 0..5 {
        let (mut left, before) = (world.clone(), world.view());
        left.tick(Some(choice(&world, Deal::WalkOut)));
        assert!(before.player().has(status("burning")) && left.view().player().health == before.player().health);
        assert_eq!((before.hero().coins(), left.view().score() - before.score()), (40, 150));
        world.tick(None);
    }
}
