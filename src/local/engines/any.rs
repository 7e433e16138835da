//! An engine chosen at run time.

use std::fmt;
use std::hash::Hash;
use std::str::FromStr;

use super::anneal::Anneal;
use super::baselines::{RandomDescent, RandomSampling};
use super::beam::Beam;
use super::hill_climb::HillClimb;
use super::late_acceptance::LateAcceptance;
use super::portfolio::Portfolio;
use super::tabu::Tabu;
use super::tempering::Tempering;
use crate::local::context::Context;
use crate::local::engine::{Engine, Length, Progress};
use crate::local::error::LocalSearchError;
use crate::local::problem::LocalSearchProblem;
use crate::run::plain_name;

/// The width of a beam that is chosen by its name.
const BEAM_WIDTH: usize = 8;

/// Declares [`AnyEngine`] from a list of engines, each with its name and its default settings.
macro_rules! any_engine {
    ($($engine:ident, $name:literal, $default:expr;)+) => {
        /// One of the library's engines, chosen at run time: from a name in a config file, say.
        ///
        /// A name, in any case and with `-` or `_`, gives the engine's default settings, and a beam of
        /// width 8; `From` an engine keeps that engine's. The problem must meet the needs of them all,
        /// which are `Eq + Hash` for states and `PartialEq` for moves. The choice is made once for each
        /// batch of evaluations, so it costs no speed.
        ///
        /// ```
        #[doc = include_str!("../doc_problem.txt")]
        /// use searchwright::local::{AnyEngine, LocalSearch};
        ///
        /// let engine: AnyEngine = "Hill-Climb".parse()?;
        /// assert_eq!(LocalSearch::new(Sort(6), engine).run()?.score(), 0);
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[derive(Clone, Copy, Debug)]
        #[non_exhaustive]
        pub enum AnyEngine {
            $(#[doc = concat!("`", $name, "`")] $engine($engine),)+
        }

        impl AnyEngine {
            /// The name of each engine, which is that of its one-call function if it has one.
            pub const NAMES: &[&str] = &[$($name),+];

            fn name(&self) -> &'static str {
                match self {
                    $(Self::$engine(_) => $name,)+
                }
            }
        }

        impl FromStr for AnyEngine {
            type Err = UnknownEngine;

            fn from_str(name: &str) -> Result<Self, UnknownEngine> {
                match plain_name(name).as_str() {
                    $($name => Ok(Self::$engine($default)),)+
                    _ => Err(UnknownEngine(name.to_owned())),
                }
            }
        }

        $(impl From<$engine> for AnyEngine {
            fn from(engine: $engine) -> Self {
                Self::$engine(engine)
            }
        })+

        /// The memory of [`AnyEngine`].
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(bound = "P: crate::local::problem::Saveable"))]
        #[allow(clippy::large_enum_variant, reason = "a chain has only one")]
        pub enum AnyMemory<P: LocalSearchProblem<State: Eq + Hash, Move: PartialEq>> {
            $($engine(<$engine as Engine<P>>::Memory),)+
        }

        impl<P: LocalSearchProblem<State: Eq + Hash, Move: PartialEq>> Engine<P> for AnyEngine {
            type Memory = AnyMemory<P>;

            fn begin(&self, run: &impl Context<P>) -> Result<AnyMemory<P>, LocalSearchError> {
                match self {
                    $(Self::$engine(engine) => engine.begin(run).map(AnyMemory::$engine),)+
                }
            }

            fn advance(
                &self,
                memory: &mut AnyMemory<P>,
                run: &mut impl Context<P>,
            ) -> Result<Progress, LocalSearchError> {
                match (self, memory) {
                    $((Self::$engine(engine), AnyMemory::$engine(memory)) => engine.advance(memory, run),)+
                    (_, other) => self.begin(run).map(|own| *other = own).map(|()| Progress::Paused),
                }
            }

            fn length(&self) -> Length {
                match self {
                    $(Self::$engine(engine) => Engine::<P>::length(engine),)+
                }
            }

            fn temperature(&self, memory: &AnyMemory<P>) -> Option<f64> {
                match (self, memory) {
                    $((Self::$engine(engine), AnyMemory::$engine(memory)) => {
                        Engine::<P>::temperature(engine, memory)
                    })+
                    _ => None,
                }
            }
        }
    };
}

any_engine! {
    Portfolio, "optimize", Portfolio;
    Anneal, "anneal", Anneal::new();
    Tabu, "tabu_search", Tabu::new();
    LateAcceptance, "late_acceptance", LateAcceptance::new();
    Tempering, "parallel_tempering", Tempering::new();
    HillClimb, "hill_climb", HillClimb::steepest();
    Beam, "local_beam_search", Beam::new(BEAM_WIDTH);
    RandomDescent, "random_descent", RandomDescent;
    RandomSampling, "random_sampling", RandomSampling;
}

impl fmt::Display for AnyEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl<P: LocalSearchProblem<State: Eq + Hash, Move: PartialEq>> fmt::Debug for AnyMemory<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyMemory").finish_non_exhaustive()
    }
}

/// A name that no local engine has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no local engine is called {0:?}; the names are {names}", names = AnyEngine::NAMES.join(", "))]
pub struct UnknownEngine(String);
