//! Asks a teacher about positions from real games, from its own play and from random departures from both.

use std::fmt::Write;
use std::path::PathBuf;

use engine_adapters::{Engine, EngineSpec, Program, Query, Score};
use fastrand::Rng;
use xiangqi::{Move, Position, Side};

use crate::games::{PlayedGame, Source};
use crate::walk::{Step, Walk};

const POSITIONS_IN_SHARD: usize = 20_000;
const LONGEST_WALK: usize = 32;
/// The chance, at each ply, of staying with the real game.
const STAY: f32 = 0.85;
/// The chance, away from the real game, of a random move instead of the teacher's.
const STRAY: f32 = 0.2;
/// The chance that a random move may put a piece where it is attacked.
const RECKLESS: f32 = 0.15;
/// The score at which a walk ends.
const DECIDED: i32 = 900;
const MATE: i32 = 10_000;

/// Label positions with an engine. Each shard depends on its number alone, and finished shards are skipped
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The teacher: any UCI or UCCI engine [default: the built-in one]
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// The teacher's centipawns for odds of e to 1: 200 for Pikafish-HCE, 300 for the built-in engine
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(i32).range(1..))]
    scale: i32,
    /// The depth of each search
    #[arg(long, default_value_t = 6)]
    depth: u8,
    /// The most nodes of each search
    #[arg(long, default_value_t = 4000)]
    nodes: u64,
    /// The first shard; run one process for each core, on different shards
    #[arg(long, default_value_t = 0)]
    first: u64,
    /// How many shards of 20,000 positions to make
    #[arg(long)]
    shards: u64,
    /// The folder for the shards
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let games = args.source.load()?.training;
    let spec = EngineSpec::new(args.engine.clone().map_or(Program::Builtin, Program::External)).sized_for(args.nodes);
    let mut teacher = engine_adapters::launch(&spec)?;
    std::fs::create_dir_all(&args.out)?;
    for shard in args.first..args.first + args.shards {
        let path = args.out.join(format!("{shard:05}.walks"));
        if path.exists() {
            continue;
        }
        teacher.clear()?;
        let (mut rng, mut text, mut positions) = (Rng::with_seed(shard), String::new(), 0);
        while positions < POSITIONS_IN_SHARD {
            let walk = walk(&games[rng.usize(..games.len())], teacher.as_mut(), args, &mut rng)?;
            positions += walk.steps.len();
            writeln!(text, "{walk}")?;
        }
        crate::write_whole(&path, text.as_bytes())?;
        eprintln!("{}", path.display());
    }
    Ok(())
}

fn walk(real: &PlayedGame, teacher: &mut dyn Engine, args: &Args, rng: &mut Rng) -> anyhow::Result<Walk> {
    let start = rng.usize(..=real.game.moves().len());
    let mut walk = Walk { lead_in: real.game.prefix(start), steps: Vec::new() };
    let mut game = walk.lead_in.clone();
    let mut is_real = true;
    for ply in start..start + LONGEST_WALK {
        let reply = teacher.search(&Query { depth: Some(args.depth), ..Query::new(&game, ply, args.nodes) })?;
        let Some(best) = reply.best else { break };
        let centipawns = match reply.score {
            Score::Centipawns(value) => value * Step::SCALE / args.scale,
            Score::MateIn(_) => MATE,
            Score::MatedIn(_) => -MATE,
        };
        let result =
            real.result.filter(|_| is_real).map(|red| if game.end().turn() == Side::Red { red } else { 1.0 - red });
        let real_move = real.game.moves().get(ply).copied().filter(|_| is_real && rng.f32() < STAY);
        let played = real_move.unwrap_or_else(|| if rng.f32() < STRAY { random_move(game.end(), rng) } else { best });
        is_real = real_move.is_some();
        walk.steps.push(Step { played, centipawns, result, pv: reply.pv });
        game.push(played)?;
        // A repetition is scored by its history, which the network does not see.
        let repeats = game.positions().take(ply).any(|earlier| earlier.hash() == game.end().hash());
        if centipawns.abs() >= DECIDED || repeats {
            break;
        }
    }
    Ok(walk)
}

/// Most random moves give away a piece, and a lost position teaches little.
fn random_move(position: &Position, rng: &mut Rng) -> Move {
    let mut moves = position.legal_moves();
    rng.shuffle(&mut moves);
    let is_safe = |mv: &Move| position.attackers(!position.turn(), mv.to, position.occupancy()).is_empty();
    moves.iter().copied().find(is_safe).filter(|_| rng.f32() >= RECKLESS).unwrap_or(moves[0])
}
