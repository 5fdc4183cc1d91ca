# undefined: TR-2 invalidate
version: 1
about: Blending reads an invalidated alpha that a masked clear has left alone.
images:
  color: {format: rgba8, size: [4, 4]}
programs:
  paint: {vertex: cover.vert, fragment: paint.frag}
steps:
  - invalidate: color
  - clear_framebuffer: {color: color, color_value: [0, 0, 0, 0], state: {color_mask: [true, true, true, false]}}
  - draw: {program: paint, color: color, vertices: {count: 3}, state: {blend: {src: dst_alpha, dst: zero, src_alpha: one, dst_alpha: zero}}}
