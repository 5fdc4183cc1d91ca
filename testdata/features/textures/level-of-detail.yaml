# textureQueryLod must tell the level that a lookup would use (GLSL 8.9.1). For a cube, llvmpipe samples level 3 and tells level 0.
# fails on: llvmpipe in Cube
version: 1
about: The level of detail follows the derivatives of the coordinates, for flat images and for cubes
matrix:
  kind: # a pixel spans 4 texels along x and far fewer along y, so the level of detail is 2
    - {name: 2D, image: {<<: &common {format: r16f, levels: all, filter: linear, bias: 1, lod: [0, 4]}, size: [64, 64]}, at: "vec2(p.x / 16.0, 0.5)", wide: "vec2(p.x, 0.5)"}
    - {name: 1D, image: {<<: *common, shape: 1d, size: [64, 1]}, at: "p.x / 16.0", wide: "p.x"}
    - {name: Cube, image: {<<: *common, shape: cube, size: [64, 64]}, at: "5.0 * vec3(p.x / 8.0, 0, -1)", wide: "vec3(p.x * 0.6, 0, -1)"} # a face spans 2
images:
  color: {format: rgba32f, size: [4, 4]}
  t: ${kind.image}
programs:
  main:
    vertex: |
      #version 450
      void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }
    fragment: |
      #version 450
      uniform sampler${kind.name} t;
      out vec4 color;
      void main() {
        vec2 p = gl_FragCoord.xy - 2.0;
        color = vec4(texture(t, ${kind.at}).r, textureQueryLod(t, ${kind.at}), textureQueryLod(t, ${kind.wide}).x);
      }
steps:
  - repeat: {times: 7, as: level, steps: [{clear: {image: t, level: "${level}", value: "${level}"}}]}
  - draw: {program: main, color: color, vertices: {count: 3}, bind: {t: t}}
checks:
  - {image: color, equals: [3, 3, 3, 4], tolerance: 0.5} # with the bias; the last is clamped
