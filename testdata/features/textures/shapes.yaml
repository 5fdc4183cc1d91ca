version: 1
about: Every shape is sampled, fetched and measured
matrix:
  filter: [nearest, linear]
  kind: # each image holds 1 to 8, and each place is the texel that holds 7
    - {name: 1D, image: {<<: &common {format: r32f, filter: "${filter}", data: [1, 2, 3, 4, 5, 6, 7, 8]}, shape: 1d, size: [8, 1]}, at: 6.5 / 8.0, texel: "6, 0", size: "ivec3(textureSize(t, 0), 0, 0)", is: [8, 0, 0]}
    - {name: 1DArray, image: {<<: *common, shape: 1d_array, size: [4, 1], layers: 2}, at: "vec2(2.5 / 4.0, 0.8)", texel: "ivec2(2, 1), 0", size: "ivec3(textureSize(t, 0), 0)", is: [4, 2, 0]}
    - {name: 2DRect, image: {<<: *common, shape: rectangle, size: [4, 2]}, at: "vec2(2.5, 1.5)", texel: "ivec2(2, 1)", size: "ivec3(textureSize(t), 0)", is: [4, 2, 0]}
    - {name: 2DArray, image: {<<: *common, size: [2, 1], layers: 4}, at: "vec3(0.25, 0.5, 9.0)", texel: "ivec3(0, 0, 3), 0", size: "textureSize(t, 0)", is: [2, 1, 4]}
    - {name: 3D, image: {<<: *common, size: [2, 2, 2]}, at: "vec3(0.25, 0.75, 0.75)", texel: "ivec3(0, 1, 1), 0", size: "textureSize(t, 0)", is: [2, 2, 2]}
buffers: {out: {type: float, length: 5}}
images:
  t: ${kind.image}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform sampler${kind.name} t;
      layout(std430) buffer Out { float v[5]; };
      void main() {
        v[0] = texture(t, ${kind.at}).r;
        v[1] = texelFetch(t, ${kind.texel}).r;
        for (int i = 0; i < 3; i++) v[2 + i] = float(${kind.size}[i]);
      }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: t}}
checks:
  - {buffer: out, equals: [7, 7, "${kind.is}"]}
