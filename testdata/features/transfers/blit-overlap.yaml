# undefined: TR-4 overlap in `m`
version: 1
images:
  m: {format: rgba8, size: [4, 4]}
steps:
  - blit: {from: m, to: m, source: [0, 0, 3, 3], destination: [2, 2, 2, 2]}
