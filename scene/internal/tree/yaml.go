package tree

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"
)

// `{samples: ${n}}` is not valid YAML, yet it is what people write. So while the
// file is parsed, each ${...} is moved into Unicode's private use area,
// character by character, which keeps the columns after it right.
const privateUse = 0xE000

var (
	placeholderPattern = regexp.MustCompile(`\$\{[^{}\n]*\}`)
	hiddenPattern      = regexp.MustCompile("\ue024\ue07b[^\ue07d]*\ue07d")
)

func hide(text string) string {
	return placeholderPattern.ReplaceAllStringFunc(text, func(placeholder string) string {
		return shift(placeholder, 0, privateUse)
	})
}

func reveal(text string) string {
	if !strings.Contains(text, "\ue024") {
		return text
	}
	return hiddenPattern.ReplaceAllStringFunc(text, func(hidden string) string { return shift(hidden, privateUse, 0) })
}

// shift moves the 128 characters that start at one code to another.
func shift(text string, from, to rune) string {
	return strings.Map(func(r rune) rune {
		if from <= r && r < from+utf8.RuneSelf {
			return r - from + to
		}
		return r
	}, text)
}

// A sourceFile is the text that nodes come from.
type sourceFile struct {
	name  string
	lines []string
}

type yamlReader struct {
	*sourceFile
	anchored map[*yaml.Node]*Node
}

// Parse returns the tree of a text whose lines end in line feeds, or nil if it has nothing but comments.
func Parse(file, text string) *Node {
	r := yamlReader{&sourceFile{name: file}, map[*yaml.Node]*Node{}}
	if strings.ContainsRune(text, 0) {
		r.at(0, 0).Fail("the file is not UTF-8 text; if it is UTF-16, save it as UTF-8")
	}
	// A parser needs many times the memory of its input, so count first.
	text = strings.Map(acceptable, text)
	if strings.Count(text, ",")+strings.Count(text, "\n")+strings.Count(text, ": ") > maxNodes {
		r.at(0, 0).Fail("the file is over the limit of %d values and lines; a buffer can take its content from a `file`", maxNodes)
	}
	r.lines = strings.Split(text, "\n")

	limits := loaderlimits.New(loaderlimits.DepthValue(maxNesting))
	loader, err := yaml.NewLoader(strings.NewReader(hide(asYAML11(text))+"\n"), yaml.WithPlugin(limits))
	var root *Node
	for err == nil {
		var document yaml.Node
		err = loader.Load(&document)
		if err != nil || len(document.Content) == 0 {
			continue
		}
		next := r.convert(document.Content[0])
		switch {
		case next.Absent():
		case root != nil:
			next.Fail("a second YAML document starts here; a file holds one scene")
		default:
			root = next
		}
	}
	if !errors.Is(err, io.EOF) {
		r.refuse(err)
	}
	return root
}

var surrogatePair = regexp.MustCompile(`\\u[dD][89abAB]\w\w\\u[dD]\w\w\w`)

// asYAML11 rewrites the two things that YAML 1.2 allows and the parser does not:
// its own version number, and JSON's way to escape a character such as an emoji.
func asYAML11(text string) string {
	if !json.Valid([]byte(text)) {
		return strings.Replace(text, "%YAML 1.2", "%YAML 1.1", 1)
	}
	return surrogatePair.ReplaceAllStringFunc(text, func(pair string) string {
		var character string
		_ = json.Unmarshal([]byte(`"`+pair+`"`), &character) // the whole text is valid
		return character
	})
}

// acceptable replaces characters that the parser would refuse, or take for a line break, even in a comment. It
// also replaces the no-break spaces of text that was copied from a web page. Used with [strings.Map], it
// replaces bytes that are not UTF-8 too.
func acceptable(r rune) rune {
	switch {
	case r == '\n' || r == '\t':
	case r == '\f' || r == '\v' || r == '\u00a0' || r == '\u2028' || r == '\u2029':
		return ' '
	case unicode.IsControl(r) || r == '\ufffe' || r == '\uffff':
		return utf8.RuneError
	}
	return r
}

func (r *yamlReader) refuse(err error) {
	fault, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		r.at(0, 0).Fail("%v", err)
	}
	n, message := r.at(fault.Mark.Line, fault.Mark.Column), "this is not valid YAML: "+reveal(fault.Message)
	switch line := n.Excerpt(); {
	case strings.Contains(message, "max depth"):
		n.failNesting()
	case strings.HasPrefix(line[max(min(int(n.column)-1, len(line)), 0):], "\t"):
		message += "; indent with spaces, not tabs"
	case fault.ContextMark.Line > 0 && fault.ContextMark.Line != fault.Mark.Line:
		message += fmt.Sprintf(" %s that starts on line %d", fault.ContextMsg, fault.ContextMark.Line)
	}
	n.Fail("%s", message)
}

func (n *Node) failNesting() { n.Fail("lists and maps nest deeper than the limit of %d", maxNesting) }

func (r *yamlReader) at(line, column int) *Node {
	return &Node{place: place{r.sourceFile, int32(min(line, len(r.lines))), int32(column)}, size: 1}
}

func (r *yamlReader) convert(from *yaml.Node) *Node {
	n := r.at(from.Line, from.Column)
	switch from.Kind {
	case yaml.AliasNode:
		if r.anchored[from.Alias] == nil {
			n.Fail("this alias stands within its own anchor")
		}
		return r.anchored[from.Alias]
	case yaml.SequenceNode:
		n.kind = listNode
		for i, item := range from.Content {
			n.add(nil, r.convert(item))
			from.Content[i] = nil // a long list need not be held twice
		}
	case yaml.MappingNode:
		r.convertMap(n, from.Content)
	default:
		if from.Tag != "!!null" {
			n.setText(reveal(from.Value))
			n.Block = from.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0
		}
	}
	if from.Anchor != "" {
		r.anchored[from] = n
	}
	return n
}

func (r *yamlReader) convertMap(n *Node, content []*yaml.Node) {
	n.kind = mapNode
	seen := map[string]*Node{}
	var merged []*Node
	for i := 0; i < len(content); i += 2 {
		key, value := r.convert(content[i]), r.convert(content[i+1])
		if value.Absent() {
			value = &Node{place: key.place, size: 1}
		}
		if content[i].Tag == "!!merge" {
			merged = append(merged, value.OneOrMore()...)
			continue
		}
		if first := seen[key.Name()]; first != nil {
			key.Fail("`%s` is given twice, first on line %d", key.Text, first.line)
		}
		seen[key.Text] = key
		n.add(key, value)
	}
	for _, source := range merged {
		n.grow(len(source.keys)) // overridden keys take time too
		for key, value := range source.Entries() {
			if seen[key.Text] == nil {
				seen[key.Text] = key
				n.add(key, value)
			}
		}
	}
}

// A place is a compact [Position]: a long list has one for each number.
type place struct {
	file         *sourceFile
	line, column int32
}

func (p place) Position() Position { return Position{p.file.name, int(p.line), int(p.column)} }

func (p place) Excerpt() string {
	if p.line == 0 {
		return ""
	}
	return p.file.lines[p.line-1]
}

// BlockStart returns where the text of a block scalar starts, given the place of its `|`.
func (p place) BlockStart() Position {
	start := Position{p.file.name, int(p.line) + 1, 1}
	for _, line := range p.file.lines[p.line:] {
		if text := strings.TrimLeft(line, " "); text != "" {
			start.Column += len(line) - len(text)
			break
		}
	}
	return start
}
