version: 1
about: "A decoupled look-back polls a coherent volatile word."
buffers:
  st: {length: 5}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) coherent volatile buffer S { uint ticket; uint st[]; };
      void main() { uint p = atomicAdd(ticket, 1u), v = 0u;
        if (p > 0u) do { v = st[p - 1u]; } while (v == 0u);
        atomicExchange(st[p], v + 1u); }
steps:
  - dispatch: {program: p, groups: [4, 1, 1], bind: {S: st}}
