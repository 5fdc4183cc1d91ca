package scene

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// This file turns YAML into a tree of nodes that know their place in the file.

// `{samples: ${n}}` is not valid YAML, yet it is what people write. So each
// ${...} is swapped for a number between two private-use characters while the
// file is parsed.
var (
	placeholderPattern = regexp.MustCompile(`\$\{[^{}\n]*\}`)
	hiddenPattern      = regexp.MustCompile("\ue000(\\d+)\ue001")
)

type yamlReader struct {
	file         string
	lines        []string
	placeholders []string
	anchors      map[string]*node
}

func parseYAML(file, text string) *node {
	text = normalize(text)
	if strings.ContainsRune(text, 0) {
		panic(&Error{Position: Position{File: file}, Message: "the file is not UTF-8 text; if it is UTF-16, save it as UTF-8"})
	}
	r := yamlReader{file: file, lines: strings.Split(text, "\n"), anchors: map[string]*node{}}
	text = placeholderPattern.ReplaceAllStringFunc(text, func(placeholder string) string {
		number := strconv.Itoa(len(r.placeholders))
		r.placeholders = append(r.placeholders, placeholder)
		return "\ue000" + number + "\ue001"
	})
	tokens := lexer.Tokenize(text + "\n")
	r.checkNesting(tokens)
	parsed, err := parser.Parse(tokens, 0)
	if yamlErr, ok := errors.AsType[yaml.Error](err); ok {
		r.at(yamlErr.GetToken()).fail("%s", r.restore(yamlErr.GetMessage()))
	} else if err != nil {
		r.at(nil).fail("%v", err)
	}
	var root *node
	for _, document := range parsed.Docs {
		if _, isDirective := document.Body.(*ast.DirectiveNode); document.Body == nil || isDirective {
			continue
		}
		if root != nil {
			r.at(document.Body.GetToken()).fail("a second YAML document starts here; a file holds one scene")
		}
		root = r.convert(document.Body, 0)
	}
	if root == nil {
		r.at(nil).fail("the file is empty")
	}
	return root
}

// checkNesting runs before the parser, whose time grows faster than the depth.
func (r *yamlReader) checkNesting(tokens token.Tokens) {
	depth, dashes := 0, 0
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			depth++
		case token.SequenceEndType, token.MappingEndType:
			depth--
		}
		if dashes++; t.Type != token.SequenceEntryType {
			dashes = 0
		}
		if depth+dashes > maxNesting {
			r.at(t).fail("lists and maps nest deeper than the limit of %d", maxNesting)
		}
	}
}

func (r *yamlReader) at(t *token.Token) *node {
	n := &node{position: Position{File: r.file}, size: 1}
	if t != nil && t.Position != nil {
		n.position.Line, n.position.Column = t.Position.Line, t.Position.Column
		if 0 < n.position.Line && n.position.Line <= len(r.lines) {
			n.line = r.lines[n.position.Line-1]
		}
	}
	return n
}

func (r *yamlReader) restore(text string) string {
	if !strings.ContainsRune(text, '\ue000') {
		return text
	}
	return hiddenPattern.ReplaceAllStringFunc(text, func(hidden string) string {
		if index, err := strconv.Atoi(strings.Trim(hidden, "\ue000\ue001")); err == nil && index < len(r.placeholders) {
			return r.placeholders[index]
		}
		return hidden
	})
}

func (r *yamlReader) convert(from ast.Node, depth int) *node {
	if from == nil {
		return r.at(nil)
	}
	n := r.at(from.GetToken())
	if depth > maxNesting {
		n.fail("lists and maps nest deeper than the limit of %d", maxNesting)
	}
	switch from := from.(type) {
	case *ast.NullNode:
	case *ast.AnchorNode:
		n = r.convert(from.Value, depth+1)
		r.anchors[from.Name.GetToken().Value] = n
	case *ast.AliasNode:
		name := from.Value.GetToken().Value
		if r.anchors[name] == nil {
			n.fail("no anchor &%s comes before this alias", name)
		}
		return r.anchors[name]
	case *ast.TagNode:
		return r.convert(from.Value, depth+1)
	case *ast.MappingKeyNode:
		return r.convert(from.Value, depth+1)
	case *ast.SequenceNode:
		n.kind = listNode
		for _, item := range from.Values {
			n.add(nil, r.convert(item, depth+1))
		}
	case *ast.MappingNode:
		r.convertMap(n, from.Values, depth)
	case *ast.MappingValueNode:
		r.convertMap(n, []*ast.MappingValueNode{from}, depth)
	case *ast.LiteralNode:
		n.setText(r.restore(from.Value.Value))
		n.blockStart = r.blockStart(n.position.Line)
	case *ast.StringNode:
		n.setText(r.restore(from.Value))
	default:
		n.setText(from.GetToken().Value)
	}
	return n
}

func (r *yamlReader) convertMap(n *node, entries []*ast.MappingValueNode, depth int) {
	n.kind = mapNode
	var merged []*node
	for _, entry := range entries {
		key, value := r.convert(entry.Key, depth+1), r.convert(entry.Value, depth+1)
		if value.kind == nullNode {
			value = &node{position: key.position, line: key.line, size: 1}
		}
		if entry.Key.IsMergeKey() {
			merged = append(merged, value.oneOrMore()...)
			continue
		}
		if len(n.keys) == 0 {
			n.position, n.line = key.position, key.line
		}
		n.add(key, value)
	}
	for _, source := range merged {
		for key, value := range source.entries() {
			if n.get(key.text) == nil {
				n.add(key, value)
			}
		}
	}
}

// blockStart returns where the text of a block scalar starts, given the line of its `|`.
func (r *yamlReader) blockStart(header int) Position {
	start := Position{r.file, header + 1, 1}
	for _, line := range r.lines[min(header, len(r.lines)):] {
		if text := strings.TrimLeft(line, " "); text != "" {
			start.Column += len(line) - len(text)
			break
		}
	}
	return start
}
