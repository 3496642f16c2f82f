//! Where the world is drawn: straight to the screen, or to a render target and then through a full-screen pass.

use super::{DrawMode, Gpu, PipelineSpec, include_glsl};
use crate::Quality;
use glam::{UVec2, Vec2, Vec3};
use macroquad::miniquad::{
    BufferId, MipmapFilterMode, PassAction, Pipeline, RenderPass, TextureId, TextureParams, VertexFormat, gl,
};

/// High quality draws this much darker off screen, which leaves room for highlights to bloom.
const GRADED_EXPOSURE: f32 = 0.8;
const MULTISAMPLES: i32 = 4;
const GL_DEPTH_COMPONENT24: u32 = 0x81a6;
/// One triangle that covers all of clip space.
const FULL_SCREEN: [Vec2; 3] = [Vec2::NEG_ONE, Vec2::new(3.0, -1.0), Vec2::new(-1.0, 3.0)];

pub(crate) struct PostProcess {
    /// Only scales the picture up to the screen.
    copy: Pipeline,
    /// Adds motion blur, bloom and colour grading.
    graded: Pipeline,
    vertices: BufferId,
    indices: BufferId,
    /// `None` while the world is drawn straight to the screen.
    target: Option<RenderTarget>,
}

/// The radial blur that the edges of the picture take at speed.
pub(crate) struct MotionBlur {
    /// The point that it streams from, from (0, 0) at the bottom left to (1, 1).
    pub centre: Vec2,
    /// The step between its samples, as a share of the distance from that point.
    pub step: f32,
}

struct RenderTarget {
    size: UVec2,
    graded: bool,
    pass: RenderPass,
    colour: TextureId,
    depth_renderbuffer: u32,
}

fn is_graded(quality: Quality) -> bool {
    quality == Quality::High
}

impl PostProcess {
    pub fn new(gpu: &mut Gpu) -> Self {
        let [copy, graded] = ["", "#define GRADED"].map(|defines| {
            gpu.pipeline(&PipelineSpec {
                source: include_glsl!("post_process.glsl"),
                defines,
                mode: DrawMode::Replace,
                vertex: &[("a_position", VertexFormat::Float2)],
                instance: &[],
                textures: &["u_scene"],
            })
        });
        let vertices = gpu.vertex_buffer(&FULL_SCREEN);
        let indices = gpu.index_buffer(&[0_u16, 1, 2]);
        Self { copy, graded, vertices, indices, target: None }
    }

    /// What the world's colours are multiplied by.
    pub fn exposure(quality: Quality) -> f32 {
        if is_graded(quality) { GRADED_EXPOSURE } else { 1.0 }
    }

    /// Begins the pass in which the world is drawn, at `scale` times the resolution of the `screen`.
    pub fn begin(&mut self, gpu: &mut Gpu, screen: Vec2, scale: f32, quality: Quality, clear_colour: Vec3) {
        let size = (screen * scale).round().as_uvec2().max(UVec2::ONE);
        let graded = is_graded(quality);
        let off_screen = graded || scale < 1.0;
        if let Some(stale) = self.target.take_if(|target| !off_screen || target.size != size || target.graded != graded)
        {
            stale.delete(gpu);
        }
        if off_screen && self.target.is_none() {
            self.target = Some(RenderTarget::new(gpu, size, graded));
        }

        // Nothing is left undrawn but a rare pinhole in the snow. Where the last frame shows through that, the cost of
        // clearing is saved.
        let needs_clearing = off_screen || !gpu.keeps_last_frame;
        let color = needs_clearing.then_some((clear_colour * Self::exposure(quality)).extend(1.0).into());
        // Depth and stencil share their words, so clearing both is a plain fill rather than a masked one.
        let clear = PassAction::Clear { color, depth: Some(1.0), stencil: Some(0) };
        gpu.gl.begin_pass(self.target.as_ref().map(|target| target.pass), clear);
    }

    /// Clears that pass's colour as well, for a view from where the land may not fill the picture.
    pub fn clear(gpu: &mut Gpu, quality: Quality, colour: Vec3) {
        gpu.gl.clear(Some((colour * Self::exposure(quality)).extend(1.0).into()), None, None);
    }

    /// Ends that pass, and brings its picture to the screen.
    pub fn finish(&mut self, gpu: &mut Gpu, blur: MotionBlur) {
        gpu.gl.end_render_pass();
        let Some(target) = &self.target else { return };
        if target.graded {
            // Bloom reads a small mipmap.
            gpu.gl.texture_generate_mipmaps(target.colour);
        }
        gpu.gl.begin_default_pass(PassAction::Nothing);
        gpu.use_pipeline(if target.graded { self.graded } else { self.copy });
        gpu.uniforms.blur_centre = blur.centre;
        gpu.uniforms.blur_step = blur.step;
        gpu.uniforms.aspect_ratio = target.size.x as f32 / target.size.y as f32;
        gpu.draw(&[self.vertices], self.indices, &[target.colour], 0..1, 1);
        gpu.gl.end_render_pass();
    }
}

impl RenderTarget {
    fn new(gpu: &mut Gpu, size: UVec2, graded: bool) -> Self {
        let params = TextureParams { width: size.x, height: size.y, ..Default::default() };
        let mipmap_filter = if graded { MipmapFilterMode::Linear } else { MipmapFilterMode::None };
        let colour = gpu.gl.new_render_texture(TextureParams { mipmap_filter, ..params });
        if graded {
            gpu.gl.texture_generate_mipmaps(colour);
        }
        let samples = if graded && gpu.gl.info().features.resolve_attachments { MULTISAMPLES } else { 0 };
        let pass = if samples > 0 {
            let multisampled = gpu.gl.new_render_texture(TextureParams { sample_count: samples, ..params });
            gpu.gl.new_render_pass_mrt(&[multisampled], Some(&[colour]), None)
        } else {
            gpu.gl.new_render_pass(colour, None)
        };
        let depth_renderbuffer = attach_depth(gpu, pass, size, samples);
        Self { size, graded, pass, colour, depth_renderbuffer }
    }

    fn delete(self, gpu: &mut Gpu) {
        gpu.gl.delete_render_pass(self.pass);
        // SAFETY: the context is current, and the renderbuffer is this target's own.
        unsafe { gl::glDeleteRenderbuffers(1, &self.depth_renderbuffer) };
    }
}

/// Gives a pass a 24-bit depth buffer. miniquad's own depth textures have 16 bits, in a format that WebGL 2 refuses.
fn attach_depth(gpu: &mut Gpu, pass: RenderPass, size: UVec2, samples: i32) -> u32 {
    let size = size.as_ivec2();
    let mut renderbuffer = 0;
    gpu.gl.begin_pass(Some(pass), PassAction::Nothing);
    // SAFETY: the context is current, and the pass's framebuffer is bound.
    unsafe {
        gl::glGenRenderbuffers(1, &mut renderbuffer);
        gl::glBindRenderbuffer(gl::GL_RENDERBUFFER, renderbuffer);
        gl::glRenderbufferStorageMultisample(gl::GL_RENDERBUFFER, samples, GL_DEPTH_COMPONENT24, size.x, size.y);
        gl::glFramebufferRenderbuffer(gl::GL_FRAMEBUFFER, gl::GL_DEPTH_ATTACHMENT, gl::GL_RENDERBUFFER, renderbuffer);
    }
    gpu.gl.end_render_pass();
    renderbuffer
}
