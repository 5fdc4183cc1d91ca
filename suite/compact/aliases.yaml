# Covers: one word reached through two variables that are not `restrict`, as when a list is compacted in place.
# One invocation loads 3 through the first, stores 4 through the second, and loads again.
# Leaves out: `restrict`, under which this is undefined (MEM-11).
version: 1
about: A load sees the invocation's own store through another variable.
rules: [MEM-11]
matrix:
  through:
    - {name: blocks, load: first, store: second = next}
    - {name: atomic, load: first, store: "atomicMax(second, next)"}
    - {name: images, load: "imageLoad(firstImage, ivec2(0)).x", store: "imageStore(secondImage, ivec2(0), uvec4(next))"}
  first: [{name: plain, qualifier: ""}, {name: readonly, qualifier: readonly}]
buffers:
  word: {data: [3]}
  loaded: {length: 1}
images:
  texel: {format: r32ui, size: [1, 1], fill: 3}
programs:
  reload:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) ${first.qualifier} buffer First { uint first; };
      layout(std430) buffer Second { uint second; };
      layout(r32ui) ${first.qualifier} uniform uimage2D firstImage;
      layout(r32ui) uniform uimage2D secondImage;
      layout(std430) writeonly buffer Loaded { uint loaded; };

      void main() {
          uint next = ${through.load} + 1u;
          ${through.store};
          loaded = ${through.load};
      }
steps:
  - dispatch: {program: reload, groups: 1, bind: {First: word, Second: word, firstImage: texel, secondImage: texel, Loaded: loaded}}
checks:
  - {buffer: loaded, equals: 4}
