version: 1
about: A blit flips, stretches and converts, under the scissor
rules: [TR-6]
matrix:
  target: [rgba8, rgba16f, rgba32f, rgb10_a2]
images:
  from: {format: rg8, size: [2, 2], data: [0, 0, 1, 0, 0, 1, 1, 1]} # red is x, and green is y
  to: {format: ${target}, size: [8, 8], levels: 2, fill: [0, 0, 1, 0]}
steps:
  - blit: {from: from, to: {image: to, level: 1}, destination: [4, 0, -4, 4], scissor: [0, 0, 3, 4]}
checks:
  - {image: to, equals: [0, 0, 1, 0]}
  - {image: to, level: 1, region: [0, 0, 2, 2], equals: [1, 0, 0, 1]}
  - {image: to, level: 1, region: [0, 2, 2, 2], equals: [1, 1, 0, 1]}
  - {image: to, level: 1, region: [2, 2, 1, 2], equals: [0, 1, 0, 1]}
  - {image: to, level: 1, region: [3, 0, 1, 4], equals: [0, 0, 1, 0]}
