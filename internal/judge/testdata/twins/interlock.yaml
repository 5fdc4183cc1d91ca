version: 1
about: What a lock protects on a single-sample target.
matrix:
  twin:
    - {name: sound blend, mode: pixel_interlock_ordered, memory: coherent, before: "", inside: "put(p, get(p) * 3u + layer);", after: ""}
    - {name: sound volatile, mode: pixel_interlock_ordered, memory: volatile, before: "", inside: "put(p, get(p) * 3u + layer);", after: ""}
    - {name: sound sample mode, mode: sample_interlock_ordered, memory: coherent, before: "", inside: "put(p, get(p) * 3u + layer);", after: ""}
    - {name: sound discard before the lock, mode: pixel_interlock_ordered, memory: coherent, before: "if ((p.x + int(layer)) % 2 == 0) discard;", inside: "put(p, get(p) * 3u + layer);", after: ""}
    - {name: sound discard in the lock, mode: pixel_interlock_ordered, memory: coherent, before: "", inside: "put(p, get(p) * 3u + layer); if (layer == 1u) discard;", after: ""}
    - {name: sound mirrored pixel, mode: pixel_interlock_ordered, memory: coherent, before: "p = 3 - p;", inside: "put(p, get(p) * 3u + layer);", after: ""}
    - {name: sound sum in any order, mode: pixel_interlock_unordered, memory: coherent, before: "", inside: "put(p, get(p) + layer);", after: ""}
    - {name: sound maximum in any order, mode: sample_interlock_unordered, memory: coherent, before: "", inside: "put(p, max(get(p), layer * 7u % 5u));", after: ""}
    - {name: sound read of constant data, mode: pixel_interlock_ordered, memory: coherent, before: "uint k = get(p + 4);", inside: "put(p, get(p) * 3u + k);", after: ""}
    - {name: IL-6 not coherent, mode: pixel_interlock_ordered, memory: "", before: "", inside: "put(p, get(p) * 3u + layer);", after: ""}
    - {name: IL-6 only restrict, mode: pixel_interlock_ordered, memory: restrict, before: "", inside: "put(p, get(p) + 1u);", after: ""}
    - {name: IL-6 read before, mode: pixel_interlock_ordered, memory: coherent, before: "uint k = get(p);", inside: "put(p, k * 3u + layer);", after: ""}
    - {name: IL-6 write after, mode: pixel_interlock_ordered, memory: coherent, before: "", inside: "uint k = get(p);", after: "put(p, k * 3u + layer);"}
    - {name: IL-6 shared by pixels, mode: pixel_interlock_ordered, memory: coherent, before: "p /= 2;", inside: "put(p, get(p) + 1u);", after: ""}
    - {name: IL-6 reads a neighbour, mode: pixel_interlock_ordered, memory: coherent, before: "", inside: "put(p, get(p ^ 1) + 1u);", after: ""}
    - {name: IL-6 atomic beside plain, mode: pixel_interlock_ordered, memory: coherent, before: "imageAtomicAdd(canvas, p, 1u);", inside: "put(p, get(p) + 1u);", after: ""}
    - {name: IL-3 hash in any order, mode: pixel_interlock_unordered, memory: coherent, before: "", inside: "put(p, get(p) * 3u + layer);", after: ""}
    - {name: IL-3 last one wins, mode: sample_interlock_unordered, memory: coherent, before: "", inside: "put(p, layer);", after: ""}
images:
  canvas: {format: r32ui, size: [8, 8], fill: [1]}
programs:
  main:
    vertex: ../../../../testdata/scenes/glsl/layers.vert
    fragment: |
      #version 450
      #extension GL_ARB_fragment_shader_interlock : require
      layout(${twin.mode}) in;
      layout(r32ui) ${twin.memory} uniform uimage2D canvas;
      flat in uint layer;

      uint get(ivec2 p) { return imageLoad(canvas, p).x; }
      void put(ivec2 p, uint value) { imageStore(canvas, p, uvec4(value)); }

      void main() {
          ivec2 p = ivec2(gl_FragCoord.xy);
          ${twin.before}
          beginInvocationInterlockARB();
          ${twin.inside}
          endInvocationInterlockARB();
          ${twin.after}
      }
steps:
  - draw: {program: main, size: [4, 4], vertices: {count: 12}, bind: {canvas: canvas}}
  - draw: {program: main, size: [4, 4], vertices: {count: 3, instances: 2}, bind: {canvas: canvas}}
    # No barrier lies between the draws: the lock needs none (IL-5).
