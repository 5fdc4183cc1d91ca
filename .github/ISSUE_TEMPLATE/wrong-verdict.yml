name: Wrong verdict
description: glcheck blamed a correct driver or a correct scene, or passed a broken one.
title: "Wrong verdict: "
labels: [wrong-verdict]
body:
  - type: markdown
    attributes:
      value: |
        A wrong verdict is the worst bug that glcheck can have. If the verdict is right and the driver is
        wrong, send the output of `glcheck bundle` to the driver's makers instead: see `docs/bug-reports.md`.
  - type: dropdown
    id: kind
    attributes:
      label: What went wrong?
      options:
        - A correct driver was blamed
        - A broken driver passed
        - A well-defined scene was called undefined, or at fault
        - An undefined scene passed
    validations: {required: true}
  - type: textarea
    id: scene
    attributes:
      label: The scene
      description: Paste the output of `glcheck export CASE`. If the driver was blamed, the scene.yaml of `glcheck bundle CASE` is smaller.
      render: yaml
    validations: {required: true}
  - type: textarea
    id: output
    attributes:
      label: The command and its output
      description: Run the case alone, with `--verbose`.
      render: text
    validations: {required: true}
  - type: textarea
    id: reason
    attributes:
      label: What should the verdict be, and why?
      description: A section of the specification helps most; `glcheck explain RULE` names the ones that glcheck relies on. What another driver does helps too.
    validations: {required: true}
  - type: textarea
    id: system
    attributes:
      label: The output of `glcheck version` and `glcheck info`
      render: text
    validations: {required: true}
