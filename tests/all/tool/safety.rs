//! Signals and permissions: no work is lost, and no file is replaced that should not be.

use std::fs::{self, Permissions};
use std::io::Read;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use searchwright::maze::Solver;
use serde_json::{Value, json};

use super::{Folder, MAZE, finish};

const LONG_RUN: &str = "harden --dim 40 --seconds 600 --threads 1 --json -o a.txt";

/// Waits for the seed, which is printed once signals are watched.
fn begun(mut child: Child) -> Child {
    child.stderr.as_mut().unwrap().read_exact(&mut [0; 5]).unwrap();
    child
}

fn send(signals: &str, child: &Child) {
    let script = format!("for name in {signals}; do kill -$name {}; done", child.id());
    Command::new("sh").args(["-c", &script]).status().unwrap();
}

fn steps(folder: &Folder, name: &str) -> u32 {
    Solver::Bfs.solve(&folder.maze(name)).unwrap().steps().unwrap()
}

/// Waits until the running `child` has saved a maze harder than the empty one.
fn await_save(folder: &Folder, child: &mut Child) {
    while !folder.names().contains(&"a.txt".to_owned()) || steps(folder, "a.txt") <= 78 {
        assert_eq!(child.try_wait().unwrap(), None);
        sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_signal_prints_and_saves_the_best_so_far() {
    for signals in ["INT", "TERM", "QUIT", "USR1", "INT INT"] {
        let folder = Folder::new();
        let child = begun(folder.start(LONG_RUN));
        send(signals, &child);
        let ran = finish(child);
        let line: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!((ran.code, &line["stop_reason"]), (Some(0), &json!("cancelled")), "{signals}");
        assert_eq!(line["score"], steps(&folder, "a.txt"));
        assert_eq!(folder.names(), ["a.txt"]);
    }
}

#[test]
fn a_killed_run_leaves_a_recent_maze() {
    let folder = Folder::new();
    let mut child = folder.start(LONG_RUN);
    await_save(&folder, &mut child);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(steps(&folder, "a.txt") > 78);
}

#[cfg(target_os = "linux")]
#[test]
fn a_hangup_stops_a_run_unless_it_is_ignored() {
    let start = |folder: &Folder, disposition| {
        let mut command = Command::new("env");
        command.args([disposition, env!("CARGO_BIN_EXE_maze")]).args(LONG_RUN.split(' '));
        command.current_dir(folder.0.path()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let child = begun(command.spawn().unwrap());
        send("HUP", &child);
        child
    };
    let folder = Folder::new();
    assert_eq!(finish(start(&folder, "--default-signal=HUP")).code, Some(0));
    assert_eq!(folder.names(), ["a.txt"]);

    let folder = Folder::new();
    let mut child = start(&folder, "--ignore-signal=HUP");
    await_save(&folder, &mut child);
    // A run that had been stopped would have saved too, and would now end.
    sleep(Duration::from_millis(200));
    assert_eq!(child.try_wait().unwrap(), None);
    send("TERM", &child);
    assert_eq!(finish(child).code, Some(0));
}

#[test]
fn other_subcommands_die_by_the_signal() {
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let folder = Folder::new();
        let mut child = begun(folder.start("study --threads 1 --out ."));
        send(name, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(folder.names(), [""; 0]);
    }
}

#[test]
fn another_users_file_is_refused_before_the_work() {
    const NOBODY: u32 = 65534;
    let folder = Folder::new().with("a.txt", MAZE);
    let (path, file) = (folder.0.path(), folder.0.path().join("a.txt"));
    if fs::metadata(path).unwrap().uid() != 0 {
        return eprintln!("skipped: only root can act as two users");
    }
    // The other user may be unable to reach the folder that the tool was built in.
    let tool = path.join("maze");
    Command::new("cp").arg(env!("CARGO_BIN_EXE_maze")).arg(&tool).status().unwrap();
    for (folder_mode, file_mode, cause) in
        [(0o777, 0o644, "Permission denied"), (0o1777, 0o666, "another user's")]
    {
        fs::set_permissions(path, Permissions::from_mode(folder_mode)).unwrap();
        fs::set_permissions(&file, Permissions::from_mode(file_mode)).unwrap();
        let mut command = Command::new(&tool);
        command.args(LONG_RUN.split(' ')).current_dir(path).uid(NOBODY).gid(NOBODY);
        let ran = finish(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        assert!(ran.code == Some(2) && ran.err.contains(cause), "{}", ran.err);
        assert_eq!(folder.read("a.txt"), MAZE.as_bytes());
    }
    // Root may replace anyone's file, and it stays theirs.
    chown(&file, Some(NOBODY), None).unwrap();
    folder.ok("generate prim --dim 5 -o a.txt");
    assert_eq!(fs::metadata(&file).unwrap().uid(), NOBODY);
}

#[cfg(target_os = "linux")]
#[test]
fn a_window_that_cannot_open_gets_advice() {
    // The loader takes the first library of this name that it finds, and cannot use this one.
    for (variable, library, advice) in [
        ("WAYLAND_DISPLAY", "libxkbcommon.so", "libxkbcommon0"),
        ("DISPLAY", "libxkbcommon-x11.so", "libxkbcommon-x11-0"),
    ] {
        let folder = Folder::new().with(&format!("{library}.0"), "").with(library, "");
        let mut command = folder.command("view");
        command.env(variable, "none").env("LD_LIBRARY_PATH", folder.0.path());
        let ran = finish(command.spawn().unwrap());
        assert!(ran.code == Some(2) && ran.err.contains(advice), "{}", ran.err);
    }
}
