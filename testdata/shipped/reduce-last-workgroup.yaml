version: 1
about: A sum in one dispatch. The workgroup that finishes last adds up the sums of all.
# The mistake: the partial sums are not coherent, so the last workgroup may read stale ones.
matrix:
  twin: [{name: sound, qualifier: coherent}, {name: mistaken, qualifier: ""}]
buffers:
  values: {type: float, length: 512, fill: [0.5, 1, 1.5, 2]}
  partial: {type: float, length: 8}
  finished: {length: 1}
  total: {type: float, length: 1}
programs:
  reduce:
    compute: |
      #version 450
      layout(local_size_x = 64) in;
      layout(std430) readonly buffer Values { float values[]; };
      layout(std430) ${twin.qualifier} buffer Partial { float partial[]; };
      layout(std430) coherent buffer Finished { uint finished; };
      layout(std430) writeonly buffer Total { float total; };
      shared float sums[64];
      shared bool isLast;
      float sumOfGroup(float value) {
          uint t = gl_LocalInvocationIndex;
          sums[t] = value;
          for (uint stride = 32u; stride > 0u; stride >>= 1) {
              barrier();
              if (t < stride) sums[t] += sums[t + stride];
          }
          return sums[t];
      }
      void main() {
          uint t = gl_LocalInvocationIndex;
          float sum = sumOfGroup(values[gl_GlobalInvocationID.x]);
          if (t == 0u) {
              partial[gl_WorkGroupID.x] = sum;
              memoryBarrierBuffer();
              isLast = atomicAdd(finished, 1u) == gl_NumWorkGroups.x - 1u;
          }
          barrier();
          if (!isLast) return;
          sum = sumOfGroup(t < gl_NumWorkGroups.x ? partial[t] : 0.0);
          if (t == 0u) {
              total = sum;
              finished = 0u;
          }
      }
steps:
  - dispatch: {program: reduce, groups: [8, 1, 1], bind: {Values: values, Partial: partial, Finished: finished, Total: total}}
checks:
  - {buffer: total, equals: "${128 * 5}"}
  - {buffer: finished, equals: 0}
