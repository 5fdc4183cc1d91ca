version: 1
about: Each subgroup sums its floats, and the first subgroup sums those sums.
# The mistake: the second stage takes one sum for each lane, which is too few if subgroups are small.
matrix:
  twin: [{name: sound, each: "for (; i < gl_NumSubgroups; i += lanes)"}, {name: mistaken, each: "if (i < gl_NumSubgroups)"}]
buffers:
  values: {type: float, length: 512, random: {seed: 1, min: -1, max: 3}}
  totals: {type: float, length: 4}
programs:
  reduce:
    compute: |
      #version 450
      #extension GL_KHR_shader_subgroup_arithmetic : require
      layout(local_size_x = 128) in;
      layout(std430) readonly buffer Values { float values[]; };
      layout(std430) writeonly buffer Totals { float totals[]; };
      shared float partial[128];
      void main() {
          float sum = subgroupAdd(values[gl_GlobalInvocationID.x]);
          if (subgroupElect()) partial[gl_SubgroupID] = sum;
          barrier();
          if (gl_SubgroupID == 0u) {
              uint i = subgroupExclusiveAdd(1u), lanes = subgroupAdd(1u);
              sum = 0.0;
              ${twin.each} sum += partial[i];
              sum = subgroupAdd(sum);
              if (subgroupElect()) totals[gl_WorkGroupID.x] = sum;
          }
      }
steps:
  - dispatch: {program: reduce, groups: [4, 1, 1], bind: {Values: values, Totals: totals}}
