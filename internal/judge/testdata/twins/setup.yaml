version: 1
about: Mistakes in what a dispatch is given, and in the text of its shader.
matrix:
  twin:
    - {name: sound as it is, groups: 65535, target: other, early: "#extension GL_ARB_shader_image_size : enable", late: ""}
    - {name: IC-11 too many workgroups, groups: 65536, target: other, early: "", late: ""}
    - {name: MEM-11 one buffer twice, groups: 1, target: data, early: "", late: ""}
    - {name: LANG-1 late directive, groups: 1, target: other, early: "", late: "#extension GL_ARB_shader_image_size : enable"}
buffers:
  command: {data: [1, "${twin.groups}", 1]}
  data: {data: [3]}
  other: {length: 1}
programs:
  main:
    compute: |
      #version 450
      ${twin.early}
      layout(local_size_x = 1) in;
      ${twin.late}
      layout(std430) restrict readonly buffer From { uint source; };
      layout(std430) restrict writeonly buffer To { uint target; };
      void main() { if (gl_WorkGroupID.y == 0u) target = source + 1u; }
steps:
  - dispatch: {program: main, indirect: {buffer: command}, bind: {From: data, To: "${twin.target}"}}
