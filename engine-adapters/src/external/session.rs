//! A configured engine whose process is replaced, in the same state, when it fails.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::files::{self, Stamps};
use super::process::Process;
use crate::protocol::options::{Handshake, Setup};
use crate::protocol::search::Transcript;
use crate::{EngineError, EngineSpec, Protocol};

/// The commands of one search.
#[derive(Debug)]
pub struct Request {
    pub commands: String,
    pub deadline: Duration,
    /// The nodes that it is very likely to take at least.
    pub least_nodes: u64,
}

/// An engine that has had its handshake and options.
pub struct Session {
    program: PathBuf,
    pub handshake: Handshake,
    pub setup: Setup,
    pub files: BTreeMap<String, PathBuf>,
    pub timeout: Duration,
    /// The engine has no command that really clears it.
    pub clears_by_restart: bool,
    stamps: Stamps,
    process: Option<Process>,
    /// The searches since the last clearing, from which a new process gets the same state.
    journal: Vec<Request>,
    pace: Pace,
}

impl Session {
    pub fn open(program: &Path, spec: &EngineSpec) -> Result<Self, EngineError> {
        let unusable = |reason| EngineError::Unusable { program: program.to_owned(), reason };
        // Each attempt has a process of its own, because an engine may exit on the wrong first word.
        let (mut process, handshake) = match greet(program, spec.protocol.unwrap_or(Protocol::Uci), spec.timeout) {
            Ok(greeted) => greeted,
            Err(error @ EngineError::Start { .. }) => return Err(error),
            Err(error) => match spec.protocol {
                Some(protocol) => return Err(unusable(format!("it does not speak {protocol}: {error}"))),
                None => greet(program, Protocol::Ucci, spec.timeout)
                    .map_err(|error| unusable(format!("it speaks neither uci nor ucci: {error}")))?,
            },
        };
        if handshake.lacks_xiangqi() {
            return Err(unusable("xiangqi is not among the variants of this build".into()));
        }
        let setup = handshake.setup(&spec.options, spec.hash_mib)?;
        let files = files::inputs(program, &handshake, &setup.custom)?;
        process.synchronise(&setup.all_commands(), spec.timeout).map_err(|error| unusable(error.to_string()))?;
        Ok(Self {
            program: program.to_owned(),
            stamps: Stamps::take(program, files.values()),
            handshake,
            setup,
            files,
            timeout: spec.timeout,
            clears_by_restart: false,
            process: Some(process),
            journal: Vec::new(),
            pace: Pace::default(),
        })
    }

    /// Forgets all searches. The command goes out with the next one, which saves a round trip.
    pub fn clear(&mut self) {
        if self.clears_by_restart && !self.journal.is_empty() {
            self.process = None;
        }
        self.journal.clear();
    }

    /// Forgets all searches and the process too.
    pub fn restart(&mut self) {
        self.journal.clear();
        self.process = None;
    }

    /// Searches, and reads the transcript with `read`. If either fails, a new process gets one more try.
    pub fn search<T>(
        &mut self,
        request: Request,
        read: impl Fn(Transcript) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        let request = self.after_clearing(request);
        let answer = self.attempt(&request, &read).or_else(|_| self.attempt(&request, &read))?;
        self.journal.push(request);
        Ok(answer)
    }

    /// Searches from a cleared state, with no second try.
    pub fn search_once(&mut self, request: Request) -> Result<Transcript, EngineError> {
        self.clear();
        let request = self.after_clearing(request);
        let transcript = self.attempt(&request, &Ok)?;
        self.journal.push(request);
        Ok(transcript)
    }

    /// What the engine has to say about commands that need no answer.
    pub fn remarks_on(&mut self, commands: &str) -> Result<Vec<String>, EngineError> {
        let mut process = self.take_process()?;
        let remarks = process.synchronise(commands, self.timeout)?;
        self.process = Some(process);
        Ok(remarks)
    }

    fn after_clearing(&self, mut request: Request) -> Request {
        if self.journal.is_empty() {
            request.commands.insert_str(0, self.handshake.clear_command());
        }
        request
    }

    fn attempt<T>(
        &mut self,
        request: &Request,
        read: &impl Fn(Transcript) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        let mut process = self.take_process()?;
        let answer = read(self.pace.ask(&mut process, request)?)?;
        self.process = Some(process);
        Ok(answer)
    }

    /// The process, which is put back only after it behaved.
    fn take_process(&mut self) -> Result<Process, EngineError> {
        if let Some(process) = self.process.take() {
            return Ok(process);
        }
        let (mut process, _) = greet(&self.program, self.handshake.protocol, self.timeout)?;
        process.synchronise(&self.setup.all_commands(), self.timeout)?;
        self.stamps.check()?;
        for request in &self.journal {
            self.pace.ask(&mut process, request)?;
        }
        Ok(process)
    }
}

fn greet(program: &Path, protocol: Protocol, timeout: Duration) -> Result<(Process, Handshake), EngineError> {
    let (mut process, mut handshake) = (Process::spawn(program)?, Handshake::new(protocol));
    process.exchange(&format!("{protocol}\n"), Duration::ZERO, timeout, |line| handshake.hear(line))?;
    Ok((process, handshake))
}

/// The least time that the engine has taken for a node.
///
/// It prints a line for each depth, most of them early, and waking for each is the bulk of our CPU time. Sleeping
/// through the shortest time that a search can take saves those wake-ups and leaves the engine no less busy.
#[derive(Debug, Default)]
struct Pace(Option<Duration>);

impl Pace {
    const LONGEST_NAP: Duration = Duration::from_millis(10);

    fn ask(&mut self, process: &mut Process, request: &Request) -> Result<Transcript, EngineError> {
        let clamped = |nodes: u64| u32::try_from(nodes).unwrap_or(u32::MAX);
        let nap = self.0.unwrap_or_default().saturating_mul(clamped(request.least_nodes)).min(Self::LONGEST_NAP);
        let (started, mut transcript) = (Instant::now(), Transcript::default());
        process.exchange(&request.commands, nap, request.deadline, |line| transcript.hear(line))?;
        self.0 = self.0.into_iter().chain(started.elapsed().checked_div(clamped(transcript.nodes))).min();
        Ok(transcript)
    }
}
