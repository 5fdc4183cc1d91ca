# Covers: a scissor box whose sides fall within quads, on a multisample target. A driver
# that tests it as four more edges must not test them at the sample points.
# Leaves out: viewports, which clip and do not scissor.
version: 1
about: The scissor test keeps or drops whole pixels, before any mask.
rules: [SM-1, SM-2]
matrix:
  box:
    - {name: pixel, x: 1, y: 2, width: 1, height: 1}
    - {name: block, x: 3, y: 1, width: 4, height: 5}
  mask: [0xFF, 0x6D]
  shading: [0, 1]
  samples: [4, 8]
images:
  color: {format: rgba8, size: [8, 8], samples: ${samples}}
  depth: {format: depth32f, size: [8, 8], samples: ${samples}, fill: 1}
  written: {format: rgba32ui, size: [8, 8]}
programs:
  gather: {compute: ../glsl/gather.comp}
  mask: {vertex: ../glsl/layers.vert, fragment: ../glsl/mask.frag}
steps:
  - draw:
      program: mask
      color: color
      depth: depth
      state: {depth_test: less, scissor: &box [${box.x}, ${box.y}, ${box.width}, ${box.height}], sample_shading: ${shading}}
      uniforms: {mask: ${mask}}
      vertices: {count: 3}
  - dispatch: {program: gather, groups: [2, 2], bind: {color: color, depth: depth, written: written}}
checks:
  - {image: written, region: *box, equals: [&kept ${mask & ((1 << samples) - 1)}, *kept]}
  - {image: written, region: [0, 0, ${box.x}, 8], equals: [0, 0]}
  - {image: written, region: [0, 0, 8, ${box.y}], equals: [0, 0]}
  - {image: written, region: [${box.x + box.width}, 0, 1, 8], equals: [0, 0]}
  - {image: written, region: [0, ${box.y + box.height}, 8, 1], equals: [0, 0]}
