//! Waiting for something to read. It is `select`, because macOS's `poll` does not support devices such as terminals.

use std::io;
use std::os::fd::BorrowedFd;
use std::time::Duration;

use nix::errno::Errno;
use nix::sys::select::{FdSet, select};
use nix::sys::time::{TimeVal, TimeValLike};

/// A wait that is too long is an error, and each system has its own limit.
const LONGEST: Duration = Duration::from_secs(86_400);

/// Which of them can be read, or have been closed. A signal ends the wait early, with none, and so does a
/// passing shortage in macOS's kernel.
pub fn readable<const N: usize>(sources: [BorrowedFd; N], patience: Option<Duration>) -> io::Result<[bool; N]> {
    let mut set = FdSet::new();
    sources.iter().for_each(|&source| set.insert(source));
    let mut patience = patience.map(|time| TimeVal::microseconds(time.min(LONGEST).as_nanos().div_ceil(1000) as i64));
    match select(None, &mut set, None, None, patience.as_mut()) {
        Err(Errno::EINTR | Errno::EAGAIN) => Ok([false; N]),
        result => Ok(result.map(|_| sources.map(|source| set.contains(source)))?),
    }
}
