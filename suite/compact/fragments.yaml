# Covers: a list that fragments append to. The rectangle starts and ends within quads, and
# the shader takes a derivative, so there are helpers; 8 of its 15 pixels are not discarded.
# Leaves out: multisampling, where the number of invocations is free.
version: 1
about: Fragments append once each, and helper invocations never.
rules: [MEM-4, MEM-10, IL-9]
matrix:
  counter:
    - {name: buffer, declare: "layout(std430) buffer Count { uint count; };", next: "atomicAdd(count, 1u)", key: Count}
    - {name: atomic-counter, declare: "layout(binding = 0) uniform atomic_uint count;", next: atomicCounterIncrement(count), key: count}
  discards:
    - {name: never, before: "false", after: "false", count: 15}
    - {name: before, before: odd, after: "false", count: 8}
    - {name: after, before: "false", after: odd, count: 15}
buffers:
  list: {length: 32, fill: 777}
  count: {length: 1}
programs:
  append:
    vertex: ../glsl/rectangle.vert
    fragment: |
      #version 450
      ${counter.declare}
      layout(std430) writeonly buffer List { uint list[]; };
      in vec2 place;

      void main() {
          uvec2 pixel = uvec2(gl_FragCoord.xy);
          bool odd = (pixel.x + pixel.y) % 2u == 1u;
          uint entry = 100u * uint(dFdx(place.x) + 0.5) + 10u * pixel.y + pixel.x;
          if (${discards.before}) discard;
          list[${counter.next} % 32u] = entry;
          if (${discards.after}) discard;
      }
steps:
  - draw: {program: append, size: [8, 8], uniforms: {rectangle: [1, 3, 6, 6], size: [8, 8]}, bind: {List: list, "${counter.key}": count}, vertices: {count: 6}}
checks:
  - {buffer: count, equals: ${discards.count}}
  - {buffer: list, unordered: {count: count}}
