//! Learns an engine's habits by asking it. Neither its name nor its protocol tells them.

use xiangqi::{Move, Position};

use super::root::Root;
use super::session::{Request, Session};
use super::{Answer, BRANCHING, External, Limit, SHALLOWEST, read_answer};
use crate::identity::{ENDGAMES, MIDDLEGAME, describe, probe_position};
use crate::protocol::dialect::Dialect;
use crate::{Capabilities, EngineError, Reply, Score};

/// Black mates in one with the horse. No Black move makes sense on a chess board or with Red to move.
const MATE_IN_ONE: &str = "2bakab2/9/9/9/3r5/9/5n3/9/4A4/1NB1KAB2 b - - 0 1";
/// A move in the middlegame that gives the chariot away, so that no engine chooses it freely.
const BLUNDER: &str = "g6h6";

/// The middlegame is deepened until it takes this many nodes, enough to see a node limit bite.
const YARDSTICK_NODES: u64 = 8_000;
const DEEPEST_PROBE: u8 = 12;
/// The nodes of one ply, for an engine that reports none.
const FIRST_PLY_NODES: u64 = 100;
/// A plain score of at least this much for a mate in one is the engine's way to say mate.
const LOWEST_MATE_VALUE: i32 = 5_000;

/// The engine with its habits filled in, and its answers as text; or why it cannot be used.
pub fn examine(session: Session) -> Result<(External, String), String> {
    let mut engine = External {
        dialect: Dialect::standard(session.handshake.protocol),
        session,
        capabilities: Capabilities {
            restricts_root: false,
            counts_nodes: false,
            keeps_hash: false,
            is_steady_when_cleared: false,
        },
        yardstick: (SHALLOWEST, 1),
        isolate_searches: false,
    };
    learn_ranks(&mut engine)?;
    learn_letters(&mut engine)?;
    let answers = learn_searching(&mut engine)?;
    Ok((engine, answers))
}

fn root(fen: &str) -> Root {
    Root::bare(probe_position(fen))
}

/// No first move is legal under both numberings.
fn learn_ranks(engine: &mut External) -> Result<(), String> {
    let search = |session: &mut Session| {
        let commands = format!("position startpos\ngo depth {SHALLOWEST}\n");
        session.search_once(Request { commands, deadline: session.timeout, least_nodes: 0 })
    };
    let transcript = match search(&mut engine.session) {
        // SjaakII under UCCI crashes at its first search after any change of the hash size.
        Err(crash @ EngineError::Stopped { .. }) => search(&mut engine.session).or_else(|_| {
            engine.session.setup.hash_command.clear();
            search(&mut engine.session).map_err(|_| crash)
        }),
        outcome => outcome,
    };
    let transcript = transcript.map_err(|error| error.to_string())?;
    let best = transcript.best.ok_or("it finds no move in the start position")?;
    let mut dialects = [0, 1].map(|first_rank| Dialect { first_rank, ..engine.dialect }).into_iter();
    engine.dialect = dialects
        .find(|dialect| dialect.read_move(&best).is_some_and(|mv| Position::default().is_legal(mv)))
        .ok_or(format!("its first move, {best:?}, is not a xiangqi move"))?;
    Ok(())
}

fn learn_letters(engine: &mut External) -> Result<(), String> {
    try_letters(engine).or_else(|reason| {
        engine.session.restart();
        engine.dialect.english_letters = true;
        try_letters(engine).map_err(|_| reason)
    })
}

/// Checks that the engine reads our FEN, and learns how it scores a mate.
fn try_letters(engine: &mut External) -> Result<(), String> {
    let root = root(MATE_IN_ONE);
    let mut command = String::new();
    engine.dialect.write_position(&mut command, &root.base, &[]);
    // An engine that complains may never answer a search, and waiting for that would take the whole timeout.
    let remarks = engine.session.remarks_on(&command).map_err(|error| error.to_string())?;
    if let Some(complaint) = remarks.iter().find(|remark| remark.to_ascii_lowercase().starts_with("error")) {
        return Err(format!("it cannot read a xiangqi position: {complaint}"));
    }
    engine.session.clear();
    let answer = engine.ask(&root, Limit::depth(SHALLOWEST + 1), &[]).map_err(|error| error.to_string())?;
    if let Answer::Scored(Reply { score: Score::Centipawns(value @ LOWEST_MATE_VALUE..), .. }) = answer {
        engine.dialect.mate_value = Some(value + 1);
    }
    Ok(())
}

fn learn_searching(engine: &mut External) -> Result<String, String> {
    let middlegame = root(MIDDLEGAME);
    let (mut depth, mut deep) = (SHALLOWEST, Reply::LOST);
    for probe_depth in SHALLOWEST..=DEEPEST_PROBE {
        (depth, deep) = (probe_depth, afresh(engine, &middlegame, Limit::depth(probe_depth))?);
        let nodes = if deep.nodes > 0 { deep.nodes } else { FIRST_PLY_NODES * BRANCHING.pow(depth.into()) };
        engine.yardstick = (depth, nodes);
        if nodes >= YARDSTICK_NODES {
            break;
        }
    }
    let repeated = scored(engine, &middlegame, Limit::depth(depth))?;
    engine.capabilities.keeps_hash = repeated != deep;
    if afresh(engine, &middlegame, Limit::depth(depth))? != deep {
        engine.session.clears_by_restart = true;
        deep = afresh(engine, &middlegame, Limit::depth(depth))?;
        if afresh(engine, &middlegame, Limit::depth(depth))? != deep {
            return Err("it answers the same search differently each time, so nobody could repeat its analysis; \
                switch off its randomness, book or extra threads with --option"
                .into());
        }
    }

    // The depth ends the search of an engine that ignores the node limit.
    let limited = Limit { nodes: Some((engine.yardstick.1 / 16).max(1)), ..Limit::depth(depth) };
    let limited = afresh(engine, &middlegame, limited)?;
    engine.capabilities.counts_nodes = limited.nodes < deep.nodes || limited.depth < deep.depth;
    engine.capabilities.restricts_root = restricts_root(engine, &middlegame).map_err(|error| error.to_string())?;

    let mut replies = vec![deep, limited];
    for fen in ENDGAMES {
        let limit = engine.limit(YARDSTICK_NODES / 4, None);
        replies.push(afresh(engine, &root(fen), limit)?);
    }
    engine.session.clear();
    Ok(describe(engine.capabilities, &replies))
}

/// An engine that stops at once when only one move is left gives that move no real search, which is of no use.
fn restricts_root(engine: &mut External, root: &Root) -> Result<bool, EngineError> {
    const DEPTH: u8 = 4;
    let only: [Move; 1] = [BLUNDER.parse().expect("the probe is a move")];
    let (request, dialect) = (engine.request(root, Limit::depth(DEPTH), &only), engine.dialect);
    engine.session.clear();
    engine.session.search(request, |transcript| {
        let answer = read_answer(transcript, &dialect, &root.position, &only);
        Ok(matches!(answer, Ok(Answer::Scored(Reply { depth: DEPTH.., .. }))))
    })
}

fn afresh(engine: &mut External, root: &Root, limit: Limit) -> Result<Reply, String> {
    engine.session.clear();
    scored(engine, root, limit)
}

fn scored(engine: &mut External, root: &Root, limit: Limit) -> Result<Reply, String> {
    engine.evaluate(root, limit, &[], 1).map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_probes_are_what_they_claim() {
        let mate = root(MATE_IN_ONE);
        let mates = |mv: &Move| mate.after(*mv).position.legal_moves().is_empty();
        assert_eq!(
            mate.position.legal_moves().into_iter().filter(mates).collect::<Vec<_>>(),
            ["f3g1".parse().unwrap()]
        );
        assert!(root(MIDDLEGAME).position.is_legal(BLUNDER.parse().unwrap()));
        assert!(ENDGAMES.iter().all(|fen| !root(fen).position.legal_moves().is_empty()));
    }
}
