# Covers: stores of more than one word, which a compiler splits or merges. They must spare padding that holds another
# member, and the components that a swizzle leaves out. The buffer starts as 9s, and `v` is (1, 2, 3, 4).
# Leaves out: padding that belongs to no member.
version: 1
about: A store of a vector, a matrix or a struct changes its own words and no others.
rules: [MEM-3]
matrix:
  store:
    - {name: vec3, members: "vec3 a; float b; vec4 c;", code: "a = v.xyz;", leaves: [1, 2, 3, 9, 9, 9, 9, 9]}
    - {name: swizzle-with-gap, members: "vec4 a, b;", code: "a.wy = v.xy;", leaves: [9, 2, 9, 1, 9, 9, 9, 9]}
    - {name: around-a-member, members: "float a, b, c, d; vec4 e;", code: "a = v.x; c = v.y; d = v.z;", leaves: [1, 9, 2, 3, 9, 9, 9, 9]}
    - {name: across-16-bytes, members: "float a[8];", code: "for (int i = 0; i < 4; i++) a[i + 3] = v[i];", leaves: [9, 9, 9, 1, 2, 3, 4, 9]}
    - {name: overwritten, members: "vec4 a, b;", code: "a = v; a[int(v.x)] = 7.0; b = a;", leaves: [1, 7, 3, 4, 1, 7, 3, 4]}
    - {name: row-major-matrix, members: "layout(row_major) mat2 a; vec4 b;", code: "a = mat2(v);", leaves: [1, 3, 2, 4, 9, 9, 9, 9]}
    - {name: row-major-column, members: "layout(row_major) mat2 a; vec4 b;", code: "a[1] = v.xy;", leaves: [9, 1, 9, 2, 9, 9, 9, 9]}
    - {name: row-major-copy, members: "layout(row_major) mat2 a; mat2 b;", code: "b = mat2(v); a = b;", leaves: [1, 3, 2, 4, 1, 2, 3, 4]}
    - {name: struct, members: "float a; Triple b[2]; float c;", code: "b[int(v.x)] = Triple(v.x, v.y, v.z);", leaves: [9, 9, 9, 9, 1, 2, 3, 9]}
buffers:
  words: {type: float, length: 8, fill: 9}
programs:
  store:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      struct Triple { float x, y, z; };
      layout(std430) buffer Words { ${store.members} };
      uniform vec4 v;

      void main() { ${store.code} }
steps:
  - dispatch: {program: store, groups: 1, uniforms: {v: [1, 2, 3, 4]}, bind: {Words: words}}
checks:
  - {buffer: words, equals: ${store.leaves}}
