//! Whole runs, played by the bot.

use std::collections::BTreeMap;

use super::*;
use crate::dungeon::Setup;
use crate::rng::Seed;
use crate::rules::{RoomKind, Rules};
use crate::sim::{Ending, Outcome};

fn run(seed: u64) -> World {
    World::new(Rules::built_in(), Setup::new(Seed::from(seed)))
}

#[test]
fn the_bot_wins_five_levels_and_never_stalls() {
    let mut wins = 0;
    for seed in 1..=10 {
        let mut world = run(seed);
        Bot::new(Skill::Expert, true).play(&mut world, |_, _, _| {});
        assert!(world.view().outcome().is_some(), "seed {seed} stalled");
        wins += usize::from(world.view().outcome() == Some(Outcome::Won(Ending::Conquered)));
    }
    assert!(wins >= 2, "{wins}");
}

/// For each room entered: its tiles on entry, who arrived in it, and how many healing potions they dropped.
fn encounters(seed: u64, mut bot: Bot) -> BTreeMap<(usize, usize), String> {
    let (mut met, mut world) = (BTreeMap::new(), run(seed));
    let mut picked_up = 0;
    bot.play(&mut world, |_, world, events| {
        let view = world.view();
        let place = view.progress().map(|progress| (progress.level, progress.room)).unwrap();
        let is_a_boss_room = view.room().unwrap().kind == Some(RoomKind::Boss);
        for event in events {
            match *event {
                Event::EnteredRoom => {
                    picked_up = 0;
                    met.entry(place).or_insert_with(|| format!("{:?}", view.tiles()));
                }
                // Whom a boss summons depends on how long it lives.
                Event::Arrived { actor } if !is_a_boss_room => {
                    *met.get_mut(&place).unwrap() += &view.species(actor).name
                }
                Event::PickedUpHealing => picked_up += 1,
                _ => {}
            }
        }
        if events.contains(&Event::Cleared) {
            *met.get_mut(&place).unwrap() += &format!(" cleared, {} dropped", picked_up + view.healing_drops().len());
        }
    });
    met.retain(|_, story| story.contains("cleared"));
    met
}

#[test]
fn two_ways_of_playing_a_seed_meet_the_same_rooms_waves_and_drops() {
    for seed in 1..=3 {
        let (brewer, brawler) =
            (encounters(seed, Bot::new(Skill::Expert, true)), encounters(seed, Bot::new(Skill::Novice, false)));
        assert!(brawler.len() >= 5);
        for (place, story) in brawler.iter().filter(|(place, _)| brewer.contains_key(place)) {
            assert_eq!(&brewer[place], story, "seed {seed}, {place:?}");
        }
    }
}

#[test]
fn the_commands_of_a_run_alone_reproduce_it() {
    let (mut played, mut commands) = (run(4), Vec::new());
    Bot::new(Skill::Novice, true).play(&mut played, |command, _, _| commands.push(command));
    let mut replayed = run(4);
    commands.into_iter().for_each(|command| drop(replayed.tick(command)));
    assert_eq!(replayed.checkpoint(), played.checkpoint());
    assert_ne!(replayed.checkpoint(), run(4).checkpoint());
}

#[test]
fn doors_lock_for_a_fight_and_its_end_resets_every_cooldown() {
    let (mut world, mut fights) = (run(2), 0);
    Bot::new(Skill::Expert, true).play(&mut world, |_, world, events| {
        let view = world.view();
        assert!(view.room().unwrap().doors.iter().all(|door| view.terrain(door.at).solid == view.wave().is_some()));
        if events.contains(&Event::Cleared) {
            fights += 1;
            assert!((0..4).all(|slot| view.belt().cooldown(slot).ends <= view.now()));
        }
        if events.contains(&Event::WaveCalled) {
            assert!(view.arrivals().iter().all(|arrival| arrival.body.gap_to(view.player().body) >= 5));
        }
    });
    assert!(fights > 10);
}

#[test]
fn the_way_out_after_the_fourth_boss_is_a_win() {
    let (mut world, mut bot) = (run(1), Bot::new(Skill::Expert, true));
    while exits(world.view()).len() < 2 {
        assert!(world.view().outcome().is_none());
        world.tick(bot.decide(world.view()));
    }
    assert_eq!((world.view().progress().unwrap().level, world.view().belt().ingredients.len()), (3, 6));
    bot.journey = Some(Journey::new(Destination::Tile(exits(world.view())[0].0)));
    bot.play(&mut world, |_, _, _| {});
    assert_eq!(world.view().outcome(), Some(Outcome::Won(Ending::Escaped)));
    assert_eq!(world.view().progress().unwrap().splits.len(), 4);
}
