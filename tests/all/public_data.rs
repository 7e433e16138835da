//! Published answers. These run when `SEARCHWRIGHT_DATA` names the folder that holds the files.

use std::fs::File;
use std::path::PathBuf;

use searchwright::maze::{Reader, Scenario, Solver};

fn folder(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("SEARCHWRIGHT_DATA").expect("SEARCHWRIGHT_DATA is set"))
        .join(name)
}

#[test]
#[ignore = "needs SEARCHWRIGHT_DATA"]
fn every_scenario_row_has_its_published_length() {
    let files = std::fs::read_dir(folder("movingai")).unwrap().map(|entry| entry.unwrap().path());
    let scenarios: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|e| e == "scen")).collect();
    assert!(!scenarios.is_empty());
    for path in scenarios {
        let rows = std::fs::read_to_string(&path).unwrap();
        let map = rows.split_whitespace().find(|field| field.ends_with(".map")).unwrap();
        let map = File::open(path.with_file_name(map.rsplit('/').next().unwrap())).unwrap();
        let scenario =
            Scenario::read(Reader::new().read_grid(map).unwrap(), rows.as_bytes()).unwrap();
        let guided = scenario.clone().landmarks(8);
        let check = |scenario: &Scenario, solver| {
            let tally = scenario.run(solver).unwrap();
            assert_eq!(tally.mismatched, [], "{solver} on {path:?}");
            assert!(tally.matched > 10 * tally.skipped);
        };
        let others = [
            (&scenario, Solver::JumpPoint),
            (&guided, Solver::JumpPoint),
            (&guided, Solver::AStarOctile),
        ];
        rayon::join(
            || check(&scenario, Solver::AStarOctile),
            || others.map(|(scenario, solver)| check(scenario, solver)),
        );
    }
}

#[cfg(feature = "pictures")]
#[test]
#[ignore = "needs SEARCHWRIGHT_DATA"]
fn the_images_have_their_known_lengths() {
    for (name, steps) in [("tiny", 15), ("normal", 308), ("braid200", 596), ("perfect2k", 24668)] {
        let maze = Reader::new().open(folder("images").join(format!("{name}.png"))).unwrap();
        assert_eq!(Solver::Bfs.solve(&maze).unwrap().steps(), Some(steps), "{name}");
    }
}
