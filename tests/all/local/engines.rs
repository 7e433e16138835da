//! The table of engines that the tests run through.
//!
//! They are all one type, so that the driver is compiled once for each problem and not for each engine.

use std::hash::Hash;

use searchwright::local::{
    Anneal, AnyEngine, Beam, Context, Engine, FixedLength, HillClimb, LateAcceptance, Length,
    Portfolio, Progress, RandomDescent, RandomSampling, Tabu, Tempering,
};
use searchwright::{LocalSearchError, LocalSearchProblem};

use super::deluge::GreatDeluge;

#[derive(Clone, Copy, Debug)]
pub enum Tested {
    Library(AnyEngine),
    Fixed(FixedLength<AnyEngine>),
    Example(GreatDeluge),
}

pub fn library(engine: impl Into<AnyEngine>) -> Tested {
    Tested::Library(engine.into())
}

/// Every engine, the example's included. Those with a schedule have a fixed length.
pub fn every_engine() -> [Tested; 12] {
    [
        library(Anneal::new().cool_over(3_000)),
        library(HillClimb::steepest()),
        library(HillClimb::first_improvement().sideways(5)),
        library(HillClimb::steepest().until_spent()),
        library(Beam::new(3)),
        library(Tabu::new()),
        library(Tempering::new()),
        library(RandomDescent),
        library(RandomSampling),
        Tested::Fixed(FixedLength::new(LateAcceptance::new().into(), 3_000)),
        Tested::Fixed(FixedLength::new(Portfolio.into(), 3_000)),
        Tested::Example(GreatDeluge { rain: 0.1 }),
    ]
}

/// The engines that accept setbacks, at their default settings.
pub fn explorers() -> [Tested; 5] {
    let late = library(LateAcceptance::new());
    [
        library(Anneal::new()),
        library(Tabu::new()),
        library(Tempering::new()),
        late,
        library(Portfolio),
    ]
}

impl<P: LocalSearchProblem<State: Eq + Hash, Move: PartialEq>> Engine<P> for Tested {
    /// A library engine's memory, or the example's level.
    type Memory = Result<<AnyEngine as Engine<P>>::Memory, f64>;

    fn begin(&self, run: &impl Context<P>) -> Result<Self::Memory, LocalSearchError> {
        match self {
            Self::Library(engine) => engine.begin(run).map(Ok),
            Self::Fixed(engine) => engine.begin(run).map(Ok),
            Self::Example(engine) => engine.begin(run).map(Err),
        }
    }

    fn advance(
        &self,
        memory: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, LocalSearchError> {
        match (self, memory) {
            (Self::Library(engine), Ok(memory)) => engine.advance(memory, run),
            (Self::Fixed(engine), Ok(memory)) => engine.advance(memory, run),
            (Self::Example(engine), Err(level)) => engine.advance(level, run),
            _ => unreachable!("the memory comes from `begin`"),
        }
    }

    fn length(&self) -> Length {
        match self {
            Self::Library(engine) => Engine::<P>::length(engine),
            Self::Fixed(engine) => Engine::<P>::length(engine),
            Self::Example(engine) => Engine::<P>::length(engine),
        }
    }
}
