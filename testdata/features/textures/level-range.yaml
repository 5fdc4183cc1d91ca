version: 1
about: A view limits the levels, and a sampler object moves and limits the level of detail
matrix:
  view: # `is` has the lookups at 0, 1.5 and 9; then the levels, the width and the first texel of the view
    - {name: whole, keys: {image: t}, is: [0, 15, 40, 5, 16, 0]}
    - {name: middle, keys: {image: t, level: 1, levels: 3}, is: [10, 25, 30, 3, 8, 10]}
    - {name: bias, keys: {image: t, sampler: {filter: linear, bias: 0.5}}, is: [5, 20, 40, 5, 16, 0]}
    - {name: limits, keys: {image: t, level: 1, sampler: {filter: linear, lod: [1, 2.5]}}, is: [20, 25, 35, 4, 8, 10]}
    - {name: nearest, keys: {image: t, sampler: {filter: nearest, bias: 0.25}}, is: [0, 20, 40, 5, 16, 0]}
    - {name: base, keys: {image: t, level: 2, sampler: {filter: linear, mip_filter: none}}, is: [20, 20, 20, 3, 4, 20]}
buffers: {out: {type: float, length: 6}}
images:
  t: {format: r32f, size: [16, 16], levels: all, filter: linear}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform sampler2D t;
      layout(std430) buffer Out { float v[]; };
      void main() {
        v[0] = textureLod(t, vec2(0.5), 0.0).r;
        v[1] = textureLod(t, vec2(0.5), 1.5).r;
        v[2] = textureLod(t, vec2(0.5), 9.0).r;
        v[3] = float(textureQueryLevels(t));
        v[4] = float(textureSize(t, 0).x);
        v[5] = texelFetch(t, ivec2(0), 0).r;
      }
steps:
  - repeat: {times: 5, as: level, steps: [{clear: {image: t, level: "${level}", value: "${10 * level}"}}]} # each level holds 10 times its number
  - dispatch:
      program: main
      groups: [1]
      bind:
        Out: out
        t: ${view.keys}
checks:
  - {buffer: out, equals: "${view.is}", tolerance: 0.00001}
