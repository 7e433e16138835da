//! A reference to a problem, or a smart pointer to one, is a problem too.

use std::rc::Rc;
use std::sync::Arc;

use super::problem::{LocalSearchProblem, Trial};
use super::score::Sense;
use crate::Rng;

macro_rules! forward_through {
    ($pointer:ty) => {
        impl<P: LocalSearchProblem + ?Sized> LocalSearchProblem for $pointer {
            type State = P::State;
            type Move = P::Move;
            type Score = P::Score;
            type Scratch = P::Scratch;

            #[inline]
            fn sense(&self) -> Sense {
                (**self).sense()
            }

            #[inline]
            fn initial(&self, rng: &mut Rng) -> P::State {
                (**self).initial(rng)
            }

            #[inline]
            fn moves(&self, state: &P::State) -> impl IntoIterator<Item = P::Move> {
                (**self).moves(state)
            }

            #[inline]
            fn moves_with_scratch(
                &self,
                state: &P::State,
                scratch: &P::Scratch,
            ) -> impl IntoIterator<Item = P::Move> {
                (**self).moves_with_scratch(state, scratch)
            }

            #[inline]
            fn touches(
                &self,
                state: &P::State,
                change: &P::Move,
            ) -> impl IntoIterator<Item = usize> {
                (**self).touches(state, change)
            }

            #[inline]
            fn random_move(
                &self,
                state: &P::State,
                scratch: &mut P::Scratch,
                rng: &mut Rng,
            ) -> Option<P::Move> {
                (**self).random_move(state, scratch, rng)
            }

            #[inline]
            fn apply(&self, state: &mut P::State, change: &P::Move) -> P::Move {
                (**self).apply(state, change)
            }

            #[inline]
            fn score(&self, state: &P::State, scratch: &mut P::Scratch) -> Option<P::Score> {
                (**self).score(state, scratch)
            }

            #[inline]
            fn score_move(
                &self,
                state: &mut P::State,
                change: &P::Move,
                trial: Trial<'_, P::Score>,
                scratch: &mut P::Scratch,
            ) -> Option<P::Score> {
                (**self).score_move(state, change, trial, scratch)
            }

            #[inline]
            fn prepare(&self, state: &P::State, scratch: &mut P::Scratch) {
                (**self).prepare(state, scratch);
            }

            #[inline]
            fn accepted(&self, state: &P::State, change: &P::Move, scratch: &mut P::Scratch) {
                (**self).accepted(state, change, scratch);
            }
        }
    };
}

forward_through!(&P);
forward_through!(Box<P>);
forward_through!(Rc<P>);
forward_through!(Arc<P>);
