# Covers: one section that hands a value through a flat image, a volume and a
# buffer, so that every store must be visible to the next section, the last included.
# Leaves out: multisampling.
version: 1
about: All the stores of a section become visible together.
rules: [IL-1, IL-2]
matrix:
  form: [ARB, NV]
  mode: [pixel, sample]
  order: [ordered, unordered]
buffers:
  tallies: {length: 64}
images:
  flat: {format: r32ui, size: [4, 4]}
  volume: {format: r32ui, size: [4, 4, 3]}
programs:
  sign:
    vertex: ../glsl/layers.vert
    defines: {"INTERLOCK_${form}": 1, INTERLOCK_MODE: ${mode}_interlock_${order}, ORDERED: ${order == "ordered"}}
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      #include "../glsl/entry.glsl"
      layout(r32ui) coherent uniform uimage2D first;
      layout(r32ui) coherent uniform uimage3D second;
      layout(std430) coherent buffer Tallies { uvec4 tallies[]; }; // entry, disagreements, sum of layers
      flat in uint layer;

      void main() {
          ivec2 pixel = ivec2(gl_FragCoord.xy);
          beginInterlock();
          uvec4 tally = tallies[pixel.y * 4 + pixel.x];
          bool agree = imageLoad(first, pixel).x == tally.x && imageLoad(second, ivec3(pixel, 2)).x == tally.x;
          tally = uvec4(visit(tally.x, layer), tally.y + uint(!agree), tally.z + layer, 0u);
          imageStore(first, pixel, tally);
          imageStore(second, ivec3(pixel, 2), tally);
          tallies[pixel.y * 4 + pixel.x] = tally;
          endInterlock();
      }
steps:
  - draw: {program: sign, size: [4, 4], vertices: {count: 300}, bind: {first: flat, second: volume, Tallies: tallies}}
checks: # an entry is 1000 * visits + the highest layer; see entry.glsl
  - {buffer: tallies, equals: [${100 * 1000 + 100}, 0, ${100 * 101 / 2}]}
  - {image: flat, equals: ${100 * 1000 + 100}}
  - {image: volume, layer: 2, equals: ${100 * 1000 + 100}}
control: {defines: {INTERLOCK_NONE: 1}}
