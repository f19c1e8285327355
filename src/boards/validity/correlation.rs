//! Correlations of paired values.

use statrs::statistics::{Data, OrderStatistics, RankTieBreaker, Statistics};

/// Any two points are on a line.
const FEWEST_PAIRS: usize = 3;

/// The linear correlation; `None` for too few pairs, or a side that never varies.
pub fn pearson(pairs: &[(f64, f64)]) -> Option<f64> {
    let (first, second): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
    let spreads = first.iter().std_dev() * second.iter().std_dev();
    (pairs.len() >= FEWEST_PAIRS && spreads > 1e-12).then(|| first.iter().covariance(second.iter()) / spreads)
}

/// The rank correlation, with ties at their mean rank.
pub fn spearman(pairs: &[(f64, f64)]) -> Option<f64> {
    let (first, second): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
    let [first, second] = [first, second].map(|values| Data::new(values).ranks(RankTieBreaker::Average));
    pearson(&first.into_iter().zip(second).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn worked_examples() {
        let pairs = [(1.0, 1.0), (2.0, 3.0), (3.0, 2.0), (4.0, 40.0)];
        // 1 - 6 × 2 / (4 × 15)
        assert!((spearman(&pairs).unwrap() - 0.8).abs() < 1e-12);
        assert!((pearson(&pairs).unwrap() - 58.0 / (5.0_f64 * 1085.0).sqrt()).abs() < 1e-12);
        assert_eq!([pearson(&pairs[..2]), spearman(&[(1.0, 5.0), (2.0, 5.0), (3.0, 5.0)]), spearman(&[])], [None; 3]);
    }
}
