version: 1
about: A fragment may read its own texel once after each texture barrier
rules: [VAL-5]
images:
  m: {format: r32ui, size: [4, 4]}
programs:
  add:
    vertex: |
      #version 450
      void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }
    fragment: |
      #version 450
      uniform usampler2D source;
      out uvec4 color;
      void main() { color = texelFetch(source, ivec2(gl_FragCoord), 0) + 1u; }
steps:
  - repeat:
      times: 3
      steps:
        - draw: {program: add, color: [m], bind: {source: m}, vertices: {count: 3}}
        - texture_barrier
checks:
  - {image: m, equals: [3]}
