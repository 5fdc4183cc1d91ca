# Covers: a frame as an engine would draw it. Frustum culling packs the solid buildings and
# the glass ones into two lists; the solid ones fade by screen-door; the glass blends per
# sample under the lock, or with fixed blending so that drivers without a lock draw it too.
# Leaves out: samples too near an edge to have one answer (RAS-1).
version: 1
about: A town is culled, drawn by two counted calls, masked and blended.
rules: [IL-2, IL-4, IC-1, MEM-1, MEM-4, SM-2, SM-17]
matrix:
  camera:
    - {name: street, matrix: [1.053415, -0.720735, -0.532181, -0.51904, 0, 2.298897, -0.482289, -0.47038, -0.76612, -0.991011, -0.731748, -0.71368, 1.101297, 2.825469, 17.499056, 19.042289]}
  glass:
    - {name: locked, color: , bind: {canvas: samples}, blend: off}
    - {name: fixed, color: samples, bind: {}, blend: {src: src_alpha, dst: one_minus_src_alpha, src_alpha: one}}
buffers:
  solid: {length: 725} # 145 objects, 5 words each
  solidCount: {length: 1}
  glass: {length: 725}
  glassCount: {length: 1}
  indices:
    type: ubyte
    # The far faces come first. So do the far buildings, and the compaction keeps their order.
    data: [0, 1, 3, 0, 3, 2,  8, 9, 11, 8, 11, 10,  16, 17, 19, 16, 19, 18,  4, 5, 7, 4, 7, 6,  12, 13, 15, 12, 15, 14,  20, 21, 23, 20, 23, 22]
images:
  samples: {format: rgba8, size: &size [128, 64], samples: 4, fill: [0.08, 0.09, 0.13, 1]}
  depth: {format: depth32f, size: *size, samples: 4, fill: 1}
  picture: {format: rgba8, size: *size}
programs:
  cull:
    defines: {COMPACT_METHOD: COMPACT_BY_workgroup_stable, COMPACT_LAYOUT: local_size_x = 160}
    compute: |
      #version 450
      #include "compact/commands.glsl"
      #include "cull/frustum.glsl"
      #include "../glsl/city.glsl"
      uniform mat4 viewProjection;
      uniform bool glass;

      bool visible(uint object) { return isGlass(object) == glass && boxInFrustum(viewProjection, centreOf(object), extentOf(object)); }
      DrawCommand commandFor(uint object) { return DrawCommand(36u, 1u, 0u, 0, object); }
  solid:
    vertex: ../glsl/city.vert
    fragment: |
      #version 450
      #include "mask/screen_door.glsl"
      flat in uint object;
      flat in vec3 paint;
      flat in float opacity;
      out vec4 color;

      void main() {
          color = vec4(paint, 1.0);
          setSampleMask(screenDoor(opacity, ivec2(gl_FragCoord.xy), int(object)));
      }
  glass:
    vertex: ../glsl/city.vert
    defines: {"GLASS_${glass.name}": 1}
    fragment: |
      #version 450
      #ifdef GLASS_locked
      #extension GL_ARB_post_depth_coverage : require
      #include "blend/per_sample.glsl"
      #endif
      flat in vec3 paint;
      flat in float opacity;

      vec4 shade() { return vec4(paint, 0.45 * opacity); }
      uvec2 coverage() { return uvec2(~0u); }

      #ifdef GLASS_fixed
      out vec4 color;

      void main() { color = shade(); }
      #endif
steps:
  - dispatch: {program: cull, groups: 1, uniforms: {objectCount: 145, viewProjection: ${camera.matrix}}, bind: {Commands: solid, DrawCount: solidCount}}
  - dispatch: {program: cull, groups: 1, uniforms: {objectCount: 145, viewProjection: ${camera.matrix}, glass: 1}, bind: {Commands: glass, DrawCount: glassCount}}
  - barrier: command
  - draw:
      program: solid
      color: samples
      depth: depth
      state: {depth_test: less, cull: back}
      uniforms: {viewProjection: ${camera.matrix}}
      indices: indices
      indirect: {commands: solid, count: solidCount, max: 145}
  - draw:
      program: glass
      color: ${glass.color}
      depth: depth
      state: {depth_test: less, depth_write: false, blend: ${glass.blend}}
      uniforms: {viewProjection: ${camera.matrix}}
      bind: ${glass.bind}
      indices: indices
      indirect: {commands: glass, count: glassCount, max: 145}
  - barrier: framebuffer
  - resolve: {from: samples, to: picture}
checks:
  - {image: depth, ignore: true}
