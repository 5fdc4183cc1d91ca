# Noise shows a driver's filter. With no check on the values, this tests that the judge knows that filter, and stays quiet.
version: 1
about: Mipmaps of even and odd sizes
rules: [TR-5]
matrix:
  format: [rgba8, srgb8_alpha8]
  image:
    - {name: even, size: [16, 8]}
    - {name: odd, size: [15, 11]}
    - {name: mixed, size: [20, 3]}
    - {name: even-by-odd, size: [6, 7]}
    - {name: volume, size: [7, 6, 5]}
buffers:
  noise: {type: ubyte, length: 1024, random: {seed: 1, min: 0, max: 255}}
images:
  m: {format: ${format}, size: ${image.size}, levels: all}
steps:
  - invalidate: m
  - copy: {from: noise, to: m}
  - generate_mipmaps: m
