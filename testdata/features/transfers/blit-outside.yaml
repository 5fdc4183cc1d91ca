# Most of the source lies outside its image. Whatever becomes of those pixels, none outside the scissor may change (18.3.1).
# Mesa 22.3 writes pixel (8, 0); Mesa 26.2 does not.
# fails on: Mesa 22
version: 1
about: A stretched blit from outside the image keeps to the scissor
rules: [TR-6]
images:
  from: {format: rgba8, size: [3, 2], fill: 1}
  to: {format: rgba8, size: [12, 11]}
steps:
  - blit: {from: from, to: to, source: [2, 6, 7, -7], destination: [9, 3, -8, -4], scissor: [3, 1, 6, 3]}
checks:
  - {image: to, region: [0, 0, 12, 1], equals: [0]}
