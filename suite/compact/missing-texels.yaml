# Covers: a list in an image that overflows with no guard, past each of the image's sides.
# Leaves out: buffers, where that is undefined (MEM-7), and the alpha of a missing texel.
version: 1
about: Outside an image, stores vanish, and loads and atomics give 0.
rules: [MEM-8]
matrix:
  place:
    - {name: right, at: [4, 1, 0]}
    - {name: left, at: [-1, 1, 1]}
    - {name: above, at: [1, 4, 0]}
    - {name: below, at: [1, -1, 1]}
    - {name: next-layer, at: [1, 1, 2]}
    - {name: far, at: [65537, 65537, 0]}
buffers:
  seen: {data: [9, 9]}
images:
  list: {format: r32ui, size: [4, 4], layers: 2, fill: 5}
programs:
  stray:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(r32ui) coherent uniform uimage2DArray list;
      layout(std430) writeonly buffer Seen { uint loaded, added; };
      uniform ivec3 place;

      void main() {
          loaded = imageLoad(list, place).x;
          added = imageAtomicAdd(list, place, 1u);
          imageStore(list, place, uvec4(7u));
      }
steps:
  - dispatch: {program: stray, groups: 1, uniforms: {place: ${place.at}}, bind: {list: list, Seen: seen}}
checks:
  - {buffer: seen, equals: [0, 0]}
  - {image: list, equals: 5}
