# Covers: shaders whose run time varies, so that later layers would overtake. Slow
# work before the lock tells an ordered lock from an unordered one; slow work between
# load and store tells a lock from none.
# Leaves out: waiting on other invocations, which is undefined.
version: 1
about: A slow fragment keeps its place in the order.
rules: [IL-1, IL-2]
matrix:
  slow:
    - {name: before, rounds: [300, 0, 0]}
    - {name: inside, rounds: [0, 300, 0]}
    - {name: after, rounds: [0, 0, 300]}
  who:
    - {name: first, test: layer == 1u}
    - {name: some-layers, test: layer % 13u == 2u}
    - {name: one-pixel, test: "layer % 13u == 2u && pixel == ivec2(3, 2)"}
  mode: [pixel, sample]
  order: [ordered, unordered]
buffers:
  zero: {length: 1}
images:
  ledger: {format: r32ui, size: [8, 4]}
programs:
  sign:
    vertex: ../glsl/layers.vert
    defines: {INTERLOCK_MODE: ${mode}_interlock_${order}, ORDERED: ${order == "ordered"}}
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      #include "../glsl/entry.glsl"
      #include "../glsl/dawdle.glsl"
      layout(r32ui) coherent uniform uimage2D ledger;
      layout(std430) buffer Zero { uint zero; };
      uniform uvec3 rounds;
      flat in uint layer;

      void main() {
          ivec2 pixel = ivec2(gl_FragCoord.xy);
          uvec3 work = ${who.test} ? rounds : uvec3(0u);
          uint late = layer + dawdle(work.x);
          beginInterlock();
          uint entry = imageLoad(ledger, pixel).x;
          entry += dawdle(work.y + entry / 1000000u); // it depends on the load, so it cannot move above it
          imageStore(ledger, pixel, uvec4(visit(entry, late)));
          endInterlock();
          if (dawdle(work.z) != 0u) atomicAdd(zero, 1u);
      }
steps:
  - draw: {program: sign, size: [8, 4], uniforms: {rounds: ${slow.rounds}}, vertices: {count: 120}, bind: {ledger: ledger, Zero: zero}}
checks: # an entry is 1000 * visits + the highest layer; see entry.glsl
  - {image: ledger, equals: ${40 * 1000 + 40}}
control: {defines: {INTERLOCK_NONE: 1}}
