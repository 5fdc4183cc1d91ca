version: 1
about: A query counts the samples that pass, over all the draws that it spans.
matrix: {samples: [1, 4]}
buffers:
  results: {length: 6, fill: 99}
images:
  depth: {format: depth32f, size: [8, 8], samples: ${samples}, fill: 1}
programs:
  paint: {vertex: ../framebuffers/cover.vert, fragment: ../framebuffers/paint.frag}
  half:
    vertex: ../framebuffers/cover.vert
    fragment: |
      #version 450
      void main() { if (gl_FragCoord.y > 4.0) discard; }
steps:
  - draw: {program: paint, depth: depth, vertices: {count: 3}, query: results, state: {depth_test: less, scissor: [0, 0, 3, 8]}}
  - draw: &behind {program: half, uniforms: {z: 0.5}, depth: depth, vertices: {count: 3}, query: {buffer: results, offset: 4}, state: {depth_test: less, depth_write: false}}
  - draw: {<<: *behind, program: paint, query: {buffer: results, offset: 4, continues: true}}
  - draw: {<<: *behind, query: {buffer: results, offset: 8, kind: any_samples_passed}}
  - draw: {<<: *behind, query: {buffer: results, offset: 12, kind: any_samples_passed}, state: {depth_test: never}}
  - draw: {<<: *behind, query: {buffer: results, offset: 16, kind: any_samples_passed_conservative}}
  - draw: {program: half, size: [8, 8], vertices: {count: 3}, query: {buffer: results, offset: 20}}
checks:
  - {buffer: results, equals: ["${3 * 8 * samples}", "${(5 * 4 + 5 * 8) * samples}", 1, 0, 1, 32]}
