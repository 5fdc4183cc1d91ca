package codec

import (
	"encoding/json"
	"maps"
	"slices"
)

// A Schema is a piece of JSON Schema. Every schema also accepts a string with a ${...} placeholder, since a
// matrix can supply any value.
type Schema map[string]any

const placeholder = `\$\{`

// A definition is a schema that is written once, under $defs. It is built only
// then, so it may refer to itself.
type definition struct {
	name  string
	build func() Schema
}

func (d definition) MarshalText() ([]byte, error) { return []byte("#/$defs/" + d.name), nil }

// Define returns a function that refers to a schema by a name.
func Define(name string, build func() Schema) func() Schema {
	return func() Schema { return Schema{"$ref": definition{name, build}} }
}

// Named makes the schema refer to the value by a name, where it would be repeated.
func (v Value) Named(name string) Value {
	v.Schema = Define(name, v.Schema)
	return v
}

// Described is a value that has only a schema; see [Value].
func Described(schema func() Schema) Value { return Value{Schema: schema} }

func plain(name, pattern string, types ...string) func() Schema {
	return Define(name, func() Schema { return Schema{"type": types, "pattern": pattern} })
}

// The schemas of plain values.
var (
	NameSchema    = Define("name", func() Schema { return Schema{"type": []string{"string", "number"}} })
	IntegerSchema = plain("integer", placeholder+`|^-?0[box]`, "integer", "boolean", "string")
	numberSchema  = plain("number", placeholder+`|^-?0[box]|^[-+]?\.(inf|nan)$`, "number", "boolean", "string")
	booleanSchema = plain("boolean", placeholder+`|^(on|off|yes|no)$`, "boolean", "string")
	matrixSchema  = plain("placeholder", placeholder, "string")
	offSchema     = Define("off", func() Schema { return Schema{"enum": []any{false, "off", "none", nil}} })

	NumbersSchema = Nested("numbers", numberSchema)
)

// NumberOrMapSchema is for a number, or a map with any keys.
func NumberOrMapSchema() Schema { return anyOf(numberSchema(), Schema{"type": "object"}) }

// Anything accepts every value.
func Anything() Schema { return Schema{} }

// Nested is for an item, or lists of them that may nest.
func Nested(name string, item func() Schema) (nested func() Schema) {
	nested = Define(name, func() Schema { return anyOf(item(), Schema{"type": "array", "items": nested()}) })
	return nested
}

// EnumSchema is for one of some words.
func EnumSchema[T ~string](words ...T) Schema { return anyOf(Schema{"enum": words}, matrixSchema()) }

func anyOf(choices ...Schema) Schema { return Schema{"anyOf": choices} }

func oneOrMore(item Schema) Schema { return anyOf(item, Schema{"type": "array", "items": item}) }

func tupleSchema(item Schema, fewest, most int) Schema {
	list := Schema{"type": []string{"array", "string"}, "pattern": placeholder, "items": item, "minItems": fewest, "maxItems": most}
	if fewest <= 1 {
		return anyOf(item, list)
	}
	return list
}

func mapSchema(value any) Schema {
	return Schema{"type": []string{"object", "string"}, "pattern": placeholder, "additionalProperties": value}
}

func (t Table) schema() Schema {
	schema, properties := mapSchema(false), Schema{}
	var required []string
	for _, key := range t.Keys {
		property := key.Value.Schema()
		if key.About != "" {
			property["description"] = key.About
		}
		properties[key.Name] = property
		if key.Value.required {
			required = append(required, key.Name)
		}
	}
	schema["properties"], schema["patternProperties"] = properties, Schema{placeholder: true}
	if required != nil {
		schema["required"] = required
	}
	if t.Short {
		return anyOf(t.Keys[0].Value.Schema(), schema)
	}
	return schema
}

// Document returns the JSON Schema of a file that holds the table.
func (t Table) Document(title string) string {
	root, definitions := t.schema(), Schema{}
	collect(root, definitions)
	delete(root, "pattern")
	maps.Copy(root, Schema{"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title, "type": "object", "$defs": definitions})
	text, err := json.MarshalIndent(root, "", "  ")
	if err != nil {
		panic(err) // a schema holds nothing that JSON lacks
	}
	return string(text) + "\n"
}

// collect builds the definitions that a schema refers to.
func collect(schema, definitions Schema) {
	for _, value := range schema {
		switch value := value.(type) {
		case Schema:
			collect(value, definitions)
		case []Schema:
			for _, choice := range value {
				collect(choice, definitions)
			}
		case definition:
			if definitions[value.name] == nil {
				built := value.build()
				definitions[value.name] = built
				collect(built, definitions)
			}
		}
	}
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
