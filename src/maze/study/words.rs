//! Numbers and comparisons as prose. The wording follows the data, ties and overlaps included.

use super::estimate::{Estimate, Verdict, decimals_for, rounded};
use crate::maze::Solver;
use crate::maze::harden::Objective;
use crate::maze::number::grouped;

/// A solver's name in the report.
pub(super) fn label(solver: Solver) -> &'static str {
    match solver {
        Solver::Dfs => "DFS",
        Solver::Bfs => "BFS",
        Solver::AStarEuclidean => "A* Euclidean",
        Solver::AStarManhattan => "A* Manhattan",
        _ => solver.name(),
    }
}

/// An objective's name in the report, such as `BFS fringe`.
pub(super) fn goal(objective: Objective) -> String {
    format!("{} {}", label(objective.solver), objective.metric)
}

/// A whole number, with commas between the thousands.
pub(super) fn count(number: impl Into<u64>) -> String {
    grouped(number.into() as f64, 0)
}

/// A round number on an axis, kept short.
pub(super) fn tick(number: f64) -> String {
    let (unit, suffix) = match number {
        1e6.. => (1e6, "M"),
        1e5.. => (1e3, "k"),
        _ => (1.0, ""),
    };
    // Adding zero turns −0 into 0.
    let text = grouped((number / unit * 1e6).round() / 1e6 + 0.0, 6);
    format!("{}{suffix}", text.trim_end_matches('0').trim_end_matches('.'))
}

/// A span of time in the unit that suits it.
pub(super) fn duration(seconds: f64) -> String {
    let (unit, name) = match seconds {
        172_800.0.. => (86_400.0, "days"),
        7200.0.. => (3600.0, "hours"),
        120.0.. => (60.0, "minutes"),
        1.0.. => (1.0, "s"),
        1e-3.. => (1e-3, "ms"),
        _ => (1e-6, "µs"),
    };
    format!("{}\u{a0}{name}", grouped(seconds / unit, decimals_for(seconds / unit, 2)))
}

/// `a`, `a and b`, or `a, b and c`.
pub(super) fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The least and the greatest of `numbers`: `3 to 5`, or `3` if they read the same.
pub(super) fn span(numbers: impl IntoIterator<Item = f64>) -> String {
    let widen = |(low, high): (f64, f64), number: f64| (low.min(number), high.max(number));
    let (low, high) = numbers.into_iter().fold((f64::INFINITY, f64::NEG_INFINITY), widen);
    let (low, high) = (rounded(low), rounded(high));
    if low == high { low } else { format!("{low} to {high}") }
}

/// Two things measured at each of several p.
pub(super) struct Comparison<'a> {
    pub(super) names: [&'a str; 2],
    /// Such as `expands fewer cells`, of whichever is lower.
    pub(super) is_lower: &'a str,
    pub(super) points: Vec<(f64, [Option<Estimate>; 2])>,
}

impl Comparison<'_> {
    /// One sentence that accounts for every p at which both have a value.
    pub(super) fn sentence(&self) -> String {
        let judge = |&(p, [a, b]): &(f64, [Option<Estimate>; 2])| Some((p, a?.against(b?)));
        let verdicts: Vec<_> = self.points.iter().filter_map(judge).collect();
        let (Self { names: [first, second], is_lower, .. }, mut clauses) = (self, Vec::new());
        for verdict in [Verdict::Lower, Verdict::Higher, Verdict::Equal, Verdict::Unclear] {
            let runs = verdicts.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 == verdict);
            let places = list(runs.flat_map(|run| match run {
                [from, _, .., to] => vec![format!("{} to {}", from.0, to.0)],
                _ => run.iter().map(|(p, _)| p.to_string()).collect(),
            }));
            if places.is_empty() {
                continue;
            }
            let both =
                if clauses.is_empty() { &format!("{first} and {second}") } else { "the two" };
            let claim = match verdict {
                Verdict::Lower => format!("{first} {is_lower} than {second}"),
                Verdict::Higher => format!("{second} {is_lower} than {first}"),
                Verdict::Equal => format!("{both} are exactly level"),
                Verdict::Unclear => format!("the intervals do not separate {both}"),
            };
            clauses.push(format!("{claim} at p\u{a0}=\u{a0}{places}"));
        }
        if clauses.is_empty() {
            return format!("there is no maze on which to compare {first} and {second}.");
        }
        clauses.join("; ") + "."
    }
}

/// Who leads a field.
pub(super) struct Lead<Name> {
    /// Those with the best value.
    pub(super) leaders: Vec<Name>,
    pub(super) best: Estimate,
    /// Those whose intervals overlap the best's.
    pub(super) close: Vec<Name>,
}

impl<Name: ToString + Copy> Lead<Name> {
    /// The lowest of `field`, unless it is empty.
    pub(super) fn lowest(field: &[(Name, Estimate)]) -> Option<Self> {
        Self::new(field, f64::total_cmp)
    }

    /// The highest of `field`, unless it is empty.
    pub(super) fn highest(field: &[(Name, Estimate)]) -> Option<Self> {
        Self::new(field, |a, b| b.total_cmp(a))
    }

    fn new(
        field: &[(Name, Estimate)],
        order: fn(&f64, &f64) -> std::cmp::Ordering,
    ) -> Option<Self> {
        let best = field.iter().map(|entry| entry.1).min_by(|a, b| order(&a.value, &b.value))?;
        let those = |verdict| {
            let entries = field.iter().filter(|entry| best.against(entry.1) == verdict);
            entries.map(|entry| entry.0).collect()
        };
        Some(Self { leaders: those(Verdict::Equal), best, close: those(Verdict::Unclear) })
    }

    /// Such as `BFS (3.1 ± 0.2 ms), though the intervals do not separate it from DFS`.
    pub(super) fn phrase(&self, unit: &str) -> String {
        let (is_tie, leaders) = (self.leaders.len() > 1, list(self.leaders.iter().copied()));
        let (tied, them) = if is_tie { ("tied at ", "them") } else { ("", "it") };
        let lead = format!("{leaders} ({tied}{}{unit})", self.best);
        let close = match self.close.len() {
            0 => return lead,
            1..=4 => list(self.close.iter().copied()),
            many => format!("{many} others"),
        };
        format!("{lead}, though the intervals do not separate {them} from {close}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn around(value: f64) -> Estimate {
        Estimate::between(value, value - 1.0, value + 1.0)
    }

    fn sentence(pairs: &[(f64, f64)]) -> String {
        let point = |(&(a, b), p): (_, u8)| (f64::from(p), [Some(around(a)), Some(around(b))]);
        let points = pairs.iter().zip(1..).map(point).collect();
        let comparison = Comparison { names: ["A", "B"], is_lower: "costs less", points };
        comparison.sentence().replace('\u{a0}', " ")
    }

    #[test]
    fn comparisons_follow_the_data() {
        assert_eq!(
            sentence(&[(1., 9.), (1., 9.), (1., 9.), (1., 2.), (9., 1.), (4., 4.), (1., 9.)]),
            "A costs less than B at p = 1 to 3 and 7; B costs less than A at p = 5; the two are \
             exactly level at p = 6; the intervals do not separate the two at p = 4."
        );
        assert_eq!(sentence(&[(4., 4.), (4., 4.)]), "A and B are exactly level at p = 1 and 2.");
        assert_eq!(sentence(&[]), "there is no maze on which to compare A and B.");
    }

    #[test]
    fn a_lead_names_ties_and_overlaps() {
        let field = [("A", 5.0), ("B", 6.0), ("C", 5.0), ("D", 20.0)].map(|(n, v)| (n, around(v)));
        let phrase = |lead: Option<Lead<_>>| lead.unwrap().phrase(" s").replace('\u{a0}', " ");
        assert_eq!(phrase(Lead::highest(&field)), "D (20.0 ± 1.0 s)");
        assert_eq!(
            phrase(Lead::lowest(&field)),
            "A and C (tied at 5.0 ± 1.0 s), though the intervals do not separate them from B"
        );
    }

    #[test]
    fn numbers_are_grouped_and_trimmed() {
        assert_eq!(grouped(-123456.789, 1), "-123,456.8");
        assert_eq!([0.1 + 0.2, -1e-17, 2000.0, 3e5].map(tick), ["0.3", "0", "2,000", "300k"]);
    }
}
