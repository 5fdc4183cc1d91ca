# undefined: VAL-1 gl_ClipDistance
version: 1
about: One vertex leaves an enabled clip distance unwritten.
images:
  ids: {format: rg32i, size: [8, 8]}
programs:
  p:
    vertex: |
      #version 450
      flat out int vertex;
      void main() {
          gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, 1);
          vertex = 0;
          if (gl_VertexID > 0) gl_ClipDistance[0] = 1.0;
      }
    fragment: ids.frag
steps:
  - draw: {program: p, color: ids, vertices: {count: 3}, state: {clip_distances: [0]}}
