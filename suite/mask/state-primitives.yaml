# Covers: the state of points, lines and clipping, changing alone between two draws, in both directions.
# A point lies at (8, 8) and a line along y = 8.5. Under `adds` a draw adds 1 to pixel (8, 6) and under `skips`
# nothing, so the pair leaves 1. A driver that misses the change leaves 2 or 0.
# Leaves out: a draw with no clip distance enabled (clip-distances).
version: 1
about: Points and lines take the size and the clip planes that were set just before them.
rules: [RAS-3, RAS-6]
matrix:
  change:
    - {name: point-size, <<: &point {topology: points, vertices: 1, distance: 1.0}, adds: &big {blend: [one, one], clip_distances: [0], point_size: 8}, skips: &small {<<: *big, point_size: 2}}
    - {name: program-point-size, <<: *point, adds: {<<: *small, program_point_size: true}, skips: *small}
    - {name: clip-distances, <<: *point, distance: -1.0, adds: *big, skips: {<<: *big, clip_distances: [0, 1]}}
    - {name: line-width, topology: lines, vertices: 2, distance: 1.0, adds: {<<: *small, line_width: 9}, skips: *small}
images:
  forth: &target {format: r16f, size: [16, 16]}
  back: *target
programs:
  paint:
    defines: {"IS_${change.topology}": 1}
    vertex: |
      #version 450

      void main() {
      #ifdef IS_points
          gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
      #else
          gl_Position = vec4(gl_VertexID == 0 ? -0.8125 : 0.8125, 0.0625, 0.0, 1.0);
      #endif
          gl_ClipDistance[0] = 1.0;
          gl_ClipDistance[1] = ${change.distance};
          gl_PointSize = 8.0;
      }
    fragment: ../glsl/plain.frag
steps:
  - draw: &adds {program: paint, color: forth, topology: ${change.topology}, vertices: {count: ${change.vertices}}, state: ${change.adds}}
  - draw: &skips {<<: *adds, state: ${change.skips}}
  - draw: {<<: *skips, color: back}
  - draw: {<<: *adds, color: back}
checks:
  - {image: forth, pixel: [8, 6], equals: 1}
  - {image: back, pixel: [8, 6], equals: 1}
