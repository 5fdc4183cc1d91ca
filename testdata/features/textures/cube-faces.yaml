version: 1
about: A direction selects a face, and a texel on it, by table 8.19
matrix:
  kind:
    - {name: Cube, view: {image: t, layer: 6, layers: 6, shape: cube}, at: "d"}
    - {name: CubeArray, view: {image: t}, at: "vec4(d, 1.2)"}
buffers: {out: {length: 6}}
images:
  t: {format: r8ui, shape: cube_array, size: [2, 2], layers: 12}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 6) in;
      uniform usampler${kind.name} t;
      // Each has the minor components +½ and then +½, in the order x, y, z.
      const vec3 directions[] = {{1, 0.5, 0.5}, {-1, 0.5, 0.5}, {0.5, 1, 0.5}, {0.5, -1, 0.5}, {0.5, 0.5, 1}, {0.5, 0.5, -1}};
      layout(std430) buffer Out { uint v[]; };
      void main() {
        vec3 d = 3.0 * directions[gl_LocalInvocationIndex];
        v[gl_LocalInvocationIndex] = texture(t, ${kind.at}).r;
      }
steps:
  - repeat: # in the second cube, texel (x, y) of a face holds 10 × face + 2y + x
      times: 6
      as: face
      steps: [{upload: {image: t, layer: "${6 + face}", data: ["${10 * face}", "${10 * face + 1}", "${10 * face + 2}", "${10 * face + 3}"]}}]
  - dispatch:
      program: main
      groups: [1]
      bind:
        Out: out
        t: ${kind.view}
checks:
  - {buffer: out, equals: [0, 11, 23, 31, 41, 50]}
