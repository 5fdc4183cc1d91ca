version: 1
about: A blit of depth leaves the stencil alone, and the other way round
rules: [TR-6]
matrix:
  format: [depth24_stencil8, depth32f_stencil8]
images:
  from: {format: ${format}, size: [2, 2], fill: [0.25, 7]}
  to: {format: ${format}, size: [6, 2], fill: [1, 200]}
steps:
  - blit: {from: from, to: to, destination: [0, 0, 4, 2], aspect: depth}
  - blit: {from: from, to: to, destination: [2, 0, 4, 2], aspect: stencil}
checks:
  - {image: to, region: [0, 0, 2, 2], equals: [0.25, 200]}
  - {image: to, region: [2, 0, 2, 2], equals: [0.25, 7]}
  - {image: to, region: [4, 0, 2, 2], equals: [1, 7]}
