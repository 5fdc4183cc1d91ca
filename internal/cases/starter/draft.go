package starter

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/internal/cases/declared"
	"github.com/glcheck/glcheck/scene"
)

// A guess is one decision in a draft, such as a buffer's length. It has a few options, the likeliest first.
type guess struct {
	name    string
	options int
}

// A draft is the text of the scene under one option for each guess.
type draft struct {
	*subject
	chosen  map[string]int // the option of each guess; 0 where absent
	guesses []guess

	plan plan
	grid [3]int // the invocations of the dispatch, or the pixels of the draw

	buffers, images, bind, uniforms, step, checks []string // the lines of YAML under these keys

	names   map[string]bool // of resources
	written []string        // the resources that the shaders may write
	lists   []list
	counts  []count
	ignored []string // the resources that are not compared
}

// A list is a buffer that shaders may append to, and a count an integer that may hold its length.
type (
	list struct {
		buffer        string
		first, record int // in elements
	}
	count struct {
		buffer string
		index  int
	}
)

// pick returns the chosen option of a guess, and notes the guess so that the search can vary it.
func pick[T any](d *draft, name string, options ...T) T {
	g := guess{name, len(options)}
	if !slices.Contains(d.guesses, g) {
		d.guesses = append(d.guesses, g)
	}
	return options[min(d.chosen[name], len(options)-1)]
}

// A plan is several decisions that make one guess, because changing only one of them seldom helps.
type plan struct {
	elementsEach int     // elements of a buffer for each invocation
	count        int     // the value of uniforms that are counts; 0 for the number of invocations
	integers     filling // of the arrays that shaders only read
}

// A filling is a kind of content.
type filling int

const (
	smallRandom filling = iota
	ascending
	allZero
)

var plans = []plan{
	{1, 0, smallRandom}, {8, 0, smallRandom}, {8, 0, ascending}, {8, 4, ascending}, {64, 0, smallRandom},
	{64, 4, smallRandom}, {64, 1, smallRandom}, {64, 1, ascending}, {64, 0, allZero}, {64, 1, allZero},
}

// drawSide is the width and the height of a draw's attachments.
const drawSide = 32

func (s *subject) draft(chosen map[string]int) *draft {
	d := &draft{subject: s, chosen: chosen, names: map[string]bool{}, grid: [3]int{drawSide, drawSide, 1}}
	d.plan = pick(d, "plan", plans...)
	if s.isCompute() {
		d.grid = s.LocalSize
	}
	for _, block := range s.Blocks {
		switch {
		case !block.Used:
		case block.Kind == scene.StorageUnit:
			d.addStorage(block)
		default:
			d.addUniformBlock(block)
		}
	}
	d.addCounters()
	for _, texture := range s.Textures {
		if texture.Used {
			d.addTexture(texture)
		}
	}
	for _, u := range s.Uniforms {
		if u.Used && u.Initializer == nil {
			d.addUniform(u.Name, u.Type, u.Length)
		}
	}
	if s.isCompute() {
		d.step = append(d.step, fmt.Sprintf("groups: [1, 1, 1] # of %d x %d x %d invocations", d.grid[0], d.grid[1], d.grid[2]))
	} else {
		d.addDraw()
	}
	d.addChecks()
	return d
}

func (d *draft) invocations() int { return d.grid[0] * d.grid[1] * d.grid[2] }

var notInNames = regexp.MustCompile(`\W+`)

// newResource returns a name like a variable's that no resource has yet.
func (d *draft) newResource(variable string, use declared.Use) string {
	stem := strings.Trim(notInNames.ReplaceAllString(variable, "_"), "_")
	name := cmp.Or(stem, "resource")
	for n := 2; d.names[strings.ToLower(name)]; n++ {
		name = fmt.Sprint(stem, "_", n)
	}
	d.names[strings.ToLower(name)] = true
	if use.Written {
		d.written = append(d.written, name)
	}
	return name
}

// checkGuess starts the name of a guess at a check.
const checkGuess = "check "

// addChecks adds a guess for each resource that the shaders write, in case its content depends on the order of
// the invocations. The options are no check, an unordered list, and as a last resort not comparing it.
func (d *draft) addChecks() {
	for _, resource := range d.written {
		options := []string{""}
		for _, l := range d.lists {
			for _, c := range d.counts {
				if l.buffer == resource && (c.buffer != l.buffer || c.index < l.first) {
					options = append(options, unorderedChecks(l, c)...)
				}
			}
		}
		kind := "image"
		if slices.ContainsFunc(d.buffers, func(line string) bool { return strings.HasPrefix(line, quote(resource)+":") }) {
			kind = "buffer"
		}
		ignore := fmt.Sprintf("- {%s: %s, ignore: true} # it depends on the order of the invocations", kind, quote(resource))
		check := pick(d, checkGuess+resource, append(options, ignore)...)
		if check != "" {
			d.checks = append(d.checks, check)
		}
		if check == ignore {
			d.ignored = append(d.ignored, resource)
		}
	}
}

func unorderedChecks(l list, c count) (checks []string) {
	fields := "count: " + quote(c.buffer)
	if c.index > 0 {
		fields += fmt.Sprint(", count_at: ", c.index)
	}
	if l.first > 0 {
		fields += fmt.Sprint(", at: ", l.first)
	}
	records := []int{l.record}
	if l.record == 1 { // an array of scalars may hold indirect commands
		records = []int{1, 4, 5}
	}
	for _, record := range records {
		checks = append(checks, fmt.Sprintf("- {buffer: %s, unordered: {record: %d, %s}} # atomics promise no order", quote(l.buffer), record, fields))
	}
	return checks
}

func (d *draft) text() []byte {
	var text strings.Builder
	section := func(indent, key string, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(&text, "%s%s:\n%[1]s  %[3]s\n", indent, key, strings.Join(lines, "\n  "+indent))
		}
	}
	text.WriteString("# yaml-language-server: $schema=" + schemaFile + "\n")
	text.WriteString("# The sizes and values here are guessed from the shaders' declarations. Put in your application's.\n")
	fmt.Fprintf(&text, "version: %d\n", scene.FormatVersion)
	for _, line := range d.settings {
		text.WriteString(line + "\n")
	}
	section("", "buffers", d.buffers)
	section("", "images", d.images)
	text.WriteString("programs:\n")
	section("  ", quote(d.name), d.programLines())
	kind := "draw"
	if d.isCompute() {
		kind = "dispatch"
	}
	fmt.Fprintf(&text, "steps:\n  - %s:\n      program: %s\n      %s\n", kind, quote(d.name), strings.Join(d.step, "\n      "))
	section("      ", "bind", d.bind)
	section("      ", "uniforms", d.uniforms)
	text.WriteString("# Every buffer and image is compared between the driver and the reference.\n")
	text.WriteString("# Under `checks` you can add what you know must be true.\n")
	section("", "checks", d.checks)
	return []byte(text.String())
}

func (s *subject) programLines() (lines []string) {
	for _, stage := range slices.Backward(slices.Sorted(maps.Keys(s.files))) { // vertex before fragment
		lines = append(lines, fmt.Sprintf("%s: %s", stage, quote(s.files[stage])))
	}
	var defines []string
	for _, name := range slices.Sorted(maps.Keys(s.defines)) {
		defines = append(defines, quote(name)+": "+quote(s.defines[name]))
	}
	if defines != nil {
		lines = append(lines, "defines: {"+strings.Join(defines, ", ")+"}")
	}
	return lines
}

var plainText = regexp.MustCompile(`^[\w./][\w./-]*$`)

// quote keeps a text from being read as anything else.
func quote(text string) string {
	if plainText.MatchString(text) && !strings.EqualFold(text, "null") {
		return text
	}
	return strconv.Quote(text)
}

// inlineList writes a list on one line, or the only item alone.
func inlineList[T any](items []T) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = fmt.Sprint(item)
	}
	if len(words) == 1 {
		return words[0]
	}
	return "[" + strings.Join(words, ", ") + "]"
}
