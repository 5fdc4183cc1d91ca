version: 1
about: "The barrier has the wrong bit, and the picture also differs by rounding."
buffers: {k: {type: float, length: 1}}
images: {fb: {format: rgba32f, size: [16, 16]}}
programs:
  set:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer K { float k; };
      void main() { k = 0.37; }
  paint:
    vertex: |
      #version 450
      void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }
    fragment: |
      #version 450
      layout(std430) buffer K { float k; };
      out vec4 c;
      void main() { c = vec4(exp2(k * gl_FragCoord.x)); }
steps:
  - dispatch: {program: set, groups: [1, 1, 1], bind: {K: k}}
  - barrier: uniform
  - draw: {program: paint, color: fb, bind: {K: k}, vertices: {count: 3}}
