# Covers: a discard before the section, in it on either side of the store, and after
# it. A third of the first 60 layers discard, other ones in neighbouring pixels.
# Leaves out: a return, after which the calls may not stand (errors).
version: 1
about: A discard keeps the stores before it, drops those after it, and frees the lock.
rules: [IL-9, IL-8]
matrix:
  discard: # of 61 layers, 60 / 3 discard
    - {name: before-lock, at: 1, visits: 41}
    - {name: before-store, at: 2, visits: 41}
    - {name: after-store, at: 3, visits: 61}
    - {name: after-lock, at: 4, visits: 61}
  mode: [pixel, sample]
  order: [ordered, unordered]
  samples: [1, 4]
images:
  ledger: {format: r32ui, size: [4, 4], layers: ${samples}}
programs:
  sign:
    vertex: ../glsl/layers.vert
    defines: {INTERLOCK_MODE: ${mode}_interlock_${order}, ORDERED: ${order == "ordered"}, AT: ${discard.at}}
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      #include "../glsl/ledger.glsl"
      flat in uint layer;

      void main() {
          bool leaves = layer <= 60u && (layer + uint(gl_FragCoord.x) + uint(gl_FragCoord.y)) % 3u == 0u;
          if (AT == 1 && leaves) discard;
          beginInterlock();
          if (AT == 2 && leaves) discard;
          signLedger(layer);
          if (AT == 3 && leaves) discard;
          endInterlock();
          if (AT == 4 && leaves) discard;
      }
steps:
  - draw: {program: sign, size: [4, 4], samples: ${samples}, vertices: {count: 183}, bind: {ledger: ledger}}
checks: # an entry is 1000 * visits + the highest layer; see entry.glsl
  - {image: ledger, equals: ${discard.visits * 1000 + 61}}
control: {defines: {INTERLOCK_NONE: 1}}
