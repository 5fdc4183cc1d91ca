# A part of each source lies outside its image. Whatever becomes of those pixels, none outside the scissor may change (18.3.1).
# Mesa writes beyond the scissor: 22.3 in the first case, and 26.2 in the second.
# fails on: Mesa 22 in below
# fails on: Mesa 26 in above
version: 1
about: A stretched blit from outside the image keeps to the scissor
rules: [TR-6]
matrix:
  blit:
    - {name: below, source: [2, 6, 7, -7], destination: [9, 3, -8, -4], scissor: [3, 1, 6, 3], outside: [0, 0, 11, 1]}
    - {name: above, source: [1, 1, 2, 2], destination: [0, 10, 9, -9], scissor: [1, 0, 2, 2], outside: [0, 2, 11, 3]}
images:
  from: {format: rgba8, size: [3, 2], fill: 1}
  to: {format: rgba8, size: [11, 5]}
steps:
  - blit: {from: from, to: to, source: "${blit.source}", destination: "${blit.destination}", scissor: "${blit.scissor}"}
checks:
  - {image: to, region: "${blit.outside}", equals: [0]}
