version: 1
about: Parallax occlusion mapping steps through a height map until the ray is under it.
# The mistake: the loop samples with implicit derivatives, although neighbours leave it at different times.
matrix:
  twin: [{name: sound, tap: "textureGrad(heights, at, dx, dy)"}, {name: mistaken, tap: "texture(heights, at)"}]
images:
  heights: {format: r8, size: [4, 4], mipmaps: true, filter: linear, mip_filter: linear, data: [0, 0.2, 0.2, 0, 0.2, 1, 0.8, 0.2, 0.2, 0.8, 1, 0.2, 0, 0.2, 0.2, 0]}
  color: {format: rgba8, size: [64, 64]}
programs:
  main:
    vertex: glsl/props.vert
    fragment: |
      #version 450
      #include "glsl/camera.glsl"
      uniform sampler2D heights;
      in vec3 position;
      in vec2 uv;
      out vec4 color;
      void main() {
          vec3 toEye = normalize(EYE - position);
          vec2 stride = vec2(toEye.x, -toEye.z) / toEye.y * 0.08 / 12.0, at = uv, dx = dFdx(uv), dy = dFdy(uv);
          float ray = 0.0, surface = texture(heights, at).r, before = surface;
          for (int i = 0; i < 12 && ray < surface; i++) {
              before = surface - ray;
              at -= stride;
              ray += 1.0 / 12.0;
              surface = ${twin.tap}.r;
          }
          float after = ray - surface;
          at += stride * after / max(after + before, 1e-4);
          color = vec4(vec3(0.9, 0.6, 0.4) * (1.0 - 0.8 * textureGrad(heights, at, dx, dy).r), 1.0);
      }
steps:
  - draw: {program: main, color: [color], bind: {heights: heights}, vertices: {count: 6}}
