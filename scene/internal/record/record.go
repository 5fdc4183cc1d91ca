// Package record lays out a GLSL struct or block, so that a scene file can fill a
// buffer by the names of members.
//
// A scene is loaded before any shader is compiled, and the scene package cannot use the
// reference. So this reads just the declarations, and follows OpenGL 4.6, section 7.6.2.2.
package record

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

// MaxWords is the size of the largest record.
const MaxWords = 1024

// A Base is the type of a component. A bool is stored as a uint.
type Base int

const (
	Uint Base = iota
	Int
	Float
)

// A Type is a laid-out GLSL type. Its sizes and offsets count words.
type Type struct {
	Size, Alignment int

	Base       Base
	Components []int // of a scalar, a vector or a matrix: where each is, column by column

	Parts   []Part // the members of a struct, or the elements of an array
	IsArray bool
}

// A Part is a member, or an element with no name.
type Part struct {
	Name   string
	Offset int
	*Type
}

// A Word is the place of one component.
type Word struct {
	Offset int
	Base   Base
}

// Words lists the components of a value that starts at an offset, in the order of a constructor.
func (t *Type) Words(offset int) (words []Word) {
	for _, component := range t.Components {
		words = append(words, Word{offset + component, t.Base})
	}
	for _, part := range t.Parts {
		words = append(words, part.Words(offset+part.Offset)...)
	}
	return words
}

// A Packing is "std140" or "std430". Empty means that of a block, and std430 for a struct.
type Packing string

const (
	Std140 Packing = "std140"
	Std430 Packing = "std430"
)

// A layoutRule holds the layout qualifiers that are in force.
type layoutRule struct {
	packing  Packing
	rowMajor bool
	align    int // of the members of a block, in words
}

// An Error says why a declaration cannot be laid out.
type Error string

func (e Error) Error() string { return string(e) }

func fail(format string, args ...any) { panic(Error(fmt.Sprintf(format, args...))) }

// Names returns the structs and blocks that the shader declares.
func (s *Shader) Names() (names []string) {
	for name := range s.bodies {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

// Layout returns the layout of a struct or a block, or nil if the shader has none of that name.
func (s *Shader) Layout(name string, packing Packing) (t *Type, err error) {
	defer catch(&err)
	body, isDeclared := s.bodies[name]
	if !isDeclared {
		return nil, nil
	}
	r := body.layoutRule
	if packing != "" {
		r.packing = packing
	}
	return s.members(body.tokens, r, 0), nil
}

func catch(err *error) {
	switch recovered := recover().(type) {
	case nil:
	case Error:
		*err = recovered
	default:
		panic(recovered)
	}
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// aggregate returns the alignment of an array or a struct whose parts have some alignment.
func (r layoutRule) aggregate(alignment int) int {
	if r.packing == Std140 {
		return max(alignment, 4)
	}
	return alignment
}

func checkSize(words int) {
	if words > MaxWords {
		fail("it is over the limit of %d bytes", 4*MaxWords)
	}
}

func (r layoutRule) array(element *Type, length int) *Type {
	t := &Type{IsArray: true, Alignment: r.aggregate(element.Alignment)}
	stride := roundUp(element.Size, t.Alignment)
	checkSize(length)
	t.Size = stride * length
	checkSize(t.Size)
	for i := range length {
		t.Parts = append(t.Parts, Part{Offset: i * stride, Type: element})
	}
	return t
}

func vector(base Base, components int) *Type {
	t := &Type{Base: base, Size: components, Alignment: components}
	if components == 3 {
		t.Alignment = 4
	}
	for i := range components {
		t.Components = append(t.Components, i)
	}
	return t
}

// matrix is stored as an array of its columns, or of its rows.
func (r layoutRule) matrix(columns, rows int) *Type {
	stored := r.array(vector(Float, rows), columns)
	if r.rowMajor {
		stored = r.array(vector(Float, columns), rows)
	}
	t := &Type{Base: Float, Size: stored.Size, Alignment: stored.Alignment}
	for column := range columns {
		for row := range rows {
			if r.rowMajor {
				t.Components = append(t.Components, stored.Parts[row].Offset+column)
			} else {
				t.Components = append(t.Components, stored.Parts[column].Offset+row)
			}
		}
	}
	return t
}

var (
	scalars    = map[string]Base{"float": Float, "int": Int, "uint": Uint, "bool": Uint}
	prefixes   = map[string]Base{"": Float, "i": Int, "u": Uint, "b": Uint}
	vectorName = regexp.MustCompile(`^([iub]?)vec([234])$`)
	matrixName = regexp.MustCompile(`^mat([234])(?:x([234]))?$`)
)

// named lays out the type that a word names.
func (s *Shader) named(name string, r layoutRule, depth int) *Type {
	digit := func(text string) int {
		n, _ := strconv.Atoi(text)
		return n
	}
	if base, isScalar := scalars[name]; isScalar {
		return vector(base, 1)
	}
	if match := vectorName.FindStringSubmatch(name); match != nil {
		return vector(prefixes[match[1]], digit(match[2]))
	}
	if match := matrixName.FindStringSubmatch(name); match != nil {
		return r.matrix(digit(match[1]), digit(name[len(name)-1:]))
	}
	body, isDeclared := s.bodies[name]
	if !isDeclared {
		fail("`%s` is neither a struct nor a type of 32-bit numbers", name)
	}
	r.align = 0
	return s.members(body.tokens, r, depth+1)
}

var otherQualifiers = []string{"highp", "mediump", "lowp", "precise", "coherent", "volatile", "restrict", "readonly", "writeonly", "uniform", "buffer"}

// members lays out what stands between the braces of a struct or a block.
func (s *Shader) members(body tokens, r layoutRule, depth int) *Type {
	if depth > maxDepth {
		fail("its structs nest deeper than the limit of %d", maxDepth)
	}
	if slices.Contains(body, uncertain) {
		fail("it depends on macros that a driver defines")
	}
	t := &Type{Alignment: r.aggregate(1)}
	for _, member := range body.split(";") {
		own, offset := s.qualifiers(member, r)
		member = member.without("layout")
		for len(member) > 0 && slices.Contains(otherQualifiers, member[0]) {
			member = member[1:]
		}
		if len(member) < 2 {
			fail("`%s` declares no member", member)
		}
		element := s.named(member[0], own, depth)
		element, member = s.dimensions(element, member[1:], own)
		for _, declarator := range member.split(",") {
			part, rest := s.dimensions(element, declarator[1:], own)
			if len(rest) > 0 {
				fail("`%s` declares no member", declarator)
			}
			start := roundUp(max(t.Size, offset), max(part.Alignment, own.align))
			t.Parts = append(t.Parts, Part{declarator[0], start, part})
			t.Size, t.Alignment = start+part.Size, max(t.Alignment, part.Alignment)
			checkSize(t.Size)
		}
	}
	if len(t.Parts) == 0 {
		fail("it has no members")
	}
	t.Size = roundUp(t.Size, t.Alignment)
	return t
}

// dimensions reads any sizes in brackets, and returns the array that they make and the tokens after them.
func (s *Shader) dimensions(element *Type, after tokens, r layoutRule) (*Type, tokens) {
	var lengths []int
	for len(after) > 0 && after[0] == "[" {
		var inside tokens
		inside, after = after.group()
		if len(inside) == 0 {
			fail("it has an array with no size; name the struct of that array's elements")
		}
		lengths = append(lengths, s.evaluate(inside, 0))
	}
	for _, length := range slices.Backward(lengths) {
		if length < 1 {
			fail("it has an array of %d elements", length)
		}
		element = r.array(element, length)
	}
	return element, after
}

// qualifiers applies the layout qualifiers of a declaration to a rule. It also returns the offset, or 0.
func (s *Shader) qualifiers(declaration tokens, r layoutRule) (_ layoutRule, offset int) {
	for i, token := range declaration {
		if token != "layout" {
			continue
		}
		inside, _ := declaration[i+1:].group()
		for _, qualifier := range inside.split(",") {
			switch name := qualifier[0]; {
			case name == "std430":
				r.packing = Std430
			case name == "std140" || name == "shared" || name == "packed":
				r.packing = Std140
			case name == "row_major" || name == "column_major":
				r.rowMajor = name == "row_major"
			case name == "offset" && len(qualifier) > 2:
				offset = s.evaluate(qualifier[2:], 0) / 4
			case name == "align" && len(qualifier) > 2:
				r.align = s.evaluate(qualifier[2:], 0) / 4
			}
		}
	}
	return r, offset
}
