//! Reads many sources in parallel and hands their games over in order.
//!
//! One thread reads and unpacks. Small files are parsed on the thread pool whole; a large one is split into drafts as
//! it streams by, and the pool replays those. Only a few batches are under way at a time, so memory stays flat.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use encoding_rs::Encoding;

use super::archive::{self, Member, Unpacked};
use super::{Draft, Record, Reject, Source, read_drafts};

/// About how much input goes to the pool at once.
const BATCH_BYTES: usize = 256 << 10;
/// What a task weighs before its content, so that batches of tiny ones stay small.
const TASK_BYTES: usize = 1 << 10;

/// One finding of [`read_sources`].
#[derive(Debug)]
pub struct Item {
    /// The index of its source.
    pub source: usize,
    /// The path of its file inside an archive.
    pub member: Member,
    /// What was found.
    pub content: Content,
}

/// What a file turned out to hold.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "most items are games")]
pub enum Content {
    /// One record.
    Game {
        /// Its place in its file, from 1.
        number: u32,
        /// The record, or why it cannot be used.
        outcome: Result<Record, Reject>,
    },
    /// The file, or the rest of it, cannot be used.
    Damaged(Reject),
    /// The file is not a game file.
    Skipped,
    /// The source could not be opened or read to its end, which says nothing about its content.
    Unreadable(io::Error),
    /// The last item of every source.
    End,
}

/// Gives `sink` everything in `sources`, in order and on the calling thread, until it fails.
///
/// Without an `encoding`, each file's own is detected.
pub fn read_sources<E>(
    sources: &[Source],
    encoding: Option<&'static Encoding>,
    sink: impl FnMut(Item) -> Result<(), E>,
) -> Result<(), E> {
    let (sender, batches) = mpsc::sync_channel(2 * rayon::current_num_threads());
    thread::scope(|scope| {
        // This fails only when the sink has, and that error is the one to report.
        scope.spawn(move || dispatch(sources, encoding, sender).ok());
        batches.into_iter().flat_map(|batch| batch.recv().expect("a batch always answers")).try_for_each(sink)
    })
}

/// Every record in one file or archive, or in standard input for `-`.
pub fn read_path(path: &Path, encoding: Option<&'static Encoding>) -> io::Result<Vec<Result<Record, Reject>>> {
    let mut outcomes = Vec::new();
    read_sources(&[Source { path: path.to_owned(), stamp: None }], encoding, |item| keep(item.content, &mut outcomes))?;
    Ok(outcomes)
}

/// Every record in a file or archive that is already in memory.
pub fn read_bytes(bytes: &[u8], encoding: Option<&'static Encoding>) -> io::Result<Vec<Result<Record, Reject>>> {
    let mut contents = Vec::new();
    plan(bytes, None, encoding, &mut |_, task| {
        task.run(encoding, &mut |content| contents.push(content));
        Ok(())
    })?;
    let mut outcomes = Vec::new();
    contents.into_iter().try_for_each(|content| keep(content, &mut outcomes))?;
    Ok(outcomes)
}

fn keep(content: Content, outcomes: &mut Vec<Result<Record, Reject>>) -> io::Result<()> {
    match content {
        Content::Game { outcome, .. } => outcomes.push(outcome),
        Content::Damaged(reject) => outcomes.push(Err(reject)),
        Content::Unreadable(error) => return Err(error),
        Content::Skipped | Content::End => {}
    }
    Ok(())
}

/// Work for the pool.
enum Task {
    Parse(Vec<u8>),
    Replay(u32, Result<Draft, Reject>),
    Pass(Content),
}

impl Task {
    fn weight(&self) -> usize {
        TASK_BYTES
            + match self {
                Self::Parse(bytes) => bytes.len(),
                Self::Replay(_, Ok(draft)) => draft.spelled_moves().len(),
                _ => 0,
            }
    }

    fn run(self, encoding: Option<&'static Encoding>, emit: &mut dyn FnMut(Content)) {
        match self {
            Self::Parse(bytes) => split(&mut bytes.as_slice(), encoding, &mut |task| {
                task.run(encoding, emit);
                Ok(())
            })
            .expect("reading from memory cannot fail"),
            Self::Replay(number, draft) => emit(Content::Game { number, outcome: draft.and_then(Draft::replay) }),
            Self::Pass(content) => emit(content),
        }
    }
}

type Schedule<'a> = &'a mut dyn FnMut(&Member, Task) -> io::Result<()>;

fn dispatch(sources: &[Source], encoding: Option<&'static Encoding>, sender: Batches) -> io::Result<()> {
    let mut batch = Batch { tasks: Vec::new(), weight: 0, encoding, sender };
    for (index, source) in sources.iter().enumerate() {
        let schedule: Schedule = &mut |member, task| batch.push(index, member, task);
        let outcome = if source.is_stdin() {
            plan(io::stdin().lock(), None, encoding, schedule)
        } else {
            File::open(&source.path).and_then(|file| plan(&file, source.stamp.and(Some(&file)), encoding, schedule))
        };
        if let Err(error) = outcome {
            batch.push(index, &None, Task::Pass(Content::Unreadable(error)))?;
            batch.send()?;
        }
        batch.push(index, &None, Task::Pass(Content::End))?;
    }
    batch.send()
}

/// Turns one source into tasks.
fn plan(
    input: impl Read,
    file: Option<&File>,
    encoding: Option<&'static Encoding>,
    schedule: Schedule,
) -> io::Result<()> {
    let outcome = archive::unpack(input, file, &mut |member, unpacked| match unpacked {
        Unpacked::Small(bytes) => schedule(member, Task::Parse(bytes)),
        Unpacked::Large(input) => split(input, encoding, &mut |task| schedule(member, task)),
        Unpacked::Document => schedule(member, Task::Pass(Content::Skipped)),
        Unpacked::Refused(reject) => schedule(member, Task::Pass(Content::Damaged(reject))),
    });
    match outcome {
        Err(error) if archive::is_damage(&error) => {
            schedule(&None, Task::Pass(Content::Damaged(archive::damaged(&error))))
        }
        outcome => outcome,
    }
}

/// Turns one unpacked file into a task for each of its records.
fn split(
    input: &mut dyn Read,
    encoding: Option<&'static Encoding>,
    schedule: &mut dyn FnMut(Task) -> io::Result<()>,
) -> io::Result<()> {
    let mut number = 0_u32;
    let verdict = read_drafts(input, encoding, &mut |draft| {
        number = number.saturating_add(1);
        schedule(Task::Replay(number, draft))
    })?;
    match verdict {
        Err(reject) => schedule(Task::Pass(Content::Damaged(reject))),
        Ok(()) if number == 0 => schedule(Task::Pass(Content::Skipped)),
        Ok(()) => Ok(()),
    }
}

/// Each batch is announced, in order, by the channel on which its items will come.
type Batches = SyncSender<Receiver<Vec<Item>>>;

struct Batch {
    tasks: Vec<(usize, Member, Task)>,
    weight: usize,
    encoding: Option<&'static Encoding>,
    sender: Batches,
}

impl Batch {
    fn push(&mut self, source: usize, member: &Member, task: Task) -> io::Result<()> {
        self.weight += task.weight();
        self.tasks.push((source, member.clone(), task));
        if self.weight < BATCH_BYTES { Ok(()) } else { self.send() }
    }

    /// Fails when nobody is listening any more.
    fn send(&mut self) -> io::Result<()> {
        let (answer, receiver) = mpsc::sync_channel(1);
        self.sender.send(receiver).map_err(|_| io::ErrorKind::BrokenPipe)?;
        let (tasks, encoding) = (std::mem::take(&mut self.tasks), self.encoding);
        self.weight = 0;
        rayon::spawn(move || {
            let mut items = Vec::with_capacity(tasks.len());
            for (source, member, task) in tasks {
                task.run(encoding, &mut |content| items.push(Item { source, member: member.clone(), content }));
            }
            answer.send(items).ok();
        });
        Ok(())
    }
}
