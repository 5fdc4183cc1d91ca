version: 1
about: Narrow integers keep their sign, and inputs without an array take their constants.
buffers:
  bytes: {type: byte, data: [-3, -128, 0, 0]}
  shorts: {type: short, data: [-300, -1]}
images:
  color: {format: rgba32i, size: [1, 1]}
programs:
  p:
    vertex: |
      #version 450
      in ivec2 a;
      in uint b;
      in ivec4 c;
      in vec4 d;
      flat out ivec4 shown;
      void main() { gl_Position = vec4(0, 0, 0, 1); shown = ivec4(a.x + a.y, b, c.x * c.w, d.y * d.w); }
    fragment: |
      #version 450
      flat in ivec4 shown;
      out ivec4 color;
      void main() { color = shown; }
steps:
  - draw:
      program: p
      color: color
      topology: points
      vertices: {count: 1}
      attributes: {a: {buffer: bytes, components: 2}, b: {buffer: shorts, type: ushort, components: 1, offset: 2}}
      constants: {c: [-7, 0, 0, 3], d: [0, 2.5, 0, 4]}
checks:
  - {image: color, equals: [-131, 65535, -21, 10]}
