version: 1
about: A pyramid of the farthest depths, from an image whose sides are not powers of two.
# The mistake: sizes are rounded up, so the last texel of a level fetches past the edge of the one below.
matrix:
  twin: [{name: sound, texel: "min(corner, textureSize(below, 0) - 1)"}, {name: mistaken, texel: corner}]
images:
  depth: {format: depth32f, size: [60, 44], fill: 1}
  half: {format: r32f, size: [30, 22]}
  quarter: {format: r32f, size: [15, 11]}
  eighth: {format: r32f, size: [8, 6]}
programs:
  depth: {vertex: glsl/props.vert, fragment: glsl/depth.frag}
  reduce:
    compute: |
      #version 450
      layout(local_size_x = 8, local_size_y = 8) in;
      uniform sampler2D below;
      layout(r32f) writeonly uniform image2D level;
      void main() {
          ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
          if (any(greaterThanEqual(texel, imageSize(level)))) return;
          float farthest = 0.0;
          for (int i = 0; i < 4; i++) {
              ivec2 corner = 2 * texel + ivec2(i & 1, i >> 1);
              farthest = max(farthest, texelFetch(below, ${twin.texel}, 0).r);
          }
          imageStore(level, texel, vec4(farthest));
      }
steps:
  - draw: {program: depth, depth: depth, vertices: {count: 654}, state: {depth_test: less}}
  - dispatch: {program: reduce, groups: [4, 3, 1], bind: {below: depth, level: half}}
  - barrier: texture_fetch
  - dispatch: {program: reduce, groups: [2, 2, 1], bind: {below: half, level: quarter}}
  - barrier: texture_fetch
  - dispatch: {program: reduce, groups: [1, 1, 1], bind: {below: quarter, level: eighth}}
checks:
  - {image: eighth, region: [0, 5, 8, 1], equals: 1}  # the sky
