//! Saving a search and resuming it.

use searchwright::local::{
    Anneal, AnyEngine, Assignment, CheckpointError, FixedLength, LocalSearch, Portfolio, Restarts,
    Tabu,
};
use searchwright::{Budget, LocalSearchError};

use super::problems::{Landscape, Subset, evaluations};

#[test]
fn a_restored_search_equals_an_unbroken_one() {
    let problem = Subset::new(9);
    for name in AnyEngine::NAMES {
        let engine = FixedLength::new(name.parse::<AnyEngine>().unwrap(), 6_000);
        let new = || LocalSearch::new(&problem, engine);
        let mut bytes = new().seed(3).save().unwrap();
        for count in [7, 40, 333, 2_000, 1_111] {
            let mut search = new().restore(&bytes).unwrap();
            search.run_within(&evaluations(count)).unwrap();
            bytes = search.save().unwrap();
        }
        assert_eq!(new().restore(&bytes).unwrap().run(), new().seed(3).run(), "{name}");
    }
}

#[test]
fn restarts_are_restored_on_any_number_of_threads() {
    let new = || Restarts::new(Subset::new(9), FixedLength::new(Portfolio, 2_000), 3);
    let (mut whole, mut first) = (new().seed(1), new().seed(1).threads(1));
    first.run_within(&evaluations(2_500)).unwrap();
    let mut second = new().restore(&first.save().unwrap()).unwrap();
    assert_eq!(second.run().unwrap().state(), whole.run().unwrap().state());
    assert!(second.chains().eq(whole.chains()));
}

#[test]
fn a_bad_checkpoint_is_refused_with_its_cause() {
    let new = |seed| LocalSearch::new(Subset::new(seed), Tabu::new());
    let mut search = new(0);
    search.run_within(&evaluations(300)).unwrap();
    let bytes = search.save().unwrap();
    let refusal = |bytes: &[u8]| new(0).restore(bytes).unwrap_err();
    for place in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[place] ^= 2;
        match (place, refusal(&flipped), refusal(&bytes[..place])) {
            (..24, CheckpointError::NotACheckpoint, CheckpointError::NotACheckpoint)
            | (24..28, CheckpointError::Version(_), CheckpointError::Damaged)
            | (28.., CheckpointError::Damaged, CheckpointError::Damaged) => {}
            other => panic!("{other:?}"),
        }
    }
    assert_eq!(new(1).restore(&bytes).unwrap_err(), CheckpointError::OtherProblem);
    let other_engines = [
        LocalSearch::new(Subset::new(0), Tabu::new().tenure(3)).restore(&bytes).err(),
        LocalSearch::new(Subset::new(0), Anneal::new()).restore(&bytes).err(),
        Restarts::new(Subset::new(0), Tabu::new(), 1).restore(&bytes).err(),
    ];
    assert!(other_engines.iter().all(|e| matches!(e, Some(CheckpointError::OtherEngine { .. }))));
}

#[test]
fn a_checkpoint_of_another_size_is_refused_before_its_states_are_scored() {
    let new = |size: usize| {
        let last_item = Assignment::new(size, 2, move |values| values[size - 1]);
        LocalSearch::new(last_item, Anneal::new())
    };
    let mut small = new(3);
    small.run_within(&Budget::new().evaluations(50)).unwrap();
    assert_eq!(new(30).restore(&small.save().unwrap()).err(), Some(CheckpointError::OtherProblem));
}

#[test]
fn a_failed_search_is_not_saved() {
    let mut search = LocalSearch::new(Landscape::line([1.0, f64::NAN]), Tabu::new());
    search.run().unwrap_err();
    assert!(matches!(
        search.save(),
        Err(CheckpointError::Search(LocalSearchError::InvalidScore(_)))
    ));
}
