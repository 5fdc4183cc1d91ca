# Covers: alpha-to-one with a float target first and an integer one second.
# Leaves out: the second alpha, which may stay or become 1 (SM-12).
version: 1
about: Alpha-to-one replaces the alpha of output 0, although another target holds integers.
rules: [SM-12, SM-13]
matrix:
  second:
    - {name: rgba8ui, kind: u}
    - {name: rgba32i, kind: i}
images:
  first: {format: rgba16f, size: [4, 4], samples: 4}
  second: {format: ${second.name}, size: [4, 4], samples: 4}
programs:
  paint:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      layout(location = 0) out vec4 first;
      layout(location = 1) out ${second.kind}vec4 second;

      void main() {
          first = vec4(0.25);
          second = ${second.kind}vec4(7);
      }
steps:
  - draw: {program: paint, color: [first, second], state: {alpha_to_one: true}, vertices: {count: 3}}
checks:
  - {image: first, equals: [0.25, 0.25, 0.25, 1]}
  - {image: second, equals: 7}
