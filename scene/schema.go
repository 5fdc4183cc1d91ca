package scene

import _ "embed" // for Schema

// Schema is the JSON Schema of a scene file, for editors.
//
//go:embed scene.schema.json
var Schema string
