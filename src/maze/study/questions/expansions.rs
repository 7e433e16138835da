//! Questions 6 and 7: the cells that each solver expands.

use super::survey::{Measure, Survey, estimate, ratio};
use crate::maze::Solver::{self, AStarEuclidean, AStarManhattan, Bfs, Dfs};
use crate::maze::study::page::{Axis, Page, Value};
use crate::maze::study::words::{label, span};
use crate::maze::study::{SOLVERS, StudyError};

pub(super) const TABLES: [&str; 4] =
    ["heuristics-all.csv", "heuristics-solvable.csv", "expanded-all.csv", "expanded-solvable.csv"];

const ALL: Measure = |means| means.expanded;
const SOLVABLE: Measure = |means| means.expanded_solvable;
const FEWER: &str = "expands fewer cells";

/// Plots and tabulates `solvers` over all mazes and over the solvable ones. The tables end with the
/// ratio of the first two.
fn show(
    survey: &Survey,
    p0: f64,
    solvers: &[Solver],
    files: &[&str],
    page: &mut Page,
) -> Result<(), StudyError> {
    let views = [("All mazes", ALL), ("Solvable mazes", SOLVABLE)];
    let plots = views.map(|(title, measure)| {
        let mut plot = survey.plot(title, Axis::Log("Mean cells expanded"), solvers, measure);
        plot.mark(p0, "p₀");
        plot
    });
    let caption = format!("Mean cells expanded at dim {}. The scale is logarithmic.", survey.dim);
    page.plots(&caption, &plots)?;
    for ((title, measure), file) in views.into_iter().zip(files) {
        let pair = [solvers[0], solvers[1]];
        let table = survey.table(|table, row| {
            for &solver in solvers {
                table.cell(label(solver), Value::Estimate(estimate(row, solver, measure)));
            }
            let heading = pair.map(|solver| label(solver).trim_start_matches("A* ")).join(" ÷ ");
            table.cell(heading, Value::Number(ratio(row, pair, measure)));
        });
        page.table(file, &format!("Mean cells expanded, over {}.", title.to_lowercase()), &table)?;
    }
    Ok(())
}

/// Question 6.
pub(super) fn write_heuristics(
    survey: &Survey,
    p0: f64,
    page: &mut Page,
) -> Result<(), StudyError> {
    let pair = [AStarManhattan, AStarEuclidean];
    let (below, above) = (survey.only(|p| p < p0), survey.only(|p| p >= p0));
    page.section(
        "Cells expanded: Euclidean against Manhattan",
        format!("Over all mazes, {}", survey.compare(pair, ALL, FEWER)),
    );
    page.list([
        format!("<b>Below p₀, over all mazes,</b> {}", below.compare(pair, ALL, FEWER)),
        format!(
            "<b>Below p₀, over the solvable ones,</b> {} Euclidean expands {} times as many cells as Manhattan.",
            below.compare(pair, SOLVABLE, FEWER),
            span(below.ratios([AStarEuclidean, AStarManhattan], SOLVABLE)),
        ),
        format!("<b>Above p₀, over all mazes,</b> {}", above.compare(pair, ALL, FEWER)),
        format!("<b>Above p₀, over the solvable ones,</b> {}", above.compare(pair, SOLVABLE, FEWER)),
    ]);
    page.text(
        "A* must expand every cell whose distance from the start, plus its estimate, is less than the \
         length of the shortest path. Neither heuristic overestimates, but the Manhattan distance is \
         never below the Euclidean, and with no walls it is exact. So it rules out every cell that the \
         Euclidean does, and usually more. Walls force detours that neither heuristic foresees, which \
         wears that advantage away as p rises.",
    );
    page.text(
        "When there is no path, a heuristic is no help: every solver must expand each cell that the start \
         can reach, and nothing else. Above p₀ nearly every maze is like that, and the start’s pocket \
         shrinks as p rises. That is why the mean over all mazes is given apart from the mean over the \
         solvable ones.",
    );
    show(survey, p0, &[AStarEuclidean, AStarManhattan], &TABLES[..2], page)
}

/// Question 7.
pub(super) fn write_uninformed(
    survey: &Survey,
    p0: f64,
    page: &mut Page,
) -> Result<(), StudyError> {
    let below = survey.only(|p| p < p0);
    let times = |pair| span(below.ratios(pair, SOLVABLE));
    page.section(
        "Cells expanded: DFS against BFS, and both against A*",
        format!(
            "On solvable mazes below p₀, DFS expands {} times as many cells as BFS, and BFS {} times as many as A* Manhattan.",
            times([Dfs, Bfs]),
            times([Bfs, AStarManhattan]),
        ),
    );
    let pairs = [
        [Dfs, Bfs],
        [AStarManhattan, Bfs],
        [AStarEuclidean, Bfs],
        [AStarManhattan, Dfs],
        [AStarEuclidean, Dfs],
    ];
    page.text("Over the solvable mazes:");
    page.list(pairs.map(|pair| capitalised(&survey.compare(pair, SOLVABLE, FEWER))));
    page.text(format!("Over all mazes, {}", survey.compare([Dfs, Bfs], ALL, FEWER)));
    page.text(
        "BFS expands every cell that is nearer to the start than the goal is, and the goal lies in the far \
         corner, so that is nearly all that it can reach. DFS stops as soon as its one line of advance \
         meets the goal, and never sees the regions that it has passed by; the price is the longer path \
         of question 5. A* keeps BFS’s guarantee, and skips the cells that its heuristic rules out. \
         Without a path, all four expand the same cells.",
    );
    show(survey, p0, &SOLVERS, &TABLES[2..], page)?;
    page.heading("Why uniform-cost search would add nothing");
    page.text(
        "Uniform-cost search expands cells in order of their cost from the start. Every move here costs \
         1, so that cost is the depth, and BFS’s queue is already in order of depth. It would expand the \
         same cells, up to ties in the last layer, and find a path of the same length, while paying for \
         a priority queue. It is also A* with an estimate of zero, which both heuristics improve on.",
    );
    Ok(())
}

fn capitalised(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
