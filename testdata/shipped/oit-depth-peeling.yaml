version: 1
about: Depth peeling blends three layers from front to back.
# The mistake: a depth is compared with its own rounded copy with no margin, so a layer may be peeled twice.
matrix:
  twin: [{name: sound, margin: "+ 1e-4"}, {name: mistaken, margin: ""}]
images:
  ping: {format: depth24_stencil8, size: [48, 48], fill: 1}
  pong: {format: depth24_stencil8, size: [48, 48], fill: 0}
  layer: {format: rgba8, size: [48, 48]}
  color: {format: rgba8, size: [48, 48]}
programs:
  peel:
    vertex: glsl/panes.vert
    fragment: |
      #version 450
      uniform sampler2D peeled;
      flat in vec4 tint;
      out vec4 color;
      void main() {
          if (gl_FragCoord.z <= texelFetch(peeled, ivec2(gl_FragCoord.xy), 0).r ${twin.margin}) discard;
          color = vec4(tint.rgb * tint.a, tint.a);
      }
  under:
    vertex: glsl/fullscreen.vert
    fragment: |
      #version 450
      uniform sampler2D layer;
      in vec2 uv;
      out vec4 color;
      void main() { color = texture(layer, uv); }
steps:
  - draw: &peel {program: peel, color: [layer], depth: ping, bind: {peeled: pong}, vertices: {count: 6, instances: 5}, state: {depth_test: less}}
  - draw: &under {program: under, color: [color], bind: {layer: layer}, vertices: {count: 3}, state: {blend: [one_minus_dst_alpha, one]}}
  - clear: {image: layer, value: 0}
  - clear: {image: pong, value: 1}
  - draw: {<<: *peel, depth: pong, bind: {peeled: ping}}
  - draw: *under
  - clear: {image: layer, value: 0}
  - clear: {image: ping, value: 1}
  - draw: *peel
  - draw: *under
