//! Replays, course files and what is stored, through the commands.

use crate::{json, run, run_in};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::path::Path;
use std::process::{Command, Stdio};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");

fn refusal(folder: &Path, line: &str) -> String {
    let output = run_in(folder, line);
    assert!(output.status.code() == Some(1) && output.stdout.is_empty(), "{line}");
    String::from_utf8(output.stderr).unwrap()
}

fn export_of(files: &[(&str, &[u8])]) -> String {
    let files: serde_json::Map<_, _> =
        files.iter().map(|&(name, bytes)| (name.into(), BASE64_STANDARD.encode(bytes).into())).collect();
    serde_json::json!({"version": 1, "powderline_files": files}).to_string()
}

fn names(folder: &Path) -> Vec<String> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn what_sim_records_verify_gives_the_same_result_for_on_every_ground() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.powder").display().to_string();
    let stage = concat!("--course ", env!("CARGO_MANIFEST_DIR"), "/assets/courses/3-glacier.json");
    for ground in ["--seed 4 --length 500", "--seed 4 --length 500 --ground open", "--seed 4 --derby", stage] {
        let result = json(&format!("sim {ground} --riders hard,random,rival --record {file} --json"));
        assert_eq!(result, json(&format!("verify {file} --json")));
        assert_eq!(result, json(&format!("sim {ground} --riders hard,random,rival --json")));
    }
}

#[test]
fn a_course_is_the_same_however_its_accents_were_saved() {
    let folder = tempfile::tempdir().unwrap();
    let replays = ["Névé", "Ne\u{301}ve\u{301}"].map(|name| {
        std::fs::write(
            folder.path().join("c.json"),
            format!(r#"{{"name": "{name}", "sections": [{{"length": 100}}]}}"#),
        )
        .unwrap();
        assert!(run_in(folder.path(), "sim --course c.json --riders hard --record run").status.success());
        std::fs::read(folder.path().join("run")).unwrap()
    });
    assert_eq!(replays[0], replays[1]);
}

#[test]
fn a_bad_replay_link_or_course_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    let whole = std::fs::read(format!("{SAMPLES}/replay-1.powder")).unwrap();
    write("cut", &whole[..700]);
    write("edited", &[&whole[..700], b"x", &whole[701..]].concat());
    write("tight.json", br#"{"name": "T", "sections": [{"length": 200}, {"left": 90, "radius": 25, "width": 30}]}"#);
    let [link, older] = ["challenge-1", "challenge-other-rules"]
        .map(|name| std::fs::read_to_string(format!("{SAMPLES}/{name}.txt")).unwrap());
    let cases = [
        ("verify cut", "cut short"),
        ("verify edited", "damaged or edited"),
        ("verify tight.json", "not a Powderline replay"),
        ("verify /dev/zero", "too large"),
        ("verify missing", "could not read missing"),
        (&format!("verify {}", &link[..200]), "link cannot be read: it has been cut short"),
        (&format!("verify {older}"), "under rules 1"),
        ("open cut", "cut short"),
        ("sim --riders hard --course tight.json", "tight.json: line 1: sections[1]"),
        ("sim --riders hard --course /dev/zero", "at most"),
        ("import cut", "not a Powderline export"),
    ];
    for (line, cause) in cases {
        let said = refusal(folder.path(), line);
        assert!(said.contains(cause), "{line}: {said}");
    }
    assert!(!run("sim --riders hard --derby --length 500").status.success());
}

#[test]
fn an_import_with_anything_wrong_in_it_stores_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let look = ("look-a.txt", &b"0BEVP-NJV4W"[..]);
    let cases = [
        (export_of(&[look, ("record-/../../x", b"")]), "not a file of Powderline's"),
        (export_of(&[look, ("record-1.powder", b"PWDR")]), "record-1.powder in it cannot be read"),
        (export_of(&[look]).replace("\"version\":1", "\"version\":2"), "newer"),
        (export_of(&[look])[..40].into(), "line 1"),
    ];
    for (text, cause) in cases {
        std::fs::write(folder.path().join("all.json"), text).unwrap();
        let said = refusal(folder.path(), "import all.json");
        assert!(said.contains(cause) && names(folder.path()) == ["all.json"], "{said}");
    }
}

#[test]
fn an_export_of_an_import_is_the_same_file() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        [&format!("import {SAMPLES}/export-1.json"), "export again.json"].iter().all(|line| run_in(
            folder.path(),
            line
        )
        .status
        .success())
    );
    let read = |path: &Path| serde_json::from_slice::<serde_json::Value>(&std::fs::read(path).unwrap()).unwrap();
    assert_eq!(read(&folder.path().join("again.json")), read(&Path::new(SAMPLES).join("export-1.json")));
}

#[test]
fn two_hundred_kills_in_the_middle_of_a_write_each_leave_the_old_or_the_new() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (stored, is_draft) = (folder.path().join("powderline"), |name: &String| name.contains("draft"));
    let settings = |round: u32| format!("{{\"name\": \"Round {round}\"{}}}", " ".repeat(60_000)).into_bytes();
    std::fs::create_dir(&stored).unwrap();
    let (mut old, mut caught) = (settings(0), 0);
    std::fs::write(stored.join("settings.json"), &old).unwrap();
    for round in 1..=20_000 {
        let new = settings(round);
        std::fs::write(folder.path().join("all.json"), export_of(&[("settings.json", &new)])).unwrap();
        let mut game = Command::new(env!("CARGO_BIN_EXE_powderline"));
        game.args(["import", "all.json"]).env("XDG_CONFIG_HOME", folder.path()).current_dir(&folder);
        let mut game = game.stderr(Stdio::null()).spawn().unwrap();
        // The old settings are copied first. The draft that is seen beside that copy is of the new ones.
        let overwriting = || Some(names(&stored)).is_some_and(|names| names.len() == 3 && names.iter().any(is_draft));
        while game.try_wait().unwrap().is_none() && !overwriting() {}
        game.kill().unwrap();
        game.wait().unwrap();

        let now = std::fs::read(stored.join("settings.json")).unwrap();
        assert!(now == old || now == new, "round {round}");
        caught += u32::from(overwriting());
        for name in names(&stored).iter().filter(|name| *name != "settings.json") {
            assert!(is_draft(name) || std::fs::read(stored.join(name)).unwrap() == old, "round {round}: {name}");
            std::fs::remove_file(stored.join(name)).unwrap();
        }
        old = now;
        if caught == 200 {
            return println!("200 of {round} kills were in the middle of the write");
        }
    }
    panic!("only {caught} kills were in the middle of the write");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("disk")).unwrap();
    std::fs::write(folder.path().join("other.json"), export_of(&[("settings.json", b"{}")])).unwrap();
    let script = r#"mount -t tmpfs -o size=64k none disk && export XDG_CONFIG_HOME=$PWD/disk &&
        "$0" import "$1" && "$0" export before.json && ! cat /dev/zero > disk/filler &&
        ! "$0" import other.json && "$0" export after.json && cmp before.json after.json && ls -A disk/powderline"#;
    let arguments = ["-rm", "sh", "-c", script, env!("CARGO_BIN_EXE_powderline"), &format!("{SAMPLES}/export-1.json")];
    let output = Command::new("unshare").args(arguments).current_dir(&folder).env("LC_ALL", "C").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("settings.json: No space left"), "{said}");
    assert_eq!(String::from_utf8_lossy(&output.stdout).lines().count(), 6);
}
