# Covers: the count of an occlusion query with multisampling off. The rectangle holds the centres of
# the four middle pixels, and each of those fragments covers every sample (14.3.1).
# Leaves out: depth tests, which may be made at one sample or at each (SM-19).
version: 1
about: With multisampling off, a query counts every sample of a fragment.
rules: [SM-18, SM-4]
matrix:
  samples: [2, 4, 8]
buffers:
  passed: {data: [777]}
images:
  color: {format: rgba8, size: [4, 4], samples: ${samples}}
programs:
  paint: {vertex: ../glsl/rectangle.vert, fragment: ../glsl/plain.frag}
steps:
  - draw:
      program: paint
      color: color
      state: {multisample: false}
      uniforms: {rectangle: [0.625, 1.375, 2.625, 3.375], size: [4, 4]}
      vertices: {count: 6}
      query: passed
checks:
  - {buffer: passed, equals: "${2 * 2 * samples}"}
