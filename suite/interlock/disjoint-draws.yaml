# Covers: draws that the API's mask confines to one sample each, and so to one
# invocation for each fragment, sharing one entry for each pixel.
# Leaves out: the sample modes, under which this would be a race.
version: 1
about: A pixel lock orders draws that touch different samples of a pixel.
rules: [IL-1, IL-2, IL-5]
matrix:
  order: [ordered, unordered]
  samples: [2, 4, 8, 16, 32]
images:
  ledger: {format: r32ui, size: [4, 4]}
programs:
  sign:
    vertex: ../glsl/layers.vert
    fragment: ../glsl/pixel_ledger.frag
    defines: {INTERLOCK_MODE: pixel_interlock_${order}, ORDERED: ${order == "ordered"}}
steps:
  - draw: &draw {program: sign, size: [4, 4], samples: ${samples}, bind: {ledger: ledger}, state: {sample_mask: 1}, vertices: {count: 96}}
  - draw: {<<: *draw, state: {sample_mask: ${1 << (samples - 1)}}, vertices: {first: 96, count: 48}}
  - draw: {<<: *draw, state: {sample_mask: ${1 << (samples / 2 - 1)}}, vertices: {first: 144, count: 48}}
checks: # an entry is 1000 * visits + the highest layer; see entry.glsl
  - {image: ledger, equals: ${64 * 1000 + 64}}
control: {defines: {INTERLOCK_NONE: 1}}
