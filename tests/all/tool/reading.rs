//! The tool reads what it writes, and names the flag for what it cannot read unaided.

use serde_json::json;

use super::Folder;

#[test]
fn what_the_tool_writes_is_read_back() {
    let folder = Folder::new().with("costs.txt", "S41\n019\n21G");
    let harden = "harden --dim 7 --seed 1";
    let hard = folder.ok(&format!("{harden} -o hard.txt"));
    let solve = |arguments: &str| folder.json(&format!("solve {arguments} --json")).remove(0);
    let printed = [
        hard,
        folder.ok(&format!("{harden} --json -o hard.png")),
        folder.ok("solve hard.txt -o marks.txt"),
        folder.ok("solve hard.txt --solver all --diagonal -o all.txt"),
    ];
    let expected = solve("hard.txt");
    assert_eq!(expected["steps"], 30);
    for name in ["hard.png", "marks.txt", "all.txt"] {
        assert_eq!(solve(name), expected, "{name}");
    }
    for text in printed {
        let line = &Folder::new().with("out", &text).json("solve out --json")[0];
        assert_eq!(line, &expected, "{text}");
    }
    let resumed = "harden --resume hard.png -o hard.png --solver bfs --metric path --json";
    assert_eq!(folder.json(resumed)[0]["starting_score"], 30);

    folder.ok("solve hard.txt --start 0,0 --goal 0,0 -o still.txt");
    assert_eq!(solve("still.txt")["steps"], 0);
    let printed = folder.ok("solve costs.txt --costs -o marks.txt");
    assert_eq!(solve("marks.txt --costs")["cost"], 7.0);
    assert_eq!(folder.with("out", &printed).json("solve out --costs --json")[0]["cost"], 7.0);
}

#[test]
fn costs_are_honoured_or_refused() {
    let folder = Folder::new().with("a.txt", "1411\n1919\n1991\n2111");
    let lines = folder.json("solve a.txt --costs --solver all --json");
    let found: Vec<_> = lines.iter().map(|line| json!([line["solver"], line["cost"]])).collect();
    let names = ["dijkstra", "astar-euclidean", "astar-manhattan"];
    assert_eq!(found, names.map(|name| json!([name, 7.0])));
    for (arguments, cause) in [
        ("solve a.txt", "add --costs"),
        ("solve a.txt --costs --solver bfs", "ignores what cells cost"),
        ("solve a.txt --costs --diagonal --solver jps", "ignores what cells cost"),
        ("harden --resume a.txt --costs", "has costs"),
    ] {
        let ran = folder.run(arguments);
        assert!(ran.code == Some(2) && ran.err.contains(cause), "{arguments}: {}", ran.err);
    }
}

#[test]
fn the_output_points_to_the_other_reading() {
    let folder = Folder::new()
        .with("shut.txt", "1 0 0\n1 1 0\n0 1 1")
        .with("leaky.txt", "1 0 1 0\n1 0 0 1\n1 0 1 1")
        .with("map.pgm", "P2 3 1 255 254 205 0");
    for name in ["shut.txt", "leaky.txt"] {
        let ran = folder.run(&format!("solve {name}"));
        assert_eq!(ran.err.matches("--legend wall=0,open=1").count(), 1, "{}", ran.err);
    }
    let inverted = folder.run("solve shut.txt --legend wall=0,open=1");
    assert_eq!((inverted.code, &*inverted.err), (Some(0), ""));
    assert!(folder.run("solve map.pgm").err.contains("--third-tone wall"));
}
