// Package repro writes a scene as one C file that shows a driver's bug without
// glcheck. It prints the list of calls that package gpu executes.
package repro

import (
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/glcheck/glcheck/internal/glcall"
	"github.com/glcheck/glcheck/scene"
)

// A Bug is a scene with what a correct driver does for it.
type Bug struct {
	Heading []string // lines for the comment at the top
	Scene   *scene.Scene
	Driver  *scene.Driver // whose extensions and limits the shaders saw; may be nil

	Values  []Value
	Sums    []Sum
	Records []Record

	// Errors holds the legal results of glGetError for the steps where it is looked at.
	Errors map[int][]scene.GLError

	// Rejected names valid programs that the faulty driver does not link. Any
	// other program that does not link means that the test cannot run.
	Rejected []string

	Runs int // how often to try a bug that comes and goes

	// Patience, if set, is a time limit for each run. A crash, or a run that takes longer, then counts as the bug.
	Patience time.Duration
}

// A Value is the legal range of one channel of one cell.
type Value struct {
	Resource      string
	Cell, Channel int
	Low, High     float64

	// Legal, if set, lists the legal values for people to read. Low and High then give a range that is illegal.
	Legal string
}

// A Sum is the legal content of a whole integer resource. The program tests it by a checksum.
type Sum struct {
	Resource string
	Content  scene.Words
}

// A Record says how often a record may occur in an unordered list.
type Record struct {
	List        *scene.Check
	Length      int // of the list, in records
	Fields      []float64
	Tolerance   float64 // on float fields
	Least, Most int
}

const usage = `
Build:  cc repro.c -lEGL -o repro              headless; ./repro N picks EGL device N
   or:  cc repro.c -DUSE_GLFW -lglfw -o repro  in a hidden window
Exit:   1 where the bug is present, 0 on a correct driver, 2 if the test cannot run`

// Program returns the C source.
func Program(bug *Bug) []byte {
	w := newWriter(bug)
	w.run()
	own := w.data.String() + w.withoutUnusedVariables("static void run(void) {\n    "+strings.TrimSpace(w.body.String())+"\n}\n\n")

	var file strings.Builder
	file.WriteString("/*\n")
	for _, line := range slices.Concat(bug.Heading, strings.Split(usage, "\n")) {
		file.WriteString(strings.TrimRight(" * "+commentText(line), " ") + "\n")
	}
	file.WriteString(" */\n")
	file.WriteString("#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <GL/glcorearb.h>\n\n")
	code := withHelpers(own + w.main())
	file.WriteString(functionList(code) + "\nstatic int wrong;\n\n" + code)
	return []byte(file.String())
}

func (w *writer) main() string {
	var m strings.Builder
	m.WriteString(`int main(int argc, char **argv) {
    int device = argc > 1 ? atoi(argv[1]) : -1, minor = 6;
    setvbuf(stdout, NULL, _IONBF, 0);
    if (!open_context(device, minor) && !open_context(device, --minor)) cannot_run("no OpenGL 4.5 core context");
#define LOAD(name, type) name = (PFNGL##type##PROC)get_function(#name);
    FUNCTIONS(LOAD)
`)
	for _, name := range slices.Sorted(maps.Keys(identifiers(w.body.String()))) {
		if older := glcall.NameBefore46(name); older != name {
			fmt.Fprintf(&m, "    if (minor < 6) %s = (PFN%sPROC)get_function(%q);\n", name, strings.ToUpper(name), older)
		}
	}
	m.WriteString(`    printf("%s, OpenGL %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION));
`)
	for _, call := range glcall.Setup() {
		m.WriteString("    " + w.statement(call) + "\n")
	}
	if w.Patience > 0 {
		m.WriteString("    catch_signals();\n")
	}
	if w.Runs > 1 {
		fmt.Fprintf(&m, "    for (int i = 0; i < %d && !wrong; i++) run(); /* the bug comes and goes */\n", w.Runs)
	} else {
		m.WriteString("    run();\n")
	}
	m.WriteString(`    puts(wrong ? "FAIL: the bug is present" : "PASS");
    return wrong > 0;
}
`)
	return m.String()
}

// helpers holds C definitions, each under a line "//: name". One may use those above it.
//
//go:embed helpers.c.txt
var helpers string

// withHelpers puts the helpers that some code needs in front of it.
func withHelpers(code string) string {
	used := identifiers(code)
	for _, helper := range slices.Backward(strings.Split(helpers, "//: ")[1:]) {
		if name, definition, _ := strings.Cut(helper, "\n"); used[name] > 0 {
			code = definition + "\n" + code
			maps.Copy(used, identifiers(definition))
		}
	}
	return code
}

var (
	cToken     = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"|/\*.*?\*/|\w+`)
	glFunction = regexp.MustCompile(`^gl[A-Z]`)
)

// identifiers counts the words of some C code, without those in strings and comments.
func identifiers(code string) map[string]int {
	words := map[string]int{}
	for _, token := range cToken.FindAllString(code, -1) {
		if token[0] > '9' {
			words[token]++
		}
	}
	return words
}

// functionList declares a pointer for each OpenGL function that some code calls,
// so that the program needs no loader library.
func functionList(code string) string {
	var entries []string
	for _, name := range slices.Sorted(maps.Keys(identifiers(code))) {
		if glFunction.MatchString(name) {
			entries = append(entries, fmt.Sprintf("F(%s, %s)", name, strings.ToUpper(name[2:])))
		}
	}
	return "#define FUNCTIONS(F) \\\n    " + strings.Join(wrap(entries, " ", 0), " \\\n    ") +
		"\n#define DECLARE(name, type) static PFNGL##type##PROC name;\nFUNCTIONS(DECLARE)\n"
}
