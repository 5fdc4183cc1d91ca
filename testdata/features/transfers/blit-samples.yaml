# The draw paints two of four samples. A resolve may weigh them in any way, but every driver takes the mean.
version: 1
about: Blits and resolves of multisample images, with views
rules: [TR-6, SM-17]
images:
  samples: {format: rgba8, size: [4, 4], samples: 4}
  seed: {format: rgba8, size: [4, 4], fill: [0, 1, 0, 1]}
  layers: {format: rgba8, size: [8, 8], layers: 2, levels: 2}
  moved: {format: rgba8, size: [4, 4]}
programs:
  red:
    vertex: |
      #version 450
      void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }
    fragment: |
      #version 450
      out vec4 color;
      void main() { color = vec4(0.8, 1, 0, 1); }
steps:
  - blit: {from: seed, to: samples}
  - draw: {program: red, color: [samples], vertices: {count: 3}, state: {sample_mask: 0b0101}}
  - resolve: {from: samples, to: {image: layers, level: 1, layer: 1}}
  - blit: {from: samples, to: moved, source: [0, 0, 2, 2], destination: [2, 2, 2, 2]}
checks:
  - {image: samples, sample: 1, equals: [0, 1, 0, 1]}
  - {image: layers, level: 1, layer: 0, equals: [0, 0, 0, 0]}
  - {image: layers, level: 1, layer: 1, equals: [0.4, 1, 0, 1]}
  - {image: moved, region: [2, 2, 2, 2], equals: [0.4, 1, 0, 1]}
  - {image: moved, region: [0, 0, 2, 4], equals: [0, 0, 0, 0]}
