version: 1
about: Multi-layer alpha blending keeps two sorted layers under the interlock, and merges what overflows.
# The mistake: merging depends on the order of the fragments, and the unordered lock promises none.
matrix:
  twin: [{name: sound, mode: ordered}, {name: mistaken, mode: unordered}]
images:
  colors: {format: rgba16f, size: [48, 48], layers: 2, fill: [0, 0, 0, 1]}
  depths: {format: r32f, size: [48, 48], layers: 2, fill: 1}
  color: {format: rgba8, size: [48, 48]}
programs:
  insert:
    vertex: glsl/panes.vert
    fragment: |
      #version 450
      #extension GL_ARB_fragment_shader_interlock : require
      layout(pixel_interlock_${twin.mode}) in;
      layout(rgba16f) coherent uniform image2DArray colors;
      layout(r32f) coherent uniform image2DArray depths;
      flat in vec4 tint;
      struct Layer { vec4 color; float depth; };
      void main() {
          ivec2 pixel = ivec2(gl_FragCoord.xy);
          Layer carried = Layer(vec4(tint.rgb * tint.a, 1.0 - tint.a), gl_FragCoord.z), kept[2];
          beginInvocationInterlockARB();
          for (int i = 0; i < 2; i++) {
              kept[i] = Layer(imageLoad(colors, ivec3(pixel, i)), imageLoad(depths, ivec3(pixel, i)).r);
              if (carried.depth < kept[i].depth) {
                  Layer swap = kept[i];
                  kept[i] = carried;
                  carried = swap;
              }
          }
          kept[1].color = vec4(kept[1].color.rgb + carried.color.rgb * kept[1].color.a, kept[1].color.a * carried.color.a);
          for (int i = 0; i < 2; i++) {
              imageStore(colors, ivec3(pixel, i), kept[i].color);
              imageStore(depths, ivec3(pixel, i), vec4(kept[i].depth));
          }
          endInvocationInterlockARB();
      }
  resolve:
    vertex: glsl/fullscreen.vert
    fragment: |
      #version 450
      uniform sampler2DArray colors;
      out vec4 color;
      void main() {
          vec4 front = texelFetch(colors, ivec3(gl_FragCoord.xy, 0), 0), back = texelFetch(colors, ivec3(gl_FragCoord.xy, 1), 0);
          color = vec4(front.rgb + back.rgb * front.a, 1.0);
      }
steps:
  - draw: {program: insert, size: [48, 48], vertices: {count: 6, instances: 5}, bind: {colors: colors, depths: depths}}
  - barrier: texture_fetch
  - draw: {program: resolve, color: [color], vertices: {count: 3}, bind: {colors: colors}}
