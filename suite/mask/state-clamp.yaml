# Covers: the limits of the depth clamp, when clip control and the depth range change together and leave the
# viewport's scale and offset as they were. A driver that compares only those two misses the change.
# Leaves out: each of the states changing alone (state-tests).
version: 1
about: The depth clamp follows the depth range, although the viewport transformation stays the same.
rules: [RAS-3, RAS-6]
matrix:
  to: # Both map a z of -0.5 to 0.5 * -0.5 + 0.5 = 0.25. Only the upper half's clamp moves that.
    - name: upper-half
      before: &whole {depth_test: always, depth_clamp: true}
      after: &upper-half {depth_test: always, depth_clamp: true, clip_depth: zero_to_one, depth_range: [0.5, 1]}
      depth: 0.5
    - {name: whole-range, before: *upper-half, after: *whole, depth: 0.25}
images:
  depth: {format: depth32f, size: [4, 4], fill: 1}
programs:
  cover:
    vertex: |
      #version 450
      #include "../glsl/cover.glsl"

      void main() { gl_Position = vec4(coverTarget(gl_VertexID, 0.0).xy, -0.5, 1.0); }
    fragment: |
      #version 450
      void main() {}
steps:
  # The first draw has a third transformation, so that nothing is left over from an earlier case.
  - draw: &draw {program: cover, depth: depth, vertices: {count: 3}, state: {depth_test: always, depth_range: [0, 0.125]}}
  - draw: {<<: *draw, state: "${to.before}"}
  - draw: {<<: *draw, state: "${to.after}"}
checks:
  - {image: depth, equals: "${to.depth}"}
