# Covers: a ledger in a multisample image, which drivers may store compressed.
# Leaves out: an image that is also the draw's attachment.
version: 1
about: The lock protects each sample of an image2DMS.
rules: [IL-1, IL-2]
matrix:
  mode: [pixel, sample]
  order: [ordered, unordered]
  samples: [2, 4, 8, 16, 32]
images:
  ledger: {format: r32ui, size: [4, 4], samples: ${samples}}
programs:
  sign:
    vertex: ../glsl/layers.vert
    defines: {INTERLOCK_MODE: ${mode}_interlock_${order}, ORDERED: ${order == "ordered"}}
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      #include "../glsl/entry.glsl"
      layout(r32ui) coherent uniform uimage2DMS ledger;
      flat in uint layer;

      void main() {
          ivec2 pixel = ivec2(gl_FragCoord.xy);
          beginInterlock();
          for (uint rest = uint(gl_SampleMaskIn[0]); rest != 0u; rest &= rest - 1u) {
              int index = findLSB(rest); // each sample gets numbers of its own
              imageStore(ledger, pixel, index, uvec4(visit(imageLoad(ledger, pixel, index).x, layer + uint(index))));
          }
          endInterlock();
      }
steps:
  - draw: {program: sign, size: [4, 4], samples: ${samples}, vertices: {count: 144}, bind: {ledger: ledger}}
checks: # an entry is 1000 * visits + the highest layer; see entry.glsl
  - {image: ledger, sample: 0, equals: ${48 * 1000 + 48}}
  - {image: ledger, sample: ${samples - 1}, equals: ${48 * 1000 + 48 + samples - 1}}
control: {defines: {INTERLOCK_NONE: 1}}
