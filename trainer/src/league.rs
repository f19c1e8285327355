//! The demo league: round robins between bots of known strength and style.

use std::fmt::Write;
use std::path::PathBuf;

use engine::{Limits, Searcher};
use fastrand::Rng;
use xiangqi::{Game, Move, Position};

use crate::games::PlayedGame;
use crate::referee::{self, Choice, Patience};

const BOTS: usize = 12;
const EVENTS: usize = 14;
const FIRST_YEAR: usize = 2024;
const MONTHS_APART: usize = 2;
const START_RATING: u32 = 2520;
const NODES: u64 = 400;
/// What a bot gives up, in centipawns, to play in its style.
const PRICE_OF_STYLE: i32 = 25;
/// The plies in which every bot varies its play.
const OPENING_PLIES: usize = 8;
const PATIENCE: Patience = Patience { decisive: 1300, level: 30, level_plies: 14, earliest_draw: 70 };

/// Play the demo league and write its games, results and roster
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder to write to
    #[arg(long, value_name = "DIR", default_value = "datasets")]
    out: PathBuf,
}

#[derive(Clone, Copy)]
enum Style {
    Bold,
    Plain,
    Wary,
}

/// Bot 0 is the strongest.
#[derive(Clone, Copy)]
struct Bot(usize);

impl Bot {
    fn style(self) -> Style {
        [Style::Plain, Style::Bold, Style::Wary][self.0 % 3]
    }

    fn name(self) -> String {
        let style = match self.style() {
            Style::Bold => "Bold",
            Style::Plain => "Plain",
            Style::Wary => "Wary",
        };
        format!("{style} Bot {:02}", self.0 + 1)
    }

    /// The chance of overlooking half of the moves.
    fn carelessness(self) -> f32 {
        0.02 + 0.06 * self.0 as f32
    }

    fn likes(self, position: &Position, mv: Move) -> bool {
        let attacks = mv.to.is_across_river(position.turn());
        match self.style() {
            Style::Bold => attacks && position.role_at(mv.to).is_none(),
            Style::Plain => false,
            Style::Wary => !attacks,
        }
    }

    fn choose(self, searcher: &mut Searcher, game: &Game, rng: &mut Rng) -> Option<Choice> {
        let mut among = |only: Vec<Move>| searcher.search(game, &Limits { only, ..Limits::nodes(NODES) }, |_| ());
        let best = among(Vec::new())?;
        let mut moves = game.end().legal_moves().to_vec();
        // What a bot may give up: a little for variety or style, and for a lapse anything short of a whole chariot.
        let tolerance = if game.moves().len() < OPENING_PLIES {
            moves.retain(|_| rng.f32() < 0.3);
            2 * PRICE_OF_STYLE
        } else if rng.f32() < self.carelessness() {
            moves.retain(|_| rng.bool());
            250
        } else {
            moves.retain(|&mv| self.likes(game.end(), mv));
            PRICE_OF_STYLE
        };
        if moves.is_empty() || moves.contains(&best.best) {
            return Some(best.into());
        }
        let other = among(moves).filter(|other| other.score >= best.score - tolerance);
        Some(other.unwrap_or(best).into())
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (mut searcher, mut rng) = (Searcher::new(), Rng::with_seed(0));
    let (mut games, mut results) = (String::new(), "event,date,round,red,black,result\n".to_owned());
    for event in 0..EVENTS {
        let name = format!("Generated demo league {}", event + 1);
        let (year, month) = (FIRST_YEAR + event * MONTHS_APART / 12, 1 + event * MONTHS_APART % 12);
        for (round, mut bots) in round_robin() {
            bots.rotate_left(event % 2);
            let played = play(bots, &mut searcher, &mut rng);
            let (date, [red, black]) = (format!("{year}-{month:02}-{round:02}"), bots.map(Bot::name));
            writeln!(results, "{name},{date},{round},{red},{black},{}", played.result_text())?;
            games += &played.to_pgn(&[("Event", &name), ("Date", &date), ("Red", &red), ("Black", &black)]);
        }
    }
    let mut roster = "player,team,rating,games\n".to_owned();
    for bot in (0..BOTS).map(Bot) {
        writeln!(roster, "{},Demo team {},{START_RATING},30", bot.name(), ["A", "B", "C", "D"][bot.0 % 4])?;
    }
    let files = [("demo-games.pgn", games), ("demo-results.csv", results), ("demo-players.csv", roster)];
    files.iter().try_for_each(|(name, text)| crate::write_whole(&args.out.join(name), text.as_bytes()))
}

/// A game between two random bots.
pub fn casual_game(searcher: &mut Searcher, rng: &mut Rng) -> Game {
    play([(); 2].map(|()| Bot(rng.usize(..BOTS))), searcher, rng).game
}

fn play(bots: [Bot; 2], searcher: &mut Searcher, rng: &mut Rng) -> PlayedGame {
    let mut game = Game::default();
    searcher.clear();
    let choose = |game: &Game| bots[game.end().turn() as usize].choose(searcher, game, rng);
    let result = Some(referee::play_out(&mut game, PATIENCE, choose));
    PlayedGame { game, result }
}

/// Each game's round, from 1, and its two bots: the last one stays put while the others go round a circle.
fn round_robin() -> impl Iterator<Item = (usize, [Bot; 2])> {
    const CIRCLE: usize = BOTS - 1;
    (0..CIRCLE).flat_map(|round| {
        (0..BOTS / 2).map(move |table| {
            let across = if table == 0 { CIRCLE } else { (round + CIRCLE - table) % CIRCLE };
            (round + 1, [Bot((round + table) % CIRCLE), Bot(across)])
        })
    })
}
