version: 1
about: Each shadow sampler finds the reference r where GLSL puts it
matrix:
  kind:
    - {name: 1D, image: {<<: &common {format: depth24, fill: 0.5, filter: linear, compare: less}, shape: 1d, size: [2, 1]}, call: "texture(t, vec3(0.5, 9, r))"}
    - {name: 1DArray, image: {<<: *common, shape: 1d_array, size: [2, 1], layers: 2}, call: "textureLod(t, vec3(0.5, 1, r), 0.0)"}
    - {name: 2D, image: {<<: *common, size: [2, 2]}, call: "textureProj(t, 4.0 * vec4(0.5, 0.5, r, 1))"}
    - {name: 2DRect, image: {<<: *common, shape: rectangle, size: [2, 2]}, call: "textureOffset(t, vec3(0.5, 0.5, r), ivec2(1))"}
    - {name: 2DArray, image: {<<: *common, size: [2, 2], layers: 2}, call: "textureGrad(t, vec4(0.5, 0.5, 1, r), vec2(0), vec2(0))"}
    - {name: Cube, image: {<<: *common, shape: cube, size: [2, 2]}, call: "texture(t, vec4(1, 0, 0, r))"}
    - {name: CubeArray, image: {<<: *common, shape: cube_array, size: [2, 2], layers: 6}, call: "texture(t, vec4(1, 0, 0, 0), r)"}
buffers: {out: {type: float, length: 2}}
images:
  t: ${kind.image}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 2) in;
      uniform sampler${kind.name}Shadow t;
      layout(std430) buffer Out { float v[]; };
      void main() {
        float r = gl_LocalInvocationIndex == 0u ? 0.4 : 0.6;
        v[gl_LocalInvocationIndex] = ${kind.call};
      }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: t}}
checks:
  - {buffer: out, equals: [1, 0]}
