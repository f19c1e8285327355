//! Analyses the games of every store on the server whose profile is that of this machine's engine.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use async_nats::ConnectErrorKind;
use async_nats::jetstream::consumer::PullConsumer;
use async_nats::jetstream::context::PublishErrorKind;
use async_nats::jetstream::{AckKind, Message, stream};
use futures::TryStreamExt;

use super::QueueError;
use super::connection::{Access, Connection};
use super::messages::{Job, Report, Terms, encode};
use super::streams::{self, Channel};
use crate::analysis::progress::say;
use crate::analysis::{AnalysisError, Analyst, Outcome, ProfileError, Settings, Stop, Workshop};
use crate::terminal::count;
use crate::verdicts::EngineChoice;

/// How often the server is asked which stores have work, by a worker that has none and by one that has some.
const SURVEY_WHEN_IDLE: Duration = Duration::from_millis(200);
const SURVEY_WHEN_BUSY: Duration = Duration::from_secs(1);
const RETRY_PAUSE: Duration = Duration::from_millis(500);
/// How long an idle engine waits for a job from one store before it tries the next.
const JOB_WAIT: Duration = Duration::from_millis(200);
const IDLE_PAUSE: Duration = Duration::from_millis(20);
/// A job that this many workers took and never finished is probably what kills them.
const MOST_DELIVERIES: i64 = 5;
/// A finished game is offered this often to a server that is away.
const REPORT_ATTEMPTS: u32 = 6;

/// A store's work that this worker has accepted.
struct Offer {
    channel: Channel,
    profile: String,
    workshop: Arc<Workshop>,
    jobs: PullConsumer,
}

/// A stream's name and creation time: a new run's stream is judged afresh.
type StreamId = (String, i128);

struct Worker<'a> {
    connection: Connection,
    choice: &'a EngineChoice,
    settings: &'a Settings,
    stop: &'a Stop,
    offers: Mutex<Vec<Arc<Offer>>>,
    games: AtomicU64,
}

/// Works until `stop` says so, or until the engine proves unusable.
pub fn work(
    access: &Access,
    choice: &EngineChoice,
    jobs: NonZeroUsize,
    settings: &Settings,
    stop: &Stop,
) -> Result<(), QueueError> {
    let launched = engine_adapters::launch_identified(&choice.spec(1, settings.timeout));
    let name = launched.map_err(|error| AnalysisError::from(ProfileError::from(error)))?.1.name;
    let Some(connection) = connect_patiently(access, stop)? else { return Ok(()) };
    say(&format!("waiting for work from {} with {jobs} × {name}", connection.server));
    let worker = Worker { connection, choice, settings, stop, offers: Mutex::default(), games: AtomicU64::new(0) };
    let outcome = std::thread::scope(|scope| {
        let serve = || {
            let _guard = stop.abort_on_panic();
            worker.serve().inspect_err(|_| stop.abort())
        };
        let threads: Vec<_> = (0..jobs.get()).map(|_| scope.spawn(serve)).collect();
        worker.survey_until_stopped();
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    worker.connection.flush();
    say(&format!("analysed {}", count(worker.games.load(Ordering::Relaxed), "game")));
    Ok(outcome?)
}

/// Waits for a server that is not up yet, but not for one that turns us away.
fn connect_patiently(access: &Access, stop: &Stop) -> Result<Option<Connection>, QueueError> {
    use ConnectErrorKind::{Dns, Io, TimedOut};
    let mut has_said = false;
    while stop.takes_new_games() {
        match access.connect() {
            Err(QueueError::Connect { server, cause }) if matches!(cause.kind(), Dns | Io | TimedOut) => {
                if !std::mem::replace(&mut has_said, true) {
                    say(&format!("waiting for the queue at {server}: {cause}"));
                }
                std::thread::sleep(RETRY_PAUSE);
            }
            outcome => return outcome.map(Some),
        }
    }
    Ok(None)
}

impl Worker<'_> {
    fn survey_until_stopped(&self) {
        let mut judged = HashMap::new();
        let (mut is_away, mut last_logged) = (false, (Instant::now(), 0));
        while self.stop.takes_new_games() {
            match (self.survey(&mut judged), is_away) {
                (Err(error), false) => {
                    is_away = true;
                    say(&format!("{error}; waiting for it"));
                }
                (Ok(()), true) => {
                    is_away = false;
                    say("the queue is back");
                }
                _ => {}
            }
            let (games, (since, earlier)) = (self.games.load(Ordering::Relaxed), last_logged);
            if since.elapsed() >= self.settings.log_every {
                if games > earlier {
                    say(&format!(
                        "{games} games, {:.2} games a second",
                        (games - earlier) as f64 / since.elapsed().as_secs_f64()
                    ));
                }
                last_logged = (Instant::now(), games);
            }
            let is_busy = judged.values().any(Option::is_some);
            std::thread::sleep(if is_busy { SURVEY_WHEN_BUSY } else { SURVEY_WHEN_IDLE });
        }
    }

    /// Judges each new stream of jobs once, and forgets those that are gone.
    fn survey(&self, judged: &mut HashMap<StreamId, Option<Arc<Offer>>>) -> Result<(), QueueError> {
        let listing = async { self.connection.jetstream.streams().try_collect().await.map_err(QueueError::server) };
        let streams: Vec<stream::Info> = self.connection.request(listing)?;
        let id = |info: &stream::Info| (info.config.name.clone(), info.created.unix_timestamp_nanos());
        judged.retain(|known, _| streams.iter().any(|info| id(info) == *known));
        for info in streams.iter().filter(|info| info.state.consumer_count > 0) {
            if let Some(channel) = Channel::of_jobs_stream(&info.config.name)
                && !judged.contains_key(&id(info))
            {
                judged.insert(id(info), self.judge(channel, info.config.description.as_deref().unwrap_or_default())?);
            }
        }
        *self.offers.lock().unwrap_or_else(PoisonError::into_inner) = judged.values().flatten().cloned().collect();
        Ok(())
    }

    fn judge(&self, channel: Channel, terms: &str) -> Result<Option<Arc<Offer>>, QueueError> {
        let jobs = self.connection.request(channel.jobs_consumer(&self.connection.jetstream))?;
        match self.accept(terms) {
            Ok((profile, workshop)) => Ok(Some(Arc::new(Offer { channel, profile, workshop, jobs }))),
            Err(reason) => {
                say(&format!("refusing work: {reason}"));
                self.report(&channel, &Report::Refused { reason });
                Ok(None)
            }
        }
    }

    /// The profile's id and a workshop for it, or the reason to refuse. The terms choose no program, option or file.
    fn accept(&self, terms: &str) -> Result<(String, Arc<Workshop>), String> {
        let Terms { profile, calibration } =
            serde_json::from_str(terms).map_err(|_| "its terms come from another version of xqrank".to_owned())?;
        let is_external = self.choice.program.is_some();
        let protocol = self.choice.protocol.or(profile.protocol.filter(|_| is_external));
        let choice = EngineChoice { protocol, isolate_searches: profile.isolate_searches, ..self.choice.clone() };
        let (id, wanted) = (profile.id(), format!("profile {} ({profile})", profile.id()));
        let workshop = Workshop::new(profile, calibration, choice, self.settings.timeout);
        match workshop.prepare() {
            Ok(()) => {
                say(&format!("working on {wanted}"));
                Ok((id, workshop))
            }
            Err(AnalysisError::EngineChanged(difference)) => {
                Err(format!("it needs {wanted}, but on the worker {difference}"))
            }
            Err(error) => Err(format!("it needs {wanted}, but on the worker: {error}")),
        }
    }

    /// One engine's loop. It takes a job from each store in turn.
    fn serve(&self) -> Result<(), AnalysisError> {
        let mut analysts: Vec<(Arc<Offer>, Analyst)> = Vec::new();
        while self.stop.takes_new_games() {
            let offers = self.offers.lock().unwrap_or_else(PoisonError::into_inner).clone();
            analysts.retain(|(known, _)| offers.iter().any(|offer| Arc::ptr_eq(offer, known)));
            for offer in offers {
                if !analysts.iter().any(|(known, _)| Arc::ptr_eq(&offer, known)) {
                    let analyst = Analyst::new(Arc::clone(&offer.workshop), self.stop.clone());
                    analysts.push((offer, analyst));
                }
            }
            // With several stores, one that has no job just now must not keep the engine from the others.
            let wait = if analysts.len() > 1 { Duration::from_millis(1) } else { JOB_WAIT };
            let mut is_idle = true;
            for (offer, analyst) in analysts.iter_mut().take_while(|_| self.stop.takes_new_games()) {
                // The survey reports a server that is away.
                for message in self.connection.request(streams::take(&offer.jobs, 1, wait)).unwrap_or_default() {
                    is_idle = false;
                    self.handle(offer, analyst, message)?;
                }
            }
            if is_idle {
                std::thread::sleep(IDLE_PAUSE);
            }
        }
        Ok(())
    }

    fn handle(&self, offer: &Offer, analyst: &mut Analyst, message: Message) -> Result<(), AnalysisError> {
        // An answer that gets lost only lets the lease run out.
        let answer =
            |kind| drop(self.connection.request(async { message.ack_with(kind).await.map_err(QueueError::server) }));
        let Some(task) = serde_json::from_slice::<Job>(&message.payload).ok().and_then(|job| job.to_task()) else {
            say("dropped a message that is not a legal game");
            answer(AckKind::Ack);
            return Ok(());
        };
        let (profile, line) = (offer.profile.clone(), task.line);
        let renewal =
            self.connection.runtime.spawn(renew_lease(message.clone(), offer.jobs.cached_info().config.ack_wait));
        let outcome = match message.info().map_or(1, |info| info.delivered) {
            ..=MOST_DELIVERIES => analyst.analyse(&task),
            _ => Ok(Outcome::Failed(format!("{MOST_DELIVERIES} workers took it and never finished"))),
        };
        let (report, fault) = match outcome {
            Ok(Outcome::Done(analysis)) => {
                self.games.fetch_add(1, Ordering::Relaxed);
                (Some(Report::Done { profile, line, analysis: analysis.to_bytes() }), None)
            }
            Ok(Outcome::Failed(reason)) => {
                say(&format!("a game failed: {reason}"));
                (Some(Report::Failed { profile, line, reason }), None)
            }
            Ok(Outcome::Abandoned) => (None, None),
            Err(fault) => (None, Some(fault)),
        };
        let is_reported = report.is_some_and(|report| self.report(&offer.channel, &report));
        renewal.abort();
        answer(if is_reported { AckKind::Ack } else { AckKind::Nak(None) });
        fault.map_or(Ok(()), Err)
    }

    /// Whether the server took the report.
    fn report(&self, channel: &Channel, report: &Report) -> bool {
        let payload = encode(report);
        for _ in 0..REPORT_ATTEMPTS {
            let publication = async {
                let receipt =
                    self.connection.jetstream.publish(channel.reports_subject(), payload.clone().into()).await;
                Ok(receipt.map_err(QueueError::server)?.await)
            };
            match self.connection.request(publication) {
                Ok(Ok(_)) => return true,
                Ok(Err(error)) if error.kind() == PublishErrorKind::StreamNotFound => return false,
                _ => std::thread::sleep(RETRY_PAUSE),
            }
        }
        false
    }
}

async fn renew_lease(message: Message, lease: Duration) {
    loop {
        tokio::time::sleep(lease / 3).await;
        let _ = message.ack_with(AckKind::Progress).await;
    }
}
