version: 1
about: Leaves are cut out by alpha-to-coverage, with alpha sharpened to the width of a pixel.
# The mistake: the sharpening divides by fwidth, which is zero where the texture is flat at the cut-off.
matrix:
  twin: [{name: sound, width: "max(fwidth(alpha), 1e-4)"}, {name: mistaken, width: "fwidth(alpha)"}]
images:
  leaf: {format: r32f, size: [4, 4], filter: linear, wrap: clamp_to_edge, data: [0.5, 0.5, 0, 0, 0.5, 1, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0]}
  samples: {format: rgba8, size: [32, 32], samples: 4}
  depth: {format: depth32f, size: [32, 32], samples: 4, fill: 1}
  color: {format: rgba8, size: [32, 32]}
programs:
  main:
    vertex: glsl/panes.vert
    fragment: |
      #version 450
      uniform sampler2D leaf;
      in vec2 uv;
      flat in vec4 tint;
      out vec4 color;
      void main() {
          float alpha = texture(leaf, uv).r;
          color = vec4(0.3 * tint.r, 0.4 + 0.4 * uv.y, 0.1, (alpha - 0.5) / ${twin.width} + 0.5);
      }
steps:
  - draw: {program: main, color: [samples], depth: depth, bind: {leaf: leaf}, vertices: {count: 6, instances: 5}, state: {depth_test: less, alpha_to_coverage: true}}
  - resolve: {from: samples, to: color}
