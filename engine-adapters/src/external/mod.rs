//! An engine in a process of its own.

mod files;
mod probe;
mod process;
mod root;
mod session;
mod watchdog;

use std::fmt::Write;
use std::path::Path;

use xiangqi::{Move, Position};

use self::root::Root;
use self::session::{Request, Session};
use crate::identity::portable_name;
use crate::protocol::dialect::Dialect;
use crate::protocol::search::Transcript;
use crate::{Capabilities, Engine, EngineError, EngineSpec, Identity, Protocol, Query, Reply, Score};

/// Some engines print no score at depth 1.
const SHALLOWEST: u8 = 2;
/// How many times the nodes grow with each ply, in engines that have no node limit.
const BRANCHING: u64 = 3;
/// How many plies of forced moves are followed in search of a score.
const LONGEST_FORCED_LINE: u8 = 16;
/// A search may take the timeout again for each so many nodes.
const NODES_PER_TIMEOUT: u64 = 100_000;
/// A search to a fixed depth may take this many times the expected nodes.
const DEPTH_SLACK: u64 = 30;

pub fn launch(program: &Path, spec: &EngineSpec) -> Result<(Box<dyn Engine>, Identity), EngineError> {
    let session = Session::open(program, spec)?;
    let (mut engine, answers) =
        probe::examine(session).map_err(|reason| EngineError::Unusable { program: program.to_owned(), reason })?;
    engine.isolate_searches = spec.isolate_searches;
    engine.capabilities.keeps_hash &= !spec.isolate_searches;
    let Session { handshake, setup, files, .. } = &engine.session;
    let mut options = setup.custom.clone();
    options.retain(|name, _| !files.contains_key(name));
    let name = portable_name(&handshake.name);
    let identity = Identity { name, protocol: Some(handshake.protocol), options, files: files.clone(), answers };
    Ok((Box::new(engine), identity))
}

/// When a search stops.
#[derive(Debug, Clone, Copy)]
struct Limit {
    nodes: Option<u64>,
    depth: Option<u8>,
    /// The most nodes that it is expected to take.
    work: u64,
}

impl Limit {
    fn depth(depth: u8) -> Self {
        Self { nodes: None, depth: Some(depth), work: 0 }
    }
}

/// What one search gave.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Answer {
    Scored(Reply),
    /// A move with no exact score, as after a tiny budget or for an only move.
    Unscored(Move),
    /// No move although there are some: the engine deems the game over.
    Declined,
}

struct External {
    session: Session,
    dialect: Dialect,
    capabilities: Capabilities,
    /// A depth, and the nodes that it took on a fixed middlegame.
    yardstick: (u8, u64),
    isolate_searches: bool,
}

impl Engine for External {
    fn capabilities(&self) -> Capabilities {
        self.capabilities
    }

    fn clear(&mut self) -> Result<(), EngineError> {
        self.session.clear();
        Ok(())
    }

    fn search(&mut self, query: &Query) -> Result<Reply, EngineError> {
        let root = Root::of(query.game, query.ply);
        if query.only.is_empty() || self.capabilities.restricts_root {
            let limit = self.limit(query.nodes, query.depth);
            return self.evaluate(&root, limit, query.only, LONGEST_FORCED_LINE);
        }
        let limit = self.limit(query.nodes / query.only.len() as u64, query.depth.map(|depth| depth.saturating_sub(1)));
        let (mut best, mut nodes) = (Reply::LOST, 0);
        for &mv in query.only {
            let reply = self.evaluate_move(&root, limit, mv, LONGEST_FORCED_LINE)?;
            nodes += reply.nodes;
            if reply.score.merit() > best.score.merit() {
                best = reply;
            }
        }
        Ok(Reply { nodes, ..best })
    }
}

impl External {
    fn limit(&self, nodes: u64, depth: Option<u8>) -> Limit {
        // To most engines a limit of 0 means none.
        let nodes = nodes.max(1);
        if self.capabilities.counts_nodes {
            return Limit { nodes: Some(nodes), depth: depth.map(|depth| depth.max(1)), work: nodes };
        }
        let depth = depth_for(nodes, self.yardstick).min(depth.unwrap_or(u8::MAX)).max(SHALLOWEST);
        Limit { work: nodes.saturating_mul(DEPTH_SLACK), ..Limit::depth(depth) }
    }

    /// Searches, and gets a score out of the engine even where it would rather give none.
    fn evaluate(&mut self, root: &Root, limit: Limit, only: &[Move], plies_left: u8) -> Result<Reply, EngineError> {
        let legal = root.position.legal_moves();
        // Engines disagree on what to answer in a finished position, and some never answer.
        let Some(&any_move) = only.first().or(legal.first()) else { return Ok(Reply::LOST) };
        // An engine that will not search one move alone gives an only move no real search either.
        if legal.len() == 1 && !self.capabilities.restricts_root && plies_left > 0 {
            return self.evaluate_move(root, limit, any_move, plies_left - 1);
        }
        let mut answer = self.ask(root, limit, only)?;
        if answer == Answer::Declined && !root.history.is_empty() {
            answer = self.ask(&Root::bare(root.position.clone()), limit, only)?;
        }
        // A tiny node limit can end the search before its first score.
        if matches!(answer, Answer::Unscored(_)) && limit.nodes.is_some() {
            answer = self.ask(root, Limit::depth(SHALLOWEST), only)?;
        }
        match answer {
            Answer::Scored(reply) => Ok(reply),
            Answer::Unscored(mv) if plies_left > 0 => self.evaluate_move(root, limit, mv, plies_left - 1),
            Answer::Unscored(_) => Err(EngineError::NoScore { fen: root.position.to_string() }),
            Answer::Declined => {
                Ok(Reply { best: Some(any_move), score: Score::Centipawns(0), depth: 0, nodes: 0, pv: vec![any_move] })
            }
        }
    }

    /// The value of one move, from a search of the position after it.
    fn evaluate_move(&mut self, root: &Root, limit: Limit, mv: Move, plies_left: u8) -> Result<Reply, EngineError> {
        let Reply { score, depth, nodes, mut pv, .. } = self.evaluate(&root.after(mv), limit, &[], plies_left)?;
        pv.insert(0, mv);
        Ok(Reply { best: Some(mv), score: score.for_previous_mover(), depth: depth.saturating_add(1), nodes, pv })
    }

    /// One search, with the answer checked.
    fn ask(&mut self, root: &Root, limit: Limit, only: &[Move]) -> Result<Answer, EngineError> {
        if self.isolate_searches {
            self.session.clear();
        }
        let (request, dialect) = (self.request(root, limit, only), self.dialect);
        self.session.search(request, |transcript| read_answer(transcript, &dialect, &root.position, only))
    }

    fn request(&self, root: &Root, limit: Limit, only: &[Move]) -> Request {
        let mut commands = String::with_capacity(256);
        self.dialect.write_position(&mut commands, &root.base, &root.history);
        if !only.is_empty() && self.dialect.protocol == Protocol::Ucci {
            let mut banned = root.position.legal_moves();
            banned.retain(|mv| !only.contains(mv));
            if !banned.is_empty() {
                self.dialect.write_moves(&mut commands, "banmoves", banned.into_iter());
                commands.push('\n');
            }
        }
        commands.push_str("go");
        // Nodes come first, for the engines that read only one limit.
        for (keyword, value) in [("nodes", limit.nodes), ("depth", limit.depth.map(u64::from))] {
            if let Some(value) = value {
                write!(commands, " {keyword} {value}").expect("a string takes any text");
            }
        }
        if !only.is_empty() && self.dialect.protocol == Protocol::Uci {
            self.dialect.write_moves(&mut commands, " searchmoves", only.iter().copied());
        }
        commands.push('\n');
        let timeouts = u32::try_from(1 + limit.work / NODES_PER_TIMEOUT).unwrap_or(u32::MAX);
        let least_nodes = limit.nodes.map_or(0, |nodes| if limit.depth.is_some() { nodes / 3 } else { nodes });
        Request { commands, deadline: self.session.timeout.saturating_mul(timeouts), least_nodes }
    }
}

fn read_answer(
    heard: Transcript,
    dialect: &Dialect,
    position: &Position,
    only: &[Move],
) -> Result<Answer, EngineError> {
    let score = heard.latest_score();
    let Some(answer) = heard.best else { return Ok(Answer::Declined) };
    let allowed = |mv: &Move| position.is_legal(*mv) && (only.is_empty() || only.contains(mv));
    let Some(best) = dialect.read_move(&answer).filter(allowed) else {
        return Err(EngineError::IllegalMove { answer, fen: position.to_string() });
    };
    let Some(score) = score else { return Ok(Answer::Unscored(best)) };
    let mut cursor = position.clone();
    let legal = |text| dialect.read_move(text).filter(|&mv| cursor.try_play(mv).is_ok());
    let mut pv: Vec<_> = heard.pv.split_ascii_whitespace().map_while(legal).collect();
    // An unfinished iteration may have found a better move than the last exact line.
    if pv.first() != Some(&best) {
        pv = vec![best];
    }
    let score = dialect.read_score(score);
    Ok(Answer::Scored(Reply { best: Some(best), score, depth: heard.depth, nodes: heard.nodes, pv }))
}

/// The depth that takes about this many nodes. Whole numbers keep it the same on every machine.
fn depth_for(nodes: u64, (depth, depth_nodes): (u8, u64)) -> u8 {
    let plies = |nodes: u64| nodes.max(1).ilog(BRANCHING) as u8;
    if nodes >= depth_nodes {
        depth + plies((nodes / depth_nodes).saturating_mul(2))
    } else {
        depth.saturating_sub(plies(2 * depth_nodes / nodes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn depth_grows_by_one_for_three_times_the_nodes() {
        let depths = [1, 1_000, 3_000, 9_000, 27_000, 90_000].map(|nodes| depth_for(nodes, (5, 9_000)));
        assert_eq!(depths, [0, 3, 4, 5, 6, 7]);
    }

    #[test]
    fn a_line_is_cut_at_its_first_illegal_move_and_an_illegal_answer_is_refused() {
        let read = |best: &str, pv: &str| {
            let (best, score, pv) = (Some(best.into()), Some(Score::Centipawns(5)), pv.into());
            let heard = Transcript { best, score, pv, ..Transcript::default() };
            match read_answer(heard, &Dialect::standard(Protocol::Uci), &Position::default(), &[]) {
                Ok(Answer::Scored(reply)) => format!("{:?}", reply.pv),
                other => format!("{other:?}"),
            }
        };
        assert_eq!(read("h2e2", "h2e2 h9g7 a0a5 b9c7"), "[h2e2, h9g7]");
        assert_eq!(read("b2e2", "h2e2 h9g7"), "[b2e2]");
        assert!(read("a0a5", "a0a5").starts_with("Err(IllegalMove"));
    }
}
