version: 1
about: "Helper invocations spin on an atomic whose result is undefined for them (MEM-10)."
images:
  lock: {format: r32ui, size: [8, 8]}
  n: {format: r32ui, size: [8, 8]}
programs:
  p:
    vertex: |
      #version 450
      void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 1.7 - 0.9, 0, 1); }
    fragment: |
      #version 450
      layout(r32ui) coherent uniform uimage2D lock, n;
      void main() { ivec2 p = ivec2(gl_FragCoord.xy); uint one = uint(dFdx(gl_FragCoord.x));
        for (bool done = false; !done;) if (imageAtomicExchange(lock, p, 1u) == 0u) { imageStore(n, p, imageLoad(n, p) + one); memoryBarrier(); imageAtomicExchange(lock, p, 0u); done = true; } }
steps:
  - draw: {program: p, size: [8, 8], vertices: {count: 3, instances: 4}, bind: {lock: lock, n: n}}
