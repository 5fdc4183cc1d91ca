# Covers: glClear of a multisample target after a draw, under the same state. Drivers often clear by drawing, and
# must then set the state aside. The clear writes red 1, green 1, depth 0 and stencil 0xFF over 0, 0, 1 and 0.
# Leaves out: clears of one texture or buffer, which no state affects.
version: 1
about: A clear obeys the scissor and the write masks, and reaches every sample whatever else is set.
rules: [SM-1, TR-7]
matrix:
  state:
    - {name: sample-mask, keys: {sample_mask: 1}, <<: &cleared {color: [1, 1], depth: [0, 0xFF]}}
    - {name: coverage, keys: {sample_coverage: 0}, <<: *cleared}
    - {name: alpha-to-coverage, keys: {alpha_to_coverage: true}, <<: *cleared}
    - {name: multisample-off, keys: {multisample: false}, <<: *cleared}
    - {name: tests, keys: {depth_test: never, stencil: {test: never}, cull: front_and_back, blend: [zero, one]}, <<: *cleared}
    - {name: viewport, keys: {viewport: [0, 0, 1, 1], depth_range: [0.5, 1]}, <<: *cleared}
    - {name: scissor-around, keys: {scissor: [1, 1, 3, 2]}, <<: *cleared}
    - {name: scissor-beside, keys: {scissor: [0, 0, 2, 4]}, color: [0, 0], depth: [1, 0]}
    - {name: color-mask, keys: {color_mask: [0, 1, 1, 1]}, <<: *cleared, color: [0, 1]}
    - {name: color-and-sample-mask, keys: {color_mask: [0, 1, 1, 1], sample_mask: 1}, <<: *cleared, color: [0, 1]}
    - {name: depth-mask, keys: {depth_write: false}, <<: *cleared, depth: [1, 0xFF]}
    - {name: stencil-mask, keys: {stencil: {test: always, write_mask: 0x3C}}, <<: *cleared, depth: [0, 0x3C]}
    - {name: rasterizer-discard, keys: {rasterizer_discard: true}, color: [0, 0], depth: [1, 0]}
images:
  color: {format: rgba8, size: [4, 4], samples: 4}
  depth: {format: depth24_stencil8, size: [4, 4], samples: 4, fill: [1, 0]}
programs:
  paint: {vertex: ../glsl/layers.vert, fragment: ../glsl/plain.frag}
steps:
  - draw: {program: paint, color: color, depth: depth, uniforms: {tint: [0, 0, 0, 0]}, vertices: {count: 3}, state: ${state.keys}}
  - clear_framebuffer: {color: color, depth: depth, color_value: [1, 1, 0, 0], depth_value: 0, stencil_value: 0xFF, state: ${state.keys}}
checks:
  - {image: color, pixel: [2, 2], equals: ${state.color}}
  - {image: depth, pixel: [2, 2], equals: ${state.depth}}
