version: 1
about: A count of the points beyond a plane. One plane passes through points, give or take rounding.
matrix:
  plane: [{name: clear, distance: 0.35}, {name: borderline, distance: 0.3}]
buffers:
  points: {type: float, data: [0, 1, 2, 3, 4, 5, 6, 7]}
  count: {length: 1}
programs:
  cull:
    compute: |
      #version 450
      layout(local_size_x = 8) in;
      layout(std430) readonly buffer Points { float points[]; };
      layout(std430) buffer Count { uint count; };
      uniform float scale, limit;
      void main() { if (points[gl_LocalInvocationIndex] * scale >= limit) atomicAdd(count, 1u); }
steps:
  - dispatch: {program: cull, groups: [1], bind: {Points: points, Count: count}, uniforms: {scale: 0.1, limit: "${plane.distance}"}}
