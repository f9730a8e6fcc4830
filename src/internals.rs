//! Entry points for the benchmarks and the fuzzer. They exist only with the `internals` feature, and are no part of
//! the public interface.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::bot::{Bot, Skill};
use crate::dungeon::{Dungeon, Setup};
use crate::grid::{Dir, Grid, Point, Square};
use crate::rng::Seed;
use crate::rules::{BELT_SLOTS, Bestiary, CatalystId, Mode, Pair, Rules, Ticks};
use crate::run_file::{Category, Clock, Header, Origin, Recorder, RunFile, SeedKind, Verified};
use crate::session::{Launch, NamedRun, Options, Session};
use crate::sim::{Aim, Command, FixedRoom, Kit, Placement, World};
use crate::store::Store;
use crate::term::{Depth, Display, Input, Key, Viewing};
use crate::ui::SMALLEST;

/// The bot's run of a seed, up to some number of ticks.
fn record(rules: Arc<Rules>, seed: u64, ticks: u32, uses_potions: bool) -> Vec<u8> {
    let setup = Setup::new(Seed::from(seed));
    let category = Category::new(&setup, Clock::Realtime, 100, SeedKind::Chosen);
    let header = Header { seed: setup.seed.clone(), category, origin: Origin::Bot, started: 0 };
    let (mut recorder, mut world) = (Recorder::new(&header, &rules), World::new(rules, setup));
    let mut bot = Bot::new(Seed::from(seed), Skill::Expert, uses_potions);
    while world.view().outcome().is_none() && world.view().elapsed() < Ticks(ticks) {
        let command = bot.decide(world.view());
        let events = world.tick(command);
        recorder.note(command, &world, &events, world.view().elapsed().into());
    }
    recorder.checkpoint(&world, world.view().elapsed().into());
    recorder.unsaved
}

pub fn whole_run(seed: u64) -> Vec<u8> {
    record(Rules::built_in(), seed, Ticks::DAY.0, true)
}

/// Half an hour that is nearly all fighting: the bot has a blunt blade, no potions and plenty of health.
pub fn half_hour_run() -> Vec<u8> {
    let blunted = |text: &str| text.replacen("health = 100\nattack = 5", "health = 99999\nattack = 1", 1);
    let files = Rules::built_in_files().iter().map(|(name, text)| (name.clone(), blunted(text))).collect();
    record(Rules::from_files(files).expect("these are valid rules"), 1, 18_000, false)
}

/// The number of ticks, if it is a valid run.
pub fn verify(bytes: &[u8]) -> Option<u32> {
    Some(Verified::new(Arc::new(RunFile::read(bytes).ok()?)).ok()?.world.view().elapsed().0)
}

/// From a home with an unfinished run to the first frame.
pub fn resume(home: &Path) {
    let store = Some(Store::at(home.to_owned()));
    Session::new(Rules::built_in(), Options::default(), store, Launch::Resume, SMALLEST)
        .expect("it resumes")
        .picture(SMALLEST, Depth::True);
}

/// How many levels there were.
pub fn generate(seed: u64, in_the_catacombs: bool) -> usize {
    let mode = if in_the_catacombs { Mode::Catacombs } else { Mode::Run };
    Dungeon::generate(&Rules::built_in(), Setup { mode, ..Setup::new(Seed::from(seed)) }).levels.len()
}

fn moment(run: &NamedRun, tick: Option<Ticks>) -> Session {
    let (rules, launch) = (Arc::clone(&run.file.rules), Launch::Moment(run.clone(), tick));
    Session::new(rules, Options::default(), None, launch, SMALLEST).expect("it verifies")
}

/// Two ticks of a busy fight, to be shown by turns.
pub struct Fight([Session; 2], Display);

impl Fight {
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        let run = NamedRun::new("seed 1".into(), Arc::new(RunFile::read(&whole_run(1)).expect("it reads")));
        let at = |tick| moment(&run, Some(Ticks(tick)));
        let is_busy = |session: &Session| {
            session.world().is_some_and(|view| view.enemies().count() > 3 && view.threats().count() > 0)
        };
        let tick = (0..).step_by(20).find(|&tick| is_busy(&at(tick))).expect("some fight is busy");
        Self([at(tick), at(tick + 1)], Display::default())
    }

    pub fn repaint(&mut self) -> usize {
        self.0.swap(0, 1);
        let viewing = Viewing { size: SMALLEST, depth: Depth::True, wants_the_mouse: true };
        self.1.paint(viewing, |buf| self.0[0].draw(viewing.depth, buf)).len()
    }
}

pub struct Replay(Session);

impl Replay {
    pub fn open(path: &Path) -> Self {
        let launch = Launch::Replay(NamedRun::read(path.to_owned()).expect("it reads"));
        Self(Session::new(Rules::built_in(), Options::default(), None, launch, SMALLEST).expect("it verifies"))
    }

    pub fn press(&mut self, key: char) {
        self.0.input(Input::Press(Key::Char(key).into()), Duration::ZERO);
        self.0.picture(SMALLEST, Depth::True);
    }
}

/// A fight in a pillared room, in which the player runs round and round and nobody dies.
#[derive(Clone)]
pub struct Crowd(World);

impl Crowd {
    pub fn new(enemies: usize, width: i32, height: i32) -> Self {
        Self(World::in_fixed_room(Rules::built_in(), Self::room(enemies, width, height)).expect("everyone fits"))
    }

    /// For each pair of catalysts: the largest wave, and a hero who has every charm, and that pair in every slot.
    pub fn against_every_build() -> Vec<(String, Self)> {
        let rules = Rules::built_in();
        let potions = ["small_bomb water electric", "big_bomb fire air", "big_bomb earth cold", "room water fire"];
        let with = |pair: Pair<CatalystId>| {
            let kit = Kit {
                belt: potions.map(|potion| rules.ids.potion(potion).ok()),
                charms: rules.charms.cards().collect(),
                catalysts: [pair.elements().map(Some); _],
                ..Kit::default()
            };
            let wave = rules.combat.limits.wave.0 as usize;
            let room = FixedRoom { kits: vec![kit], is_paced: true, ..Self::room(wave, 41, 29) };
            let name = pair.elements().map(|it| rules.catalysts[it].name.as_str()).join(" and ");
            (name, Self(World::in_fixed_room(Arc::clone(&rules), room).expect("everyone fits")))
        };
        Pair::all_of(Vec::from_iter(rules.catalysts.all()).into_iter()).filter(|it| !it.is_pure()).map(with).collect()
    }

    /// One tick, with whatever potion is ready, or else a strike.
    pub fn fight(&mut self) {
        let view = self.0.view();
        let hero = view.player().body.at;
        let nearest = view.enemy_bodies().map(|body| body.middle()).min_by_key(|&at| at.distance_squared(hero));
        let aim = nearest.map_or(Aim::Ahead, Aim::At);
        let strike = nearest.and_then(|at| Dir::nearest(at - hero)).map(Command::Strike);
        let mut commands = (0..BELT_SLOTS).map(|slot| Command::Use { slot, aim }).chain(strike);
        self.0.tick(commands.find(|&command| view.check(command).is_ok()));
    }

    fn room(enemies: usize, width: i32, height: i32) -> FixedRoom {
        const KINDS: [&str; 10] =
            ["slime", "eye", "slime", "golem", "specter", "slime", "shieldbearer", "brute", "eye", "mender"];
        let rules = Rules::built_in();
        let is_wall = |at: Point| {
            at.x == 0 || at.y == 0 || at.x == width - 1 || at.y == height - 1 || (at.x % 10 == 9 && at.y % 8 == 7)
        };
        let tiles = Grid::from_fn(Point::new(width, height), |at| {
            if is_wall(at) { rules.terrain.wall } else { rules.terrain.floor }.into()
        });
        let fits = |&at: &Point| at.x % 2 == 1 && at.y % 2 == 1 && !Square { at, size: 2 }.tiles().any(is_wall);
        let mut places: Vec<Point> = tiles.points().filter(fits).collect();
        Seed::from(1).stream("crowd", &[]).shuffle(&mut places);
        let kinds = KINDS.iter().cycle().map(|id| rules.bestiary.enemy(id).expect("it is built in")).take(enemies);
        let sturdy = |(kind, at)| Placement { health: Some(999_999), ..Placement::plain(kind, at) };
        let actors: Vec<Placement> = [Bestiary::PLAYER].into_iter().chain(kinds).zip(places).map(sturdy).collect();
        assert_eq!(actors.len(), enemies + 1, "the room is too small");
        FixedRoom::plain(tiles, actors)
    }

    pub fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let view = self.0.view();
            let way = Dir::ALL[view.now().0 as usize / 12 % 8];
            let command =
                [Command::Roll(way), Command::Step(way)].into_iter().find(|&command| view.check(command).is_ok());
            self.0.tick(command.filter(|_| view.player_is_free()));
        }
    }
}

/// Reads `edits` as changes to single lines of the built-in rules. If the result is accepted, the bot plays by it
/// for a while, and its file must then verify and be drawn.
pub fn play_by_edited_rules(edits: &[u8]) {
    const NUMBERS: [i32; 12] = [0, 1, 2, 3, 9, 20, 40, 100, 256, 400, 1000, 6000];
    let mut files = Rules::built_in_files();
    for &[file, high, low, how, with] in edits.as_chunks().0 {
        let count = files.len();
        let text = &mut files[usize::from(file) % count].1;
        let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
        let place = usize::from(u16::from_le_bytes([low, high])) % lines.len();
        let (line, other) = (&lines[place], &lines[(place + usize::from(with) * 7) % lines.len()]);
        let digits =
            line.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at).nth(usize::from(how / 4 % 4));
        lines[place] = match (how % 4, digits) {
            (0, _) => String::new(),
            (1, _) => other.clone(),
            (2, _) => line.replacen('.', &char::from(with % 95 + 32).to_string(), usize::from(how / 4)),
            (_, Some(at)) => {
                let (before, after) = line.split_at(at);
                let is_a_digit = |letter: char| letter.is_ascii_digit();
                let number = NUMBERS[usize::from(with) % NUMBERS.len()];
                format!("{}{number}{}", before.trim_end_matches(is_a_digit), after.trim_start_matches(is_a_digit))
            }
            (_, None) => line.replace("true", "false"),
        };
        *text = lines.join("\n");
    }
    if let Ok(rules) = Rules::from_files(files) {
        let bytes = record(rules, edits.len() as u64, 1200, true);
        let run = NamedRun::new("edited".into(), Arc::new(RunFile::read(&bytes).expect("it reads back")));
        moment(&run, None).picture(SMALLEST, Depth::True);
    }
}
