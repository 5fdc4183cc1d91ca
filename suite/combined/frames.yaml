# Covers: three frames that cull into one list and draw from it with sample masks. They
# keep every object, every fifth and every second of 64, so stale commands lie past the count.
# Leaves out: the lock (frame).
version: 1
about: Each frame draws its own survivors, on its own samples.
rules: [MEM-1, MEM-3, IC-1, SM-2]
matrix:
  method: [invocation, subgroup_khr, subgroup_arb, workgroup]
  reset:
    - {name: clear, steps: [{barrier: buffer_update}, {clear: {buffer: count}}]}
    - {name: dispatch, steps: [{barrier: shader_storage}, {dispatch: {program: reset, groups: 1, bind: {Counters: count}}}]}
  samples: [4, 8]
buffers:
  commands: {length: 320}
  count: {data: 50}
  indices: {type: ushort, data: [0, 1, 2, 0, 2, 5]}
images:
  sums: {format: r16f, size: [16, 16], samples: ${samples}}
programs:
  reset:
    compute: |
      #include "compact/reset.comp"
  cull:
    defines: {COMPACT_METHOD: COMPACT_BY_${method}, COMPACT_LAYOUT: local_size_x = 48}
    compute: |
      #version 450
      #include "compact/commands.glsl"
      uniform uint period;

      bool visible(uint object) { return object % period == 0u; }
      DrawCommand commandFor(uint object) { return DrawCommand(6u, 1u, 0u, 0, object); }
  tiles: {vertex: ../glsl/tiles.vert, fragment: ../glsl/mask.frag}
steps:
  - &reset [${reset.steps}, {barrier: shader_storage}]
  - dispatch: &cull {program: cull, groups: 2, bind: {Commands: commands, DrawCount: count}, uniforms: {objectCount: 64, period: 1}}
  - barrier: command
  - draw: &draw
      program: tiles
      color: sums
      state: {blend: [one, one]}
      indices: indices
      indirect: {commands: commands, count: count, max: 64}
      uniforms: {<<: &grid {columns: 8, pitch: 2, side: 2}, mask: 0x55, tint: [1, 0, 0, 0]}
  - *reset
  - dispatch: {<<: *cull, uniforms: {objectCount: 64, period: 5}}
  - barrier: command
  - draw: {<<: *draw, uniforms: {<<: *grid, mask: 0x33, tint: [10, 0, 0, 0]}}
  - *reset
  - dispatch: {<<: *cull, uniforms: {objectCount: 64, period: 2}}
  - barrier: command
  - draw: {<<: *draw, uniforms: {<<: *grid, mask: 0x87, tint: [100, 0, 0, 0]}}
checks:
  - {buffer: commands, ignore: true}
  - {buffer: count, equals: 32} # the last frame keeps half of 64
  # The frames add 1, 10 and 100 to the samples in 0x55, 0x33 and 0x87. Object n is at pixel (2n, 0).
  - {image: sums, pixel: [0, 0], sample: 0, equals: 111} # object 0 is in every frame
  - {image: sums, pixel: [0, 0], sample: 1, equals: 110} # 0x55 lacks sample 1
  - {image: sums, pixel: [2, 0], sample: 0, equals: 1} # object 1 is in the first frame only
  - {image: sums, pixel: [10, 0], sample: 0, equals: 11} # object 5 is in the first two
