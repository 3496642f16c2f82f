//! Instanced models: all the copies of each model in one draw, nearest first, culled and in two levels of detail.

use crate::Quality;
use crate::camera::{Camera, OcclusionCuller};
use crate::gpu::{DrawMode, Gpu, PipelineSpec, include_glsl};
use crate::models::{self, BoundingBox, Model};
use crate::snow::DetailTexture;
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3, Vec3A};
use macroquad::miniquad::{BufferId, Pipeline, VertexFormat};
use std::ops::Range;

pub(crate) struct ModelBatch {
    /// By [`Variant`].
    pipelines: [Pipeline; Variant::ALL.len()],
    /// Every model's mesh, end to end.
    vertices: BufferId,
    indices: BufferId,
    /// By [`Model`].
    models: Vec<ModelQueue>,
    camera: Camera,
    quality: Quality,
    stone: DetailTexture,
    ice: DetailTexture,
}

/// The variants of the shader, in the order in which they are drawn.
#[derive(Clone, Copy)]
enum Variant {
    Plain,
    /// The shader lays snow on part of each face.
    SnowLaden,
    /// It does so on rock, whose strata it reads from a texture.
    Stony,
    /// Ice, whose cracks it reads from another.
    Glassy,
    /// Only a share of the pixels is drawn.
    Dithered,
    DitheredStony,
    DitheredGlassy,
}

struct ModelQueue {
    bounds: BoundingBox,
    fine: LodQueue,
    coarse: LodQueue,
}

/// The copies of one model at one level of detail.
struct LodQueue {
    triangles: Range<usize>,
    /// By [`Variant`].
    instances: [InstanceBuffer; Variant::ALL.len()],
}

/// A buffer that grows to fit what is queued for it.
#[derive(Default)]
struct InstanceBuffer {
    queued: Vec<Instance>,
    buffer: Option<BufferId>,
    capacity: usize,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    /// From the model's axes to eye-relative metres.
    transform: [f32; 12],
    tint: Vec3,
    opacity: f32,
}

impl ModelBatch {
    pub fn new(gpu: &mut Gpu) -> Self {
        let (mesh, lods) = models::build_all();
        let queue = |lods: models::ModelLods| ModelQueue {
            bounds: mesh.bounds(&lods.fine),
            fine: LodQueue { triangles: lods.fine, instances: Default::default() },
            coarse: LodQueue { triangles: lods.coarse, instances: Default::default() },
        };
        Self {
            pipelines: Variant::ALL.map(|variant| variant.compile(gpu)),
            vertices: gpu.vertex_buffer(&mesh.vertices),
            indices: gpu.index_buffer(&mesh.indices),
            models: lods.into_iter().map(queue).collect(),
            camera: Camera::default(),
            quality: Quality::Low,
            stone: DetailTexture::stone(gpu),
            ice: DetailTexture::ice(gpu),
        }
    }

    /// Begins a frame. Whatever is queued outside this camera's picture is dropped.
    pub fn begin(&mut self, camera: &Camera, quality: Quality) {
        self.camera = camera.clone();
        self.quality = quality;
    }

    pub fn queue(&mut self, model: Model, transform: Affine3A, tint: Vec3) {
        self.queue_dithered(model, transform, tint, 1.0);
    }

    /// Queues a copy of which only the share `opacity` of the pixels is drawn.
    pub fn queue_dithered(&mut self, model: Model, transform: Affine3A, tint: Vec3, opacity: f32) {
        let queue = &mut self.models[model as usize];
        let BoundingBox { centre, half_size } = placed_bounds(&queue.bounds, &transform);
        if opacity > 0.0 && self.camera.sees_sphere(centre, half_size.length()) {
            let lod_scale = self.quality.detail().model_lod_scale;
            let far = model.coarse_distance().is_some_and(|distance| centre.length() > distance * lod_scale);
            let lod = if far { &mut queue.coarse } else { &mut queue.fine };
            let instance = Instance { transform: transform.to_cols_array(), tint, opacity };
            let queued = &mut lod.instances[Variant::of(model, opacity) as usize].queued;
            let range = instance.range_squared();
            queued.insert(queued.partition_point(|other| other.range_squared() <= range), instance);
        }
    }

    /// Queues a cylinder from `a` to `b`.
    pub fn queue_rod(&mut self, a: Vec3, b: Vec3, radius: f32, tint: Vec3) {
        self.queue(Model::Rod, models::span(a, b, radius), tint);
    }

    /// Drops all that is queued and that the snow hides.
    pub fn cull(&mut self, occlusion: &OcclusionCuller) {
        const TOP_CORNERS: [Vec3; 4] =
            [Vec3::new(-1.0, 1.0, -1.0), Vec3::new(1.0, 1.0, -1.0), Vec3::new(-1.0, 1.0, 1.0), Vec3::ONE];
        for ModelQueue { bounds, fine, coarse } in &mut self.models {
            for instances in fine.instances.iter_mut().chain(&mut coarse.instances) {
                instances.queued.retain(|instance| {
                    let placed = placed_bounds(bounds, &Affine3A::from_cols_array(&instance.transform));
                    !occlusion.hides(TOP_CORNERS.map(|side| occlusion.project(placed.centre + placed.half_size * side)))
                });
            }
        }
    }

    /// Draws only what comes before the snow: trees, houses and a cave's vault, which hide much of it, and cornices and
    /// barns, which take decals.
    pub fn draw_before_snow(&mut self, gpu: &mut Gpu) {
        self.draw_models(gpu, Model::Spruce as usize..Model::Chapel as usize + 1);
        self.draw_models(gpu, Model::CaveArch as usize..Model::CaveMouth as usize + 1);
    }

    /// Draws all that is still queued.
    pub fn draw(&mut self, gpu: &mut Gpu) {
        self.draw_models(gpu, 0..self.models.len());
    }

    fn draw_models(&mut self, gpu: &mut Gpu, models: Range<usize>) {
        let [stone, ice] = [&mut self.stone, &mut self.ice].map(|texture| texture.ready_for(gpu, self.quality));
        for variant in Variant::ALL {
            let texture = variant.texture(stone, ice);
            let mut pipeline = Some(self.pipelines[variant as usize]);
            for lod in self.models[models.clone()].iter_mut().flat_map(|model| [&mut model.fine, &mut model.coarse]) {
                let instances = &mut lod.instances[variant as usize];
                let count = instances.queued.len();
                if count > 0 {
                    if let Some(not_yet_in_use) = pipeline.take() {
                        gpu.use_pipeline(not_yet_in_use);
                    }
                    let buffer = instances.flush(gpu);
                    gpu.draw(&[self.vertices, buffer], self.indices, texture.as_slice(), lod.triangles.clone(), count);
                    gpu.stats.instances += count as u32;
                }
            }
        }
    }
}

/// The upright box that holds a model's `bounds` once it is placed.
#[inline(always)]
fn placed_bounds(bounds: &BoundingBox, transform: &Affine3A) -> BoundingBox {
    let half_size = transform.matrix3.abs() * Vec3A::from(bounds.half_size);
    BoundingBox { centre: transform.transform_point3(bounds.centre), half_size: half_size.into() }
}

impl Instance {
    #[inline(always)]
    fn range_squared(&self) -> f32 {
        let [.., x, y, z] = self.transform;
        Vec3::new(x, y, z).length_squared()
    }
}

impl Variant {
    const ALL: [Self; 7] = [
        Self::Plain,
        Self::SnowLaden,
        Self::Stony,
        Self::Glassy,
        Self::Dithered,
        Self::DitheredStony,
        Self::DitheredGlassy,
    ];

    #[inline(always)]
    fn of(model: Model, opacity: f32) -> Self {
        match model {
            Model::SimpleSpruce | Model::SimpleFir | Model::SimpleOldPine => Self::SnowLaden,
            Model::Boulder | Model::CappedBoulder | Model::Rock | Model::LaneRock | Model::LaneBoulder => {
                if opacity < 1.0 { Self::DitheredStony } else { Self::Stony }
            }
            Model::Serac | Model::CaveArch | Model::CaveMouth => {
                if opacity < 1.0 {
                    Self::DitheredGlassy
                } else {
                    Self::Glassy
                }
            }
            _ if opacity < 1.0 => Self::Dithered,
            _ => Self::Plain,
        }
    }

    /// Which of these it reads, if either.
    fn texture<T>(self, stone: T, ice: T) -> Option<T> {
        match self {
            Self::Stony | Self::DitheredStony => Some(stone),
            Self::Glassy | Self::DitheredGlassy => Some(ice),
            Self::Plain | Self::SnowLaden | Self::Dithered => None,
        }
    }

    fn compile(self, gpu: &mut Gpu) -> Pipeline {
        use VertexFormat::{Byte4, Float3, Float4};
        gpu.pipeline(&PipelineSpec {
            source: include_glsl!("model.glsl"),
            defines: match self {
                Self::Plain => "",
                Self::SnowLaden => "#define SNOW_LADEN",
                Self::Stony => "#define STONY",
                Self::Glassy => "#define GLASSY",
                Self::DitheredGlassy => "#define DITHERED\n#define GLASSY",
                Self::Dithered => "#define DITHERED",
                Self::DitheredStony => "#define DITHERED\n#define STONY",
            },
            mode: DrawMode::Opaque,
            vertex: &[("a_position", Float3), ("a_normal", Float3), ("a_colour", Byte4)],
            instance: &[
                ("a_x_axis", Float3),
                ("a_y_axis", Float3),
                ("a_z_axis", Float3),
                ("a_origin", Float3),
                ("a_tint_and_opacity", Float4),
            ],
            textures: self.texture("u_detail", "u_detail").as_slice(),
        })
    }
}

impl InstanceBuffer {
    /// Moves what is queued to the GPU, and gives the buffer that holds it.
    fn flush(&mut self, gpu: &mut Gpu) -> BufferId {
        if self.capacity < self.queued.len() {
            self.capacity = self.queued.capacity();
            if let Some(outgrown) = self.buffer.take() {
                gpu.gl.delete_buffer(outgrown);
            }
        }
        let buffer = *self.buffer.get_or_insert_with(|| gpu.dynamic_vertex_buffer::<Instance>(self.capacity));
        gpu.write(buffer, &self.queued);
        self.queued.clear();
        buffer
    }
}
