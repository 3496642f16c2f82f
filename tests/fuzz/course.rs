//! Any bytes, as a course file and as a course from a peer. Whatever is accepted must be safe to ride on.
//!
//! The stages in `assets/courses` make a good first corpus.

#![no_main]

use powderline_sim::course::{CourseDesign, limits};
use powderline_sim::{Input, MAX_RIDERS, Pilot, Seed, GroundSpec, step};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let from_file = str::from_utf8(bytes).ok().and_then(|text| CourseDesign::from_json(text).ok());
    let Some(design) = from_file.or_else(|| postcard::from_bytes(bytes).ok()) else { return };
    let packed = postcard::to_allocvec(&design).unwrap();
    assert!(packed.len() <= limits::MAX_PACKED_BYTES);
    assert_eq!(postcard::from_bytes(&packed).as_ref(), Ok(&design));

    let venue = GroundSpec::Course(design.into());
    let place = venue.build(Seed(0));
    let mut race = start(&venue, &place, Seed(0), &[Pilot::Hard, Pilot::Random]);
    (0..900).for_each(|_| step(&mut race, place.ground(), &[Input::AUTOPILOT; MAX_RIDERS]));
    assert!(race.restore(&race.snapshot(), place.ground()).is_some());
});
