version: 1
about: Deferred shading from a G-buffer of packed integers, with octahedral normals.
# The mistake: the normal is converted to uint while it still runs from -1 to 1.
matrix:
  twin: [{name: sound, biased: "(e * 0.5 + 0.5)"}, {name: mistaken, biased: e}]
images:
  surface: {format: rg32ui, size: [64, 64]}
  depth: {format: depth32f, size: [64, 64], fill: 1}
  color: {format: rgba8, size: [64, 64]}
programs:
  fill:
    vertex: glsl/props.vert
    fragment: |
      #version 450
      #include "glsl/camera.glsl"
      in vec3 normal, albedo;
      out uvec2 surface;
      void main() {
          vec3 n = mat3(view()) * normal;
          n /= abs(n.x) + abs(n.y) + abs(n.z);
          vec2 e = n.z >= 0.0 ? n.xy : (1.0 - abs(n.yx)) * vec2(n.x >= 0.0 ? 1.0 : -1.0, n.y >= 0.0 ? 1.0 : -1.0);
          uvec2 code = uvec2(${twin.biased} * 4095.0 + 0.5);
          surface = uvec2(packUnorm4x8(vec4(albedo, 0.4)), code.x | code.y << 12);
      }
  light:
    vertex: glsl/fullscreen.vert
    fragment: |
      #version 450
      #include "glsl/camera.glsl"
      uniform usampler2D surface;
      uniform sampler2D depth;
      in vec2 uv;
      out vec4 color;
      void main() {
          float z = texture(depth, uv).r;
          if (z == 1.0) discard;
          uvec2 words = texture(surface, uv).xy;
          vec2 e = vec2(words.y & 4095u, words.y >> 12) / 4095.0 * 2.0 - 1.0;
          vec3 n = vec3(e, 1.0 - abs(e.x) - abs(e.y));
          float fold = max(-n.z, 0.0);
          n.xy += vec2(n.x >= 0.0 ? -fold : fold, n.y >= 0.0 ? -fold : fold);
          vec3 toLight = vec3(1.5, 2.0, -2.0) - viewPosition(uv, z);
          float lambert = max(dot(normalize(n), normalize(toLight)), 0.0);
          color = vec4(unpackUnorm4x8(words.x).rgb * (0.1 + 9.0 * lambert / dot(toLight, toLight)), 1.0);
      }
steps:
  - draw: {program: fill, color: [surface], depth: depth, vertices: {count: 654}, state: {depth_test: less}}
  - draw: {program: light, color: [color], bind: {surface: surface, depth: depth}, vertices: {count: 3}}
