//! The fuzzer's bytes as the text of a course's link, and as edits to a real link's course under a good checksum.
//! Whatever is accepted must go into a link again unchanged, and be safe to ride on and to check.

#![no_main]

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use powderline_sim::replay::ReplayCheck;
use powderline_sim::{CourseLink, GroundSpec, Input, MAX_RIDERS, Pilot, RaceSetup, Rules, Seed, step};
use std::sync::LazyLock;

const PREFIX_BYTES: usize = 4;
const CHECKSUM_BYTES: usize = 4;

/// The course and the run of a real link, which has every piece of format 2.
static PARTS: LazyLock<(Vec<u8>, Vec<u8>)> = LazyLock::new(|| {
    let code = include_str!("../samples/format-2/course-link.txt").split_once('=').unwrap().1.trim();
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(code).unwrap();
    let (course, rest) = bytes[PREFIX_BYTES..].split_at(u16::from_le_bytes([bytes[1], bytes[2]]).into());
    (course.into(), rest[CHECKSUM_BYTES..].into())
});

/// The code, with a good checksum, that holds `course` and the real link's run.
fn seal(course: &[u8]) -> String {
    let mut bytes = [&[1], &(course.len() as u16).to_le_bytes()[..], &[1], course].concat();
    bytes.extend((xxhash_rust::xxh64::xxh64(&bytes, 0) as u32).to_le_bytes());
    bytes.extend(PARTS.1.iter().chain(&[0; 3]));
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}

fn try_code(code: &str) {
    let Ok(CourseLink { design, run }) = CourseLink::from_code(code) else { return };
    assert_eq!(CourseLink::from_code(&CourseLink::code(&design, None)).unwrap().design, design);
    if let Some(Ok(run)) = run
        && let Ok(mut check) = ReplayCheck::new(run)
    {
        check.advance(600);
    }
    let setup = RaceSetup::new(Seed(0), GroundSpec::Course(design), Rules::RACE).with_pilots(&[Pilot::Hard]);
    let built = setup.build_ground();
    let mut race = setup.start(&built);
    for _ in 0..600 {
        step(&mut race, built.ground(), &[Input::AUTOPILOT; MAX_RIDERS]);
    }
    assert!(powderline_fixtures::is_sound(&race, built.ground()));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    try_code(&String::from_utf8_lossy(bytes));
    try_code(&seal(bytes));
    let mut course = PARTS.0.clone();
    for &[place, flipped] in bytes.as_chunks().0 {
        let index = usize::from(place) % course.len();
        course[index] ^= flipped;
    }
    try_code(&seal(&course));
});
