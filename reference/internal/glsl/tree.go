package glsl

import (
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A Shader is one checked shader object, or all those of a stage once linked.
type Shader struct {
	Stage     scene.Stage
	Start     token.Pos
	Version   int
	IsEmpty   bool        // nothing is left of it after preprocessing
	Globals   []*Variable // in the order of declaration; built-in ones only if mentioned
	Functions []*Function
	Calls     []*Call   // those in the initializers of globals
	Obstacle  Obstacle  // the first that concerns the whole shader
	Main      *Function // set by the linker
	Modes

	// Redeclared says how gl_FragCoord, gl_FragDepth and gl_PerVertex are redeclared, on which shaders must agree.
	Redeclared map[string]string

	// Subgroups is the largest subgroup size that the shader's extensions allow, or 0 if it uses no subgroup
	// feature. KHRSubgroups is set if it uses those of KHR_shader_subgroup.
	Subgroups    int
	KHRSubgroups bool

	AllInvariant bool // set by #pragma STDGL invariant(all)

	// LateExtensions are the #extension directives that follow other tokens (LANG-1).
	LateExtensions []token.Pos
}

// Global returns the global variable with a name, or nil.
func (s *Shader) Global(name string) *Variable {
	for _, v := range s.Globals {
		if v.Name == name {
			return v
		}
	}
	return nil
}

// A Function is a user's function.
type Function struct {
	token.Pos
	Name       string
	Result     *Type
	Parameters []*Variable
	Body       *Block // nil if this shader only declares it
	Calls      []*Call
	Obstacle   Obstacle // the first in its body

	Definition *Function // set by the linker
}

// An Obstacle is valid GLSL that the reference cannot run. It stops a run that
// can reach it, and nothing else. The zero value is no obstacle.
type Obstacle struct {
	token.Pos
	Construct string
}

// Refuse stops the compiler if there is an obstacle.
func (o Obstacle) Refuse() {
	if o.Construct != "" {
		o.Unsupported("%s", o.Construct)
	}
}

// A Node holds what every expression has. Each kind of expression embeds one.
type Node struct {
	token.Pos
	Type    *Type
	IsConst bool // a constant expression (GLSL 4.60, section 4.3.3)
}

// Info returns the node itself.
func (n *Node) Info() *Node { return n }

// An Expr is a checked expression.
type Expr interface{ Info() *Node }

// An Operator is spelt as in GLSL.
type Operator string

type (
	// A Constant is a literal. A true boolean has all bits set.
	Constant struct {
		Node
		Words []uint32
	}

	// A Ref names a variable.
	Ref struct {
		Node
		Variable *Variable
	}

	// An Index selects from an array, a matrix or a vector.
	Index struct {
		Node
		X, Index Expr
	}

	// A Member selects a field.
	Member struct {
		Node
		X     Expr
		Field int
	}

	// A Swizzle selects components.
	Swizzle struct {
		Node
		X          Expr
		Components []int
	}

	// A Length is the length of an array that has none at compile time. It may get one when linked.
	Length struct {
		Node
		X Expr
	}

	// A Unary is -, ! or ~.
	Unary struct {
		Node
		Op Operator
		X  Expr
	}

	// A Binary has operands of one base type, except for shifts and the comma.
	Binary struct {
		Node
		Op   Operator
		X, Y Expr
	}

	// An Assign stores Value, or with an Op the result of Target Op Value. It
	// also stands for ++ and --; a postfix one yields the old value.
	Assign struct {
		Node
		Op            Operator
		Target, Value Expr
		Postfix       bool
	}

	// A Conditional is the operator ?:.
	Conditional struct {
		Node
		If, Then, Else Expr
	}

	// A Construct is a constructor or an implicit conversion.
	Construct struct {
		Node
		Arguments []Expr
	}

	// A Call calls a user's function. Arguments that are only passed in have been converted.
	Call struct {
		Node
		Function  *Function
		Arguments []Expr
	}

	// An Intrinsic calls a built-in function.
	Intrinsic struct {
		Node
		Name      string
		Arguments []Expr
	}
)

// Root returns the variable that an expression selects from, or nil.
func Root(e Expr) *Variable {
	for {
		if ref, ok := e.(*Ref); ok {
			return ref.Variable
		}
		e = Container(e)
		if e == nil {
			return nil
		}
	}
}

// Container returns the X of an Index, a Member or a Swizzle, and otherwise nil.
func Container(e Expr) Expr {
	switch e := e.(type) {
	case *Index:
		return e.X
	case *Member:
		return e.X
	case *Swizzle:
		return e.X
	}
	return nil
}

// MemoryOf returns the memory qualifiers that apply to what an expression names.
func MemoryOf(e Expr) (memory Memory) {
	for ; e != nil; e = Container(e) {
		switch e := e.(type) {
		case *Ref:
			memory |= e.Variable.Memory
		case *Member:
			memory |= e.X.Info().Type.Fields[e.Field].Memory
		}
	}
	return memory
}

// Describe returns a short name for what an expression selects, such as `draws[].x`.
func Describe(e Expr) string {
	switch e := e.(type) {
	case *Ref:
		return e.Variable.Name
	case *Member:
		name := e.X.Info().Type.Fields[e.Field].Name
		switch container := Describe(e.X); container {
		case "":
			return name
		default:
			if _, indexed := e.X.(*Index); indexed {
				return container + "[]." + name
			}
			return container + "." + name
		}
	case *Index, *Swizzle:
		return Describe(Container(e))
	}
	return "the value"
}

// A Stmt is a checked statement.
type Stmt interface{ stmt() }

type (
	// A Block runs statements in order.
	Block struct{ Statements []Stmt }

	// A Declare brings a local variable into being, undefined unless it has a Value.
	Declare struct {
		Variable *Variable
		Value    Expr
	}

	// An Evaluate runs an expression for its effects.
	Evaluate struct{ X Expr }

	// An If is a selection. Else may be nil.
	If struct {
		Condition  Expr
		Then, Else Stmt
	}

	// A Loop repeats: Before, the test of Condition, Body, Post. Any but Body may
	// be nil. With TestLast, the test comes at the end.
	Loop struct {
		token.Pos
		Before, Body    Stmt
		Condition, Post Expr
		TestLast        bool
	}

	// A Switch enters one clause and falls through the later ones.
	Switch struct {
		Value   Expr
		Clauses []Clause
	}

	// A Jump is break, continue, discard or return.
	Jump struct {
		token.Pos
		Keyword JumpKind
		Value   Expr
	}
)

// A Clause is a run of labels with the statements that follow them.
type Clause struct {
	Labels    []uint32
	IsDefault bool
	Body      Block
}

// A JumpKind is the keyword of a jump.
type JumpKind string

// The jumps.
const (
	Break    JumpKind = "break"
	Continue JumpKind = "continue"
	Discard  JumpKind = "discard"
	Return   JumpKind = "return"
)

func (*Block) stmt()    {}
func (*Declare) stmt()  {}
func (*Evaluate) stmt() {}
func (*If) stmt()       {}
func (*Loop) stmt()     {}
func (*Switch) stmt()   {}
func (*Jump) stmt()     {}
