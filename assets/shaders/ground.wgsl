// The ground, the heatmaps and the fog, in one pass. Both textures hold one texel for each cell on screen.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

// xy: the texel at the window's top left. z: texels to a pixel. w: pixels to a hatch line.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> view: vec4<f32>;
// Water, not grass, depth, lushness.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var land: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var smoothly: sampler;
// Fear, frustration, known, visible.
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var air: texture_2d<f32>;

const TEXEL: f32 = 1.0 / 256.0;

fn land_at(texel: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(land, smoothly, texel * TEXEL, 0.0);
}

// Colours are in linear light.
@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let texel = view.xy + in.position.xy * view.z;
    let feeling = textureSampleLevel(air, smoothly, texel * TEXEL, 0.0);
    let ground = land_at(texel);
    var colour = mix(vec3(0.092, 0.225, 0.078), vec3(0.165, 0.315, 0.105), ground.a);

    if ground.g + ground.b > 0.0 {
        // A wider filter rounds the cells' corners off.
        let shore = (land_at(texel + vec2(0.48, 0.2)) + land_at(texel + vec2(-0.2, 0.48))
            + land_at(texel - vec2(0.48, 0.2)) + land_at(texel - vec2(-0.2, 0.48))) * 0.25;
        let edge = view.z * 0.7;
        let sand = mix(vec3(0.66, 0.54, 0.29), vec3(0.50, 0.39, 0.20), smoothstep(0.15, 0.5, shore.r));
        colour *= 1.0 - 0.2 * smoothstep(0.25, 0.42, shore.g);
        colour = mix(colour, sand * (0.92 + 0.14 * ground.a), smoothstep(0.4 - edge, 0.4 + edge, shore.g));
        var water = mix(vec3(0.15, 0.47, 0.56), vec3(0.028, 0.18, 0.39), smoothstep(0.35, 1.0, ground.b));
        water = mix(vec3(0.78, 0.88, 0.88), water * (0.92 + 0.16 * ground.a), smoothstep(0.52, 0.6 + edge, shore.r));
        colour = mix(colour, water, smoothstep(0.48 - edge, 0.48 + edge, shore.r));
    }

    // Half violet and half green is grey, so the violet covers early and then brightens.
    let violet = mix(vec3(0.16, 0.035, 0.46), vec3(0.52, 0.19, 1.0), feeling.r * feeling.r);
    colour = mix(colour, violet, 0.86 * smoothstep(0.0, 0.6, feeling.r));
    let stripe = abs(fract((in.position.x + in.position.y) / view.w) - 0.5);
    let hatch = 0.3 + 0.62 * smoothstep(0.26, 0.36, stripe);
    colour = mix(colour, vec3(1.0, 0.52, 0.02), hatch * smoothstep(0.02, 0.6, feeling.g));

    colour *= 0.42 + 0.58 * feeling.a;
    return vec4(mix(vec3(0.004, 0.006, 0.01), colour, smoothstep(0.3, 1.0, feeling.b)), 1.0);
}
