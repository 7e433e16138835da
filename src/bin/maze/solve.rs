//! `maze solve`: finds a path through a maze from a file.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use searchwright::maze::picture::{Animation, Panel};
use searchwright::maze::{Cell, Moves, Solution, Solver, Workspace};
use serde::{Serialize, Serializer};

use crate::destination::commit;
use crate::options::{Movement, solver_or_all};
use crate::output::{Format, Output};
use crate::reading::Reading;
use crate::terminal::{draw, print, print_json, spinner, style, write_costs};

/// Find a path through a maze, and count the solver's work
#[derive(clap::Args)]
pub struct Args {
    /// Maze text, a table or list of numbers, a Moving AI map or a picture; - is standard input
    file: PathBuf,
    /// dfs, bfs, dijkstra, astar, astar-euclidean, astar-manhattan or all; with --diagonal, also
    /// astar-octile and jps
    #[arg(long, default_value = "astar")]
    solver: String,
    #[command(flatten)]
    movement: Movement,
    #[command(flatten)]
    reading: Reading,
    /// Print a line of JSON for each solver
    #[arg(long)]
    json: bool,
    /// Draw the search into a .png, .svg or .txt file, or animate it in a .gif
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PathBuf>,
}

#[derive(Serialize)]
struct Line<'s> {
    solver: &'static str,
    outcome: &'static str,
    steps: Option<u32>,
    cost: Option<f64>,
    expanded: u64,
    max_fringe: u64,
    path: Option<Pairs<'s>>,
}

struct Pairs<'s>(&'s [Cell]);

impl Serialize for Pairs<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|cell| [cell.x, cell.y]))
    }
}

impl<'s> Line<'s> {
    fn new(solver: Solver, solution: &'s Solution) -> Self {
        Self {
            solver: solver.name(),
            outcome: if solution.path().is_some() { "found" } else { "no-path" },
            steps: solution.steps(),
            cost: solution.cost(),
            expanded: solution.stats().expanded,
            max_fringe: solution.stats().max_fringe,
            path: solution.path().map(Pairs),
        }
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let moves = args.movement.moves();
    let solver = solver_or_all(&args.solver, moves)?;
    let output = Output::new(args.output.as_deref())?;
    let is_input = output.as_ref().is_some_and(|output| output.destination.is(&args.file));
    ensure!(!is_input, "-o would replace the maze with a picture of the search; use another name");
    let mut file = args.reading.open(&args.file)?;
    let is_still =
        output.as_ref().is_some_and(|output| matches!(output.format, Format::Png | Format::Svg));
    let (form, drawing) =
        (file.form(), file.take_drawing().filter(|_| is_still && solver.is_some()));
    let maze = args.reading.settle(file, &args.file)?;
    let solvers = solver.map_or(moves.solvers_on(maze.grid()).to_vec(), |solver| vec![solver]);

    let spinner =
        spinner("Solving", u64::from(maze.grid().width()) * u64::from(maze.grid().height()));
    let style = style(&maze).filter(|_| !args.json);
    let (mut panels, mut workspace, mut rows) = (Vec::new(), Workspace::new(), Vec::new());
    if output.is_some() || style.is_some() {
        let solved = solvers.iter().map(|&solver| Panel::solved(&maze, solver, moves));
        panels = solved.collect::<Result<_, _>>()?;
    }
    if let Some(output) = output {
        commit([match drawing {
            Some(mut drawing) => {
                drawing.draw_path(
                    &maze,
                    panels[0].solution().and_then(Solution::path).unwrap_or_default(),
                );
                output.stage_drawing(&drawing, &maze)
            }
            None => output.stage(&panels, || Animation::solving(&maze, &solvers, moves)),
        }?])?;
    }
    for (index, &solver) in solvers.iter().enumerate() {
        let solution = match panels.get(index).and_then(Panel::solution) {
            Some(solution) => solution,
            None => workspace.solve(&maze, solver, moves)?,
        };
        let line = Line::new(solver, solution);
        if args.json {
            spinner.suspend(|| print_json(&line))?;
        }
        rows.push(Line { path: None, ..line });
    }
    drop(spinner);

    if !args.json {
        let measure = match (maze.grid().has_costs(), moves) {
            (true, _) => Some("cost"),
            (false, Moves::Diagonal) => Some("length"),
            (false, _) => None,
        };
        print(|out| {
            let Some(style) = style else {
                draw(out, &Panel::new(&maze))?;
                return write_table(out, &rows, measure);
            };
            for (panel, solver) in panels.iter().zip(&solvers) {
                if solvers.len() > 1 {
                    writeln!(out, "{solver}")?;
                }
                draw(out, panel)?;
                writeln!(out)?;
            }
            writeln!(out, "{}", style.legend())?;
            write_costs(out, &maze)?;
            writeln!(out)?;
            write_table(out, &rows, measure)
        })?;
    }
    let has_no_path = rows.iter().any(|row| row.steps.is_none());
    if has_no_path {
        args.reading.note_other_reading(form);
    }
    Ok(ExitCode::from(u8::from(has_no_path)))
}

/// `measure` heads a column for what each path costs, if that may differ from its steps.
fn write_table(out: &mut dyn Write, rows: &[Line<'_>], measure: Option<&str>) -> Result<()> {
    let mut write = |[solver, steps, length, expanded, fringe]: [&str; 5]| {
        let length = if measure.is_some() { format!(" {length:>12}") } else { String::new() };
        writeln!(out, "{solver:<15} {steps:>9}{length} {expanded:>10} {fringe:>11}")
    };
    write(["solver", "steps", measure.unwrap_or_default(), "expanded", "max fringe"])?;
    for Line { solver, steps, cost, expanded, max_fringe, .. } in rows {
        let steps = steps.map_or("no path".to_owned(), |steps| steps.to_string());
        let length = cost.map(|cost| format!("{cost:.3}")).unwrap_or_default();
        write([solver, &steps, &length, &expanded.to_string(), &max_fringe.to_string()])?;
    }
    Ok(())
}
