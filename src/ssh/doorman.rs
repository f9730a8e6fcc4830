//! Who is let in: the limits on connections and players, and one game at a time for each key.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;

use parking_lot::{Condvar, Mutex};

use super::Limits;
use super::mailbox::{Ending, Mailbox};

#[derive(Default)]
pub struct Doorman {
    connections: Mutex<HashMap<IpAddr, usize>>,
    chairs: Mutex<Vec<Sitter>>,
    someone_rose: Condvar,
}

struct Sitter {
    /// None for a guest, and for someone who has come only to watch.
    key: Option<Vec<u8>>,
    mailbox: Arc<Mailbox>,
}

/// Counts as a connection until it is dropped.
pub struct Pass<'a>(&'a Doorman, IpAddr);

/// Counts as a player until it is dropped.
pub struct Chair<'a> {
    doorman: &'a Doorman,
    mailbox: Arc<Mailbox>,
}

/// Whoever has one IPv6 address has a whole /64 of them.
fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

impl Doorman {
    pub fn players(&self) -> usize {
        self.chairs.lock().len()
    }

    /// There is room for more connections than players, so that a full server can still say so.
    pub fn pass(&self, address: IpAddr, limits: &Limits) -> Result<Pass<'_>, &'static str> {
        let (mut connections, address) = (self.connections.lock(), household(address));
        if connections.values().sum::<usize>() >= 2 * limits.players + 32 {
            Err("too many connections")
        } else if connections.get(&address).is_some_and(|&count| count >= limits.per_address) {
            Err("too many connections from this address")
        } else {
            *connections.entry(address).or_default() += 1;
            Ok(Pass(self, address))
        }
    }

    /// Sends away any other game of the same key, and waits until it has let go of its run. None if the server is full.
    pub fn chair(&self, key: Option<&[u8]>, mailbox: &Arc<Mailbox>, limits: &Limits) -> Option<Chair<'_>> {
        let mut chairs = self.chairs.lock();
        while let Some(other) = chairs.iter().find(|sitter| key.is_some() && sitter.key.as_deref() == key) {
            other.mailbox.end(Ending::TakenOver);
            self.someone_rose.wait(&mut chairs);
        }
        (chairs.len() < limits.players).then(|| {
            chairs.push(Sitter { key: key.map(<[u8]>::to_vec), mailbox: Arc::clone(mailbox) });
            Chair { doorman: self, mailbox: Arc::clone(mailbox) }
        })
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        let mut connections = self.0.connections.lock();
        connections.entry(self.1).and_modify(|count| *count -= 1);
        connections.retain(|_, count| *count > 0);
    }
}

impl Drop for Chair<'_> {
    fn drop(&mut self) {
        self.doorman.chairs.lock().retain(|sitter| !Arc::ptr_eq(&sitter.mailbox, &self.mailbox));
        self.doorman.someone_rose.notify_all();
    }
}

#[test]
fn addresses_that_one_person_can_have_count_as_one() {
    let of = |address: &str| household(address.parse().unwrap());
    assert_eq!([of("2001:db8::1"), of("::ffff:192.0.2.1")], [of("2001:db8::ff:2"), of("192.0.2.1")]);
    assert_ne!(of("2001:db8::1"), of("2001:db8:0:1::1"));
}
