//! Format 1 of a course in a link, in as few bits as it needs. The order and the tables here are frozen.
//!
//! One walk over the course both writes and reads it, so the two cannot disagree. Nothing is rounded: the course
//! that is read has the id of the one that was written.

use super::bit_coder::{BitCoder, NumberField};
use crate::course::limits::*;
use crate::course::{CoinRow, CourseDraft, Kicker, KickerSize, LaneShape, Medals, Rail, Rock, RockSize, Section, Tree};
use crate::{Fx, Surface, TimeOfDay, Weather};
use alloc::vec::Vec;

const TIMES: [Option<TimeOfDay>; 6] = [
    None,
    Some(TimeOfDay::Morning),
    Some(TimeOfDay::Noon),
    Some(TimeOfDay::GoldenHour),
    Some(TimeOfDay::Dusk),
    Some(TimeOfDay::Night),
];
const WEATHERS: [Option<Weather>; 4] = [None, Some(Weather::Clear), Some(Weather::Cloudy), Some(Weather::Snow)];
const SURFACES: [Surface; 3] = [Surface::Snow, Surface::Powder, Surface::Ice];
const SHAPES: [LaneShape; 4] = [LaneShape::Flat, LaneShape::Pipe, LaneShape::Ridge, LaneShape::Moguls];
const ROCK_SIZES: [RockSize; 3] = [RockSize::Low, RockSize::Slab, RockSize::Boulder];
const KICKER_SIZES: [KickerSize; 3] = [KickerSize::Medium, KickerSize::Small, KickerSize::Big];

// Each field has an index of its own, and the bits that its whole part usually takes with its sign.
const LENGTH_FIELD: NumberField = NumberField { index: 0, usual_bits: 8 };
const TURN_FIELD: NumberField = NumberField { index: 1, usual_bits: 6 };
const GRADE_FIELD: NumberField = NumberField { index: 2, usual_bits: 5 };
const BANK_FIELD: NumberField = NumberField { index: 3, usual_bits: 6 };
const WIDTH_FIELD: NumberField = NumberField { index: 4, usual_bits: 6 };
const DROP_FIELD: NumberField = NumberField { index: 5, usual_bits: 2 };
const PROGRESS_FIELD: NumberField = NumberField { index: 6, usual_bits: 8 };
const OFFSET_FIELD: NumberField = NumberField { index: 7, usual_bits: 4 };
const HEIGHT_FIELD: NumberField = NumberField { index: 8, usual_bits: 2 };
const SPACING_FIELD: NumberField = NumberField { index: 9, usual_bits: 4 };
const RAIL_FIELD: NumberField = NumberField { index: 10, usual_bits: 6 };

/// The bits that a medal's milliseconds, a scenery and the count of a row of coins usually take.
const MEDAL_BITS: u32 = 16;
const SCENERY_BITS: u32 = 4;
const COIN_COUNT_BITS: u32 = 3;

pub(super) fn write(draft: &CourseDraft) -> Vec<u8> {
    let mut coder = BitCoder::writer();
    course(&mut coder, &mut draft.clone());
    coder.into_bytes()
}

/// The course in `bytes`, not yet checked, unless they are not one.
pub(super) fn read(bytes: &[u8]) -> Option<CourseDraft> {
    let mut coder = BitCoder::reader(bytes);
    let mut draft = CourseDraft::default();
    course(&mut coder, &mut draft);
    coder.has_read_all().then_some(draft)
}

// Each of these names every live field, so that a new one cannot be forgotten. That needs a new format.

fn course(coder: &mut BitCoder, draft: &mut CourseDraft) {
    let CourseDraft { name, author, description, scenery, time, weather, medals, sections } = draft;
    for text in [name, author, description] {
        coder.text(text);
    }
    coder.whole(scenery, SCENERY_BITS);
    coder.choice(time, &TIMES);
    coder.choice(weather, &WEATHERS);
    if coder.flag(medals.is_some()) {
        let Medals { gold, silver, bronze } = medals.get_or_insert(Medals { gold: 0, silver: 0, bronze: 0 });
        for milliseconds in [gold, silver, bronze] {
            coder.whole(milliseconds, MEDAL_BITS);
        }
    }
    for each in coder.list(sections, MAX_SECTIONS, Section::straight(Fx::ZERO)) {
        section(coder, each);
    }
}

fn section(coder: &mut BitCoder, section: &mut Section) {
    const ZERO: Fx = Fx::ZERO;
    let Section { length, turn, grade, bank, width, surface, rocks, coins, shape, drop, kickers, rails, trees } =
        section;
    coder.number(length, LENGTH_FIELD);
    coder.number(turn, TURN_FIELD);
    coder.number(grade, GRADE_FIELD);
    coder.number(bank, BANK_FIELD);
    coder.number(width, WIDTH_FIELD);
    coder.number(drop, DROP_FIELD);
    coder.choice(surface, &SURFACES);
    coder.choice(shape, &SHAPES);

    let blank = Rock { progress: ZERO, offset: ZERO, tier: RockSize::Low };
    for Rock { progress, offset, tier } in coder.list(rocks, MAX_ROCKS, blank) {
        place(coder, progress, offset);
        coder.choice(tier, &ROCK_SIZES);
    }
    let blank =
        CoinRow { progress: ZERO, first_offset: ZERO, last_offset: ZERO, height: ZERO, spacing: ZERO, count: 0 };
    for CoinRow { progress, first_offset, last_offset, height, spacing, count } in coder.list(coins, MAX_COINS, blank) {
        place(coder, progress, first_offset);
        coder.number(last_offset, OFFSET_FIELD);
        coder.number(height, HEIGHT_FIELD);
        coder.number(spacing, SPACING_FIELD);
        coder.whole(count, COIN_COUNT_BITS);
    }
    let blank = Kicker { progress: ZERO, offset: ZERO, size: KickerSize::Medium };
    for Kicker { progress, offset, size } in coder.list(kickers, MAX_KICKERS, blank) {
        place(coder, progress, offset);
        coder.choice(size, &KICKER_SIZES);
    }
    let blank = Rail { progress: ZERO, offset: ZERO, length: ZERO };
    for Rail { progress, offset, length } in coder.list(rails, MAX_RAILS, blank) {
        place(coder, progress, offset);
        coder.number(length, RAIL_FIELD);
    }
    for Tree { progress, offset } in coder.list(trees, MAX_TREES, Tree { progress: ZERO, offset: ZERO }) {
        place(coder, progress, offset);
    }
}

fn place(coder: &mut BitCoder, progress: &mut Fx, offset: &mut Fx) {
    coder.number(progress, PROGRESS_FIELD);
    coder.number(offset, OFFSET_FIELD);
}
