# Covers: occlusion queries under each way of dropping samples. Of 16 pixels, the shader's ways drop the left 8 whole,
# and the API's all. A partial mask lets a driver count the samples that are left, or all (SM-18).
# Leaves out: early tests, which may count samples that the shader then drops (SM-6).
version: 1
about: A query counts no fragment whose samples were all dropped.
rules: [SM-1, SM-18]
matrix:
  drop: # `pixels` keep some samples; each keeps one in `share`
    - {name: nothing, code: "", state: {}, pixels: 16, share: 1}
    - {name: discard, code: "if (left) discard;", state: {}, pixels: 8, share: 1}
    - {name: mask, code: "gl_SampleMask[0] = left ? 0 : -1;", state: {}, pixels: 8, share: 1}
    - {name: mask-past-samples, code: "gl_SampleMask[0] = left ? 0xFF00 : -1;", state: {}, pixels: 8, share: 1}
    - {name: partial-mask, code: "gl_SampleMask[0] = left ? 0 : 0x55;", state: {}, pixels: 8, share: 2}
    - {name: alpha, code: "color.a = float(!left);", state: {alpha_to_coverage: true}, pixels: 8, share: 1}
    - {name: depth, code: "gl_FragDepth = float(left);", state: {depth_test: less}, pixels: 8, share: 1}
    - {name: discard-after-test, code: "if (left) discard;", state: &tested {depth_test: less, depth_write: false}, pixels: 8, share: 1} # tempts an early test
    - {name: mask-after-test, code: "gl_SampleMask[0] = left ? 0 : -1;", state: *tested, pixels: 8, share: 1}
    - {name: alpha-after-test, code: "color.a = float(!left);", state: {<<: *tested, alpha_to_coverage: true}, pixels: 8, share: 1}
    - {name: api-mask, code: "", state: {sample_mask: 0}, pixels: 0, share: 1}
    - {name: coverage, code: "", state: {sample_coverage: 0}, pixels: 0, share: 1}
    - {name: color-mask, code: "", state: {color_mask: [0, 0, 0, 0]}, pixels: 16, share: 1}
    - {name: by-sample, code: "if (left || gl_SampleID < 0) discard;", state: {sample_shading: 1}, pixels: 8, share: 1}
  samples: [4, 8]
buffers:
  results: {length: 2, fill: 777}
images:
  color: {format: rgba8, size: [4, 4], samples: ${samples}}
  depth: {format: depth16, size: [4, 4], samples: ${samples}, fill: 1}
programs:
  paint:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      out vec4 color;

      void main() {
          bool left = int(gl_FragCoord.x) < 2;
          color = vec4(1.0);
          ${drop.code}
      }
steps:
  - draw: &counted {program: paint, color: color, depth: depth, vertices: {count: 3}, state: ${drop.state}, query: results}
  - clear: {image: depth, value: 1}
  - draw: {<<: *counted, query: {buffer: results, offset: 4, kind: any_samples_passed}}
checks:
  - {buffer: results, one_of: [["${drop.pixels * samples / drop.share}"], ["${drop.pixels * samples}"]]}
  - {buffer: results, at: 1, equals: "${min(drop.pixels, 1)}"}
