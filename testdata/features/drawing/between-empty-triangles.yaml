# Each triangle of a list is rasterized by itself (10.1.8, 14.6.1), and one with no area merely gives no fragments.
# llvmpipe also loses the triangle between these two. Under Zink the reproducer shows that, but this scene does not.
# fails on: ^llvmpipe
version: 1
about: A triangle is drawn although those before and after it have no area.
buffers:
  corners:
    type: float
    data: [
      0, 0, 0,       0, 0, 0,      0, 0, 0,
      -0.5, -1, 0,   -0.5, 1, 0,   1, 1, 0,
      1, 1, 1,       -1, 1, -1,    0, 1, 0]
  fragments: {length: 1}
programs:
  main:
    vertex: |
      #version 450
      in vec4 corner;
      void main() { gl_Position = corner; }
    fragment: |
      #version 450
      layout(std430) buffer Fragments { uint fragments; };
      void main() { atomicAdd(fragments, 1u); }
steps:
  - draw: {program: main, size: [1, 1], attributes: {corner: {buffer: corners, components: 3}}, vertices: {count: 9}, bind: {Fragments: fragments}}
checks:
  - {buffer: fragments, equals: 1} # the second triangle covers the centre of the pixel
