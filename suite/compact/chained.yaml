# Covers: a count that sizes the next dispatch. The first pass counts its workgroups
# into an indirect dispatch, and the second adds up the list, a workgroup for each entry.
# Leaves out: more than one dimension.
version: 1
about: An indirect dispatch runs as many workgroups as a compaction counted.
rules: [MEM-1, MEM-4]
matrix:
  method: [invocation, subgroup_khr, subgroup_arb, workgroup]
  objects: [0, 1, 200]
buffers:
  list: {length: 200}
  command: {data: [9, 0, 1, 1]}
  sums: {length: 2}
programs:
  pack: {compute: ../glsl/pack_ids.comp, defines: {COMPACT_METHOD: COMPACT_BY_${method}, COMPACT_LAYOUT: local_size_x = 64}}
  add:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) readonly buffer List { uint list[]; };
      layout(std430) buffer Sums { uint numbers, sizes; };

      void main() {
          atomicAdd(numbers, list[gl_WorkGroupID.x]);
          atomicAdd(sizes, gl_NumWorkGroups.x);
      }
steps:
  - dispatch: {program: pack, groups: 4, uniforms: {objectCount: ${objects}}, bind: {Instances: list, Command: command}}
  - barrier: [command, shader_storage]
  - dispatch: {program: add, indirect: {buffer: command, offset: 4}, bind: {List: list, Sums: sums}}
checks:
  - {buffer: list, unordered: {count: command, count_at: 1}}
  # The n even numbers below `objects` add up to n * (n - 1). Each of n workgroups adds n to the second sum.
  - {buffer: sums, equals: [${(objects + 1) / 2 * ((objects - 1) / 2)}, ${(objects + 1) / 2 * ((objects + 1) / 2)}]}
