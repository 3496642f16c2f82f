//! Every uniform of every shader. The field `name` here is `u_name` in GLSL.
//!
//! To add one, add a line below and declare it in the shader that reads it. A shader ignores those that it does not
//! declare.

use glam::{Mat4, Vec2, Vec3, Vec4};
use macroquad::miniquad::{UniformBlockLayout, UniformDesc, UniformType};

/// Declares the struct and miniquad's description of it from one list, so that the two cannot disagree.
macro_rules! uniforms {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)*) => {
        /// miniquad reads it as packed floats. `Mat4` and `Vec4` are aligned further than a float, so they come first.
        #[derive(Clone, Copy, Default, PartialEq)]
        #[repr(C)]
        pub(crate) struct Uniforms {
            $($(#[$doc])* pub $name: $type,)*
        }

        impl Uniforms {
            pub(super) fn layout() -> UniformBlockLayout {
                let uniforms = vec![$(UniformDesc::new(concat!("u_", stringify!($name)), <$type>::GLSL_TYPE)),*];
                UniformBlockLayout { uniforms }
            }
        }

        const _: () = {
            let mut packed_offset = 0;
            $(
                assert!(std::mem::offset_of!(Uniforms, $name) == packed_offset, "padding comes before a uniform");
                packed_offset += size_of::<$type>();
            )*
            assert!(packed_offset <= size_of::<Uniforms>());
        };
    };
}

uniforms! {
    // Set once a frame, for `lighting.glsl`. `conditions::Daylight` describes the light.
    /// From eye-relative metres to clip space.
    view_projection: Mat4,
    /// The pools of floodlight, as `scene/floodlights.rs` packs them.
    pools_a: Mat4,
    pools_b: Mat4,
    /// The four waves of the clouds' shadows: their cycles for each metre along two axes, and their phases at the eye.
    cloud_waves_x: Vec4,
    cloud_waves_z: Vec4,
    cloud_phases: Vec4,
    /// The share of each colour that a cloud's shadow takes.
    cloud_shadow_loss: Vec3,
    /// What the light is multiplied by in the middle of a pool of floodlight.
    floodlight_gain: Vec3,
    /// The metres to which the mist leaves the air clear, and its density for each metre past that.
    mist: Vec2,
    darkness: f32,
    sun_strength: f32,
    disc_direction: Vec3,
    zenith_colour: Vec3,
    sun_direction: Vec3,
    sunlit_colour: Vec3,
    shade_colour: Vec3,
    horizon_colour: Vec3,
    valley_colour: Vec3,
    glow_colour: Vec3,
    /// What every colour in the world is multiplied by.
    exposure: f32,
    /// The cosine at which the sun meets the mean slope.
    mean_slope_light: f32,
    /// The two numbers of a `scene::HorizonDrop`.
    horizon_drop: Vec2,
    /// Counts the cycles of the shimmer in an aurora and the stars.
    shimmer_phase: f32,

    // Set to bake a panel of the backdrop. `backdrop/vista.rs` describes the land. Lengths are in kilometres.
    /// In radians.
    texel_size: f32,
    /// Gives each seed its own part of the noise.
    noise_offset: Vec2,
    tree_line: f32,
    snow_line: f32,
    far_bareness: f32,
    far_rock_colour: Vec3,
    far_forest_colour: Vec3,
    far_field_colour: Vec3,
    lake_colour: Vec3,
    town_position: Vec2,
    river_half_width: f32,
    /// How far off the glacier's snout is. Without a glacier, that is past all the land.
    glacier_from: f32,
    low_cloud_altitude: f32,
    /// The share of the valleys that cloud covers, and of the sky.
    low_cloud_cover: f32,
    high_cloud_cover: f32,
    /// Each is 1 if it is in the sky, and otherwise 0.
    has_sun: f32,
    has_moon: f32,
    has_aurora: f32,
    has_milky_way: f32,
    /// The azimuth and the rise of the landmark's summit.
    summit_bearing: Vec2,
    /// From -1 for a gale to the left to 1 for a gale to the right.
    crosswind: f32,

    // Set for each draw of the snow.
    /// The eye-relative point that the mesh's vertices are measured from.
    mesh_origin: Vec3,
    /// The distances at which geomorphing to the next level of detail begins and ends.
    morph_range: Vec2,
    /// 1 if shadows fade out across `morph_range`, and otherwise 0.
    shadow_fade: f32,
    /// The distances across which the snow's grain fades out, and those across which the detail of ice and rock does.
    grain_range: Vec2,
    detail_range: Vec2,
    /// Where the eye is among the strata and the gusts, which repeat.
    eye_in_pattern: Vec3,
    /// On the shaped mountain: where a road's asphalt begins and ends, in metres down the chunk.
    road_range: Vec2,
    /// On the shaped mountain: the colour of its rock.
    rock_colour: Vec3,
    /// A chunk's width over the width that this mesh's shadow map covers.
    shadow_scale: f32,
    /// On a course: half the width of the lane.
    lane_half_width: f32,

    // Set for `post_process.glsl`.
    /// The point that motion blur streams from, in texture coordinates.
    blur_centre: Vec2,
    /// The step between its samples, as a share of the distance from that point.
    blur_step: f32,
    /// Where the sun's disc is, in texture coordinates, and the colour of the shafts that stream from it.
    shaft_centre: Vec2,
    shaft_colour: Vec3,
    /// The picture's width over its height.
    aspect_ratio: f32,
}

trait Uniform {
    const GLSL_TYPE: UniformType;
}

impl Uniform for f32 {
    const GLSL_TYPE: UniformType = UniformType::Float1;
}

impl Uniform for Vec2 {
    const GLSL_TYPE: UniformType = UniformType::Float2;
}

impl Uniform for Vec3 {
    const GLSL_TYPE: UniformType = UniformType::Float3;
}

impl Uniform for Vec4 {
    const GLSL_TYPE: UniformType = UniformType::Float4;
}

impl Uniform for Mat4 {
    const GLSL_TYPE: UniformType = UniformType::Mat4;
}
