# Covers: the library's frustum tests on a lattice of 10 by 10 by 10 objects. The cameras
# are mathgl's, and cameras_test.go works out the counts from the frustum's corners.
# Leaves out: objects so near a plane that rounding decides them (NUM-1).
version: 1
about: Culling keeps the objects that reach into the view.
rules: [MEM-4]
matrix:
  camera:
    - {name: outside, sphere: 837, box: 822, matrix: [1.824129, -0.04432, -0.090887, -0.089087, 0, 2.703515, -0.181774, -0.178174, -0.16583, -0.487519, -0.999755, -0.979958, -1.824129, 0.04432, 20.974163, 22.539031]}
    - {name: inside, sphere: 294, box: 296, matrix: [0.640451, 0.274572, 0.721708, 0.714527, 0, 1.379098, -0.262439, -0.259828, 0.704496, -0.249611, -0.656098, -0.64957, -0.832586, -0.081123, 2.669124, 3.637591]}
    - {name: narrow, sphere: 72, box: 70, matrix: [12.357868, -5.619204, -0.716925, -0.702728, 0, 17.598325, -0.394309, -0.386501, -14.538668, -4.776323, -0.609386, -0.597319, 0, 0, 27.015256, 28.460499]}
    - {name: slab, sphere: 398, box: 398, matrix: [0.822192, 0.171623, 3.581955, 0.54272, 0, 0.953463, -1.989975, -0.301511, 0.56921, -0.2479, -5.173935, -0.783929, 0, 0, 3.048618, 16.583124]}
    - {name: away, sphere: 0, box: 0, matrix: [-1.732051, 0, 0, 0, 0, 1.72989, 0.050946, 0.049938, 0, -0.086494, 1.018929, 0.998752, 0, 1.72989, -22.398785, -19.975047]}
    - {name: orthographic, sphere: 336, box: 341, matrix: [0.106697, -0.109577, -0.045906, 0, 0, 0.247563, -0.03443, 0, -0.128037, -0.091314, -0.038255, 0, -0.166667, -0.142857, 0.174328, 1]}
  shape:
    - {name: sphere, size: 0.75, kept: ${camera.sphere}}
    - {name: box, size: "vec3(0.75, 0.5, 0.25)", kept: ${camera.box}}
buffers:
  list: {length: 1000}
  command: {data: [36, 0]}
programs:
  cull:
    compute: |
      #version 450
      #include "compact/instances.glsl"
      #include "cull/frustum.glsl"
      uniform mat4 viewProjection;

      bool visible(uint object) {
          vec3 centre = vec3(uvec3(object, object / 10u, object / 100u) % 10u) * 2.0 - 9.0;
          return ${shape.name}InFrustum(viewProjection, centre, ${shape.size});
      }
steps:
  - dispatch: {program: cull, groups: 4, uniforms: {objectCount: 1000, viewProjection: ${camera.matrix}}, bind: {Instances: list, Command: command}}
checks:
  - {buffer: command, at: 1, equals: ${shape.kept}}
  - {buffer: list, unordered: {count: command, count_at: 1}}
