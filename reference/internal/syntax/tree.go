// Package syntax parses preprocessed GLSL (GLSL 4.60, chapter 9).
//
// The parser knows no types. A type's name is an identifier like any other, a
// constructor is a call, and a statement is a declaration if one identifier
// follows another.
package syntax

import "github.com/glcheck/glcheck/reference/internal/token"

// An Expr is an expression.
type Expr interface{ Start() token.Pos }

type (
	// A Name is an identifier.
	Name struct{ token.Token }

	// A Literal is a number.
	Literal struct{ token.Token }

	// A Unary is a prefix operation, or a postfix ++ or --.
	Unary struct {
		Op      token.Token
		X       Expr
		Postfix bool
	}

	// A Binary is an infix operation, including the comma.
	Binary struct {
		Op   token.Token
		X, Y Expr
	}

	// An Assign is a plain or compound assignment.
	Assign struct {
		Op            token.Token
		Target, Value Expr
	}

	// A Conditional is the operator ?:.
	Conditional struct {
		Op             token.Token
		If, Then, Else Expr
	}

	// An Index is X[Index]. In the type of a constructor, Index may be nil.
	Index struct {
		Bracket  token.Pos
		X, Index Expr
	}

	// A Select is X.Name.
	Select struct {
		X    Expr
		Name token.Token
	}

	// A Call is a call of a function, a constructor or length().
	Call struct {
		Callee    Expr
		Arguments []Expr
	}

	// A List is an initializer in braces.
	List struct {
		Brace token.Pos
		Items []Expr
	}
)

// Start returns the position by which errors refer to the expression.
func (e *Name) Start() token.Pos        { return e.Pos }
func (e *Literal) Start() token.Pos     { return e.Pos }
func (e *Unary) Start() token.Pos       { return e.Op.Pos }
func (e *Binary) Start() token.Pos      { return e.Op.Pos }
func (e *Assign) Start() token.Pos      { return e.Op.Pos }
func (e *Conditional) Start() token.Pos { return e.Op.Pos }
func (e *Index) Start() token.Pos       { return e.X.Start() }
func (e *Select) Start() token.Pos      { return e.X.Start() }
func (e *Call) Start() token.Pos        { return e.Callee.Start() }
func (e *List) Start() token.Pos        { return e.Brace }

// A Stmt is a statement or a declaration.
type Stmt interface{ stmt() }

type (
	// A Declaration declares variables, a struct, or with no Type the defaults
	// of a storage class or the qualifiers of existing names.
	Declaration struct {
		Qualifiers  []Qualifier
		Type        *Type
		Declarators []Declarator
	}

	// An Interface is an interface block.
	Interface struct {
		Qualifiers []Qualifier
		Name       token.Token
		Members    []*Declaration
		Instance   *Declarator
	}

	// A Function is a definition or, with no Body, a prototype.
	Function struct {
		Qualifiers []Qualifier
		Result     *Type
		Name       token.Token
		Parameters []*Declaration // each with one declarator, whose name may be empty
		Body       *Block
	}

	// A Block is a list of statements in braces.
	Block struct{ Statements []Stmt }

	// An ExprStmt evaluates an expression.
	ExprStmt struct{ X Expr }

	// An If is a selection.
	If struct {
		Condition  Expr
		Then, Else Stmt
	}

	// A Switch holds its labels among the statements of its body.
	Switch struct {
		Keyword token.Pos
		Value   Expr
		Body    *Block
	}

	// A Case is a label. Value is nil for default.
	Case struct {
		Keyword token.Pos
		Value   Expr
	}

	// A Loop is a for, while or do loop. Its condition may declare a variable.
	Loop struct {
		Keyword   token.Token
		Init      Stmt
		Declares  *Declaration
		Condition Expr
		Post      Expr
		Body      Stmt
	}

	// A Jump is break, continue, discard or return.
	Jump struct {
		Keyword token.Token
		Value   Expr
	}
)

func (*Declaration) stmt() {}
func (*Interface) stmt()   {}
func (*Function) stmt()    {}
func (*Block) stmt()       {}
func (*ExprStmt) stmt()    {}
func (*If) stmt()          {}
func (*Switch) stmt()      {}
func (*Case) stmt()        {}
func (*Loop) stmt()        {}
func (*Jump) stmt()        {}

// A Qualifier is a keyword, or one entry of a layout().
type Qualifier struct {
	token.Token
	InLayout    bool
	OpensLayout bool // it is the first entry
	Value       Expr
	Types       []token.Token // the list after `subroutine`
}

// A Type is a type's name or a struct definition, with any array sizes.
type Type struct {
	Name     token.Token // empty for an anonymous struct
	IsStruct bool
	Members  []*Declaration
	Sizes    []Expr // outermost first; nil for []
}

// A Declarator is one name of a declaration.
type Declarator struct {
	Name  token.Token
	Sizes []Expr
	Value Expr
}
