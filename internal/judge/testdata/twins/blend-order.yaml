version: 1
about: Floats under an unordered lock. Another rounding is the same result; another colour is not.
matrix:
  format: [rgba8, rgba16f, rgba32f]
  twin:
    - {name: sound sum, blend: "below + tint / 37.0"}
    - {name: sound product, blend: "below * (1.0 - tint / 11.0)"}
    - {name: IL-3 over, blend: "mix(below, tint, 0.4)"}
images:
  canvas: {format: "${format}", size: [4, 4], fill: [0.3, 0.2, 0.1, 0.4]}
programs:
  main:
    vertex: ../../../../testdata/scenes/glsl/layers.vert
    fragment: |
      #version 450
      #extension GL_ARB_fragment_shader_interlock : require
      layout(pixel_interlock_unordered) in;
      layout(${format}) coherent uniform image2D canvas;
      flat in uint layer;

      void main() {
          ivec2 p = ivec2(gl_FragCoord.xy);
          vec4 tint = vec4((uvec4(3, 5, 7, 11) * layer + uint(p.x + 4 * p.y)) % 13u) / 13.0;
          beginInvocationInterlockARB();
          vec4 below = imageLoad(canvas, p);
          imageStore(canvas, p, ${twin.blend});
          endInvocationInterlockARB();
      }
steps:
  - draw: {program: main, size: [4, 4], vertices: {count: 60}, bind: {canvas: canvas}}
