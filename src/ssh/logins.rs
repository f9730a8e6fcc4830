//! Who is logged in, so that they can be listed and sent away.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use russh::keys::ssh_key::Fingerprint;

use super::input::{InputQueue, StopReason};

#[derive(Clone)]
pub struct Login {
    pub name: String,
    /// None for a guest.
    pub key: Option<Fingerprint>,
    pub peer: SocketAddr,
    pub since: Instant,
    pub(super) input: Arc<InputQueue>,
}

#[derive(Default)]
pub struct Logins(Mutex<Vec<Login>>);

/// A login is listed until this is dropped.
pub struct Listed<'a>(&'a Logins, Arc<InputQueue>);

impl Logins {
    pub fn add(&self, login: Login) -> Listed<'_> {
        let listed = Listed(self, Arc::clone(&login.input));
        self.0.lock().push(login);
        listed
    }

    /// The oldest first.
    pub fn all(&self) -> Vec<Login> {
        self.0.lock().clone()
    }

    /// Returns how many there were.
    pub(super) fn end(&self, reason: StopReason, is_to_go: impl Fn(&Login) -> bool) -> usize {
        self.0.lock().iter().filter(|login| is_to_go(login)).map(|login| login.input.end(reason)).count()
    }
}

impl Drop for Listed<'_> {
    fn drop(&mut self) {
        self.0.0.lock().retain(|login| !Arc::ptr_eq(&login.input, &self.1));
    }
}
