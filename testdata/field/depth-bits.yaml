version: 1
about: "gl_FragCoord.z is kept as a uint, for atomicMin."
images:
  z: {format: r32ui, size: [8, 8], fill: 0xffffffff}
programs:
  p:
    vertex: |
      #version 450
      void main() { vec2 p = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 1.9 - 0.93; gl_Position = vec4(p, 0.31 * p.x + 0.17 * p.y, 1); }
    fragment: |
      #version 450
      layout(r32ui) uniform uimage2D z;
      void main() { imageAtomicMin(z, ivec2(gl_FragCoord.xy), floatBitsToUint(gl_FragCoord.z)); }
steps:
  - draw: {program: p, size: [8, 8], vertices: {count: 3}, bind: {z: z}}
