# Covers: alpha-to-coverage when the alpha is stored nowhere, so that a compiler may drop the output: a depth
# prepass of foliage. Alpha is 0 in the left half and 1 in the right.
# Leaves out: a shader with no output 0, whose alpha is undefined.
version: 1
about: Alpha-to-coverage removes samples from depth, stencil and queries although no colour is written.
rules: [SM-12, SM-18]
matrix:
  color:
    - {name: masked, list: [color], mask: [0, 0, 0, 0]}
    - {name: alpha-masked, list: [color], mask: [1, 1, 1, 0]}
    - {name: absent, list: [], mask: [1, 1, 1, 1]}
    - {name: none-first, list: [none, color], mask: [1, 1, 1, 1]}
  shader:
    - {name: plain, also: ""}
    - {name: with-mask, also: "gl_SampleMask[0] = -1;"}
    - {name: with-depth, also: "gl_FragDepth = 0.5;"}
  samples: [4, 8]
buffers:
  passed: {length: 1}
images:
  color: {format: rgba8, size: [4, 4], samples: ${samples}}
  depth: {format: depth32f_stencil8, size: [4, 4], samples: ${samples}, fill: [1, 0]}
programs:
  cut:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      layout(location = 0) out vec4 first;
      layout(location = 1) out vec4 second;

      void main() {
          first = vec4(1.0, 1.0, 1.0, int(gl_FragCoord.x) / 2);
          second = vec4(1.0);
          ${shader.also}
      }
steps:
  - draw:
      program: cut
      color: ${color.list}
      depth: depth
      vertices: {count: 3}
      query: passed
      state: {alpha_to_coverage: true, color_mask: ${color.mask}, depth_test: always, stencil: {test: always, pass: incr}}
checks:
  - {image: depth, region: [0, 0, 2, 4], equals: [1, 0]}
  - {image: depth, region: [2, 0, 2, 4], equals: [0.5, 1]}
  - {buffer: passed, equals: ${2 * 4 * samples}}
