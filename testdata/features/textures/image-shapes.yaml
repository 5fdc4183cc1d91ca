version: 1
about: Image variables of every shape store, load and update a texel of a mip level
matrix:
  kind: # a place is the last texel of level 1
    - {name: 1D, image: {<<: &common {format: r32ui, levels: 2, fill: 3}, shape: 1d, size: [8, 1]}, at: "3", pixel: [3, 0], size: "ivec3(imageSize(t), 0, 0)", is: [4, 0, 0], layer: 0}
    - {name: 1DArray, image: {<<: *common, shape: 1d_array, size: [8, 1], layers: 3}, at: "ivec2(3, 2)", pixel: [3, 0], size: "ivec3(imageSize(t), 0)", is: [4, 3, 0], layer: 2}
    - {name: 2D, image: {<<: *common, size: [8, 4]}, at: "ivec2(3, 1)", pixel: [3, 1], size: "ivec3(imageSize(t), 0)", is: [4, 2, 0], layer: 0}
    - {name: 3D, image: {<<: *common, size: [4, 4, 4]}, at: "ivec3(1)", pixel: [1, 1], size: "imageSize(t)", is: [2, 2, 2], layer: 1}
    - {name: Cube, image: {<<: *common, shape: cube, size: [4, 4]}, at: "ivec3(1, 1, 5)", pixel: [1, 1], size: "ivec3(imageSize(t), 0)", is: [2, 2, 0], layer: 5}
    - {name: CubeArray, image: {<<: *common, shape: cube_array, size: [4, 4], layers: 12}, at: "ivec3(1, 1, 11)", pixel: [1, 1], size: "imageSize(t)", is: [2, 2, 2], layer: 11}
buffers: {out: {length: 6}}
images:
  t: ${kind.image}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(r32ui) coherent uniform uimage${kind.name} t;
      layout(std430) buffer Out { uint v[6]; };
      void main() {
        v[0] = imageLoad(t, ${kind.at}).r;
        imageStore(t, ${kind.at}, uvec4(10));
        v[1] = imageAtomicAdd(t, ${kind.at}, 5u);
        v[2] = imageLoad(t, ${kind.at} + 1).r; // it would be within level 0
        for (int i = 0; i < 3; i++) v[3 + i] = uint(${kind.size}[i]);
      }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: {image: t, level: 1}}}
checks:
  - {buffer: out, equals: [3, 10, 0, "${kind.is}"]}
  - {image: t, level: 1, layer: "${kind.layer}", pixel: "${kind.pixel}", equals: 15}
  - {image: t, equals: 3}
