# Covers: counts past 16 bits, a million objects, and more workgroups than one dimension
# need hold. The even numbers stay, and their sums are checked in place of the list.
# Leaves out: the million for the methods that differ only within a workgroup.
version: 1
about: No update of the counter is lost under heavy contention.
rules: [MEM-4]
matrix:
  method: [invocation, subgroup_khr, subgroup_arb, workgroup, workgroup_stable]
  objects:
    - {name: 4097, kept: 2049, layout: 256, groups: [17]}
    - {name: 131073, kept: 65537, layout: 256, groups: [513]}
    - {name: 65601, kept: 32801, layout: 1, groups: [32801, 2]}
    - {name: 1048577, kept: 524289, layout: 256, groups: [4097]}
when: ${objects < 10000 || objects.layout == 1 && method == "invocation" || objects == 131073 && method != "workgroup_stable" || objects > 1000000 && (method == "invocation" || method == "workgroup")}
buffers:
  list: {length: ${objects.kept + 1}}
  command: {data: [6, 0]}
  digests: {length: 3}
programs:
  pack: {compute: ../glsl/pack_ids.comp, defines: {COMPACT_METHOD: COMPACT_BY_${method}, COMPACT_LAYOUT: "local_size_x = ${objects.layout}"}}
  digest: {compute: ../glsl/digest.comp}
steps:
  - dispatch: {program: pack, groups: ${objects.groups}, uniforms: {objectCount: ${objects.name}}, bind: &list {Instances: list, Command: command}}
  - barrier: shader_storage
  - dispatch: {program: digest, groups: 16, bind: {<<: *list, Digests: digests}}
checks:
  - {buffer: list, ignore: true}
  - {buffer: command, equals: [6, ${objects.kept}]}
  - buffer: digests
    equals:
      - ${objects.kept}
      - ${objects.kept * (objects.kept - 1) % (1 << 32)}
      - ${2 * (objects.kept - 1) * objects.kept * (2 * objects.kept - 1) / 3 % (1 << 32)}
