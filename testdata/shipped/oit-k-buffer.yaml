version: 1
about: A k-buffer keeps the four nearest layers, by passing depth and colour down a chain of atomicMin.
# The mistake: the chain goes on with what was in the slot, even if that was the nearer and has stayed there.
matrix:
  twin: [{name: sound, loser: "max(old, key)"}, {name: mistaken, loser: old}]
images:
  layers: {format: r32ui, size: [48, 48], layers: 4, fill: 0xFFFFFFFF}
  color: {format: rgba8, size: [48, 48]}
programs:
  insert:
    vertex: glsl/panes.vert
    fragment: |
      #version 450
      layout(r32ui) coherent uniform uimage2DArray layers;
      flat in vec4 tint;
      void main() {
          uvec4 c = uvec4(tint * 15.0 + 0.25);
          uint key = uint(gl_FragCoord.z * 65535.0) << 16 | c.r << 12 | c.g << 8 | c.b << 4 | c.a;
          for (int i = 0; i < 4; i++) {
              uint old = imageAtomicMin(layers, ivec3(gl_FragCoord.xy, i), key);
              if (old == 0xFFFFFFFFu) break;
              key = ${twin.loser};
          }
      }
  resolve:
    vertex: glsl/fullscreen.vert
    fragment: |
      #version 450
      layout(r32ui) readonly uniform uimage2DArray layers;
      out vec4 color;
      void main() {
          color = vec4(0, 0, 0, 1);
          for (int i = 3; i >= 0; i--) {
              uint key = imageLoad(layers, ivec3(gl_FragCoord.xy, i)).x;
              if (key == 0xFFFFFFFFu) continue;
              vec4 layer = vec4(uvec4(key) >> uvec4(12, 8, 4, 0) & 15u) / 15.0;
              color.rgb = mix(color.rgb, layer.rgb, layer.a);
          }
      }
steps:
  - draw: {program: insert, size: [48, 48], vertices: {count: 6, instances: 5}, bind: {layers: layers}}
  - barrier: shader_image_access
  - draw: {program: resolve, color: [color], vertices: {count: 3}, bind: {layers: layers}}
