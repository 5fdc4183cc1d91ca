version: 1
about: "A lock is released by memoryBarrier() and a coherent store."
buffers:
  res: {length: 2}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) coherent buffer R { uint lock, sum; };
      void main() { bool done = false;
        while (!done) if (atomicCompSwap(lock, 0u, 1u) == 0u) { sum++; memoryBarrier(); lock = 0u; done = true; } }
steps:
  - dispatch: {program: p, groups: [4, 1, 1], bind: {R: res}}
