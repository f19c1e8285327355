//! FIDE's two conversion tables. The go list uses the first too.

/// The highest rating difference for an expected score of 0.50, 0.51 … 0.99.
const HIGHEST_DIFFERENCE: [i64; 50] = [
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145, 153, 162, 170, 179, 188, 197,
    206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328, 344, 357, 374, 391, 411, 432, 456, 484, 517, 559, 619,
    735,
];

/// The rating difference for a score of 0.50, 0.51 … 1.00.
const DIFFERENCE: [i64; 51] = [
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158, 166, 175, 184, 193,
    202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366, 383, 401, 422, 444, 470, 501, 538, 589,
    677, 800,
];

/// PD, in hundredths, for a player who is `lead` points ahead.
pub(super) fn expected_percent(lead: i64) -> i64 {
    50 + lead.signum() * HIGHEST_DIFFERENCE.partition_point(|&highest| highest < lead.abs()) as i64
}

/// dp for a score of 0 to 100 percent.
pub(super) fn difference(percent: i64) -> i64 {
    (percent - 50).signum() * DIFFERENCE[percent.abs_diff(50) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quoted_rows_hold_at_both_ends() {
        for (low, high, percent) in [(0, 3, 50), (99, 106, 64), (198, 206, 76), (392, 411, 92), (736, 5000, 100)] {
            assert_eq!(
                [low, high, -low, -high].map(expected_percent),
                [percent, percent, 100 - percent, 100 - percent]
            );
        }
        assert_eq!([4, 98, 107, 735].map(expected_percent), [51, 63, 65, 99]);
    }

    #[test]
    fn the_tables_are_inverses() {
        (0..=100).for_each(|percent| assert_eq!(expected_percent(difference(percent)), percent));
    }
}
