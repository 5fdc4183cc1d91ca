version: 1
about: FXAA blurs along the edge that the luma of four neighbours shows.
# The mistake: where there is no edge the shader returns early, and has not written its output.
matrix:
  twin: [{name: sound, plain: "color = vec4(middle, 1.0);"}, {name: mistaken, plain: ""}]
images:
  frame: {format: rgba8, size: [64, 64], filter: linear, wrap: clamp_to_edge}
  depth: {format: depth32f, size: [64, 64], fill: 1}
  color: {format: rgba8, size: [64, 64]}
programs:
  lit: {vertex: glsl/props.vert, fragment: glsl/lambert.frag}
  smooth:
    vertex: glsl/fullscreen.vert
    fragment: |
      #version 450
      uniform sampler2D frame;
      in vec2 uv;
      out vec4 color;
      vec3 tap(vec2 offset) { return texture(frame, uv + offset / 64.0).rgb; }
      float luma(vec3 c) { return dot(c, vec3(0.299, 0.587, 0.114)); }
      void main() {
          vec3 middle = tap(vec2(0));
          float nw = luma(tap(vec2(-1, -1))), ne = luma(tap(vec2(1, -1))), sw = luma(tap(vec2(-1, 1))), se = luma(tap(vec2(1, 1)));
          float low = min(luma(middle), min(min(nw, ne), min(sw, se))), high = max(luma(middle), max(max(nw, ne), max(sw, se)));
          if (high - low < max(0.0312, high * 0.125)) {
              ${twin.plain}
              return;
          }
          vec2 along = vec2(sw + se - nw - ne, nw + sw - ne - se);
          along = clamp(along / (min(abs(along.x), abs(along.y)) + max((nw + ne + sw + se) / 32.0, 1.0 / 128.0)), -8.0, 8.0);
          vec3 narrow = 0.5 * (tap(along / -6.0) + tap(along / 6.0)), wide = 0.5 * narrow + 0.25 * (tap(along * -0.5) + tap(along * 0.5));
          color = vec4(luma(wide) < low || luma(wide) > high ? narrow : wide, 1.0);
      }
steps:
  - draw: {program: lit, color: [frame], depth: depth, vertices: {count: 654}, state: {depth_test: less}}
  - draw: {program: smooth, color: [color], bind: {frame: frame}, vertices: {count: 3}}
