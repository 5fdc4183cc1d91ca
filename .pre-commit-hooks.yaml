- id: glcheck-lint
  name: glcheck lint
  description: Compiles the project's GLSL shaders, and reports undefined behaviour.
  entry: glcheck lint
  # pre-commit would build every package, and the worker needs OpenGL's headers. So glcheck must be on PATH.
  language: system
  # A change to a header or to the settings can break any shader, so all are checked.
  pass_filenames: false
  files: (?i)(\.(glsl[vf]?|glslh|shader|h|inc|vert|tesc|tese|geom|frag|comp|[vgf]sh?|csh|tcs|tes)|(^|/)glcheck\.yaml)$
