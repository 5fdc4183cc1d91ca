# Covers: resolving each kind of colour format. All samples hold `all`, and in the right half a masked draw puts
# `some` into samples 0 and 2. An integer comes from one sample, and other formats lie between the two values.
# Leaves out: the weights of the samples, which are free (SM-17), and depth and stencil (resolve-depth).
version: 1
about: A resolve keeps a value that all samples share, and never averages integers.
rules: [SM-2, SM-17, TR-6]
matrix:
  format:
    - {name: r8, kind: "", all: 0.2, some: 1}
    - {name: rgba8, kind: "", all: 0.2, some: 1}
    - {name: srgb8_alpha8, kind: "", all: 0.2, some: 1}
    - {name: rgb565, kind: "", all: 1, some: 0}
    - {name: rgb10_a2, kind: "", all: 1, some: 0}
    - {name: rg16, kind: "", all: 0.2, some: 1}
    - {name: r11f_g11f_b10f, kind: "", all: 96, some: 2}
    - {name: rgba16f, kind: "", all: -40000, some: 2} # the sum of the samples overflows a half float
    - {name: rgba32f, kind: "", all: -1000001, some: 2}
    - {name: r8ui, kind: u, all: 201, some: 10}
    - {name: rgba8i, kind: i, all: -101, some: 10}
    - {name: rg16ui, kind: u, all: 60001, some: 10}
    - {name: rgba16i, kind: i, all: -30001, some: 10}
    - {name: r32ui, kind: u, all: 0x80000001, some: 10} # no float holds these two
    - {name: rgba32i, kind: i, all: -0x1000001, some: 10}
  samples: [4, 8]
images:
  color: {format: ${format.name}, size: [4, 4], samples: ${samples}}
  resolved: {format: ${format.name}, size: [4, 4]}
programs:
  paint:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      uniform ${format.kind}vec2 values;
      flat in uint layer;
      out ${format.kind}vec4 color;

      void main() {
          color = layer == 1u ? values.xxxx : values.yyyy;
          gl_SampleMask[0] = layer == 1u ? -1 : int(gl_FragCoord.x) < 2 ? 0 : 5;
      }
steps:
  - draw: {program: paint, color: color, uniforms: {values: [${format.all}, ${format.some}]}, vertices: {count: 6}}
  - resolve: {from: color, to: resolved}
checks:
  - {image: resolved, region: [0, 0, 2, 4], equals: ${format.all}}
