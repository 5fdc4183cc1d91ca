version: 1
about: Weighted blended transparency, with the revealage in the alpha of the first target.
# The mistake: the average divides by the sum of weights, which is zero where nothing was drawn.
matrix:
  twin: [{name: sound, divisor: "max(total, 1e-5)"}, {name: mistaken, divisor: total}]
images:
  sums: {format: rgba16f, size: [64, 64], fill: [0, 0, 0, 1]}
  weights: {format: r16f, size: [64, 64]}
  color: {format: rgba8, size: [64, 64], fill: [0.2, 0.2, 0.2, 1]}
programs:
  accumulate:
    vertex: glsl/panes.vert
    fragment: |
      #version 450
      flat in vec4 tint;
      layout(location = 0) out vec4 sum;
      layout(location = 1) out vec4 weight;
      void main() {
          float w = tint.a * clamp(3e3 * pow(1.0 - gl_FragCoord.z, 3.0), 1e-2, 3e3);
          sum = vec4(tint.rgb * w, tint.a);
          weight = vec4(w);
      }
  composite:
    vertex: glsl/fullscreen.vert
    fragment: |
      #version 450
      uniform sampler2D sums, weights;
      out vec4 color;
      void main() {
          vec4 sum = texelFetch(sums, ivec2(gl_FragCoord.xy), 0);
          float total = texelFetch(weights, ivec2(gl_FragCoord.xy), 0).r;
          color = vec4(sum.rgb / ${twin.divisor}, 1.0 - sum.a);
      }
steps:
  - draw:
      program: accumulate
      color: [sums, weights]
      vertices: {count: 6, instances: 5}
      state: {blend: {src: one, dst: one, src_alpha: zero, dst_alpha: one_minus_src_alpha}}
  - draw: {program: composite, color: [color], vertices: {count: 3}, bind: {sums: sums, weights: weights}, state: {blend: [src_alpha, one_minus_src_alpha]}}
checks:
  - {image: color, pixel: [0, 0], equals: [0.2, 0.2, 0.2]}
