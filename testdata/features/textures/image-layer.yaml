# A binding that is not layered selects a cube's face by its layer (8.26). On NVIDIA, a store to face 2 is missing from
# the cube when that is read back, in any format. Face 0 works, and so does the same face of a cube array.
# fails on: NVIDIA in kind=cube
version: 1
about: An image2D sees one layer, face or slice, in another format
matrix:
  kind:
    - {name: array, image: {<<: &common {format: rgba8ui}, size: [2, 2], layers: 4}}
    - {name: cube, image: {<<: *common, shape: cube, size: [2, 2]}}
    - {name: volume, image: {<<: *common, size: [2, 2, 4]}}
images:
  t: ${kind.image}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 3) in;
      layout(r32ui) uniform uimage2D t;
      void main() { imageStore(t, ivec2(gl_LocalInvocationIndex, 1), uvec4(0x04030201u)); /* the third is outside */ }
steps:
  - dispatch: {program: main, groups: [1], bind: {t: {image: t, layer: 2, format: r32ui}}}
checks:
  - {image: t, layer: 2, region: [0, 1, 2, 1], equals: [1, 2, 3, 4]}
  - {image: t, layer: 2, region: [0, 0, 2, 1], equals: [0, 0, 0, 0]}
  - {image: t, layer: 3, equals: [0, 0, 0, 0]}
