# Covers: numbers of objects on and beside the sizes of subgroups and workgroups. Every
# other object stays, the last among them, so the kept numbers add up to a quarter of the square.
# Leaves out: long lists (large).
version: 1
about: A last subgroup or workgroup that is partly idle packs its share.
rules: [MEM-4, SG-3]
matrix:
  method: [invocation, subgroup_khr, subgroup_arb, workgroup, workgroup_stable]
  objects: [1, 2, 7, 8, 9, 31, 32, 33, 63, 64, 65, 127, 128, 129, 255, 256, 257, 1023, 1024, 1025]
buffers:
  list: {length: ${objects / 2 + 2}, fill: 77}
  command: {data: [6, 0, 8, 9]}
  digests: {length: 3}
programs:
  pack: {compute: ../glsl/pack_ids.comp, defines: {COMPACT_METHOD: COMPACT_BY_${method}, COMPACT_LAYOUT: local_size_x = 128}}
  digest: {compute: ../glsl/digest.comp}
steps:
  - dispatch:
      program: pack
      groups: ${(objects + 127) / 128}
      uniforms: {objectCount: ${objects}, phase: ${(objects - 1) % 2}}
      bind: &list {Instances: list, Command: command}
  - barrier: shader_storage
  - dispatch: {program: digest, groups: 1, bind: {<<: *list, Digests: digests}}
checks:
  - {buffer: command, equals: [6, ${(objects + 1) / 2}, 8, 9]}
  - {buffer: list, unordered: {count: command, count_at: 1}}
  - {buffer: digests, equals: [${(objects + 1) / 2}, ${objects * objects / 4}]}
