//! Plays a game to its end, or until its outcome is plain.

use xiangqi::{Game, Move, Side, repetition};

const LONGEST_GAME: usize = 240;

/// A player's move and what they think of it.
pub struct Choice {
    pub mv: Move,
    pub centipawns: i32,
}

impl From<engine::Report> for Choice {
    fn from(report: engine::Report) -> Self {
        Self { mv: report.best, centipawns: report.score.centipawns() }
    }
}

/// When a game is given up or agreed drawn.
#[derive(Clone, Copy)]
pub struct Patience {
    /// The lead that wins when both sides have seen it twice.
    pub decisive: i32,
    /// The lead that counts for nothing.
    pub level: i32,
    /// The plies of nothing that make a draw.
    pub level_plies: usize,
    /// No draw is agreed before this ply.
    pub earliest_draw: usize,
}

/// For matches, where games should be many.
pub const BRISK: Patience = Patience { decisive: 650, level: 30, level_plies: 12, earliest_draw: 60 };

/// Red's score. `choose` gives `None` when the mover has no move.
pub fn play_out(game: &mut Game, patience: Patience, choose: impl FnMut(&Game) -> Option<Choice>) -> f32 {
    winner(game, patience, choose).map_or(0.5, |side| f32::from(side == Side::Red))
}

fn winner(game: &mut Game, patience: Patience, mut choose: impl FnMut(&Game) -> Option<Choice>) -> Option<Side> {
    let mut for_red = Vec::new();
    while game.moves().len() < LONGEST_GAME {
        let mover = game.end().turn();
        let Some(Choice { mv, centipawns }) = choose(game) else { return Some(!mover) };
        game.push(mv).expect("players choose legal moves");
        for_red.push(if mover == Side::Red { centipawns } else { -centipawns });

        let lately = |plies: usize, holds: &dyn Fn(i32) -> bool| {
            for_red.len() >= plies && for_red.iter().rev().take(plies).all(|&lead| holds(lead))
        };
        for (side, sign) in [(Side::Red, 1), (Side::Black, -1)] {
            if lately(4, &|lead| sign * lead >= patience.decisive) {
                return Some(side);
            }
        }
        if game.moves().len() >= patience.earliest_draw
            && lately(patience.level_plies, &|lead| lead.abs() <= patience.level)
        {
            return None;
        }
        let earlier = game.positions().enumerate().filter(|(_, position)| position.hash() == game.end().hash());
        if let [.., _, (previous, _), _] = earlier.collect::<Vec<_>>()[..] {
            return repetition::offender(game.end(), &game.moves()[previous..]).map(|offender| !offender);
        }
    }
    None
}
