# Covers: numbers of objects on and beside the sizes of subgroups and workgroups, counts past
# 16 bits, a million objects, and more workgroups than one dimension need hold. Every other
# object stays, the last among them, so the kept numbers add up to a quarter of the square.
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
  list:
    - name: short
      buffer: {length: ${objects / 2 + 2}, fill: 77}
      tail: [8, 9]
      layout: 128
      groups: ${(objects + 127) / 128}
      uniforms: {objectCount: ${objects}, phase: ${(objects - 1) % 2}}
      digesters: 1
      check: {buffer: list, unordered: {count: command, count_at: 1}}
    - &long # its sums are checked in place of the list
      name: long
      buffer: {length: ${objects / 2 + 2}}
      tail: []
      layout: 256
      groups: ${(objects + 255) / 256}
      uniforms: {objectCount: ${objects}}
      digesters: 16
      check:
        - {buffer: list, ignore: true}
        - {buffer: digests, at: 2, equals: ${(objects - 1) * objects * (objects + 1) / 6 % (1 << 32)}}
    - {<<: *long, name: by-ones, layout: 1, groups: [${(objects + 1) / 2}, 2]}
when: ${objects <= method.most && (list == "short") == (objects < 4097) && (list == "by-ones") == (objects == 65601) && (list != "by-ones" || method == "invocation")}
buffers:
  list: ${list.buffer}
  command: {data: [6, 0, ${list.tail}]}
  digests: {length: 3}
programs:
  pack: {compute: ../glsl/pack_ids.comp, defines: {COMPACT_METHOD: COMPACT_BY_${method.name}, COMPACT_LAYOUT: "local_size_x = ${list.layout}"}}
  digest: {compute: ../glsl/digest.comp}
steps:
  - dispatch: {program: pack, groups: ${list.groups}, uniforms: ${list.uniforms}, bind: &list {Instances: list, Command: command}}
  - barrier: shader_storage
  - dispatch: {program: digest, groups: ${list.digesters}, bind: {<<: *list, Digests: digests}}
checks:
  - {buffer: command, equals: [6, ${(objects + 1) / 2}, ${list.tail}]}
  - {buffer: digests, equals: [${(objects + 1) / 2}, ${objects * objects / 4 % (1 << 32)}]}
  - ${list.check}
