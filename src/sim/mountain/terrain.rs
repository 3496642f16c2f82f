//! The bare ground: its height, what covers it, and how both change with depth.

use super::GRADE;
use super::noise::{Layer, Sweep};
use crate::{Fx, Rng, Seed, SnowSample, Surface, Vec2, fx};
use alloc::vec::Vec;

/// Difficulty eases in between these depths, in metres. Each pair below is its value at the two ends.
const DEPTH_CURVE: (Fx, Fx) = (fx!(300), fx!(4000));
/// Height of the long undulation, in metres either way.
const UNDULATION: (Fx, Fx) = (fx!(4.5), fx!(6.5));
/// Height of the bumps in a mogul field.
const MOGULS: (Fx, Fx) = (fx!(0.3), fx!(0.45));
/// A mogul field begins where its noise passes this.
const MOGUL_FIELD_LEVEL: (Fx, Fx) = (fx!(0.24), fx!(0.14));
/// Ice lies where its noise passes this: the levels above which 29% and 49% of it lie.
const ICE_LEVEL: (Fx, Fx) = (fx!(0.164), fx!(0.007));
/// Powder lies where its noise passes this, unless ice does.
const POWDER_LEVEL: Fx = fx!(0.3);
const ROLLS: Fx = fx!(1.1);
const TEXTURE: Fx = fx!(0.1);
const MILD_MOGULS: Fx = fx!(0.035);
/// Tucked top speed in km/h by depth in metres: straight between the rows, and level beyond them.
const GLIDE: [(Fx, Fx); 4] =
    [(fx!(200), fx!(95)), (fx!(4000), fx!(105)), (fx!(10000), fx!(110)), (fx!(20000), fx!(112))];
/// The valley's side steepens by each of these, between the two distances from the middle.
const VALLEY: [(Fx, Fx, Fx); 3] =
    [(fx!(0.2), fx!(18), fx!(62)), (fx!(0.3), fx!(120), fx!(420)), (fx!(-0.62), fx!(640), fx!(900))];
/// Crags of this height grow on the valley's sides, between these distances from the middle.
const CRAGS: (Fx, Fx, Fx) = (fx!(85), fx!(260), fx!(800));
/// Within these distances of the start line, moguls, ice and powder fade out.
const START_APRON: (Fx, Fx) = (fx!(12), fx!(45));

/// The layers of noise that make one seed's ground.
#[derive(Clone, Debug)]
pub struct Terrain {
    rng: Rng,
    /// One for each [`Relief`].
    relief: [Layer; 6],
    ice: Layer,
    powder: Layer,
    groves: Layer,
}

/// The layers that make the height.
#[derive(Clone, Copy)]
enum Relief {
    Undulation,
    Rolls,
    Texture,
    Moguls,
    MogulFields,
    Crags,
}

/// How far inside a patch of ice or powder a point is. Each is negative outside and passes smoothly
/// through zero at the edge, so the view can draw the very edge that the board feels.
#[derive(Clone, Copy, Debug)]
pub struct Cover {
    /// Ice lies where this is positive.
    pub ice: Fx,
    /// Powder lies where this is positive and `ice` is not.
    pub powder: Fx,
}

impl Cover {
    /// What the board meets.
    #[inline]
    pub fn surface(self) -> Surface {
        match (self.ice > Fx::ZERO, self.powder > Fx::ZERO) {
            (true, _) => Surface::Ice,
            (false, true) => Surface::Powder,
            (false, false) => Surface::Snow,
        }
    }
}

impl Terrain {
    /// The ground for `seed`.
    pub fn new(seed: Seed) -> Self {
        let mut rng = Rng::new(seed.0);
        let mut layer = |across, down| Layer::new(&mut rng, across, down);
        Self {
            relief: [
                layer(fx!(150), fx!(190)),
                layer(fx!(34), fx!(46)),
                layer(fx!(9), fx!(13)),
                layer(fx!(4.2), fx!(5.2)),
                layer(fx!(70), fx!(130)),
                layer(fx!(330), fx!(270)),
            ],
            ice: layer(fx!(24), fx!(44)),
            powder: layer(fx!(30), fx!(52)),
            groves: layer(fx!(46), fx!(58)),
            rng,
        }
    }

    /// The snow at a point, without kickers.
    pub fn patch(&self, at: Vec2) -> SnowSample {
        let difficulty = Self::difficulty(at.z);
        let (height, lie) = relief(at, difficulty, valley(at.x.abs()), |layer| match layer {
            // The legs absorb these, so they have no part in the lie.
            Relief::Texture | Relief::Moguls | Relief::MogulFields => {
                (self.relief[layer as usize].value(at), Vec2::ZERO)
            }
            _ => self.relief[layer as usize].value_and_slope(at),
        });
        let mut patch = SnowSample::new(height, lie, self.cover(at).surface());
        patch.difficulty = difficulty;
        patch.drag = drag(at.z);
        patch
    }

    /// The height of [`patch`](Self::patch) alone.
    pub fn height(&self, at: Vec2) -> Fx {
        let sample = |layer: Relief| (self.relief[layer as usize].value(at), Vec2::ZERO);
        relief(at, Self::difficulty(at.z), valley(at.x.abs()), sample).0
    }

    /// The [`height`](Self::height) at each of `xs`, for each of `zs` in turn. It is much quicker than asking for each.
    pub fn heights(&self, xs: &[Fx], zs: &[Fx]) -> Vec<Fx> {
        let mut sweeps = self.relief.each_ref().map(|layer| Sweep::new(layer, xs));
        let needed = Relief::Crags as usize + usize::from(xs.iter().any(|x| x.abs() > CRAGS.1));
        let sides: Vec<(Fx, Fx)> = xs.iter().map(|x| valley(x.abs())).collect();
        let mut heights = Vec::with_capacity(xs.len() * zs.len());
        for &z in zs {
            sweeps[..needed].iter_mut().for_each(|sweep| sweep.move_to(z));
            let difficulty = Self::difficulty(z);
            heights.extend(xs.iter().zip(&sides).enumerate().map(|(column, (&x, &side))| {
                relief(Vec2::new(x, z), difficulty, side, |layer| (sweeps[layer as usize].values[column], Vec2::ZERO)).0
            }));
        }
        heights
    }

    /// What covers a point.
    pub fn cover(&self, at: Vec2) -> Cover {
        let apron = Fx::ONE - outside_apron(at);
        Cover {
            ice: self.ice.value(at) - Self::difficulty(at.z).mix(ICE_LEVEL.0, ICE_LEVEL.1) - apron,
            powder: self.powder.value(at) - POWDER_LEVEL - apron,
        }
    }

    /// 0 outside mogul fields, and 1 well inside one.
    #[inline]
    pub fn mogul_field(&self, at: Vec2) -> Fx {
        mogul_field(at, Self::difficulty(at.z), self.relief[Relief::MogulFields as usize].value(at))
    }

    /// The depth curve: 0 at the top, and 1 from 4 km down.
    #[inline]
    pub fn difficulty(depth: Fx) -> Fx {
        depth.ease(DEPTH_CURVE.0, DEPTH_CURVE.1)
    }

    /// From -1 in a glade to 1 in a grove.
    pub(super) fn grove(&self, at: Vec2) -> Fx {
        self.groves.value(at)
    }

    /// This seed's rng for one kind of choice.
    pub(super) fn rng(&self, purpose: Purpose) -> Rng {
        self.rng.fork(purpose as i32)
    }
}

/// The height and the lie, from the valley's `side` there and from each layer's value and slope.
#[inline(always)]
fn relief(at: Vec2, difficulty: Fx, (side, side_slope): (Fx, Fx), sample: impl Fn(Relief) -> (Fx, Vec2)) -> (Fx, Vec2) {
    let mut height = side - at.z * GRADE;
    let mut lie_per_km = Vec2::ZERO;

    let size = difficulty.mix(UNDULATION.0, UNDULATION.1);
    let (long, long_slope) = sample(Relief::Undulation);
    let (long, gain) = round_off(long * fx!(1.15));
    height += long * size;
    lie_per_km += long_slope * (gain * fx!(1.15) * size);

    let (roll, roll_slope) = sample(Relief::Rolls);
    height += roll * ROLLS;
    lie_per_km += roll_slope * ROLLS;

    if at.x.abs() > CRAGS.1 {
        let size = at.x.abs().ramp(CRAGS.1, CRAGS.2) * CRAGS.0;
        let (crag, crag_slope) = sample(Relief::Crags);
        height += crag * size;
        lie_per_km += crag_slope * size;
    }

    let bumps =
        mogul_field(at, difficulty, sample(Relief::MogulFields).0).mix(MILD_MOGULS, difficulty.mix(MOGULS.0, MOGULS.1));
    height += sample(Relief::Texture).0 * TEXTURE + round_off(sample(Relief::Moguls).0 * fx!(1.7)).0 * bumps;
    (height, lie_per_km / 1000 + Vec2::new(side_slope * at.x.sign(), -GRADE))
}

#[inline(always)]
fn mogul_field(at: Vec2, difficulty: Fx, noise: Fx) -> Fx {
    (noise - difficulty.mix(MOGUL_FIELD_LEVEL.0, MOGUL_FIELD_LEVEL.1)).ease(Fx::ZERO, fx!(0.12)) * outside_apron(at)
}

/// What rng are being rolled for. Each has a stream of its own, so that changing one leaves the rest.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    RegionEdges,
    RegionKinds,
    Lifts,
    Park,
    Scatter,
}

/// Bends noise to meet -1 and 1 level, so that most crests come near the full height. Also gives the
/// slope of that bend.
#[inline(always)]
fn round_off(value: Fx) -> (Fx, Fx) {
    let value = value.within(Fx::ONE);
    let square = value * value;
    (value * (fx!(3) - square) / 2, (Fx::ONE - square) * 3 / 2)
}

/// The height and slope of the valley's side at a distance from the middle.
#[inline(always)]
fn valley(distance: Fx) -> (Fx, Fx) {
    let (mut height, mut slope) = (Fx::ZERO, Fx::ZERO);
    for (steepening, from, to) in VALLEY {
        if distance > from {
            let share = distance.ramp(from, to);
            height += steepening * ((distance.min(to) - from) * share / 2 + (distance - to).max(Fx::ZERO));
            slope += steepening * share;
        }
    }
    (height, slope)
}

#[inline(always)]
fn outside_apron(at: Vec2) -> Fx {
    if at.z > START_APRON.1 {
        return Fx::ONE;
    }
    at.z.abs().max(at.x.abs()).ease(START_APRON.0, START_APRON.1)
}

/// Top speed goes with the inverse root of drag.
fn drag(depth: Fx) -> Fx {
    let gain = |rows: &[(Fx, Fx)]| (rows[1].1 - rows[0].1) * depth.ramp(rows[0].0, rows[1].0);
    let top_speed = GLIDE.windows(2).map(gain).fold(GLIDE[0].1, |sum, gain| sum + gain);
    (GLIDE[0].1 / top_speed).squared()
}
