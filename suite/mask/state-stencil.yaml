# Covers: the state that decides what is written to depth and stencil, changing alone between two draws, in both
# directions. Under `adds` a draw adds 1 to the stencil and under `skips` nothing, so the pair takes it from 4 to 5.
# With depth writes a draw's triangle hides its second copy; without them, both count.
# Leaves out: the state of the tests (state-tests).
version: 1
about: A draw writes depth and stencil as the state that was set just before it says.
rules: [RAS-6, SM-1]
matrix:
  change:
    - {name: pass, <<: &once {copies: 1, sum: 1}, adds: &count {stencil: {test: always, pass: incr}}, skips: {stencil: {test: always}}}
    - {name: fail, <<: *once, adds: {stencil: {test: never, fail: incr}}, skips: {stencil: {test: never}}}
    - name: depth-fail
      <<: *once
      adds: {depth_test: never, stencil: {test: always, depth_fail: incr}}
      skips: {depth_test: never, stencil: {test: always}}
    - {name: write-mask, <<: *once, adds: *count, skips: {stencil: {test: always, pass: incr, write_mask: 0}}}
    - name: back-pass
      <<: *once
      adds: {front_face: cw, stencil: {test: always, back: {test: always, pass: incr}}}
      skips: {front_face: cw, stencil: {test: always, back: {test: always, pass: keep}}}
    - name: depth-write # the second draw is the nearer, so it passes at least once
      copies: 2
      sum: ${2 + 1}
      adds: {<<: *count, depth_test: less, depth_write: false}
      skips: {<<: *count, depth_test: less}
  samples: [1, 4]
images:
  forth: &target {format: depth24_stencil8, size: [4, 4], samples: ${samples}, fill: [1, 4]}
  back: *target
programs:
  paint:
    vertex: |
      #version 450
      #include "../glsl/cover.glsl"

      void main() { gl_Position = coverTarget(gl_VertexID % 3, gl_VertexID < 3 ? 0.5 : 0.25); }
    fragment: ../glsl/plain.frag
steps:
  - draw: {program: paint, depth: forth, vertices: &far {count: 3, instances: ${change.copies}}, state: ${change.adds}}
  - draw: {program: paint, depth: forth, vertices: &near {<<: *far, first: 3}, state: ${change.skips}}
  - draw: {program: paint, depth: back, vertices: *far, state: ${change.skips}}
  - draw: {program: paint, depth: back, vertices: *near, state: ${change.adds}}
  - clear_framebuffer: {depth: forth, depth_value: 1}
  - clear_framebuffer: {depth: back, depth_value: 1}
checks:
  - {image: forth, equals: [1, ${4 + change.sum}]}
  - {image: back, equals: [1, ${4 + change.sum}]}
