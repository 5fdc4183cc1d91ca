# Covers: depth and blending under a lock. 200 small triangles put several layers of a pixel into one subgroup, and a
# last one covers everything. Its depth is 1/4 and its blend gives 1; any other layer that comes later changes both.
# Leaves out: plain colour writes (output-order).
version: 1
about: A locking shader's fragments are tested and blended in the order of their triangles.
rules: [IL-13]
matrix:
  stage:
    - {name: depth, state: {depth_test: always, color_mask: [0, 0, 0, 0]}, color: 0, depth: 0.25}
    - {name: blend, state: {blend: [src_alpha, one_minus_src_alpha]}, color: 1, depth: 1}
  mode: [pixel, sample]
  order: [ordered, unordered]
  side: [2, 8]
buffers:
  corners: {length: 1200, random: {seed: 1, min: 0, max: ${16 * side}}}
images:
  color: {format: r32f, size: &size [${side}, ${side}]}
  depth: {format: depth32f, size: *size, fill: 1}
  visits: {format: r32ui, size: *size}
programs:
  paint:
    vertex: |
      #version 450
      #include "../glsl/cover.glsl"
      layout(std430) readonly buffer Corners { uvec2 corners[200 * 3]; };
      flat out uint layer;

      void main() {
          layer = uint(gl_VertexID / 3 + 1);
          gl_Position = layer > 200u ? coverTarget(gl_VertexID % 3, 0.25) : vec4(vec2(corners[gl_VertexID]) / ${8 * side}.0 - 1.0, 0.0, 1.0);
      }
    defines: {INTERLOCK_MODE: ${mode}_interlock_${order}}
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      layout(r32ui) coherent uniform uimage2D visits;
      flat in uint layer;
      out vec4 color;

      void main() {
          beginInterlock();
          imageAtomicMax(visits, ivec2(gl_FragCoord.xy), layer);
          endInterlock();
          color = layer > 200u ? vec4(1.0) : vec4(0.0, 0.0, 0.0, 0.5);
      }
steps:
  - draw: {program: paint, color: color, depth: depth, state: ${stage.state}, vertices: {count: 603}, bind: {Corners: corners, visits: visits}}
checks:
  - {image: color, equals: ${stage.color}}
  - {image: depth, equals: ${stage.depth}}
  - {image: visits, equals: 201}
