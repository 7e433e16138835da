//! An engine that is chosen at run time.

use std::fmt;
use std::str::FromStr;

use super::{
    AStar, Beam, Bfs, BidirectionalBfs, BidirectionalDijkstra, Dfs, Dijkstra, Greedy, IdaStar,
    IterativeDeepening, WeightedAStar,
};
use crate::run::plain_name;
use crate::search::parts::{Id, Label};
use crate::search::{
    Context, Engine, Halt, Memories, Progress, Reversible, SearchError, SearchProblem,
};

/// Any of the engines that search every problem, chosen at run time and as quick as that engine.
///
/// As text it is the name of the engine's one-call function, in any case and with `-` or `_`, and then
/// any setting in brackets: `astar`, `ida_star`, `weighted_astar(1.5)`, `beam_search(64)`.
///
/// ```
/// use searchwright::from_fn;
/// use searchwright::search::{AnyEngine, solve};
///
/// let reach = from_fn(1, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == 10);
/// let engine: AnyEngine = "beam_search(8)".parse()?;
/// assert_eq!(solve(&reach, engine)?.cost(), Some(4));
/// for name in AnyEngine::NAMES {
///     assert_eq!(name.parse::<AnyEngine>()?.to_string(), *name);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum AnyEngine {
    /// `astar`.
    AStar,
    /// `dijkstra`.
    Dijkstra,
    /// `bfs`.
    Bfs,
    /// `dfs`.
    Dfs,
    /// `ida_star`.
    IdaStar,
    /// `iterative_deepening`.
    IterativeDeepening,
    /// `greedy`.
    Greedy,
    /// `weighted_astar(weight)`.
    WeightedAStar(f64),
    /// `beam_search(width)`.
    Beam(usize),
}

impl AnyEngine {
    /// The name of each engine that needs no setting.
    pub const NAMES: &[&str] =
        &["astar", "dijkstra", "bfs", "dfs", "ida_star", "iterative_deepening", "greedy"];
}

/// As [`AnyEngine`], with the engines that need a [`Reversible`] problem too.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum AnyReversibleEngine {
    /// `bidirectional_bfs`.
    BidirectionalBfs,
    /// `bidirectional_dijkstra`.
    BidirectionalDijkstra,
    /// Any other.
    Forward(AnyEngine),
}

/// Text that names no engine.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not an engine: choose from {names}, weighted_astar(WEIGHT) and beam_search(WIDTH), or \
     for a reversible problem bidirectional_bfs and bidirectional_dijkstra",
    names = AnyEngine::NAMES.join(", ")
)]
pub struct UnknownEngine(String);

/// Implements [`Engine`] for an enum, by handing each call to the engine of its variant.
macro_rules! choose {
    ($choice:ty, $problem:ident; $($variant:pat => $engine:expr),+) => {
        impl<P: $problem> Engine<P> for $choice {
            type Memory = Memories;

            fn begin(&self, problem: &P, all: &mut Memories, run: &mut impl Context<P>) -> Result<(), SearchError> {
                match *self { $($variant => $engine.begin(problem, all.get_mut(), run)),+ }
            }

            fn advance(&self, problem: &P, all: &mut Memories, run: &mut impl Context<P>) -> Result<Progress, Halt> {
                match *self { $($variant => $engine.advance(problem, all.get_mut(), run)),+ }
            }

            fn label(&self, all: &Memories, id: Id) -> Option<Label<P::Cost>> {
                match *self { $($variant => Engine::<P>::label(&$engine, all.get()?, id)),+ }
            }

            fn trace(&self, problem: &P, all: &Memories, run: &impl Context<P>, id: Id, path: &mut Vec<P::State>)
            -> Result<P::Cost, SearchError> {
                let missing = SearchError::MissingStep;
                match *self { $($variant => $engine.trace(problem, all.get().ok_or(missing)?, run, id, path)),+ }
            }

            fn keep_warm(&self, all: &mut Memories) {
                match *self { $($variant => Engine::<P>::keep_warm(&$engine, all.get_mut())),+ }
            }
        }
    };
}

choose!(AnyEngine, SearchProblem;
    Self::AStar => AStar,
    Self::Dijkstra => Dijkstra,
    Self::Bfs => Bfs,
    Self::Dfs => Dfs,
    Self::IdaStar => IdaStar,
    Self::IterativeDeepening => IterativeDeepening,
    Self::Greedy => Greedy,
    Self::WeightedAStar(weight) => WeightedAStar::new(weight),
    Self::Beam(width) => Beam::new(width)
);

choose!(AnyReversibleEngine, Reversible;
    Self::BidirectionalBfs => BidirectionalBfs,
    Self::BidirectionalDijkstra => BidirectionalDijkstra,
    Self::Forward(engine) => engine
);

impl fmt::Display for AnyEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AStar => f.pad("astar"),
            Self::Dijkstra => f.pad("dijkstra"),
            Self::Bfs => f.pad("bfs"),
            Self::Dfs => f.pad("dfs"),
            Self::IdaStar => f.pad("ida_star"),
            Self::IterativeDeepening => f.pad("iterative_deepening"),
            Self::Greedy => f.pad("greedy"),
            Self::WeightedAStar(weight) => f.pad(&format!("weighted_astar({weight})")),
            Self::Beam(width) => f.pad(&format!("beam_search({width})")),
        }
    }
}

impl fmt::Display for AnyReversibleEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BidirectionalBfs => f.pad("bidirectional_bfs"),
            Self::BidirectionalDijkstra => f.pad("bidirectional_dijkstra"),
            Self::Forward(engine) => engine.fmt(f),
        }
    }
}

impl FromStr for AnyEngine {
    type Err = UnknownEngine;

    fn from_str(text: &str) -> Result<Self, UnknownEngine> {
        use AnyEngine::{AStar, Bfs, Dfs, Dijkstra, Greedy, IdaStar, IterativeDeepening};
        let with_setting = text.trim().strip_suffix(')').and_then(|text| text.split_once('('));
        let engine = match with_setting {
            Some((name, weight)) if is_named("weighted_astar", name) => {
                weight.trim().parse().ok().map(Self::WeightedAStar)
            }
            Some((name, width)) if is_named("beam_search", name) => {
                width.trim().parse().ok().map(Self::Beam)
            }
            _ => [AStar, Dijkstra, Bfs, Dfs, IdaStar, IterativeDeepening, Greedy]
                .into_iter()
                .find(|engine| is_named(engine, text)),
        };
        engine.ok_or_else(|| UnknownEngine(text.to_owned()))
    }
}

impl FromStr for AnyReversibleEngine {
    type Err = UnknownEngine;

    fn from_str(text: &str) -> Result<Self, UnknownEngine> {
        let mut own = [Self::BidirectionalBfs, Self::BidirectionalDijkstra].into_iter();
        own.find(|engine| is_named(engine, text))
            .map_or_else(|| text.parse().map(Self::Forward), Ok)
    }
}

fn is_named(engine: impl fmt::Display, text: &str) -> bool {
    engine.to_string() == plain_name(text)
}
