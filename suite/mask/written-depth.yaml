# Covers: a shader that writes both a mask and a depth, with each promise of conservative depth, which lets a
# driver test early. The stored depth is 1/2 and the test is `less`; the triangle's own depth is `drawn`.
# Leaves out: promises that are broken, which is undefined.
version: 1
about: The depth that a shader writes is the one that is tested, and only unmasked samples get it.
rules: [SM-1, SM-2]
matrix:
  depth:
    - {name: any-nearer, layout: depth_any, drawn: 0.75, written: 0.25, stored: 0.25}
    - {name: any-farther, layout: depth_any, drawn: 0.25, written: 0.75, stored: 0.5}
    - {name: less, layout: depth_less, drawn: 0.75, written: 0.25, stored: 0.25}
    - {name: greater-passes, layout: depth_greater, drawn: 0.125, written: 0.25, stored: 0.25}
    - {name: greater-fails, layout: depth_greater, drawn: 0.25, written: 0.75, stored: 0.5}
    - {name: clamped, layout: depth_any, drawn: 0.75, written: -3.0, stored: 0}
  format: [depth16, depth32f]
when: ${format == "depth16" || depth != "clamped"}
images:
  depth: {format: ${format}, size: [4, 4], samples: 4, fill: 0.5}
programs:
  paint:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      layout(${depth.layout}) out float gl_FragDepth;

      void main() {
          gl_FragDepth = ${depth.written};
          gl_SampleMask[0] = ~2;
      }
steps:
  - draw: {program: paint, depth: depth, uniforms: {depth: ${depth.drawn}}, vertices: {count: 3}, state: {depth_test: less}}
checks:
  - {image: depth, sample: 1, equals: 0.5, tolerance: 0.0001}
  - {image: depth, sample: 2, equals: ${depth.stored}, tolerance: 0.0001}
