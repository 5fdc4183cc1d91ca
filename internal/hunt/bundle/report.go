package bundle

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/glcheck/glcheck/internal/hunt/trait"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/picture"
	"github.com/glcheck/glcheck/internal/rules"
	"github.com/glcheck/glcheck/scene"
)

// Title says in one line what goes wrong, and with which features. It holds no text of the user's.
func (f *Failure) Title() string {
	var symptom string
	switch {
	case f.Verdict == judge.Crash:
		symptom = "A crash"
	case f.Verdict == judge.Timeout:
		symptom = "A hang"
	case len(f.Differences) == 0:
		symptom = "A breach of the specification"
	case f.Scene.Buffers[f.Differences[0].Resource] != nil:
		symptom = "Wrong buffer content"
	case f.Scene.Images[f.Differences[0].Resource].Format.IsDepth():
		symptom = "Wrong depth or stencil"
	default:
		symptom = "Wrong image content"
	}
	switch names := trait.Names(f.Scene); len(names) {
	case 0:
		return symptom
	case 1:
		return symptom + " with " + names[0]
	default:
		return symptom + " with " + strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
	}
}

// rules returns the rules that the findings and the scene name. The related ones
// are the other rules of the scene's traits.
func (f *Failure) rules() (named, related []rules.Rule) {
	add := func(list *[]rules.Rule, ids ...scene.RuleID) {
		for _, id := range ids {
			if rule, ok := rules.Find(id); ok && !slices.ContainsFunc(slices.Concat(named, related), func(r rules.Rule) bool { return r.ID == rule.ID }) {
				*list = append(*list, rule)
			}
		}
	}
	for _, finding := range f.Findings {
		add(&named, finding.Rule)
	}
	add(&named, f.Scene.Rules...)
	for _, t := range trait.Of(f.Scene) {
		add(&related, t.Rules...)
	}
	return named, related
}

func system() string {
	name := runtime.GOOS
	text, _ := os.ReadFile("/etc/os-release") // only Linux has it
	if match := regexp.MustCompile(`(?m)^PRETTY_NAME="?([^"\n]+)`).FindSubmatch(text); match != nil {
		name = string(match[1])
	}
	return name + ", " + runtime.GOARCH
}

type markdown struct{ strings.Builder }

func (m *markdown) line(format string, args ...any) { fmt.Fprintf(m, format+"\n", args...) }

var backticks = regexp.MustCompile("`+")

// fence returns a run of backticks that is longer than any in a text, and at least of some length.
func fence(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

func printable(text string, keep rune) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) && r != keep {
			return ' '
		}
		return r
	}, text)
}

// code makes a text a code span, where markup means nothing. It may stand in a table.
func code(text string) string {
	text = strings.ReplaceAll(printable(text, ' '), "|", "¦")
	if ticks := fence(text, 1); len(ticks) > 1 || text == "" {
		return ticks + " " + text + " " + ticks
	}
	return "`" + text + "`"
}

func (m *markdown) block(language, text string) {
	text = strings.TrimRight(printable(text, '\n'), "\n")
	m.line("%s%s\n%s\n%[1]s\n", fence(text, 3), language, text)
}

// report writes report.md.
func (f *Failure) report(options Options, portable bool, pictures []picture.File) []byte {
	var m markdown
	m.line("# %s\n\n| | |\n|---|---|", f.Title())
	m.line("| GPU | %s |\n| Vendor | %s |\n| Driver | %s |", code(f.Driver.Renderer), code(f.Driver.Vendor), code("OpenGL "+f.Driver.Version))
	m.line("| Context | %s |", code("core profile, "+f.Driver.Context))
	if options.OwnWorker {
		m.line("| OS | %s, where glcheck ran; the driver may have run elsewhere |", code(system()))
	} else {
		m.line("| OS | %s |", code(system()))
	}
	failures, runs := f.Rate()
	m.line("| Failed | %d of %d runs |", failures, runs)
	size := SizeOf(f.Scene)
	m.line("| Scene | steps: %d, triangles: %d, lines of GLSL: %d |", size.Steps, size.Triangles, size.Lines)
	m.line("| Found by | %s in %s |\n", code("glcheck "+options.Glcheck), code(caseName(f.Name)))
	f.observations(&m)
	f.specification(&m)

	f.instructions(&m, portable)
	const longestInline = 80
	if strings.Count(string(f.Text), "\n") <= longestInline && len(f.Text) < 100*longestInline {
		m.block("yaml", string(f.Text))
	}
	f.pictures(&m, pictures)
	if f.Output != "" {
		m.line("## The driver's output\n")
		m.block("text", scrub(f.Output))
	}
	return []byte(strings.TrimRight(m.String(), "\n") + "\n")
}

func (f *Failure) instructions(m *markdown, portable bool) {
	m.line("## To reproduce\n")
	if f.ByProbe {
		m.line("This showed while glcheck measured the driver, and not in the scene, so there is no `repro.c`. `glcheck info` measures it again.\n")
		return
	}
	m.block("sh", "cc repro.c -lEGL -o repro && ./repro")
	m.line("`repro.c` needs nothing else; `cc repro.c -DUSE_GLFW -lglfw` builds it for a window. It prints what it expects and what it\n" +
		"observes, and exits 1 where the bug is present and 0 on a correct driver. `glcheck run scene.yaml` runs the same commands.\n")
	if !portable {
		m.line("**The expected values hold for this GPU only.** They depend on legal choices, such as its sample positions or the order\n" +
			"of its atomics, so a correct driver that chooses otherwise may fail `repro.c` too. `glcheck run` allows for that.\n")
	}
}

// caseName returns a case's id without the folders of its file, which may name a private project. A file
// can have any suffix, so only the file system can tell where its name ends and a matrix's values begin.
func caseName(id string) string {
	parts := strings.Split(id, "/")
	for i := range parts {
		file := strings.Join(parts[:i+1], "/")
		if info, err := os.Stat(file); err == nil && !info.IsDir() {
			return scrub(filepath.Base(file) + id[len(file):])
		}
	}
	return scrub(id)
}

func (f *Failure) observations(m *markdown) {
	m.line("## Expected and observed\n")
	if len(f.Differences) == 0 {
		lines := []string{f.Reason}
		for _, finding := range f.Findings {
			if !strings.Contains(f.Reason, finding.Message) {
				lines = append(lines, finding.Message)
			}
			lines = append(lines, finding.Notes...)
		}
		if f.Verdict != judge.Fail {
			m.line("Expected: the commands complete. Observed:\n")
		}
		m.block("text", scrub(strings.Join(lines, "\n")))
	}
	seen := map[string]bool{}
	for _, d := range f.Differences {
		if seen[d.Resource] {
			continue
		}
		seen[d.Resource] = true
		m.line("In %s, %d of %d values are wrong.\n\n| Place | Expected | Observed |\n|---|---|---|", code(d.Resource), len(d.Cells), d.Total)
		for _, example := range d.Examples {
			m.line("| %s | %s | %s |", example.Place, code(example.Want), code(example.Got))
		}
		m.line("")
	}
}

func (f *Failure) specification(m *markdown) {
	m.line("## What the specification says\n")
	list := func(list []rules.Rule) {
		for _, rule := range list {
			m.line("- **%s**, section %s: %s", rule.ID, rule.Source, rule.Text)
			if rule.Inferred() {
				m.line("  - A part of this rule is **inferred**: %s.", rules.InferredMeaning)
			}
			if rule.Ambiguous() {
				m.line("  - A part of this rule is **ambiguous**: %s.", rules.AmbiguousMeaning)
			}
		}
		m.line("")
	}
	named, related := f.rules()
	if len(named) > 0 {
		m.line("The case tests:\n")
		list(named)
	}
	if len(related) > 0 {
		m.line("Rules for the features that the failure needs; glcheck cannot tell which of them is broken:\n")
		list(related)
	}
	if len(named)+len(related) > 0 {
		m.line("The wording is glcheck's summary of those sections. %s\n", rules.Sources)
	}
	m.line("glcheck found no undefined behaviour in the scene: no race, missing barrier, access out of range or undefined value.\n")
}

func (f *Failure) pictures(m *markdown, files []picture.File) {
	for i, file := range files {
		if file.View != picture.Difference || i < 2 || files[i-2].Image != file.Image {
			continue
		}
		m.line("| %s expected | observed | wrong in red |\n|---|---|---|", code(file.Image))
		m.line("| ![expected](%s) | ![observed](%s) | ![difference](%s) |\n", files[i-2].Name, files[i-1].Name, file.Name)
	}
}
