# Covers: each piece of state that can reject a triangle, changing alone between two draws, in both directions.
# Under `adds` a draw adds 1 to pixel (1, 1) and under `skips` nothing, so the pair leaves 1. A driver that
# misses the change leaves 2 or 0. The rectangle faces front and covers the lower half. Its depth is 3/16 + x/64.
# Leaves out: multisample state (state-samples), and points and lines (state-primitives).
version: 1
about: A draw is clipped and tested with the state that was set just before it.
rules: [RAS-3, RAS-6, SM-1]
matrix:
  change: # the stored depth is 1/2, and the stored stencil 0x35
    - {name: viewport, adds: &sum {blend: [one, one]}, skips: {<<: *sum, viewport: [4, 0, 4, 8]}}
    - {name: scissor-enable, adds: *sum, skips: {<<: *sum, scissor: [3, 0, 5, 8]}}
    - {name: scissor-box, adds: {<<: *sum, scissor: [0, 0, 3, 8]}, skips: {<<: *sum, scissor: [0, 3, 3, 5]}}
    - {name: cull-enable, adds: *sum, skips: {<<: *sum, cull: front}}
    - {name: cull-face, adds: {<<: *sum, cull: back}, skips: {<<: *sum, cull: front_and_back}}
    - {name: front-face, adds: {<<: *sum, cull: back}, skips: {<<: *sum, cull: back, front_face: cw}}
    - {name: rasterizer-discard, adds: *sum, skips: {<<: *sum, rasterizer_discard: true}}
    - {name: clip-origin, adds: *sum, skips: {<<: *sum, clip_origin: upper_left}}
    - {name: clip-depth, adds: *sum, skips: &cut {<<: *sum, clip_depth: zero_to_one}} # z is below 0
    - {name: depth-clamp, adds: {<<: *cut, depth_clamp: true}, skips: *cut}
    - {name: depth-enable, adds: *sum, skips: {<<: *sum, depth_test: never}}
    - {name: depth-function, adds: &less {<<: *sum, depth_test: less, depth_write: false}, skips: {<<: *less, depth_test: greater}}
    - {name: depth-range, adds: *less, skips: {<<: *less, depth_range: [0.5, 1]}}
    - {name: depth-range-reversed, adds: *less, skips: {<<: *less, depth_range: [1, 0]}}
    - {name: offset-enable, adds: *less, skips: &far {<<: *less, polygon_offset: [32, 0]}} # 32 slopes of 1/64
    - {name: offset-factor, adds: {<<: *less, polygon_offset: [1, 0]}, skips: *far}
    - {name: offset-units, adds: {<<: *less, polygon_offset: [0, 1]}, skips: {<<: *less, polygon_offset: [0, 0x800000]}} # of 2^-24 or more
    - {name: offset-clamp, adds: {<<: *less, polygon_offset: [32, 0, 0.0625]}, skips: *far}
    - {name: stencil-enable, adds: *sum, skips: {<<: *sum, stencil: {test: never}}}
    - {name: stencil-function, adds: &equal {<<: *sum, stencil: {test: equal, ref: 0x35}}, skips: {<<: *sum, stencil: {test: notequal, ref: 0x35}}}
    - {name: stencil-ref, adds: *equal, skips: &unequal {<<: *sum, stencil: {test: equal, ref: 0xB5}}}
    - {name: stencil-mask, adds: {<<: *sum, stencil: {test: equal, ref: 0xB5, mask: 0x7F}}, skips: *unequal}
    - name: stencil-back-ref
      adds: {<<: *sum, front_face: cw, stencil: {test: never, back: {test: equal, ref: 0x35}}}
      skips: {<<: *sum, front_face: cw, stencil: {test: never, back: {test: equal, ref: 0x36}}}
    - {name: color-mask, adds: *sum, skips: {<<: *sum, color_mask: [false, true, true, true]}}
    - {name: indexed-color-mask, adds: {outputs: [*sum]}, skips: {outputs: [{<<: *sum, color_mask: [false, true, true, true]}]}}
images:
  forth: &target {format: rgba16f, size: [8, 8]}
  back: *target
  depth: {format: depth24_stencil8, size: [8, 8], fill: [0.5, 0x35]}
programs:
  paint:
    vertex: |
      #version 450
      #include "../glsl/rectangle.glsl"

      void main() {
          vec2 corner = rectangleCorner(gl_VertexID, vec4(0, 0, 8, 4), vec2(8));
          gl_Position = vec4(corner, corner.x / 8.0 - 0.5, 1.0);
      }
    fragment: ../glsl/plain.frag
steps:
  - draw: &adds {program: paint, color: forth, depth: depth, vertices: {count: 6}, state: ${change.adds}}
  - draw: &skips {<<: *adds, state: ${change.skips}}
  - draw: {<<: *skips, color: back}
  - draw: {<<: *adds, color: back}
checks:
  - {image: forth, pixel: [1, 1], equals: 1}
  - {image: back, pixel: [1, 1], equals: 1}
