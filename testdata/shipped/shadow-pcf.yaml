version: 1
about: A shadow map with a slope-scaled bias, filtered by nine comparisons.
# The mistake: the taps are fetched with no test that they lie within the map.
matrix:
  twin:
    - {name: sound, tap: "texture(shadow, p.xy + vec2(x, y) / 64.0)"}
    - {name: mistaken, tap: "texelFetch(shadow, ivec2(p.xy * 64.0) + ivec2(x, y), 0)"}
images:
  shadow: {format: depth32f, size: [64, 64], fill: 1, wrap: clamp_to_border, border: [1, 1, 1, 1]}
  color: {format: rgba8, size: [64, 64]}
  depth: {format: depth32f, size: [64, 64], fill: 1}
programs:
  cast: {vertex: glsl/props.vert, fragment: glsl/depth.frag}
  lit:
    vertex: glsl/props.vert
    fragment: |
      #version 450
      #include "glsl/camera.glsl"
      uniform sampler2D shadow;
      in vec3 position, normal, albedo;
      out vec4 color;
      void main() {
          vec3 p = (sunViewProjection() * vec4(position, 1.0)).xyz * 0.5 + 0.5;
          float lambert = max(dot(normalize(normal), TO_SUN), 0.0), bias = max(0.04 * (1.0 - lambert), 0.01), lit = 0.0;
          for (int y = -1; y <= 1; y++)
              for (int x = -1; x <= 1; x++)
                  lit += p.z - bias > ${twin.tap}.r ? 0.0 : 1.0;
          color = vec4(albedo * (0.15 + lambert * lit / 9.0), 1.0);
      }
steps:
  - draw: {program: cast, depth: shadow, uniforms: {fromSun: 1}, vertices: {count: 654}, state: {depth_test: less}}
  - draw: {program: lit, color: [color], depth: depth, bind: {shadow: shadow}, vertices: {count: 654}, state: {depth_test: less}}
