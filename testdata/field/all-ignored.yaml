version: 1
about: "The picture is ignored and the shader is wrong, so nothing of its work is compared."
buffers:
  rnd: {type: float, length: 512, random: {seed: 3, min: 0, max: 1}}
  nodes: {length: 49152}
  counter: {length: 1}
images:
  heads: {format: r32ui, size: [64, 64]}
  out: {format: rgba8, size: [64, 64]}
programs:
  build:
    vertex: |
      #version 450
      layout(std430) readonly buffer Rnd { vec4 rnd[]; };
      out vec4 color;
      void main() { vec4 r = rnd[gl_VertexID]; float w = 1.0 + r.z * 2.0;
        gl_Position = vec4((r.xy * 1.9 - 0.95) * w, (r.z * 1.6 - 0.8) * w, w);
        vec4 c = rnd[100 + gl_VertexID / 3]; color = vec4(c.rgb, 0.2 + 0.6 * c.a); }
    fragment: |
      #version 450
      layout(early_fragment_tests) in;
      layout(binding = 0) uniform atomic_uint counter;
      layout(r32ui) coherent uniform uimage2D heads;
      struct Node { uint color; float depth; uint next; };
      layout(std430) buffer Nodes { Node nodes[]; };
      uniform uint maxNodes;
      in vec4 color;
      void main() {
        uint i = atomicCounterIncrement(counter);
        if (i < maxNodes) {
          uint prev = imageAtomicExchange(heads, ivec2(gl_FragCoord.xy), i);
          nodes[i] = Node(packUnorm4x8(color), gl_FragCoord.z, prev);
        }
      }
  resolve:
    vertex: |
      #version 450
      out vec2 uv;
      void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0; gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0); }
    fragment: |
      #version 450
      #define MAXF 16
      layout(r32ui) readonly uniform uimage2D heads;
      struct Node { uint color; float depth; uint next; };
      layout(std430) readonly buffer Nodes { Node nodes[]; };
      out vec4 o;
      void main() {
        Node f[MAXF]; int n = 0;
        uint p = imageLoad(heads, ivec2(gl_FragCoord.xy)).r;
        while (p != 0xffffffffu && n < MAXF) { f[n] = nodes[p]; p = f[n].next; n++; }
        for (int i = n; i < n; i++) { Node t = f[i]; int j = i;
          while (j > 0 && t.depth > f[j - 1].depth) { f[j] = f[j - 1]; j--; }
          f[j] = t; }
        vec3 c = vec3(0.1);
        for (int i = 0; i < n; i++) { vec4 s = unpackUnorm4x8(f[i].color); c = mix(c, s.rgb, s.a); }
        o = vec4(c, 1.0);
      }
steps:
  - clear: {image: heads, value: 0xffffffff}
  - clear: {buffer: counter, value: 0}
  - draw: {program: build, size: [64, 64], vertices: {count: 48}, uniforms: {maxNodes: 16384}, bind: {Rnd: rnd, counter: counter, heads: heads, Nodes: nodes}}
  - barrier: [shader_storage, shader_image_access]
  - draw: {program: resolve, color: out, vertices: {count: 3}, bind: {heads: heads, Nodes: nodes}}
checks:
  - {buffer: nodes, ignore: true}
  - {image: heads, ignore: true}
  - {image: out, ignore: true}
