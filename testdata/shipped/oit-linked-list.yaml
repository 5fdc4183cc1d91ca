version: 1
about: Transparency by a linked list for each pixel, which a second pass sorts and blends.
# The mistake: the pool holds one node a pixel, so the order of the atomics decides which fragments are lost.
matrix:
  twin: [{name: sound, pool: 8192}, {name: mistaken, pool: 2304}]
buffers:
  nodes: {length: "${3 * twin.pool}"}
  used: {length: 1}
images:
  heads: {format: r32ui, size: [48, 48], fill: 0xFFFFFFFF}
  color: {format: rgba8, size: [48, 48]}
programs:
  gather:
    vertex: glsl/panes.vert
    fragment: |
      #version 450
      struct Node { uint color; float depth; uint next; };
      layout(std430) writeonly buffer Nodes { Node nodes[]; };
      layout(binding = 0) uniform atomic_uint used;
      layout(r32ui) coherent uniform uimage2D heads;
      flat in vec4 tint;
      void main() {
          uint slot = atomicCounterIncrement(used);
          if (slot < ${twin.pool}u) {
              uint next = imageAtomicExchange(heads, ivec2(gl_FragCoord.xy), slot);
              nodes[slot] = Node(packUnorm4x8(tint), gl_FragCoord.z, next);
          }
      }
  resolve:
    vertex: glsl/fullscreen.vert
    fragment: |
      #version 450
      struct Node { uint color; float depth; uint next; };
      layout(std430) readonly buffer Nodes { Node nodes[]; };
      layout(r32ui) readonly uniform uimage2D heads;
      out vec4 color;
      void main() {
          Node list[8];
          int count = 0;
          for (uint n = imageLoad(heads, ivec2(gl_FragCoord.xy)).x; n != 0xFFFFFFFFu && count < 8; n = nodes[n].next)
              list[count++] = nodes[n];
          for (int i = 1; i < count; i++) {
              Node node = list[i];
              int j = i;
              for (; j > 0 && list[j - 1].depth < node.depth; j--) list[j] = list[j - 1];
              list[j] = node;
          }
          color = vec4(0, 0, 0, 1);
          for (int i = 0; i < count; i++) {
              vec4 layer = unpackUnorm4x8(list[i].color);
              color.rgb = mix(color.rgb, layer.rgb, layer.a);
          }
      }
steps:
  - draw: {program: gather, size: [48, 48], vertices: {count: 6, instances: 5}, bind: {Nodes: nodes, used: used, heads: heads}}
  - barrier: [shader_storage, shader_image_access]
  - draw: {program: resolve, color: [color], vertices: {count: 3}, bind: {Nodes: nodes, heads: heads}}
checks:
  - {buffer: nodes, ignore: true}
  - {image: heads, ignore: true}
