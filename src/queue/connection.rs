//! Reaching the NATS server, without ever showing a secret.

use std::convert::Infallible;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use async_nats::{ConnectOptions, ServerAddr, jetstream};
use tokio::runtime::Runtime;

use super::QueueError;

/// A client that is cut off waits for a reconnection, so every request needs a deadline.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);
const RECONNECT_DELAY: Duration = Duration::from_millis(500);

const USER: &str = "XQRANK_QUEUE_USER";
const PASSWORD: &str = "XQRANK_QUEUE_PASSWORD";
const TOKEN: &str = "XQRANK_QUEUE_TOKEN";

/// A URL that may hold a password. It is parsed late, because the argument parser would quote a bad one.
#[derive(Clone)]
struct SecretUrl(String);

impl FromStr for SecretUrl {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.to_owned()))
    }
}

impl fmt::Debug for SecretUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretUrl")
    }
}

/// Where the queue is, and how to log in.
#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Queue options")]
pub struct Access {
    /// The NATS server: nats://HOST:PORT or tls://HOST:PORT. Log in with XQRANK_QUEUE_USER and
    /// XQRANK_QUEUE_PASSWORD, with XQRANK_QUEUE_TOKEN, or with either in the URL
    #[arg(long, value_name = "URL")]
    queue: Option<SecretUrl>,
    /// A NATS .creds file
    #[arg(long, value_name = "FILE", requires = "queue")]
    queue_credentials: Option<PathBuf>,
    /// The PEM certificate of the authority that signed the server's; requires TLS
    #[arg(long, value_name = "FILE", requires = "queue")]
    queue_ca: Option<PathBuf>,
    /// A PEM client certificate; requires TLS
    #[arg(long, value_name = "FILE", requires_all = ["queue", "queue_key"])]
    queue_cert: Option<PathBuf>,
    /// The PEM key of the client certificate
    #[arg(long, value_name = "FILE", requires = "queue_cert")]
    queue_key: Option<PathBuf>,
}

impl Access {
    /// Whether the user named a queue.
    pub fn is_given(&self) -> bool {
        self.queue.is_some()
    }

    pub(super) fn connect(&self) -> Result<Connection, QueueError> {
        let address = self.address()?;
        let server = without_secrets(&address);
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        let runtime = runtime.worker_threads(1).enable_all().build().map_err(QueueError::Runtime)?;
        let jetstream = runtime.block_on(async {
            let client = self.options(&address).await?.connect(server.as_str()).await;
            client.map(jetstream::new).map_err(|cause| QueueError::Connect { server: server.clone(), cause })
        })?;
        Ok(Connection { jetstream, server, runtime })
    }

    fn address(&self) -> Result<ServerAddr, QueueError> {
        let address = self.queue.as_ref().and_then(|url| url.0.parse::<ServerAddr>().ok());
        // A password with an unescaped `/` or `#` would be read as the host and the rest, and then be shown.
        let is_whole = |address: &ServerAddr| {
            let url = address.clone().into_inner();
            !address.host().is_empty() && url.path().len() <= 1 && url.query().is_none() && url.fragment().is_none()
        };
        address.filter(is_whole).ok_or(QueueError::Url)
    }

    async fn options(&self, address: &ServerAddr) -> Result<ConnectOptions, QueueError> {
        let mut options = ConnectOptions::new()
            .name("xqrank")
            .reconnect_delay_callback(|attempts| if attempts <= 1 { Duration::ZERO } else { RECONNECT_DELAY });
        let from_url = |part: Option<&str>| part.map(|part| unescaped(address, part));
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let user = from_url(address.username()).or_else(|| variable(USER));
        let password = from_url(address.password()).or_else(|| variable(PASSWORD));
        match (user, password) {
            (Some(user), Some(password)) => options = options.user_and_password(user, password),
            (lone, _) => {
                if let Some(token) = variable(TOKEN).or(lone) {
                    options = options.token(token);
                }
            }
        }
        if let Some(file) = &self.queue_credentials {
            let unreadable = |cause| QueueError::Credentials { file: file.display().to_string(), cause };
            options = options.credentials_file(file).await.map_err(unreadable)?;
        }
        if let Some(authority) = &self.queue_ca {
            options = options.add_root_certificates(authority.clone()).require_tls(true);
        }
        if let (Some(certificate), Some(key)) = (&self.queue_cert, &self.queue_key) {
            options = options.add_client_certificate(certificate.clone(), key.clone()).require_tls(true);
        }
        Ok(options)
    }
}

fn without_secrets(address: &ServerAddr) -> String {
    let host = address.clone().into_inner().host_str().unwrap_or_default().to_owned();
    format!("{}://{host}:{}", address.scheme(), address.port())
}

/// Undoes `%40` and the like. The URL type offers that only for a query, where `+` and `&` have meanings of their own.
fn unescaped(address: &ServerAddr, part: &str) -> String {
    let mut url = address.clone().into_inner();
    url.set_query(Some(&format!("={}", part.replace('+', "%2B").replace('&', "%26"))));
    url.query_pairs().map(|(_, value)| value).collect()
}

/// A client that reconnects by itself, for use from plain threads.
pub(super) struct Connection {
    pub jetstream: jetstream::Context,
    /// The URL, fit for logs.
    pub server: String,
    pub runtime: Runtime,
}

impl Connection {
    /// Waits for a request, but not for a server that is away.
    pub fn request<T>(&self, request: impl Future<Output = Result<T, QueueError>>) -> Result<T, QueueError> {
        let answer = self.runtime.block_on(async { tokio::time::timeout(REQUEST_TIMEOUT, request).await });
        answer.unwrap_or_else(|_| Err(QueueError::server("it timed out")))
    }

    /// Sends what is still buffered, such as acknowledgements. Losing those only repeats work.
    pub fn flush(&self) {
        let _ = self.request(async { self.jetstream.client().flush().await.map_err(QueueError::server) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(url: &str) -> Result<ServerAddr, QueueError> {
        let queue = Some(SecretUrl(url.to_owned()));
        Access { queue, queue_credentials: None, queue_ca: None, queue_cert: None, queue_key: None }.address()
    }

    #[test]
    fn a_password_is_decoded_and_never_shown() {
        let parsed = address("tls://league:p%40ss+w&rd=@[::1]").unwrap();
        assert_eq!(unescaped(&parsed, parsed.password().unwrap()), "p@ss+w&rd=");
        assert_eq!(without_secrets(&parsed), "tls://[::1]:4222");
        for mangled in ["nats://league:12/34@127.0.0.1", "nats://league:12#34@127.0.0.1", "http://a:secret@127.0.0.1"] {
            assert!(matches!(address(mangled), Err(QueueError::Url)), "{mangled}");
        }
    }
}
