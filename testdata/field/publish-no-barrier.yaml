version: 1
about: "Invocation 0 counts its workgroup as done, with no barrier() after the others store."
buffers:
  res: {length: 1026}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 256) in;
      layout(std430) coherent buffer R { uint done, total; uint part[]; };
      void main() { part[gl_GlobalInvocationID.x] = 1u;
        memoryBarrierBuffer(); // barrier() is missing here
        if (gl_LocalInvocationIndex == 0u && atomicAdd(done, 1u) == gl_NumWorkGroups.x - 1u)
          for (uint i = 0u; i < 1024u; i++) total += part[i]; }
steps:
  - dispatch: {program: p, groups: [4, 1, 1], bind: {R: res}}
