package token_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/glsltest"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// scan shows each token, with | between logical lines.
func scan(source string, show func(token.Token) string) (_ string, err error) {
	defer token.Catch(&err)
	var lines []string
	for line := range token.Lines(glsltest.Shader("a.vert", source).Lines) {
		var words []string
		for _, t := range line {
			words = append(words, show(t))
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return strings.Join(lines, "|"), nil
}

func TestTokensAreAsLongAsTheyCanBe(t *testing.T) {
	for source, want := range map[string]string{
		"a+++b<<=c^^d":           "a ++ + b <<= c ^^ d",
		"1.5e-3lf+.5-0xe+1":      "1.5e-3lf + .5 - 0xe + 1",
		"v.x1.0.x":               "v . x1 .0 . x",
		"a/**/b// c\nd":          "a b|d",
		"a /* b\nc */ d\n\n\ne":  "a d|e",
		"na\\\nme // b \\\nc\nd": "name|d",
	} {
		if got, err := scan(source, func(t token.Token) string { return t.Text }); got != want {
			t.Errorf("%q: got %q (%v), want %q", source, got, err, want)
		}
	}
}

func TestPositionsCountCharactersInTheLineAsWritten(t *testing.T) {
	got, err := scan("/* é */ a \\\n  b\r\n\tc", func(t token.Token) string { return fmt.Sprint(t.Position().Line, ":", t.Position().Column) })
	if want := "1:9 2:3|3:2"; got != want {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestAnOpenCommentIsReportedWhereItStarts(t *testing.T) {
	if _, err := scan("a\n b /* c\nd", token.Token.String); !strings.HasPrefix(fmt.Sprint(err), "a.vert:2:4: this comment has no end") {
		t.Errorf("got %v", err)
	}
}
