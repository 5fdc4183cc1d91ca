# Covers: colour formats of every kind and width, alone and as the second of two targets.
# Leaves out: depth formats (depth).
version: 1
about: The mask holds for every colour attachment, whatever its format.
rules: [SM-2, SM-13]
matrix:
  format:
    - {name: r8, kind: ""}
    - {name: rgba16, kind: ""}
    - {name: rgb10_a2, kind: ""}
    - {name: r11f_g11f_b10f, kind: ""}
    - {name: rgba16f, kind: ""}
    - {name: rgba32f, kind: ""}
    - {name: r32ui, kind: u}
    - {name: rgba8i, kind: i}
  targets:
    - {name: 1, list: [color], first: ""}
    - {name: 2, list: [other, color], first: "layout(location = 0) out vec4 other;"}
  samples: [4, 8]
images:
  color: {format: ${format.name}, size: [4, 4], samples: ${samples}}
  other: {format: rgba8, size: [4, 4], samples: ${samples}}
programs:
  mask:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      ${targets.first}
      layout(location = ${targets - 1}) out ${format.kind}vec4 color;

      void main() {
      #if ${targets} == 2
          other = vec4(1.0);
      #endif
          color = ${format.kind}vec4(1);
          gl_SampleMask[0] = 0xCA;
      }
steps:
  - draw: {program: mask, color: ${targets.list}, vertices: {count: 3}}
checks:
  - {image: color, sample: 0, equals: 0}
  - {image: color, sample: 1, equals: 1}
  - {image: color, sample: 2, equals: 0}
  - {image: color, sample: ${samples - 1}, equals: 1}
  - {image: other, sample: 2, equals: 0}
  - {image: other, sample: 3, equals: ${targets - 1}}
