# Covers: state that changes what a shader sees or how its colour is stored, changing alone between two draws,
# in both directions. The later draw decides the pixel. Drivers often compile such state into the shader.
# Leaves out: state that rejects fragments (state-tests).
version: 1
about: A draw's inputs and its encoding follow the state that was set just before it.
rules: [RAS-5, RAS-6]
matrix:
  change: # `usual` is the red of pixel (0, 0) under the default state
    - {name: provoking-vertex, key: provoking_vertex, value: first, topology: triangles, red: float(corner) / 2.0, usual: 1, changed: 0}
    - {name: front-face, key: front_face, value: cw, topology: triangles, red: float(gl_FrontFacing), usual: 1, changed: 0}
    - {name: point-origin, key: point_coord_origin, value: lower_left, topology: points, red: "step(0.5, gl_PointCoord.y)", usual: 1, changed: 0}
    - {name: srgb, key: srgb, value: true, topology: triangles, red: "0.2", usual: 0.2, changed: 0.4845} # 1.055 * 0.2^(1/2.4) - 0.055
images:
  forth: &target {format: srgb8_alpha8, size: [4, 4], fill: 0.8}
  back: *target
programs:
  paint:
    defines: {"IS_${change.topology}": 1}
    vertex: |
      #version 450
      #include "../glsl/cover.glsl"
      flat out int corner;

      void main() {
          corner = gl_VertexID;
      #ifdef IS_points
          gl_Position = vec4(-0.5, -0.5, 0.0, 1.0); // pixels (0, 0) to (1, 1)
      #else
          gl_Position = coverTarget(corner, 0.5);
      #endif
      }
    fragment: |
      #version 450
      flat in int corner;
      out vec4 color;

      void main() { color = vec4(${change.red}, 0.0, 0.0, 1.0); }
steps:
  - draw: &usual {program: paint, color: forth, topology: ${change.topology}, vertices: {count: 3}, state: {point_size: 2}}
  - draw: &changed {<<: *usual, state: {point_size: 2, "${change.key}": ${change.value}}}
  - draw: {<<: *changed, color: back}
  - draw: {<<: *usual, color: back}
checks:
  - {image: forth, pixel: [0, 0], equals: ${change.changed}, tolerance: 0.005}
  - {image: back, pixel: [0, 0], equals: ${change.usual}, tolerance: 0.005}
