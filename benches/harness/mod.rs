//! Times our code beside a peer's under criterion, and prints a table of ratios.
//!
//! Criterion reports our time. Each of its samples also runs the peer for the same number of
//! iterations, so that both sides see the same noise. A ratio is the median over those pairs.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

const SAMPLES: usize = 10;

/// A run of benchmarks, and the rows of the table that it is filling.
pub struct Table {
    criterion: Criterion,
    rows: Vec<String>,
}

/// The medians of one comparison.
struct Timing {
    ours: Duration,
    peer: Duration,
    ratio: f64,
}

impl Table {
    /// Takes a filter and criterion's other options from the command line.
    pub fn from_args() -> Self {
        let criterion = Criterion::default()
            .sample_size(SAMPLES)
            .warm_up_time(Duration::from_millis(50))
            .measurement_time(Duration::from_millis(300))
            .nresamples(1001)
            .configure_from_args();
        Self { criterion, rows: Vec::new() }
    }

    /// Adds a row. Both closures do the same job and return a digest of the answer, such as the
    /// total cost; the digests must agree. `target` is the wanted ratio of the peer's time to ours.
    pub fn compare<Digest: PartialEq + Debug>(
        &mut self,
        name: &str,
        target: f64,
        mut ours: impl FnMut() -> Digest,
        mut peer: impl FnMut() -> Digest,
    ) {
        if let Some(Timing { ours, peer, ratio }) = self.measure(name, &mut ours, &mut peer) {
            let verdict = if ratio < target { " (missed)" } else { "" };
            self.rows.push(format!(
                "| {name} | {ours:.1?} | {peer:.1?} | {ratio:.2}× | {target}×{verdict} |"
            ));
        }
    }

    /// Adds a row with the peer's time and a ratio for each of our named `ways` to do the job.
    pub fn compare_ways<Digest: PartialEq + Debug>(
        &mut self,
        name: &str,
        ways: &mut [(&str, &mut dyn FnMut() -> Digest)],
        mut peer: impl FnMut() -> Digest,
    ) {
        let measure = |(way, ours): &mut (&str, &mut dyn FnMut() -> Digest)| {
            self.measure(&format!("{name}, {way}"), *ours, &mut peer)
        };
        let timings: Vec<_> = ways.iter_mut().map(measure).collect();
        if let Some(first) = timings.iter().flatten().next() {
            let cell = |timing: &Option<Timing>| {
                timing.as_ref().map_or(String::new(), |timing| format!("{:.2}×", timing.ratio))
            };
            let cells: Vec<_> = timings.iter().map(cell).collect();
            self.rows.push(format!("| {name} | {:.1?} | {} |", first.peer, cells.join(" | ")));
        }
    }

    /// Prints, as Markdown, the rows that `compare` has added.
    pub fn print(&mut self) {
        self.print_under(&["Work", "Ours", "Peer", "Ratio", "Target"]);
    }

    /// Prints the rows so far under these headings, and forgets them.
    pub fn print_under(&mut self, headings: &[&str]) {
        println!("| {} |\n|{}", headings.join(" | "), " --- |".repeat(headings.len()));
        self.rows.drain(..).for_each(|row| println!("{row}"));
    }

    /// `None` if the filter leaves this one out.
    fn measure<Digest: PartialEq + Debug>(
        &mut self,
        name: &str,
        ours: &mut dyn FnMut() -> Digest,
        peer: &mut dyn FnMut() -> Digest,
    ) -> Option<Timing> {
        let mut pairs = Vec::new();
        let mut group = self.criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat).bench_function("ours", |bencher| {
            bencher.iter_custom(|iterations| {
                let (our_time, our_digest) = time(iterations, ours);
                let (peer_time, peer_digest) = time(iterations, peer);
                assert_eq!(our_digest, peer_digest, "{name}: the two sides disagree");
                pairs.push([our_time, peer_time].map(|t| t.as_secs_f64() / iterations as f64));
                our_time
            });
        });
        group.finish();
        let measured = pairs.rchunks(SAMPLES).next()?;
        let ratio = median(measured.iter().map(|[ours, peer]| peer / ours));
        let [ours, peer] = [0, 1]
            .map(|side| Duration::from_secs_f64(median(measured.iter().map(|pair| pair[side]))));
        Some(Timing { ours, peer, ratio })
    }
}

fn time<Digest>(iterations: u64, job: &mut dyn FnMut() -> Digest) -> (Duration, Option<Digest>) {
    let began = Instant::now();
    let digest = (0..iterations).fold(None, |_, _| Some(black_box(job())));
    (began.elapsed(), digest)
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}
