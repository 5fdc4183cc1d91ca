version: 1
about: "Kahan summation without precise, where a compiler may drop the compensation."
buffers:
  a: {type: float, length: 1001, fill: 0.1}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer R { float s; float x[]; };
      void main() { float t = s, c = 0.0; for (int i = 0; i < 1000; i++) { float y = x[i] - c, u = t + y; c = (u - t) - y; t = u; } s = t; }
steps:
  - dispatch: {program: p, groups: [1, 1, 1], bind: {R: a}}
