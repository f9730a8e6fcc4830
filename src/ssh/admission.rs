//! Who is let in: the limits on connections and players, and one game at a time for each key.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;

use parking_lot::{Condvar, Mutex};

use super::Limits;
use super::input::{InputQueue, StopReason};

#[derive(Default)]
pub struct Admission {
    connections: Mutex<HashMap<IpAddr, usize>>,
    players: Mutex<Vec<ActivePlayer>>,
    player_left: Condvar,
}

struct ActivePlayer {
    /// None for a guest, and for someone who has come only to watch.
    key: Option<Vec<u8>>,
    input: Arc<InputQueue>,
}

/// Counts as a connection until it is dropped.
pub struct ConnectionPermit<'a>(&'a Admission, IpAddr);

/// Counts as a player until it is dropped.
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
        self.players.lock().len()
    }

    /// There is room for more connections than players, so that a full server can still say so.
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

    /// Sends away any other game of the same key, and waits until it has let go of its run. None if the server is full.
    pub fn admit_player(
        &self,
        key: Option<&[u8]>,
        input: &Arc<InputQueue>,
        limits: &Limits,
    ) -> Option<PlayerPermit<'_>> {
        let mut players = self.players.lock();
        while let Some(other) = players.iter().find(|player| key.is_some() && player.key.as_deref() == key) {
            other.input.end(StopReason::TakenOver);
            self.player_left.wait(&mut players);
        }
        (players.len() < limits.players).then(|| {
            players.push(ActivePlayer { key: key.map(<[u8]>::to_vec), input: Arc::clone(input) });
            PlayerPermit { admission: self, input: Arc::clone(input) }
        })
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
        self.admission.players.lock().retain(|player| !Arc::ptr_eq(&player.input, &self.input));
        self.admission.player_left.notify_all();
    }
}

#[test]
fn addresses_that_one_person_can_have_count_as_one() {
    let of = |address: &str| address_group(address.parse().unwrap());
    assert_eq!([of("2001:db8::1"), of("::ffff:192.0.2.1")], [of("2001:db8::ff:2"), of("192.0.2.1")]);
    assert_ne!(of("2001:db8::1"), of("2001:db8:0:1::1"));
}
