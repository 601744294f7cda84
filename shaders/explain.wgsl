// Appended to `scene.wgsl`: fragment shaders that report on a draw instead of colouring it.

@fragment
fn count_quad(quad: Quad) -> @location(0) vec4f {
    return vec4(1.0);
}

@fragment
fn count_part(surface: Surface, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    // What a cutout discards is never blended.
    _ = shade_part(surface, is_front);
    return vec4(1.0);
}

// All that went into the group, and then the group itself.
@fragment
fn count_target(quad: Quad) -> @location(0) vec4f {
    return textureLoad(atlas, vec2i(quad.clip.xy), 0) + 1.0;
}

// As in `render::trace`.
struct Sample {
    texel: vec4f,
    vertex_color: vec4f,
    light: vec4f,
    source: vec4f,
    place: vec2f,
    depth: f32,
    flags: u32,
}

const COVERED = 1u;
const BACK_FACING = 2u;
const CUT_OUT = 4u;

// Each primitive is drawn alone, into one pixel, with a sample of its own.
@group(2) @binding(0) var<storage, read_write> traced: Sample;

@fragment
fn trace_quad(quad: Quad) -> @location(0) vec4f {
    let texel = sample_frame(quad.texel, quad.place);
    traced = Sample(texel, vec4(1.0), vec4(1.0), shade_quad(quad), quad.texel, quad.clip.z, COVERED);
    return vec4(0.0);
}

@fragment
fn trace_part(surface: Surface, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let texel = sample_frame(surface.texel, surface.place);
    let is_cut_out = texel.a * surface.vertex_color.a < surface.cutoff;
    let flags = COVERED | select(BACK_FACING, 0u, is_front) | select(0u, CUT_OUT, is_cut_out);
    var uncut = surface;
    uncut.cutoff = -1.0;
    let light = vec4(light_on(surface, is_front), 1.0);
    traced = Sample(texel, surface.vertex_color, light, shade_part(uncut, is_front), surface.texel, surface.clip.z, flags);
    return vec4(0.0);
}
