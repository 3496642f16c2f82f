//! What an operator can see, and what they cannot.

use crate::harness::MANUAL;
use crate::harness::namespace::succeed;
use crate::harness::process::{ServerProcess, server_command};
use std::fs::{self, File};
use std::process::Command;

#[test]
fn promtool_accepts_the_metrics_and_they_count_what_happened() {
    let server = ServerProcess::start("");
    let [mut first, mut second] = server.pair("a");
    let _alone = server.join("b");
    first.talk_with(&mut second);
    let counts = ["connections", "rooms", "joins_total", "signals_total"].map(|series| server.metric(series));
    assert_eq!(counts, [3, 2, 3, 2]);

    let scrape = tempfile::NamedTempFile::new().unwrap();
    fs::write(&scrape, server.get("/metrics").text()).unwrap();
    assert_eq!(succeed(Command::new("promtool").args(["check", "metrics"]).stdin(File::open(&scrape).unwrap())), "");
}

#[test]
fn neither_the_fullest_log_nor_the_metrics_hold_a_code_a_token_a_signal_or_the_secret() {
    let mut server = ServerProcess::start("--log trace --turn-url turn:example.org --turn-secret private0123456789");
    let mut client = server.connector("private").seated(0).join();
    client.signal(client.id, r#""private""#);
    client.send("private");
    while !client.message().is_close() {}
    client.leave();
    server.get("/room/private?next=private");
    let metrics = server.get("/metrics").text();
    server.process.terminate();

    let log = server.process.log();
    assert!(log.contains("BadMessage"), "{log}");
    let seen = (log + &metrics).to_lowercase();
    assert!(!seen.contains("private") && !seen.contains("secret"), "{seen}");
}

#[test]
fn every_flag_has_a_variable_and_the_manual_gives_it_with_its_default() {
    let help = succeed(&mut server_command("-h"));
    let manual = fs::read_to_string(MANUAL).unwrap();
    let flags: Vec<_> = help.split("\n      --").skip(1).collect();
    assert!(flags.len() > 20, "{help}");
    for entry in flags {
        let name = entry.split(' ').next().unwrap();
        assert!(entry.contains(&format!("[env: POWDERLINE_{}", name.to_uppercase().replace('-', "_"))), "{entry}");
        let row = manual.lines().find(|line| line.starts_with(&format!("| `--{name} ")));
        let row = row.unwrap_or_else(|| panic!("the manual lacks --{name}"));
        // A default that is worked out at the start is described in words, ahead of the variable.
        let default = entry.split_once("[env:").and_then(|(_, rest)| rest.split_once("[default: ")?.1.split_once(']'));
        assert!(default.is_none_or(|(value, _)| row.contains(&format!("| {value} |"))), "{row} against {entry}");
    }
}

#[test]
fn the_manual_explains_every_metric() {
    let metrics = ServerProcess::start("").get("/metrics").text();
    let manual = fs::read_to_string(MANUAL).unwrap();
    let names: Vec<_> = metrics.lines().filter_map(|line| line.strip_prefix("# TYPE powderline_")).collect();
    assert!(names.len() > 10, "{metrics}");
    for name in names.iter().filter_map(|rest| rest.split(' ').next()) {
        assert!(manual.contains(&format!("`{name}`")), "the manual lacks {name}");
    }
}
