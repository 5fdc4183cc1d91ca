# Covers: a frame whose objects, settings, counter and commands are ranges of one buffer, among decoys of 3. The
# shader learns the number of objects from the length of its range. Objects 2 to 6 of 0 to 6 are kept, and each
# draws a triangle for each unit of its number.
# Leaves out: offsets that are not multiples of 256, which a driver may refuse.
version: 1
about: Each binding sees its own range of a buffer, and a counted draw finds what was written there.
rules: [IC-1, MEM-1, MEM-4]
matrix:
  base: [256, 65536]
  counter:
    - {name: buffer, declare: "layout(std430) buffer Count { uint count; };", next: "atomicAdd(count, 1u)", key: Count, format: }
    - {name: atomic-counter, declare: "layout(binding = 0) uniform atomic_uint count;", next: atomicCounterIncrement(count), key: count, format: }
    - {name: image, declare: "layout(r32ui) uniform uimageBuffer count;", next: "imageAtomicAdd(count, 0, 1u)", key: count, format: r32ui}
buffers:
  pool: {length: "${(base + 1024) / 4}", fill: 3}
  totals: {type: int, length: 2}
programs:
  cull:
    compute: |
      #version 450
      layout(local_size_x = 16) in;
      layout(std140) uniform Settings { uint least; };
      layout(std430) readonly buffer Objects { uint objects[]; };
      layout(std430) writeonly buffer Commands { uvec4 commands[]; };
      ${counter.declare}

      void main() {
          uint id = gl_LocalInvocationIndex;
          if (id < uint(objects.length()) && objects[id] >= least) commands[${counter.next} % 8u] = uvec4(3u, objects[id], 0u, 0u);
      }
  add: {vertex: ../glsl/instances.vert, fragment: ../glsl/total.frag}
steps:
  - upload: {buffer: pool, offset: ${base}, data: [2]}
  - upload: {buffer: pool, offset: ${base + 256}, data: [0, 1, 2, 3, 4, 5, 6]}
  - clear: {buffer: pool, offset: ${base + 512}, size: 4, value: 0}
  - dispatch:
      program: cull
      groups: 1
      bind:
        Settings: {buffer: pool, offset: ${base}, size: 16}
        Objects: {buffer: pool, offset: ${base + 256}, size: 28}
        ${counter.key}: {buffer: pool, offset: ${base + 512}, size: 4, format: ${counter.format}}
        Commands: {buffer: pool, offset: ${base + 768}, size: 128}
  - barrier: command
  - draw: {program: add, size: [1, 1], bind: {Totals: totals}, indirect: {commands: pool, offset: ${base + 768}, count: pool, count_offset: ${base + 512}, max: 8}}
checks:
  - {buffer: pool, at: "${(base + 512) / 4}", equals: [5, 3]} # the count, and the decoy after it
  - {buffer: pool, unordered: {record: 4, at: "${(base + 768) / 4}", count: pool, count_at: "${(base + 512) / 4}"}}
  - {buffer: totals, equals: ["${2 + 3 + 4 + 5 + 6}", "${1 + 3 + 6 + 10 + 15}"]} # n instances are numbered 0 to n - 1
