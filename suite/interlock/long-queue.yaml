# Covers: more fragments on one pixel than a ticket of 8 or 16 bits can number.
# Leaves out: every pixel but one.
version: 1
about: Each of very many layers finds the number of the one before it.
rules: [IL-2, IL-4]
matrix:
  queue:
    - {name: 1100-triangles, triangles: 1100, instances: 1}
    - {name: 66000-triangles, triangles: 66000, instances: 1}
    - {name: 66000-instances, triangles: 1, instances: 66000}
images:
  latest: {format: r32ui, size: [1, 1]}
programs:
  follow:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      layout(r32ui) coherent uniform uimage2D latest;
      flat in uint layer;

      void main() {
          beginInterlock();
          if (imageLoad(latest, ivec2(0)).x == layer - 1u) imageStore(latest, ivec2(0), uvec4(layer));
          endInterlock();
      }
steps:
  - draw: {program: follow, size: [1, 1], vertices: {count: ${3 * queue.triangles}, instances: ${queue.instances}}, bind: {latest: latest}}
checks:
  - {image: latest, equals: ${queue.triangles * queue.instances}}
control: {defines: {INTERLOCK_NONE: 1}}
