//! The one warning that the ground ahead, or under the board, calls for.

use super::figures::Figures;
use super::layout::GAP;
use super::margins::{Margins, SpotChoice};
use crate::RaceView;
use crate::math::{fixed, precise, real};
use crate::palette::{BAD, DYE, PAPER, SIGNAL, WARNING};
use crate::run_shape::{outside, way_at};
use crate::ui::{Canvas, Rect, TextStyle};
use glam::Vec2;
use powderline_sim::rider::RiderMode;
use powderline_sim::{Fx, Ground, Rider, fx};

/// The warning comes this long before the brake is needed, which is about a reaction's worth.
const BRAKE_SECONDS: f64 = 0.45;
/// Without a fence, berms and verges hold a rider who is up to this much quicker than the line's safe speed.
const UNFENCED_ALLOWANCE: Fx = fx!(1.25);
/// A gap is called this long before its lip, which leaves time to load a jump.
const JUMP_SECONDS: f32 = 1.5;
/// A rider who is up to this many metres outside a way's floor still counts as on it.
const VERGE: f64 = 1.5;
/// In snow this deep a board is ploughing.
const PLOUGHING: Fx = fx!(0.6);

const SIZE: Vec2 = Vec2::new(100.0, 34.0);
const STYLE: TextStyle = TextStyle::bold(26.0).centred();
const OPACITY: f32 = 0.92;
/// The brake's sign is this share of the way from red to orange.
const BRAKE_ORANGE: f32 = 0.7;
const DEEP_SNOW_STYLE: TextStyle = TextStyle::bold(15.0).centred();
const ARROW_LENGTH: f32 = 8.0;
/// From the middle of the sign, as a share of its width.
const ARROW_ACROSS: f32 = 0.38;
const TIMER_HEIGHT: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TerrainWarning {
    /// A gap is coming. `time_left` runs from 1 to 0 at its lip.
    Jump { time_left: f32 },
    /// The rider is too fast for a bend.
    Brake,
    /// The rider is ploughing, and the run is to their left (-1) or their right (1).
    DeepSnow { run_side: f32 },
}

impl TerrainWarning {
    pub fn of(view: &RaceView) -> Option<Self> {
        let has_ended = view.race().runs()[view.focus].ending().is_some();
        if has_ended { None } else { Self::for_rider(&view.race().riders()[view.focus], view.ground) }
    }

    pub(super) fn for_rider(rider: &Rider, ground: &dyn Ground) -> Option<Self> {
        let speed = rider.speed();
        let track = ground.track(rider.position.level());
        let reaction = speed * fixed(BRAKE_SECONDS);
        if let Some(lane) = ground.lane(track.progress + reaction) {
            return (speed > lane.safe_speed).then_some(Self::Brake);
        }
        if !matches!(rider.mode(), RiderMode::Carve | RiderMode::Hop) {
            return None;
        }
        let way = way_at(ground, track);
        let line = ground.racing_line(track.progress, way);
        let is_on_way = outside(ground, track, way) < VERGE;
        let time_left = real(line.next_lip - track.progress) / real(speed).max(1.0) / JUMP_SECONDS;
        if is_on_way && line.lip_is_gap && (0.0..1.0).contains(&time_left) {
            return Some(Self::Jump { time_left });
        }
        if rider.footing.deep > PLOUGHING && !is_on_way {
            return Some(Self::DeepSnow { run_side: precise(line.offset - track.offset).signum() as f32 });
        }
        let safe_speed = ground.racing_line(track.progress + reaction * line.foreshortening, way).safe_speed;
        (is_on_way && speed > safe_speed * UNFENCED_ALLOWANCE).then_some(Self::Brake)
    }

    /// It stands above the view ahead or beside the rider. It never fades, but moves when a rider comes behind it.
    pub fn draw(self, canvas: &mut Canvas, margins: &mut Margins, figures: &Figures, choice: &mut SpotChoice) {
        let size = SIZE + Vec2::Y * TIMER_HEIGHT;
        let [left, right] = margins.beside_rider().map(|(area, across)| area.hang(size, across));
        let overhead = margins.overhead.and_then(|area| area.hang(size, 0.5));
        let mut spots = vec![overhead, left, right];
        for across in [0.5, 0.0, 1.0] {
            spots.extend([margins.shelf, margins.underfoot].map(|area| area.hang(size, across)));
        }
        let Some((spot, _)) = choice.choose(&spots, canvas, figures) else { return };
        canvas.reserve(spot);
        margins.occupy(spot, GAP);
        let sign = Rect::from_corner(spot.min, SIZE);
        match self {
            Self::Jump { time_left } => {
                canvas.panel(sign, WARNING.extend(OPACITY));
                canvas.text("JUMP", sign.centre(), STYLE);
                let timer = Vec2::new(SIZE.x * time_left, TIMER_HEIGHT);
                canvas.panel(Rect::from_centre(sign.at(0.5, 1.0) + Vec2::Y * TIMER_HEIGHT, timer), WARNING.extend(1.0));
            }
            Self::Brake => {
                canvas.panel(sign, BAD.lerp(SIGNAL, BRAKE_ORANGE).extend(OPACITY));
                canvas.text("BRAKE", sign.centre(), STYLE);
            }
            Self::DeepSnow { run_side } => {
                canvas.panel(sign, DYE.extend(OPACITY));
                let towards_run = Vec2::X * run_side * ARROW_LENGTH;
                canvas.text("DEEP SNOW", sign.centre() - towards_run, DEEP_SNOW_STYLE);
                canvas.arrowhead(sign.at(0.5 + run_side * ARROW_ACROSS, 0.5), towards_run, PAPER.extend(1.0));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use powderline_sim::{ForkWay, Input, MAX_RIDERS, Mountain, Pilot, Race, Seed, step};

    fn warning_at(mountain: &Mountain, progress: Fx, offset: Fx, speed: Fx) -> Option<TerrainWarning> {
        TerrainWarning::for_rider(&Rider::moving(mountain, mountain.point(progress, offset), Fx::ZERO, speed), mountain)
    }

    #[test]
    fn a_gap_is_called_on_the_way_that_has_it_and_not_on_the_other() {
        let mut gaps = 0;
        for mountain in (0..6).map(|seed| Mountain::new(Seed(seed))) {
            for progress in (0..2000).step_by(2).map(Fx::int) {
                let bold = mountain.racing_line(progress, ForkWay::Bold);
                if bold.lip_is_gap && (fx!(10)..fx!(20)).contains(&(bold.next_lip - progress)) {
                    let calls = |offset| {
                        matches!(warning_at(&mountain, progress, offset, fx!(20)), Some(TerrainWarning::Jump { .. }))
                    };
                    assert!(calls(bold.offset) && !calls(Fx::ZERO), "at {progress:?}");
                    gaps += 1;
                }
            }
        }
        assert!(gaps > 0);
    }

    #[test]
    fn in_deep_snow_it_points_back_to_the_run_and_the_open_slope_has_no_warnings() {
        for side in [-1, 1] {
            let beside_start = |mountain: &Mountain| warning_at(mountain, fx!(40), fx!(40) * side, fx!(10));
            assert_eq!(
                beside_start(&Mountain::new(Seed(1))),
                Some(TerrainWarning::DeepSnow { run_side: -side as f32 })
            );
            assert_eq!(beside_start(&Mountain::open(Seed(1))), None);
        }
    }

    #[test]
    fn the_brake_is_called_for_a_rider_who_is_far_too_fast_and_seldom_for_a_good_one() {
        let mut called = 0;
        let mut ticks = 0;
        for seed in (0..6).map(Seed) {
            let mountain = Mountain::new(seed);
            let lines =
                (0..2000).map(Fx::int).map(|progress| (progress, mountain.racing_line(progress, ForkWay::Safe)));
            let (bend, line) = lines.min_by_key(|(_, line)| line.safe_speed).expect("there are lines");
            let before = bend - fx!(10);
            let offset = mountain.racing_line(before, ForkWay::Safe).offset;
            assert_eq!(warning_at(&mountain, before, offset, line.safe_speed * 2), Some(TerrainWarning::Brake));

            let mut race = Race::new(&mountain, seed, Default::default(), &[Pilot::Hard]);
            while !race.is_over() {
                step(&mut race, &mountain, &[Input::AUTOPILOT; MAX_RIDERS]);
                called +=
                    u32::from(TerrainWarning::for_rider(&race.riders()[0], &mountain) == Some(TerrainWarning::Brake));
                ticks += 1;
            }
        }
        println!("the hard bot is told to brake in {called} of {ticks} ticks");
        assert!(called < ticks / 10, "{called} of {ticks}");
    }
}
