//! The `maze` tool, run as a user runs it.

mod examples;
mod reading;
#[cfg(unix)]
mod safety;

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use searchwright::maze::{Maze, Solver};
use serde_json::{Value, json};
use tempfile::TempDir;

const MAZE: &str = "S.#.\n.##.\n...G\n";

/// An empty folder to run the tool in.
struct Folder(TempDir);

struct Ran {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(self, name: &str, contents: &str) -> Self {
        fs::write(self.0.path().join(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn maze(&self, name: &str) -> Maze {
        String::from_utf8(self.read(name)).unwrap().parse().unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_maze"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn start(&self, arguments: &str) -> std::process::Child {
        self.command(arguments).spawn().unwrap()
    }

    /// Runs the tool with [`MAZE`] on standard input.
    fn run(&self, arguments: &str) -> Ran {
        let mut child = self.start(arguments);
        // A command that reads nothing may have ended already.
        _ = child.stdin.take().unwrap().write_all(MAZE.as_bytes());
        finish(child)
    }

    fn ok(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.code, Some(0), "{arguments}: {}", ran.err);
        ran.out
    }

    fn json(&self, arguments: &str) -> Vec<Value> {
        self.ok(arguments).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn finish(child: std::process::Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: output.status.code(), out, err }
}

#[test]
fn generate_repeats_with_a_seed_and_prints_a_fresh_one() {
    let folder = Folder::new();
    let random = folder.ok("generate random --dim 9 --p 0.3 --solvable --seed 4");
    assert_eq!(random, Maze::random_solvable(9, 9, 0.3, 4).unwrap().to_string());
    let [first, second] = [(); 2].map(|()| folder.run("generate prim --rows 20 --cols 31"));
    assert_ne!(first.out, second.out);
    let seed = first.err.trim().strip_prefix("seed: ").unwrap();
    assert_eq!(folder.ok(&format!("generate prim --rows 20 --cols 31 --seed {seed} -o a.txt")), "");
    assert_eq!(folder.read("a.txt"), first.out.as_bytes());
    assert_eq!(first.out.lines().map(str::len).collect::<Vec<_>>(), [31; 20]);
}

#[test]
fn solve_prints_json_or_a_picture_and_exits_with_one_for_no_path() {
    let folder = Folder::new().with("shut.txt", "S#\n#G");
    let lines = folder.json("solve - --solver all --json");
    let solvers: Vec<_> = lines.iter().map(|line| line["solver"].as_str().unwrap()).collect();
    assert_eq!(solvers, ["dfs", "bfs", "astar-euclidean", "astar-manhattan"]);
    let path = json!([[0, 0], [0, 1], [0, 2], [1, 2], [2, 2], [3, 2]]);
    let bfs = json!({"solver": "bfs", "outcome": "found", "steps": 5, "cost": 5.0, "expanded": 6, "max_fringe": 2, "path": path});
    assert_eq!(lines[1], bfs);
    assert!(folder.ok("solve - --solver bfs").starts_with("So#.\n*##.\n***G\n"));
    assert_eq!(folder.json("solve - --start 3,0 --goal 3,1 --json")[0]["steps"], 1);
    assert_eq!(folder.json("solve - --diagonal --solver jps --json")[0]["cost"], 5.0);

    let shut = folder.run("solve shut.txt --json");
    let line: Value = serde_json::from_str(&shut.out).unwrap();
    assert_eq!((shut.code, &line["outcome"]), (Some(1), &json!("no-path")));
    assert!(line["steps"].is_null() && line["path"].is_null());

    folder.ok("generate prim --dim 501 --seed 1 -o large.txt");
    assert_eq!(folder.ok("solve large.txt").lines().count(), 3);
}

#[test]
fn bad_input_exits_with_two_and_names_the_cause() {
    let folder = Folder::new()
        .with("ragged.txt", "S..\n.G")
        .with("empty.txt", "")
        .with("half.txt", "S..")
        .with("odd.txt", "SXG")
        .with("open.svg", MAZE)
        .with("open.txt", MAZE)
        .with("shut.txt", "S#\n#G");
    let cases = [
        ("generate random --dim 5 --p 1.5", "from 0 to 1"),
        ("generate random --dim 5 --p -0.1", "from 0 to 1"),
        ("generate random --dim 5 --p NaN", "NaN"),
        ("generate random --dim 0 --p 0.1", "at least 1"),
        ("generate random --dim 40000 --p 0.1", "the limit is"),
        ("generate random --dim 60 --p 0.9 --solvable", "gave up"),
        ("generate prim --rows 1 --cols 1", "1 × 1"),
        ("generate prim", "size is missing"),
        ("generate prim --dim 5 -o a.jpg", "unknown extension"),
        ("generate prim --dim 5 -o nowhere/a.png", "cannot write nowhere/a.png"),
        ("solve ragged.txt", "ragged.txt: line 2, column 3"),
        ("solve empty.txt", "empty"),
        ("solve half.txt", "--goal X,Y"),
        ("solve odd.txt", "--legend"),
        ("solve missing.txt", "missing.txt"),
        ("solve - --start 2,0", "on a wall"),
        ("solve - --goal 9,9", "outside"),
        ("solve - --solver jps", "--diagonal"),
        ("solve - --order NNEW", "once each"),
        ("solve shut.txt -o shut.txt", "would replace the maze"),
        ("harden --resume shut.txt", "unsolvable"),
        ("harden --resume open.txt -o open.txt", "give --solver and --metric"),
        ("harden --resume open.svg -o open.svg", "cannot be read back"),
        ("harden --resume - --dim 9", "4 × 3"),
        ("harden --dim 9 --evals 0", "--evals"),
        ("harden --dim 9 --seconds 0", "more than zero"),
        ("harden --dim 9 --count 0", "count"),
        ("harden --dim 9 --seconds 999 -o nowhere/a.txt", "cannot write"),
        ("sweep --dim 5 --p 0.1,2 --trials 3", "from 0 to 1"),
        ("study --out empty.txt", "cannot write"),
        ("scen shut.txt empty.txt", "empty.txt: the file is empty"),
        ("view", "-o x.gif"),
    ];
    for (arguments, cause) in
        cases.into_iter().filter(|case| cfg!(target_os = "linux") || case.0 != "view")
    {
        let Ran { code, out, err } = folder.run(arguments);
        assert!(
            code == Some(2) && out.is_empty() && err.contains(cause),
            "{arguments}: {code:?} {err}"
        );
    }
    assert_eq!(
        folder.names(),
        ["empty.txt", "half.txt", "odd.txt", "open.svg", "open.txt", "ragged.txt", "shut.txt"]
    );
}

#[test]
fn harden_reports_true_scores_for_any_thread_count() {
    let folder = Folder::new();
    let run = |threads| {
        let objective = "--rows 7 --cols 9 --goal 4,3 --solver dfs --metric fringe";
        folder.json(&format!(
            "harden {objective} --evals 9000 --count 3 --seed 5 --threads {threads} --json -o h.txt"
        ))
    };
    let lines = run(1);
    assert_eq!(lines, run(3));
    assert_eq!(lines.len(), 3);
    for (line, name) in lines.iter().zip(["h.txt", "h-2.txt", "h-3.txt"]) {
        let maze = folder.maze(name);
        assert_eq!(line["maze"], json!(maze.to_string().lines().collect::<Vec<_>>()));
        assert_eq!(line["score"], Solver::Dfs.solve(&maze).unwrap().stats().max_fringe);
        assert_eq!([&line["evaluations"], &line["seed"]], [3000, 5]);
    }
    let text = folder.ok("harden --dim 5 --solver bfs --metric path --seed 1");
    assert!(text.contains("score 16, from 8; best known bound 16 (proven)"), "{text}");
    let piped: Maze = folder.ok("harden --dim 5 --seed 1 -o -").parse().unwrap();
    assert_eq!(Solver::Bfs.solve(&piped).unwrap().steps(), Some(16));
    let [built, unbuilt] = ["", " --no-build"]
        .map(|flag| folder.json(&format!("harden --dim 70 --evals 50 --json{flag}")).remove(0));
    assert_eq!([&built["starting_score"], &unbuilt["starting_score"]], [138, 138]);
    assert!(built["built_score"].as_u64() > Some(3100) && unbuilt["built_score"].is_null());
    let tiny = folder.run("harden --dim 2 --count 5 --json");
    assert!(tiny.out.lines().count() == 3 && tiny.err.contains("only 3 of the 5"));
}

#[test]
fn harden_resumes_in_place_and_never_gets_easier() {
    let folder = Folder::new();
    let mut best =
        folder.json("harden --dim 20 --evals 3000 --seed 1 --json -o a.txt")[0]["score"].as_u64();
    for method in ["sample", "tabu", "anneal"] {
        let line = &folder
            .json(&format!("harden --resume a.txt -o a.txt --solver bfs --metric path --method {method} --evals 500 --json"))
            [0];
        assert!(line["starting_score"].as_u64() == best && line["score"].as_u64() >= best);
        best = line["score"].as_u64();
        assert_eq!(Solver::Bfs.solve(&folder.maze("a.txt")).unwrap().steps().map(u64::from), best);
    }
    assert_eq!(folder.names(), ["a.txt"]);
}

#[test]
fn every_subcommand_writes_every_kind_of_picture() {
    let folder = Folder::new();
    let commands = [
        "generate prim --dim 9",
        "generate random --dim 9 --p 0.2",
        "solve - --solver all",
        "harden --dim 6 --evals 900",
    ];
    for command in commands {
        for (name, magic) in [("x.PNG", &b"\x89PNG"[..]), ("x.gif", b"GIF89a"), ("x.svg", b"<svg")]
        {
            folder.ok(&format!("{command} -o {name}"));
            assert!(folder.read(name).starts_with(magic), "{command} -o {name}");
        }
    }
}

#[test]
fn sweep_prints_csv_with_empty_means_where_nothing_is_solvable() {
    let text = Folder::new().ok("sweep --dim 6 --p 0,1 --trials 10 --solver bfs --seed 1");
    let rows: Vec<Vec<_>> = text.lines().map(|line| line.split(',').collect()).collect();
    let column =
        |name| [1, 2].map(|row| rows[row][rows[0].iter().position(|&c| c == name).unwrap()]);
    let columns = ["dim", "p", "trials", "solvable", "mean_steps"].map(column);
    assert_eq!(columns, [["6", "6"], ["0", "1"], ["10", "10"], ["10", "0"], ["10", ""]]);
}

#[test]
fn scen_exits_with_one_on_a_mismatch_or_if_nothing_is_checked() {
    let rows = "version 1\n0 m 4 3 0 0 3 2 5\n0 m 4 3 0 0 2 0 2\n";
    let folder = Folder::new().with("a.scen", rows).with("b.scen", &rows.replace('5', "4.4"));
    let line = &folder.json("scen - a.scen --solver jps --json")[0];
    assert_eq!(
        ["queries", "matched", "mismatched", "skipped"].map(|field| &line[field]),
        [2, 1, 0, 1]
    );
    for solver in ["astar", "jps"] {
        let guided = folder.json(&format!("scen - a.scen --solver {solver} --landmarks 2 --json"));
        assert_eq!(guided[0]["matched"], 1);
    }
    assert!(folder.run("scen - a.scen --solver bfs --landmarks 2").err.contains("not bfs"));
    let wrong = folder.run("scen - b.scen");
    assert!(wrong.code == Some(1) && wrong.err.contains("found 5.000, published 4.400"));
    let skipped = folder.with("c.scen", "0 m 4 3 0 0 2 0 2").run("scen - c.scen");
    assert!(skipped.code == Some(1) && skipped.err.contains("nothing was checked"));
}

#[test]
fn a_quick_study_writes_its_report_and_leaves_other_files_alone() {
    let folder = Folder::new().with("notes.txt", "mine");
    folder.ok("study --quick --out . --seed 1");
    let (names, report) = (folder.names(), String::from_utf8(folder.read("report.html")).unwrap());
    assert_eq!(folder.read("notes.txt"), b"mine");
    assert!((1..=10).all(|number| report.contains(&format!("<h2 id=\"q{number}\">"))));
    assert!(
        !report.contains("NaN") && !report.contains("src=\"http") && !report.contains("<script")
    );
    assert!(names.iter().filter(|name| name.ends_with(".csv")).all(|name| report.contains(name)));
    let table = String::from_utf8(folder.read("hard-mazes.csv")).unwrap();
    assert_eq!(
        [table.lines().count() - 1, names.iter().filter(|n| n.ends_with(".txt")).count() - 1],
        [36; 2]
    );
    let steps = Solver::Bfs.solve(&folder.maze("hard-bfs-path-1.txt")).unwrap().steps().unwrap();
    assert!(table.contains(&format!("BFS,path,1,{steps},18,62,proven")));
}

#[test]
fn a_closed_pipe_is_quiet() {
    let folder = Folder::new();
    folder.ok("generate prim --dim 301 --seed 1 -o a.txt");
    let commands = [
        "generate prim --dim 999 --seed 1",
        "solve a.txt --json",
        "solve a.txt",
        "harden --dim 5 --seed 1",
        "sweep --dim 9 --p 0.2 --trials 9 --seed 1",
    ];
    for command in commands {
        let mut child = folder.start(command);
        drop(child.stdout.take());
        let ran = finish(child);
        assert_eq!((ran.code, &*ran.err), (Some(0), ""), "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_the_result_is_still_printed() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("/dev/full", folder.0.path().join("full.txt")).unwrap();
    let ran = folder.run("harden --dim 5 --seed 1 -o full.txt");
    assert!(ran.code == Some(2) && ran.err.contains("No space") && ran.out.contains("score 16"));
}

#[cfg(unix)]
#[test]
fn redirections_and_links_lose_nothing() {
    let folder = Folder::new().with("log.txt", "before\n").with("a.txt", MAZE);
    let path = |name| folder.0.path().join(name);
    let maze = Maze::prim(5, 5, 1).unwrap().to_string();

    let log = fs::File::options().append(true).open(path("log.txt")).unwrap();
    folder.command("generate prim --dim 5 --seed 1 -o /dev/stdout").stdout(log).output().unwrap();
    assert_eq!(folder.read("log.txt"), format!("before\n{maze}").as_bytes());

    let twice = fs::File::create(path("b.txt")).unwrap();
    folder.command("harden --dim 5 --seed 1 -o b.txt").stdout(twice).output().unwrap();
    assert_eq!(Solver::Bfs.solve(&folder.maze("b.txt")).unwrap().steps(), Some(16));

    let input = fs::File::open(path("a.txt")).unwrap();
    let ran = folder.command("solve - -o a.txt").stdin(input).output().unwrap();
    assert_eq!((ran.status.code(), &*folder.read("a.txt")), (Some(2), MAZE.as_bytes()));

    std::os::unix::fs::symlink("target.txt", path("link.txt")).unwrap();
    folder.ok("generate prim --dim 5 --seed 1 -o link.txt");
    assert!(path("link.txt").is_symlink() && folder.read("target.txt") == maze.as_bytes());
}
