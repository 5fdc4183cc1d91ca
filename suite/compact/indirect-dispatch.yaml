# Covers: indirect dispatches at an offset among decoys, with a count of 0, and between direct ones, whose sizes a
# driver passes to the shader in another way. Each workgroup counts itself and adds gl_NumWorkGroups, read as a decimal number.
# Leaves out: counts that a shader wrote (chained).
version: 1
about: An indirect dispatch runs and reports the workgroups that its buffer names.
rules: [MEM-3]
matrix:
  groups:
    - {name: 2x3x4, x: 2, y: 3, z: 4}
    - {name: no-x, x: 0, y: 1, z: 1}
    - {name: no-z, x: 2, y: 2, z: 0}
  offset: [4, 260]
buffers:
  sizes: {length: 72, fill: 5}
  totals: {length: 2}
programs:
  count:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer Totals { uint groups, sum; };

      void main() {
          atomicAdd(groups, 1u);
          atomicAdd(sum, 100u * gl_NumWorkGroups.x + 10u * gl_NumWorkGroups.y + gl_NumWorkGroups.z);
      }
steps:
  - upload: {buffer: sizes, offset: ${offset}, data: [${groups.x}, ${groups.y}, ${groups.z}]}
  - dispatch: &direct {program: count, groups: [1, 1, 1], bind: {Totals: totals}}
  - dispatch: {program: count, indirect: {buffer: sizes, offset: ${offset}}, bind: {Totals: totals}}
  - dispatch: *direct
checks: # each of the two direct dispatches adds 1 workgroup and 111
  - {buffer: totals, equals: "${2 + groups.x * groups.y * groups.z}"}
  - {buffer: totals, at: 1, equals: "${2 * 111 + groups.x * groups.y * groups.z * (100 * groups.x + 10 * groups.y + groups.z)}"}
