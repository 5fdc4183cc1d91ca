version: 1
about: An inclusive prefix sum in shared memory, which doubles its stride in each round.
# The mistake: one barrier a round. A neighbour may add to its sum before that has been read.
matrix:
  twin: [{name: sound, between: "barrier();"}, {name: mistaken, between: ""}]
buffers:
  values: {length: 128, fill: [1, 2, 3, 4]}
programs:
  scan:
    compute: |
      #version 450
      layout(local_size_x = 128) in;
      layout(std430) buffer Values { uint values[]; };
      shared uint sums[128];
      void main() {
          uint i = gl_LocalInvocationID.x;
          sums[i] = values[i];
          barrier();
          for (uint stride = 1u; stride < 128u; stride *= 2u) {
              uint left = i >= stride ? sums[i - stride] : 0u;
              ${twin.between}
              sums[i] += left;
              barrier();
          }
          values[i] = sums[i];
      }
steps:
  - dispatch: {program: scan, groups: [1, 1, 1], bind: {Values: values}}
checks:
  - {buffer: values, equals: [1, 3, 6, 10, 11]}
  - {buffer: values, at: 127, equals: "${32 * (1 + 2 + 3 + 4)}"}
