//! Where a chain is in a cooling.

use super::heat::require_temperature;
use super::profile::Profile;
use super::schedule::Schedule;
use super::span::Span;
use super::survey::{FEWEST_EVALUATIONS, Survey};
use crate::local::context::Context;
use crate::local::error::LocalSearchError;
use crate::local::problem::LocalSearchProblem;
use crate::local::score::Score;
use crate::run::cold_path;

/// The temperature changes this many times in one cooling.
const STAGES: f64 = 128.0;

/// The share from which automatic cooling polishes the best state at temperature zero.
const QUENCH: f64 = 1.0 - 2.0 / STAGES;

/// A step of the survey takes this share of the cooling...
const SURVEY_STEP: f64 = 1.0 / 1024.0;

/// ...or up to this, if it has too few evaluations.
const LONGEST_SURVEY_STEP: f64 = 1.0 / 64.0;

/// The memory of [`Anneal`](super::Anneal).
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cooling<S> {
    span: Span,
    phase: Phase<S>,
    temperature: f64,
    /// The shares of the span at which the present stage, or step of the survey, began and ends.
    began: f64,
    ends: f64,
}

#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Phase<S> {
    New,
    Survey(Survey<S>),
    /// Following a profile from this share of the span.
    Profile(Profile, f64),
    Quench,
}

// All that takes the context, here and in the survey, is inlined so that it can stay in registers: 10% of a run.
impl<S: Score> Cooling<S> {
    pub(super) fn new(span: Span) -> Self {
        Self { span, phase: Phase::New, temperature: 0.0, began: 0.0, ends: 0.0 }
    }

    pub(super) fn temperature(&self) -> f64 {
        match &self.phase {
            Phase::Survey(survey) => survey.temperature().unwrap_or(0.0),
            _ => self.temperature,
        }
    }

    /// Goes on to the stage that is due, and makes the run pause at its end. Returns its temperature;
    /// or, while that is still being found, goes on with the survey until the run pauses.
    #[inline(always)]
    pub(super) fn stage<P: LocalSearchProblem<Score = S>>(
        &mut self,
        schedule: Schedule,
        run: &mut impl Context<P>,
    ) -> Result<Option<f64>, LocalSearchError> {
        let share = self.span.share_done(run);
        if !(self.began..self.ends).contains(&share) {
            cold_path();
            self.change_stage(schedule, share, run)?;
        }
        self.span.pause_at(run, self.ends);
        let Phase::Survey(survey) = &mut self.phase else { return Ok(Some(self.temperature)) };
        survey.advance(run);
        Ok(None)
    }

    #[inline(always)]
    fn change_stage<P: LocalSearchProblem<Score = S>>(
        &mut self,
        schedule: Schedule,
        share: f64,
        run: &mut impl Context<P>,
    ) -> Result<(), LocalSearchError> {
        if share < self.began {
            self.phase = Phase::New;
        }
        let stage = (share * STAGES).floor().min(STAGES - 1.0);
        let stage_end = (stage + 1.0) / STAGES;
        if let Some(temperature) = schedule.temperature(stage / (STAGES - 1.0)) {
            (self.temperature, self.began, self.ends) = (temperature, share, stage_end);
            return require_temperature(temperature);
        }
        match &mut self.phase {
            Phase::Quench => {}
            _ if share >= QUENCH => {
                self.phase = Phase::Quench;
                run.return_to_best();
            }
            Phase::New => self.phase = Phase::Survey(Survey::new()),
            Phase::Survey(survey) => {
                if survey.evaluations() < FEWEST_EVALUATIONS
                    && share < self.began + LONGEST_SURVEY_STEP
                {
                    self.ends = share + SURVEY_STEP;
                    return Ok(());
                }
                if let Some(profile) = survey.end_step(run) {
                    self.phase = Phase::Profile(profile, share);
                    run.return_to_best();
                }
            }
            Phase::Profile(..) => {}
        }
        self.began = share;
        (self.temperature, self.ends) = match &self.phase {
            Phase::Survey(_) => (0.0, share + SURVEY_STEP),
            Phase::Profile(profile, first) => {
                (profile.temperature((share - first) / (QUENCH - first)), stage_end)
            }
            _ => (0.0, 1.0),
        };
        Ok(())
    }
}
