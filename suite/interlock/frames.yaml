# Covers: a ledger that is read, cleared and used again, with the barrier that each
# of its consumers needs.
# Leaves out: multisampling.
version: 1
about: What the sections stored reaches a copy and a sampler, and a clear reaches the next frame's sections.
rules: [IL-5, MEM-3]
matrix:
  mode: [pixel, sample]
  order: [ordered, unordered]
images:
  ledger: {format: r32ui, size: [4, 4]}
  copied: {format: r32ui, size: [4, 4]}
  sampled: {format: r32ui, size: [4, 4]}
programs:
  sign:
    vertex: ../glsl/layers.vert
    fragment: ../glsl/pixel_ledger.frag
    defines: {INTERLOCK_MODE: ${mode}_interlock_${order}, ORDERED: ${order == "ordered"}}
  show:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      uniform usampler2D ledger;
      out uint entry;

      void main() { entry = texelFetch(ledger, ivec2(gl_FragCoord.xy), 0).x; }
steps:
  - draw: &sign {program: sign, size: [4, 4], bind: {ledger: ledger}, vertices: {count: 120}}
  - barrier: texture_update
  - copy: {from: ledger, to: copied}
  - clear: {image: ledger}
  - draw: {<<: *sign, vertices: {count: 90}}
  - barrier: [texture_fetch, texture_update]
  - draw: {program: show, color: sampled, bind: {ledger: ledger}, vertices: {count: 3}}
  - clear: {image: ledger}
  - barrier: shader_image_access
  - draw: {<<: *sign, vertices: {count: 60}}
checks: # an entry is 1000 * visits + the highest layer; see entry.glsl
  - {image: copied, equals: ${40 * 1000 + 40}}
  - {image: sampled, equals: ${30 * 1000 + 30}}
  - {image: ledger, equals: ${20 * 1000 + 20}}
control: {defines: {INTERLOCK_NONE: 1}}
