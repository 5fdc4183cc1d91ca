version: 1
about: A condition skips draws, dispatches, clears and blits.
matrix:
  query: [{name: passed, test: always, any: 1}, {name: failed, test: never, any: 0}]
  mode: [{name: plain, inverted: false, flips: 0}, {name: inverted, inverted: true, flips: 1}]
buffers:
  result: {length: 1}
  dispatched: {length: 1}
  inner: {data: [99]}
images:
  depth: {format: depth16, size: [4, 4]}
  white: {format: r8, size: [4, 4], fill: 1}
  drawn: {format: r8, size: [4, 4]}
  cleared: {format: r8, size: [4, 4]}
  blitted: {format: r8, size: [4, 4]}
programs:
  paint: {vertex: ../framebuffers/cover.vert, fragment: ../framebuffers/paint.frag}
  mark:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer Mark { uint mark; };
      void main() { mark = 1u; }
steps:
  - draw: {program: paint, depth: depth, vertices: {count: 3}, query: result, state: {depth_test: ${query.test}, depth_write: false}}
  - draw: {program: paint, uniforms: {paint: [1, 1, 1, 1]}, color: drawn, vertices: {count: 3}, query: inner, condition: &if {buffer: result, inverted: ${mode.inverted}}}
  - dispatch: {program: mark, groups: [1, 1, 1], bind: {Mark: dispatched}, condition: *if}
  - clear_framebuffer: {color: cleared, color_value: [1, 1, 1, 1], condition: *if}
  - blit: {from: white, to: blitted, condition: *if}
checks:
  - {image: drawn, equals: ${query.any ^ mode.flips}}
  - {image: cleared, equals: ${query.any ^ mode.flips}}
  - {image: blitted, equals: ${query.any ^ mode.flips}}
  - {buffer: dispatched, equals: ${query.any ^ mode.flips}}
  - {buffer: inner, equals: ${16 * (query.any ^ mode.flips)}}
