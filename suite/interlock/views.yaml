# Covers: a ledger that is one level, layer, face or slice of an image, or the bits of another format, while the
# draw renders to a level and a layer. The rest of the image must stay 0. See entry.glsl for how an entry reads.
# Leaves out: ranges of buffers (ranges).
version: 1
about: 64 layers reach the bound part of an image one at a time, in order.
rules: [IL-1, IL-2]
matrix:
  part:
    - {name: level, image: {format: r32ui, size: [16, 16], levels: 3}, view: {image: ledger, level: 2}, level: 2, layer: 0}
    - {name: layer, image: {format: r32ui, size: [4, 4], layers: 3}, view: {image: ledger, layer: 2}, level: 0, layer: 2}
    - {name: level-and-layer, image: {format: r32ui, size: [8, 8], layers: 3, levels: 2}, view: {image: ledger, level: 1, layer: 1}, level: 1, layer: 1}
    - {name: face, image: {format: r32ui, size: [4, 4], shape: cube}, view: {image: ledger, layer: 3}, level: 0, layer: 3}
    - {name: slice, image: {format: r32ui, size: [4, 4, 4]}, view: {image: ledger, layer: 2}, level: 0, layer: 2}
    - {name: format, image: {format: r32i, size: [4, 4]}, view: {image: ledger, format: r32ui}, level: 0, layer: 0}
  mode: [pixel, sample]
images:
  ledger: ${part.image}
  color: {format: r8, size: [8, 8], layers: 2, levels: 2}
programs:
  sign:
    vertex: ../glsl/layers.vert
    fragment: ../glsl/pixel_ledger.frag
    defines: {INTERLOCK_MODE: ${mode}_interlock_ordered}
steps:
  - draw: {program: sign, color: [{image: color, level: 1, layer: 1}], state: {color_mask: [0, 0, 0, 0]}, vertices: {count: ${3 * 64}}, bind: {ledger: ${part.view}}}
checks:
  - {image: ledger, level: ${part.level}, layer: ${part.layer}, equals: ${64 * 1000 + 64}}
control: {defines: {INTERLOCK_NONE: 1}}
