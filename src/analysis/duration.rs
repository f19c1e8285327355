//! Lengths of time as people write and read them.

use std::time::Duration;

use jiff::{Span, SpanRelativeTo};
use serde::{Deserialize, Deserializer};

/// Reads `6h`, `1h30m`, `90 minutes`, `1.5h` or `2d`.
pub fn parse(text: &str) -> Result<Duration, String> {
    let span = text.trim().to_lowercase().parse::<Span>();
    let signed = span.and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()));
    let duration = signed.ok().and_then(|signed| Duration::try_from(signed).ok()).filter(|time| !time.is_zero());
    duration.ok_or_else(|| "expected a length of time with its unit, such as 45s, 90m, 6h or 2d".to_owned())
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    parse(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

/// The two largest units of so many seconds: `3h 20m`.
pub fn rough(seconds: f64) -> String {
    match seconds.round() as u64 {
        0..10 => format!("{seconds:.1}s"),
        whole @ 10..60 => format!("{whole}s"),
        whole @ 60..3_600 => format!("{}m {}s", whole / 60, whole % 60),
        whole @ 3_600..86_400 => format!("{}h {}m", whole / 3_600, whole / 60 % 60),
        whole => format!("{}d {}h", whole / 86_400, whole / 3_600 % 24),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_needs_its_unit() {
        for (text, seconds) in
            [("6h", 21_600), ("1H30M", 5_400), ("90 minutes", 5_400), ("1.5h", 5_400), ("2d", 172_800)]
        {
            assert_eq!(parse(text), Ok(Duration::from_secs(seconds)), "{text}");
        }
        assert!(["6", "", "-1h", "0s", "soon", "1 month"].iter().all(|text| parse(text).is_err()));
    }

    #[test]
    fn two_units_are_shown() {
        assert_eq!([0.26, 59.4, 59.6, 12_000.0, 90_000.0].map(rough), ["0.3s", "59s", "1m 0s", "3h 20m", "1d 1h"]);
    }
}
