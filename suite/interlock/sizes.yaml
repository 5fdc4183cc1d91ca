# Covers: targets from one pixel up, on and beside the sizes of quads and tiles.
# Leaves out: large targets, on which whole layers are too far apart to race (stacks).
version: 1
about: The lock holds on every pixel of a target of any shape.
rules: [IL-1, IL-2]
matrix:
  size: [[1, 1], [2, 2], [3, 1], [1, 7], [9, 5], [16, 16], [17, 17], [65, 3], [3, 65], [33, 31]]
  order: [ordered, unordered]
images:
  ledger: {format: r32ui, size: ${size}}
programs:
  sign:
    vertex: ../glsl/layers.vert
    fragment: ../glsl/pixel_ledger.frag
    defines: {INTERLOCK_MODE: pixel_interlock_${order}, ORDERED: ${order == "ordered"}}
steps:
  - draw: {program: sign, size: ${size}, vertices: {count: 144}, bind: {ledger: ledger}}
checks:
  - {image: ledger, equals: 48048}
control: {defines: {INTERLOCK_NONE: 1}}
