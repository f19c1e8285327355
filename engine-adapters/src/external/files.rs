//! The files that an engine is made of: its program and its network.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::EngineError;
use crate::protocol::options::{Handshake, folded};

const NETWORK_OPTION: &str = "EvalFile";

/// The file that a path names, or that a bare name finds on `PATH`.
fn locate(program: &Path) -> Option<PathBuf> {
    if program.components().count() > 1 {
        return Some(program.to_owned());
    }
    std::env::split_paths(&std::env::var_os("PATH")?).map(|folder| folder.join(program)).find(|path| path.is_file())
}

/// The files that the engine will read, by option: its network, and any other file that the user's options name.
pub fn inputs(
    program: &Path,
    handshake: &Handshake,
    custom: &BTreeMap<String, String>,
) -> Result<BTreeMap<String, PathBuf>, EngineError> {
    let find = |value: &str| {
        let beside_program = locate(program).map(|program| program.with_file_name(value));
        [Some(PathBuf::from(value)), beside_program].into_iter().flatten().find(|path| path.is_file())
    };
    let is_input =
        |name: &str| handshake.option(name).is_some_and(|o| o.kind == "string") && !folded(name).contains("logfile");
    let mut files: BTreeMap<_, _> = custom
        .iter()
        .filter(|(name, _)| is_input(name))
        .filter_map(|(name, value)| Some((name.clone(), find(value)?)))
        .collect();
    let Some(option) = handshake.option(NETWORK_OPTION) else { return Ok(files) };
    let refuse = |problem: String| Err(EngineError::Option { name: option.name.clone(), problem });
    let is_for_xiangqi =
        |path: &Path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("xiangqi"));
    // In both refused cases Fairy-Stockfish would use its classical evaluation without a word.
    match (custom.get(&option.name), files.get(&option.name)) {
        (Some(value), None) => return refuse(format!("there is no file {value}")),
        (_, Some(path)) if handshake.name.starts_with("Fairy-Stockfish") && !is_for_xiangqi(path) => {
            return refuse("Fairy-Stockfish ignores a network unless its file name starts with xiangqi".into());
        }
        (Some(_), Some(_)) => {}
        (None, _) => files.extend(find(&option.default).map(|path| (option.name.clone(), path))),
    }
    Ok(files)
}

/// The sizes and times of an engine's files, to notice that a new process would be another engine.
#[derive(Debug, Default)]
pub struct Stamps(Vec<(PathBuf, Option<(u64, SystemTime)>)>);

impl Stamps {
    pub fn take<'a>(program: &Path, inputs: impl Iterator<Item = &'a PathBuf>) -> Self {
        Self(locate(program).into_iter().chain(inputs.cloned()).map(|path| (path.clone(), stamp(&path))).collect())
    }

    pub fn check(&self) -> Result<(), EngineError> {
        let changed = self.0.iter().find(|(path, earlier)| stamp(path) != *earlier);
        changed.map_or(Ok(()), |(path, _)| Err(EngineError::Replaced(path.clone())))
    }
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
