# undefined: TR-4 overlap in `m`
version: 1
images:
  m: {format: rgba8, size: [4, 4], layers: 3}
steps:
  - copy: {from: {image: m, layers: 2}, to: {image: m, layer: 1, layers: 2}}
