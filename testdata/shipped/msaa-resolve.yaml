version: 1
about: A multisampled HDR image is resolved by a shader, which weights each sample down by its brightness.
# The mistake: the resolve was written for 8 samples, and the image has 4.
matrix:
  twin: [{name: sound, count: "textureSamples(hdr)"}, {name: mistaken, count: 8}]
images:
  hdr: {format: rgba16f, size: [48, 48], samples: 4}
  depth: {format: depth32f, size: [48, 48], samples: 4, fill: 1}
  color: {format: rgba8, size: [48, 48]}
programs:
  lit: {vertex: glsl/props.vert, fragment: glsl/lambert.frag}
  resolve:
    vertex: glsl/fullscreen.vert
    fragment: |
      #version 450
      uniform sampler2DMS hdr;
      out vec4 color;
      void main() {
          vec4 sum = vec4(0.0);
          for (int i = 0; i < ${twin.count}; i++) {
              vec3 c = texelFetch(hdr, ivec2(gl_FragCoord.xy), i).rgb;
              sum += vec4(c, 1.0) / (1.0 + max(c.r, max(c.g, c.b)));
          }
          color = sum / sum.a;
      }
steps:
  - draw: {program: lit, color: [hdr], depth: depth, uniforms: {brightness: 1.5}, vertices: {count: 654}, state: {depth_test: less, cull: back}}
  - draw: {program: resolve, color: [color], bind: {hdr: hdr}, vertices: {count: 3}}
