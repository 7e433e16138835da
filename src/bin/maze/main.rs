//! The `maze` tool: generates, solves, hardens, studies and shows mazes.

mod destination;
mod generate;
mod harden;
mod interrupt;
mod options;
mod output;
mod reading;
mod scen;
mod solve;
mod study;
mod sweep;
mod terminal;
mod view;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use searchwright::maze::{MazeError, ReadError};

/// Generate, solve, harden, study and show mazes
///
/// Exits with 0 on success, 1 for no path or a failed check, and 2 for bad input or usage.
#[derive(Parser)]
#[command(name = "maze", version)]
enum Command {
    #[command(subcommand)]
    Generate(generate::Kind),
    Solve(solve::Args),
    Harden(harden::Args),
    Sweep(sweep::Args),
    Study(study::Args),
    Scen(scen::Args),
    View(view::Args),
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(code) => code,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::note(format_args!("error: {error:#}"));
            hint(&error).into_iter().for_each(|flag| terminal::note(format_args!("hint: {flag}")));
            ExitCode::from(2)
        }
    }
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Solve(args) => return solve::run(args),
        Command::Scen(args) => return scen::run(args),
        Command::Generate(kind) => generate::run(kind),
        Command::Harden(args) => harden::run(args),
        Command::Sweep(args) => sweep::run(args),
        Command::Study(args) => study::run(args),
        Command::View(args) => view::run(args),
    }
    .map(|()| ExitCode::SUCCESS)
}

/// The flag that does what a message of the library advises.
fn hint(error: &anyhow::Error) -> Option<String> {
    if let Some(MazeError::NeedsDiagonalMoves(_)) = error.downcast_ref() {
        return Some("add --diagonal".to_owned());
    }
    match error.downcast_ref()? {
        ReadError::MissingEnd { end, .. } => Some(format!("add --{end} X,Y")),
        ReadError::OutsideWall { end, .. } => Some(format!("give another --{end} X,Y")),
        ReadError::UnknownCell { .. } => Some("a legend is given as --legend wall=X,open=_".into()),
        ReadError::UnexpectedCost { .. } => {
            Some("add --costs, or a legend such as --legend start=2,goal=3".into())
        }
        ReadError::ThirdTone { .. } => Some("add --third-tone wall or --third-tone open".into()),
        _ => None,
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
}
