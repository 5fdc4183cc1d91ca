version: 1
about: "The last workgroup resets the counter with a plain store."
buffers:
  res: {length: 1}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) coherent buffer R { uint done; };
      void main() { memoryBarrierBuffer();
        if (atomicAdd(done, 1u) == gl_NumWorkGroups.x - 1u) done = 0u; }
steps:
  - dispatch: {program: p, groups: [4, 1, 1], bind: {R: res}}
