version: 1
about: Blend factors take the second colour. The source is 0.4, the destination 0.8, and the second (1, 0, 0.5, 0.25).
matrix:
  factors:
    - {name: color, src: src1_color, dst: one_minus_src1_color, want: [0.4, 0.8, 0.6, 0.7]}
    - {name: alpha, src: one_minus_src1_alpha, dst: src1_alpha, want: [0.5, 0.5, 0.5, 0.5]}
  format: [rgba8, rgba32f]
images:
  color: {format: ${format}, size: [4, 4], fill: [0.8, 0.8, 0.8, 0.8]}
programs:
  p:
    vertex: cover.vert
    fragment: |
      #version 450
      layout(location = 0, index = 0) out vec4 first;
      layout(location = 0, index = 1) out vec4 second;
      void main() { first = vec4(0.4); second = vec4(1, 0, 0.5, 0.25); }
steps:
  - draw: {program: p, color: color, vertices: {count: 3}, state: {blend: [${factors.src}, ${factors.dst}]}}
checks:
  - {image: color, equals: ${factors.want}, tolerance: 0.004}
