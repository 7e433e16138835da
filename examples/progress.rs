//! Shows a progress bar while a search runs, and then writes a plot of how it converged.
//!
//! ```text
//! cargo run --release --example progress [PLOT.svg]
//! ```

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use plotters::prelude::*;
use searchwright::local::{Anneal, LocalSearch, Observer, Permutation, Status};
use searchwright::rand::RngExt;
use searchwright::{Budget, seeded_rng};

struct Watcher {
    bar: ProgressBar,
    /// Seconds, the current score and the best one.
    curve: Vec<[f64; 3]>,
}

impl<State> Observer<State, f64> for Watcher {
    fn status(&mut self, status: &Status<f64>) -> Option<Duration> {
        if let (Some(current), Some(best)) = (status.current, status.best) {
            let temperature = status.temperature.unwrap_or(0.0);
            self.bar.set_message(format!("best {best:.2}, temperature {temperature:.4}"));
            self.bar.set_position((status.share_done * 1000.0) as u64);
            self.curve.push([status.elapsed.as_secs_f64(), current, best]);
        }
        Some(Duration::from_millis(2))
    }
}

fn plot(curve: &[[f64; 3]], file: &Path) -> Result<(), Box<dyn Error>> {
    let largest = |column: usize| curve.iter().map(|row| row[column]).fold(0.0, f64::max);
    let page = SVGBackend::new(file, (720, 420)).into_drawing_area();
    page.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&page)
        .margin(16)
        .set_left_and_bottom_label_area_size(48)
        .build_cartesian_2d(0.0..largest(0), 0.0..largest(1))?;
    chart.configure_mesh().max_light_lines(0).x_desc("seconds").y_desc("length").draw()?;
    for (column, name, colour) in [(1, "current", RGBColor(150, 150, 150)), (2, "best", BLUE)] {
        let line = LineSeries::new(curve.iter().map(|row| (row[0], row[column])), colour);
        let key = move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour);
        chart.draw_series(line)?.label(name).legend(key);
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::UpperRight).background_style(WHITE).draw()?;
    Ok(page.present()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let default = || std::env::temp_dir().join("convergence.svg");
    let file = std::env::args_os().nth(1).map_or_else(default, PathBuf::from);

    let mut rng = seeded_rng(0, 0);
    let points: Vec<[f64; 2]> = (0..80).map(|_| rng.random()).collect();
    let leg = |from: [f64; 2], to: [f64; 2]| (from[0] - to[0]).hypot(from[1] - to[1]);
    let route = Permutation::new(points.len(), |order| {
        order.windows(2).map(|pair| leg(points[pair[0]], points[pair[1]])).sum::<f64>()
    });

    let style = ProgressStyle::with_template("{bar:40} {percent:>3}% {msg}")?;
    let mut watcher = Watcher { bar: ProgressBar::new(1000).with_style(style), curve: Vec::new() };
    let mut search = LocalSearch::new(route, Anneal::new()).observer(&mut watcher);
    let length = search.run_within(&Budget::new().time(Duration::from_secs(1)))?.score();
    watcher.bar.finish();
    plot(&watcher.curve, &file)?;
    println!("a route of length {length:.2}; the plot is in {}", file.display());
    Ok(())
}
