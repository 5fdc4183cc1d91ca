# Covers: a ledger that is a range of a buffer, as a storage block and as a buffer image. The words around it must stay 0.
# See entry.glsl for how an entry reads.
# Leaves out: parts of images (views).
version: 1
about: 64 layers reach the bound range of a buffer one at a time, in order.
rules: [IL-1, IL-2]
matrix:
  ledger:
    - name: block
      declare: "layout(std430) coherent buffer ledger { uint entries[]; };"
      sign: "entries[pixel] = visit(entries[pixel], layer)"
      format:
    - name: image
      declare: "layout(r32ui) coherent uniform uimageBuffer ledger;"
      sign: "imageStore(ledger, pixel, uvec4(visit(imageLoad(ledger, pixel).x, layer)))"
      format: r32ui
buffers:
  pool: {length: 96}
programs:
  sign:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      #include "../glsl/entry.glsl"
      ${ledger.declare}
      flat in uint layer;

      void main() {
          int pixel = int(gl_FragCoord.y) * 4 + int(gl_FragCoord.x);
          beginInterlock();
          ${ledger.sign};
          endInterlock();
      }
steps:
  - draw: {program: sign, size: [4, 4], vertices: {count: ${3 * 64}}, bind: {ledger: {buffer: pool, offset: 256, size: 64, format: ${ledger.format}}}}
checks:
  - {buffer: pool, at: 63, equals: [0, "${64 * 1000 + 64}"]}
  - {buffer: pool, at: 79, equals: ["${64 * 1000 + 64}", 0]}
control: {defines: {INTERLOCK_NONE: 1}}
