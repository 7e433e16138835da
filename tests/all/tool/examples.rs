//! The file readers of the examples.

use super::Folder;

#[cfg(feature = "petgraph")]
#[expect(dead_code, reason = "only its reader is tested")]
#[path = "../../../examples/roads.rs"]
mod roads;
#[path = "../../../examples/tsp/tsplib.rs"]
mod tsplib;

#[test]
fn a_tsplib_file_with_further_conditions_is_refused() {
    let clean =
        "TYPE : TSP\nDIMENSION: 2\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3 4\n";
    let read = |text: &str| {
        let folder = Folder::new().with("a.tsp", text);
        tsplib::read(&folder.0.path().join("a.tsp")).map_err(|error| error.to_string())
    };
    assert_eq!(read(clean), Ok(vec![[0.0, 0.0], [3.0, 4.0]]));
    let fixed = "FIXED_EDGES_SECTION\n1 2\n-1\n";
    for text in [clean.replace("NODE", &format!("{fixed}NODE")), format!("{clean}{fixed}")] {
        assert_eq!(read(&text).unwrap_err(), "FIXED_EDGES_SECTION is not supported");
    }
    assert!(read(&clean.replace(": TSP", ": CVRP")).unwrap_err().contains("CVRP"));
    assert!(read(&clean.replace("2 3 4\n", "")).unwrap_err().contains("DIMENSION"));
}

#[cfg(feature = "petgraph")]
#[test]
fn a_road_file_must_be_whole_and_may_have_any_comment() {
    let read =
        |text: &str| roads::read(text).map(|map| map.edge_count()).map_err(|e| e.to_string());
    let whole = "c-----\np sp 3 3\na 1 3 9\na 1 2 1\na 2 3 1\n";
    assert_eq!(read(whole), Ok(3));
    assert!(read(&whole.replace("a 2 3 1\n", "")).unwrap_err().contains("promises 3 roads, but 2"));
    assert!(read(&whole.repeat(2)).unwrap_err().starts_with("line 7"));
}
