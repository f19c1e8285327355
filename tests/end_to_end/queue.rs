//! Analysis over NATS JetStream, with a server of the test's own on 127.0.0.1.

#![cfg(unix)]

use std::process::Command;

use futures::TryStreamExt;
use serde_json::{Value, json};

use crate::nightly::rig::{Background, library, moves, script_engine, status, tally, undisturbed, wait_until};
use crate::support::Sandbox;

const NODES: [&str; 2] = ["--nodes", "300"];

struct Server {
    process: Option<Background>,
    port: String,
    options: Vec<String>,
    /// Also the workers' folder: they have no store.
    home: Sandbox,
}

impl Server {
    fn new(options: &[&str]) -> Self {
        let options = options.iter().map(|&option| option.to_owned()).collect();
        let mut server = Self { process: None, port: "-1".into(), options, home: Sandbox::new() };
        server.start();
        server
    }

    fn start(&mut self) {
        let debian = std::path::Path::new("/usr/sbin/nats-server");
        let mut command = Command::new(if debian.is_file() { debian } else { "nats-server".as_ref() });
        command
            .args(["-js", "-a", "127.0.0.1", "-p", &self.port, "-sd"])
            .arg(self.home.path("nats"))
            .args(&self.options);
        let process = self.process.insert(Background::start(command, self.home.path("server.log")));
        process.wait_for("Server is ready");
        let log = process.log();
        self.port = log.split_once("connections on 127.0.0.1:").unwrap().1.lines().next().unwrap().to_owned();
    }

    fn url(&self) -> String {
        format!("nats://127.0.0.1:{}", self.port)
    }

    fn worker(&self, log: &str, options: &[&str]) -> Background {
        Background::xqrank(&self.home, log, &[&["worker", "--queue", &self.url(), "--jobs", "1"], options].concat())
    }

    fn coordinator(&self, sandbox: &Sandbox, options: &[&str]) -> Background {
        sandbox.write("config.toml", "[analysis]\nlease = \"1s\"");
        let args = ["analyze", "--queue", &self.url(), "--config", "config.toml"];
        Background::xqrank(sandbox, "log", &[&args, options].concat())
    }
}

#[track_caller]
fn assert_succeeds(command: &mut Background) {
    assert!(command.finish().success(), "{}", command.log());
}

#[test]
#[ignore = "needs nats-server"]
fn killed_workers_servers_and_coordinators_change_nothing() {
    const GAMES: u64 = 150;
    let (mut server, sandbox) = (Server::new(&[]), library(GAMES));
    let mut done = 0;
    let mut wait_for_progress = || {
        wait_until("more games are done", || tally(&sandbox)[0] > done);
        done = tally(&sandbox)[0];
    };
    // Each worker is killed after a little progress, so that work is left for every fault.
    let early = server.worker("early", &[]);
    early.wait_for("waiting for work");
    let coordinator = server.coordinator(&sandbox, &NODES);
    wait_for_progress();
    drop((early, coordinator));

    let mut coordinator = server.coordinator(&sandbox, &[]);
    coordinator.wait_for("handing games");
    let second = server.worker("second", &[]);
    wait_for_progress();
    second.signal(libc::SIGSTOP);
    assert!(tally(&sandbox)[2] > 0, "the games ran out too early");
    server.process = None;
    server.start();
    server.process = None;
    std::fs::remove_dir_all(server.home.path("nats")).unwrap();
    server.start();
    second.signal(libc::SIGCONT);

    assert_succeeds(&mut coordinator);
    assert_eq!(moves(&sandbox), undisturbed(GAMES, &NODES));
}

#[test]
#[ignore = "needs nats-server"]
fn two_stores_share_a_worker_without_mixing() {
    let (server, small, large) = (Server::new(&[]), library(3), library(6));
    let mut coordinators = [server.coordinator(&small, &NODES), server.coordinator(&large, &["--nodes", "100"])];
    let mut worker = server.worker("worker", &[]);
    coordinators.iter_mut().for_each(assert_succeeds);
    assert_eq!(moves(&small), undisturbed(3, &NODES));
    assert_eq!(moves(&large), undisturbed(6, &["--nodes", "100"]));
    worker.signal(libc::SIGTERM);
    assert_succeeds(&mut worker);
    assert!(worker.log().contains("analysed 9 games"), "{}", worker.log());
}

#[test]
#[ignore = "needs nats-server"]
fn a_worker_with_another_engine_refuses_and_says_why() {
    let (server, sandbox) = (Server::new(&[]), library(2));
    script_engine(&sandbox, "");
    let mut coordinator = server.coordinator(&sandbox, &["--engine", "./engine", "--nodes", "50"]);
    let wrong = server.worker("wrong", &[]);
    wrong.wait_for("but on the worker the protocol is none instead of uci");
    coordinator.wait_for("a worker refuses the work");
    assert_eq!(tally(&sandbox), [0, 0, 2]);

    script_engine(&server.home, "# the same engine under another path");
    let _right = server.worker("right", &["--engine", "./engine"]);
    assert_succeeds(&mut coordinator);
    assert_eq!(tally(&sandbox), [2, 0, 0]);
}

#[test]
#[ignore = "needs nats-server"]
fn unsound_results_are_not_stored() {
    let (server, sandbox) = (Server::new(&[]), library(2));
    let mut coordinator = server.coordinator(&sandbox, &NODES);
    coordinator.wait_for("handing games");
    let profile = status(&sandbox)["profiles"][0]["id"].clone();
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let jetstream = async_nats::jetstream::new(async_nats::connect(server.url()).await.unwrap());
        let names: Vec<String> = jetstream.stream_names().try_collect().await.unwrap();
        let channel = names.iter().find_map(|name| name.strip_prefix("xqrank-jobs-")).unwrap();
        let jobs = jetstream.get_stream(format!("xqrank-jobs-{channel}")).await.unwrap();
        while jobs.get_info().await.unwrap().state.messages == 0 {
            tokio::time::sleep(std::time::Duration::from_millis(20)).await;
        }
        let job: Value = serde_json::from_slice(&jobs.get_raw_message(1).await.unwrap().payload).unwrap();
        let done = |profile: &Value, line: &Value, bytes: usize| {
            json!({"done": {"profile": profile, "line": line, "analysis": vec![0; bytes]}})
        };
        let reports = [
            done(&profile, &json!(1), 144),
            done(&json!("00000000"), &job["line"], 144),
            done(&profile, &job["line"], 6),
            done(&profile, &job["line"], 144),
            json!("junk"),
        ];
        for report in reports {
            let receipt = jetstream.publish(format!("xqrank.reports.{channel}"), report.to_string().into()).await;
            receipt.unwrap().await.unwrap();
        }
    });
    for complaint in ["another profile", "6 bytes are not", "is not legal", "not a result"] {
        coordinator.wait_for(complaint);
    }
    assert_eq!(tally(&sandbox), [0, 0, 2]);
    let _worker = server.worker("worker", &[]);
    assert_succeeds(&mut coordinator);
    assert_eq!(moves(&sandbox), undisturbed(2, &NODES));
}

#[test]
#[ignore = "needs nats-server and openssl"]
fn a_password_and_tls_are_used_and_the_password_is_never_shown() {
    let sandbox = library(2);
    let mut openssl = Command::new("openssl");
    openssl.args("req -x509 -newkey rsa:2048 -nodes -days 2 -keyout key.pem -out cert.pem -subj /CN=queue".split(' '));
    openssl.args(["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=critical,CA:FALSE"]);
    assert!(openssl.current_dir(sandbox.path("")).output().unwrap().status.success());
    let [cert, key] = ["cert.pem", "key.pem"].map(|name| sandbox.path(name).display().to_string());
    let server =
        Server::new(&["--user", "league", "--pass", "s3cret@x", "--tls", "--tlscert", &cert, "--tlskey", &key]);
    let url = |login: &str| format!("tls://{login}127.0.0.1:{}", server.port);

    let wrong = sandbox.exits(1, &["worker", "--queue", &url("league:s3cret-not@"), "--queue-ca", &cert]).stderr;
    assert!(wrong.contains("authorization"), "{wrong}");
    let untrusted = sandbox.exits(1, &["analyze", "--queue", &url("league:s3cret%40x@"), "--nodes", "50"]).stderr;
    assert!(untrusted.contains("cannot connect"), "{untrusted}");

    let mut command = server.home.command(&["worker", "--queue", &url(""), "--queue-ca", &cert]);
    command.env("XQRANK_QUEUE_USER", "league").env("XQRANK_QUEUE_PASSWORD", "s3cret@x");
    let worker = Background::start(command, server.home.path("worker"));
    let run = sandbox.ok(&["run", "--no-site", "--queue", &url("league:s3cret%40x@"), "--queue-ca", &cert]);
    assert_eq!(tally(&sandbox), [2, 0, 0]);
    let store = String::from_utf8_lossy(&std::fs::read(sandbox.path("xqrank-data/store.sqlite")).unwrap()).into_owned();
    for text in
        [wrong, untrusted, worker.log(), run.stderr, run.stdout, store, sandbox.read("xqrank-out/manifest.json")]
    {
        assert!(!text.contains("s3cret"));
    }
}
