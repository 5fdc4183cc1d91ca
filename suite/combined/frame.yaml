# Covers: all three features at once. Culling keeps 48 of 64 squares that overlap; each
# chooses its samples by screen-door, and there folds its number into a hash under the lock.
# The hash depends on the order of the list, which the reference takes from the driver.
# Leaves out: colours (city).
version: 1
about: A counted draw takes the lock in the order of the list that a compute pass packed.
rules: [IL-2, IL-4, IC-1, MEM-4, SM-7]
matrix:
  method: [invocation, subgroup_khr, subgroup_arb, workgroup]
  mode: [pixel, sample]
  samples: [1, 4, 8]
buffers:
  commands: {length: 320}
  count: {length: 1}
  indices: {type: ushort, data: [0, 1, 2, 0, 2, 5]}
images:
  color: {format: r8, size: [15, 15], samples: ${samples}}
  ledger: {format: rg32ui, size: [15, 15], layers: ${samples}}
programs:
  cull:
    defines: {COMPACT_METHOD: COMPACT_BY_${method}, COMPACT_LAYOUT: local_size_x = 16}
    compute: |
      #version 450
      #include "compact/commands.glsl"

      bool visible(uint object) { return object % 4u != 1u; }
      DrawCommand commandFor(uint object) { return DrawCommand(6u, 1u, 0u, 0, object); }
  tiles:
    vertex: ../glsl/tiles.vert
    defines: {INTERLOCK_MODE: ${mode}_interlock_ordered}
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      #include "mask/screen_door.glsl"
      layout(rg32ui) coherent uniform uimage2DArray ledger;
      flat in uint object;
      flat in uint layer;
      out float color;

      void main() {
          ivec2 pixel = ivec2(gl_FragCoord.xy);
          uvec2 door = screenDoor(${samples == 1} || object % 2u == 0u ? 1.0 : 0.5, pixel, 1);
          color = 1.0;
          setSampleMask(door);
          uvec2 samples = door & coveredSamples();
          beginInterlock();
          while (samples != NO_SAMPLES) {
              ivec3 place = ivec3(pixel, takeSample(samples));
              uvec2 entry = imageLoad(ledger, place).xy;
              imageStore(ledger, place, uvec4(entry.x + 1u, (entry.y * 31u + object + layer) % 251u, 0u, 0u));
          }
          endInterlock();
      }
steps:
  - dispatch: {program: cull, groups: 4, uniforms: {objectCount: 64}, bind: {Commands: commands, DrawCount: count}}
  - barrier: command
  - draw:
      program: tiles
      color: color
      uniforms: {columns: 8, pitch: 1, side: 8}
      bind: {ledger: ledger}
      indices: indices
      indirect: {commands: commands, count: count, max: 64}
checks:
  - {buffer: commands, unordered: {record: 5, count: count}}
  - {buffer: count, equals: 48} # three quarters of 64
  - {image: ledger, pixel: [7, 7], layer: ${min(samples - 1, 1)}, equals: 48} # every square covers the middle pixel
  # The 32 even squares cover every sample. The 16 odd ones cover half, from sample 1 on, unless there is only one.
  - {image: ledger, pixel: [7, 7], layer: 0, equals: ${32 + 16 * (1 / samples)}}
allow:
  - {rule: MEM-4, why: the hash is meant to follow the order of the list}
control: {defines: {INTERLOCK_NONE: 1}}
