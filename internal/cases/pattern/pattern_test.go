package pattern

import "testing"

func TestGlob(t *testing.T) {
	for _, test := range []struct {
		glob, text string
		want       bool
	}{
		{"mask/*", "mask/bits/samples=4", true},
		{"*samples=1", "mask/bits/samples=16", false},
		{"*=[248]", "a=4", true},
		{"*=[2-3]", "a=4", false},
		{"a?c", "aéc", true},
		{"a.c", "abc", false},
		{"a(*", "a(b", true},
		{"a[0].yaml", "a[0].yaml", true},
		{"[9-0]", "5", false},
		{"a[*]", "a[0]", true},
		{Quote("op=*"), "op=*", true},
		{Quote("op=*"), "op=+", false},
		{Quote("a[0]?b:c"), "a[0]?b:c", true},
		{Quote("a[0]"), "a0", false},
	} {
		if got := New(test.glob).Match(test.text); got != test.want {
			t.Errorf("%q on %q: got %t", test.glob, test.text, got)
		}
	}
}

func TestNormal(t *testing.T) {
	for id, want := range map[string]string{
		`.\scenes\a.yaml`:                "scenes/a.yaml",
		"./b/../a.yaml/n=1":              "a.yaml/n=1",
		"a.yaml/n=1,shader=../../a.frag": "a.yaml/n=1,shader=../../a.frag",
	} {
		if got := Normal(id); got != want {
			t.Errorf("%s: got %s, want %s", id, got, want)
		}
	}
}
