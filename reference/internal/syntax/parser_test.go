package syntax_test

import (
	"fmt"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/check"
	"github.com/glcheck/glcheck/reference/internal/glsltest"
	"github.com/glcheck/glcheck/reference/internal/preprocess"
	"github.com/glcheck/glcheck/reference/internal/syntax"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

func parse(shader scene.Shader) (_ []syntax.Stmt, err error) {
	defer token.Catch(&err)
	var text preprocess.Result
	preprocess.Run(shader, check.Target{}, &text)
	return syntax.Parse(text.Tokens, text.Version, text.Extensions), nil
}

func TestErrorsAreOnTheirLines(t *testing.T) {
	glsltest.Run(t, "testdata/*.*", func(shader scene.Shader) error {
		_, err := parse(shader)
		return err
	})
}

// grouped writes an expression with parentheses around every operation.
func grouped(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Name:
		return e.Text
	case *syntax.Unary:
		return fmt.Sprintf("(%s%s)", e.Op.Text, grouped(e.X))
	case *syntax.Binary:
		return fmt.Sprintf("(%s%s%s)", grouped(e.X), e.Op.Text, grouped(e.Y))
	case *syntax.Assign:
		return fmt.Sprintf("(%s%s%s)", grouped(e.Target), e.Op.Text, grouped(e.Value))
	case *syntax.Conditional:
		return fmt.Sprintf("(%s?%s:%s)", grouped(e.If), grouped(e.Then), grouped(e.Else))
	case *syntax.Select:
		return fmt.Sprintf("(%s.%s)", grouped(e.X), e.Name.Text)
	}
	return fmt.Sprintf("%T", e)
}

// The order is that of GLSL 4.60, section 5.1.
func TestOperatorsGroupByPrecedence(t *testing.T) {
	for source, want := range map[string]string{
		"a-b-c*d":          "((a-b)-(c*d))",
		"a||b^^c&&d|e^f&g": "(a||(b^^(c&&(d|(e^(f&g))))))",
		"a&b==c<d<<e+f":    "(a&(b==(c<(d<<(e+f)))))",
		"a=b+=c?d:e?f:g":   "(a=(b+=(c?d:(e?f:g))))",
		"-a.x*b":           "((-(a.x))*b)",
	} {
		declarations, err := parse(glsltest.Shader("a.vert", "int i = "+source+";"))
		if err != nil {
			t.Fatal(err)
		}
		if got := grouped(declarations[0].(*syntax.Declaration).Declarators[0].Value); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}
