//! Hands the ledger's games to the queue, and checks and stores what comes back.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use async_nats::jetstream::consumer::PullConsumer;
use futures::future::try_join_all;
use rustc_hash::FxHashMap;

use super::QueueError;
use super::connection::{Access, Connection};
use super::messages::{Job, Report, Terms, encode};
use super::streams::{self, Channel, WINDOW};
use crate::analysis::{Ledger, Outcome, Stop};
use crate::store::{LineKey, Store, StoreError};
use crate::verdicts::Analysis;

const STORE_NAME: &str = "queue.name";
/// Jobs are sent, and reports committed, this many at a time at most.
const BATCH: usize = 512;
/// The longest wait for a batch of reports to fill.
const BATCH_WAIT: Duration = Duration::from_millis(400);
/// After so long without a report, the queue is checked for lost jobs.
const QUIET: Duration = Duration::from_secs(1);
/// A game that left the queue this often without a usable report has failed.
const MOST_SENDINGS: u8 = 5;
/// A worker's reason is cut to this many characters.
const LONGEST_REASON: usize = 1_000;
/// The most different complaints that a run logs.
const MOST_COMPLAINTS: usize = 1_000;

/// Has workers analyse the ledger's games until they are done or `stop` says so.
///
/// A server that is away at the start is an error; one that goes away later is waited for.
pub fn coordinate(ledger: &mut Ledger, access: &Access, lease: Duration, stop: &Stop) -> Result<(), QueueError> {
    let connection = access.connect()?;
    let (store, stored) = (store_name(ledger.store())?, ledger.profile());
    let (profile, terms) =
        (stored.profile.id(), Terms { profile: stored.profile.clone(), calibration: stored.calibration });
    let (channel, server) = (Channel::new(&store, &profile), &connection.jetstream);
    let reports = connection.request(channel.establish(server, &terms, lease)).map_err(|error| match error {
        QueueError::Server(cause) => {
            QueueError::Server(format!("{cause}; is JetStream switched on (nats-server -js)?"))
        }
        other => other,
    })?;
    connection.request(channel.tidy(server, &store))?;
    if !ledger.is_complete() {
        ledger.say(&format!("handing games to `xqrank worker --queue {}`", connection.server));
    }
    let mut coordinator = Coordinator {
        ledger,
        connection: &connection,
        channel: &channel,
        has_caught_up: reports.cached_info().num_pending == 0,
        reports,
        profile,
        terms,
        lease,
        out: FxHashMap::default(),
        lost: Vec::new(),
        last_news: Instant::now(),
        complaints: HashSet::new(),
    };
    let outcome = coordinator.run(stop);
    if let Err(error) = connection.request(channel.close(server, ledger.is_complete())) {
        ledger.say(&format!("the next run will tidy the queue, as {error}"));
    }
    outcome
}

/// A name that no other store has, not even a copy of this one in another folder.
fn store_name(store: &Store) -> Result<String, StoreError> {
    let random = store.setting(STORE_NAME)?.unwrap_or_else(|| fastrand::u64(..));
    store.set_setting(STORE_NAME, &random)?;
    let unusable = |source| StoreError::Folder { dir: store.dir().to_owned(), source };
    let folder = store.dir().canonicalize().map_err(unusable)?;
    let mut hasher = blake3::Hasher::new();
    hasher.update(&random.to_le_bytes()).update(folder.as_os_str().as_encoded_bytes());
    Ok(hasher.finalize().to_hex()[..16].to_owned())
}

struct Coordinator<'a, 'store> {
    ledger: &'a mut Ledger<'store>,
    connection: &'a Connection,
    channel: &'a Channel,
    reports: PullConsumer,
    profile: String,
    terms: Terms,
    lease: Duration,
    /// The jobs on the queue, with how often each was sent.
    out: FxHashMap<LineKey, u8>,
    /// The jobs to send again.
    lost: Vec<(LineKey, u8)>,
    /// The reports that came while no coordinator ran have been read, so their games are not sent again.
    has_caught_up: bool,
    last_news: Instant,
    complaints: HashSet<String>,
}

impl Coordinator<'_, '_> {
    fn run(&mut self, stop: &Stop) -> Result<(), QueueError> {
        let mut is_away = false;
        while !self.ledger.is_complete() && stop.takes_new_games() {
            match self.step() {
                Ok(()) if is_away => {
                    is_away = false;
                    self.ledger.say("the queue is back");
                }
                Ok(()) => {}
                Err(error @ QueueError::Server(_)) => {
                    if !std::mem::replace(&mut is_away, true) {
                        self.ledger.say(&format!("{error}; waiting for it"));
                    }
                    self.ledger.record(Vec::new())?;
                    std::thread::sleep(BATCH_WAIT);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn step(&mut self) -> Result<(), QueueError> {
        if self.last_news.elapsed() >= QUIET {
            self.look_for_lost_jobs()?;
        }
        if self.has_caught_up {
            self.send()?;
        }
        self.has_caught_up |= self.collect()? == 0;
        Ok(())
    }

    /// A power cut can take acknowledged messages, or the streams themselves.
    fn look_for_lost_jobs(&mut self) -> Result<(), QueueError> {
        let server = &self.connection.jetstream;
        self.reports = self.connection.request(self.channel.establish(server, &self.terms, self.lease))?;
        if self.connection.request(self.channel.is_idle(server))? {
            let (hopeless, lost): (Vec<_>, _) = self.out.drain().partition(|&(_, sendings)| sendings >= MOST_SENDINGS);
            self.lost.extend::<Vec<_>>(lost);
            let reason = format!("it was queued {MOST_SENDINGS} times, and no usable result came back");
            self.ledger
                .record(hopeless.into_iter().map(|(line, _)| (line, Outcome::Failed(reason.clone()))).collect())?;
        }
        self.last_news = Instant::now();
        Ok(())
    }

    fn send(&mut self) -> Result<(), QueueError> {
        let mut jobs = Vec::new();
        while jobs.len() < BATCH && self.out.len() < WINDOW {
            let (task, sendings) = match self.lost.pop() {
                Some((line, sendings)) => (self.ledger.task(line)?, sendings),
                None => (self.ledger.next_task()?, 0),
            };
            match task {
                Some(task) => {
                    // It counts as out even if sending fails: it may have arrived, and if not it will be found lost.
                    self.out.insert(task.line, sendings + 1);
                    jobs.push(encode(&Job::of(&task)));
                }
                None if sendings == 0 => break,
                None => {}
            }
        }
        let (server, subject) = (&self.connection.jetstream, self.channel.jobs_subject());
        self.connection.request(async {
            let mut receipts = Vec::with_capacity(jobs.len());
            for job in jobs {
                receipts
                    .push(server.publish(subject.clone(), job.into()).await.map_err(QueueError::server)?.into_future());
            }
            try_join_all(receipts).await.map(drop).map_err(QueueError::server)
        })
    }

    /// Stores a batch of reports, and only then lets the queue forget them. Returns how many there were.
    fn collect(&mut self) -> Result<usize, QueueError> {
        // Asking for no more than are out lets the last report end the wait.
        let most = if self.out.is_empty() { BATCH } else { self.out.len().min(BATCH) };
        let messages = self.connection.request(streams::take(&self.reports, most, BATCH_WAIT))?;
        let mut outcomes = Vec::with_capacity(messages.len());
        for message in &messages {
            outcomes.extend(self.check(&message.payload)?);
        }
        for (line, _) in &outcomes {
            self.out.remove(line);
            self.last_news = Instant::now();
        }
        self.ledger.record(outcomes)?;
        self.connection.request(async {
            for message in &messages {
                message.ack().await.map_err(QueueError::server)?;
            }
            Ok(messages.len())
        })
    }

    /// The outcome that a report stands for, if it is new and sound.
    fn check(&mut self, payload: &[u8]) -> Result<Option<(LineKey, Outcome)>, StoreError> {
        let shortened = |reason: String| reason.chars().take(LONGEST_REASON).collect::<String>();
        let complaint = match serde_json::from_slice(payload) {
            Ok(Report::Done { profile, .. } | Report::Failed { profile, .. }) if profile != self.profile => {
                "ignored a result of another profile".to_owned()
            }
            Ok(Report::Done { line, analysis, .. }) => {
                // A repeat, or a game that this store does not want.
                let Some(task) = self.ledger.task(line)? else { return Ok(None) };
                match Analysis::from_bytes(&analysis, &task.game) {
                    Ok(analysis) => return Ok(Some((line, Outcome::Done(analysis)))),
                    Err(fault) => format!("ignored a result that does not fit its game: {fault}"),
                }
            }
            Ok(Report::Failed { line, reason, .. }) => return Ok(Some((line, Outcome::Failed(shortened(reason))))),
            Ok(Report::Refused { reason }) => format!("a worker refuses the work: {}", shortened(reason)),
            Err(_) => "ignored a message that is not a result".to_owned(),
        };
        if self.complaints.len() < MOST_COMPLAINTS && self.complaints.insert(complaint.clone()) {
            self.ledger.say(&complaint);
        }
        Ok(None)
    }
}
