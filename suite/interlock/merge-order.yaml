# Covers: depth and blending under a lock. 200 small triangles put several layers of a pixel into one subgroup. Each
# writes its number, as an opaque blend or as a depth in 256ths, and keeps the highest in `visits`. A second pass
# marks the pixels in which the two agree.
# Leaves out: plain colour writes (output-order).
version: 1
about: A locking shader's fragments are tested and blended in the order of their triangles.
rules: [IL-13]
matrix:
  stage:
    - {name: depth, state: {depth_test: always, color_mask: [0, 0, 0, 0]}, scale: 256.0, image: depth}
    - {name: blend, state: {blend: [src_alpha, one_minus_src_alpha]}, scale: 1.0, image: color}
  mode: [pixel, sample]
  order: [ordered, unordered]
  side: [2, 8]
buffers:
  corners: {length: 1200, random: {seed: 1, min: 0, max: ${16 * side}}}
images:
  color: {format: r32f, size: &size [${side}, ${side}]}
  depth: {format: depth32f, size: *size}
  visits: {format: r32ui, size: *size}
  agree: {format: r32ui, size: *size}
programs:
  paint:
    vertex: |
      #version 450
      layout(std430) readonly buffer Corners { uvec2 corners[200 * 3]; };
      flat out uint layer;

      void main() {
          layer = uint(gl_VertexID / 3 + 1);
          gl_Position = vec4(vec2(corners[gl_VertexID]) / ${8 * side}.0 - 1.0, float(layer) / 128.0 - 1.0, 1.0);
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
          color = vec4(layer, 0.0, 0.0, 1.0);
      }
  compare:
    compute: |
      #version 450
      layout(local_size_x = ${side}, local_size_y = ${side}) in;
      uniform sampler2D merged;
      layout(r32ui) readonly uniform uimage2D visits;
      layout(r32ui) writeonly uniform uimage2D agree;

      void main() {
          ivec2 pixel = ivec2(gl_LocalInvocationID.xy);
          uint last = uint(texelFetch(merged, pixel, 0).x * ${stage.scale} + 0.5);
          imageStore(agree, pixel, uvec4(last == imageLoad(visits, pixel).x));
      }
steps:
  - draw: {program: paint, color: color, depth: depth, state: ${stage.state}, vertices: {count: 600}, bind: {Corners: corners, visits: visits}}
  - barrier: shader_image_access
  - dispatch: {program: compare, groups: 1, bind: {merged: ${stage.image}, visits: visits, agree: agree}}
checks:
  - {image: agree, equals: 1}
