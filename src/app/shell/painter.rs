//! Drawing egui's meshes with miniquad.

use std::collections::HashMap;
use std::ops::Range;

use egui::epaint::{ImageDelta, Primitive, Vertex};
use egui::{ClippedPrimitive, ImageData, TextureFilter, TexturesDelta};
use macroquad::miniquad::{
    self, BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType,
    BufferUsage, Equation, FilterMode, PassAction, Pipeline, PipelineParams, RenderingBackend,
    ShaderMeta, ShaderSource, TextureParams, UniformBlockLayout, UniformDesc, UniformType,
    UniformsSource, VertexAttribute, VertexFormat,
};

const VERTEX_SHADER: &str = "#version 100
uniform vec2 screen;
attribute vec2 position;
attribute vec2 texel;
attribute vec4 colour;
varying highp vec2 at;
varying lowp vec4 tint;
void main() {
    gl_Position = vec4(2.0 * position.x / screen.x - 1.0, 1.0 - 2.0 * position.y / screen.y, 0.0, 1.0);
    at = texel;
    tint = colour / 255.0;
}";

const FRAGMENT_SHADER: &str = "#version 100
uniform sampler2D image;
varying highp vec2 at;
varying lowp vec4 tint;
void main() {
    gl_FragColor = tint * texture2D(image, at);
}";

pub struct Painter {
    pipeline: Pipeline,
    vertices: BufferId,
    indices: BufferId,
    textures: HashMap<egui::TextureId, miniquad::TextureId>,
}

/// All the meshes of a frame, joined so that they are uploaded once. Writing to a buffer between
/// two draws would make the processor wait for the graphics card each time.
#[derive(Default)]
struct Batch {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    parts: Vec<Part>,
}

/// The part of a batch that one draw call covers.
struct Part {
    /// The clipping rectangle, in points.
    clip: egui::Rect,
    texture: egui::TextureId,
    indices: Range<usize>,
}

impl Batch {
    fn of(primitives: Vec<ClippedPrimitive>) -> Self {
        let mut batch = Self::default();
        for clipped in primitives {
            let Primitive::Mesh(mesh) = clipped.primitive else {
                continue;
            };
            let (first_vertex, first_index) = (batch.vertices.len() as u32, batch.indices.len());
            batch.vertices.extend_from_slice(&mesh.vertices);
            batch
                .indices
                .extend(mesh.indices.iter().map(|index| first_vertex + index));
            batch.parts.push(Part {
                clip: clipped.clip_rect,
                texture: mesh.texture_id,
                indices: first_index..batch.indices.len(),
            });
        }
        batch
    }
}

fn with_graphics<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: this is the main thread, and nothing else of macroquad's is used until `work` ends.
    let mut internals = unsafe { macroquad::window::get_internal_gl() };
    internals.flush();
    work(internals.quad_context)
}

impl Painter {
    pub fn new() -> Self {
        with_graphics(|graphics| {
            let meta = ShaderMeta {
                images: vec!["image".to_owned()],
                uniforms: UniformBlockLayout {
                    uniforms: vec![UniformDesc::new("screen", UniformType::Float2)],
                },
            };
            let shader = graphics
                .new_shader(
                    ShaderSource::Glsl {
                        vertex: VERTEX_SHADER,
                        fragment: FRAGMENT_SHADER,
                    },
                    meta,
                )
                .expect("the shaders are valid");
            let attributes = [
                ("position", VertexFormat::Float2),
                ("texel", VertexFormat::Float2),
                ("colour", VertexFormat::Byte4),
            ]
            .map(|(name, format)| VertexAttribute::new(name, format));
            let premultiplied = BlendState::new(
                Equation::Add,
                BlendFactor::One,
                BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
            );
            let parameters = PipelineParams {
                color_blend: Some(premultiplied),
                ..PipelineParams::default()
            };
            Self {
                pipeline: graphics.new_pipeline(
                    &[BufferLayout::default()],
                    &attributes,
                    shader,
                    parameters,
                ),
                vertices: graphics.new_buffer(
                    BufferType::VertexBuffer,
                    BufferUsage::Stream,
                    BufferSource::empty::<Vertex>(1),
                ),
                indices: graphics.new_buffer(
                    BufferType::IndexBuffer,
                    BufferUsage::Stream,
                    BufferSource::empty::<u32>(1),
                ),
                textures: HashMap::new(),
            }
        })
    }

    pub fn paint(
        &mut self,
        mut changes: TexturesDelta,
        primitives: Vec<ClippedPrimitive>,
        pixels_per_point: f32,
    ) {
        let (width, height) = miniquad::window::screen_size();
        with_graphics(|graphics| {
            for (id, deltas) in changes.set.drain() {
                deltas
                    .iter()
                    .for_each(|delta| self.upload(graphics, id, delta));
            }
            let batch = Batch::of(primitives);
            fill(
                graphics,
                &mut self.vertices,
                BufferType::VertexBuffer,
                &batch.vertices,
            );
            fill(
                graphics,
                &mut self.indices,
                BufferType::IndexBuffer,
                &batch.indices,
            );
            graphics.begin_default_pass(PassAction::Nothing);
            graphics.apply_pipeline(&self.pipeline);
            graphics.apply_uniforms(UniformsSource::table(&[
                width / pixels_per_point,
                height / pixels_per_point,
            ]));
            for part in &batch.parts {
                let clip = (part.clip * pixels_per_point).intersect(egui::Rect::from_min_size(
                    egui::Pos2::ZERO,
                    egui::vec2(width, height),
                ));
                let [left, top, right, bottom] =
                    [clip.left(), clip.top(), clip.right(), clip.bottom()]
                        .map(|edge| edge.round() as i32);
                let Some(&texture) = self
                    .textures
                    .get(&part.texture)
                    .filter(|_| right > left && bottom > top)
                else {
                    continue;
                };
                graphics.apply_scissor_rect(
                    left,
                    height as i32 - bottom,
                    right - left,
                    bottom - top,
                );
                graphics.apply_bindings_from_slice(&[self.vertices], self.indices, &[texture]);
                graphics.draw(part.indices.start as i32, part.indices.len() as i32, 1);
            }
            graphics.end_render_pass();
            changes
                .free
                .drain()
                .filter_map(|id| self.textures.remove(&id))
                .for_each(|texture| graphics.delete_texture(texture));
        });
    }

    fn upload(
        &mut self,
        graphics: &mut dyn RenderingBackend,
        id: egui::TextureId,
        delta: &ImageDelta,
    ) {
        let ImageData::Color(image) = &delta.image;
        let [width, height] = image.resolution().map(|side| side as u32);
        match (self.textures.get(&id).copied(), delta.pos) {
            (Some(texture), Some([x, y])) => graphics.texture_update_part(
                texture,
                x as i32,
                y as i32,
                width as i32,
                height as i32,
                image.as_raw(),
            ),
            (Some(texture), None) if graphics.texture_size(texture) == (width, height) => {
                graphics.texture_update(texture, image.as_raw())
            }
            (Some(texture), None) => {
                graphics.texture_resize(texture, width, height, Some(image.as_raw()))
            }
            (None, _) => {
                let filter = if delta.options.magnification == TextureFilter::Nearest {
                    FilterMode::Nearest
                } else {
                    FilterMode::Linear
                };
                let parameters = TextureParams {
                    width,
                    height,
                    min_filter: filter,
                    mag_filter: filter,
                    ..TextureParams::default()
                };
                self.textures.insert(
                    id,
                    graphics.new_texture_from_data_and_format(image.as_raw(), parameters),
                );
            }
        }
    }
}

/// Writes the items to the buffer, which is first replaced by a larger one if it is too small.
fn fill<T>(
    graphics: &mut dyn RenderingBackend,
    buffer: &mut BufferId,
    kind: BufferType,
    items: &[T],
) {
    if graphics.buffer_size(*buffer) < size_of_val(items) {
        graphics.delete_buffer(*buffer);
        *buffer = graphics.new_buffer(
            kind,
            BufferUsage::Stream,
            BufferSource::empty::<T>(items.len().next_power_of_two()),
        );
    }
    graphics.buffer_update(*buffer, BufferSource::slice(items));
}
