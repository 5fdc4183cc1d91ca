# Covers: resolving depth and stencil. All samples hold depth 1 and stencil 200, and in the right half a masked
# draw puts 0 and 10 into samples 0 and 2. Stencil comes from one sample, and depth lies between the two values.
# Leaves out: colour (resolves).
version: 1
about: A resolve keeps a depth and a stencil that all samples share, and never averages stencil.
rules: [SM-2, SM-17, TR-6]
matrix:
  format:
    - {name: depth16, all: [1]}
    - {name: depth32f, all: [1]}
    - {name: depth24_stencil8, all: [1, 200]}
    - {name: depth32f_stencil8, all: [1, 200]}
    - {name: stencil8, all: [200]}
  samples: [4, 8]
images:
  depth: {format: ${format.name}, size: [4, 4], samples: ${samples}, fill: ${format.all}}
  resolved: {format: ${format.name}, size: [4, 4]}
programs:
  paint:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450

      void main() { gl_SampleMask[0] = int(gl_FragCoord.x) < 2 ? 0 : 5; }
steps:
  - draw: {program: paint, depth: depth, uniforms: {depth: 0}, vertices: {count: 3}, state: {depth_test: always, stencil: {test: always, ref: 10, pass: replace}}}
  - resolve: {from: depth, to: resolved}
checks:
  - {image: resolved, region: [0, 0, 2, 4], equals: ${format.all}}
