//! How an engine behaves, in terms that are the same on every machine.

use std::collections::BTreeMap;
use std::path::PathBuf;

use xiangqi::{Move, Position};

use crate::{Capabilities, Protocol, Reply};

/// An ordinary position with most pieces still on the board.
pub(crate) const MIDDLEGAME: &str = "r1bakab2/9/1cn3nc1/p1p1p1R1p/6p2/2P4r1/P3P1P1P/1CN1C1N2/9/R1BAKAB2 w - - 0 1";
/// Endings, where versions of an engine differ in knowledge.
pub(crate) const ENDGAMES: [&str; 2] =
    ["3ak1b2/4a4/4b4/p3n3p/2p6/6P2/P3N3P/4BC3/4A4/2BAK4 b - - 0 1", "4ka3/4a4/4b4/9/2r6/6R2/4P4/4B4/9/3K5 w - - 0 1"];

/// What tells one engine from another.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Identity {
    /// Its name and version, without the words that name a CPU.
    pub name: String,
    /// The protocol that it speaks; `None` in process.
    pub protocol: Option<Protocol>,
    /// The user's options as the engine spells them, less those that restate what would be used anyway or name a file.
    pub options: BTreeMap<String, String>,
    /// The network and other files that it reads, by option. Their contents matter, their paths do not.
    pub files: BTreeMap<String, PathBuf>,
    /// Its answers to fixed probes.
    pub answers: String,
}

pub(crate) fn probe_position(fen: &str) -> Position {
    fen.parse().expect("the probes are valid positions")
}

/// The text of [`Identity::answers`]. Stored profiles hold a digest of it, so its form must not change.
pub(crate) fn describe(capabilities: Capabilities, replies: &[Reply]) -> String {
    let Capabilities { restricts_root, counts_nodes, keeps_hash, .. } = capabilities;
    let answers = replies.iter().map(|Reply { score, depth, nodes, pv, .. }| {
        let (kind, value) = score.merit();
        format!("; {kind} {value} {depth} {nodes} {}", pv.iter().map(Move::to_string).collect::<String>())
    });
    format!("{restricts_root} {counts_nodes} {keeps_hash}{}", answers.collect::<String>())
}

const CPU_WORDS: [&str; 15] = [
    "avx", "bmi", "sse", "ssse", "popcnt", "pext", "vnni", "neon", "dotprod", "x86", "x64", "arm", "aarch", "i386",
    "i686",
];

/// An engine's name without the words that differ between builds for different CPUs.
pub(crate) fn portable_name(name: &str) -> String {
    let names_cpu = |word: &&str| {
        let word = word.trim_matches(['(', ')', '[', ']']).to_ascii_lowercase();
        word == "64" || CPU_WORDS.iter().any(|cpu| word.starts_with(cpu))
    };
    let mut words = name.split_whitespace();
    words.next().into_iter().chain(words.filter(|word| !names_cpu(word))).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::portable_name;

    #[test]
    fn builds_for_different_cpus_have_one_name() {
        assert_eq!(portable_name("Fairy-Stockfish 11.1 LB 64 BMI2"), "Fairy-Stockfish 11.1 LB");
        assert_eq!(portable_name("Sjaak II 1.4.1 (x86_64)"), portable_name("Sjaak II 1.4.1 (aarch64)"));
        assert_eq!(portable_name("Armada 2 avx512"), "Armada 2");
    }
}
