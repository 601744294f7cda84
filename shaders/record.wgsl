// Appended to `scene.wgsl`. Places and shades draws as that does, but lists their fragments instead of blending them.

struct Fragment {
    source: vec4f,
    pixel: u32,
    entry: u32,
    // Grows with the triangle or line, which is the order in which a blender meets one draw's fragments.
    primitive: u32,
    depth: f32,
}

struct Recording {
    count: atomic<u32>,
    fragments: array<Fragment>,
}

// The pixels to record: `columns` to a row from `corner`, `stride` apart.
struct Lattice {
    corner: vec2u,
    stride: u32,
    columns: u32,
}

const MIRRORED = 1u;
const CULL_FRONT = 2u;
const CULL_BACK = 4u;
const WORDS_PER_VERTEX = 9u;

@group(0) @binding(4) var<uniform> lattice: Lattice;
// By entry. Culling here rather than in the pipeline spares making one for each way.
@group(0) @binding(5) var<storage, read> facing: array<u32>;
@group(2) @binding(0) var<storage, read_write> recording: Recording;
@group(3) @binding(0) var<storage, read> vertices: array<u32>;
@group(3) @binding(1) var<storage, read> indices: array<u32>;

struct Numbered {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) place: vec3u,
    @location(3) vertex_color: vec4f,
    @location(4) normal: vec3f,
    @location(5) @interpolate(flat) cutoff: f32,
    // The entry, then the primitive.
    @location(6) @interpolate(flat) number: vec2u,
}

fn record(at: Numbered, color: vec4f) {
    let offset = vec2u(at.clip.xy) - lattice.corner;
    if all(offset % lattice.stride == vec2(0u)) {
        let cell = offset / lattice.stride;
        // The count runs on past the end, and so tells how much room is needed.
        let slot = atomicAdd(&recording.count, 1u);
        if slot < arrayLength(&recording.fragments) {
            let pixel = cell.y * lattice.columns + cell.x;
            recording.fragments[slot] = Fragment(color, pixel, at.number.x, at.number.y, at.clip.z);
        }
    }
}

// Six vertices for each entry.
@vertex
fn record_quad_vertex(@builtin(vertex_index) vertex: u32) -> Numbered {
    let entry = vertex / 6u;
    let quad = place_quad(entry * 4u + array(0u, 1u, 2u, 2u, 1u, 3u)[vertex % 6u]);
    return Numbered(quad.clip, quad.texel, quad.color, quad.place, vec4(0.0), vec3(0.0), 0.0, vec2(entry, 0u));
}

@fragment
fn record_quad_fragment(at: Numbered) -> @location(0) vec4f {
    record(at, shade_quad(Quad(at.clip, at.texel, at.color, at.place)));
    return vec4(0.0);
}

fn three_floats(word: u32) -> vec3f {
    return bitcast<vec3f>(vec3(vertices[word], vertices[word + 1u], vertices[word + 2u]));
}

// Not an indexed draw, as only then does a vertex know which primitive it belongs to.
@vertex
fn record_part_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) entry: u32) -> Numbered {
    let word = indices[index] * WORDS_PER_VERTEX;
    let uv = three_floats(word + 6u).xy;
    let at = place_part(entry, three_floats(word), three_floats(word + 3u), uv, unpack4x8unorm(vertices[word + 8u]));
    return Numbered(at.clip, at.texel, at.color, at.place, at.vertex_color, at.normal, at.cutoff, vec2(entry, index));
}

@fragment
fn record_part_fragment(at: Numbered, @builtin(front_facing) is_clockwise: bool) -> @location(0) vec4f {
    let rules = facing[at.number.x];
    let is_front = is_clockwise != ((rules & MIRRORED) != 0u);
    let surface = Surface(at.clip, at.texel, at.color, at.place, at.vertex_color, at.normal, at.cutoff);
    let color = shade_part(surface, is_front);
    if (rules & select(CULL_BACK, CULL_FRONT, is_front)) == 0u {
        record(at, color);
    }
    return vec4(0.0);
}
