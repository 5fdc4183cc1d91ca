version: 1
about: Bloom keeps what is bright at half size, blurs it along each axis with bilinear taps, and adds it back.
# The mistake: the second blur renders to the image that it samples.
matrix:
  twin: [{name: sound, target: ping}, {name: mistaken, target: pong}]
images:
  hdr: {format: rgba16f, size: [48, 48], filter: linear, wrap: clamp_to_edge}
  depth: {format: depth32f, size: [48, 48], fill: 1}
  ping: &half {format: r11f_g11f_b10f, size: [24, 24], filter: linear, wrap: clamp_to_edge}
  pong: *half
  color: {format: rgba8, size: [48, 48]}
programs:
  lit: {vertex: glsl/props.vert, fragment: glsl/lambert.frag}
  bright:
    vertex: glsl/fullscreen.vert
    fragment: |
      #version 450
      uniform sampler2D hdr;
      in vec2 uv;
      out vec3 color;
      void main() {
          color = texture(hdr, uv).rgb;
          float peak = max(color.r, max(color.g, color.b));
          color *= max(peak - 1.0, 0.0) / max(peak, 1e-4);
      }
  blur:
    vertex: glsl/fullscreen.vert
    fragment: |
      #version 450
      uniform sampler2D source;
      uniform vec2 axis;
      in vec2 uv;
      out vec3 color;
      void main() {
          vec2 offset = axis * 1.2 / vec2(textureSize(source, 0));
          color = 0.375 * texture(source, uv).rgb + 0.3125 * (texture(source, uv + offset).rgb + texture(source, uv - offset).rgb);
      }
  add:
    vertex: glsl/fullscreen.vert
    fragment: |
      #version 450
      uniform sampler2D hdr, glow;
      in vec2 uv;
      out vec4 color;
      void main() { color = vec4(1.0 - exp(-(texture(hdr, uv).rgb + 0.8 * texture(glow, uv).rgb)), 1.0); }
steps:
  - draw: {program: lit, color: [hdr], depth: depth, uniforms: {brightness: 2.5}, vertices: {count: 654}, state: {depth_test: less}}
  - draw: {program: bright, color: [ping], bind: {hdr: hdr}, vertices: {count: 3}}
  - draw: {program: blur, color: [pong], bind: {source: ping}, uniforms: {axis: [1, 0]}, vertices: {count: 3}}
  - draw: {program: blur, color: ["${twin.target}"], bind: {source: pong}, uniforms: {axis: [0, 1]}, vertices: {count: 3}}
  - draw: {program: add, color: [color], bind: {hdr: hdr, glow: "${twin.target}"}, vertices: {count: 3}}
