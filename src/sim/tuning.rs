//! Every number that decides how riding feels, in human units: metres, seconds and degrees.
//!
//! Changing any of them moves the pinned races, and so needs a new [`RULES_ID`](crate::RULES_ID).
//! The mountain's numbers stand beside the code that builds it.

use crate::{ByDepth, Fx, Interval, Surface, degrees, fx};

/// Ticks in a second. A rate per second is divided by this to give its share of one tick.
pub const TICK_RATE: i32 = 60;

/// Whole ticks in a time given in milliseconds.
pub const fn ticks(milliseconds: u32) -> u32 {
    milliseconds * TICK_RATE as u32 / 1000
}

// On the snow.

/// m/s².
pub const GRAVITY: Fx = fx!(9.81);
/// Drag in a tuck is 1 m/s² at this speed in m/s. On 23° snow the hill nets
/// 9.81 × (sin 23° − 0.04 cos 23°) = 3.47 m/s², so a tuck tops out at 14.17 × √3.47 = 26.4 m/s, 95 km/h.
pub const TUCK_GLIDE: Fx = fx!(14.17);
/// The same standing up: 84 km/h.
pub const UPRIGHT_GLIDE: Fx = fx!(12.5);
/// Edge gained per second: full edge in 0.2 s.
pub const EDGE_RATE: Fx = fx!(5);
/// Edge given up per second. Quicker than it is gained, so that a turn ends where the key does.
pub const EDGE_RELEASE_RATE: Fx = fx!(8);
/// The tightest carve, in metres. It rules at low speed.
pub const TURN_RADIUS: Fx = fx!(7);
/// The quickest turn, per second. It rules at speed: at 26 m/s it asks for 33 m/s², and so skids.
pub const TURN_RATE: Fx = degrees!(72);
/// The share of steering left in a tuck: 15 m/s² at 26 m/s, so that a tight bend must be stood up for.
pub const TUCK_STEERING: Fx = fx!(0.46);
/// Steering further round fades between these angles from forward, so that a held key ends in a
/// traverse rather than a climb.
pub const STEERING_FADE: Interval = Interval { from: degrees!(80), to: degrees!(110) };
/// Per second, the share of a skid that the edge takes up, when it has grip to spare.
pub const SKID_BITE: Fx = fx!(5);
/// Per second, the share of a skid that the rider straightens out; braking doubles it.
pub const SKID_RECOVERY: Fx = fx!(1.6);
/// The widest skid.
pub const SKID_LIMIT: Fx = degrees!(45);
/// Deceleration under the brake, net of the hill, in m/s².
pub const BRAKE: Fx = fx!(15);
/// A rider who is making less than this many m/s down the run skates off down it.
pub const SKATE_SPEED: Fx = fx!(3.5);
/// The push of skating, in m/s², beyond what a climb takes. It must beat powder.
pub const SKATE_PUSH: Fx = fx!(6);
/// How far the legs reach down before the board leaves the snow, in metres.
pub const LEG_TRAVEL: Fx = fx!(0.28);
/// Further gravities with which a rider presses down while the legs still reach the snow.
pub const LEG_PRESS: Fx = fx!(0.15);
/// The same once a hop has lasted [`HOP_TICKS`]. This keeps hops short; a kicker ends it.
pub const HOP_PRESS: Fx = fx!(5);
/// The time over which the press grows during a hop.
pub const HOP_TICKS: u32 = ticks(300);
/// The share of grip and brake that is left during a hop.
pub const HOP_CONTROL: Fx = fx!(0.5);
/// Per second, the share of its speed that deep snow takes from a board.
pub const DEEP_SNOW_DRAG: Fx = fx!(0.42);
/// It takes nothing of this many m/s, so that it slows a rider and never holds one.
pub const DEEP_SNOW_FLOAT: Fx = fx!(8);
/// Ground that rises by more than this in one tick is a wall, in metres.
pub const HIGHEST_STEP: Fx = fx!(0.7);

/// How one surface rides.
#[derive(Clone, Copy, Debug)]
pub struct Snow {
    /// The most sideways acceleration that an edge holds, in m/s².
    pub grip: Fx,
    /// Deceleration per g of weight on the board.
    pub friction: Fx,
    /// Deceleration of a board that is fully sideways, in m/s².
    pub scrub: Fx,
    /// Scales the rate of turn.
    pub steering: Fx,
}

/// How `surface` rides.
pub const fn snow(surface: Surface) -> Snow {
    match surface {
        Surface::Snow => Snow { grip: fx!(24), friction: fx!(0.04), scrub: fx!(26), steering: fx!(1) },
        Surface::Powder => Snow { grip: fx!(21), friction: fx!(0.13), scrub: fx!(30), steering: fx!(0.72) },
        Surface::Ice => Snow { grip: fx!(13), friction: fx!(0.025), scrub: fx!(0), steering: fx!(1) },
    }
}

// In the air.

/// Time to load a jump fully.
pub const LOAD_TICKS: u32 = ticks(500);
/// Take-off speed of a tap, in m/s: 0.6 m of air.
pub const TAP_POP: Fx = fx!(3.3);
/// The same for a full load: 1.2 m of air.
pub const FULL_POP: Fx = fx!(4.7);
/// A jump released this long after leaving the snow, or before meeting it, still counts.
pub const JUMP_GRACE_TICKS: u32 = ticks(100);
/// The cap on spin, per second.
pub const SPIN_RATE: Fx = degrees!(540);
/// The cap on flip, per second.
pub const FLIP_RATE: Fx = degrees!(420);
/// A held rotation reaches its cap in this long.
pub const WIND_UP_TICKS: u32 = ticks(150);
/// The most that the assist turns a released rider, per second. It is 37% less at depth.
pub const ASSIST_RATE: ByDepth = ByDepth { top: degrees!(270), deep: degrees!(170) };
/// Past this tilt the assist gives up.
pub const ASSIST_LIMIT: Fx = degrees!(70);
/// A grab counts once held this long.
pub const GRAB_TICKS: u32 = ticks(200);
/// The errors within which a landing is perfect.
pub const PERFECT_WINDOW: LandingWindow = LandingWindow { yaw: degrees!(10), pitch: degrees!(6) };
/// The same for a clean landing.
pub const CLEAN_WINDOW: LandingWindow = LandingWindow { yaw: degrees!(25), pitch: degrees!(15) };
/// What is left of those two windows 4 km down.
pub const DEEP_WINDOW: Fx = fx!(0.8);
/// Past these errors a landing is a wipeout, at any depth.
pub const WIPEOUT_LIMIT: LandingWindow = LandingWindow { yaw: degrees!(65), pitch: degrees!(50) };
/// The share of speed that a sketchy landing keeps.
pub const SKETCHY_KEEP: Fx = fx!(0.8);
/// Ground that falls this many metres below a rider has an edge, and they are in the air.
pub const EDGE_DROP: Fx = fx!(1.4);
/// A landing turns flat as the sine of the angle between the flight and the slope crosses this range.
pub const FLAT_LANDING_SINE: Interval = Interval { from: fx!(0.4), to: fx!(0.6) };
/// It is from height as the speed into the slope crosses this one, in m/s.
pub const FLAT_LANDING_IMPACT: Interval = Interval { from: fx!(9), to: fx!(13) };
/// The share of the speed along the slope that a flat landing from height keeps.
pub const FLAT_LANDING_KEEP: Fx = fx!(0.6);
/// The share of the speed that the slope would take, which a landing on a transition gives back.
pub const TRANSITION_GAIN: Fx = fx!(0.6);
/// A landing from open snow costs this many times the snow's drag that the flight saved.
pub const HOP_LANDING_DRAG: Fx = fx!(1.6);
/// A halfpipe's wall sends a rider up at no more than this, in m/s.
pub const PIPE_LAUNCH_LIMIT: Fx = fx!(9.5);
/// And back towards its floor at this.
pub const PIPE_RETURN: Fx = fx!(0.8);

/// How far a board may be from straight and level as it lands.
#[derive(Clone, Copy, Debug)]
pub struct LandingWindow {
    /// From the nearest half turn of spin.
    pub yaw: Fx,
    /// From level with the snow.
    pub pitch: Fx,
}

// On a rail.

/// A rail catches a board that comes down within this many metres to either side.
pub const RAIL_CATCH: Fx = fx!(0.9);
/// The same for a board that rides onto it from the snow.
pub const RAIL_RIDE_ON: Fx = fx!(0.45);
/// A board that crosses a rail more steeply than this trips on it.
pub const RAIL_ANGLE: Fx = degrees!(35);
/// Per second, how fast a lean grows on itself. An unminded rider falls off in about 0.8 s.
pub const RAIL_TOPPLE: Fx = fx!(2.2);
/// Lean corrected per second by full steering.
pub const RAIL_CORRECTION: Fx = fx!(2.6);
/// The share of speed kept on falling off.
pub const RAIL_FALL_KEEP: Fx = fx!(0.85);

// Tricks and boost.

/// Points for each half turn of spin.
pub const SPIN_POINTS: u32 = 100;
/// Points for each flip.
pub const FLIP_POINTS: u32 = 350;
/// Points for a grab.
pub const GRAB_POINTS: u32 = 120;
/// Points for taking off switch.
pub const SWITCH_POINTS: u32 = 50;
/// Points for each second on a rail.
pub const GRIND_POINTS: u32 = 360;
/// Points for a near miss.
pub const NEAR_MISS_POINTS: u32 = 60;
/// What a trick from open snow pays, against one from a kicker, a rail, a wall or an edge.
pub const FLAT_TRICK_SHARE: Fx = fx!(0.06);
/// Points for each second of a flight from one of those.
pub const AIR_POINTS: u32 = 50;
/// The seconds of it that earn nothing.
pub const UNPAID_AIR: Fx = fx!(0.8);
/// A flight is paid for no longer than this.
pub const PAID_AIR_TICKS: u32 = ticks(4000);
/// Points for each second of clean edge through a bend.
pub const CARVE_POINTS: u32 = 120;
/// The least edge that counts.
pub const CARVE_EDGE: Fx = fx!(0.3);
/// The least speed, in m/s.
pub const CARVE_SPEED: Fx = fx!(14);
/// The least time.
pub const CARVE_TICKS: u32 = ticks(600);
/// The most time that is paid.
pub const PAID_CARVE_TICKS: u32 = ticks(2000);
/// A wider skid than this spoils a carve.
pub const CLEAN_CARVE_SKID: Fx = degrees!(8);
/// A trick that starts within this time of the last one adds to the combo.
pub const COMBO_TICKS: u32 = ticks(1200);
/// Each link of a combo adds this share, up to double.
pub const COMBO_BONUS: Fx = fx!(0.25);
/// The points that fill the meter.
pub const METER_POINTS: i32 = 2000;
/// A full meter burns for this long.
pub const BOOST_TICKS: u32 = ticks(4000);
/// The push of boost, in m/s².
pub const BOOST_THRUST: Fx = fx!(6.5);
/// The share of the meter that a wipeout leaves.
pub const WIPEOUT_BOOST_KEEP: Fx = fx!(0.5);
/// Passing a solid within this many metres is a near miss.
pub const NEAR_MISS_GAP: Fx = fx!(0.9);
/// The least speed for a near miss, in m/s.
pub const NEAR_MISS_SPEED: Fx = fx!(15);

// Hitting things.

/// Hit shapes are this share of what is drawn.
pub const HIT_SCALE: Fx = fx!(0.8);
/// A rider's own hit radius, in metres.
pub const RIDER_RADIUS: Fx = fx!(0.3);
/// A hit is square when the cosine between travel and the face's normal is above this.
pub const SQUARE_HIT: Fx = fx!(0.66);
/// Below this speed in m/s nothing is a wipeout or a stun.
pub const HARMLESS_SPEED: Fx = fx!(6);
/// The share of speed kept through a low rock.
pub const ROCK_KEEP: Fx = fx!(0.5);
/// The share of speed kept through a bush.
pub const BUSH_KEEP: Fx = fx!(0.85);
/// The share of speed that a sheer face takes for each m/s at which a rider glances into it.
pub const WALL_SCRUB: Fx = fx!(0.06);
/// How long a low rock stuns.
pub const STUN_TICKS: u32 = ticks(800);
/// The share of steering left while stunned.
pub const STUN_STEERING: Fx = fx!(0.5);
/// How long a tumble lasts.
pub const TUMBLE_TICKS: u32 = ticks(1400);
/// The share of their speed with which a rider starts a tumble.
pub const TUMBLE_START_KEEP: Fx = fx!(0.65);
/// The share with which they ride on from it.
pub const TUMBLE_END_KEEP: Fx = fx!(0.55);
/// After a tumble or a reset, nothing is a wipeout for this long.
pub const GRACE_TICKS: u32 = ticks(1000);

// Between riders.

/// Shoulders touch within this many metres.
pub const SHOULDER_REACH: Fx = fx!(1);
/// The push between two riders in the same place, in m/s².
pub const SHOULDER_PUSH: Fx = fx!(26);
/// Per second, the share of their closing speed that each of two touching riders gives up.
pub const SHOULDER_DAMPING: Fx = fx!(12);
/// A draft reaches from and to this many metres behind a rider.
pub const DRAFT_RANGE: Interval = Interval { from: fx!(2), to: fx!(14) };
/// Half the width of a draft, in metres.
pub const DRAFT_WIDTH: Fx = fx!(1.5);
/// The share of drag left in a draft.
pub const DRAFT_DRAG: Fx = fx!(0.72);

// Close racing.

/// Its help grows from nothing to the most as the gap to the leader crosses this range, in metres.
pub const CATCH_UP_GAP: Interval = Interval { from: fx!(30), to: fx!(46) };
/// A gap that is closing counts as it will be in this many seconds.
pub const CATCH_UP_FORESIGHT: Fx = fx!(3);
/// Per second, how quickly help comes and goes.
pub const CATCH_UP_EASING: Fx = fx!(2);
/// The share of the boost meter that the most help fills in a second.
pub const CATCH_UP_REFILL: Fx = fx!(0.25);
/// It fills no more of the meter than this, so that nobody can hang back to save up.
pub const CATCH_UP_RESERVE: Fx = fx!(0.25);
/// What grip is multiplied by, with the most help.
pub const CATCH_UP_GRIP: Fx = fx!(1.9);
/// The share of drag, from the air and from deep snow, that is left in a track, with the most help.
pub const TRACK_DRAG: Fx = fx!(0.5);
/// A track is quick for at least this many metres to either side of the board that made it.
pub const TRACK_REACH: Fx = fx!(1);
/// It lasts for this many metres behind the leader.
pub const TRACK_LENGTH: i32 = 512;

// The race.

/// The countdown.
pub const COUNTDOWN_TICKS: u32 = ticks(3000);
/// Time to pull the start gate fully.
pub const PULL_TICKS: u32 = ticks(800);
/// Launch speed with no pull and a full one, in m/s.
pub const LAUNCH_SPEED: Interval = Interval { from: fx!(1.5), to: fx!(6.5) };
/// Metres between start slots.
pub const SLOT_SPACING: Fx = fx!(2.6);
/// The slots close up to stay within this many metres, since the ends of a wider row win less often.
pub const WIDEST_START: Fx = fx!(21);
/// With fewer metres than this between slots, the riders start in two rows.
pub const LEAST_SLOT_SPACING: Fx = fx!(1.1);
/// Metres between those rows.
pub const SECOND_ROW_SETBACK: Fx = fx!(1.8);
/// A reset puts the rider this many metres back up the run.
pub const RESET_SETBACK: Fx = fx!(4);
/// A reset leaves the rider between these speeds, in m/s.
pub const RESET_SPEED: Interval = Interval { from: fx!(3.5), to: fx!(8) };
/// A rider whom a wall has pinned for this long is reset.
pub const PINNED_TICKS: u32 = ticks(800);
/// A rider is lifted out of a crevasse at this speed, in m/s.
pub const RESCUE_SPEED: Fx = fx!(14);
/// Time under this speed in m/s is a stall.
pub const STALL_SPEED: Fx = fx!(2);
/// The race ends this long after the winner finishes.
pub const CLOSING_TICKS: u32 = ticks(30_000);
/// With no finisher, the race ends after this long for each kilometre.
pub const LIMIT_TICKS_PER_KM: u32 = ticks(240_000);
/// The race ends this long after the last rider finishes, which lets them stop.
pub const RUN_OUT_TICKS: u32 = ticks(2200);

// The endless run.

/// The avalanche's speed at "go", in m/s: that of a rider who is badly off their line.
pub const AVALANCHE_SPEED: Fx = fx!(12);
/// What it gains each second. It is as fast as a tuck after about two minutes, and as boost after four.
pub const AVALANCHE_GAIN: Fx = fx!(0.11);
/// How many metres behind it starts.
pub const AVALANCHE_START_LEAD: Fx = fx!(55);
/// The most metres that it ever falls behind.
pub const AVALANCHE_MAX_LEAD: Fx = fx!(75);
/// The trick points that score as much as one metre.
pub const SCORE_POINTS: u64 = 5;

// The knockout.

/// The time from "go" until the first round begins.
pub const KNOCKOUT_OPENING_TICKS: u32 = ticks(15_000);
/// The time that the rounds share between them.
pub const KNOCKOUT_ROUNDS_TICKS: u32 = ticks(90_000);
/// The longest round, in a small field.
pub const KNOCKOUT_LONGEST_ROUND_TICKS: u32 = ticks(45_000);
/// The avalanche closes on the last rider at this many m/s as a round ends.
pub const KNOCKOUT_CLOSING_SPEED: Fx = fx!(10);
/// It never moves more slowly than this, in m/s, which is less than most tumbles.
pub const KNOCKOUT_LEAST_SPEED: Fx = fx!(5);

// The trick contest.

/// The park's length in metres.
pub const PARK_METRES: u32 = 1270;
/// With no finisher, a contest ends this long after "go".
pub const CONTEST_TICKS: u32 = ticks(100_000);
/// Points for reaching the line.
pub const CONTEST_FINISH_POINTS: u32 = 500;

// Laned courses.

/// Scales gravity along a course. At 12° the hill then nets 9.81 × (2.3 sin 12° − 0.04 cos 12°) = 4.31 m/s²,
/// which gives 95% of top speed 12 s after a full pull.
pub const COURSE_GRAVITY: Fx = fx!(2.3);
/// Scales drag on a course: a tuck at 12° tops out at 14.17 × √(4.31 / 0.86) = 31.7 m/s, 114 km/h.
pub const COURSE_DRAG: Fx = fx!(0.86);
/// Metres of track behind the start.
pub const COURSE_LEAD_IN: Fx = fx!(60);
/// Metres of track past the finish. The brake takes 115 to stop from 210 km/h.
pub const COURSE_RUN_OUT: Fx = fx!(180);
/// The run-out's grade, in degrees.
pub const COURSE_RUN_OUT_GRADE: Fx = fx!(6);
/// Metres from the lane's edge to the fence.
pub const SHOULDER_WIDTH: Fx = fx!(3);
/// How far the shoulder has risen at the fence, in metres. Less than the legs take up.
pub const SHOULDER_DEPTH: Fx = fx!(0.25);
/// Friction at the fence, against that of packed snow.
pub const SHOULDER_FRICTION: Fx = fx!(10);
/// The fence's height as it is drawn, in metres. It holds a rider at any height.
pub const FENCE_HEIGHT: Fx = fx!(1.5);
/// Meeting the fence at more than this many m/s sideways is a wipeout.
pub const FENCE_WIPEOUT: Fx = fx!(8);
/// The speed along the fence that is lost with each m/s into it.
pub const FENCE_SCRUB: Fx = fx!(0.5);
/// A grade that steepens by this many degrees from one section to the next is a crest.
pub const CREST_BREAK: Fx = fx!(7);
/// The deceleration on which a lane's safe speed counts, in m/s². It leaves a fifth of the brake spare.
pub const PLANNED_BRAKE: Fx = fx!(12);
/// The hold speed of a straight, in m/s.
pub const UNLIMITED_SPEED: Fx = fx!(140);

// Stages.

/// The pull that a sling gives for any press at all.
pub const SLING_BARE_PULL: Fx = fx!(0.5);
/// A sling aims up to this many metres to either side.
pub const SLING_AIM: Fx = fx!(2.5);
/// Of a mark this many metres ahead.
pub const SLING_RANGE: Fx = fx!(15);
/// Metres a second by which full steering moves the aim.
pub const SLING_AIM_RATE: Fx = fx!(4);
/// A coin's usual height, in metres.
pub const COIN_HEIGHT: Fx = fx!(0.6);
/// The height of one over a rock.
pub const COIN_OVER_ROCK: Fx = fx!(1.7);
/// A coin is taken from this many metres to either side.
pub const COIN_REACH: Fx = fx!(1.1);
/// And from this far below the board.
pub const COIN_REACH_BELOW: Fx = fx!(0.6);
/// And from this far above it.
pub const COIN_REACH_ABOVE: Fx = fx!(1.4);
/// This long after "go", a slow rider is still launching.
pub const LAUNCH_TICKS: u32 = ticks(1000);
/// This long under [`STALL_SPEED`] along the track is out of steam.
pub const STEAM_TICKS: u32 = ticks(1500);

// The derby.

/// Its length in metres.
pub const DERBY_LENGTH: Fx = fx!(3900);
/// The radii of its hairpins, in metres, give or take 1.5.
pub const DERBY_HAIRPINS: [Fx; 4] = [fx!(72), fx!(62), fx!(55), fx!(46)];
/// Metres of clear straight before each hairpin. Braking from 210 km/h to the last one's hold speed takes 70.
pub const DERBY_ENTRY_ZONE: Fx = fx!(100);
/// The speeds at which the hype gauge is empty and full, in m/s: 36 and 205 km/h.
pub const HYPE_SPEEDS: Interval = Interval { from: fx!(10), to: fx!(57) };
/// The most of the gauge that it moves in a second.
pub const HYPE_RATE: Fx = fx!(0.3);
/// The crates thrown to a rider each second, at full hype.
pub const CRATE_RATE: Fx = fx!(0.17);
/// After the brake, the crowd throws nothing for this long.
pub const HUSH_TICKS: u32 = ticks(1500);
/// A crate is thrown this many seconds of riding ahead.
pub const CRATE_LEAD: Fx = fx!(2.6);
/// How long it flies.
pub const CRATE_FLIGHT_TICKS: u32 = ticks(900);
/// A crate is taken from this many metres to either side, or above.
pub const CRATE_REACH: Fx = fx!(1.6);
/// The most that a rider carries.
pub const MAX_CRATES: u32 = 8;
/// The push of each, in m/s².
pub const CRATE_THRUST: Fx = fx!(1.58);
/// The share of drag that each adds. With n, top speed is 114 km/h × √((1 + 1.58 n / 4.31) / (1 + 0.02 n)):
/// 160 with three, and 210 with eight.
pub const CRATE_DRAG: Fx = fx!(0.02);
/// How many a wipeout knocks off.
pub const CRATES_SPILLED: u32 = 2;
/// The rival gains or drops a crate this long after the rider whom it marks.
pub const RIVAL_BEAT_TICKS: u32 = ticks(1000);
/// How long it flinches.
pub const RIVAL_FLINCH_TICKS: u32 = ticks(500);
/// The least time from one flinch to the next.
pub const RIVAL_CALM_TICKS: u32 = ticks(4500);
/// Below this speed in m/s it does not flinch, so that nothing can park it.
pub const RIVAL_LEAST_SPEED: Fx = fx!(18);

const _: () = {
    assert!(SHOULDER_DEPTH.bits() < LEG_TRAVEL.bits(), "leaving a shoulder is no hop");
    assert!(COIN_OVER_ROCK.bits() > COIN_REACH_ABOVE.bits(), "a coin over a rock takes a jump");
    assert!(PLANNED_BRAKE.bits() < BRAKE.bits());
    assert!(TUMBLE_TICKS <= ticks(2000));
    assert!(SKATE_SPEED.bits() > STALL_SPEED.bits(), "skating must end a stall");
    assert!(
        HARMLESS_SPEED.bits() * TUMBLE_END_KEEP.bits() > STALL_SPEED.bits() * Fx::ONE.bits(),
        "a tumble is no stall"
    );
    assert!(SLOT_SPACING.bits() > DRAFT_WIDTH.bits(), "neighbours at the start must not touch or tow");
    assert!(CLEAN_WINDOW.yaw.bits() < WIPEOUT_LIMIT.yaw.bits() && WIPEOUT_LIMIT.pitch.bits() < ASSIST_LIMIT.bits());
};
