package comment

import "testing"

func TestCommentsEndWhereGLSLEndsThem(t *testing.T) {
	for source, want := range map[string]string{
		"a // b\nc":           "a  \nc",
		"a // b \\\nc\nd":     "a  \n\nd", // lines are joined first (GLSL 4.60 3.4)
		"a/* b\n// */c/**/d":  "a \nc d",
		"a // /* b\nc */ d":   "a  \nc */ d",
		"a /* never closed b": "a /* never closed b",
	} {
		if got := Blank(source); got != want {
			t.Errorf("%q became %q, want %q", source, got, want)
		}
	}
}
