# Covers: where the members of a block lie (7.6.2.2). Each word of the buffer holds its own index, so a load tells
# where it came from; a storage block then stores -1 there. `one` is a uniform, so an index made of it is not constant.
# Leaves out: the shared and packed layouts, which are the driver's own, and doubles.
version: 1
about: Loads and stores find a member at the offset that its layout gives.
rules: [MEM-3]
matrix:
  member: # the index of the word under each layout
    - {name: after-vec3, members: "vec3 a; float b;", place: b, std140: 3, std430: 3}
    - {name: vec3-after-float, members: "float a; vec3 b;", place: b.y, std140: "${4 + 1}", std430: "${4 + 1}"}
    - {name: float-array, members: "float a; float b[3];", place: "b[one + 1]", std140: "${4 + 2 * 4}", std430: "${1 + 2}"}
    - {name: vec2-array, members: "vec2 a[3];", place: "a[one + 1].y", std140: "${2 * 4 + 1}", std430: "${2 * 2 + 1}"}
    - {name: vec3-array, members: "vec3 a[3];", place: "a[one + 1].z", std140: "${2 * 4 + 2}", std430: "${2 * 4 + 2}"}
    - {name: array-of-arrays, members: "float a[2][3];", place: "a[one][one + 1]", std140: "${(3 + 2) * 4}", std430: "${3 + 2}"}
    - {name: component, members: "vec4 a, b;", place: "b[one + 1]", std140: "${4 + 2}", std430: "${4 + 2}"}
    - {name: mat2, members: "mat2 a;", place: "a[one].x", std140: 4, std430: 2}
    - {name: mat3, members: "mat3 a;", place: "a[one + 1].y", std140: "${2 * 4 + 1}", std430: "${2 * 4 + 1}"}
    - {name: row-major, members: "layout(row_major) mat4 a;", place: "a[one].z", std140: "${2 * 4 + 1}", std430: "${2 * 4 + 1}"}
    - {name: row-major-2x3, members: "layout(row_major) mat2x3 a[2];", place: "a[one][0].z", std140: "${(3 + 2) * 4}", std430: "${(3 + 2) * 2}"}
    - {name: row-major-struct, members: "layout(row_major) Basis a;", place: "a.axes[one].z", std140: "${4 + 2 * 4 + 1}", std430: "${4 + 2 * 4 + 1}"}
    - {name: after-struct, members: "Pair a; float b;", place: b, std140: 4, std430: 2} # std140 pads a struct to 4 words
    - {name: nested-structs, members: "Nest a[2];", place: "a[one].pairs[one].y", std140: "${12 + 4 + 4 + 1}", std430: "${5 + 1 + 2 + 1}"}
    - {name: offset, members: "float a; layout(offset = 40) float b; float c;", place: c, std140: 11, std430: 11} # (40 + 4) / 4
    - {name: align, members: "float a; layout(align = 32) float b;", place: b, std140: 8, std430: 8} # 32 / 4
  block:
    - {name: uniform, storage: uniform, layout: std140, word: "${member.std140}", left: "${member.std140}"}
    - {name: std140, storage: buffer, layout: std140, word: "${member.std140}", left: -1}
    - {name: std430, storage: buffer, layout: std430, word: "${member.std430}", left: -1}
buffers:
  words: {type: float, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]}
  loaded: {type: float, length: 1}
programs:
  touch:
    defines: {"IS_${block.storage}": 1}
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      struct Pair { float x, y; };
      struct Nest { float first; Pair pairs[2]; };
      struct Basis { float scale; mat3 axes; };
      layout(${block.layout}) ${block.storage} Words { ${member.members} };
      layout(std430) writeonly buffer Loaded { float loaded; };
      uniform int one;

      void main() {
          loaded = ${member.place} * float(one);
      #ifdef IS_buffer
          ${member.place} = -1.0;
      #endif
      }
steps:
  - dispatch: {program: touch, groups: 1, uniforms: {one: 1}, bind: {Words: words, Loaded: loaded}}
checks:
  - {buffer: loaded, equals: ${block.word}}
  - {buffer: words, at: ${block.word}, equals: ${block.left}}
