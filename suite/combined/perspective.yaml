# Covers: the rasterization that the 3D scene rests on. A rectangle recedes from w = 1 on
# the left to w = 3 on the right, whole or cut in the middle by the near or the far plane.
# Leaves out: the inputs of a clipped triangle, which need only lie between its corners' (RAS-3).
version: 1
about: Inputs are perspective-correct, depth is linear, and nothing outside the clip volume is drawn.
rules: [RAS-3, RAS-4]
matrix:
  cut:
    # At pixel 2 of 8, a share s = 5/16 of the way, the input is s / (3 - 2s) = 5/38, and the depth 1/4 + s/2.
    - {name: none, z: [-0.5, 0.5], left: [1, 0.131579, 0.40625], right: 1}
    - {name: far, z: [0, 2], left: [1], right: 0}
    - {name: near, z: [-2, 0], left: [0], right: 1}
images:
  seen: {format: rgba32f, size: [8, 4]}
programs:
  slope:
    vertex: |
      #version 450
      #include "../glsl/rectangle.glsl"
      uniform vec2 z;
      out float across;

      void main() {
          vec2 corner = rectangleCorner(gl_VertexID, vec4(0.0, 0.0, 1.0, 1.0), vec2(1.0));
          across = corner.x * 0.5 + 0.5;
          gl_Position = vec4(corner, mix(z.x, z.y, across), 1.0) * (1.0 + 2.0 * across);
      }
    fragment: |
      #version 450
      in float across;
      out vec4 seen;

      void main() { seen = ${cut == "none"} ? vec4(1.0, across, gl_FragCoord.z, 0.0) : vec4(across > -0.001 && across < 1.001); }
steps:
  - draw: {program: slope, color: seen, uniforms: {z: ${cut.z}}, vertices: {count: 6}}
checks:
  - {image: seen, region: [2, 0, 1, 4], equals: ${cut.left}, tolerance: 0.0001}
  - {image: seen, region: [4, 0, 4, 4], equals: ${cut.right}}
