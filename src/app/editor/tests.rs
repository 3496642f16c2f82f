//! Seeded random edits, held to what the editor promises.

use super::*;
use crate::cup_mix::stages;
use powderline_sim::course::{CourseDesign, CourseDraft, Section};
use powderline_sim::{Course, Fx, Rng, fx};
use powderline_view::sketch::Chosen;

const SEEDS: u64 = 100;
const EDITS_PER_SEED: usize = 100;

/// Any edit that the screens can ask for, with values well past the limits.
fn random_edit(work: &Work, rng: &mut Rng) -> Edit {
    let pick = |rng: &mut Rng, count: usize| rng.below(count as u32) as usize;
    let progress = rng.between(fx!(-50), Fx::int(work.draft.metres() as i32 + 50));
    let offset = rng.around(fx!(25));
    let settings = [work.thing().map_or(Setting::OF_SECTION, Setting::of_thing), Setting::OF_COURSE].concat();
    let setting = settings[pick(rng, settings.len())];
    match rng.below(20) {
        0..=2 => Edit::Add(pick(rng, PIECES.len())),
        3..=7 => Edit::Set(setting, setting.stepped(work.value(setting), rng.side() as i8)),
        8 => Edit::Set(setting, rng.around(fx!(400))),
        9 => Edit::Bend { length: rng.between(fx!(-10), fx!(300)), turn: rng.around(fx!(120)) },
        10..=13 => Edit::Place(THINGS[pick(rng, THINGS.len())].moved_to(progress, offset)),
        14 => Edit::Move(progress, offset),
        15 => Edit::Copy,
        16 => Edit::Split,
        _ => Edit::Delete,
    }
}

fn choose_at_random(work: &mut Work, rng: &mut Rng) {
    match rng.below(4) {
        0 => work.chosen = Chosen { section: rng.below(work.draft.sections.len() as u32) as usize, thing: None },
        1 => work.step_through_things(rng.side() as i8),
        _ => {}
    }
}

/// Says whether the draft is sound.
fn assert_saved_and_inspected_truly(draft: &CourseDraft) -> bool {
    let file = draft.to_json();
    assert_eq!(CourseDraft::from_json(&file).as_ref(), Ok(draft), "{file}");
    let inspection = draft.inspect();
    let opened = CourseDesign::from_json(&file);
    assert_eq!(opened.as_ref().err().map(|error| &error.cause), inspection.faults.first().map(|fault| &fault.cause));
    match inspection.rideable {
        Some(design) if inspection.faults.is_empty() => assert_eq!(opened.as_ref(), Ok(&*design)),
        Some(part) => {
            assert!(CourseDesign::try_from(part.draft().clone()).is_ok(), "{file}");
            Course::new(part);
        }
        None => assert!(opened.is_err()),
    }
    opened.is_ok()
}

#[test]
fn ten_thousand_random_edits_are_each_undone_exactly_and_saved_exactly() {
    let stages: Vec<CourseDesign> = stages().collect();
    let mut sound_count = 0;
    for seed in 0..SEEDS {
        let mut rng = Rng::new(seed);
        let draft = stages.get(seed as usize).map_or_else(blank_draft, |stage| remix(stage, "Ann \"\\\" Lee"));
        let mut work = Work { draft, chosen: Chosen::default() };
        let mut history = History::default();
        let mut drafts = vec![work.draft.clone()];
        let mut edits = 0;
        while edits < EDITS_PER_SEED {
            choose_at_random(&mut work, &mut rng);
            let before = work.clone();
            let edit = random_edit(&work, &mut rng);
            work.apply(edit);
            if work.draft.check_bounds().is_err() || !history.record(before.clone(), &work.draft) {
                work = before;
                continue;
            }
            edits += 1;
            let after = work.clone();
            let is_sound = assert_saved_and_inspected_truly(&work.draft);
            sound_count += usize::from(is_sound);
            assert!(history.undo(&mut work));
            assert_eq!(work, before, "seed {seed}: undoing {edit:?}");
            // Most faults are taken back, as an author's are, or hardly any draft would be sound.
            if is_sound || rng.below(10) == 0 {
                assert!(history.redo(&mut work));
                assert_eq!(work, after, "seed {seed}: redoing {edit:?}");
                drafts.push(after.draft);
            }
        }
        for earlier in drafts.iter().rev().skip(1) {
            assert!(history.undo(&mut work));
            assert_eq!(work.draft, *earlier, "seed {seed}");
        }
        assert!(!history.undo(&mut work));
    }
    assert!((2000..9000).contains(&sound_count), "both sound and broken drafts must be tried: {sound_count}");
}

#[test]
fn each_stage_is_written_as_a_file_that_opens_as_that_very_stage() {
    for stage in stages() {
        assert_eq!(CourseDesign::from_json(&stage.to_json()).unwrap().id(), stage.id());
    }
}

#[test]
fn a_file_is_written_as_the_guide_writes_it() {
    let written = r#"{
  "format": 2,
  "name": "Mine",
  "sections": [
    { "length": 150, "grade": 16, "kickers": [{ "at": 70, "offset": 3 }] },
    { "right": 60, "radius": 90, "surface": "ice" },
    { "left": 45, "length": 100.5, "grade": 12, "shape": "pipe" }
  ]
}
"#;
    assert_eq!(CourseDraft::from_json(written).unwrap().to_json(), written);
}

#[test]
fn every_fraction_of_a_number_is_written_so_that_it_is_read_back() {
    for first in (0..Fx::ONE.bits()).step_by(256) {
        let section = |bits: i64| Section::straight(fx!(54) + Fx::from_bits(bits));
        let draft = CourseDraft { sections: (first..first + 256).map(section).collect(), ..blank_draft() };
        assert!(CourseDraft::from_json(&draft.to_json()).unwrap() == draft, "from {first} 65536ths");
    }
}

#[test]
fn any_piece_may_follow_any_other_on_a_new_course() {
    for (first, second) in (0..PIECES.len()).flat_map(|first| (0..PIECES.len()).map(move |second| (first, second))) {
        let mut work = Work { draft: blank_draft(), chosen: Chosen::default() };
        work.apply(Edit::Add(first));
        work.apply(Edit::Add(second));
        let faults = work.draft.inspect().faults;
        assert!(faults.is_empty(), "{} and {}: {}", PIECES[first].name, PIECES[second].name, faults[0].cause);
    }
}

#[test]
fn a_draft_with_numbers_too_large_to_lay_out_is_refused_with_the_cause() {
    let endless = CourseDraft { sections: vec![Section::straight(fx!(15000)); 2], ..blank_draft() };
    assert!(CourseDraft::from_json(&endless.to_json()).unwrap_err().cause.contains("20000 m long at most"));
    let far_rock = r#"{"name": "Far", "sections": [{"length": 100, "rocks": [{"at": 1e11}]}]}"#;
    assert!(CourseDraft::from_json(far_rock).unwrap_err().cause.contains("is outside"));
}
