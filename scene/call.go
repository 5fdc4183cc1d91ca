package scene

import (
	"fmt"
	"strconv"
	"strings"
)

// A Call is what a draw and a dispatch have in common.
type Call struct {
	Program string

	// Bind maps a GLSL block or uniform name, or a [Unit], to a resource.
	Bind map[string]string

	// Uniforms maps a name to its components; matrices go column by column.
	// Members of a uniform block that Bind leaves out may be set here too.
	Uniforms map[string][]float64

	// Views narrows or reinterprets what Bind binds, under the same key.
	Views map[string]View

	SeamlessCubes bool // GL_TEXTURE_CUBE_MAP_SEAMLESS is on
	Condition     *Condition
}

// A Condition makes a step depend on an occlusion query, as glBeginConditionalRender does.
// The query is the latest [Query] before it with that Buffer and Offset. The step runs if
// a sample passed.
type Condition struct {
	Buffer   string
	Offset   int
	Inverted bool
	NoWait   bool // the driver may run the step whatever the result
}

// A Unit is a numbered binding point. As a key of [Call.Bind] it reads
// "texture:2", and serves the variables that are not bound by name.
type Unit struct {
	Kind  UnitKind
	Index int
}

// A UnitKind is a family of binding points.
type UnitKind string

// The families of binding points.
const (
	TextureUnit UnitKind = "texture"
	ImageUnit   UnitKind = "image"
	UniformUnit UnitKind = "uniform"
	StorageUnit UnitKind = "storage"
	CounterUnit UnitKind = "counter"
)

func (u Unit) String() string { return fmt.Sprintf("%s:%d", u.Kind, u.Index) }

// ParseUnit reads a key of [Call.Bind]. It reports false for a GLSL name.
func ParseUnit(key string) (Unit, bool) {
	kind, number, _ := strings.Cut(key, ":")
	index, err := strconv.ParseUint(number, 10, 16)
	switch kind := UnitKind(kind); kind {
	case TextureUnit, ImageUnit, UniformUnit, StorageUnit, CounterUnit:
		return Unit{kind, int(index)}, err == nil
	}
	return Unit{}, false
}

// A Dispatch runs a compute program.
type Dispatch struct {
	Call
	Groups [3]int

	Indirect       string // a buffer that holds the group counts, in place of Groups
	IndirectOffset int
}
