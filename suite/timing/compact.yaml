# Covers: the speed of each compaction of the library, on 16.8 million commands of 20 bytes
# of which a pseudo-random half survive. The last step is the one to time.
# Leaves out: whether the list is right, which the compact group tests.
version: 1
about: Packs half of 2^24 draw commands.
matrix:
  method:
    - {name: invocation, file: commands, items: 256}
    - {name: subgroup_khr, file: commands, items: 256}
    - {name: subgroup_arb, file: commands, items: 256}
    - {name: workgroup, file: commands, items: 256}
    - {name: workgroup_stable, file: commands, items: 256}
    - {name: bulk, file: bulk, items: 4096}
buffers:
  candidates: {length: ${5 << 24}}
  commands: {length: ${5 << 23}}
  count: {length: 1}
programs:
  fill:
    compute: |
      #version 450
      #include "compact/command.glsl"
      layout(local_size_x = 512) in;
      layout(std430) writeonly buffer Candidates { DrawCommand candidates[]; };

      // Each step permutes the numbers of 24 bits, so the top bit is set in exactly half.
      void main() {
          uint object = gl_GlobalInvocationID.x;
          uint hash = object * 0x9E3779B1u & 0xFFFFFFu;
          hash = (hash ^ hash >> 12) * 0x85EBCA6Bu & 0xFFFFFFu;
          candidates[object] = DrawCommand(36u, hash >> 23, 0u, 0, object);
      }
  pack:
    defines: {COMPACT_METHOD: COMPACT_BY_${method.name}} # bulk.glsl has no use for it
    compute: |
      #version 450
      #include "compact/${method.file}.glsl"

      bool survives(DrawCommand command) { return command.instanceCount > 0u; }

      #ifndef BULK_GROUP
      layout(std430) readonly restrict buffer Candidates { DrawCommand candidates[]; };

      bool visible(uint object) { return survives(candidates[object]); }
      DrawCommand commandFor(uint object) { return candidates[object]; }
      #endif
steps:
  - dispatch: {program: fill, groups: 32768, bind: {Candidates: candidates}}
  - barrier: shader_storage
  - dispatch:
      program: pack
      groups: [${(1 << 23) / method.items}, 2]
      uniforms: {objectCount: ${1 << 24}}
      bind: {Candidates: candidates, Commands: commands, DrawCount: count}
checks:
  - {buffer: candidates, ignore: true}
  - {buffer: commands, ignore: true}
  - {buffer: count, equals: ${1 << 23}}
