//! Analysis on many machines, with NATS JetStream as the work queue.
//!
//! The coordinator owns the store, which stays the authority: the queue may lose or repeat any message.

mod connection;
mod coordinator;
mod messages;
mod streams;
mod worker;

pub use self::connection::Access;
pub use self::coordinator::coordinate;
pub use self::worker::work;

use crate::analysis::AnalysisError;
use crate::store::StoreError;

/// Why the queue could not be used. No variant holds a secret.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum QueueError {
    #[error("--queue is not a URL such as nats://host:4222 or tls://host:4222")]
    Url,
    #[error("cannot read the credentials in {file}: {cause}")]
    Credentials { file: String, cause: std::io::Error },
    #[error("cannot connect to the queue at {server}: {cause}")]
    Connect { server: String, cause: async_nats::ConnectError },
    #[error("the queue did not answer as it should: {0}")]
    Server(String),
    #[error("cannot start the queue's client: {0}")]
    Runtime(std::io::Error),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Analysis(#[from] AnalysisError),
}

impl QueueError {
    fn server(cause: impl std::fmt::Display) -> Self {
        Self::Server(cause.to_string())
    }
}
