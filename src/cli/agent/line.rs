//! What an agent can ask for: a scenario's script line, or one that only a run needs.

use crate::bot::Destination;
use crate::grid::Point;
use crate::rules::{BELT_SLOTS, MOST_SOCKETS, look_up};
use crate::scenario::Line;
use crate::sim::{Command, Order, Side, World};

const FORMS: [(&str, &str); 8] = [
    ("choose", "choose N"),
    ("buy", "buy N"),
    ("socket", "socket SLOT [CATALYST [CATALYST]]"),
    ("order", "order with_me | hold | ENEMY"),
    ("travel", "travel [room N | at X Y]"),
    ("save", "save [NAME]"),
    ("load", "load [NAME]"),
    ("forget", "forget [NAME]"),
];

pub enum Wanted {
    Command(Command),
    Travel(Destination),
    Save(String),
    Load(String),
    Forget(String),
}

impl Wanted {
    pub fn parse(world: &World, text: &str) -> Result<Self, String> {
        let (view, text) = (world.view(), text.to_lowercase());
        let mut words = text.split_whitespace();
        let verbs = FORMS.map(|(verb, _)| verb).into_iter().chain(Line::verbs());
        let Some(&(verb, form)) = FORMS.get(look_up("command", words.next().unwrap_or_default(), verbs)?) else {
            return Ok(Self::Command(Line::parse(&view.rules().ids, &text)?.0));
        };
        let misspelt = || format!("`{verb}` is written `{form}`");
        let place = |word: &str| word.parse::<usize>().ok().and_then(|it| it.checked_sub(1)).ok_or_else(misspelt);
        let coordinate = |word: &str| word.parse::<i32>().map_err(|_| misspelt());
        let name = |words: &[&str]| words.concat();
        Ok(match (verb, &words.collect::<Vec<_>>()[..]) {
            ("choose" | "buy", [number]) => Self::Command(Command::Choose(place(number)?)),
            ("socket", [slot, ids @ ..]) if place(slot)? < BELT_SLOTS && ids.len() <= MOST_SOCKETS => {
                Self::Command(with_sockets(world, place(slot)?, ids)?)
            }
            ("order", ["with_me"]) => Self::Command(Command::Order(Order::WithMe)),
            ("order", ["hold"]) => Self::Command(Command::Order(Order::Hold)),
            ("order", [enemy]) => {
                Self::Command(Command::Order(against(world, enemy).ok_or("no such enemy is in sight")?))
            }
            ("travel", []) => Self::Travel(Destination::deeper(view).ok_or("there is no one way on; name a place")?),
            ("travel", ["room", number]) => {
                let room = place(number)?;
                let known = view.known_rooms().into_iter().find(|known| known.index == room);
                Self::Travel(Destination::Room(known.ok_or("there is no such room on the map")?.index))
            }
            ("travel", ["at", x, y]) => {
                let tile = Some(Point::new(coordinate(x)?, coordinate(y)?)).filter(|&at| view.tiles().contains(at));
                Self::Travel(Destination::Tile(tile.ok_or("that is outside the room")?))
            }
            ("save", words @ ([] | [_])) => Self::Save(name(words)),
            ("load", words @ ([] | [_])) => Self::Load(name(words)),
            ("forget", words @ ([] | [_])) => Self::Forget(name(words)),
            _ => return Err(misspelt()),
        })
    }
}

/// Those catalysts go into one slot, out of any other.
fn with_sockets(world: &World, slot: usize, ids: &[&str]) -> Result<Command, String> {
    let wanted = ids.iter().map(|id| world.rules().catalysts.by_id(id)).collect::<Result<Vec<_>, _>>()?;
    let mut arrangement = world.view().belt().arrangement();
    for socket in arrangement.as_flattened_mut() {
        socket.take_if(|held| wanted.contains(held));
    }
    arrangement[slot] = std::array::from_fn(|socket| wanted.get(socket).copied());
    Ok(Command::Arrange(arrangement))
}

/// By its `id` in an observation.
fn against(world: &World, id: &str) -> Option<Order> {
    let mut enemies = world.actors().iter().filter(|actor| actor.side == Side::Enemy);
    let enemy = enemies.nth(id.strip_prefix("enemy")?.parse().ok()?)?;
    world.view().enemies().any(|seen| seen.id == enemy.id).then(|| Order::ThatOne(enemy.id.index() as u16))
}
