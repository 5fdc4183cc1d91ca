# The centres of the wide pixels fall on 0.25, 0.75, 1.25 and 1.75, and that of the single one between two texels.
version: 1
about: Linear and nearest blits
rules: [TR-6]
images:
  from: {format: r32f, size: [2, 1], data: [0, 8]}
  wide: {format: r32f, size: [4, 1]}
  mean: {format: r32f, size: [1, 1]}
  either: {format: r32f, size: [1, 1], fill: 3}
steps:
  - blit: {from: from, to: wide, filter: linear}
  - blit: {from: from, to: mean, filter: linear}
  - blit: {from: from, to: either}
checks:
  - {image: wide, pixel: [0, 0], equals: [0]}
  - {image: wide, pixel: [1, 0], equals: [2]}
  - {image: wide, pixel: [2, 0], equals: [6]}
  - {image: wide, pixel: [3, 0], equals: [8]}
  - {image: mean, equals: [4]}
  - {image: either, one_of: [[0], [8]]}
