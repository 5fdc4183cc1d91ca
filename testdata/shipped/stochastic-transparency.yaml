version: 1
about: Stochastic transparency covers a random set of samples, as many as alpha asks for.
# The mistake: nearly opaque fragments skip the mask, which leaves it undefined and not full.
matrix:
  twin: [{name: sound, start: "gl_SampleMask[0] = -1;"}, {name: mistaken, start: ""}]
images:
  samples: {format: rgba8, size: [48, 48], samples: 4}
  depth: {format: depth24_stencil8, size: [48, 48], samples: 4, fill: 1}
  color: {format: rgba8, size: [48, 48]}
programs:
  main:
    vertex: glsl/panes.vert
    fragment: |
      #version 450
      #include "glsl/hash.glsl"
      flat in vec4 tint;
      out vec4 color;
      void main() {
          ${twin.start}
          if (tint.a < 0.7) {
              uint random = pcg(hashCell(ivec2(gl_FragCoord.xy)) + packUnorm4x8(vec4(tint.rgb, 0)));
              uint mask = (1u << uint(tint.a * 4.0 + unit(random))) - 1u, turn = random & 3u;
              gl_SampleMask[0] = int(mask << turn | mask >> (4u - turn));
          }
          color = vec4(tint.rgb, 1.0);
      }
steps:
  - draw: {program: main, color: [samples], depth: depth, vertices: {count: 6, instances: 5}, state: {depth_test: less}}
  - resolve: {from: samples, to: color}
