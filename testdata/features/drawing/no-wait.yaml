version: 1
about: A draw that does not wait for its query is skipped or not, as the driver likes.
buffers:
  result: {length: 1}
images:
  depth: {format: depth16, size: [4, 4]}
  drawn: {format: r8, size: [4, 4]}
programs:
  paint: {vertex: ../framebuffers/cover.vert, fragment: ../framebuffers/paint.frag}
steps:
  - draw: {program: paint, depth: depth, vertices: {count: 3}, query: result, state: {depth_test: never}}
  - draw: {program: paint, uniforms: {paint: [0.4, 0, 0, 0]}, color: drawn, vertices: {count: 3}, condition: {buffer: result, wait: false, inverted: true}, state: {blend: [one, one]}}
  - draw: {program: paint, uniforms: {paint: [0.2, 0, 0, 0]}, color: drawn, vertices: {count: 3}, condition: {buffer: result, wait: false}, state: {blend: [one, one]}}
checks:
  - {buffer: result, equals: 0}
  - {image: drawn, equals: 0.4} # or 0.6, which the rules explain
