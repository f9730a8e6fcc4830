//! Who is let in: the limit on connections, the queue to play, and one game at a time for each key.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;

use parking_lot::{Condvar, Mutex};

use super::Limits;
use super::input::{InputQueue, StopReason};

#[derive(Default)]
pub struct Admission {
    connections: Mutex<HashMap<IpAddr, usize>>,
    players: Mutex<Vec<Player>>,
    player_left: Condvar,
}

struct Player {
    /// None for a guest, and for someone who has come only to watch.
    key: Option<Vec<u8>>,
    input: Arc<InputQueue>,
    /// Or else they are in the queue, whose order is that of the list.
    is_in: bool,
    /// Their party is waiting for them.
    is_awaited: bool,
}

/// Counts as a connection until it is dropped.
pub struct ConnectionPermit<'a>(&'a Admission, IpAddr);

/// Holds a place, in the queue and then among the players, until it is dropped.
pub struct PlayerPermit<'a> {
    admission: &'a Admission,
    input: Arc<InputQueue>,
}

/// Whoever has one IPv6 address has a whole /64 of them.
pub fn address_group(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

impl Admission {
    pub fn players(&self) -> usize {
        self.players.lock().iter().filter(|player| player.is_in).count()
    }

    pub fn queued(&self) -> usize {
        self.players.lock().iter().filter(|player| !player.is_in).count()
    }

    /// There is room for more connections than players, for the queue.
    pub fn admit_connection(&self, address: IpAddr, limits: &Limits) -> Result<ConnectionPermit<'_>, &'static str> {
        let (mut connections, address) = (self.connections.lock(), address_group(address));
        if connections.values().sum::<usize>() >= 2 * limits.players + 32 {
            Err("too many connections")
        } else if connections.get(&address).is_some_and(|&count| count >= limits.per_address) {
            Err("too many connections from this address")
        } else {
            *connections.entry(address).or_default() += 1;
            Ok(ConnectionPermit(self, address))
        }
    }

    /// Joins the queue. Any other login of the same key is sent away: this one takes its place, and waits until it has
    /// let go of its run.
    pub fn join(&self, key: Option<&[u8]>, input: &Arc<InputQueue>) -> PlayerPermit<'_> {
        let mut players = self.players.lock();
        let is_the_same = |player: &Player| key.is_some() && player.key.as_deref() == key;
        let others = Vec::from_iter(players.iter().filter(|it| is_the_same(it)).map(|it| Arc::clone(&it.input)));
        let place = players.iter().position(is_the_same).unwrap_or(players.len());
        let (is_in, is_awaited) = players.get(place).map_or((false, false), |other| (other.is_in, other.is_awaited));
        players.insert(place, Player { key: key.map(<[u8]>::to_vec), input: Arc::clone(input), is_in, is_awaited });
        for other in others {
            other.end(StopReason::TakenOver);
            self.player_left.wait_while(&mut players, |players| players.iter().any(|it| it.has(&other)));
        }
        PlayerPermit { admission: self, input: Arc::clone(input) }
    }
}

impl Player {
    fn has(&self, input: &Arc<InputQueue>) -> bool {
        Arc::ptr_eq(&self.input, input)
    }
}

impl PlayerPermit<'_> {
    /// Moves ahead of everyone in the queue whose party is not waiting for them too.
    pub fn go_ahead(&self) {
        let mut players = self.admission.players.lock();
        players.iter_mut().filter(|player| player.has(&self.input)).for_each(|player| player.is_awaited = true);
        players.sort_by_key(|player| !player.is_awaited);
    }

    /// Goes in if `most` leaves room for it and all who are ahead of it. Otherwise gives its number in the queue.
    pub fn try_to_enter(&self, most: usize) -> Result<(), usize> {
        let mut players = self.admission.players.lock();
        let playing = players.iter().filter(|player| player.is_in).count();
        let mut queue = players.iter_mut().filter(|player| !player.is_in).enumerate();
        match queue.find(|(_, player)| player.has(&self.input)) {
            Some((ahead, player)) if playing + ahead < most => player.is_in = true,
            Some((ahead, _)) => return Err(ahead + 1),
            None => {}
        }
        Ok(())
    }
}

impl Drop for ConnectionPermit<'_> {
    fn drop(&mut self) {
        let mut connections = self.0.connections.lock();
        connections.entry(self.1).and_modify(|count| *count -= 1);
        connections.retain(|_, count| *count > 0);
    }
}

impl Drop for PlayerPermit<'_> {
    fn drop(&mut self) {
        self.admission.players.lock().retain(|player| !player.has(&self.input));
        self.admission.player_left.notify_all();
    }
}

#[test]
fn addresses_that_one_person_can_have_count_as_one() {
    let of = |address: &str| address_group(address.parse().unwrap());
    assert_eq!([of("2001:db8::1"), of("::ffff:192.0.2.1")], [of("2001:db8::ff:2"), of("192.0.2.1")]);
    assert_ne!(of("2001:db8::1"), of("2001:db8:0:1::1"));
}
