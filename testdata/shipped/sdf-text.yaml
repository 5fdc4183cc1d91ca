version: 1
about: A glyph from a distance field, with edges that fwidth keeps one pixel wide.
# The mistake: where the field is flat, the two edges of smoothstep are equal.
matrix:
  twin: [{name: sound, width: "max(fwidth(d), 1e-3)"}, {name: mistaken, width: "fwidth(d)"}]
images:
  glyph:
    format: r8
    size: [6, 6]
    filter: linear
    wrap: clamp_to_edge
    data: [[0, 0, 0, 0, 0, 0], [0, 0.8, 0.8, 0.8, 0.6, 0], [0, 0.8, 0.4, 0.2, 0.2, 0], [0, 0.8, 0.2, 0, 0, 0], [0, 0.6, 0.2, 0, 0, 0], [0, 0, 0, 0, 0, 0]]
  color: {format: rgba8, size: [64, 64], fill: [0.2, 0.2, 0.2, 1]}
programs:
  main:
    vertex: glsl/panes.vert
    fragment: |
      #version 450
      uniform sampler2D glyph;
      in vec2 uv;
      flat in vec4 tint;
      out vec4 color;
      void main() {
          float d = texture(glyph, uv).r, width = ${twin.width};
          color = vec4(tint.rgb, smoothstep(0.5 - width, 0.5 + width, d));
      }
steps:
  - draw: {program: main, color: [color], bind: {glyph: glyph}, vertices: {count: 6, instances: 2}, state: {blend: [src_alpha, one_minus_src_alpha]}}
