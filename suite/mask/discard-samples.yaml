# Covers: a discard in the invocation of one sample, for each cause of shading by sample, alone and beside a
# written mask or depth. The samples before and after it must get colour, depth and stencil.
# Leaves out: early tests (early-tests).
version: 1
about: A discard removes only the sample of its own invocation.
rules: [SM-2, SM-8]
matrix:
  cause:
    - {name: sample-id, declare: "", own: gl_SampleID, shading: 0}
    - {name: sample-input, declare: "sample in vec2 place;", own: "findLSB(gl_SampleMaskIn[0]) + int(place.x > 99.0)", shading: 0}
    - {name: api, declare: "", own: "findLSB(gl_SampleMaskIn[0])", shading: 1}
  beside:
    - {name: nothing, code: ""}
    - {name: mask, code: "gl_SampleMask[0] = -1;"}
    - {name: depth, code: "gl_FragDepth = 0.5;"}
  dropped: [0, 2]
  samples: [4, 8]
when: ${samples == 4 || beside == "nothing"}
images:
  color: {format: rgba8, size: [4, 4], samples: ${samples}}
  depth: {format: depth32f_stencil8, size: [4, 4], samples: ${samples}, fill: [1, 0]}
programs:
  paint:
    defines: {PLACE_QUALIFIER: sample}
    vertex: ../glsl/rectangle.vert
    fragment: |
      #version 450
      ${cause.declare}
      out vec4 color;

      void main() {
          color = vec4(1.0);
          ${beside.code}
          if (${cause.own} == ${dropped}) discard;
      }
steps:
  - draw:
      program: paint
      color: color
      depth: depth
      uniforms: {rectangle: [0, 0, 4, 4], size: [4, 4]}
      vertices: {count: 6}
      state: {sample_shading: ${cause.shading}, depth_test: always, stencil: {test: always, pass: incr}}
checks:
  - {image: color, sample: ${dropped}, equals: 0}
  - {image: depth, sample: ${dropped}, equals: [1, 0]}
  - {image: color, sample: ${dropped + 1}, equals: 1}
  - {image: depth, sample: ${2 - dropped}, equals: [0.5, 1]}
