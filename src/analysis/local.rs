//! Analysis on this machine: a thread and an engine for each job, and the caller's thread at the store.

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use engine_adapters::Engine;
use itertools::Itertools;

use super::{AnalysisError, Analyst, Ledger, Outcome, Stop, Task, Workshop};
use crate::store::LineKey;

/// How soon the store's thread notices a signal or the deadline.
const TICK: Duration = Duration::from_millis(100);
/// Games that wait ready for each job, so that no engine idles while the store syncs.
const TASKS_PER_JOB: usize = 8;
/// How long an abandoned search may go on before the run leaves it behind.
const PARTING_GRACE: Duration = Duration::from_millis(500);

type Report = Result<(LineKey, Outcome), AnalysisError>;

/// Works through the ledger's games until they are done or `stop` says so. `engine` is one that is already running.
pub fn analyse_locally(
    ledger: &mut Ledger,
    engine: Option<Box<dyn Engine>>,
    jobs: NonZeroUsize,
    timeout: Duration,
    stop: &Stop,
) -> Result<(), AnalysisError> {
    let stored = ledger.profile();
    let workshop = Workshop::new(stored.profile.clone(), stored.calibration, stored.engine.clone(), timeout);
    workshop.keep_ready(engine);
    let (tasks, inbox) = mpsc::channel();
    let (outbox, reports) = mpsc::channel();
    let inbox = Arc::new(Mutex::new(inbox));
    let mut threads = Vec::new();
    for _ in 0..jobs.get() {
        let analyst = Analyst::new(Arc::clone(&workshop), stop.clone());
        let (inbox, outbox, stop) = (Arc::clone(&inbox), outbox.clone(), stop.clone());
        threads.push(std::thread::spawn(move || {
            let _guard = stop.abort_on_panic();
            work(analyst, &inbox, &outbox, &stop);
        }));
    }
    drop(outbox);
    let outcome = keep_books(ledger, tasks, &reports, jobs.get() * TASKS_PER_JOB, stop);
    // Threads are not joined: a stalled engine must not hold up the boards. Its watchdog ends it when we exit.
    stop.abort();
    let parting = Instant::now() + PARTING_GRACE;
    while reports.recv_timeout(parting.saturating_duration_since(Instant::now())).is_ok() {}
    for thread in threads.into_iter().filter(|thread| thread.is_finished()) {
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }
    outcome
}

fn work(mut analyst: Analyst, inbox: &Mutex<Receiver<Task>>, outbox: &Sender<Report>, stop: &Stop) {
    let next_task = || inbox.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
    while let Some(task) = next_task().filter(|_| stop.takes_new_games()) {
        let report = analyst.analyse(&task).map(|outcome| (task.line, outcome));
        let is_fatal = report.is_err();
        if outbox.send(report).is_err() || is_fatal {
            return;
        }
    }
}

fn keep_books(
    ledger: &mut Ledger,
    tasks: Sender<Task>,
    reports: &Receiver<Report>,
    window: usize,
    stop: &Stop,
) -> Result<(), AnalysisError> {
    let (mut tasks, mut in_flight) = (Some(tasks), 0);
    loop {
        while let Some(sender) = tasks.as_ref().filter(|_| in_flight < window) {
            match ledger.next_task()?.filter(|_| stop.takes_new_games()).map(|task| sender.send(task).is_ok()) {
                Some(true) => in_flight += 1,
                _ => tasks = None,
            }
        }
        let first = match reports.recv_timeout(TICK) {
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            received => received.ok(),
        };
        let (outcomes, faults): (Vec<_>, Vec<_>) = first.into_iter().chain(reports.try_iter()).partition_result();
        in_flight -= outcomes.len();
        ledger.record(outcomes)?;
        if let Some(fault) = faults.into_iter().next() {
            return Err(fault);
        }
        if stop.abandons_games() {
            return Ok(());
        }
        if !stop.takes_new_games() {
            tasks = None;
        }
    }
}
