version: 1
about: An index into samplers may differ between workgroups, but not within one.
matrix:
  twin:
    - {name: sound workgroup, index: gl_WorkGroupID.x, size: 1}
    - {name: sound wide workgroup, index: gl_WorkGroupID.x, size: 6}
    - {name: VAL-6 invocation, index: gl_LocalInvocationIndex, size: 6}
images:
  first: {format: r32ui, size: [1, 1], fill: 1}
  second: {format: r32ui, size: [1, 1], fill: 2}
buffers:
  total: {length: 1}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = ${twin.size}) in;
      uniform usampler2D maps[2];
      buffer Total { uint total; };
      void main() { atomicAdd(total, texelFetch(maps[${twin.index} % 2u], ivec2(0), 0).r); }
steps:
  - dispatch: {program: main, groups: [8, 1, 1], bind: {"maps[0]": first, "maps[1]": second, Total: total}}
