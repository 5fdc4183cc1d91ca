# Texels of three bytes lie in a buffer with no gaps, not even between rows.
version: 1
about: Transfers through pixel buffers
rules: [TR-7]
buffers:
  source: {type: ubyte, data: [99, 1, 2, 3, 4, 5, 6]}
  result: {type: ubyte, length: 14, fill: 9}
images:
  m: {format: rgb8ui, size: [4, 4], levels: 2}
steps:
  - copy: {from: {buffer: source, offset: 1}, to: {image: m, level: 1}, region: [1, 0, 1, 2]}
  - copy: {from: {image: m, level: 1}, to: {buffer: result, offset: 1}}
checks:
  - {image: m, level: 1, pixel: [1, 1], equals: [4, 5, 6]}
  - {buffer: result, equals: [9, 0, 0, 0, 1, 2, 3, 0, 0, 0, 4, 5, 6, 9]}
