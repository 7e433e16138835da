//! Questions 4 and 5: the shortest path, and how far DFS strays from it.

use super::survey::{Measure, P_AXIS, Survey, estimate, ratio};
use crate::maze::Solver::{AStarEuclidean, AStarManhattan, Bfs, Dfs};
use crate::maze::study::estimate::{Estimate, rounded};
use crate::maze::study::page::{Axis, Page, Plot, Table, Value};
use crate::maze::study::words::{Lead, count, label, list, span};
use crate::maze::study::{Lab, StudyError};
use crate::maze::sweep::{Row, Sweep};
use crate::maze::{Direction, Order, Solver};

pub(super) const TABLES: [&str; 3] = ["shortest-path.csv", "dfs-path.csv", "dfs-orders.csv"];

const STEPS: Measure = |means| means.steps;
const OPTIMAL: [Solver; 3] = [Bfs, AStarEuclidean, AStarManhattan];

/// The values of p at which every order is tried. Orders are ranked at the second.
const ORDER_PS: [f64; 3] = [0.1, 0.2, 0.3];

/// Question 4. `survey` holds the rows up to the threshold.
pub(super) fn write_shortest(survey: &Survey, page: &mut Page) -> Result<(), StudyError> {
    let direct = 2 * (survey.dim - 1);
    let shortest = |row: &Row| estimate(row, Bfs, STEPS);
    let last = survey.rows.iter().rev().find_map(|row| Some((row.p, shortest(row)?)));
    let growth = last.map_or(String::new(), |(p, steps)| {
        let times = rounded(steps.value / f64::from(direct));
        format!(" At p\u{a0}=\u{a0}{p} the mean is {steps} steps, {times} times that.")
    });
    let answer = format!(
        "With no walls the shortest path at dim {} has {direct} steps.{growth}",
        survey.dim
    );
    page.section("The length of the shortest path", answer.clone());
    let is_nearly_direct =
        |row: &&Row| shortest(row).is_some_and(|steps| steps.value <= 1.01 * f64::from(direct));
    let flat_until =
        survey.rows.iter().take_while(is_nearly_direct).last().map_or(0.0, |row| row.p);
    page.text(format!(
        "{answer} It stays within 1% of {direct} up to p\u{a0}=\u{a0}{flat_until}. Every path that moves only \
         south and east has the least possible length, and there are so many that a few walls cannot \
         block them all. Once they are blocked, each step north or west costs two, and near p₀ the path \
         must follow the few winding channels that are left."
    ));
    let mut plot = Plot::new("Shortest path", P_AXIS, Axis::Linear("Mean steps"));
    plot.series("Shortest path", 1, survey.curve(Bfs, STEPS));
    plot.series(
        "With no walls",
        4,
        survey.rows.iter().map(|row| (row.p, Some(Estimate::exact(direct.into())))),
    );
    page.plots(
        &format!(
            "Mean length of the shortest path over solvable mazes of dim {}, up to p₀.",
            survey.dim
        ),
        &[plot],
    )?;

    let microseconds =
        |row: &Row, solver| Some(estimate(row, solver, |means| means.nanoseconds)?.times(1e-3));
    let table = survey.table(|table, row| {
        table.cell("Shortest path (steps)", Value::Estimate(shortest(row)));
        for solver in OPTIMAL {
            table.cell(
                format!("{} (µs)", label(solver)),
                Value::Estimate(microseconds(row, solver)),
            );
        }
    });
    let caption = "Mean shortest path over the solvable mazes, and mean time over all mazes for each solver that finds it.";
    page.table(TABLES[0], caption, &table)?;

    page.heading("Which solver suits this question");
    let agrees =
        |row: &&Row| OPTIMAL.iter().all(|&solver| estimate(row, solver, STEPS) == shortest(row));
    page.text(format!(
        "DFS is ruled out, since its path need not be the shortest. BFS and both kinds of A* guarantee a \
         shortest path, and their mean lengths agree exactly at {} of the {} values of p. So the choice \
         is one of cost. A* expands no cell that BFS would not, but pays more for each, to keep its \
         frontier in order. In this run {} Between the two heuristics, {}",
        survey.rows.iter().filter(agrees).count(),
        survey.rows.len(),
        survey.compare([AStarManhattan, Bfs], |means| means.nanoseconds, "takes less time"),
        survey.compare([AStarManhattan, AStarEuclidean], |means| means.nanoseconds, "takes less time"),
    ));
    Ok(())
}

/// DFS under each of the 24 orders.
pub(super) struct Orders {
    /// From the shortest paths to the longest, with a row for each of `ORDER_PS`.
    ranking: Vec<(Order, Vec<Row>)>,
    /// The first and the last of them, on the survey's mazes.
    extremes: [(Order, Survey); 2],
}

fn all_orders() -> impl Iterator<Item = Order> {
    let digits = |code: usize| [64, 16, 4, 1].map(|place| Direction::ALL[code / place % 4]);
    (0..256).map(digits).filter_map(Order::new)
}

impl Orders {
    pub(super) fn measure(lab: &Lab, survey: &Survey) -> Result<Self, StudyError> {
        let mazes = lab.plan.mazes / 2;
        let stage = lab.stage(
            "Trying the orders of DFS",
            (all_orders().count() * ORDER_PS.len()) as u64 * mazes,
        );
        let sweep = Sweep::new(survey.dim, &ORDER_PS, mazes)?.solvers(&[Dfs]).seed(lab.next_seed());
        let run = |order| stage.run(&sweep.clone().order(order)).map(|rows| (order, rows));
        let mut ranking = all_orders().map(run).collect::<Result<Vec<_>, _>>()?;
        let steps = |rows: &[Row]| estimate(&rows[1], Dfs, STEPS).map_or(0.0, |steps| steps.value);
        ranking.sort_by(|a, b| steps(&a.1).total_cmp(&steps(&b.1)));
        let follow =
            |stage, order| survey.repeat(lab, stage, &[Dfs], order).map(|rows| (order, rows));
        let extremes = [
            follow("Following the best order", ranking[0].0)?,
            follow("Following the worst order", ranking[ranking.len() - 1].0)?,
        ];
        Ok(Self { ranking, extremes })
    }

    /// Question 5. `survey` holds the rows up to the threshold.
    pub(super) fn write(&self, survey: &Survey, page: &mut Page) -> Result<(), StudyError> {
        let steps =
            |(order, rows): &(Order, Vec<Row>)| Some((*order, estimate(&rows[1], Dfs, STEPS)?));
        let field: Vec<_> = self.ranking.iter().filter_map(steps).collect();
        let leads = Lead::lowest(&field).zip(Lead::highest(&field));
        let (default, p) = (Order::default(), ORDER_PS[1]);
        let spread = leads.as_ref().map_or(String::new(), |(best, worst)| {
            format!(
                " At p\u{a0}=\u{a0}{p} the worst order of directions gives paths {} times as long as the best.",
                rounded(worst.best.value / best.best.value)
            )
        });
        let times = span(survey.ratios([Dfs, AStarManhattan], STEPS));
        let answer = format!(
            "In the order {default}, DFS’s mean path is {times} times as long as A*’s, depending on p."
        );
        page.section("Path length: A* against DFS", format!("{answer}{spread}"));
        page.text(format!(
            "Over the solvable mazes, {} {answer} A* returns a shortest path with either heuristic. DFS \
             returns whatever route it happened to be on when it met the goal. More walls leave it less \
             room to wander, while they lengthen the shortest path.",
            survey.compare([AStarManhattan, Dfs], STEPS, "finds shorter paths"),
        ));

        let mut plot = Plot::new("Path length", P_AXIS, Axis::Log("Mean steps"));
        plot.series("A*", 3, survey.curve(AStarManhattan, STEPS));
        plot.series(format!("DFS {default} (default)"), 0, survey.curve(Dfs, STEPS));
        for ((order, rows), (style, rank)) in self.extremes.iter().zip([(6, "best"), (5, "worst")])
        {
            let points = rows.curve(Dfs, STEPS).take(survey.rows.len());
            plot.series(format!("DFS {order} ({rank} at p = {p})"), style, points);
        }
        page.plots(&format!("Mean path length over the same solvable mazes of dim {}. The scale is logarithmic.", survey.dim), &[plot])?;
        let table = survey.table(|table, row| {
            table.cell("A*", Value::Estimate(estimate(row, AStarManhattan, STEPS)));
            table.cell("DFS", Value::Estimate(estimate(row, Dfs, STEPS)));
            table.cell("DFS ÷ A*", Value::Number(ratio(row, [Dfs, AStarManhattan], STEPS)));
            for (rank, (_, rows)) in ["best", "worst"].into_iter().zip(&self.extremes) {
                let same = rows.rows.iter().find(|other| other.p == row.p);
                let steps = same.and_then(|row| estimate(row, Dfs, STEPS));
                table.cell(format!("DFS, {rank} order"), Value::Estimate(steps));
            }
        });
        page.table(TABLES[1], "Mean steps on the path, over the solvable mazes.", &table)?;

        page.heading("How much the order of directions matters");
        if let Some((best, worst)) = leads {
            page.text(format!(
                "All 24 orders were run on the same mazes. At p\u{a0}=\u{a0}{p} the shortest paths come from {}. \
                 The longest come from {}.{spread} {}",
                best.phrase(" steps"),
                worst.phrase(" steps"),
                self.towards_the_goal(),
            ));
        }
        self.write_ranking(page)
    }

    fn towards_the_goal(&self) -> String {
        let heads_for_goal = |order: Order| {
            order.directions()[..2]
                .iter()
                .all(|way| matches!(way, Direction::South | Direction::East))
        };
        let ranks = self.ranking.iter().zip(1..).filter(|(entry, _)| heads_for_goal(entry.0));
        format!(
            "An order that begins with south and east heads for the goal and turns away only when it must; \
             the four such orders rank {}. Any other prefers some step away from the goal to a step \
             towards it, and so wanders.",
            list(ranks.map(|(_, rank): (_, u32)| rank)),
        )
    }

    fn write_ranking(&self, page: &mut Page) -> Result<(), StudyError> {
        let mut table = Table::default();
        for ((order, rows), rank) in self.ranking.iter().zip(1..) {
            table.row().cell("Order", Value::text(order)).cell("Rank", Value::Count(rank));
            for row in rows {
                table.cell(
                    format!("Steps at p = {}", row.p),
                    Value::Estimate(estimate(row, Dfs, STEPS)),
                );
            }
        }
        let rows = &self.ranking[0].1;
        let caption = format!(
            "Mean steps on DFS’s path for each order, ranked at p = {}. Of {} mazes at each p, {} were solvable.",
            ORDER_PS[1],
            count(rows[0].solvable.trials()),
            list(rows.iter().map(|row| count(row.solvable.successes()))),
        );
        page.table(TABLES[2], &caption, &table)
    }
}
