# Covers: numbers of objects on and beside the sizes of subgroups and workgroups, counts past
# 16 bits, a million objects, and more workgroups than one dimension need hold. Every other
# object stays, the last among them, which gives the sums of the kept numbers a closed form.
# Leaves out: the million for the methods that differ only within a workgroup.
version: 1
about: A partly idle subgroup or workgroup packs its share, and contention loses no update.
rules: [MEM-4, SG-3]
matrix:
  method:
    - {name: invocation, most: 1048577}
    - {name: subgroup_khr, most: 131073}
    - {name: subgroup_arb, most: 131073}
    - {name: workgroup, most: 1048577}
    - {name: workgroup_stable, most: 4097}
  objects: [1, 2, 7, 8, 9, 31, 32, 33, 63, 64, 65, 127, 128, 129, 255, 256, 257, 1023, 1024, 1025, 4097, 65601, 131073, 1048577]
  group:
    - {name: 128, groups: ${(objects + 127) / 128}}
    - {name: 1, groups: [${(objects + 1) / 2}, 2]}
when: ${objects <= method.most && (group == 128 || objects == 65601 && method == "invocation")}
buffers:
  list: {length: ${objects / 2 + 2}, fill: 77}
  command: {data: [6, 0, 8, 9]}
  digests: {length: 3}
programs:
  pack: {compute: ../glsl/pack_ids.comp, defines: {COMPACT_METHOD: COMPACT_BY_${method.name}, COMPACT_LAYOUT: "local_size_x = ${group.name}"}}
  digest: {compute: ../glsl/digest.comp}
steps:
  - dispatch:
      program: pack
      groups: ${group.groups}
      uniforms: {objectCount: ${objects}, phase: ${(objects - 1) % 2}}
      bind: &list {Instances: list, Command: command}
  - barrier: shader_storage
  - dispatch: {program: digest, groups: ${min(objects / 256 + 1, 16)}, bind: {<<: *list, Digests: digests}}
checks:
  - {buffer: command, equals: [6, &kept ${(objects + 1) / 2}, 8, 9]}
  - {buffer: list, unordered: {count: command, count_at: 1}}
  # Of n objects, n - 1, n - 3 and so on are kept. They add up to n^2 / 4, rounded down, and their squares to (n - 1)n(n + 1) / 6.
  - {buffer: digests, equals: [*kept, ${objects * objects / 4 % (1 << 32)}, ${(objects - 1) * objects * (objects + 1) / 6 % (1 << 32)}]}
