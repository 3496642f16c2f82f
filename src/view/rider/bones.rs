//! The bones that move the mesh: where each is at rest, and where a skeleton and the wind put it.

use super::skeleton::{ANKLE_HEIGHT, ARM_BONES, HIP, Joint, LEG_BONES, NECK, SHOULDER, Skeleton, WAIST};
use crate::math::{Ramp, SIDES};
use glam::{FloatExt, Quat, Vec3, vec3};

pub(super) const SCARF_LINKS: usize = 4;
/// In metres.
pub(super) const SCARF_LINK: f32 = 0.15;
/// From the middle of the head to the point that a floppy crest bends about.
const CREST_ROOT: Vec3 = vec3(0.0, 0.15, -0.02);
/// How far the wind has taken hold of what is loose, by its m/s.
pub(super) const BLOWN_BY_WIND: Ramp = Ramp { zero_at: 1.0, one_at: 18.0 };

/// Those of a pair are numbered by side: the left and then the right. A limb runs down its bone's `y` axis.
#[derive(Clone, Copy)]
pub(crate) enum Bone {
    Board,
    Pelvis,
    Chest,
    Head,
    Crest,
    UpperArm(usize),
    Forearm(usize),
    Thigh(usize),
    Shin(usize),
    Foot(usize),
    Scarf(usize),
}

/// The air round a figure.
#[derive(Clone, Copy)]
pub(super) struct Breeze {
    /// Its velocity past them, in the world's axes.
    pub wind: Vec3,
    pub seconds: f32,
}

impl Bone {
    const FIRST_SCARF: usize = 15;
    pub const COUNT: usize = Self::FIRST_SCARF + SCARF_LINKS;

    pub(super) fn index(self) -> usize {
        match self {
            Self::Board => 0,
            Self::Pelvis => 1,
            Self::Chest => 2,
            Self::Head => 3,
            Self::Crest => 4,
            Self::UpperArm(side) => 5 + side,
            Self::Forearm(side) => 7 + side,
            Self::Thigh(side) => 9 + side,
            Self::Shin(side) => 11 + side,
            Self::Foot(side) => 13 + side,
            Self::Scarf(link) => Self::FIRST_SCARF + link,
        }
    }

    /// Where it is while the mesh is built: upright round the hips and facing `z`, with straight limbs.
    pub(super) fn at_rest(self) -> Joint {
        /// In radians from hanging down.
        const ARMS_OUT: f32 = 0.9;
        let on_side = |right: Vec3, side: usize| right * vec3(SIDES[side], 1.0, 1.0);
        match self {
            Self::Board | Self::Pelvis => Joint::IDENTITY,
            Self::Chest => Joint::IDENTITY.moved(WAIST),
            Self::Head => Self::Chest.at_rest().moved(NECK),
            Self::Crest => Self::Head.at_rest().moved(CREST_ROOT),
            Self::UpperArm(side) => Self::Chest
                .at_rest()
                .moved(on_side(SHOULDER, side))
                .turned(Quat::from_rotation_z(SIDES[side] * ARMS_OUT)),
            Self::Forearm(side) => Self::UpperArm(side).at_rest().moved(Vec3::NEG_Y * ARM_BONES[0]),
            Self::Thigh(side) => Joint::IDENTITY.moved(on_side(HIP, side)),
            Self::Shin(side) => Self::Thigh(side).at_rest().moved(Vec3::NEG_Y * LEG_BONES[0]),
            Self::Foot(side) => Self::Shin(side).at_rest().moved(Vec3::NEG_Y * (LEG_BONES[1] + ANKLE_HEIGHT)),
            Self::Scarf(link) => Joint::IDENTITY.moved(Vec3::NEG_Y * SCARF_LINK * link as f32),
        }
    }
}

/// By [`Bone`], what takes the mesh at rest to the skeleton's pose, in the world's axes from the figure's origin.
pub(super) fn skinning(skeleton: &Skeleton, attitude: Quat, breeze: Breeze) -> [Joint; Bone::COUNT] {
    let to_world = Joint::IDENTITY.turned(attitude);
    let mut moves = [Joint::IDENTITY; Bone::COUNT];
    let mut place = |bone: Bone, in_world: Joint| moves[bone.index()] = in_world * bone.at_rest().inverse();

    place(Bone::Board, to_world);
    place(Bone::Pelvis, to_world * skeleton.pelvis);
    place(Bone::Chest, to_world * skeleton.chest);
    place(Bone::Head, to_world * skeleton.head);
    place(Bone::Crest, crest(to_world * skeleton.head, breeze));
    for side in 0..SIDES.len() {
        let arm = skeleton.arm(side);
        let leg = skeleton.leg(side);
        place(Bone::UpperArm(side), to_world * arm.upper);
        place(Bone::Forearm(side), to_world * arm.lower);
        place(Bone::Thigh(side), to_world * leg.upper);
        place(Bone::Shin(side), to_world * leg.lower);
        place(Bone::Foot(side), to_world * skeleton.foot(side));
    }
    let chest = Joint { position: attitude * skeleton.neck(), ..to_world * skeleton.chest };
    for (link, joint) in scarf(chest, breeze).into_iter().enumerate() {
        place(Bone::Scarf(link), joint);
    }
    moves
}

/// It leans downwind, and shivers.
fn crest(head: Joint, breeze: Breeze) -> Joint {
    // In radians.
    const LEAN: f32 = 0.65;
    const SHIVER: f32 = 0.14;
    const SHIVER_PER_SECOND: f32 = 27.0;

    let root = head.moved(CREST_ROOT);
    let angle = (LEAN + SHIVER * (breeze.seconds * SHIVER_PER_SECOND).sin()) * BLOWN_BY_WIND.at(breeze.wind.length());
    let axis = (head.rotation * Vec3::Y).cross(breeze.wind.normalize_or_zero());
    Joint { rotation: Quat::from_scaled_axis(axis * angle) * root.rotation, ..root }
}

/// It hangs down the chest from the `neck` at rest, and streams in the wind with a wave running down it.
fn scarf(neck: Joint, breeze: Breeze) -> [Joint; SCARF_LINKS] {
    /// In the chest's axes.
    const KNOT: Vec3 = vec3(0.0, 0.03, 0.0);
    const HANGS_TOWARDS: Vec3 = vec3(0.35, 0.0, 1.0);
    const KNOT_RADIUS: f32 = 0.1;
    /// The m/s of wind that pull it as hard as its own lie does.
    const LIE: f32 = 2.5;
    // In radians.
    const RAISED_AT_REST: [f32; SCARF_LINKS] = [0.85, 0.1, 0.0, 0.0];
    /// It streams a little to one side, where a camera behind sees its length against the snow.
    const ASIDE: f32 = 0.5;
    const DROOP: f32 = 0.05;
    const WAVE_ASIDE: f32 = 0.4;
    const WAVE_UP: f32 = 0.3;
    const TWIST: f32 = 0.5;
    const WAVE_PER_SECOND: f32 = 23.0;
    const WAVE_PER_LINK: f32 = 1.4;

    let blown = BLOWN_BY_WIND.at(breeze.wind.length());
    let pull = breeze.wind + neck.rotation * HANGS_TOWARDS * LIE;
    let yaw = pull.x.atan2(pull.z) + ASIDE * blown;
    let streaming = Vec3::NEG_Y.angle_between(pull) - DROOP;
    let mut knot = neck.moved(KNOT).position + Quat::from_rotation_y(yaw) * Vec3::Z * KNOT_RADIUS;
    std::array::from_fn(|link| {
        let (sin, cos) = (breeze.seconds * WAVE_PER_SECOND - link as f32 * WAVE_PER_LINK).sin_cos();
        let freedom = blown * (link + 1) as f32 / SCARF_LINKS as f32;
        let raised = RAISED_AT_REST[link].lerp(streaming, blown) + cos * WAVE_UP * freedom;
        let rotation = Quat::from_rotation_y(yaw + sin * WAVE_ASIDE * freedom)
            * Quat::from_rotation_x(-raised)
            * Quat::from_rotation_y(blown + sin * TWIST * freedom);
        let joint = Joint { rotation, position: knot };
        knot = joint.moved(Vec3::NEG_Y * SCARF_LINK).position;
        joint
    })
}
