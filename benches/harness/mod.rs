//! Times our code beside a peer's under criterion, and prints a table of ratios.
//!
//! Criterion reports our time. Each of its samples also runs the peer for the same number of
//! iterations, so that both sides see the same noise. A ratio is the median over those pairs.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

const SAMPLES: usize = 10;

/// A run of benchmarks; [`Table::print`] ends it.
pub struct Table {
    criterion: Criterion,
    rows: Vec<String>,
}

impl Table {
    /// Takes a filter and criterion's other options from the command line.
    pub fn from_args() -> Self {
        let criterion = Criterion::default()
            .sample_size(SAMPLES)
            .warm_up_time(Duration::from_millis(100))
            .measurement_time(Duration::from_millis(500))
            .nresamples(1001)
            .configure_from_args();
        Self { criterion, rows: Vec::new() }
    }

    /// Adds a row. Both closures do the same job and return a digest of the answer, such as the
    /// total cost; the digests must agree. `target` is the wanted ratio of the peer's time to ours.
    pub fn compare<Digest: PartialEq + std::fmt::Debug>(
        &mut self,
        name: &str,
        target: f64,
        mut ours: impl FnMut() -> Digest,
        mut peer: impl FnMut() -> Digest,
    ) {
        let mut pairs = Vec::new();
        let mut group = self.criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat).bench_function("ours", |bencher| {
            bencher.iter_custom(|iterations| {
                let (our_time, our_digest) = time(iterations, &mut ours);
                let (peer_time, peer_digest) = time(iterations, &mut peer);
                assert_eq!(our_digest, peer_digest, "{name}: the two sides disagree");
                pairs.push([our_time, peer_time].map(|t| t.as_secs_f64() / iterations as f64));
                our_time
            });
        });
        group.finish();
        if pairs.is_empty() {
            return;
        }
        let measured = &pairs[pairs.len().saturating_sub(SAMPLES)..];
        let ratio = median(measured.iter().map(|[ours, peer]| peer / ours));
        let [ours, peer] = [0, 1]
            .map(|side| Duration::from_secs_f64(median(measured.iter().map(|pair| pair[side]))));
        let verdict = if ratio < target { " (missed)" } else { "" };
        self.rows.push(format!(
            "| {name} | {ours:.1?} | {peer:.1?} | {ratio:.2}× | {target}×{verdict} |"
        ));
    }

    /// Prints the rows as Markdown.
    pub fn print(self) {
        println!("| Work | Ours | Peer | Ratio | Target |\n| --- | --- | --- | --- | --- |");
        println!("{}", self.rows.join("\n"));
    }
}

fn time<Digest>(iterations: u64, job: &mut impl FnMut() -> Digest) -> (Duration, Option<Digest>) {
    let began = Instant::now();
    let digest = (0..iterations).fold(None, |_, _| Some(black_box(job())));
    (began.elapsed(), digest)
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}
