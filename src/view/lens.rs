//! Where the world is drawn: straight to the screen, or off it and then through the composite pass.

use super::gpu::{DrawMode, Gpu, PipelineSpec};
use super::{Quality, SceneSettings};
use glam::{UVec2, Vec2, Vec3, Vec4};
use macroquad::miniquad::{gl, *};

const SOURCE: &str = include_str!("shaders/composite.glsl");
/// High quality draws this much darker off screen, which leaves room for highlights to bloom.
const HEADROOM: f32 = 0.8;
const DEPTH_COMPONENT24: u32 = 0x81a6;

pub(super) struct Lens {
    copy: Pipeline,
    graded: Pipeline,
    triangle: (BufferId, BufferId),
    film: Option<Film>,
}

/// An off-screen picture.
struct Film {
    made_for: (UVec2, Quality),
    pass: RenderPass,
    picture: TextureId,
    depth: u32,
}

impl Lens {
    pub fn new(gpu: &mut Gpu) -> Self {
        let vertex = &[("a_place", VertexFormat::Float2)];
        let mut pipeline = |defines| {
            gpu.pipeline(&PipelineSpec {
                source: SOURCE,
                defines,
                mode: DrawMode::Replace,
                vertex,
                instance: &[],
                textures: &["u_scene"],
            })
        };
        let (copy, graded) = (pipeline(""), pipeline("#define GRADED"));
        let triangle =
            (gpu.vertices(&[Vec2::NEG_ONE, Vec2::new(3.0, -1.0), Vec2::new(-1.0, 3.0)]), gpu.indices(&[0_u16, 1, 2]));
        Self { copy, graded, triangle, film: None }
    }

    /// What the world's colours are multiplied by.
    pub fn exposure(quality: Quality) -> f32 {
        if quality == Quality::High { HEADROOM } else { 1.0 }
    }

    /// Begins the pass in which the world is drawn. `snow` is the colour that it is cleared to.
    pub fn open(&mut self, gpu: &mut Gpu, style: &SceneSettings, snow: Vec3) {
        let size = (style.screen * style.scale).round().as_uvec2().max(UVec2::ONE);
        let wanted = (style.quality == Quality::High || style.scale < 1.0).then_some((size, style.quality));
        if let Some(film) = self.film.take_if(|film| Some(film.made_for) != wanted) {
            gpu.gl.delete_render_pass(film.pass);
            // SAFETY: the context is current, and the name is this film's own.
            unsafe { gl::glDeleteRenderbuffers(1, &film.depth) };
        }
        self.film = self.film.take().or_else(|| wanted.map(|(size, quality)| Film::new(gpu, size, quality)));
        // The backdrop leaves nothing undrawn but a rare pinhole in the snow. A desktop window shows the last frame
        // there, where a page would show black.
        let cleared = self.film.is_some() || cfg!(target_arch = "wasm32");
        let color = cleared.then(|| (snow * Self::exposure(style.quality)).extend(1.0).into());
        // Depth and stencil share their words, so clearing both is a plain fill rather than a masked one.
        let clear = PassAction::Clear { color, depth: Some(1.0), stencil: Some(0) };
        gpu.gl.begin_pass(self.film.as_ref().map(|film| film.pass), clear);
    }

    /// Ends that pass, and brings its picture to the screen. The edges streak away from `heading`, a
    /// point from 0 to 1 across the picture, by `smear`.
    pub fn close(&mut self, gpu: &mut Gpu, heading: Vec2, smear: f32) {
        gpu.gl.end_render_pass();
        let Some(Film { made_for: (size, quality), picture, .. }) = self.film else { return };
        if quality == Quality::High {
            gpu.gl.texture_generate_mipmaps(picture);
        }
        gpu.gl.begin_default_pass(PassAction::Nothing);
        gpu.gl.apply_pipeline(if quality == Quality::High { &self.graded } else { &self.copy });
        gpu.uniforms.draw[0] = Vec4::new(heading.x, heading.y, smear, size.x as f32 / size.y as f32);
        gpu.draw(&[self.triangle.0], self.triangle.1, &[picture], 0..1, 1);
        gpu.gl.end_render_pass();
    }
}

impl Film {
    fn new(gpu: &mut Gpu, size: UVec2, quality: Quality) -> Self {
        let samples = if quality == Quality::High && gpu.gl.info().features.resolve_attachments { 4 } else { 0 };
        let params = TextureParams { width: size.x, height: size.y, ..Default::default() };
        let mipmap_filter = if quality == Quality::High { MipmapFilterMode::Linear } else { MipmapFilterMode::None };
        let picture = gpu.gl.new_render_texture(TextureParams { mipmap_filter, ..params });
        if quality == Quality::High {
            gpu.gl.texture_generate_mipmaps(picture);
        }
        let pass = if samples > 0 {
            let sampled = gpu.gl.new_render_texture(TextureParams { sample_count: samples, ..params });
            gpu.gl.new_render_pass_mrt(&[sampled], Some(&[picture]), None)
        } else {
            gpu.gl.new_render_pass(picture, None)
        };
        // miniquad's own depth textures have 16 bits, in a format that WebGL 2 refuses.
        let mut depth = 0;
        gpu.gl.begin_pass(Some(pass), PassAction::Nothing);
        // SAFETY: the context is current, and the pass's framebuffer is bound.
        unsafe {
            gl::glGenRenderbuffers(1, &mut depth);
            gl::glBindRenderbuffer(gl::GL_RENDERBUFFER, depth);
            gl::glRenderbufferStorageMultisample(
                gl::GL_RENDERBUFFER,
                samples,
                DEPTH_COMPONENT24,
                size.x as i32,
                size.y as i32,
            );
            gl::glFramebufferRenderbuffer(gl::GL_FRAMEBUFFER, gl::GL_DEPTH_ATTACHMENT, gl::GL_RENDERBUFFER, depth);
        }
        gpu.gl.end_render_pass();
        Self { made_for: (size, quality), pass, picture, depth }
    }
}
