//! The accuracy formula that Lichess publishes for chess, as a yardstick.

use statrs::statistics::Statistics;
use xiangqi::{BySide, Game, Side};

use crate::verdicts::Analysis;

fn win_percent(centipawns: i16) -> f64 {
    100.0 / (1.0 + (-0.00368 * f64::from(centipawns.clamp(-1000, 1000))).exp())
}

/// Each side's accuracy, from 0 to 100: midway between the harmonic mean of its moves' accuracies and their mean
/// weighted by how much the evaluation swings around each.
pub fn accuracy(game: &Game, analysis: &Analysis) -> BySide<f64> {
    let verdicts = analysis.verdicts();
    let chances: Vec<[f64; 2]> =
        verdicts.iter().map(|verdict| [verdict.best_cp, verdict.played_cp].map(win_percent)).collect();
    let for_red = |ply: usize, chance| if game.mover(ply) == Side::Red { chance } else { 100.0 - chance };
    let start = chances.first().map(|&[best, _]| for_red(0, best));
    let after_moves = chances.iter().enumerate().map(|(ply, &[_, played])| for_red(ply, played));
    let course: Vec<f64> = start.into_iter().chain(after_moves).collect();
    let window = (verdicts.len() / 10).clamp(2, 8);

    BySide::from_fn(|side| {
        let (mut weighted, mut weights, mut inverses, mut moves) = (0.0, 0.0, 0.0, 0.0);
        for (ply, [best, played]) in chances.iter().enumerate().filter(|(ply, _)| game.mover(*ply) == side) {
            let accuracy = (103.17 * (-0.04354 * (best - played)).exp() - 3.17).clamp(0.0, 100.0);
            let end = (ply + 2).max(window);
            let weight = course[end - window..end].population_std_dev().clamp(0.5, 12.0);
            weighted += weight * accuracy;
            weights += weight;
            inverses += 1.0 / accuracy.max(1.0);
            moves += 1.0;
        }
        (weighted / weights + moves / inverses) / 2.0
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdicts::Verdict;

    #[test]
    fn a_hundred_centipawns_from_a_level_position_cost_a_third() {
        let moves = ["h2e2", "h9g7"].map(|mv| mv.parse().unwrap());
        let game = Game::from_moves(Default::default(), moves).unwrap();
        let verdict = |(best, played_cp)| Verdict { best, best_cp: 0, played_cp, is_forced: false };
        let BySide([red, black]) =
            accuracy(&game, &Analysis::new(moves.into_iter().zip([0, -100]).map(verdict).collect()));
        // 100 centipawns are 9.098 points of winning chance.
        assert!((red - 100.0).abs() < 1e-9 && (black - 66.26).abs() < 0.01, "{red} {black}");
    }
}
