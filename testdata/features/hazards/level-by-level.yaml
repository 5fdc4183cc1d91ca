# Each draw samples the level that the one before has rendered, and that is no longer attached.
version: 1
about: Sampling one level or layer while drawing to another needs no barrier
rules: [VAL-5]
images:
  m: {format: r32ui, size: [8, 8], layers: 2, levels: 4}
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
      as: level
      steps:
        - draw:
            program: add
            color: [{image: m, level: "${level + 1}", layer: 0}]
            bind: {source: {image: m, level: "${level}", levels: 1, layer: 0}}
            vertices: {count: 3}
  - draw: {program: add, color: [{image: m, level: 3, layer: 1}], bind: {source: {image: m, level: 3, layer: 0}}, vertices: {count: 3}}
checks:
  - {image: m, level: 3, layer: 0, equals: [3]}
  - {image: m, level: 3, layer: 1, equals: [4]}
