//! Exact decimal arithmetic on ratings.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize};

/// A rating or a change, in hundredths of a point.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Points(pub i64);

/// `numerator / denominator` for a positive denominator, rounded half away from zero.
pub(super) fn divide_rounding(numerator: i64, denominator: i64) -> i64 {
    (2 * numerator + numerator.signum() * denominator) / (2 * denominator)
}

impl Points {
    pub fn whole(points: impl Into<i64>) -> Self {
        Self(points.into() * 100)
    }

    /// Rounds to two decimals.
    pub fn from_f64(points: f64) -> Self {
        Self((points * 100.0).round() as i64)
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / 100.0
    }

    /// The nearest whole number of points, half away from zero.
    pub fn to_whole(self) -> i64 {
        divide_rounding(self.0, 100)
    }

    /// Rounds half away from zero to 0, 1 or 2 decimals.
    pub fn rounded(self, decimals: u8) -> Self {
        let step = 10_i64.pow(2 - u32::from(decimals));
        Self(divide_rounding(self.0, step) * step)
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Points {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::default(), Add::add)
    }
}
