//! Deals a leg its places, and joins them up.

use super::plan::{Plan, RunSection};
use super::{LEG_LENGTH, places};
use crate::mountain::{Character, GRADE, Place, PlaceKind, Terrain};
use crate::{Fx, Rng, fx};
use alloc::vec::Vec;

const FORKS: usize = 4;
const SINGLES: usize = 3;
/// The links between a leg's places, of which [`PARKS`] are long enough for a kicker.
const LINKS: usize = FORKS + SINGLES - 1;
const PARKS: usize = 2;
/// Straight snow at the top of a leg, in metres. The start is there, and the run-out of the finish before.
const OPENING: i32 = 96;
/// The same at its foot.
const CLOSING: i32 = 30;
/// A leg ends within this many metres of the valley's middle.
const END_SPREAD: Fx = fx!(16);
/// A place that begins further than this from the valley's middle first bends towards it.
const STRAYED: Fx = fx!(8);
/// Places are this severe at the start, and fully so after [`TEACHING_DEPTH`].
const FIRST_SEVERITY: Fx = fx!(0.86);
const TEACHING_DEPTH: Fx = fx!(1000);
/// What the depth curve adds to that.
const DEEP_SEVERITY: Fx = fx!(0.08);

/// The plan of the leg with this number.
pub(super) fn leg(seed_rng: Rng, character: Character, number: i32) -> Plan {
    let mut rng = seed_rng.fork(number).fork(0);
    let mut plan = open_leg(seed_rng, number, rng.fork(-1));
    let kinds = deal_places(character, &mut rng);
    let designs: Vec<Rng> = (0..kinds.len()).map(|index| rng.fork(index as i32)).collect();

    // A design's length comes from its own random numbers, so each is first written into a plan that is thrown away.
    let mut spare = LEG_LENGTH - OPENING - CLOSING - PARKS as i32 * places::PARK_LENGTH;
    for (&kind, &design) in kinds.iter().zip(&designs) {
        spare -= places::design(kind, &mut Plan::new(0, Fx::ZERO, design));
    }
    let mut is_park: [bool; LINKS] = core::array::from_fn(|link| link < PARKS);
    rng.shuffle(&mut is_park);

    let mut is_bench = rng.chance(Fx::HALF);
    for (index, (&kind, &design)) in kinds.iter().zip(&designs).enumerate() {
        add_place(&mut plan, kind, design, rng.side());
        match is_park.get(index) {
            Some(true) => plan.origin += places::park(&mut plan),
            Some(false) => {
                plan.origin += places::link(&mut plan, spare / (LINKS - PARKS) as i32, is_bench);
                is_bench = !is_bench;
            }
            None => {}
        }
    }
    close_leg(plan, seed_rng, number)
}

/// The plan of a snow park's leg: jump lines, with a big air, a halfpipe and another big air between them.
pub(super) fn park_leg(seed_rng: Rng, number: i32) -> Plan {
    let mut rng = seed_rng.fork(number).fork(0);
    let mut plan = open_leg(seed_rng, number, rng.fork(-1));
    for (index, kind) in [PlaceKind::BigAir, PlaceKind::Halfpipe, PlaceKind::BigAir].into_iter().enumerate() {
        plan.origin += places::jump_line(&mut plan);
        add_place(&mut plan, kind, rng.fork(index as i32), rng.side());
    }
    close_leg(plan, seed_rng, number)
}

/// How far to the right of the valley's middle a leg begins.
fn top_across(seed_rng: Rng, number: i32) -> Fx {
    if number == 0 { Fx::ZERO } else { seed_rng.fork(number).around(END_SPREAD) }
}

/// A plan that has only its opening.
fn open_leg(seed_rng: Rng, number: i32, rng: Rng) -> Plan {
    let mut plan = Plan::new(number * LEG_LENGTH, top_across(seed_rng, number), rng);
    places::opening(&mut plan);
    plan.give.change_to(OPENING - CLOSING..OPENING, Fx::ONE);
    plan.origin = OPENING;
    plan
}

/// Leads the rest of a plan back to open snow on the mean plane, where the next leg begins.
fn close_leg(mut plan: Plan, seed_rng: Rng, number: i32) -> Plan {
    let closing = plan.origin..LEG_LENGTH - CLOSING / 4;
    plan.section(0..closing.len() as i32, RunSection::OPEN);
    plan.grade.change_to(closing.clone(), GRADE);
    plan.give.change_to(closing, Fx::ZERO);
    plan.base.change_to(OPENING..LEG_LENGTH - CLOSING, top_across(seed_rng, number + 1));
    plan
}

/// A leg opens with a single way and ends with a fork, so no kind follows itself from one leg into the next.
fn deal_places(character: Character, rng: &mut Rng) -> Vec<PlaceKind> {
    let mut singles = PlaceKind::SINGLE.to_vec();
    let mut forks = PlaceKind::FORKS.to_vec();
    let mut is_fork = [false, true, false, true, false, true, true];
    rng.shuffle(&mut is_fork[2..LINKS]);
    is_fork.iter().map(|&is_fork| draw(if is_fork { &mut forks } else { &mut singles }, character, rng)).collect()
}

/// Takes one kind out of `pack`, by the character's weights.
fn draw(pack: &mut Vec<PlaceKind>, character: Character, rng: &mut Rng) -> PlaceKind {
    let mut ticket = rng.below(pack.iter().map(|&kind| character.weight(kind)).sum());
    let mut index = 0;
    while ticket >= character.weight(pack[index]) {
        ticket -= character.weight(pack[index]);
        index += 1;
    }
    pack.remove(index)
}

fn add_place(plan: &mut Plan, kind: PlaceKind, design: Rng, either_side: i32) {
    let across = plan.base.last();
    let from = Fx::int(plan.depth + plan.origin);
    plan.side = if across.abs() > STRAYED { -across.sign() } else { either_side };
    plan.severity =
        (from / TEACHING_DEPTH).unit().mix(FIRST_SEVERITY, Fx::ONE) + DEEP_SEVERITY * Terrain::difficulty(from);
    plan.rng = design;
    let length = places::design(kind, plan);
    plan.places.push(Place { kind, from, to: from + Fx::int(length), side: plan.side });
    plan.origin += length;
}
