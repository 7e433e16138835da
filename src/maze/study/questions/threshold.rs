//! Where solvability is lost: the two estimates of the threshold.

use crate::maze::study::estimate::Estimate;
use crate::maze::sweep::{Proportion, Row};

/// The p at which a falling curve last crosses zero, with the interval that its own band gives.
/// Each point is p, then the curve's value and the ends of its interval.
fn crossing(points: &[(f64, [f64; 3])]) -> Option<Estimate> {
    let [value, low, high] = [0, 1, 2].map(|line| {
        points.windows(2).rev().find_map(|pair| {
            let [(left, above), (right, below)] = [pair[0], pair[1]].map(|(p, ys)| (p, ys[line]));
            (above > 0.0 && below <= 0.0).then(|| left + (right - left) * above / (above - below))
        })
    });
    Some(Estimate { value: value?, interval: low.zip(high) })
}

/// The p at which the chance of a path falls through `chance`.
pub(super) fn falls_through(rows: &[Row], chance: f64) -> Option<Estimate> {
    let point = |row: &Row| {
        let (low, high) = row.solvable.interval();
        Some((row.p, [row.solvable.value()?, low, high].map(|y| y - chance)))
    };
    crossing(&rows.iter().filter_map(point).collect::<Vec<_>>())
}

/// The p beyond which large mazes are never solvable, from three dims in geometric progression.
///
/// As dim grows, the chance levels off below that p, falls as a power of dim at it, and falls
/// exponentially above it. So the log of the chance against the log of dim bends up, is straight,
/// and bends down, and the threshold is where the bend changes sign.
pub(super) fn vanishing_point([small, middle, large]: [&[Row]; 3]) -> Option<Estimate> {
    // The log of the share and its variance. Adding half a maze keeps both finite when none was
    // solvable.
    let log = |share: Proportion| {
        let (successes, trials) = (share.successes() as f64 + 0.5, share.trials() as f64 + 0.5);
        ((successes / trials).ln(), 1.0 / successes - 1.0 / trials)
    };
    let mut points = Vec::new();
    for ((small, middle), large) in small.iter().zip(middle).zip(large) {
        let [a, b, c] = [small, middle, large].map(|row| log(row.solvable));
        let (bend, margin) = (a.0 - 2.0 * b.0 + c.0, 1.96 * (a.1 + 4.0 * b.1 + c.1).sqrt());
        points.push((large.p, [bend, bend - margin, bend + margin]));
        // From here on, the curve would bend only because of the half maze that was added.
        if large.solvable.successes() == 0 {
            break;
        }
    }
    crossing(&points)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::sweep::Sweep;

    #[test]
    fn a_crossing_is_interpolated_with_its_band() {
        let found = crossing(&[(0.0, [3.0, 2.0, 4.0]), (1.0, [-1.0, -2.0, 0.0])]);
        assert_eq!(found, Some(Estimate::between(0.75, 0.5, 1.0)));
        assert_eq!(crossing(&[(0.0, [3.0; 3]), (1.0, [1.0; 3])]), None);
    }

    #[test]
    fn both_thresholds_come_out_near_their_known_values() {
        let ps = [0.28, 0.3, 0.32, 0.39, 0.4, 0.41, 0.42, 0.43];
        let rows = [12, 48, 192]
            .map(|dim| Sweep::new(dim, &ps, 20_000).unwrap().seed(dim.into()).run().unwrap());
        let half = falls_through(&rows[2], 0.5).unwrap();
        let vanishing = vanishing_point(rows.each_ref().map(Vec::as_slice)).unwrap();
        assert!((half.value - 0.30).abs() < 0.01, "{half}");
        assert!((vanishing.value - 0.407254).abs() < 0.006, "{vanishing}");
    }
}
