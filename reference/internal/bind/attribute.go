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

// vertexInputs are the locations of a vertex shader's inputs.
type vertexInputs struct {
	names     []string
	locations map[string]glsl.Word // name[i] is an element of an array or a column of a matrix
	sharers   map[int][]glsl.Word  // by declared location: inputs that take components of one attribute
}

func (b *binder) vertexInputs() vertexInputs {
	in := vertexInputs{locations: map[string]glsl.Word{}, sharers: map[int][]glsl.Word{}}
	for _, v := range b.program.Vertex.Globals {
		if v.Storage != glsl.In || v.IsBuiltIn {
			continue
		}
		in.names, in.locations[v.Name] = append(in.names, v.Name), glsl.Word{Variable: v}
		for i := range glsl.Locations(v.Type) {
			word := glsl.Word{Variable: v, Index: i * v.Type.Innermost().Rows}
			in.locations[fmt.Sprintf("%s[%d]", v.Name, i)] = word
			if v.Location.Given {
				in.sharers[v.Location.Value+i] = append(in.sharers[v.Location.Value+i], word)
			}
		}
	}
	return in
}

// locate returns the input with a name, and then all that share its location.
func (b *binder) locate(in *vertexInputs, name string) []glsl.Word {
	word, ok := in.locations[name]
	if !ok {
		b.failUnknown("vertex input", name, in.names)
	}
	if v := word.Variable; v.Location.Given {
		return append([]glsl.Word{word}, in.sharers[v.Location.Value+word.Index/v.Type.Innermost().Rows]...)
	}
	return []glsl.Word{word}
}

func (b *binder) bindAttributes() {
	in, draw := b.vertexInputs(), b.step.Draw
	b.Attributes, b.Constants = map[glsl.Word]scene.Attribute{}, map[glsl.Word][]float64{}
	for _, name := range slices.Sorted(maps.Keys(draw.Attributes)) {
		a, words := draw.Attributes[name], b.locate(&in, name)
		switch t := words[0].Variable.Type.Innermost(); {
		case t.Base == glsl.Float:
		case !a.Type.IsInteger():
			b.fail("the vertex input `%s` is of type %s, and `%s` holds floats there", name, t, a.Buffer)
		case a.Packing != "" || a.BGRA:
			b.fail("the vertex input `%s` is of type %s, but a packed or BGRA attribute can feed only floats", name, t)
		}
		if earlier, ok := b.Attributes[words[0]]; ok && earlier != a {
			b.fail("the vertex input `%s` shares its location with one that has another attribute", name)
		}
		for _, word := range words {
			b.Attributes[word] = a
		}
	}
	for _, name := range slices.Sorted(maps.Keys(draw.Constants)) {
		for _, word := range b.locate(&in, name) {
			if _, isFed := b.Attributes[word]; !isFed {
				b.Constants[word] = draw.Constants[name]
			}
		}
	}
}
