# Covers: a counter in each shape of image, whose coordinates share an instruction's operands with the values. One
# invocation swaps the 5 there for 7, adds 2 and stores what it got back. All other texels stay 5.
# Leaves out: buffer images (combined/ranges).
version: 1
about: An image atomic reaches the texel that its coordinates name.
rules: [MEM-4]
matrix:
  shape:
    - {name: 1d, type: 1D, image: {<<: &texels {format: r32ui, fill: 5}, shape: 1d, size: [4, 1]}, at: "2", y: 0, layer: 0}
    - {name: 1d-array, type: 1DArray, image: {<<: *texels, shape: 1d_array, size: [4, 1], layers: 4}, at: "ivec2(2, 3)", y: 0, layer: 3}
    - {name: array, type: 2DArray, image: {<<: *texels, size: [4, 4], layers: 4}, at: "ivec3(2, 1, 3)", y: 1, layer: 3}
    - {name: 3d, type: 3D, image: {<<: *texels, size: [4, 4, 4]}, at: "ivec3(2, 1, 3)", y: 1, layer: 3}
    - {name: cube, type: Cube, image: {<<: *texels, shape: cube, size: [4, 4]}, at: "ivec3(2, 1, 3)", y: 1, layer: 3}
    - {name: cube-array, type: CubeArray, image: {<<: *texels, shape: cube_array, size: [4, 4], layers: 12}, at: "ivec3(2, 1, 9)", y: 1, layer: 9}
buffers:
  returned: {length: 2}
images:
  counters: ${shape.image}
programs:
  apply:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(r32ui) coherent uniform uimage${shape.type} counters;
      layout(std430) writeonly buffer Returned { uint swapped, added; };

      void main() {
          swapped = imageAtomicCompSwap(counters, ${shape.at}, 5u, 7u);
          added = imageAtomicAdd(counters, ${shape.at}, 2u);
      }
steps:
  - dispatch: {program: apply, groups: 1, bind: {counters: counters, Returned: returned}}
checks:
  - {buffer: returned, equals: [5, 7]}
  - {image: counters, layer: ${shape.layer}, pixel: [2, ${shape.y}], equals: ${7 + 2}}
