version: 1
about: Normal mapping with no tangents. The frame comes from derivatives, and z from the map's two channels.
# The mistake: z is the root of a value that is negative where the stored x and y are too long.
matrix:
  twin: [{name: sound, square: "max(1.0 - dot(xy, xy), 0.0)"}, {name: mistaken, square: "1.0 - dot(xy, xy)"}]
images:
  bumps: {format: rg8, size: [2, 2], filter: linear, data: [0.5, 0.5, 0.3, 0.6, 0.6, 0.2, 0.95, 0.9]}
  color: {format: rgba8, size: [48, 48]}
  depth: {format: depth32f, size: [48, 48], fill: 1}
programs:
  main:
    vertex: glsl/props.vert
    fragment: |
      #version 450
      #include "glsl/camera.glsl"
      uniform sampler2D bumps;
      in vec3 position, normal, albedo;
      in vec2 uv;
      out vec4 color;
      void main() {
          vec3 n = normalize(normal), across = cross(dFdy(position), n), along = cross(n, dFdx(position));
          vec2 dx = dFdx(uv), dy = dFdy(uv), xy = texture(bumps, uv).rg * 2.0 - 1.0;
          vec3 t = across * dx.x + along * dy.x, b = across * dx.y + along * dy.y;
          float scale = inversesqrt(max(dot(t, t), dot(b, b)));
          n = normalize(mat3(t * scale, b * scale, n) * vec3(xy, sqrt(${twin.square})));
          color = vec4(albedo * (0.1 + max(dot(n, TO_SUN), 0.0)), 1.0);
      }
steps:
  - draw: {program: main, color: [color], depth: depth, bind: {bumps: bumps}, vertices: {count: 654}, state: {depth_test: less, cull: back}}
