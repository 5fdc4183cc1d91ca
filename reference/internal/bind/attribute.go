package bind

import (
	"fmt"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/scene"
)

// Location returns the first word of the location that holds a word of a vertex
// input, and which of the location's four components the word is.
func Location(word glsl.Word) (first glsl.Word, component int) {
	within := word.Index % word.Variable.Type.Innermost().Rows
	return glsl.Word{Variable: word.Variable, Index: word.Index - within}, within + word.Variable.Component.Value
}

// bindAttributes takes name[i] for an element of an array or a column of a matrix.
func (b *binder) bindAttributes() {
	locations := map[string]glsl.Word{}
	sharers := map[int][]glsl.Word{} // by declared location: inputs that take components of one attribute
	var names []string
	for _, v := range b.program.Vertex.Globals {
		if v.Storage != glsl.In || v.IsBuiltIn {
			continue
		}
		names, locations[v.Name] = append(names, v.Name), glsl.Word{Variable: v}
		for i := range glsl.Locations(v.Type) {
			word := glsl.Word{Variable: v, Index: i * v.Type.Innermost().Rows}
			if locations[fmt.Sprintf("%s[%d]", v.Name, i)] = word; v.Location.Given {
				sharers[v.Location.Value+i] = append(sharers[v.Location.Value+i], word)
			}
		}
	}
	b.Attributes = map[glsl.Word]scene.Attribute{}
	attributes := b.step.Draw.Attributes
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		word, ok := locations[name]
		if !ok {
			b.failUnknown("vertex input", name, names)
		}
		if t := word.Variable.Type.Innermost(); t.Base != glsl.Float && !attributes[name].Type.IsInteger() {
			b.fail("the vertex input `%s` is of type %s, and `%s` holds floats there", name, t, attributes[name].Buffer)
		}
		if earlier, ok := b.Attributes[word]; ok && earlier != attributes[name] {
			b.fail("the vertex input `%s` shares its location with one that has another attribute", name)
		}
		b.Attributes[word] = attributes[name]
		if v := word.Variable; v.Location.Given {
			for _, sharer := range sharers[v.Location.Value+word.Index/v.Type.Innermost().Rows] {
				b.Attributes[sharer] = attributes[name]
			}
		}
	}
}
