//! Files and links that are wrong, or that mean harm.

use crate::program::{Home, SAMPLES, export_of};

#[test]
fn a_bad_replay_link_or_course_is_refused_with_its_cause() {
    let home = Home::new();
    let whole = std::fs::read(format!("{SAMPLES}/replay-1.powder")).unwrap();
    home.write("cut", &whole[..700]);
    home.write("edited", [&whole[..700], b"x", &whole[701..]].concat());
    let tight = r#"{"name": "T", "sections": [{"length": 200}, {"left": 90, "radius": 25, "width": 30}]}"#;
    home.write("tight.json", tight);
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
        let said = home.refusal(line);
        assert!(said.contains(cause), "{line}: {said}");
    }
}

#[test]
fn a_file_that_is_not_unicode_is_refused_with_that_cause() {
    let home = Home::new();
    home.write("course.json", b"{\"name\": \"Vall\xe9e\", \"sections\": [{\"length\": 200}]}");
    home.write("all.json", export_of(&[("settings.json", b"{\"name\": \"Zo\xeb\"}")]));
    for line in ["sim --riders hard --course course.json", "open course.json", "import all.json"] {
        let said = home.refusal(line);
        assert!(said.contains("line 1 is not Unicode: save the file as UTF-8"), "{line}: {said}");
    }
}

#[test]
fn a_picture_is_not_called_a_course() {
    let home = Home::new();
    home.printed("survey --seed 7 --from 0 --to 100 --map map.png");
    assert!(home.read("map.png").contains(&b'{'));
    assert!(home.refusal("open map.png").contains("not a replay, a challenge link, a course or an export"));
    assert!(home.refusal("sim --riders hard --course map.png").contains("not a course file"));
}

#[test]
fn no_command_passes_an_escape_code_on_to_the_terminal() {
    let code = "\u{1b}]0;title\u{7}\u{1b}[2J\u{9b}31m";
    let quoted = serde_json::to_string(code).unwrap();
    let home = Home::new();
    let settings = format!(r#"{{"mode": {quoted}, "keys": {{{quoted}: "F"}}}}"#);
    home.write("powderline/settings.json", &settings);
    home.write(&format!("powderline/{code}"), "");
    home.write("value.json", export_of(&[("settings.json", settings.as_bytes())]));
    home.write("name.json", export_of(&[(&format!("look-{code}"), b"")]));
    home.write("course.json", format!(r#"{{"name": "A", {quoted}: 1, "sections": [{{"length": 200}}]}}"#));
    let lines = [
        "import value.json",
        "import name.json",
        "open value.json",
        "open course.json",
        "sim --riders hard --course course.json",
        "export all.json",
        &format!("verify {code}"),
        &format!("verify #run={code}"),
        &format!("join x{code}://127.0.0.1/?room=A --headless"),
        &format!("sim --riders {code}"),
    ];
    for line in lines {
        // This has clap write as it would to a terminal.
        let output = home.command(line).env("CLICOLOR_FORCE", "1").output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let is_plain = said.chars().all(|character| character == '\n' || !character.is_control());
        assert!(!said.is_empty() && is_plain, "{line:?}: {said:?}");
    }
}
