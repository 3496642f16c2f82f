//! What is stored, through `import`, `export` and a headless visit.

use crate::program::{Home, PROGRAM, SAMPLES, export_of, names};
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

#[test]
fn an_import_with_anything_wrong_in_it_stores_nothing() {
    let home = Home::new();
    let look = ("look-a.txt", &b"0BEVP-NJV4W"[..]);
    let cases = [
        (export_of(&[look, ("record-/../../x", b"")]), "not a file of Powderline's"),
        (export_of(&[look, ("record-1.powder", b"PWDR")]), "record-1.powder in it cannot be read"),
        (export_of(&[look]).replace("\"version\":1", "\"version\":2"), "newer"),
        (export_of(&[look])[..40].into(), "line 1"),
    ];
    for (text, cause) in cases {
        home.write("all.json", text);
        let said = home.refusal("import all.json");
        assert!(said.contains(cause) && names(&home.path("")) == ["all.json"], "{said}");
    }
}

#[test]
fn an_export_of_an_import_is_the_same_file() {
    let home = Home::new();
    let sample = format!("{SAMPLES}/export-1.json");
    home.printed(&format!("import {sample}"));
    home.printed("export again.json");
    let parsed = |name: &str| serde_json::from_slice::<Value>(&home.read(name)).unwrap();
    assert_eq!(parsed("again.json"), parsed(&sample));
}

#[test]
fn an_export_carries_a_file_with_spaces_in_its_name() {
    let course = br#"{"name": "Mine", "sections": [{"length": 200}]}"#;
    let old = Home::new();
    old.write("powderline/course-mine (copy 2).json", course);
    old.printed("export all.json");
    let new = Home::new();
    new.write("all.json", old.read("all.json"));
    new.printed("import all.json");
    let stored = names(&new.path("powderline"));
    assert_eq!(stored.len(), 1);
    assert_eq!(new.read(&format!("powderline/{}", stored[0])), course);
}

#[test]
fn a_headless_join_says_what_is_wrong_with_the_settings() {
    let server = Home::new();
    let mut host = server.command("host --headless --listen 127.0.0.1:0 --length 100");
    let mut host = host.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let link = BufReader::new(host.stdout.take().unwrap()).lines().next().unwrap().unwrap();

    let home = Home::new();
    home.write("powderline/settings.json", r#"{"Length": 5}"#);
    let mut guest = home.command(&format!("join {link} --headless")).stderr(Stdio::piped()).spawn().unwrap();
    let first_line = BufReader::new(guest.stderr.take().unwrap()).lines().next();
    for game in [&mut guest, &mut host] {
        game.kill().unwrap();
        game.wait().unwrap();
    }
    let said = first_line.unwrap().unwrap();
    assert!(said.contains(r#"Your settings could not be read: "length" is wrong"#), "{said}");
}

#[test]
fn two_hundred_kills_in_the_middle_of_a_write_each_leave_the_old_or_the_new() {
    let home = Home::new();
    let stored = home.path("powderline");
    let is_draft = |name: &String| name.contains("draft");
    // An import's drafts are numbered, in a folder. The first is the copy of the old settings, and the second the new.
    let is_writing_settings =
        || names(&stored).iter().any(|name| is_draft(name) && stored.join(name).join("1").exists());
    let settings = |round: u32| format!("{{\"name\": \"Round {round}\"{}}}", " ".repeat(60_000)).into_bytes();
    let mut old = settings(0);
    let mut caught = 0;
    home.write("powderline/settings.json", &old);
    for round in 1..=20_000 {
        let new = settings(round);
        home.write("all.json", export_of(&[("settings.json", &new)]));
        let mut game = home.command("import all.json").stderr(Stdio::null()).spawn().unwrap();
        while game.try_wait().unwrap().is_none() && !is_writing_settings() {}
        game.kill().unwrap();
        game.wait().unwrap();

        let now = home.read("powderline/settings.json");
        assert!(now == old || now == new, "round {round}");
        caught += u32::from(is_writing_settings());
        let mut has_copy = false;
        for name in names(&stored).iter().filter(|name| *name != "settings.json") {
            let path = stored.join(name);
            if is_draft(name) {
                std::fs::remove_dir_all(path).unwrap();
            } else {
                assert!(std::fs::read(&path).unwrap() == old, "round {round}: {name}");
                std::fs::remove_file(path).unwrap();
                has_copy = true;
            }
        }
        assert!(now == old || has_copy, "round {round}: the old settings are gone");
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
    let home = Home::new();
    std::fs::create_dir(home.path("disk")).unwrap();
    home.write("other.json", export_of(&[("settings.json", b"{}")]));
    let script = r#"mount -t tmpfs -o size=64k none disk && export XDG_CONFIG_HOME=$PWD/disk &&
        "$0" import "$1" && "$0" export before.json && ! cat /dev/zero > disk/filler &&
        ! "$0" import other.json && "$0" export after.json && cmp before.json after.json && ls -A disk/powderline"#;
    let arguments = ["-rm", "sh", "-c", script, PROGRAM, &format!("{SAMPLES}/export-1.json")];
    let output =
        Command::new("unshare").args(arguments).current_dir(home.path("")).env("LC_ALL", "C").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("nothing was imported"), "{said}");
    assert!(said.contains("disk/powderline: No space left"), "{said}");
    assert_eq!(String::from_utf8_lossy(&output.stdout).lines().count(), 6);
}
