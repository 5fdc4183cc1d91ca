version: 1
about: Cook-Torrance shading with the GGX distribution, Smith's shadowing and Schlick's Fresnel term.
# The mistake: the denominator has no floor, so unlit pixels compute 0 / 0.
matrix:
  twin: [{name: sound, floor: 1e-4}, {name: mistaken, floor: 0.0}]
images:
  color: {format: rgba16f, size: [64, 64]}
  depth: {format: depth32f, size: [64, 64], fill: 1}
programs:
  main:
    vertex: glsl/props.vert
    fragment: |
      #version 450
      #include "glsl/camera.glsl"
      const float PI = 3.14159265;
      uniform float roughness, metallic;
      in vec3 position, normal, albedo;
      out vec4 color;
      float smith(float cosine, float k) { return cosine / (cosine * (1.0 - k) + k); }
      void main() {
          vec3 n = normalize(normal), v = normalize(EYE - position), h = normalize(v + TO_SUN);
          float nl = max(dot(n, TO_SUN), 0.0), nv = max(dot(n, v), 0.0), nh = max(dot(n, h), 0.0);
          float a2 = pow(roughness, 4.0), d = nh * nh * (a2 - 1.0) + 1.0, k = (roughness + 1.0) * (roughness + 1.0) / 8.0;
          vec3 f0 = mix(vec3(0.04), albedo, metallic);
          vec3 fresnel = f0 + (1.0 - f0) * pow(clamp(1.0 - dot(h, v), 0.0, 1.0), 5.0);
          vec3 specular = a2 / (PI * d * d) * smith(nl, k) * smith(nv, k) * fresnel / (4.0 * nl * nv + ${twin.floor});
          vec3 diffuse = (1.0 - fresnel) * (1.0 - metallic) * albedo / PI;
          color = vec4((diffuse + specular) * 3.0 * nl + 0.03 * albedo, 1.0);
      }
steps:
  - draw: {program: main, color: [color], depth: depth, uniforms: {roughness: 0.3, metallic: 0.2}, vertices: {count: 654}, state: {depth_test: less, cull: back}}
