//! A measured value with its 95% interval, and what two of them allow one to say.

use std::fmt;

use crate::maze::number::grouped;
use crate::maze::sweep::{Mean, Proportion};

/// The decimal places that show `digits` significant digits of `number`.
pub(super) fn decimals_for(number: f64, digits: u8) -> usize {
    (f64::from(digits) - 1.0 - number.abs().log10().floor()).clamp(0.0, 6.0) as usize
}

/// A whole number in full, and any other to at least three significant digits.
pub(super) fn rounded(number: f64) -> String {
    grouped(number, if number.fract() == 0.0 { 0 } else { decimals_for(number, 3) })
}

/// A measured value. A single sample has no interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Estimate {
    pub(super) value: f64,
    pub(super) interval: Option<(f64, f64)>,
}

/// How one estimate stands to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Lower,
    Higher,
    Equal,
    /// The values differ, but the intervals overlap or one is missing.
    Unclear,
}

impl Estimate {
    pub(super) fn between(value: f64, low: f64, high: f64) -> Self {
        Self { value, interval: Some((low, high)) }
    }

    pub(super) fn exact(value: f64) -> Self {
        Self::between(value, value, value)
    }

    pub(super) fn mean(mean: Mean) -> Option<Self> {
        let value = mean.value()?;
        Some(Self { value, interval: mean.margin().map(|margin| (value - margin, value + margin)) })
    }

    pub(super) fn percent(share: Proportion) -> Option<Self> {
        let (low, high) = share.interval();
        Some(Self::between(share.value()?, low, high).times(100.0))
    }

    pub(super) fn times(self, factor: f64) -> Self {
        let interval = self.interval.map(|(low, high)| (low * factor, high * factor));
        Self { value: self.value * factor, interval }
    }

    /// The ends of the interval, or the value twice.
    pub(super) fn ends(self) -> (f64, f64) {
        self.interval.unwrap_or((self.value, self.value))
    }

    pub(super) fn against(self, other: Self) -> Verdict {
        match (self.interval, other.interval) {
            _ if self.value == other.value => Verdict::Equal,
            (Some(ours), Some(theirs)) if ours.1 < theirs.0 => Verdict::Lower,
            (Some(ours), Some(theirs)) if ours.0 > theirs.1 => Verdict::Higher,
            _ => Verdict::Unclear,
        }
    }

    /// The value and its interval as text, to the digits that the interval supports.
    pub(super) fn parts(self) -> (String, String) {
        let Some((low, high)) = self.interval.filter(|(low, high)| low < high) else {
            return (rounded(self.value), String::new());
        };
        let margin = (high - low) / 2.0;
        // One digit of the margin, or two where the first is 1 or 2. Whole numbers keep three.
        let decimals = decimals_for(margin / 3.0, 1);
        let step = |number: f64| 10_f64.powf((margin.min(number).log10().floor() - 2.0).max(0.0));
        let show = |number: f64| match decimals {
            0 => grouped((number / step(number)).round() * step(number), 0),
            _ => grouped(number, decimals),
        };
        let is_centred = (low + margin - self.value).abs() < 1e-6 * margin;
        let interval = if is_centred {
            format!("\u{a0}±\u{a0}{}", show(margin))
        } else {
            format!("\u{a0}({}–{})", show(low), show(high))
        };
        (show(self.value), interval)
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (value, interval) = self.parts();
        write!(f, "{value}{interval}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_follow_the_margin() {
        let text = |value, low, high| {
            Estimate::between(value, low, high).to_string().replace('\u{a0}', " ")
        };
        assert_eq!(text(12345.678, 12300.0, 12391.356), "12,346 ± 46");
        assert_eq!(text(0.30312, 0.30192, 0.30432), "0.3031 ± 0.0012");
        assert_eq!(text(0.0, 0.0, 0.0384), "0.000 (0.000–0.038)");
        assert_eq!(text(122_082.0, 14_541.0, 1_024_988.0), "122,000 (14,500–1,025,000)");
        assert_eq!(text(254.0, 254.0, 254.0), "254");
    }

    #[test]
    fn a_single_sample_is_never_clearly_different() {
        let single = Estimate { value: 1.0, interval: None };
        assert_eq!(single.against(Estimate::exact(9.0)), Verdict::Unclear);
    }
}
