//! Saving a search, to resume it in another process.
//!
//! A checkpoint is [`MAGIC`], the [`VERSION`] and a CRC-32 of the rest, each number in four bytes with
//! the lowest first; then an [`Origin`] and the search's state, in postcard's encoding, which keeps
//! every bit of a float.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::chain::Chain;
use super::chains::Member;
use super::driver::LocalSearch;
use super::engine::Engine;
use super::error::LocalSearchError;
use super::observer::Observer;
use super::problem::Saveable;
use super::report::Report;
use super::restarts::Restarts;
use super::score::Score;
use crate::seeded_rng;

const MAGIC: &[u8] = b"searchwright checkpoint\n";

/// Raise this with any change to what a chain or an engine's memory holds, or to what it means.
const VERSION: u32 = 1;

/// Why a search cannot be saved or restored.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The bytes do not begin as a checkpoint does.
    #[error("this is not a checkpoint of a local search")]
    NotACheckpoint,
    /// The checkpoint is in another version of the format.
    #[error("the checkpoint has format version {0}, but this release reads only {VERSION}")]
    Version(u32),
    /// The checksum is wrong.
    #[error("the checkpoint is damaged or cut short: its checksum is wrong")]
    Damaged,
    /// The checkpoint was made with another engine, other settings or another number of chains.
    #[error("the checkpoint is of {saved}, but this search is of {given}")]
    #[non_exhaustive]
    OtherEngine {
        /// What it was made with.
        saved: String,
        /// What this search has.
        given: String,
    },
    /// The checkpoint was made on a problem that gives other states or other scores.
    #[error("the checkpoint is of another problem: its states or their scores differ")]
    OtherProblem,
    /// One of the problem's or the engine's types refused to be written or read.
    #[error("the search's types cannot be written to or read from a checkpoint: {0}")]
    Encoding(String),
    /// The search has already failed, or its settings are out of range.
    #[error(transparent)]
    Search(#[from] LocalSearchError),
}

/// What a checkpoint must have been made with.
#[derive(Serialize, Deserialize)]
struct Origin {
    engine: String,
    /// The size and the score of some initial states. Unlike saved states, these are safe to score on
    /// any problem.
    samples: Vec<(usize, Option<u64>)>,
}

impl Origin {
    fn of<P: Saveable>(problem: &P, engine: String) -> Result<Self, CheckpointError> {
        let sample = |stream| {
            let state = problem.initial(&mut seeded_rng(0, stream));
            let score = problem.score(&state, &mut P::Scratch::default());
            Ok((encode(&state, Vec::new())?.len(), score.map(|score| score.as_f64().to_bits())))
        };
        Ok(Self { engine, samples: (0..2).map(sample).collect::<Result<_, CheckpointError>>()? })
    }

    fn save(&self, search: &impl Serialize) -> Result<Vec<u8>, CheckpointError> {
        let body = encode(search, encode(self, Vec::new())?)?;
        Ok([MAGIC, &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat())
    }

    fn load<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, CheckpointError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(CheckpointError::NotACheckpoint)?;
        let (version, rest) = take_number(rest)?;
        if version != VERSION {
            return Err(CheckpointError::Version(version));
        }
        let (checksum, body) = take_number(rest)?;
        if checksum != crc32fast::hash(body) {
            return Err(CheckpointError::Damaged);
        }
        let (saved, rest): (Self, _) = postcard::take_from_bytes(body).map_err(encoding_error)?;
        if saved.engine != self.engine {
            return Err(CheckpointError::OtherEngine { saved: saved.engine, given: self.engine });
        } else if saved.samples != self.samples {
            return Err(CheckpointError::OtherProblem);
        }
        match postcard::take_from_bytes(rest).map_err(encoding_error)? {
            (search, []) => Ok(search),
            _ => Err(CheckpointError::OtherProblem),
        }
    }
}

fn take_number(bytes: &[u8]) -> Result<(u32, &[u8]), CheckpointError> {
    let (number, rest) = bytes.split_first_chunk().ok_or(CheckpointError::Damaged)?;
    Ok((u32::from_le_bytes(*number), rest))
}

fn encode(value: &impl Serialize, before: Vec<u8>) -> Result<Vec<u8>, CheckpointError> {
    postcard::to_extend(value, before).map_err(encoding_error)
}

fn encoding_error(error: postcard::Error) -> CheckpointError {
    CheckpointError::Encoding(error.to_string())
}

/// Refuses a chain whose current state does not have its saved score on this problem.
fn require_same_score<P: Saveable, M>(
    problem: &P,
    chain: &Chain<P, M>,
) -> Result<(), CheckpointError> {
    let Some(walk) = chain.walk() else { return Ok(()) };
    let full = problem.score(walk.current.state(), &mut P::Scratch::default());
    let verified = walk.drift.verify(walk.current.score(), full, walk.stats.accepted);
    verified.map(drop).map_err(|_| CheckpointError::OtherProblem)
}

impl<P, E, O> LocalSearch<P, E, O>
where
    P: Saveable,
    E: Engine<P, Memory: Serialize + DeserializeOwned> + Debug,
    O: Observer<P::State, P::Score>,
{
    /// All that the search has done, as bytes for [`restore`](Self::restore). The problem, the engine
    /// and the observer are not among them.
    ///
    /// A restored search goes on exactly as this one would. The scratch is saved too, since its notes
    /// may steer the moves drawn; mark mere buffers in it `#[serde(skip)]`.
    ///
    /// ```
    #[doc = include_str!("doc_problem.txt")]
    /// use searchwright::Budget;
    /// use searchwright::local::{Anneal, LocalSearch};
    ///
    /// let new = || LocalSearch::new(Sort(30), Anneal::new().cool_over(2_000));
    /// let mut first = new();
    /// first.run_within(&Budget::new().evaluations(700))?;
    /// let bytes = first.save()?; // write these to a file
    ///
    /// let mut second = new().restore(&bytes)?;
    /// assert_eq!(second.run()?, new().run()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the search has failed, or a type refuses to be written.
    pub fn save(&self) -> Result<Vec<u8>, CheckpointError> {
        self.chain.failure.map_or(Ok(()), Err)?;
        self.origin()?.save(&self.chain)
    }

    /// Takes up the search that [`save`](Self::save) wrote, in place of this one's seed, start and
    /// progress.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, or come from another version of the format, another engine or other
    /// settings, or a problem that is seen to differ.
    pub fn restore(mut self, bytes: &[u8]) -> Result<Self, CheckpointError> {
        (self.chain, self.stepping_until) = (self.origin()?.load(bytes)?, 0);
        require_same_score(self.problem(), &self.chain)?;
        Ok(self)
    }

    fn origin(&self) -> Result<Origin, CheckpointError> {
        Origin::of(self.problem(), format!("{:?}", self.engine))
    }
}

impl<P, E, O> Restarts<P, E, O>
where
    P: Saveable,
    E: Engine<P, Memory: Serialize + DeserializeOwned> + Debug,
{
    /// As [`LocalSearch::save`], for all chains.
    ///
    /// # Errors
    ///
    /// If the search has failed, or a type refuses to be written.
    pub fn save(&self) -> Result<Vec<u8>, CheckpointError> {
        let all = &self.chains;
        let chains: Vec<_> = all.members.iter().map(|member| &member.chain).collect();
        chains.iter().find_map(|chain| chain.failure).map_or(Ok(()), Err)?;
        self.origin()?.save(&(all.seed, &all.starts, &all.report, chains))
    }

    /// As [`LocalSearch::restore`]. The number of chains must be the same; that of threads need not.
    ///
    /// # Errors
    ///
    /// As for [`LocalSearch::restore`].
    pub fn restore(mut self, bytes: &[u8]) -> Result<Self, CheckpointError> {
        let (seed, starts, report, chains): (_, _, Option<Report<_, _>>, Vec<_>) =
            self.origin()?.load(bytes)?;
        chains.iter().try_for_each(|chain| require_same_score(self.problem(), chain))?;
        let all = &mut self.chains;
        (all.seed, all.starts, all.report) = (seed, starts, report);
        all.members = chains.into_iter().map(Member::new).collect();
        Ok(self)
    }

    fn origin(&self) -> Result<Origin, CheckpointError> {
        let all = &self.chains;
        Origin::of(&all.problem, format!("{} chains of {:?}", all.count, all.engine))
    }
}
