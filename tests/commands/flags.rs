//! Help, and flags that are wrong.

use crate::program::Home;

#[test]
fn every_command_has_help_and_a_version() {
    for command in ["", "ride", "host", "join", "sim", "verify", "open", "export", "import", "survey"] {
        for flag in ["--help", "--version"] {
            assert!(Home::new().printed(&format!("{command} {flag}")).contains("powderline"), "{command} {flag}");
        }
    }
}

#[test]
fn a_bad_flag_is_named_with_its_cause_and_never_panics() {
    let seventeen = format!("sim --riders {}", ["hard"; 17].join(","));
    let cases = [
        ("sim --riders hard --fast", "'--fast'"),
        ("sim", "--riders"),
        ("sim --riders hard,brave", "one of idle, tuck"),
        (seventeen.as_str(), "at most 16"),
        ("sim --riders hard --length -5", "100 to 1000000"),
        ("sim --riders hard --seed=", "cannot be empty"),
        ("sim --riders hard --derby --length 500", "cannot be used with"),
        ("ride --quality ultra", "low, medium or high"),
        ("ride --size big", "like 1280x720"),
        ("--size big", "like 1280x720"),
        ("--size 640x360 --quality low --uncapped", "DISPLAY is not set"),
        ("ride --bots 16", "--bots"),
        ("ride --mode daily --seed 4", "--seed has no meaning in the daily mode"),
        ("ride --mode sprint", "one of race, trial"),
        ("ride", "DISPLAY is not set"),
        ("join ABCD --headless", "whole link"),
        ("join http://127.0.0.1/ --headless", "names no room"),
        ("join http://127.0.0.1/?room=A --headless --players 17", "2..=16"),
        ("join http://127.0.0.1/?room=A --headless --cup 9", "1..=8"),
        ("join http://127.0.0.1/?room=A --headless --cup 3 --mix loud", "one of party, classic"),
        ("join http://127.0.0.1/?room=A --headless --spectate --autopilot", "cannot be used with"),
        ("join http://127.0.0.1/?room=A --headless --name=", "cannot be empty"),
        ("host --listen nowhere", "--listen"),
        ("survey --from 500 --to 100", "further down"),
        ("survey --from 0 --to 2000000", "at most 1000000 m"),
        ("survey --from 0 --to 100 --map no/such/folder.png", "could not write no/such/folder.png"),
    ];
    for (line, cause) in cases {
        let output = Home::new().run(line);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && said.contains(cause) && output.stdout.is_empty(),
            "{line}: {said}"
        );
    }
}
