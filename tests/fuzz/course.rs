//! Any bytes, as a course file and as a course from a peer. Whatever is accepted must be safe to ride on.
//!
//! The stages in `assets/courses` and the packed courses in `tests/samples` make a good first corpus, of both formats.

#![no_main]

use powderline_sim::course::{CourseDesign, limits};
use powderline_sim::{CourseLink, GroundSpec, Input, MAX_RIDERS, Pilot, RaceSetup, Rules, Seed, step};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let from_file = str::from_utf8(bytes).ok().and_then(|text| CourseDesign::from_json(text).ok());
    let Some(design) = from_file.or_else(|| CourseDesign::unpack(bytes).ok()) else { return };
    let packed = design.pack();
    assert!(packed.len() <= limits::MAX_PACKED_BYTES);
    assert_eq!(CourseDesign::unpack(&packed).as_ref(), Ok(&design));
    assert_eq!(*CourseLink::from_code(&CourseLink::code(&design, None)).unwrap().design, design);
    assert_eq!(packed[0] == 0, design.format() > 1, "a course is packed in the oldest format that holds it");

    let ground = GroundSpec::Course(design.into());
    let setup = RaceSetup::new(Seed(0), ground, Rules::RACE).with_pilots(&[Pilot::Hard, Pilot::Random]);
    let built = setup.build_ground();
    let mut race = setup.start(&built);
    for _ in 0..900 {
        step(&mut race, built.ground(), &[Input::AUTOPILOT; MAX_RIDERS]);
    }
    assert!(powderline_fixtures::is_sound(&race, built.ground()));
});
