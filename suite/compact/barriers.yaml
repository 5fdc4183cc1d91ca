# Covers: the prefix sum that compaction by workgroup rests on, in each kind of memory.
# The first invocations are slow to publish, and the last ones need their numbers.
# Leaves out: exchange between workgroups, which is undefined (MEM-6).
version: 1
about: barrier() keeps the rounds of a scan apart.
rules: [MEM-5]
matrix:
  memory:
    - {name: shared, load: "inShared[i]", store: "inShared[i] = value", fence: ""}
    - {name: buffer, load: "inBuffer[i]", store: "inBuffer[i] = value", fence: memoryBarrierBuffer()}
    - {name: buffer-by-group, load: "inBuffer[i]", store: "inBuffer[i] = value", fence: groupMemoryBarrier()}
    - {name: image, load: "imageLoad(inImage, ivec2(i, 0)).x", store: "imageStore(inImage, ivec2(i, 0), uvec4(value))", fence: memoryBarrierImage()}
  group: [96, 256, 1024]
buffers:
  scratch: {length: ${group}}
  sums: {length: ${group}}
images:
  texels: {format: r32ui, size: [${group}, 1]}
programs:
  scan:
    compute: |
      #version 450
      #include "../glsl/dawdle.glsl"
      layout(local_size_x = ${group}) in;
      shared uint inShared[${group}];
      layout(std430) coherent buffer Scratch { uint inBuffer[]; };
      layout(r32ui) coherent uniform uimage2D inImage;
      layout(std430) writeonly buffer Sums { uint sums[]; };

      uint load(uint i) { return ${memory.load}; }
      void store(uint i, uint value) { ${memory.store}; }
      #ifdef UNGUARDED
      #define MEET
      #else
      #define MEET ${memory.fence}; barrier()
      #endif

      void main() {
          uint id = gl_LocalInvocationIndex;
          uint sum = id + 1u;
          store(id, 0u);
          ${memory.fence};
          barrier();
          for (uint reach = 1u; reach < ${group}u; reach *= 2u) {
              store(id, sum + dawdle(id < 4u ? 20u : 0u));
              MEET;
              if (id >= reach) sum += load(id - reach);
              MEET;
          }
          sums[id] = sum;
      }
steps:
  - dispatch: {program: scan, groups: 1, bind: {Scratch: scratch, inImage: texels, Sums: sums}}
checks: # invocation n ends with 1 + 2 + ... + (n + 1)
  - {buffer: sums, equals: [1, 3, 6, 10]}
  - {buffer: sums, at: ${group - 1}, equals: ${group * (group + 1) / 2}}
control: {defines: {UNGUARDED: 1}}
