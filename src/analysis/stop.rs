//! When a run ends early: at its deadline, on a signal, or after a fault.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::progress::say;

/// What shells report for a command that Ctrl-C ended.
const INTERRUPTED_EXIT: i32 = 130;

/// A handle on the decision to stop. Clones share it; the default never stops by itself.
#[derive(Debug, Default, Clone)]
pub struct Stop {
    signalled: Arc<AtomicBool>,
    aborted: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Stop {
    /// Winds down on the first Ctrl-C or SIGTERM, and ends the process on the second.
    ///
    /// That is safe at any moment: the store has transactions, files are renamed into place, and engines have watchdogs.
    pub fn on_signals() -> io::Result<Self> {
        let stop = Self::default();
        let signalled = Arc::clone(&stop.signalled);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let mut signals = runtime.block_on(async { Signals::listen() })?;
        std::thread::spawn(move || {
            runtime.block_on(signals.next());
            signalled.store(true, Ordering::Relaxed);
            say("winding down after the work in hand; interrupt again to stop at once");
            runtime.block_on(signals.next());
            std::process::exit(INTERRUPTED_EXIT);
        });
        Ok(stop)
    }

    /// The same, and games are also abandoned at `deadline`.
    #[must_use]
    pub fn with_deadline(self, deadline: Option<Instant>) -> Self {
        Self { deadline, ..self }
    }

    /// Abandons the games in flight.
    pub fn abort(&self) {
        self.aborted.store(true, Ordering::Relaxed);
    }

    /// Aborts if the thread panics while the guard lives. The run would otherwise wait for ever for that thread's game.
    pub fn abort_on_panic(&self) -> impl Drop {
        struct Guard<'a>(&'a Stop);
        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                if std::thread::panicking() {
                    self.0.abort();
                }
            }
        }
        Guard(self)
    }

    /// Whether a signal came.
    pub fn is_signalled(&self) -> bool {
        self.signalled.load(Ordering::Relaxed)
    }

    /// Whether another game may be started.
    pub fn takes_new_games(&self) -> bool {
        !self.is_signalled() && !self.abandons_games()
    }

    /// Whether even the games in flight are given up.
    pub fn abandons_games(&self) -> bool {
        self.aborted.load(Ordering::Relaxed) || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

#[cfg(unix)]
struct Signals([tokio::signal::unix::Signal; 2]);

#[cfg(unix)]
impl Signals {
    fn listen() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self([signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?]))
    }

    async fn next(&mut self) {
        let [interrupt, terminate] = &mut self.0;
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    }
}

#[cfg(windows)]
struct Signals(tokio::signal::windows::CtrlC);

#[cfg(windows)]
impl Signals {
    fn listen() -> io::Result<Self> {
        tokio::signal::windows::ctrl_c().map(Self)
    }

    async fn next(&mut self) {
        self.0.recv().await;
    }
}
