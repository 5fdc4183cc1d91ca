version: 1
about: A clear, or a stencil that is replaced, makes invalidated attachments defined again.
images:
  color: {format: rgba8, size: [4, 4]}
  depth: {format: depth24_stencil8, size: [4, 4]}
programs:
  paint: {vertex: cover.vert, fragment: paint.frag}
steps:
  - invalidate: color
  - invalidate: depth
  - clear_framebuffer: {color: color, color_value: [0, 0, 1, 1], depth: depth, depth_value: 1}
  - draw: {program: paint, depth: depth, vertices: {count: 3}, state: {stencil: {test: always, ref: 3, pass: replace}}}
  - draw: {program: paint, uniforms: {paint: [1, 0, 0, 0]}, color: color, depth: depth, vertices: {count: 3}, state: {blend: [one, one], depth_test: less, stencil: {test: equal, ref: 3}}}
checks:
  - {image: color, equals: [1, 0, 1, 1]}
