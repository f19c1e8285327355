//! Writes distinct games of random legal moves as PGN, for benchmarks.
//!
//! `random_games COUNT [FIRST] [PLAYERS]` writes games number `FIRST` (default 0) onwards, between `PLAYERS` (default
//! 20,000) generated names. A game depends only on its number, so a later batch adds to an earlier one. As in real
//! archives, openings repeat and a name comes with or without its team.

use std::error::Error;
use std::io::{self, BufWriter, Write};

use fastrand::Rng;
use xiangqi::{Move, Position};

const TEAMS: [&str; 8] = ["北京", "上海", "广东", "江苏", "湖北", "河北", "浙江", "四川"];
const SURNAMES: &str = "赵钱孙李周吴郑王冯陈蒋沈韩杨朱许何吕张曹";
const GIVEN: &str = "甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳午未申酉戌亥松竹梅兰菊桃杏柏枫桐春夏秋冬";
const OPENINGS: u64 = 2_000;
const OPENING_PLIES: usize = 16;
const GAMES_A_DAY: u64 = 500;

fn main() -> Result<(), Box<dyn Error>> {
    let numbers = std::env::args().skip(1).map(|arg| arg.parse()).collect::<Result<Vec<u64>, _>>()?;
    let count = *numbers.first().ok_or("usage: random_games COUNT [FIRST] [PLAYERS]")?;
    let (first, players) = (numbers.get(1).copied().unwrap_or(0), numbers.get(2).copied().unwrap_or(20_000));
    let names = names();
    let names = names.get(..players as usize).filter(|names| names.len() > 1).ok_or("PLAYERS is from 2 to 25,920")?;
    let mut out = BufWriter::new(io::stdout().lock());
    (first..first + count).try_for_each(|number| write_game(&mut out, number, names))?;
    Ok(out.flush()?)
}

fn names() -> Vec<String> {
    let given = GIVEN.chars().flat_map(|a| GIVEN.chars().map(move |b| (a, b)));
    given.flat_map(|(a, b)| SURNAMES.chars().map(move |surname| String::from_iter([surname, a, b]))).collect()
}

fn write_game(out: &mut impl Write, number: u64, names: &[String]) -> io::Result<()> {
    let mut rng = Rng::with_seed(number);
    // Squaring makes some players and openings far more frequent than others.
    let mut skewed = |limit: usize| (rng.f64().powi(2) * limit as f64) as usize;
    let (red, opening) = (skewed(names.len()), skewed(OPENINGS as usize));
    let black = (red + 1 + skewed(names.len() - 1)) % names.len();
    let [red, black] =
        [red, black].map(|at| [if rng.bool() { TEAMS[at % TEAMS.len()] } else { "" }, &names[at]].concat());
    let (day, result) = (number / GAMES_A_DAY, ["1-0", "0-1", "1/2-1/2"][rng.usize(..3)]);
    let date = format!("{}.{:02}.{:02}", 2000 + day / 336, 1 + day / 28 % 12, 1 + day % 28);
    writeln!(out, "[Event \"Generated week {}\"]\n[Date \"{date}\"]\n[Red \"{red}\"]\n[Black \"{black}\"]", day / 7)?;
    writeln!(out, "[Result \"{result}\"]\n[Format \"ICCS\"]\n")?;
    let (mut position, mut book) = (Position::default(), Rng::with_seed(u64::MAX - opening as u64));
    for ply in 0..rng.usize(40..=130) {
        let Some(mv) = random_move(&position, if ply < OPENING_PLIES { &mut book } else { &mut rng }) else { break };
        position.play_unchecked(mv);
        if ply % 2 == 0 { write!(out, "{}. {mv} ", ply / 2 + 1) } else { write!(out, "{mv} ") }?;
    }
    writeln!(out, "{result}\n")
}

fn random_move(position: &Position, rng: &mut Rng) -> Option<Move> {
    rng.choice(position.legal_moves().iter()).copied()
}
