version: 1
about: An attribute of 11, 11 and 10 bits holds three floats with an exponent bias of 15.
buffers:
  words: {data: ["${15 << 6 | (16 << 6 | 32) << 11 | 13 << 5 << 22}"]}
images:
  color: {format: rgba32f, size: [1, 1]}
programs:
  p: {vertex: value.vert, fragment: value.frag}
steps:
  - draw: {program: p, color: color, topology: points, vertices: {count: 1}, attributes: {value: {buffer: words, type: uint_10f_11f_11f_rev, components: 3}}}
checks:
  - {image: color, equals: [1, 3, 0.25, 1]}
