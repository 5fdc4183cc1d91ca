package record

import "testing"

func FuzzLay(f *testing.F) {
	f.Add("#define N (1 << 1)\n#if defined(N) && N > 1\nconst int M = N % 3;\n#endif\nstruct T { mat2x3 a[M], b; };\nlayout(row_major) uniform S { layout(offset = 16) T[2] t; };")
	f.Fuzz(func(t *testing.T, source string) {
		shader, err := Read(source)
		if err != nil {
			return
		}
		for _, name := range shader.Names() {
			laid, err := shader.Layout(name, "")
			if err != nil {
				continue
			}
			taken := map[int]bool{}
			for _, word := range laid.Words(0) {
				if word.Offset < 0 || word.Offset >= laid.Size || taken[word.Offset] {
					t.Fatalf("%s has a component at %d of %d words, or two", name, word.Offset, laid.Size)
				}
				taken[word.Offset] = true
			}
		}
	})
}
