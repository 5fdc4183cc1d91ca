version: 1
about: A torus of 100,000 triangles with a trilinear texture, Blinn-Phong lighting and gamma.
buffers: # frame.go builds the torus
  vertices: {type: float, length: 24}
  indices: {length: 3}
images:
  color: {format: rgba8, size: [1920, 1080], fill: [0, 0, 0, 1]}
  depth: {format: depth32f, size: [1920, 1080], fill: 1}
  albedo: {format: rgba8, size: [256, 256], mipmaps: true, filter: linear, mip_filter: linear}
programs:
  torus:
    vertex: torus.vert
    fragment: |
      #version 450
      uniform sampler2D albedo;
      in vec3 surfaceNormal, surfacePoint;
      in vec2 surfaceUV;
      out vec4 color;

      void main() {
          vec3 normal = normalize(surfaceNormal + 0.1 * sin(surfacePoint * 2.0));
          vec3 toLight = normalize(vec3(2, 3, 2) - surfacePoint), toEye = normalize(vec3(0, 2, 2.5) - surfacePoint);
          float diffuse = max(dot(normal, toLight), 0.0);
          float specular = pow(max(dot(normal, normalize(toLight + toEye)), 0.001), 32.0);
          vec3 light = texture(albedo, surfaceUV).rgb * (0.1 + diffuse) + 0.4 * specular + 0.001;
          color = vec4(pow(light, vec3(1.0 / 2.2)), 1.0);
      }
steps:
  - draw:
      program: torus
      color: [color]
      depth: depth
      attributes:
        position: {buffer: vertices, components: 3, stride: 32}
        normal: {buffer: vertices, components: 3, stride: 32, offset: 12}
        uv: {buffer: vertices, components: 2, stride: 32, offset: 24}
      indices: indices
      vertices: {count: 3}
      state: {depth_test: less, cull: back}
      bind: {albedo: albedo}
