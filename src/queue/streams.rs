//! The two streams that one store and profile have on the server: jobs and reports.

use std::time::Duration;

use async_nats::jetstream::consumer::{PullConsumer, pull};
use async_nats::jetstream::stream::{self, DiscardPolicy, RetentionPolicy, StorageType};
use async_nats::jetstream::{Context, Message};
use futures::{StreamExt, TryStreamExt};

use super::QueueError;
use super::messages::{Terms, encode};

const JOBS: &str = "xqrank-jobs-";
const REPORTS: &str = "xqrank-reports-";
/// Each stream has one consumer, which all its readers share.
const CONSUMER: &str = "xqrank";
/// Reports wait this long for a coordinator that was stopped.
const REPORT_LIFE: Duration = Duration::from_secs(7 * 24 * 3_600);

/// How long past its expiry a request for messages is waited for.
const SILENCE: Duration = Duration::from_secs(1);

/// The most jobs that are out at once. It is also the most engines that one store can keep busy.
pub const WINDOW: usize = 8_192;

/// A pair of streams, named after a store and a profile.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Channel(String);

impl Channel {
    pub fn new(store: &str, profile: &str) -> Self {
        Self(format!("{store}-{profile}"))
    }

    /// The channel whose jobs this stream holds.
    pub fn of_jobs_stream(name: &str) -> Option<Self> {
        name.strip_prefix(JOBS).map(|rest| Self(rest.to_owned()))
    }

    pub fn jobs_subject(&self) -> String {
        format!("xqrank.jobs.{}", self.0)
    }

    pub fn reports_subject(&self) -> String {
        format!("xqrank.reports.{}", self.0)
    }

    fn stream(&self, kind: &str) -> String {
        format!("{kind}{}", self.0)
    }

    /// Makes whatever of the streams and consumers is missing, and returns the consumer of the reports.
    pub async fn establish(
        &self,
        server: &Context,
        terms: &Terms,
        lease: Duration,
    ) -> Result<PullConsumer, QueueError> {
        let reports =
            stream::Config { max_age: REPORT_LIFE, ..work_queue(self.stream(REPORTS), self.reports_subject()) };
        let jobs =
            stream::Config { description: Some(encode(terms)), ..work_queue(self.stream(JOBS), self.jobs_subject()) };
        // Reports come first, so that no job is without a way back.
        let reports = consume(server, reports, lease).await?;
        consume(server, jobs, lease).await?;
        Ok(reports)
    }

    pub async fn jobs_consumer(&self, server: &Context) -> Result<PullConsumer, QueueError> {
        server.get_consumer_from_stream(CONSUMER, self.stream(JOBS)).await.map_err(QueueError::server)
    }

    /// Whether no job is waiting or in work and no report is unread.
    pub async fn is_idle(&self, server: &Context) -> Result<bool, QueueError> {
        // In this order: a worker lets go of a job only after its report is in.
        for kind in [JOBS, REPORTS] {
            let stream = server.get_stream(self.stream(kind)).await.map_err(QueueError::server)?;
            if stream.cached_info().state.messages > 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Drops the jobs that an earlier coordinator left, and this store's streams for other profiles.
    pub async fn tidy(&self, server: &Context, store: &str) -> Result<(), QueueError> {
        let jobs = server.get_stream_no_info(self.stream(JOBS)).await.map_err(QueueError::server)?;
        jobs.purge().await.map_err(QueueError::server)?;
        let names: Vec<String> = server.stream_names().try_collect().await.map_err(QueueError::server)?;
        for name in names {
            let is_stale = |kind| name.starts_with(&format!("{kind}{store}-")) && name != self.stream(kind);
            if is_stale(JOBS) || is_stale(REPORTS) {
                server.delete_stream(&name).await.map_err(QueueError::server)?;
            }
        }
        Ok(())
    }

    /// Withdraws the jobs. Unless all is done, the reports stay, to catch the games that are still in work.
    pub async fn close(&self, server: &Context, is_complete: bool) -> Result<(), QueueError> {
        for kind in [JOBS].into_iter().chain(is_complete.then_some(REPORTS)) {
            server.delete_stream(self.stream(kind)).await.map_err(QueueError::server)?;
        }
        Ok(())
    }
}

fn work_queue(name: String, subject: String) -> stream::Config {
    stream::Config {
        name,
        subjects: vec![subject],
        retention: RetentionPolicy::WorkQueue,
        storage: StorageType::File,
        discard: DiscardPolicy::New,
        ..stream::Config::default()
    }
}

async fn consume(server: &Context, config: stream::Config, lease: Duration) -> Result<PullConsumer, QueueError> {
    let stream = server.get_or_create_stream(config).await.map_err(QueueError::server)?;
    let consumer = pull::Config {
        durable_name: Some(CONSUMER.to_owned()),
        ack_wait: lease,
        max_ack_pending: WINDOW as i64,
        max_waiting: WINDOW as i64,
        ..pull::Config::default()
    };
    stream.get_or_create_consumer(CONSUMER, consumer).await.map_err(QueueError::server)
}

/// Up to `most` messages, or those that come within `wait`. Nothing is prefetched, as that would start its lease.
pub async fn take(consumer: &PullConsumer, most: usize, wait: Duration) -> Result<Vec<Message>, QueueError> {
    let mut batch = consumer.batch().max_messages(most).expires(wait).messages().await.map_err(QueueError::server)?;
    let mut messages = Vec::new();
    // A consumer that was deleted meanwhile gives no answer at all.
    while let Ok(Some(message)) = tokio::time::timeout(wait + SILENCE, batch.next()).await {
        match message {
            Ok(message) => messages.push(message),
            Err(cause) if messages.is_empty() => return Err(QueueError::server(cause)),
            Err(_) => break,
        }
    }
    Ok(messages)
}
