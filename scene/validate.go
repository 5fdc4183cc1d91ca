package scene

import (
	"fmt"
	"maps"
	"math"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/internal/rules"
	"github.com/glcheck/glcheck/scene/internal/suggest"
)

// Validate returns an [*Error] for the first thing in the scene that OpenGL would
// reject, or that means nothing. If the scene is valid but glcheck cannot run it, the
// error is marked Unsupported. Shaders are not compiled, so their names are not checked.
//
// A scene from a [Loader] is already valid.
func (s *Scene) Validate() error {
	if s == nil {
		return &Error{Message: "there is no scene"}
	}
	f := (&validator{Scene: s}).firstFault(func(v *validator) { v.scene(true) })
	if f == nil {
		return nil
	}
	return s.explain(f)
}

// A fault is a broken rule. Its path holds the keys and indices that lead to the offending value in a scene
// file, which lets the loader point at a line and a column.
type fault struct {
	path        []string
	message     string
	unsupported bool
}

// explain returns a fault as an error that says in words where it is, for a scene that may have no file.
func (s *Scene) explain(f *fault) *Error {
	e := &Error{Message: f.message, Unsupported: f.unsupported}
	if len(f.path) < 2 {
		return e
	}
	list, key, rest := f.path[0], strings.TrimPrefix(f.path[1], "#"), f.path[2:]
	index, _ := strconv.Atoi(key)
	subject := fmt.Sprintf("%s `%s`", strings.TrimSuffix(list, "s"), key)
	switch list {
	case "steps":
		subject, e.Position = fmt.Sprintf("step %d", index+1), s.Steps[index].Position
		if len(rest) > 0 {
			subject, rest = s.StepName(index), rest[1:]
		}
	case "checks":
		subject, e.Position = fmt.Sprintf("check %d", index+1), s.Checks[index].Position
	case "programs":
		if p := s.Programs[key]; p != nil {
			e.Position = p.Position
		}
	case "buffers", "images":
	default:
		subject, rest = list, nil
	}
	if len(rest) > 0 {
		subject += ", at " + strings.ReplaceAll(strings.Join(rest, "."), "#", "")
	}
	e.Message = subject + ": " + f.message
	return e
}

// A validator applies the model's rules at one place in a scene. v.at("key") returns a validator for a place
// within that one, and so builds the path of a fault.
//
// The first broken rule ends the validation with a panic, so each rule can rely on those before it.
type validator struct {
	*Scene
	parent *validator
	key    string
}

// firstFault applies a rule, and returns the fault that ended it, or nil.
func (v *validator) firstFault(rule func(*validator)) (f *fault) {
	defer func() {
		recovered := recover()
		f, _ = recovered.(*fault)
		if f == nil && recovered != nil {
			panic(recovered)
		}
	}()
	rule(v)
	return nil
}

func (v *validator) at(key string) *validator { return &validator{v.Scene, v, key} }

func (v *validator) item(index int) *validator { return v.at(strconv.Itoa(index)) }

// leaf is like item, for a list that a file may write as nested lists.
func (v *validator) leaf(index int) *validator { return v.at("#" + strconv.Itoa(index)) }

func (v *validator) fault(format string, args []any) *fault {
	f := &fault{message: fmt.Sprintf(format, args...)}
	for ; v.parent != nil; v = v.parent {
		f.path = slices.Insert(f.path, 0, v.key)
	}
	return f
}

func (v *validator) fail(format string, args ...any) { panic(v.fault(format, args)) }

func (v *validator) unsupported(format string, args ...any) {
	f := v.fault(format, args)
	f.unsupported = true
	panic(f)
}

func (v *validator) between(value, low, high int) {
	if value < low || value > high {
		v.fail("%d is not between %d and %d", value, low, high)
	}
}

func (v *validator) within(value, low, high float64) {
	if !(low <= value && value <= high) {
		v.fail("%v is not between %v and %v", value, low, high)
	}
}

func (v *validator) finite(values ...float64) {
	for _, value := range values {
		if !(math.Abs(value) <= math.MaxFloat32) {
			v.fail("%v is not a finite number of 32 bits", value)
		}
	}
}

// fits checks numbers against the types that they are stored as.
func (v *validator) fits(values []float64, typeAt func(int) Number) {
	for i, value := range values {
		if number := typeAt(i); !number.holds(value) {
			v.leaf(i).fail("%s does not fit an integer of %d bits", strconv.FormatFloat(value, 'f', -1, 64), number.Bits)
		}
	}
}

func oneOf[T ~string](v *validator, value T, known []T) {
	switch {
	case slices.Contains(known, value):
	case value == "":
		v.fail("this is not set; the choices: %s", strings.Trim(fmt.Sprint(known), "[]"))
	default:
		v.fail("unknown value `%s`; %s", value, suggest.Offer(value, known))
	}
}

func emptyOrOneOf[T ~string](v *validator, value T, known []T) {
	if value != "" {
		oneOf(v, value, known)
	}
}

// Suggest returns the clause of an error message that offers the known name
// nearest to a wrong one.
func Suggest[T ~string](wrong T, known []T) string { return suggest.Nearest(wrong, known) }

// scene checks everything. The loader leaves out the content of uploads, which it makes last.
func (v *validator) scene(withContent bool) {
	for i, rule := range v.Rules {
		v.at("rules").item(i).rule(rule)
	}
	v.resources()
	for _, name := range v.ProgramNames() {
		v.at("programs").at(name).program(name, v.Programs[name])
	}
	if len(v.Steps) == 0 && len(v.Programs) == 0 {
		v.fail("the scene has no steps and no programs, so it would test nothing")
	}
	past := &history{fences: map[string]bool{}, queries: map[querySlot]bool{}}
	for i := range v.Steps {
		v.at("steps").leaf(i).step(&v.Steps[i], past, withContent)
	}
	for i := range v.Checks {
		v.at("checks").leaf(i).check(&v.Checks[i])
	}
	for i, golden := range v.Goldens {
		v.at("goldens").item(i).golden(golden)
	}
	v.at("control").at("defines").defines(v.Control)
	for i, size := range v.SubgroupSizes {
		at := v.at("subgroup_sizes").item(i)
		at.between(size, 1, MaxSubgroupSize)
		if bits.OnesCount(uint(size)) != 1 {
			at.fail("a subgroup size is a power of two, and %d is not", size)
		}
	}
	for i, waiver := range v.Allow {
		v.at("allow").item(i).waiver(waiver)
	}
}

func (v *validator) rule(id RuleID) {
	if _, exists := rules.Find(string(id)); !exists {
		v.fail("there is no rule `%s`; `glcheck explain` lists them", id)
	}
}

func (v *validator) waiver(w Waiver) {
	v.at("rule").rule(w.Rule)
	if strings.TrimSpace(w.Why) == "" {
		v.fail("this waiver has no reason; say under `why` what makes the finding harmless")
	}
}

// stages is the order of a loaded program's shaders.
var stages = []Stage{Compute, Vertex, TessControl, TessEvaluation, Geometry, Fragment}

func (v *validator) program(name string, p *Program) {
	if name == "" || p == nil || len(p.Shaders) == 0 {
		v.fail("a program needs a name, and a `compute` or a `vertex` shader")
	}
	computes := p.Has(Compute)
	for _, shader := range p.Shaders {
		oneOf(v.at("stage"), shader.Stage, stages)
		if computes && shader.Stage != Compute && !p.ExpectLinkError {
			v.at(string(shader.Stage)).fail("`%s` cannot share a program with `compute`", shader.Stage)
		}
		if len(shader.Lines) == 0 {
			v.at(string(shader.Stage)).fail("the shader has no lines; scene.NewShader makes them from its source")
		}
	}
	v.at("defines").defines(p.Defines)
	for name, output := range sorted(p.Outputs) {
		at := v.at("outputs").at(name)
		at.item(0).between(output.Location, 0, MaxDrawBufferCount-1)
		at.item(1).between(output.Index, 0, 1)
		if output.Index == 1 && output.Location > 0 {
			at.fail("the second source of blending has the location 0")
		}
	}
}

var macroName = regexp.MustCompile(`^[A-Za-z_]\w*(\([\w, ]*\))?$`)

func (v *validator) macro(name string) {
	if !macroName.MatchString(name) {
		v.fail("`%s` cannot be the name of a macro", name)
	}
}

func (v *validator) defines(macros map[string]string) {
	for name, body := range sorted(macros) {
		v.at(name).macro(name)
		if strings.Contains(body, "\n") {
			v.at(name).fail("the body of a macro is one line")
		}
	}
}

func sortedKeys[K ~string, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }

// sorted yields a map's entries by key, so that the first fault is always the same.
func sorted[K ~string, V any](m map[K]V) func(yield func(K, V) bool) {
	return func(yield func(K, V) bool) {
		for _, key := range sortedKeys(m) {
			if !yield(key, m[key]) {
				return
			}
		}
	}
}
