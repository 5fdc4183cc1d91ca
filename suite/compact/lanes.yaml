# Covers: one invocation that keeps its object in each workgroup of 128, at the ends of
# each byte, word and pair of words that a ballot can have.
# Leaves out: which lane that invocation is in, which is free (SG-2).
version: 1
about: A single vote counts in whichever lane it is cast.
rules: [SG-3, MEM-4]
matrix:
  method: [invocation, subgroup_khr, subgroup_arb, workgroup_stable]
  voter: [0, 1, 7, 8, 15, 16, 31, 32, 63, 64, 127]
buffers:
  list: {length: 3, fill: 77}
  command: {data: [6, 0]}
programs:
  pack: {compute: ../glsl/pack_ids.comp, defines: {COMPACT_METHOD: COMPACT_BY_${method}, COMPACT_LAYOUT: local_size_x = 128}}
steps:
  - dispatch: {program: pack, groups: 2, uniforms: {objectCount: 256, period: 128, phase: ${voter}}, bind: {Instances: list, Command: command}}
checks:
  - {buffer: command, equals: [6, 2]}
  - {buffer: list, one_of: [[${voter}, ${voter + 128}, 77], [${voter + 128}, ${voter}, 77]]}
