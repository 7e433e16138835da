//! Means and proportions with their 95% intervals.
//!
//! Both hold whole-number sums, so the order in which samples arrive cannot change them.

/// The point of the normal distribution that has 2.5% above it.
const Z: f64 = 1.959_963_984_540_054;

/// The mean of a sample of counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mean {
    count: u64,
    sum: u128,
    squares: u128,
}

impl Mean {
    /// The size of the sample.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The mean, unless the sample is empty.
    pub fn value(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64)
    }

    /// Half the width of the mean's 95% interval, by Student's t. It takes at least two samples.
    pub fn margin(&self) -> Option<f64> {
        let freedom = self.count.checked_sub(1).filter(|&freedom| freedom > 0)?;
        // Squares are taken about the mean's whole part, so that nothing cancels in floating point.
        let count = u128::from(self.count);
        let (whole, rest) = (self.sum / count, self.sum % count);
        let about_whole = (self.squares - whole * (self.sum + rest)) as f64;
        let about_mean = about_whole - rest as f64 * rest as f64 / count as f64;
        Some(student(freedom) * (about_mean / freedom as f64 / count as f64).sqrt())
    }

    pub(in crate::maze) fn add(&mut self, sample: u64) {
        let sum = u128::from(sample);
        self.merge(Self { count: 1, sum, squares: sum * sum });
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

/// The point of Student's distribution that has 2.5% above it, to three decimals.
fn student(freedom: u64) -> f64 {
    match freedom {
        1..=5 => [12.706, 4.303, 3.182, 2.776, 2.571][freedom as usize - 1],
        // Fisher's expansion in powers of 1 / freedom.
        _ => [1.590, 2.556, 2.8225, 2.372_27, Z]
            .into_iter()
            .fold(0.0, |sum, term| sum / freedom as f64 + term),
    }
}

/// The share of trials that succeeded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Proportion {
    successes: u64,
    trials: u64,
}

impl Proportion {
    /// The trials that succeeded.
    pub fn successes(&self) -> u64 {
        self.successes
    }

    /// All the trials.
    pub fn trials(&self) -> u64 {
        self.trials
    }

    /// The share, from 0 to 1, unless there were no trials.
    pub fn value(&self) -> Option<f64> {
        (self.trials > 0).then(|| self.successes as f64 / self.trials as f64)
    }

    /// The ends of the 95% interval. It is Wilson's, which holds up near 0 and 1.
    pub fn interval(&self) -> (f64, f64) {
        let trials = self.trials as f64;
        let lower = |count: u64| {
            if count == 0 {
                return 0.0;
            }
            let count = count as f64;
            let spread = Z * (count * (trials - count) / trials + Z * Z / 4.0).sqrt();
            (count + Z * Z / 2.0 - spread) / (trials + Z * Z)
        };
        (lower(self.successes), 1.0 - lower(self.trials - self.successes))
    }

    pub(super) fn add(&mut self, is_success: bool) {
        self.merge(Self { successes: is_success.into(), trials: 1 });
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.successes += other.successes;
        self.trials += other.trials;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean(samples: impl IntoIterator<Item = u64>) -> Mean {
        let mut mean = Mean::default();
        samples.into_iter().for_each(|sample| mean.add(sample));
        mean
    }

    #[test]
    fn margins_match_worked_values_at_any_offset() {
        for offset in [0, 1 << 40] {
            let margin = mean([2, 4, 4, 4, 5, 5, 7, 10].map(|n| n + offset)).margin().unwrap();
            assert!((margin - 2.0202).abs() < 1e-3, "{margin}");
        }
        assert_eq!(mean([5, 5, 5]).margin(), Some(0.0));
        assert_eq!((mean([5]).value(), mean([5]).margin()), (Some(5.0), None));
        assert_eq!((mean([]).value(), mean([]).margin()), (None, None));
    }

    #[test]
    fn student_matches_the_table() {
        for (freedom, t) in [(6, 2.447), (10, 2.228), (30, 2.042), (1000, 1.962)] {
            assert!((student(freedom) - t).abs() < 1e-3, "{freedom}");
        }
    }

    #[test]
    fn wilson_matches_worked_values() {
        for (successes, trials, low, high) in
            [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (20, 20, 0.8389, 1.0)]
        {
            let interval = Proportion { successes, trials }.interval();
            assert!((interval.0 - low).abs() + (interval.1 - high).abs() < 2e-4, "{interval:?}");
        }
    }
}
