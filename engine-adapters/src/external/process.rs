//! One engine process: its pipes, its deadlines and its end.

use std::collections::VecDeque;
use std::io;
use std::path::Path;
use std::process::Stdio;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::watchdog::Watchdog;
use crate::EngineError;
use crate::protocol::search::Heard;

/// Longer lines are read in pieces, so that junk cannot fill the memory.
const LONGEST_LINE: u64 = 64 * 1024;
/// How long a process that closed its pipes gets to exit and to finish its last words.
const EXIT_GRACE: Duration = Duration::from_secs(1);

/// The last few lines that were no part of the protocol.
#[derive(Debug, Default, Clone)]
struct Remarks(Arc<Mutex<VecDeque<String>>>);

impl Remarks {
    const LINES: usize = 6;
    const CHARACTERS: usize = 240;

    fn add(&self, line: &str) {
        let mut lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if line.is_empty() {
            return;
        }
        if lines.len() == Self::LINES {
            lines.pop_front();
        }
        let line = line.strip_prefix("info string ").unwrap_or(line);
        lines.push_back(line.chars().filter(|c| !c.is_control()).take(Self::CHARACTERS).collect());
    }

    fn take(&self) -> Vec<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).drain(..).collect()
    }
}

/// A stream's lines. Engines print banners in any encoding, and only ASCII matters to us.
struct Lines<R> {
    reader: BufReader<R>,
    buffer: Vec<u8>,
}

impl<R: AsyncRead + Unpin> Lines<R> {
    fn new(stream: R) -> Self {
        Self { reader: BufReader::new(stream), buffer: Vec::new() }
    }

    /// Gives lines to `hear` until it returns true. Returns false at the end of the stream.
    async fn until(&mut self, mut hear: impl FnMut(&str) -> bool) -> bool {
        loop {
            self.buffer.clear();
            match (&mut self.reader).take(LONGEST_LINE).read_until(b'\n', &mut self.buffer).await {
                Ok(0) | Err(_) => return false,
                Ok(_) if hear(String::from_utf8_lossy(self.buffer.trim_ascii()).as_ref()) => return true,
                Ok(_) => {}
            }
        }
    }
}

/// A running engine, which is killed when this is dropped.
pub struct Process {
    child: Child,
    stdin: ChildStdin,
    stdout: Lines<ChildStdout>,
    stderr_drain: Option<JoinHandle<bool>>,
    remarks: Remarks,
    _watchdog: Watchdog,
    runtime: Runtime,
}

impl Process {
    pub fn spawn(program: &Path) -> Result<Self, EngineError> {
        Self::try_spawn(program).map_err(|cause| EngineError::Start { program: program.to_owned(), cause })
    }

    fn try_spawn(program: &Path) -> io::Result<Self> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let mut command = Command::new(program);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let watchdog = Watchdog::guard(&mut command)?;
        let mut child = runtime.block_on(async { command.spawn() })?;
        let (Some(stdin), Some(stdout), Some(stderr)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three streams are piped");
        };
        let remarks = Remarks::default();
        let complaints = remarks.clone();
        let stderr_drain = Some(runtime.spawn(async move {
            let keep = |line: &str| {
                complaints.add(line);
                false
            };
            Lines::new(stderr).until(keep).await
        }));
        Ok(Self { child, stdin, stdout: Lines::new(stdout), stderr_drain, remarks, _watchdog: watchdog, runtime })
    }

    /// Sends commands in one write, and gives each line to `hear` until that reports the end. Nothing is read for the
    /// first `nap`, so that the lines of that time cost one wake-up together.
    pub fn exchange(
        &mut self,
        commands: &str,
        nap: Duration,
        deadline: Duration,
        mut hear: impl FnMut(&str) -> Heard,
    ) -> Result<(), EngineError> {
        let Self { child, stdin, stdout, stderr_drain, remarks, runtime, .. } = self;
        runtime.block_on(async {
            let dialogue = async {
                // After a failed write the engine's last words are still there to be read.
                let _ = stdin.write_all(commands.as_bytes()).await;
                // This runtime has nothing else to do, and its own timer is too coarse.
                std::thread::sleep(nap);
                let is_last = |line: &str| {
                    let heard = hear(line);
                    if heard == Heard::Remark {
                        remarks.add(line);
                    }
                    heard == Heard::End
                };
                stdout.until(is_last).await
            };
            match timeout(deadline, dialogue).await {
                Ok(true) => Ok(()),
                Ok(false) => {
                    let status = match timeout(EXIT_GRACE, child.wait()).await {
                        Ok(Ok(status)) => status.to_string(),
                        _ => "it closed its output".to_owned(),
                    };
                    if let Some(drain) = stderr_drain.take() {
                        let _ = timeout(EXIT_GRACE, drain).await;
                    }
                    Err(EngineError::Stopped { status, said: remarks.take() })
                }
                Err(_) => Err(EngineError::Stalled { deadline, said: remarks.take() }),
            }
        })
    }

    /// Sends commands and waits until the engine has dealt with them. Returns what it had to say about them.
    pub fn synchronise(&mut self, commands: &str, deadline: Duration) -> Result<Vec<String>, EngineError> {
        self.remarks.take();
        let hear = |line: &str| if line == "readyok" { Heard::End } else { Heard::Remark };
        self.exchange(&format!("{commands}isready\n"), Duration::ZERO, deadline, hear)?;
        // A complaint on standard error is in its pipe by now. The sleep lets the runtime see that, and the yield
        // lets the drain read it.
        self.runtime.block_on(async {
            tokio::time::sleep(Duration::from_millis(1)).await;
            tokio::task::yield_now().await;
        });
        Ok(self.remarks.take())
    }
}

impl Drop for Process {
    /// An engine has nothing to save, and not all of them honour `quit` or the end of their input.
    fn drop(&mut self) {
        let _ = self.runtime.block_on(self.child.kill());
    }
}
