version: 1
about: "GLSL 4.60, section 3.3, wants extension directives before any other token. Mesa enforces that."
buffers: {b: {length: 1}}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      #extension GL_ARB_shader_image_size : enable
      layout(std430) buffer B { uint v; };
      void main() { v = 7u; }
steps:
  - dispatch: {program: p, groups: [1, 1, 1], bind: {B: b}}
