package scene

// Schema is the JSON Schema of a scene file, for editors.
var Schema = (&coder{scene: &Scene{}}).root().Document("glcheck scene, version 1")
