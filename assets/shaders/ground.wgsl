// The ground, the heatmaps and the fog, in one pass. Each texture holds one texel for each cell on screen.
// Colours are in linear light.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Ground {
    // xy: the texel at the window's top left. z: texels to a pixel. w: hatch lines to a cell.
    view: vec4<f32>,
    // xy: the cell of the first texel. zw: the map's size.
    map: vec4<f32>,
    // x: seconds. y: 1 on the strategic map. z: 1 for colour-blind viewers. w: 0 with reduced motion.
    manner: vec4<f32>,
    // 1 while the land is dimmed, so that the units' haloes show on it.
    dimness: f32,
    // 1 while `tints` holds anything.
    has_tints: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> ground: Ground;
// Water, not grass, depth, lushness.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var land: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var smoothly: sampler;
// Fear, frustration, known, visible.
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var air: texture_2d<f32>;
// Wood, wheat, stone, fruit.
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var cover: texture_2d<f32>;
// The nearest town's colour in sRGB, and its nearness.
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var towns: texture_2d<f32>;
// The strongest other emotion: its colour in sRGB times its level, and its level.
@group(#{MATERIAL_BIND_GROUP}) @binding(6) var tints: texture_2d<f32>;

const TEXEL: f32 = 1.0 / 256.0;
const LUMA: vec3<f32> = vec3(0.25, 0.65, 0.1);

fn plain(layer: texture_2d<f32>, texel: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(layer, smoothly, texel * TEXEL, 0.0);
}

struct Rounded {
    value: vec4<f32>,
    // Of the first channel, over a cell. From one pixel to the next it would be mostly rounding.
    slope: f32,
}

// A cubic B-spline from four linear samples. Its contours have no corners.
fn rounded(layer: texture_2d<f32>, texel: vec2<f32>) -> Rounded {
    let base = floor(texel - 0.5);
    let t = texel - 0.5 - base;
    let u = 1.0 - t;
    let second = (4.0 + t * t * (3.0 * t - 6.0)) / 6.0;
    let near = u * u * u / 6.0 + second;
    let low = base - 0.5 + second / near;
    let high = base + 1.5 + t * t * t / 6.0 / (1.0 - near);
    let a = plain(layer, high);
    let b = plain(layer, vec2(low.x, high.y));
    let c = plain(layer, vec2(high.x, low.y));
    let d = plain(layer, low);
    let rise = vec2(mix(a.r - b.r, c.r - d.r, near.y), mix(a.r - c.r, b.r - d.r, near.x));
    return Rounded(mix(mix(a, b, near.x), mix(c, d, near.x), near.y), length(rise / (high - low)));
}

// Steady chance for a cell. It goes by the cell's place on the map, so the wrap leaves no seam.
fn chance(texel: vec2<f32>) -> vec3<f32> {
    let cell = floor(texel) + ground.map.xy + 0.5;
    var mixed = fract((cell - floor(cell / ground.map.zw) * ground.map.zw).xyx * vec3(0.1031, 0.1030, 0.0973));
    mixed += dot(mixed, mixed.yxz + 33.33);
    return fract((mixed.xxy + mixed.yzz) * mixed.zyx);
}

// From -1 to 1, with about this many cells from crest to crest. A whole number of waves fits the map.
fn waver(texel: vec2<f32>, wavelength: f32) -> f32 {
    let angle = 6.2832 * (texel + ground.map.xy) * round(ground.map.zw / wavelength) / ground.map.zw;
    let bend = sin(angle);
    return 0.5 * (sin(angle.x + 1.9 * bend.y) + sin(angle.y + 1.3 * bend.x));
}

// 1 above the level and 0 below it, with an edge about a pixel wide.
fn above(value: f32, level: f32) -> f32 {
    return smoothstep(level - 0.6 * ground.view.z, level + 0.6 * ground.view.z, value);
}

fn water(texel: vec2<f32>, relief: vec4<f32>, dice: vec3<f32>) -> vec3<f32> {
    let time = ground.manner.x;
    let close = 1.0 - ground.manner.y;
    var colour = mix(vec3(0.13, 0.46, 0.52), vec3(0.022, 0.16, 0.36), smoothstep(0.35, 1.0, relief.b));
    colour *= 0.9 + 0.2 * relief.a;
    // Swells roll in over the shallows.
    let swell = sin(relief.b * 20.0 + time * 1.3 + relief.a * 9.0);
    colour += 0.05 * close * smoothstep(0.7, 1.0, swell) * (1.0 - smoothstep(0.7, 0.97, relief.b));
    // Out on the deep, a wavelet rises, drifts and sinks in some cells.
    let life = fract(time * 0.22 + dice.x);
    let at = fract(texel) - vec2(0.42 + 0.16 * life, 0.2 + 0.6 * dice.y);
    let crest = above(0.022 - abs(at.y + 0.035 * cos(at.x * 22.0)), 0.0) * (1.0 - smoothstep(0.15, 0.36, abs(at.x)));
    colour += vec3(0.12, 0.2, 0.22) * crest * step(dice.z, 0.3) * sin(life * 3.1416) * close * smoothstep(0.6, 0.9, relief.b);
    let foam = 0.57 + 0.045 * sin(time * 1.3 + relief.a * 14.0);
    return mix(colour, vec3(0.78, 0.88, 0.88), (1.0 - above(relief.r, foam)) * (0.35 + 0.55 * close));
}

fn terrain(texel: vec2<f32>) -> vec3<f32> {
    let far = ground.manner.y;
    // So that no coast runs dead straight along the grid.
    let ripple = waver(texel, 3.1);
    var relief = rounded(land, texel).value;
    relief += vec4(0.07 * ripple, -0.09 * ripple, 0.0, 0.0) * 4.0 * relief * (1.0 - relief);
    let dice = chance(texel);
    var colour = mix(vec3(0.082, 0.205, 0.072), vec3(0.165, 0.31, 0.1), relief.a);
    // Patches of richer and of drier grass.
    let lush = 14.0 * relief.a + 0.35 * ripple;
    colour *= 1.0 + (1.0 - far) * (0.07 * smoothstep(8.0, 8.2, lush) - 0.07 * (1.0 - smoothstep(5.2, 5.4, lush)));
    // Close up, the soil that things grow in. From far out, the things themselves.
    let grown = plain(cover, texel);
    let patches = mix(smoothstep(vec4(0.1), vec4(0.95), grown) * 0.8, smoothstep(vec4(0.3), vec4(0.6), grown), far);
    colour = mix(colour, vec3(0.035, 0.11, 0.05), patches.r);
    colour = mix(colour, mix(vec3(0.2, 0.16, 0.055), vec3(0.46, 0.4, 0.11), far), patches.g);

    let speck = above(0.03 + 0.03 * dice.z - distance(fract(texel), 0.15 + 0.7 * dice.xy), 0.0) * (1.0 - far);
    let wet = smoothstep(0.2, 0.45, relief.r + 0.03 * sin(ground.manner.x * 1.3 + relief.a * 14.0));
    let sand = mix(vec3(0.62, 0.51, 0.28), vec3(0.45, 0.35, 0.18), wet) * (0.9 + 0.18 * relief.a - 0.2 * speck);
    colour *= 1.0 - 0.22 * smoothstep(0.25, 0.42, relief.g);
    colour = mix(colour, sand * (1.0 - 0.3 * far), above(relief.g, 0.4));
    // From far out it is mottled, or a ridge would pass for a road.
    let boulder = (1.0 - smoothstep(0.25, 0.5, distance(fract(texel), 0.35 + 0.3 * dice.xy))) * (0.4 + dice.z);
    let rock = mix(vec3(0.25, 0.26, 0.27), vec3(0.105, 0.11, 0.1) + 0.11 * boulder, far);
    colour = mix(colour, rock, patches.b * (0.45 + 0.55 * far));
    colour = mix(colour, vec3(0.42, 0.17, 0.19), patches.a * far);
    if relief.r > 0.3 {
        colour = mix(colour, water(texel, relief, dice), above(relief.r, 0.48));
    }
    // The land steps back on the strategic map, and for those who have fewer hues to tell it by.
    let quiet = max(max(0.15 * far, 0.45 * ground.manner.z), 0.6 * ground.dimness);
    return mix(colour, vec3(dot(colour, LUMA)), quiet) * (1.0 - max(0.3 * far, 0.55 * ground.dimness));
}

fn with_towns(colour: vec3<f32>, town: vec4<f32>) -> vec3<f32> {
    let border = 1.0 - smoothstep(0.13, 0.13 + 0.45 * ground.view.z, town.a);
    // Mostly a glow inside the border, since a wash of blue would pass for water.
    let tint = smoothstep(0.09, 0.13, town.a) * (0.02 + 0.14 * (1.0 - smoothstep(0.13, 0.5, town.a)) + 0.6 * border);
    return mix(colour, town.rgb * town.rgb, tint * ground.manner.y);
}

// Dusk where fear is faint and a bright core where it is strong, with a contour at each quarter.
fn with_fear(colour: vec3<f32>, fear: f32, slope: f32, texel: vec2<f32>) -> vec3<f32> {
    let blind = ground.manner.z;
    let dusk = mix(vec3(0.62, 0.3, 1.5), vec3(0.2, 0.22, 1.3), blind) * (0.03 + 0.72 * min(dot(colour, LUMA), 0.3));
    var lit = mix(colour, dusk, 0.88 * smoothstep(0.0, 0.42, fear));
    let pulse = 1.0 + 0.1 * ground.manner.w * sin(fear * 16.0 + ground.manner.x * 3.5);
    lit += mix(vec3(0.42, 0.13, 0.85), vec3(0.2, 0.17, 0.9), blind) * fear * fear * pulse * (1.0 + ground.manner.y);
    let pixels_off = abs(fract(fear * 4.0 + 0.5) - 0.5) / (4.0 * slope * ground.view.z + 1e-6);
    // On the flat, a line would blot.
    let contour = (1.0 - smoothstep(0.3, 1.5, pixels_off)) * smoothstep(0.045, 0.1, slope);
    // Where hue does not part it from water, dots do.
    let dots = blind * (1.0 - smoothstep(-0.05, 0.05, length(fract(texel * ground.view.w) - 0.5) - 0.2 * fear));
    let marks = max(contour * step(fear, 0.9) * (0.26 - 0.16 * ground.manner.y), 0.6 * dots) * smoothstep(0.12, 0.2, fear);
    return mix(lit, vec3(0.8, 0.68, 1.0), marks);
}

// The stripes thicken with the feeling.
fn with_frustration(colour: vec3<f32>, frustration: f32, texel: vec2<f32>) -> vec3<f32> {
    let stripe = abs(fract((texel.x + texel.y) * ground.view.w) - 0.5);
    let hatch = 1.0 - smoothstep(-0.05, 0.05, stripe - 0.07 - 0.2 * frustration);
    let amber = mix(vec3(1.0, 0.52, 0.02), vec3(1.0, 0.8, 0.05), ground.manner.z);
    let shown = smoothstep(0.03, 0.34, frustration);
    return mix(mix(colour, vec3(0.26, 0.12, 0.01), 0.55 * shown), amber, 0.92 * hatch * shown);
}

// A wash of the emotion's own colour, with a grain of crosses that grow with it.
fn with_tint(colour: vec3<f32>, tint: vec4<f32>, texel: vec2<f32>) -> vec3<f32> {
    let hue = tint.rgb / max(tint.a, 0.004);
    let off = abs(fract(texel * ground.view.w * 0.5) - 0.5);
    let cross = (1.0 - smoothstep(0.02, 0.07, min(off.x, off.y))) * (1.0 - smoothstep(-0.03, 0.03, max(off.x, off.y) - 0.3 * tint.a));
    return mix(colour, hue * hue * (0.45 + 0.55 * cross), smoothstep(0.04, 0.7, tint.a) * (0.62 + 0.3 * cross));
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let texel = ground.view.xy + in.position.xy * ground.view.z;
    let aloft = rounded(air, texel);
    let feeling = aloft.value;
    var colour = terrain(texel);
    // No branch depends on a uniform alone: Mesa 22.3's software driver would compile the shader
    // again for each frame, and never free it.
    let town = plain(towns, texel);
    if town.a * ground.manner.y > 0.0 {
        colour = with_towns(colour, town);
    }
    if feeling.r + feeling.g > 0.0 {
        colour = with_frustration(with_fear(colour, feeling.r, aloft.slope, texel), feeling.g, texel);
    }
    let tint = plain(tints, texel);
    if tint.a * ground.has_tints > 0.0 {
        colour = with_tint(colour, tint, texel);
    }
    // The fog billows, though sight is square.
    let clear = feeling.ba + 0.9 * waver(texel, 7.3) * feeling.ba * (1.0 - feeling.ba);
    colour *= 0.42 + 0.58 * clear.y;
    return vec4(mix(vec3(0.004, 0.006, 0.01), colour, pow(smoothstep(0.25, 1.0, clear.x), 1.5)), 1.0);
}
