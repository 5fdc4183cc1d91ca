# Covers: order along points, from a direct draw and from a counted one. Each point covers the
# whole target. See entry.glsl for how an entry reads.
# Leaves out: lines, whose pixels are partly free (RAS-9).
version: 1
about: 64 points reach every pixel one at a time, in order.
rules: [IL-1, IL-2, IL-4]
matrix:
  mode: [pixel, sample]
  call:
    - {name: direct, vertices: {count: 64}, indirect: }
    - {name: counted, vertices: , indirect: {commands: records, count: count, max: 3}}
buffers:
  records: {data: [[23, 1, 0, 0], [41, 1, 23, 0], [5, 1, 0, 0]]}
  count: {data: [2]}
images:
  ledger: {format: r32ui, size: [4, 4]}
programs:
  sign:
    vertex: |
      #version 450
      flat out uint layer;

      void main() {
          layer = uint(gl_VertexID + 1);
          gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
      }
    fragment: ../glsl/pixel_ledger.frag
    defines: {INTERLOCK_MODE: ${mode}_interlock_ordered}
steps:
  - draw: {program: sign, size: [4, 4], topology: points, vertices: ${call.vertices}, indirect: ${call.indirect}, state: {point_size: 4}, bind: {ledger: ledger}}
checks:
  - {image: ledger, equals: ${64 * 1000 + 64}}
control: {defines: {INTERLOCK_NONE: 1}}
