# Section 8.13.1 has wrap modes ignored only while seamless filtering is on. llvmpipe always clamps a face to its edge.
# fails on: llvmpipe
version: 1
about: Without seamless filtering, a face wraps as its sampler says
buffers: {out: {type: float, length: 1}}
images:
  t: {format: r32f, shape: cube, size: [2, 2], filter: linear, wrap: clamp_to_border, border: [5, 0, 0, 0], fill: 1}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform samplerCube t;
      layout(std430) buffer Out { float v[]; };
      void main() { v[0] = texture(t, vec3(1, 0, 0.75)).r; }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: t}}
checks:
  - {buffer: out, equals: 2} # ¾ × 1 + ¼ × 5
