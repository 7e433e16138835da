//! Files whose cells have costs.

use searchwright::maze::{Cell, Maze, Reader, Solver};

fn read(legend: &str, text: &str) -> Result<Maze, String> {
    let reader = Reader::new().costs().legend(legend.parse().unwrap_or_default());
    reader.read(text.as_bytes()).map_err(|error| error.to_string())
}

#[test]
fn digits_tables_lists_and_legends_give_the_same_costs() {
    let forms = [
        ("", "141\n019\n211"),
        ("", "S4.\n#.9\n2.G"),
        ("", "Swamp\n3 3\n1 4 1\n0 1 9\n2 1 1"),
        ("", "1.0,4.0,1.0\ninf,1.0,9e0\n2.0,1.0,1.0"),
        ("", "[[1, 4, 1], [0, 1, 9], [2, 1, 1]]"),
        ("4=~,9=^,2=:", ".~.\n#.^\n:.."),
        ("wall=7,open=0", "040\n709\n200"),
    ];
    for (legend, text) in forms {
        let maze = read(legend, text).unwrap();
        assert_eq!(maze.to_string(), "S4.\n#.9\n2.G\n", "{text}");
        assert_eq!(Solver::Dijkstra.solve(&maze).unwrap().cost(), Some(7.0));
    }
}

#[test]
fn large_costs_and_the_costs_of_ends_are_written_and_read_back() {
    for (text, written) in
        [("3 120\n0 65535", "S3,120\n#,G65535\n"), ("1,\n12,\n1,", "S,\n12,\nG,\n")]
    {
        let maze = read("", text).unwrap();
        assert_eq!(maze.to_string(), written);
        assert_eq!(read("", written), Ok(maze));
    }
    assert_eq!(read("", "S 12\n1 G7").unwrap().grid().cost(Cell::new(1, 1)), Some(7));
}

#[test]
fn a_cost_that_cannot_be_kept_is_refused() {
    for cost in ["2.5", "-1", "65536", "nan"] {
        let message = read("", &format!("1 1 1\n1 {cost} 1")).unwrap_err();
        assert!(
            message.contains("line 2, column 3") && message.contains("whole costs"),
            "{message}"
        );
    }
}

#[test]
fn a_cost_that_may_be_in_thousands_is_refused() {
    for text in ["1;2,000\n1;1", "1,2.000\n1,1", "1\t12,500\n1\t1", "[[1, 2.000], [1, 1]]"] {
        let message = read("", text).unwrap_err();
        assert!(message.contains("line 1") && message.contains("thousands"), "{message}");
    }
    assert_eq!(read("", "1,000;2,000\n1,000;1,000").unwrap().to_string(), "S2\n.G\n");
}
