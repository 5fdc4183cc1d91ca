// Package preprocess runs the GLSL preprocessor (GLSL 4.60, section 3.3).
//
// Includes have been expanded by the time that a shader gets here. Tokens that
// come from a macro's body take the position of the macro's use.
package preprocess

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A Result is a preprocessed shader.
type Result struct {
	Version       int
	HasVersion    bool
	Compatibility token.Pos     // where #version names the compatibility profile, if it does
	Tokens        []token.Token // the last is of kind End

	// Extensions holds those that are enabled and on offer.
	Extensions map[string]bool

	// Requests lists the extensions that are asked for, on offer or not.
	Requests []Request

	// LateExtensions are the #extension directives that follow other tokens.
	LateExtensions []token.Pos

	AllInvariant bool // by #pragma STDGL invariant(all)

	// NamedLine is the first #line that names a file, which only the include extensions allow.
	NamedLine token.Pos
}

// An Implementation says which extensions a shader can have.
type Implementation interface {
	// Offers reports whether #extension can enable an extension.
	Offers(extension string) bool

	// Advertised lists the extensions whose macros are defined from the start. Any other that is on offer gets
	// its macro when a shader requires it.
	Advertised() []string
}

// A Request is an #extension directive.
type Request struct {
	token.Pos
	Name     string
	Required bool
}

// A condition is an open #if.
type condition struct {
	token.Pos
	active  bool // its current branch is being compiled
	settled bool // no later branch can be compiled
	sawElse bool
}

type preprocessor struct {
	*Result
	target     Implementation
	announced  map[string]bool // the extensions whose macros are defined
	macros     map[string]*macro
	conditions []condition
	text       []token.Token // since the last directive, not yet expanded
	lineNumber map[*scene.Line]int
	lineShift  int // set by #line
	fileNumber int
	budget     int  // what is left of token.MaxTokens
	started    bool // a line has been seen, so it is too late for #version
}

// Run preprocesses a shader into result.
// The version and the extensions are there even after a failure.
func Run(shader scene.Shader, target Implementation, result *Result) {
	*result = Result{Version: 110, Extensions: map[string]bool{}}
	p := &preprocessor{Result: result, target: target, announced: map[string]bool{}, macros: map[string]*macro{}, lineNumber: map[*scene.Line]int{}, budget: token.MaxTokens}
	for _, name := range target.Advertised() {
		p.announced[name] = true
	}
	var end token.Pos
	for i := range shader.Lines {
		p.lineNumber[&shader.Lines[i]] = i + 1
		end = token.Pos{Line: &shader.Lines[i], Byte: len(shader.Lines[i].Text)}
	}
	for line, number := range token.Lines(shader.Lines) {
		p.spend(line[0], len(line))
		if line[0].Text == "#" {
			p.flush()
			p.directive(line, number)
		} else if p.active() {
			p.text = append(p.text, line...)
		}
		p.started = true
	}
	p.flush()
	if len(p.conditions) > 0 {
		p.conditions[len(p.conditions)-1].Fail("this condition has no #endif")
	}
	p.Tokens = append(p.Tokens, token.Token{Pos: end})
}

func (p *preprocessor) flush() {
	for _, t := range p.expand(wrap(p.text), 0) {
		p.Tokens = append(p.Tokens, t.Token)
	}
	p.text = nil
}

func (p *preprocessor) active() bool {
	return len(p.conditions) == 0 || p.conditions[len(p.conditions)-1].active
}

func (p *preprocessor) directive(line []token.Token, number int) {
	if len(line) == 1 {
		return
	}
	name, arguments := line[1], line[2:]
	switch name.Text { // these count in skipped text too
	case "if", "ifdef", "ifndef":
		p.openCondition(name, arguments)
		return
	case "elif", "else", "endif":
		p.continueCondition(name, arguments)
		return
	}
	if !p.active() {
		return
	}
	switch name.Text {
	case "version":
		p.version(name, arguments)
	case "extension":
		p.extension(name, arguments)
	case "define":
		p.define(name, arguments)
	case "undef":
		delete(p.macros, definable(onlyName(name, arguments)))
	case "line":
		p.line(name, arguments, number)
	case "error":
		name.Fail("#error %s", spell(arguments))
	case "pragma":
		p.AllInvariant = p.AllInvariant || strings.ReplaceAll(spell(arguments), " ", "") == "STDGLinvariant(all)"
	default:
		name.Fail("#%s is not a directive", name.Text)
	}
}

// openCondition handles #if, #ifdef and #ifndef.
func (p *preprocessor) openCondition(name token.Token, arguments []token.Token) {
	c := condition{Pos: name.Pos, settled: true}
	if p.active() {
		if name.Text == "if" {
			c.active = p.holds(name, arguments)
		} else {
			c.active = p.defined(onlyName(name, arguments).Text) == (name.Text == "ifdef")
		}
		c.settled = c.active
	}
	p.conditions = append(p.conditions, c)
}

// continueCondition handles #elif, #else and #endif.
func (p *preprocessor) continueCondition(name token.Token, arguments []token.Token) {
	if len(p.conditions) == 0 {
		name.Fail("#%s has no #if", name.Text)
	}
	c := &p.conditions[len(p.conditions)-1]
	switch {
	case name.Text != "elif" && len(arguments) > 0:
		arguments[0].Fail("nothing may follow #%s", name.Text)
	case name.Text == "endif":
		p.conditions = p.conditions[:len(p.conditions)-1]
	case c.sawElse:
		name.Fail("#%s comes after #else", name.Text)
	default:
		c.sawElse = name.Text == "else"
		c.active = !c.settled && (c.sawElse || p.holds(name, arguments))
		c.settled = c.settled || c.active
	}
}

func onlyName(directive token.Token, arguments []token.Token) token.Token {
	if len(arguments) != 1 || arguments[0].Kind != token.Identifier {
		directive.Fail("#%s takes one name", directive.Text)
	}
	return arguments[0]
}

var versions = []int{110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460}

var esVersions = []int{300, 310, 320}

func (p *preprocessor) version(directive token.Token, arguments []token.Token) {
	if p.started {
		directive.Fail("#version must come before everything else")
	}
	if len(arguments) == 0 || len(arguments) > 2 {
		directive.Fail("#version takes a number, and may name a profile")
	}
	number, _ := strconv.Atoi(arguments[0].Text)
	profile := spell(arguments[1:])
	switch {
	case profile == "es" && slices.Contains(esVersions, number), profile == "" && number == 100:
		directive.Unsupported("GLSL ES")
	case !slices.Contains(versions, number):
		arguments[0].Fail("there is no GLSL version %s", arguments[0].Text)
	case profile != "" && number < 150:
		arguments[1].Fail("profiles start with version 150")
	case profile == "compatibility":
		p.Compatibility = arguments[1].Pos
	case profile != "" && profile != "core":
		arguments[1].Fail("there is no profile %s", arguments[1])
	}
	p.Version, p.HasVersion = number, true
}

func (p *preprocessor) extension(directive token.Token, arguments []token.Token) {
	if len(arguments) != 3 || arguments[0].Kind != token.Identifier || arguments[1].Text != ":" {
		directive.Fail("this should read `#extension name : behavior`")
	}
	name, behavior := arguments[0].Text, arguments[2].Text
	if len(p.Tokens) > 0 {
		p.LateExtensions = append(p.LateExtensions, directive.Pos)
	}
	switch {
	case !slices.Contains([]string{"require", "enable", "warn", "disable"}, behavior):
		arguments[2].Fail("the behavior is require, enable, warn or disable")
	case name == "all" && behavior == "disable":
		clear(p.Extensions)
	case name == "all" && behavior == "warn":
		for _, advertised := range p.target.Advertised() {
			p.Extensions[advertised] = true
		}
	case name == "all":
		arguments[2].Fail("`all` takes only warn and disable")
	case behavior == "disable":
		// The checker sees only the final set of extensions. Disabling one after code that may use it would
		// make that code an error.
		if len(p.Tokens) == 0 {
			delete(p.Extensions, name)
		}
	default:
		p.Requests = append(p.Requests, Request{arguments[0].Pos, name, behavior == "require"})
		p.enable(arguments[0], behavior == "require")
	}
}

func (p *preprocessor) enable(name token.Token, required bool) {
	switch {
	case p.target.Offers(name.Text):
		p.Extensions[name.Text] = true
		p.announced[name.Text] = p.announced[name.Text] || required
	case required && name.Text == "GL_KHR_vulkan_glsl":
		name.Unsupported("Vulkan GLSL (%s)", name)
	case required:
		name.Unsupported("the extension %s", name.Text)
	}
}

// line changes __LINE__ and __FILE__ only: errors keep pointing at the real file.
func (p *preprocessor) line(directive token.Token, arguments []token.Token, number int) {
	isQuote := func(t token.Token) bool { return t.Text == `"` }
	if quote := slices.IndexFunc(arguments, isQuote); quote > 0 && quote < len(arguments)-1 && isQuote(arguments[len(arguments)-1]) {
		p.NamedLine, arguments = cmp.Or(p.NamedLine, arguments[quote].Pos), arguments[:quote]
	}
	e := p.evaluator(directive, arguments)
	p.lineShift = int(e.binary(1)) - number
	if p.Version >= 330 {
		p.lineShift-- // since 3.30 the number is that of the next line
	}
	if len(e.tokens) > 0 {
		p.fileNumber = int(e.binary(1))
	}
	e.finish()
}

// spell returns tokens as text, with one space wherever there was any.
func spell(tokens []token.Token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && t.AfterSpace {
			text.WriteByte(' ')
		}
		text.WriteString(t.Text)
	}
	return text.String()
}
