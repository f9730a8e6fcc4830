//! Whole runs, played by the bot.

mod builds;
mod catacombs;
mod growth;
mod party;
mod properties;
mod puzzles;
mod regions;
mod side_rooms;
mod terms;
mod traps;

use std::collections::BTreeMap;
use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::dungeon::Setup;
use crate::grid::{Dir, Point};
use crate::rng::{Seed, Stream};
use crate::rules::{Prize, RoomKind, Rules, Terms};
use crate::run_file::tests::edited_rules;
use crate::scenario::tests::{PLAYER, act, assert_still_going, potion, seeded, status, wait_for};
use crate::sim::{Deal, Ending, HeroId, OrbState, Outcome};

fn run(seed: u64) -> World {
    World::new(Rules::built_in(), Setup::new(Seed::from(seed)))
}

fn bot(skill: Skill, uses_potions: bool) -> Bot {
    Bot::new(Seed::from(1), skill, uses_potions)
}

/// With a player whom nothing can kill.
fn sturdy_files() -> Vec<(String, String)> {
    edited_rules("health = 100\nattack", "health = 999999\nattack")
}

fn play_until(world: &mut World, is_there: impl Fn(View) -> bool) {
    let mut bot = bot(Skill::Expert, true);
    while !is_there(world.view()) {
        assert_still_going(world);
        world.tick(bot.decide(world.view()));
    }
    act(world, Command::Wait(Ticks::ONE));
}

fn walk_to(world: &mut World, tile: Point) -> Vec<Event> {
    let (mut journey, mut events) = (Journey::new(Destination::Tile(tile)), Vec::new());
    while !journey.is_over(world.view()) {
        assert_still_going(world);
        let step = journey.wishes(world.view())[0];
        events.extend(act(world, step));
    }
    events
}

fn visit(world: &mut World, prize: Prize) -> Vec<Event> {
    let at = world.view().prizes().iter().find(|&&(_, other)| other == prize).unwrap().0;
    walk_to(world, at)
}

fn choice(world: &World, deal: Deal) -> Command {
    Command::Choose(world.view().dealing().unwrap().deals.iter().position(|&other| other == deal).unwrap())
}

fn strike(world: &mut World, deal: Deal) -> Vec<Event> {
    let command = choice(world, deal);
    assert_eq!(world.view().check(command), Ok(()));
    act(world, command)
}

/// As an expert reads it.
fn danger(view: View) -> Danger {
    Danger::new(view, |mark| Skill::Expert.reading_of(&Seed::from(1), view, mark))
}

#[test]
fn the_bot_wins_five_levels_and_never_stalls() {
    let mut wins = 0;
    for seed in 1..=10 {
        let mut world = run(seed);
        bot(Skill::Expert, true).play(&mut world, |_, _, _| {});
        assert!(world.view().outcome().is_some(), "seed {seed} stalled");
        wins += usize::from(world.view().outcome() == Some(Outcome::Won(Ending::Conquered)));
    }
    assert!(wins >= 2, "{wins}");
}

/// For each room entered: its tiles on entry, who arrived in it, and how many healing potions they dropped.
fn encounters(seed: u64, mut bot: Bot) -> BTreeMap<(usize, usize), String> {
    let (mut met, mut world) = (BTreeMap::new(), run(seed));
    let (mut picked_up, mut called) = (0, Tick(0));
    bot.play(&mut world, |_, world, events| {
        let view = world.view();
        let place = view.progress().map(|progress| (progress.level(), progress.room())).unwrap();
        let is_a_boss_room = view.room().unwrap().kind == Some(RoomKind::Boss);
        called = if events.contains(&Event::WaveCalled) { view.now() } else { called };
        let has_entered = events.contains(&Event::EnteredRoom);
        let is_with_the_wave = has_entered || called + view.rules().combat.waves.warning == view.now();
        for event in events {
            match *event {
                Event::EnteredRoom => {
                    picked_up = 0;
                    met.entry(place).or_insert_with(|| format!("{:?}", view.tiles()));
                }
                // Whom a boss summons depends on how long it lives, and a splitting elite on how it dies.
                Event::Arrived { actor } if !is_a_boss_room && is_with_the_wave => {
                    *met.get_mut(&place).unwrap() += &view.species(actor).name
                }
                Event::PickedUp { prize: Prize::Healing, .. } => picked_up += 1,
                _ => {}
            }
        }
        if events.contains(&Event::Cleared) {
            let lying = view.prizes().iter().filter(|&&(_, prize)| prize == Prize::Healing).count();
            *met.get_mut(&place).unwrap() += &format!(" cleared, {} dropped", picked_up + lying);
        }
    });
    met.retain(|_, story| story.contains("cleared"));
    met
}

#[test]
fn two_ways_of_playing_a_seed_meet_the_same_rooms_waves_and_drops() {
    for seed in 1..=3 {
        let (expert, novice) = (encounters(seed, bot(Skill::Expert, true)), encounters(seed, bot(Skill::Novice, true)));
        assert!(novice.len() >= 5);
        for (place, story) in novice.iter().filter(|(place, _)| expert.contains_key(place)) {
            assert_eq!(&expert[place], story, "seed {seed}, {place:?}");
        }
    }
}

#[test]
fn the_commands_of_a_run_alone_reproduce_it() {
    let (mut played, mut commands) = (run(4), Vec::new());
    bot(Skill::Novice, true).play(&mut played, |command, _, _| commands.push(command));
    let mut replayed = run(4);
    for command in commands {
        replayed.tick(command);
    }
    assert_eq!(replayed.checkpoint(), played.checkpoint());
    assert_ne!(replayed.checkpoint(), run(4).checkpoint());
}

#[test]
fn doors_lock_waves_enter_at_a_distance_and_the_end_resets_every_cooldown() {
    let (mut world, mut fights, mut arrivals, mut within_a_throw) = (run(2), 0, 0, 0);
    bot(Skill::Expert, true).play(&mut world, |_, world, events| {
        let view = world.view();
        assert!(view.room().unwrap().doors.iter().all(|door| view.terrain(door.at).solid == view.wave().is_some()));
        if events.contains(&Event::Cleared) {
            fights += 1;
            assert!(view.tiles().points().all(|tile| view.terrain(tile).spreads.is_none()
                && !view.zones(tile).any(|zone| view.rules().zone(zone).is_harmful())));
            assert!((0..4).all(|slot| view.belt().cooldown(slot).ends <= view.now()));
        }
        if events.contains(&Event::WaveCalled) {
            let first_wave = view.enemies().filter(|_| events.contains(&Event::EnteredRoom)).map(|enemy| enemy.body);
            for body in view.arrivals().iter().map(|arrival| arrival.body).chain(first_wave) {
                let gap = view.player().body.gap_to(body);
                assert!(gap >= 5, "{body:?}");
                (arrivals, within_a_throw) = (arrivals + 1, within_a_throw + usize::from(gap <= 9));
            }
        }
    });
    assert!(fights > 10 && 10 * within_a_throw > 9 * arrivals, "{fights} {within_a_throw} {arrivals}");
}

#[test]
fn the_way_out_after_the_fourth_boss_is_a_win() {
    let (mut world, mut bot) = (run(1), bot(Skill::Expert, true));
    while world.view().stairs().all(|stair| stair.leads != Leads::Out) {
        assert_still_going(&world);
        world.tick(bot.decide(world.view()));
    }
    let held = world.view().hero().charms().len();
    assert_eq!((world.view().deepest(), world.view().belt().ingredients().len()), (4, 6));
    while world.view().hero().charms().len() < held + 1 {
        assert_still_going(&world);
        world.tick(bot.decide(world.view()));
    }
    bot.journey = Some(Journey::new(Destination::Tile(world.view().stairs().next().unwrap().at)));
    bot.play(&mut world, |_, _, _| {});
    assert_eq!(world.view().outcome(), Some(Outcome::Won(Ending::Escaped)));
    assert_eq!(world.view().progress().unwrap().splits().len(), 4);
}

#[test]
fn the_bot_finds_the_orb_by_level_two_opens_secrets_and_is_offered_only_what_it_qualifies_for() {
    let (mut secrets, mut throws) = (0, 0);
    for seed in 1..=4 {
        bot(Skill::Expert, true).play(&mut run(seed), |command, world, events| {
            let (view, held) = (world.view(), world.view().hero().charms());
            let level = view.deepest() - 1;
            assert!(level < 2 || view.hero().orb().is_some());
            assert!(
                !events.contains(&Event::EnteredRoom)
                    || view.hero().orb().is_none_or(|orb| orb.state() == OrbState::InHand)
            );
            secrets += usize::from(events.contains(&Event::SecretFound));
            throws += usize::from(matches!(command, Some(Command::Orb(_))));
            assert!(
                !events.contains(&Event::Offered { actor: PLAYER })
                    || view.dealing().is_some()
                    || matches!((view.offer().len(), view.catalyst_offer().len()), (3, 0) | (0, 2))
            );
            for id in view.offer() {
                let charm = &view.rules().charms[id];
                assert!(
                    charm.first_level as usize <= level + 1
                        && held.iter().filter(|&&other| other == id).count() < charm.most as usize
                );
                assert!(charm.needs.charm.as_ref().is_none_or(|needed| held.contains(&needed.get())));
                assert!(charm.needs.ingredient.is_none_or(|needed| view.belt().ingredients().contains(&needed)));
            }
        });
    }
    assert!(secrets > 2 && throws > 100, "{secrets} {throws}");
}

#[test]
fn idling_in_a_fight_soon_earns_nothing() {
    // Vines would make kills, which do score.
    let files =
        sturdy_files().into_iter().map(|(name, text)| (name, text.replace("every = 70, do", "every = 999, do")));
    let mut world = World::new(Rules::from_files(files.collect()).unwrap(), Setup::new(Seed::from(1)));
    let mut bot = bot(Skill::Expert, true);
    while world.view().wave().is_none() {
        assert_still_going(&world);
        world.tick(bot.decide(world.view()));
    }
    let mut score_after = |ticks: u32| {
        for _ in 0..ticks {
            let dodge = danger(world.view()).first_safe(Vec::new());
            world.tick(world.view().player_is_free().then_some(dodge));
        }
        world.view().score()
    };
    assert_eq!([score_after(40), score_after(100), score_after(200)], [20, 50, 50]);
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Random commands throw enemies about and wreck the room; then the bot must still be able to finish, with no
    /// potions, whatever was left stuck or stranded.
    #[test]
    fn a_fight_can_always_be_finished(seed in 0..10_000u64, fights_before in 0..20usize) {
        let sturdy = Rules::from_files(sturdy_files()).unwrap();
        let (mut world, mut bot) = (World::new(sturdy, Setup::new(Seed::from(seed))), bot(Skill::Expert, true));
        let (mut dice, mut fights) = (Stream::from_entropy(seed), 0);
        while fights < fights_before || world.view().wave().is_none() {
            prop_assert!(world.view().elapsed() < Ticks(60_000), "stalled");
            fights += usize::from(world.tick(bot.decide(world.view())).contains(&Event::Cleared));
            prop_assume!(world.view().outcome().is_none());
        }
        let mut blade_alone = self::bot(Skill::Expert, false);
        for tick in 0.. {
            let view = world.view();
            if view.wave().is_none() {
                break;
            }
            prop_assert!(tick < 5000, "stalled");
            world.tick(if tick < 300 { Some(any_command(&mut dice, view)).filter(|_| view.player_is_free()) } else { blade_alone.decide(view) });
        }
    }
}
