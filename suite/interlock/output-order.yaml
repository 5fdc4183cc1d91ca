# Covers: the framebuffer under a lock. An unordered mode frees the order of the sections,
# and not that of the outputs. Small triangles put several layers of a pixel into one
# subgroup; the last one covers everything.
# Leaves out: the order of the sections themselves (order, scattered).
version: 1
about: A locking shader's outputs reach the framebuffer in the order of their triangles.
rules: [IL-13]
matrix:
  mode: [pixel, sample]
  order: [ordered, unordered]
  samples: [1, 4]
  side: [2, 8]
buffers:
  corners: {length: 1200, random: {seed: 1, min: 0, max: ${16 * side}}}
images:
  scattered: {format: r32ui, size: &size [${side}, ${side}], samples: ${samples}}
  covered: {format: r32ui, size: *size, samples: ${samples}}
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
          gl_Position = layer > 200u ? coverTarget(gl_VertexID % 3, 0.5) : vec4(vec2(corners[gl_VertexID]) / ${8 * side}.0 - 1.0, 0.0, 1.0);
      }
    defines: {INTERLOCK_MODE: ${mode}_interlock_${order}}
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      layout(r32ui) coherent uniform uimage2D visits;
      flat in uint layer;
      out uint color;

      void main() {
          beginInterlock();
          imageAtomicMax(visits, ivec2(gl_FragCoord.xy), layer);
          endInterlock();
          color = layer;
      }
steps:
  - draw: {program: paint, color: scattered, vertices: {count: 600}, bind: &bind {Corners: corners, visits: visits}}
  - barrier: shader_image_access
  - draw: {program: paint, color: covered, vertices: {count: 603}, bind: *bind}
checks: # the last of 603 / 3 triangles
  - {image: covered, equals: 201}
  - {image: visits, equals: 201}
