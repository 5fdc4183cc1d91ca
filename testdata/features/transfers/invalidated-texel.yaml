# undefined: TR-2 (?s)`m` is invalidated.*word 3 of `out`
version: 1
buffers:
  out: {length: 4}
images:
  m: {format: rgba8, size: [4, 4], levels: 2}
steps:
  - invalidate: m
  - clear: {image: m, region: [0, 0, 4, 3], value: 1}
  - clear: {image: m, region: [0, 3, 3, 1], value: 1}
  - generate_mipmaps: m
  - copy: {from: {image: m, level: 1}, to: out}
checks:
  - {image: m, ignore: true}
