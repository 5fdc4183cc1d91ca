- id: glcheck-lint
  name: glcheck lint
  description: Compiles the project's GLSL shaders, and reports undefined behaviour.
  entry: glcheck lint
  # pre-commit would build every package, and the worker needs OpenGL's headers. So glcheck must be on PATH.
  language: system
  # A change to a header or to the settings can break any shader, so all are checked.
  pass_filenames: false
  files: (?i)(\.(glsl[vfh]?|[vgf]?shader|h|inc|vert(ex)?|tes[ce]?|tcs|(tess)?control|tessctrl|hull|(tess)?evaluation|tesseval|domain|geo(m|metry)?|frag(ment)?|pixel|ps|comp(ute)?|[vgf]sh?|csh)|(^|/)glcheck\.yaml)$
