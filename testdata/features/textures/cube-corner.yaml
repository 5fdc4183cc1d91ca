version: 1
about: On an edge or a corner, seamless filtering gives one result whichever face is chosen
buffers: {out: {type: float, length: 2}}
images: # the faces +X, +Y and +Z hold 4, 4 and 4 in red, and 1, 2 and 6 in green
  t: {format: rg32f, shape: cube, size: [1, 1], filter: linear, data: [4, 1, 0, 0, 4, 2, 0, 0, 4, 6, 0, 0]}
  same: {format: r32f, shape: cube, size: [1, 1], filter: linear, data: [4, 0, 4, 0, 4, 0]}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform samplerCube t, same;
      layout(std430) buffer Out { float v[]; };
      void main() {
        v[0] = texture(t, vec3(1, 0, 1)).g;
        v[1] = texture(same, vec3(1, 1, 1)).r; // the missing texel must agree with its three neighbours
      }
steps:
  - dispatch: {program: main, groups: [1], seamless_cubes: true, bind: {Out: out, t: t, same: same}}
checks:
  - {buffer: out, equals: [3.5, 4], tolerance: 0.00001}
