version: 1
about: "The second-to-last workgroup sums all parts, and so races with the last."
buffers:
  res: {length: 18}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 64) in;
      layout(std430) coherent buffer R { uint done, total; uint part[]; };
      void main() { if (gl_LocalInvocationIndex != 0u) return;
        part[gl_WorkGroupID.x] = 1u;
        memoryBarrierBuffer();
        if (atomicAdd(done, 1u) == gl_NumWorkGroups.x - 2u) // should be - 1u
          for (uint i = 0u; i < gl_NumWorkGroups.x; i++) total += part[i]; }
steps:
  - dispatch: {program: p, groups: [16, 1, 1], bind: {R: res}}
