//! Cells, orders and solvers from their names.

use std::str::FromStr;

use super::{Cell, Direction, MazeError, Order, Solver};

impl FromStr for Cell {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        let cell = text
            .split_once(',')
            .and_then(|(x, y)| Some(Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
        cell.ok_or_else(|| {
            MazeError::unrecognized(text, "a cell: give its column and row from 0, such as 3,5")
        })
    }
}

impl FromStr for Order {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        let direction = |letter: char| {
            Direction::ALL.into_iter().find(|d| d.letter() == letter.to_ascii_uppercase())
        };
        let directions: Option<Vec<_>> = text.chars().map(direction).collect();
        directions.and_then(|directions| Self::new(directions.try_into().ok()?)).ok_or_else(|| {
            MazeError::unrecognized(text, "an order: give N, S, E and W once each, such as ESWN")
        })
    }
}

impl FromStr for Solver {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        let solver = Self::ALL.into_iter().find(|solver| solver.name().eq_ignore_ascii_case(text));
        solver.ok_or_else(|| {
            MazeError::unrecognized(
                text,
                &format!("a solver: choose from {}", Self::ALL.map(Self::name).join(", ")),
            )
        })
    }
}
