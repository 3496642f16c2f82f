//! Files that are not what they should be.

use crate::exports::export_of;
use crate::*;
use powderline_sim::replay::Replay;
use powderline_sim::{GroundSpec, Pilot, RaceSetup, Rules, Seed};

#[test]
fn a_file_that_cannot_be_opened_is_refused_with_its_own_cause() {
    let escapes = export_of([("settings.json", &br#"{"keys": {"\u001b]0;owned\u0007": "A"}}"#[..])]);
    let cases: [(&[u8], &str); 6] = [
        (b"{\"name\": \"Vall\xe9e Blanche\", \"sections\": [{\"length\": 200}]}", "line 1 is not Unicode"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR{\xff\xfe}", "not a replay, a challenge link, a course or an export"),
        (b"<svg><style>a { fill: red }</style></svg>", "not a replay, a challenge link, a course or an export"),
        (b"", "not a replay"),
        (b"{}", "that course cannot be ridden"),
        (escapes.as_bytes(), "settings.json in it cannot be read"),
    ];
    let ann = World::default().browser(Launch::default());
    let before = ann.storage().files();
    for (file, cause) in cases {
        ann.drop_file(file).reads(cause);
        assert!(!ann.text().contains(char::is_control), "{:?}", ann.text());
        ann.press("Back to the menu");
    }
    assert_eq!(ann.storage().files(), before);
}

fn long_run() -> Replay {
    let setup = RaceSetup::new(Seed(1), GroundSpec::Mountain("20000".parse().unwrap()), Rules::RACE);
    Replay::record(setup.with_bots(1, Pilot::Hard), std::iter::repeat([WELL; _])).unwrap().0
}

#[test]
fn a_long_run_is_checked_in_slices_behind_a_bar_that_can_be_cancelled() {
    let run = long_run();
    let ann = World::default().browser(Launch::default());
    let percent = || ann.value_of("The run is being ridden again from its inputs.");
    ann.drop_file(run.to_bytes());
    let at_first = percent();
    ann.wait_frames(5);
    assert_ne!(percent(), at_first);
    ann.press("Cancel").reads("Invite a friend");
    ann.drop_file(run.to_bytes()).wait_until("the check", |ann| ann.text().contains("Checked"));

    ann.press("Back").drop_file(Replay { hash: 1, ..run }.to_bytes()).wait_for_screen("error").reads("does not hold");
}
