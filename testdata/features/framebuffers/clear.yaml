# fails on: zink
# Zink clears a stencil that has a write mask to 0, and not to the value (17.4.3).
version: 1
about: A clear obeys the scissor, the write masks and rasterizer discard, and no other state.
matrix:
  samples: [1, 4]
  format: [depth24_stencil8, depth32f_stencil8]
images:
  a: {format: rgba8, size: [4, 4], samples: ${samples}, fill: [0.2, 0.2, 0.2, 0.2]}
  b: {format: rg16i, size: [4, 4], samples: ${samples}, fill: [1, 2]}
  c: {format: r32f, size: [4, 4], samples: ${samples}, fill: 7}
  depth: {format: ${format}, size: [4, 4], samples: ${samples}, fill: [1, 0x0F]}
steps:
  - clear_framebuffer:
      color: [a, none, b, c]
      depth: depth
      color_values: [[2, -1, 0.6, 1], none, [-300, 300, 0, 0], none]
      depth_value: 0
      stencil_value: 0xA5
      state:
        scissor: [1, 0, 9, 4]
        stencil: {test: never, write_mask: 0x3C}
        outputs: [{color_mask: [true, true, true, false]}, {}, {color_mask: [true, false, true, true]}, {}]
  - clear_framebuffer: {depth: depth, depth_value: 0.5, state: {depth_write: false}}
  - clear_framebuffer: {color: c, color_value: [0, 0, 0, 0], state: {rasterizer_discard: true}}
checks:
  - {image: a, region: [0, 0, 1, 4], equals: [0.2, 0.2, 0.2, 0.2]}
  - {image: a, region: [1, 0, 3, 4], equals: [1, 0, 0.6, 0.2]}
  - {image: b, region: [1, 0, 3, 4], equals: [-300, 2]}
  - {image: c, equals: 7}
  - {image: depth, region: [0, 0, 1, 4], equals: [1, 0x0F]}
  - {image: depth, region: [1, 0, 3, 4], equals: [0, 0x27]} # 0x0F &^ 0x3C | 0xA5 & 0x3C
