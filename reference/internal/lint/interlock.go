package lint

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A use records the non-atomic accesses to one image or buffer variable: the first read and the first write
// outside the interlock, and those inside it.
type use struct {
	name            string
	coherent        bool
	outside, inside accesses
}

type accesses struct{ read, write token.Pos }

// A memorySearch goes through a shader in the order of execution, into every call.
type memorySearch struct {
	uses             []*use
	byName           map[string]*use
	visited          map[string]bool
	images           map[*glsl.Variable]glsl.Expr // the argument that each image parameter stands for
	locked, sawBegin bool
}

// maxVisits bounds the search through calls with different images.
const maxVisits = 1 << 12

// unprotectedMemory finds memory that a shader updates under the interlock without getting its protection.
func unprotectedMemory(s *glsl.Shader) (findings []scene.Finding) {
	m := memorySearch{byName: map[string]*use{}, visited: map[string]bool{}, images: map[*glsl.Variable]glsl.Expr{}}
	m.function(s.Main)
	const rule, move = "IL-6", "move it between the calls that begin and end the interlock"
	for _, u := range m.uses {
		read, write := cmp.Or(u.inside.read, u.outside.read), cmp.Or(u.inside.write, u.outside.write)
		var f scene.Finding
		switch {
		case read.Line == nil || write.Line == nil, !m.sawBegin && s.Interlock == "":
			continue
		case !m.sawBegin && !isUpdated(s, u.name):
			// A resolve pass reads a result and clears it. It needs no lock, but may get the mode from a shared header.
			continue
		case !m.sawBegin:
			f = finding(read, rule, "put both between beginInvocationInterlockARB() and endInvocationInterlockARB()",
				"`%s` is read and written, but the interlock that the shader declares never begins", u.name)
		case u.inside == accesses{}:
			continue
		case u.outside.read.Line != nil:
			f = finding(u.outside.read, rule, move, "`%s` is read outside the interlock, while other fragments write it", u.name)
		case u.outside.write.Line != nil:
			f, write = finding(u.outside.write, rule, move, "`%s` is written outside the interlock, while other fragments read it", u.name), u.outside.write
		case !u.coherent:
			f = finding(read, rule, "add `coherent` to its declaration", "`%s` is read and written under the interlock but is not coherent", u.name)
		default:
			continue
		}
		f.Notes = []string{fmt.Sprintf("a fragment may not see what an earlier one stored at %s", write.Position())}
		findings = append(findings, f)
	}
	return findings
}

func (m *memorySearch) function(f *glsl.Function) {
	glsl.EachStatement(f.Body, func(_ glsl.Stmt, expressions []glsl.Expr) { m.read(expressions...) })
}

func (m *memorySearch) read(expressions ...glsl.Expr) {
	for _, e := range expressions {
		switch e := e.(type) {
		case *glsl.Assign:
			m.read(e.Value)
			m.access(e.Target, e.Pos, e.Op != "", true)
		case *glsl.Call:
			m.call(e)
		case *glsl.Intrinsic:
			m.intrinsic(e)
		case *glsl.Ref, *glsl.Index, *glsl.Member, *glsl.Swizzle:
			m.access(e, e.Info().Pos, !e.Info().Type.Innermost().IsOpaque(), false)
		default:
			m.read(glsl.Operands(e)...)
		}
	}
}

func (m *memorySearch) intrinsic(e *glsl.Intrinsic) {
	switch {
	case strings.HasPrefix(e.Name, "begin"):
		m.locked, m.sawBegin = true, true
	case e.Name == "endInvocationInterlock":
		m.locked = false
	case e.Name == "imageLoad", e.Name == "imageStore", strings.HasPrefix(e.Name, "atomic"):
		m.read(e.Arguments[1:]...)
		m.access(e.Arguments[0], e.Pos, e.Name == "imageLoad", e.Name == "imageStore")
	default:
		m.read(e.Arguments...)
	}
}

func (m *memorySearch) call(e *glsl.Call) {
	f := cmp.Or(e.Function.Definition, e.Function)
	var images []string
	for i, p := range f.Parameters {
		switch {
		case p.Type.Innermost().Kind == glsl.Image:
			m.images[p] = m.resolve(e.Arguments[i])
			images = append(images, glsl.Describe(m.images[p]))
		case p.Storage == glsl.In:
			m.read(e.Arguments[i])
		default:
			m.access(e.Arguments[i], e.Pos, p.Storage == glsl.InOut, true)
		}
	}
	if key := fmt.Sprintf("%p %t %q", f, m.locked, images); f.Body != nil && !m.visited[key] && len(m.visited) < maxVisits {
		m.visited[key] = true
		m.function(f)
	}
}

// resolve returns the image that an expression stands for, which for a parameter is the caller's argument.
func (m *memorySearch) resolve(e glsl.Expr) glsl.Expr { return cmp.Or(m.images[glsl.Root(e)], e) }

// access notes a read or a write of what an expression selects, and reads its indices.
func (m *memorySearch) access(e glsl.Expr, pos token.Pos, reads, writes bool) {
	for part := e; part != nil; part = glsl.Container(part) {
		switch part := part.(type) {
		case *glsl.Index:
			m.read(part.Index)
		case *glsl.Ref, *glsl.Member, *glsl.Swizzle:
		default:
			m.read(part)
		}
	}
	memory := glsl.MemoryOf(e)
	e = m.resolve(e)
	v := glsl.Root(e)
	if v == nil || v.Storage != glsl.Buffer && e.Info().Type.Innermost().Kind != glsl.Image {
		return
	}
	name := glsl.Describe(e)
	if m.byName[name] == nil {
		m.byName[name] = &use{name: name, coherent: true}
		m.uses = append(m.uses, m.byName[name])
	}
	u := m.byName[name]
	where := &u.outside
	if m.locked {
		where = &u.inside
	}
	if reads {
		where.read = cmp.Or(where.read, pos)
	}
	if writes {
		where.write = cmp.Or(where.write, pos)
	}
	if reads || writes {
		u.coherent = u.coherent && memory.IsCoherent()
	}
}
