version: 1
about: An attachment's view decides how its bits are written, masked and blended.
images:
  words: {format: r32ui, size: [4, 4], fill: 0x11223344}
programs:
  paint: {vertex: cover.vert, fragment: paint.frag}
steps:
  - draw:
      program: paint
      uniforms: {paint: [1, 1, 0, 0]}
      color: {image: words, format: rgba8}
      vertices: {count: 3}
      state: {blend: [one, one], color_mask: [true, false, true, true]}
  - clear_framebuffer:
      color: {image: words, format: rg16ui}
      color_value: [7, 0xABCD, 0, 0]
      state: {scissor: [0, 0, 4, 1], color_mask: [false, true, true, true]}
checks:
  - {image: words, region: [0, 1, 4, 3], equals: 0x112233FF} # red, the lowest byte, saturates
  - {image: words, region: [0, 0, 4, 1], equals: 0xABCD33FF}
