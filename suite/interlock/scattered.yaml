# Covers: rectangles of many sizes that overlap in part, so that each pixel has its
# own set of layers, and quads that are partly helpers.
# Leaves out: outlines that cut through a pixel (blend-triangles).
version: 1
about: 80 random rectangles sign in order wherever they overlap.
rules: [IL-1, IL-2, RAS-2]
matrix:
  mode: [pixel, sample]
  order: [ordered, unordered]
  samples: [1, 4]
  seed: [1, 2]
buffers:
  corners: {length: 320, random: {seed: ${seed}, min: 0, max: 15}}
images:
  ledger: {format: r32ui, size: [16, 16], layers: ${samples}}
programs:
  sign:
    vertex: ../glsl/scattered.vert
    fragment: ../glsl/ledger.frag
    defines: {INTERLOCK_MODE: ${mode}_interlock_${order}, ORDERED: ${order == "ordered"}}
steps:
  - draw: {program: sign, size: [16, 16], samples: ${samples}, uniforms: {size: [16, 16]}, vertices: {count: 480}, bind: {Corners: corners, ledger: ledger}}
control: {defines: {INTERLOCK_NONE: 1}}
