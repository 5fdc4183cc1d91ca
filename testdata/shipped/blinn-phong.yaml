version: 1
about: Blinn-Phong shading under two point lights.
# The mistake: pow gets a cosine that is negative on the far side.
matrix:
  twin: [{name: sound, cosine: "max(dot(n, halfway), 0.0)"}, {name: mistaken, cosine: "dot(n, halfway)"}]
images:
  color: {format: rgba8, size: [64, 64]}
  depth: {format: depth24_stencil8, size: [64, 64], fill: 1}
programs:
  main:
    vertex: glsl/props.vert
    fragment: |
      #version 450
      #include "glsl/camera.glsl"
      uniform vec3 lights[2];
      in vec3 position, normal, albedo;
      out vec4 color;
      void main() {
          vec3 n = normalize(normal), toEye = normalize(EYE - position), sum = 0.05 * albedo;
          for (int i = 0; i < 2; i++) {
              vec3 toLight = lights[i] - position, l = normalize(toLight), halfway = normalize(l + toEye);
              float specular = pow(${twin.cosine}, 48.0);
              sum += (albedo * max(dot(n, l), 0.0) + specular) / (1.0 + 0.1 * dot(toLight, toLight));
          }
          color = vec4(pow(sum, vec3(1.0 / 2.2)), 1.0);
      }
steps:
  - draw: {program: main, color: [color], depth: depth, uniforms: {lights: [2, 3, 2, -3, 1, 1]}, vertices: {count: 654}, state: {depth_test: less, cull: back}}
