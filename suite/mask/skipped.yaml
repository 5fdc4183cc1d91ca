# Covers: each multisample operation, set to drop everything, on a single-sample target
# and on a multisample one with multisampling off.
# Leaves out: a verdict on the shader's mask in the second case, where the text is ambiguous.
version: 1
about: Without multisampling, masks and alpha steps do nothing.
rules: [SM-4, SM-5]
matrix:
  target:
    - {name: single-sample, samples: 1, multisample: true}
    - {name: single-sample-off, samples: 1, multisample: false}
    - {name: 4-off, samples: 4, multisample: false}
    - {name: 8-off, samples: 8, multisample: false}
  operation: # `surely` is 0 only for the shader's mask on a multisample target, where the samples may stay black
    - {name: shader-mask, shader: 0, api: off, coverage: off, surely: ${1 / target.samples}}
    - {name: shader-mask-high, shader: 0xFFFFFF00, api: off, coverage: off, surely: ${1 / target.samples}}
    - {name: api-mask, shader: 0xFF, api: 0, coverage: off, surely: 1}
    - {name: sample-coverage, shader: 0xFF, api: off, coverage: 0, surely: 1}
    - {name: alpha-to-coverage, shader: 0xFF, api: off, coverage: off, surely: 1}
    - {name: alpha-to-one, shader: 0xFF, api: off, coverage: off, surely: 1}
images:
  color: {format: rgba8, size: [4, 4], samples: ${target.samples}}
programs:
  mask: {vertex: ../glsl/layers.vert, fragment: ../glsl/mask.frag}
steps:
  - draw:
      program: mask
      color: color
      state:
        multisample: ${target.multisample}
        sample_mask: ${operation.api}
        sample_coverage: ${operation.coverage}
        alpha_to_coverage: ${operation == "alpha-to-coverage"}
        alpha_to_one: ${operation == "alpha-to-one"}
      uniforms: {mask: ${operation.shader}, tint: [0, 1, 0, 0]}
      vertices: {count: 3}
checks:
  - {image: color, one_of: [[0, 1, 0, 0], [0, ${operation.surely}, 0, 0]]}
