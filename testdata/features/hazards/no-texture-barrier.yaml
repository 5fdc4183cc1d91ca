# undefined: VAL-5 put a `texture_barrier` step before step 2
version: 1
images:
  m: {format: r32ui, size: [8, 8], levels: 2}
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
      times: 2
      steps:
        - draw: {program: add, color: [{image: m, level: 1}], bind: {source: {image: m, level: 1}}, vertices: {count: 3}}
