# Covers: the stores of fragments that are then rejected, with atomics in place of a
# lock, so that drivers without one are tested too.
# Leaves out: order.
version: 1
about: A fragment that a late test rejects has already done its stores.
rules: [IL-10, IL-9]
matrix:
  rejected_by:
    - {name: late-depth, state: {depth_test: less}, layout: "", code: "", stores: 1}
    - {name: late-stencil, state: {stencil: {test: never}}, layout: "", code: "", stores: 1}
    - {name: own-depth, state: {depth_test: less}, layout: "", code: "gl_FragDepth = 0.75;", stores: 1}
    - {name: discard, state: {}, layout: "", code: "discard;", stores: 1}
    - {name: early-depth, state: {depth_test: less}, layout: "layout(early_fragment_tests) in;", code: "", stores: 0}
    - {name: early-stencil, state: {stencil: {test: never}}, layout: "layout(early_fragment_tests) in;", code: "", stores: 0}
    - {name: scissor, state: {scissor: [0, 0, 0, 0]}, layout: "", code: "", stores: 0}
  samples: [1, 4, 8]
buffers:
  total: {length: 1}
images:
  depth: {format: depth24_stencil8, size: [8, 8], samples: ${samples}, fill: [0.25, 0]}
  color: {format: rgba8, size: [8, 8], samples: ${samples}}
  hits: {format: r32ui, size: [8, 8]}
programs:
  store:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      ${rejected_by.layout}
      layout(r32ui) uniform uimage2D hits;
      layout(std430) buffer Total { uint total; };
      out vec4 color;

      void main() {
          imageAtomicOr(hits, ivec2(gl_FragCoord.xy), 1u);
          atomicOr(total, 1u);
          color = vec4(1.0);
          ${rejected_by.code}
      }
steps:
  - draw: {program: store, color: color, depth: depth, state: ${rejected_by.state}, vertices: {count: 3}, bind: {hits: hits, Total: total}}
checks:
  - {image: hits, equals: ${rejected_by.stores}}
  - {buffer: total, equals: ${rejected_by.stores}}
  - {image: color, equals: [0, 0, 0, 0]}
