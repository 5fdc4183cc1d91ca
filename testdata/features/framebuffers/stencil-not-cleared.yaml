# undefined: TR-2 stencil test
version: 1
about: A clear of depth alone leaves an invalidated stencil undefined.
images:
  color: {format: rgba8, size: [4, 4]}
  depth: {format: depth24_stencil8, size: [4, 4]}
programs:
  paint: {vertex: cover.vert, fragment: paint.frag}
steps:
  - invalidate: depth
  - clear_framebuffer: {depth: depth, depth_value: 1}
  - draw: {program: paint, color: color, depth: depth, vertices: {count: 3}, state: {depth_test: less, stencil: {test: equal, ref: 0}}}
checks:
  - {image: depth, ignore: true}
