# The scissor test applies to the fragments of every primitive, in window coordinates (14.9.2).
# With the origin at the upper left, llvmpipe draws a row of a point beyond the box.
# fails on: ^llvmpipe in origin=upper_left
version: 1
about: A point that ends on the centres of the scissor box's last row draws nothing beyond it.
matrix:
  origin: [{name: lower_left, y: 0.25}, {name: upper_left, y: -0.25}] # both give the window's y = 5
buffers: {beyond: {length: 1}}
programs:
  main:
    vertex: |
      #version 450
      void main() { gl_Position = vec4(0.125, ${origin.y}, 0.0, 1.0); }
    fragment: |
      #version 450
      layout(std430) buffer Beyond { uint beyond; };
      void main() { if (gl_FragCoord.y > 4.0) atomicAdd(beyond, 1u); }
steps:
  - draw:
      program: main
      size: [8, 8]
      topology: points
      vertices: {count: 1}
      bind: {Beyond: beyond}
      state: {scissor: [0, 0, 8, 4], point_size: 3, clip_origin: "${origin.name}"}
checks:
  - {buffer: beyond, equals: 0}
