version: 1
about: Each workgroup counts bytes in shared memory, then adds its counts to the whole.
# The mistake: shared memory is taken to start at zero.
matrix:
  twin: [{name: sound, clear: "local[t] = 0u;"}, {name: mistaken, clear: ""}]
buffers:
  words: {length: 256, fill: [0x00040808, 0xFC0C0C0C]}
  bins: {length: 64}
programs:
  count:
    compute: |
      #version 450
      layout(local_size_x = 64) in;
      layout(std430) readonly buffer Words { uint words[]; };
      layout(std430) buffer Bins { uint bins[64]; };
      shared uint local[64];
      void main() {
          uint t = gl_LocalInvocationIndex;
          ${twin.clear}
          barrier();
          for (int i = 0; i < 4; i++) atomicAdd(local[bitfieldExtract(words[gl_GlobalInvocationID.x], 8 * i + 2, 6)], 1u);
          barrier();
          atomicAdd(bins[t], local[t]);
      }
steps:
  - dispatch: {program: count, groups: [4, 1, 1], bind: {Words: words, Bins: bins}}
checks:
  # Each of the two words comes 128 times, and a byte's bin is a quarter of it.
  - {buffer: bins, equals: [128, 128, 256, 384, 0]}
  - {buffer: bins, at: 63, equals: 128}
