package repro

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/internal/glcall"
)

// This file prints a list of calls as C. It goes by the types of the arguments, so a new function needs no code here.

// calls writes calls. Neighbours that depend on the same variable share an if statement.
func (w *writer) calls(calls []glcall.Call) {
	for len(calls) > 0 {
		guard, together := calls[0].If, 1
		for guard != nil && together < len(calls) && calls[together].If == guard {
			together++
		}
		if strings.HasPrefix(calls[0].Function, "glCreate") && calls[0].Function != "glCreateShader" {
			w.body.WriteByte('\n')
		}
		statements := each(calls[:together], w.statement)
		switch {
		case guard == nil:
			w.line("%s", statements[0])
		case together == 1:
			w.line("if (%s != -1) %s", w.names[guard], statements[0])
		default:
			w.line("if (%s != -1) {\n        %s\n    }", w.names[guard], strings.Join(statements, "\n        "))
		}
		calls = calls[together:]
	}
}

// statement returns a call as C. It first writes the declarations that the arguments need.
func (w *writer) statement(call glcall.Call) string {
	text := call.Function + "(" + strings.Join(each(call.Args, w.argument), ", ") + ");"
	if call.Result == nil {
		return text
	}
	assignment := w.declare(call.Result) + " = "
	w.assignments[w.names[call.Result]] = assignment
	return assignment + text
}

// declare names a variable, and returns its declaration.
func (w *writer) declare(v *glcall.Variable) string {
	w.names[v] = w.variable(v.Name, v.Role)
	return strings.Replace(string(v.Type)+" ", "* ", "*", 1) + w.names[v]
}

func (w *writer) argument(arg glcall.Arg) string {
	switch arg := arg.(type) {
	case glcall.Int:
		return strconv.FormatInt(int64(arg), 10)
	case glcall.Mask:
		return fmt.Sprintf("0x%X", uint32(arg))
	case glcall.Float:
		return single(float64(arg))
	case glcall.Double:
		return double(float64(arg))
	case glcall.Enum:
		return enum(arg)
	case glcall.Enums:
		return array("GLenum", arg, enum)
	case glcall.Offset:
		if arg == 0 {
			return "NULL"
		}
		return fmt.Sprintf("(void *)%d", arg)
	case glcall.Text:
		return quoted(string(arg))
	case *glcall.Source:
		return "&" + w.source(arg)
	case *glcall.Data:
		return w.content(arg)
	case *glcall.Memory:
		return w.memory(arg)
	case *glcall.Variable:
		return w.names[arg]
	case glcall.Address:
		return w.address(arg.Of)
	case *glcall.Sum:
		return w.sum(arg)
	default:
		panic(fmt.Sprintf("unknown kind of argument %T", arg))
	}
}

func (w *writer) address(v *glcall.Variable) string {
	if w.names[v] == "" {
		declaration := w.declare(v)
		if v.Type == glcall.Signed { // the call that sets it may be left out
			declaration += " = 0"
		}
		w.line("%s;%s", declaration, w.labels[v])
	}
	return "&" + w.names[v]
}

func (w *writer) memory(m *glcall.Memory) string {
	if w.memories[m] == "" {
		w.memories[m] = w.variable(m.Name, "bytes")
		w.line("void *%s = calloc(%d, 1);", w.memories[m], m.Size)
	}
	return w.memories[m]
}

func (w *writer) sum(s *glcall.Sum) string {
	terms := each(s.Terms, func(t glcall.Term) string {
		if t.Factor == 1 {
			return w.names[t.Of]
		}
		return fmt.Sprintf("%d * %s", t.Factor, w.names[t.Of])
	})
	if s.Constant != 0 {
		terms = append(terms, strconv.Itoa(s.Constant))
	}
	return strings.Join(terms, " + ")
}

// source defines the text of a shader, and returns its name.
func (w *writer) source(s *glcall.Source) string {
	if w.sources[s.Text] == "" {
		w.sources[s.Text] = w.variable(s.Name, "source")
		fmt.Fprintf(&w.data, "static const char *%s =", w.sources[s.Text])
		for line := range strings.Lines(s.Text) {
			w.data.WriteString("\n    " + quoted(line))
		}
		if s.Text == "" {
			w.data.WriteString(` ""`)
		}
		w.data.WriteString(";\n\n")
	}
	return w.sources[s.Text]
}

// withoutUnusedVariables turns an assignment to a variable that nothing reads into a plain call, or compilers would warn.
func (w *writer) withoutUnusedVariables(code string) string {
	var unused []string
	for name, uses := range identifiers(code) {
		if uses == 1 && w.assignments[name] != "" {
			unused = append(unused, "\n    "+w.assignments[name], "\n    ")
		}
	}
	return strings.NewReplacer(unused...).Replace(code)
}
