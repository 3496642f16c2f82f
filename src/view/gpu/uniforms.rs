//! Every uniform of every shader. The field `name` here is `u_name` in GLSL.
//!
//! To add one, add a line below and declare it in the shader that reads it. A shader ignores those that it does not
//! declare.

use glam::{Mat4, Vec2, Vec3};
use macroquad::miniquad::{UniformBlockLayout, UniformDesc, UniformType};

/// Declares the struct and miniquad's description of it from one list, so that the two cannot disagree.
macro_rules! uniforms {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)*) => {
        /// miniquad reads it as packed floats. Only `Mat4` is aligned further than a float, so matrices come first.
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
    // Set once a frame, for `lighting.glsl`. `palette::Daylight` describes the colours.
    /// From eye-relative metres to clip space.
    view_projection: Mat4,
    sun_direction: Vec3,
    sunlit_colour: Vec3,
    shade_colour: Vec3,
    horizon_colour: Vec3,
    valley_colour: Vec3,
    ice_colour: Vec3,
    glow_colour: Vec3,
    /// What every colour in the world is multiplied by.
    exposure: f32,
    /// The cosine at which the sun meets the mean slope.
    mean_slope_light: f32,
    /// The land falls by this times the square of the metres past where it begins to curve away.
    land_curvature: f32,

    // Set for each draw of `snow.glsl`.
    /// The eye-relative point that the mesh's vertices are measured from.
    mesh_origin: Vec3,
    /// The distances at which geomorphing to the next level of detail begins and ends.
    morph_range: Vec2,
    /// 1 if shadows fade out across `morph_range`, and otherwise 0.
    shadow_fade: f32,
    /// On the mountain: where the piste begins and ends, in metres down the chunk.
    piste_range: Vec2,
    /// On the shaped mountain: where a road's asphalt begins and ends, in metres down the chunk.
    road_range: Vec2,
    /// On the shaped mountain: the colour of its rock.
    rock_colour: Vec3,
    /// On a course: a chunk's width over the width that this mesh's shadow map covers.
    shadow_scale: f32,
    /// On a course: half the width of the lane.
    lane_half_width: f32,

    // Set for `post_process.glsl`.
    /// The point that motion blur streams from, in texture coordinates.
    blur_centre: Vec2,
    /// The step between its samples, as a share of the distance from that point.
    blur_step: f32,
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

impl Uniform for Mat4 {
    const GLSL_TYPE: UniformType = UniformType::Mat4;
}
