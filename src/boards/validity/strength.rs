//! Bradley-Terry strength from results alone.

use crate::metrics::{Outcome, PlayerIndex};

const MOST_ROUNDS: usize = 200;
const SETTLED: f64 = 1e-4;

/// Each player's log strength, from games given as one player, the other and the outcome for the first.
///
/// A draw is half a win each. Everyone also has a win and a loss against an average player, which keeps the unbeaten
/// finite. Each step multiplies a strength by the ratio of its surprising wins to its surprising losses.
pub fn fit(players: usize, games: &[(PlayerIndex, PlayerIndex, Outcome)]) -> Vec<Option<f64>> {
    let mut schedules = vec![Vec::new(); players];
    for &(first, second, outcome) in games {
        let points = match outcome {
            Outcome::Win => 1.0,
            Outcome::Draw => 0.5,
            Outcome::Loss => 0.0,
            Outcome::Unknown => continue,
        };
        schedules[first.get()].push((second.get(), points));
        schedules[second.get()].push((first.get(), 1.0 - points));
    }
    let mut strengths = vec![1.0; players];
    for _ in 0..MOST_ROUNDS {
        let mut largest_step: f64 = 0.0;
        for (player, schedule) in schedules.iter().enumerate() {
            let own: f64 = strengths[player];
            let (mut wins, mut losses) = (1.0 / (own + 1.0), own / (own + 1.0));
            for &(opponent, points) in schedule {
                let expected = own / (own + strengths[opponent]);
                wins += points * (1.0 - expected);
                losses += (1.0 - points) * expected;
            }
            // A full step can swing for ever between two players who meet only each other.
            let step = (wins / losses).sqrt();
            strengths[player] *= step;
            largest_step = largest_step.max((step - 1.0).abs());
        }
        if largest_step < SETTLED {
            break;
        }
    }
    schedules.iter().zip(strengths).map(|(schedule, strength)| (!schedule.is_empty()).then(|| strength.ln())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_of_three_to_one_multiply_along_a_chain() {
        let [a, b, c] = [0, 1, 2].map(PlayerIndex);
        let games = [(a, b, Outcome::Win), (a, b, Outcome::Draw), (c, b, Outcome::Loss), (c, b, Outcome::Draw)];
        let [Some(a), Some(b), Some(c), None] = fit(4, &games.repeat(500))[..] else { panic!("one for each player") };
        assert!((a - b - 3_f64.ln()).abs() < 0.01 && (b - c - 3_f64.ln()).abs() < 0.01, "{a} {b} {c}");
    }
}
