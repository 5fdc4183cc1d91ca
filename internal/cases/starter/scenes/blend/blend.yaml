# yaml-language-server: $schema=scene.schema.json
version: 1
about: Three translucent triangles, blended in order by the fragment shader.
buffers:
  corners: # x, y
    type: float
    data: [
      [-1, -1], [0.75, -1], [-0.25, 1],
      [-0.75, -0.75], [1, -0.75], [0.25, 1],
      [-1, 0.5], [0, -1], [1, 0.5]]
  tints: # one for each triangle
    type: float
    data: [[1, 0, 0, 0.6], [0, 1, 0, 0.6], [0, 0, 1, 0.6]]
images:
  canvas: {format: rgba8, size: [64, 64], fill: [0, 0, 0, 1]}
programs:
  blend: {vertex: blend.vert, fragment: blend.frag}
steps:
  - draw:
      program: blend
      size: [64, 64] # the shader writes to an image, so the draw has no attachments
      attributes: {corner: {buffer: corners, components: 2}}
      vertices: {count: 9}
      bind: {Tints: tints, canvas: canvas}
# Every buffer and image is compared between the driver and the reference.
# A check adds what you know must be true.
checks:
  - {image: canvas, pixel: [32, 32], equals: [0.096, 0.24, 0.6, 1], tolerance: 0.01} # under all three
  - {image: canvas, pixel: [0, 63], equals: [0, 0, 0, 1]}
