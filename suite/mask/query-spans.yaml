# Covers: a query over two draws that cover their targets, with other work between them, which drivers often do by
# drawing. The first target spans several tiles; the second has no attachments and 2 by 2 pixels.
# Leaves out: dropped samples (queries).
version: 1
about: A query adds up the samples of its draws, and counts nothing else.
rules: [SM-18]
matrix:
  between:
    - {name: nothing, step: {barrier: all}}
    - {name: masked-clear, step: {clear_framebuffer: {color: other, color_value: [1, 1, 1, 1], state: {color_mask: [1, 0, 0, 0]}}}}
    - {name: blit, step: {blit: {from: {image: other, level: 1}, to: small, filter: linear}}}
    - {name: mipmaps, step: {generate_mipmaps: other}}
  samples: [1, 4]
buffers:
  passed: {data: [777]}
images:
  color: {format: r8, size: [70, 35], samples: ${samples}}
  other: {format: rgba8, size: [4, 4], levels: 2}
  small: {format: r8, size: [3, 3]}
programs:
  paint: {vertex: ../glsl/layers.vert, fragment: ../glsl/plain.frag}
steps:
  - draw: {program: paint, color: color, vertices: {count: 3}, query: passed}
  - ${between.step}
  - draw: {program: paint, size: [2, 2], samples: ${samples}, vertices: {count: 3}, query: {buffer: passed, continues: true}}
checks:
  - {buffer: passed, equals: "${(70 * 35 + 2 * 2) * samples}"}
