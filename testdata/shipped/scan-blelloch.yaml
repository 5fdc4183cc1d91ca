version: 1
about: A work-efficient exclusive prefix sum, with padding against bank conflicts.
# The mistake: the indices are padded, but the shared array has not grown to match.
matrix:
  twin: [{name: sound, room: "PAD(N)"}, {name: mistaken, room: N}]
buffers:
  values: {length: 128, fill: [1, 2, 3, 4]}
programs:
  scan:
    compute: |
      #version 450
      #define N 128u
      #define PAD(i) ((i) + ((i) >> 5))
      layout(local_size_x = 64) in;
      layout(std430) buffer Values { uint values[]; };
      shared uint tree[${twin.room}];
      void main() {
          uint t = gl_LocalInvocationID.x, stride = 1u;
          tree[PAD(t)] = values[t];
          tree[PAD(t + 64u)] = values[t + 64u];
          for (uint busy = N / 2u; busy > 0u; busy >>= 1, stride <<= 1) {
              barrier();
              uint right = stride * (2u * t + 2u) - 1u;
              if (t < busy) tree[PAD(right)] += tree[PAD(right - stride)];
          }
          if (t == 0u) tree[PAD(stride - 1u)] = 0u;
          for (uint busy = 1u; busy < N; busy <<= 1) {
              stride >>= 1;
              barrier();
              if (t < busy) {
                  uint right = stride * (2u * t + 2u) - 1u, left = tree[PAD(right - stride)];
                  tree[PAD(right - stride)] = tree[PAD(right)];
                  tree[PAD(right)] += left;
              }
          }
          barrier();
          values[t] = tree[PAD(t)];
          values[t + 64u] = tree[PAD(t + 64u)];
      }
steps:
  - dispatch: {program: scan, groups: [1, 1, 1], bind: {Values: values}}
checks:
  - {buffer: values, equals: [0, 1, 3, 6, 10]}
  - {buffer: values, at: 127, equals: "${32 * (1 + 2 + 3 + 4) - 4}"}
