// Turns targets into the opaque picture that a panel shows. Nothing here reaches a blend, a probe or an export.

// Software rasterisers pay for every branch, so the costly choices are made when the pipeline is.
override LENS: u32;
override SEE_THROUGH: bool;
override HAS_GROUND: bool;

struct Present {
    clip_from_world: mat4x4f,
    // The line of sight through a pixel starts at `ray_start * (x, y, 1)` and runs along `ray_direction * (x, y, 1)`.
    ray_start: mat3x3f,
    ray_direction: mat3x3f,
    // The canvas's top left and bottom right in the panel's pixels.
    canvas: vec4f,
    // What the world outside the canvas is veiled with; alpha is how much.
    veil: vec4f,
    checker_dark: vec4f,
    checker_light: vec4f,
    axis_colors: array<vec4f, 3>,
    // The overdraw view's colours, each with its count for alpha.
    heat: array<vec4f, 7>,
    too_bright: vec4f,
    too_dark: vec4f,
    checker_side: f32,
    // The side of the ground grid's finest cells, and how strongly they show.
    grid_cell: f32,
    grid_fade: f32,
    flags: u32,
}

const HAS_CANVAS = 1u;
const LINEAR_SPACE = 2u;
const HAS_DEPTH = 4u;
const SHRUNK = 8u;

const COLOUR = 0u;
const OVERDRAW = 5u;
const CLIPPING = 6u;

@group(0) @binding(0) var<uniform> present: Present;
// The scene at the panel's own resolution.
@group(0) @binding(1) var surround: texture_2d<f32>;
// The scene at the canvas's resolution: the very pixels that an export holds. If SHRUNK, their averages.
@group(0) @binding(2) var canvas: texture_2d<f32>;
@group(0) @binding(3) var depth: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return covering_triangle(vertex);
}

fn has(flag: u32) -> bool {
    return (present.flags & flag) != 0u;
}

// A monitor ignores alpha. A see-through picture shows as its export would over a checkerboard.
fn as_seen(stored: vec4f, pixel: vec2f) -> vec3f {
    if !SEE_THROUGH {
        return stored.rgb;
    }
    let square = vec2i(floor((pixel - present.canvas.xy) / present.checker_side));
    var behind = select(present.checker_dark.rgb, present.checker_light.rgb, ((square.x + square.y) & 1) == 0);
    var color = stored.rgb;
    if has(LINEAR_SPACE) {
        behind = decode_srgb(behind);
        color = decode_srgb(color);
    }
    color += behind * (1.0 - max(stored.a, max(color.r, max(color.g, color.b))));
    return select(color, encode_srgb(color), has(LINEAR_SPACE));
}

fn through_lens(stored: vec4f, pixel: vec2f) -> vec3f {
    if LENS == COLOUR {
        return as_seen(stored, pixel);
    }
    if LENS == OVERDRAW {
        var color = present.heat[0].rgb;
        for (var stop = 1; stop < 7; stop++) {
            let below = present.heat[stop - 1].a;
            color = mix(color, present.heat[stop].rgb, saturate((stored.r - below) / (present.heat[stop].a - below)));
        }
        return color;
    }
    if LENS == CLIPPING {
        // Less than half a byte is rounding.
        let slack = 0.5 / 255.0;
        let shown = select(saturate(stored.rgb), encode_srgb(saturate(stored.rgb)), has(LINEAR_SPACE));
        let grey = vec3(dot(shown, vec3(0.2126, 0.7152, 0.0722)) * 0.7);
        let marked = select(grey, present.too_dark.rgb, any(stored.rgb < vec3(-slack)));
        return select(marked, present.too_bright.rgb, any(stored.rgb > vec3(1.0 + slack)));
    }
    return vec3(stored[min(max(LENS, 1u) - 1u, 3u)]);
}

// How much of this pixel a line one pixel wide covers, for lines `cell` apart.
fn grid_lines(at: vec2f, footprint: vec2f, cell: f32) -> f32 {
    let pixels_away = abs(fract(at / cell + 0.5) - 0.5) * cell / footprint;
    // Lines closer than a few pixels would only shimmer.
    let coverage = saturate(1.0 - pixels_away) * saturate(cell / footprint / 6.0 - 0.4);
    return max(coverage.x, coverage.y);
}

fn is_unhidden(point: vec3f, scene_depth: f32) -> bool {
    let clip = present.clip_from_world * vec4(point, 1.0);
    return clip.w > 0.0 && clip.z >= 0.0 && (scene_depth >= 1.0 || clip.z / clip.w < scene_depth - 1e-6);
}

fn with_ground(color: vec3f, pixel: vec2f) -> vec3f {
    let start = present.ray_start * vec3(pixel, 1.0);
    let direction = present.ray_direction * vec3(pixel, 1.0);
    let scene_depth = select(1.0, textureLoad(depth, vec2i(pixel), 0).r, has(HAS_DEPTH));
    var result = color;

    let ground = start - direction * (start.y / direction.y);
    let footprint = max(fwidth(ground.xz), vec2(1e-12));
    if abs(direction.y) > 1e-5 * length(direction) && is_unhidden(ground, scene_depth) {
        let fine = grid_lines(ground.xz, footprint, present.grid_cell) * present.grid_fade;
        let coarse = grid_lines(ground.xz, footprint, present.grid_cell * 10.0);
        let steepness = saturate(abs(normalize(direction).y) * 6.0);
        result = mix(result, vec3(0.55), max(fine * 0.25, coarse * (0.25 + 0.2 * present.grid_fade)) * steepness);
    }

    let half_size = vec2f(textureDimensions(surround)) * 0.5;
    for (var index = 0; index < 3; index++) {
        // The point of the axis that the line of sight passes nearest.
        let along = direction[index] / dot(direction, direction);
        let point = vec3f(vec3(0, 1, 2) == vec3(index)) * (start[index] - along * dot(start, direction))
            / (1.0 - along * direction[index]);
        let clip = present.clip_from_world * vec4(point, 1.0);
        let pixels_away = distance((clip.xy / clip.w * vec2(1.0, -1.0) + 1.0) * half_size, pixel);
        if pixels_away < 1.3 && is_unhidden(point, scene_depth) {
            let strength = select(0.3, 0.95, point[index] >= 0.0);
            result = mix(result, present.axis_colors[index].rgb, saturate(1.3 - pixels_away) * strength);
        }
    }
    return result;
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy;
    let within = (pixel - present.canvas.xy) / (present.canvas.zw - present.canvas.xy);
    let is_inside = all(within >= vec2(0.0)) && all(within < vec2(1.0));
    var stored = textureLoad(surround, vec2i(pixel), 0);
    if is_inside && has(HAS_CANVAS) {
        let size = vec2f(textureDimensions(canvas));
        let at = select(within * size, pixel - present.canvas.xy, has(SHRUNK));
        stored = textureLoad(canvas, vec2i(min(at, size - 1.0)), 0);
    }
    var color = through_lens(stored, pixel);
    if HAS_GROUND {
        color = with_ground(color, pixel);
    }
    return vec4(select(mix(color, present.veil.rgb, present.veil.a), color, is_inside), 1.0);
}
