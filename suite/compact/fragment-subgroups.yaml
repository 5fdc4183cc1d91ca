# Covers: ballots in a fragment shader. The rectangle starts and ends within quads, and the shader takes a derivative,
# so there are helpers; 8 of its 15 pixels are not discarded. Each pixel appends itself to a list: the first lane
# that is no helper reserves room for all such lanes. A discarded lane that still votes would leave a gap.
# Leaves out: whether helpers vote, which is free (MEM-10).
version: 1
about: Fragments append through one atomic for each subgroup, which counts neither helpers nor discarded lanes.
rules: [SG-3, MEM-10]
matrix:
  form: [ARB, KHR]
  discards:
    - {name: never, before: "false", after: "false", count: 15}
    - {name: before, before: odd, after: "false", count: 8}
    - {name: after, before: "false", after: odd, count: 15}
buffers:
  list: {length: 32, fill: 777}
  count: {length: 1}
programs:
  append:
    defines: {"FORM_${form}": 1}
    vertex: ../glsl/rectangle.vert
    fragment: |
      #version 450
      #include "../glsl/ballot.glsl"
      layout(std430) buffer Count { uint count; };
      layout(std430) writeonly buffer List { uint list[]; };
      in vec2 place;

      void main() {
          uvec2 pixel = uvec2(gl_FragCoord.xy);
          bool odd = (pixel.x + pixel.y) % 2u == 1u;
          uint entry = 100u * uint(dFdx(place.x) + 0.5) + 10u * pixel.y + pixel.x;
          if (${discards.before}) discard;
          if (!gl_HelperInvocation) {
              uvec4 lanes = ballot(true);
              uint rank = countOf(lanes & LANES_BELOW), first = 0u;
              if (rank == 0u) first = atomicAdd(count, countOf(lanes));
              list[(fromFirst(first) + rank) % 32u] = entry;
          }
          if (${discards.after}) discard;
      }
steps:
  - draw: {program: append, size: [8, 8], uniforms: {rectangle: [1, 3, 6, 6], size: [8, 8]}, bind: {List: list, Count: count}, vertices: {count: 6}}
checks:
  - {buffer: count, equals: ${discards.count}}
  - {buffer: list, unordered: {count: count}}
