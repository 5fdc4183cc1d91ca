# Covers: one list and one counter used for four frames, which keep 200, 40, none and
# 100 of 400 objects, with the counter reset in each of three ways.
# Leaves out: drawing from the list (combined/frames).
version: 1
about: Each frame's list starts afresh.
rules: [MEM-3, MEM-4]
matrix:
  method: [invocation, subgroup_khr, subgroup_arb, workgroup]
  reset:
    - {name: clear, steps: [{barrier: buffer_update}, {clear: {buffer: command, value: [6, 0]}}]}
    - {name: copy, steps: [{barrier: buffer_update}, {copy: {from: fresh, to: command}}]}
    - {name: dispatch, steps: [{barrier: shader_storage}, {dispatch: {program: reset, groups: 1, uniforms: {first: 1}, bind: {Counters: command}}}]}
buffers:
  list: {length: 400}
  command: {data: [6, 123]}
  fresh: {data: [6, 0]}
  digests: {length: 12}
programs:
  pack: {compute: ../glsl/pack_ids.comp, defines: {COMPACT_METHOD: COMPACT_BY_${method}, COMPACT_LAYOUT: local_size_x = 64}}
  digest: {compute: ../glsl/digest.comp}
  reset:
    compute: |
      #include "compact/reset.comp"
steps:
  - &reset [${reset.steps}, {barrier: shader_storage}]
  - dispatch: &pack {program: pack, groups: 7, bind: {Instances: list, Command: command}, uniforms: {objectCount: 400, period: 2}}
  - barrier: shader_storage
  - dispatch: &digest {program: digest, groups: 1, bind: {Instances: list, Command: command, Digests: digests}}
  - *reset
  - dispatch: {<<: *pack, uniforms: {objectCount: 400, period: 10}}
  - barrier: shader_storage
  - dispatch: {<<: *digest, uniforms: {row: 1}}
  - *reset
  - dispatch: {<<: *pack, uniforms: {objectCount: 0}}
  - barrier: shader_storage
  - dispatch: {<<: *digest, uniforms: {row: 2}}
  - *reset
  - dispatch: {<<: *pack, uniforms: {objectCount: 400, period: 4}}
  - barrier: shader_storage
  - dispatch: {<<: *digest, uniforms: {row: 3}}
checks:
  - {buffer: list, ignore: true}
  # A frame keeps n multiples of p, from 0 on: n = 200 and p = 2, then 40 and 10, then none, then 100 and 4.
  # Its row is n, the sum p * n(n - 1) / 2, and the sum of squares p^2 * n(n - 1)(2n - 1) / 6.
  - {buffer: digests, equals: [200, 39800, 10586800,  40, 7800, 2054000,  0, 0, 0,  100, 19800, 5253600]}
