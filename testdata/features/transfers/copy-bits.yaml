version: 1
about: A copy moves bits between formats of one texel size, and between texels and blocks
rules: [TR-7]
images:
  bytes: {format: rgba8, size: [1, 1], fill: [0, 0, 0.5019608, 0.24705882]} # 0x3F800000
  float: {format: r32f, size: [1, 1]}
  words: {format: rg32ui, size: [2, 1], data: [1, 2, 3, 4]}
  blocks: {format: bc4, size: [8, 8]}
steps:
  - copy: {from: bytes, to: float}
  - copy: {from: words, to: blocks, at: [0, 1]}
checks:
  - {image: float, equals: [1]}
  - {image: blocks, pixel: [1, 1], equals: [3, 4]}
  - {image: blocks, region: [0, 0, 2, 1], equals: [0, 0]}
