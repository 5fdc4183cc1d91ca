# Covers: signed and unsigned image formats of every width, ordered or not.
# Leaves out: values that do not fit the format.
version: 1
about: Every channel counts 100 layers.
rules: [IL-1]
matrix:
  format:
    - {name: r8ui, kind: u}
    - {name: rgba8ui, kind: u}
    - {name: r16ui, kind: u}
    - {name: rgba16ui, kind: u}
    - {name: rg32ui, kind: u}
    - {name: rgba32ui, kind: u}
    - {name: r8i, kind: i}
    - {name: rg16i, kind: i}
    - {name: r32i, kind: i}
    - {name: rgba32i, kind: i}
  order: [ordered, unordered]
images:
  counts: {format: ${format.name}, size: [5, 3]}
programs:
  count:
    vertex: ../glsl/layers.vert
    defines: {INTERLOCK_MODE: pixel_interlock_${order}}
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      layout(${format.name}) coherent uniform ${format.kind}image2D counts;

      void main() {
          ivec2 pixel = ivec2(gl_FragCoord.xy);
          beginInterlock();
          imageStore(counts, pixel, imageLoad(counts, pixel) + ${format.kind}vec4(1));
          endInterlock();
      }
steps:
  - draw: {program: count, size: [5, 3], vertices: {count: 300}, bind: {counts: counts}}
checks:
  - {image: counts, equals: 100}
control: {defines: {INTERLOCK_NONE: 1}}
