//! The threads that run every login. As few as will do are at work, since waking a thread for each player and
//! refilling its caches would cost a quarter of the processor.
//!
//! A task may block, unlike on tokio's own workers. A thread that has been long at one task no longer counts, and
//! another takes over the queue, so a slow disk or a long replay holds up only its own player.

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread::{self, Thread, ThreadId};
use std::time::{Duration, Instant};

use async_task::{Runnable, Task};
use parking_lot::{Mutex, MutexGuard};
use tokio::runtime::Handle;
use tokio::sync::Notify;
use tracing::warn;

use crate::store::hide_folders_on_this_thread;

/// It is over a time slice, or threads that only wait for a core would bring in ever more.
const LONG_AT_A_TASK: Duration = Duration::from_millis(4);
const CHECKS_EVERY: Duration = Duration::from_millis(1);
/// One thread is through so many tasks in about a millisecond.
const TASKS_FOR_A_THREAD: usize = 16;
const RETIRES_AFTER: Duration = Duration::from_secs(10);

pub struct Pool {
    cores: usize,
    /// It keeps the tasks' timers and watches their sockets.
    runtime: Handle,
    state: Mutex<State>,
    has_work: Notify,
}

#[derive(Default)]
struct State {
    queue: VecDeque<Runnable>,
    /// Each with when it took its task.
    busy: Vec<(ThreadId, Instant)>,
    /// Those that have been woken or started, and have yet to look at the queue.
    waking: usize,
    /// The last is woken first, as its memory is the likeliest to be in the caches.
    idle: Vec<Thread>,
    /// Whether a task has been queued since the last check.
    has_had_work: bool,
    is_supervised: bool,
}

impl State {
    /// The threads that will soon be back for another task.
    fn active(&self, now: Instant) -> usize {
        self.waking + self.busy.iter().filter(|&&(_, since)| now - since < LONG_AT_A_TASK).count()
    }
}

impl Pool {
    /// To be called on the runtime.
    pub fn start(cores: usize) -> Arc<Self> {
        let pool =
            Arc::new(Self { cores, runtime: Handle::current(), state: Mutex::default(), has_work: Notify::new() });
        tokio::spawn(Arc::clone(&pool).supervise());
        pool
    }

    /// A panic is passed on to whoever awaits the task.
    pub fn spawn<T: Send + 'static>(self: &Arc<Self>, work: impl Future<Output = T> + Send + 'static) -> Task<T> {
        let pool = Arc::clone(self);
        let (runnable, task) =
            async_task::Builder::new().propagate_panic(true).spawn(|()| work, move |runnable| pool.enqueue(runnable));
        runnable.schedule();
        task
    }

    fn enqueue(self: &Arc<Self>, runnable: Runnable) {
        let mut state = self.state.lock();
        state.queue.push_back(runnable);
        state.has_had_work = true;
        if !std::mem::replace(&mut state.is_supervised, true) {
            self.has_work.notify_one();
        }
        self.add_a_thread_if_needed(state);
    }

    /// Notices when tasks are waiting behind one that has become long.
    async fn supervise(self: Arc<Self>) {
        loop {
            self.has_work.notified().await;
            let mut is_supervised = true;
            while is_supervised {
                tokio::time::sleep(CHECKS_EVERY).await;
                let mut state = self.state.lock();
                is_supervised = std::mem::take(&mut state.has_had_work) || !state.queue.is_empty();
                state.is_supervised = is_supervised;
                self.add_a_thread_if_needed(state);
            }
        }
    }

    /// A long queue gets more threads than there are cores, since some are waiting for the disk and not yet noticed.
    fn threads_for(&self, state: &State) -> usize {
        state.queue.len().div_ceil(TASKS_FOR_A_THREAD).min(2 * self.cores)
    }

    fn add_a_thread_if_needed(self: &Arc<Self>, mut state: MutexGuard<State>) {
        if state.active(Instant::now()) >= self.threads_for(&state) {
            return;
        }
        state.waking += 1;
        let idle = state.idle.pop();
        drop(state);
        if let Some(idle) = idle {
            return idle.unpark();
        }
        let pool = Arc::clone(self);
        if let Err(error) = thread::Builder::new().name("game".to_owned()).spawn(move || pool.work()) {
            warn!(%error, "cannot start a thread");
            self.state.lock().waking -= 1;
        }
    }

    fn work(&self) {
        hide_folders_on_this_thread();
        let (_runtime, this, mut state) = (self.runtime.enter(), thread::current(), self.state.lock());
        loop {
            state.waking -= 1;
            while let now = Instant::now()
                && state.active(now) < self.threads_for(&state).max(self.cores)
                && let Some(runnable) = state.queue.pop_front()
            {
                state.busy.push((this.id(), now));
                MutexGuard::unlocked(&mut state, || runnable.run());
                state.busy.retain(|&(id, _)| id != this.id());
            }
            state.idle.push(this.clone());
            let retires_at = Instant::now() + RETIRES_AFTER;
            while let Some(place) = state.idle.iter().rposition(|idle| idle.id() == this.id()) {
                match retires_at.checked_duration_since(Instant::now()) {
                    Some(left) => MutexGuard::unlocked(&mut state, || thread::park_timeout(left)),
                    None => return drop(state.idle.remove(place)),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use futures_util::FutureExt;
    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn tasks_that_block_hold_up_no_other() {
        let (pool, all_running) = (Pool::start(1), Arc::new(Barrier::new(20)));
        let meet = |barrier: Arc<Barrier>| pool.spawn(async move { barrier.wait().is_leader() });
        let tasks = join_all((0..20).map(|_| meet(Arc::clone(&all_running))));
        let leaders = tokio::time::timeout(Duration::from_secs(60), tasks).await.unwrap();
        assert_eq!(leaders.into_iter().filter(|&is_leader| is_leader).count(), 1);
    }

    #[tokio::test]
    async fn a_panic_ends_only_its_own_task() {
        let pool = Pool::start(1);
        let failed = std::panic::AssertUnwindSafe(pool.spawn(async { panic!("a bug") })).catch_unwind().await;
        let later = pool.spawn(tokio::time::sleep(CHECKS_EVERY).map(|()| 7)).await;
        assert_eq!((failed.is_err(), later), (true, 7));
    }
}
