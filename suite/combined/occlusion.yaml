# Covers: the library's occlusion culling. A wall with a hole of one pixel stands between
# two grids of 8 by 8 boxes and hides 23 of those behind it; a coarser depth image finds fewer.
# Leaves out: perspective (compact/frustum).
version: 1
about: Boxes that a depth image hides are not drawn.
rules: [MEM-1, MEM-4, IC-1]
matrix:
  method: [invocation, subgroup_arb, workgroup]
  texels:
    # A box is hidden if all the texels that it touches lie within the wall, and none of them holds the hole.
    - {name: 32, hidden: 23} # columns 1 to 4 and rows 2 to 7, less the box at the hole: 4 * 6 - 1
    - {name: 8, hidden: 23} # a texel for each box, so the same
    - {name: 5, hidden: 13} # columns 2 to 4 and rows 3 to 7, less two in the texel of the hole: 3 * 5 - 2
    - {name: 4, hidden: 8} # columns 2 to 3 and rows 2 to 7, less four in the texel of the hole: 2 * 6 - 4
buffers:
  commands: {length: 640}
  count: {length: 1}
  indices: {type: ushort, data: [0, 1, 2, 0, 2, 5]}
images:
  depth: {format: depth32f, size: [32, 32], fill: 1}
  farthest: {format: r32f, size: [${texels.name}, ${texels.name}]}
  drawn: {format: r16f, size: [8, 8]}
programs:
  wall: {vertex: ../glsl/layers.vert, fragment: ../glsl/plain.frag}
  shrink:
    compute: |
      #include "cull/farthest_depth.comp"
  cull:
    defines: {COMPACT_METHOD: COMPACT_BY_${method}, COMPACT_LAYOUT: local_size_x = 64}
    compute: |
      #version 450
      #include "compact/commands.glsl"
      #include "cull/occlusion.glsl"
      uniform sampler2D farthest;

      bool visible(uint object) {
          vec3 cell = vec3(object % 8u, object / 8u % 8u, object / 64u);
          return !boxOccluded(farthest, mat4(1.0), (cell + 0.5) * vec3(0.25, 0.25, 1.0) - 1.0, vec3(0.0625));
      }
      DrawCommand commandFor(uint object) { return DrawCommand(6u, 1u, 0u, 0, object % 64u); }
  tiles: {vertex: ../glsl/tiles.vert, fragment: ../glsl/plain.frag}
steps:
  - draw: {program: wall, depth: depth, state: {depth_test: always, scissor: [4, 8, 16, 24]}, vertices: {count: 3}}
  - draw: {program: wall, depth: depth, state: {depth_test: always, scissor: [9, 13, 1, 1]}, uniforms: {depth: 0.875}, vertices: {count: 3}}
  - dispatch: {program: shrink, groups: [4, 4], bind: {depth: depth, farthest: farthest}}
  - barrier: texture_fetch
  - dispatch: {program: cull, groups: 2, uniforms: {objectCount: 128}, bind: {Commands: commands, DrawCount: count, farthest: farthest}}
  - barrier: command
  - draw:
      program: tiles
      color: drawn
      state: {blend: [one, one]}
      uniforms: {columns: 8, pitch: 1, side: 1}
      indices: indices
      indirect: {commands: commands, count: count, max: 128}
checks:
  - {buffer: commands, unordered: {record: 5, count: count}}
  - {buffer: count, equals: ${128 - texels.hidden}}
  - {image: drawn, pixel: [2, 3], equals: 2} # at the hole, the boxes of both grids are drawn
  - {image: drawn, region: [2, 5, 2, 3], equals: 1} # only the box in front of the wall
