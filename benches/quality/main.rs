//! How good an answer each local engine finds in the same time, on public instances, beside
//! `localsearch`, `argmin` and textbook loops that are tuned to each instance. Every result is scored
//! again from the instance's data.
//!
//! ```text
//! SEARCHWRIGHT_DATA=DIR cargo bench --bench quality -- [--seeds N] [--first-seed N] [--scale X] [NAME...]
//! ```
//!
//! A name is an instance or a column, and limits the table to those named. `--scale` multiplies the time
//! limits. Everything runs on one thread.

mod colouring;
mod job_shop;
mod max_cut;
mod model;
mod peers;
mod qap;
mod routing;
mod textbook;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use searchwright::local::{Anneal, Engine, LateAcceptance, LocalSearch, Tabu, Tempering};
use searchwright::{Budget, optimize};

use colouring::Colouring;
use job_shop::JobShop;
use max_cut::MaxCut;
use model::{Instance, Model};
use qap::Qap;
use textbook::TabuRules;

const COLUMNS: [&str; 9] = [
    "optimize",
    "anneal",
    "tabu",
    "tempering",
    "late",
    "hand-anneal",
    "hand-tabu",
    "localsearch",
    "argmin",
];

/// An instance, its best known score, and the settings that the others get for it.
struct Case {
    file: &'static str,
    best_known: i64,
    seconds: f64,
    temperatures: [f64; 2],
    tabu: Option<TabuRules>,
}

fn cases() -> Vec<Case> {
    let case = |file, best_known, temperatures, tabu| Case {
        file,
        best_known,
        seconds: 2.0,
        temperatures,
        tabu,
    };
    let plain = |tenures, parts| TabuRules { tenures, per_score: 0.0, forced_after: None, parts };
    let robust = |n: u64| TabuRules {
        forced_after: Some(n * n / 4),
        ..plain([n * 9 / 10, n * 11 / 10], (n * n) as usize)
    };
    let tabucol = TabuRules { per_score: 0.6, ..plain([0, 9], 250 * 28) };
    let tsp = |file, best_known, temperatures| Case {
        seconds: 1.0,
        ..case(file, best_known, temperatures, None)
    };
    vec![
        case("qaplib/tai50a.txt", 4_938_796, [4_700.0, 3_200.0], Some(robust(50))),
        case("qaplib/tai60b.txt", 608_215_054, [1e7, 2e4], Some(robust(60))),
        case("gset/G22.txt", -13_359, [1.7, 0.35], Some(plain([1, 300], 2_000))),
        case("colouring/DSJC250.5.col", 0, [0.26, 0.16], Some(tabucol)),
        case("cvrp/X-n101-k25.vrp", 27_591, [100.0, 10.0], None),
        case("cvrp/X-n502-k39.vrp", 69_226, [30.0, 1.0], None),
        case("jobshop/ft10", 930, [25.0, 8.0], Some(plain([4, 12], 101 * 101))),
        case("jobshop/ta01", 1_231, [20.0, 6.0], Some(plain([4, 12], 226 * 226))),
        tsp("tsplib/pr2392.tsp", 378_032, [80.0, 12.0]),
        tsp("tsplib/usa13509.tsp", 19_982_859, [600.0, 50.0]),
    ]
}

impl Case {
    fn name(&self) -> &str {
        Path::new(self.file).file_stem().and_then(|stem| stem.to_str()).unwrap_or(self.file)
    }

    /// Percent above the best known score; or the score itself, where that is zero.
    fn gap(&self, score: i64) -> f64 {
        let unit = if self.best_known == 0 { 1.0 } else { self.best_known.abs() as f64 / 100.0 };
        (score - self.best_known) as f64 / unit
    }
}

struct Contest {
    data: PathBuf,
    seeds: Range<u64>,
    scale: f64,
    columns: Vec<&'static str>,
}

impl Contest {
    fn run(&self, case: &Case) {
        let path = self.data.join(case.file);
        let text = std::fs::read_to_string(&path);
        let text = text.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        match case.file.split('/').next() {
            Some("qaplib") => {
                self.row(case, &Instance::new(Qap::parse(&text), |qap, at| qap.rescore(at)))
            }
            Some("gset") => self.row(case, &Instance::new(MaxCut::parse(&text), MaxCut::rescore)),
            Some("colouring") => {
                self.row(
                    case,
                    &Instance::new(Colouring::parse(&text, 28), |graph, of| graph.rescore(of)),
                );
            }
            Some("jobshop") => {
                self.row(case, &Instance::new(JobShop::parse(&text), JobShop::rescore))
            }
            Some("cvrp") => self.row(case, &routing::cvrp(&path)),
            _ => self.row(case, &routing::tsp(&path)),
        }
    }

    fn row<P: Model>(&self, case: &Case, instance: &Instance<P>) {
        let time = Duration::from_secs_f64(case.seconds * self.scale);
        let mean_gap = |column| {
            let gap = |seed| {
                let (state, score) = solve(column, &instance.problem, case, time, seed)?;
                assert_eq!(instance.rescore(&state), score, "{column} on {}", case.name());
                assert!(score >= case.best_known, "{column} beats the record on {}", case.name());
                Some(case.gap(score))
            };
            let total: Option<f64> = self.seeds.clone().map(gap).sum();
            total.map_or(String::new(), |total| {
                format!("{:.3}", total / self.seeds.clone().count() as f64)
            })
        };
        let cells: Vec<_> = self.columns.iter().copied().map(mean_gap).collect();
        println!("| {} | {} |", case.name(), cells.join(" | "));
    }
}

/// The best state that one contestant finds and the score that it claims, if it applies to this case.
fn solve<P: Model>(
    column: &str,
    problem: &P,
    case: &Case,
    time: Duration,
    seed: u64,
) -> Option<(P::State, i64)> {
    Some(match column {
        "optimize" => {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
            let report =
                pool.install(|| optimize(problem, &Budget::new().time(time), seed)).unwrap();
            (report.state().clone(), report.score())
        }
        "anneal" => by_engine(problem, Anneal::new(), time, seed),
        "tabu" => by_engine(problem, Tabu::new(), time, seed),
        "tempering" => by_engine(problem, Tempering::new(), time, seed),
        "late" => by_engine(problem, LateAcceptance::new(), time, seed),
        "hand-anneal" => textbook::anneal(problem, case.temperatures, time, seed),
        "hand-tabu" => textbook::tabu(problem, case.tabu?, time, seed),
        "localsearch" => peers::localsearch(problem, case.temperatures, time, seed),
        _ => peers::argmin(problem, case.temperatures, time, seed),
    })
}

fn by_engine<'p, P: Model>(
    problem: &'p P,
    engine: impl Engine<&'p P>,
    time: Duration,
    seed: u64,
) -> (P::State, i64) {
    let mut search = LocalSearch::new(problem, engine).seed(seed);
    let report = search.run_within(&Budget::new().time(time)).unwrap();
    (report.state().clone(), report.score())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Some(data) = std::env::var_os("SEARCHWRIGHT_DATA") else {
        println!("SEARCHWRIGHT_DATA is not set: there are no instances to search");
        return Ok(());
    };
    let (mut count, mut first, mut scale, mut names) = (4_u64, 0_u64, 1.0_f64, Vec::new());
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().ok_or(format!("{argument} needs a value"));
        match argument.as_str() {
            "--bench" => {}
            "--seeds" => count = value()?.parse()?,
            "--first-seed" => first = value()?.parse()?,
            "--scale" => scale = value()?.parse()?,
            name if COLUMNS.contains(&name) || cases().iter().any(|case| case.name() == name) => {
                names.push(argument);
            }
            name => return Err(format!("{name} is no option, instance or column").into()),
        }
    }
    let (mut cases, mut columns) = (cases(), COLUMNS.to_vec());
    let is_named = |name: &str| names.iter().any(|named| named == name);
    if cases.iter().any(|case| is_named(case.name())) {
        cases.retain(|case| is_named(case.name()));
    }
    if columns.iter().any(|column| is_named(column)) {
        columns.retain(|column| is_named(column));
    }
    println!("| Instance | {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len() + 1));
    let contest = Contest { data: data.into(), seeds: first..first + count, scale, columns };
    cases.iter().for_each(|case| contest.run(case));
    Ok(())
}
