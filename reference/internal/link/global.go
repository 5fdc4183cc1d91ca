package link

import (
	"cmp"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/scene"
)

// An identity is what the declarations of one global have in common.
type identity struct {
	name  string
	block glsl.Storage // empty for any other variable
}

func identify(v *glsl.Variable) identity {
	if v.IsBlock {
		return identity{v.APIName(), v.Storage}
	}
	return identity{name: v.Name}
}

// isResource reports whether the stages share a variable, which the application supplies. Each has its own subroutine uniforms.
func isResource(v *glsl.Variable) bool {
	return (v.Storage == glsl.Uniform || v.Storage == glsl.Buffer) && !v.IsBuiltIn && v.Type.Innermost().Kind != glsl.Subroutine
}

func resources(s *glsl.Shader) []*glsl.Variable {
	return slices.DeleteFunc(slices.Clone(s.Globals), func(v *glsl.Variable) bool { return !isResource(v) })
}

// sizeArrays gives each array with no size the one that another declaration
// has, or else the least that holds all the elements in use.
func sizeArrays(shaders []*glsl.Shader) {
	type place struct {
		identity
		stage  scene.Stage // empty for what the stages share
		member string
	}
	type array struct {
		*glsl.Type
		owner *glsl.Variable
		place place
	}
	var arrays []array
	declared, implicit := map[place]int{}, map[place]int{}
	add := func(t *glsl.Type, owner *glsl.Variable, at place) {
		if t.Kind == glsl.Array {
			arrays = append(arrays, array{t, owner, at})
			declared[at], implicit[at] = max(declared[at], t.Length), max(implicit[at], t.ImplicitLength)
		}
	}
	for _, s := range shaders {
		for _, v := range s.Globals {
			at := place{identity: identify(v)}
			if !isResource(v) {
				at.stage = s.Stage
			}
			add(v.Type, v, at)
			if !v.IsBlock {
				continue
			}
			fields := v.Type.Innermost().Fields
			for i, f := range fields {
				at.member = f.Name
				if v.Storage != glsl.Buffer || i < len(fields)-1 {
					add(f.Type, v, at)
				}
			}
		}
	}
	for _, a := range arrays {
		if a.IsUnsized() {
			if a.owner.Storage == glsl.Buffer && a.place.member != "" && declared[a.place]+implicit[a.place] == 0 {
				a.owner.Fail("`%s` needs a size, as it is not the last member of its block", a.place.member)
			}
			a.Resize(a.owner.Pos, cmp.Or(declared[a.place], implicit[a.place], 1))
		}
	}
}

// joinGlobals returns one variable for each global, placed where it is initialized.
func joinGlobals(declarations []*glsl.Variable) []*glsl.Variable {
	canonical := map[identity]*glsl.Variable{}
	for _, v := range declarations {
		if first := canonical[identify(v)]; first == nil || first.Initializer == nil && v.Initializer != nil {
			canonical[identify(v)] = v
		}
	}
	var globals []*glsl.Variable
	names := map[string]*glsl.Variable{}
	for _, v := range declarations {
		if first := canonical[identify(v)]; first != v {
			join(first, v)
			continue
		}
		globals = append(globals, v)
		for _, name := range globalNames(v) {
			if other := names[name]; other != nil {
				v.Fail("`%s` is also declared, in another way, at %s", name, other.Position())
			}
			names[name] = v
		}
	}
	return globals
}

// globalNames returns the names that a variable takes from all shaders.
func globalNames(v *glsl.Variable) (names []string) {
	if !v.IsBlock {
		return []string{v.Name}
	}
	if v.Name == "" {
		for _, f := range v.Type.Fields {
			names = append(names, f.Name)
		}
	}
	return names
}

// join links another declaration to a variable. It fails if they disagree, and gives each the location and the
// binding that only the other has.
func join(v, other *glsl.Variable) {
	differs := func(what string) {
		other.Fail("`%s` differs in %s from its declaration at %s", v.APIName(), what, v.Position())
	}
	switch {
	case v.Storage != other.Storage || v.Const != other.Const:
		differs("storage")
	case !v.Type.Matches(other.Type):
		differs("type")
	case v.IsBlock && (v.Name == "") != (other.Name == ""), v.IsBlock && !isResource(v) && v.Name != other.Name:
		differs("instance name")
	case v.Initializer != nil && other.Initializer != nil && !sameConstant(v.Initializer, other.Initializer):
		differs("initializer")
	}
	a, b := v.Qualifiers, other.Qualifiers
	a.Location, b.Location = cmp.Or(a.Location, b.Location), cmp.Or(b.Location, a.Location)
	a.Binding, b.Binding = cmp.Or(a.Binding, b.Binding), cmp.Or(b.Binding, a.Binding)
	b.Order, b.Memory = a.Order, a.Memory // these may differ: sameLayout compares the order of each member
	if a != b || v.IsBlock && !slices.EqualFunc(v.Type.Innermost().Fields, other.Type.Innermost().Fields, sameLayout) {
		differs("qualifiers")
	}
	v.Qualifiers, other.Location, other.Binding = a, a.Location, a.Binding
	v.Used, v.Assigned, other.Linked = cmp.Or(v.Used, other.Used), cmp.Or(v.Assigned, other.Assigned), v
}

func sameConstant(a, b glsl.Expr) bool {
	return a.Info().IsConst && b.Info().IsConst && slices.Equal(lower.Constant(a), lower.Constant(b))
}

func sameLayout(a, b glsl.Field) bool {
	if !a.Type.Contains((*glsl.Type).IsMatrix) {
		b.Order = a.Order
	}
	b.Memory = a.Memory
	return a.Qualifiers == b.Qualifiers
}

// joinUniforms joins the uniform and buffer variables of all stages.
func joinUniforms(stages []*glsl.Shader) []*glsl.Variable {
	var declarations []*glsl.Variable
	for _, s := range stages {
		declarations = append(declarations, resources(s)...)
	}
	uniforms := joinGlobals(declarations)
	for _, s := range stages {
		for i, v := range s.Globals {
			s.Globals[i] = v.Canonical()
		}
	}
	return uniforms
}
