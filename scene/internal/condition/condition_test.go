package condition

import (
	"strings"
	"testing"
)

func follow(directives string) *Tracker {
	t := &Tracker{}
	for directive := range strings.SplitSeq(directives, "; ") {
		name, argument, _ := strings.Cut(directive, " ")
		t.Directive(name, argument)
	}
	return t
}

func TestCompiled(t *testing.T) {
	for directives, want := range map[string]Truth{
		"if 0":                                   False,
		"if 0; else":                             True,
		"if 0; if 1":                             False,
		"if 0; endif":                            True,
		"if 1; elif 1":                           False,
		"ifdef __cplusplus":                      False,
		"if A":                                   False,
		"define A; ifdef A":                      True,
		"define A 1; undef A; ifndef A":          True,
		"if 0; define A 1; endif; if defined(A)": False,
		"define A 1 + 1; if A * 2 == 3":          True,
		"define A B; define B 0x10u; if A >> 4 == 1": True,
		"if 1 & 2 == 2": True, // == binds tighter, as in C
		"if 1 << 1 + 1 == 4 && -7 / 2 == -3 && ~0 < 0": True,
		"if 2 >= 2 && 2 <= 2 && 3 > 2 && 7 % 4 != 3":   False,
		"ifdef GL_ARB_shader_ballot":                   Unknown,
		"if __VERSION__ > 400; else":                   Unknown,
		"if GL_X; elif 1; else":                        False,
		"if GL_X && defined A":                         False,
		"if GL_X || !defined A":                        True,
		"ifdef GL_X; define A 1; endif; if A":          Unknown,
		"define F(x) x; if F(0)":                       Unknown,
		"define A A; if A":                             Unknown,
		"if 1 / 0":                                     Unknown,
		"if 65536 * 65536":                             Unknown,
		"if (0":                                        Unknown,
		"if 0 0":                                       Unknown,
		"if " + strings.Repeat("(", 1e5):               Unknown,
	} {
		if got := follow(directives).Compiled(); got != want {
			t.Errorf("%.80s: got %d, want %d", directives, got, want)
		}
	}
}

func FuzzDirectives(f *testing.F) {
	f.Add("define A (B + 1); define B A A; if defined(A) && A << 2; elif !B; else; endif; endif")
	f.Fuzz(func(_ *testing.T, directives string) { follow(directives).Value("A") })
}
