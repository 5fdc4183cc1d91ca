# Covers: mutual exclusion in both unordered modes, at every sample count.
# Leaves out: order, which these modes leave free.
version: 1
about: No update is lost when 100 layers take the lock in any order.
rules: [IL-1, IL-3]
matrix:
  mode: [pixel, sample]
  samples: [1, 2, 4, 8, 16, 32]
images:
  ledger: {format: r32ui, size: [4, 4], layers: ${samples}}
programs:
  sign:
    vertex: ../glsl/layers.vert
    fragment: ../glsl/ledger.frag
    defines: {INTERLOCK_MODE: ${mode}_interlock_unordered, ORDERED: false}
steps:
  - draw: {program: sign, size: [4, 4], samples: ${samples}, vertices: {count: 300}, bind: {ledger: ledger}}
checks:
  - {image: ledger, equals: 100100}
control: {defines: {INTERLOCK_NONE: 1}}
