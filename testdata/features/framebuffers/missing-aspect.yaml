version: 1
about: A test for which the attachment has no buffer always passes.
images:
  a: {format: rgba8, size: [4, 4]}
  b: {format: rgba8, size: [4, 4]}
  depth: {format: depth16, size: [4, 4]}
  stencil: {format: stencil8, size: [4, 4]}
programs:
  paint: {vertex: cover.vert, fragment: paint.frag}
steps:
  - draw: {program: paint, uniforms: {paint: [1, 1, 1, 1]}, color: a, depth: depth, vertices: {count: 3}, state: {stencil: {test: never}}}
  - draw: {program: paint, uniforms: {paint: [1, 1, 1, 1]}, color: b, depth: stencil, vertices: {count: 3}, state: {depth_test: never, stencil: {test: always, ref: 9, pass: replace}}}
checks:
  - {image: a, equals: [1, 1, 1, 1]}
  - {image: b, equals: [1, 1, 1, 1]}
  - {image: stencil, equals: 9}
