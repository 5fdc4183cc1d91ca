package scene

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/scene/internal/codec"
	"github.com/glcheck/glcheck/scene/internal/tree"
)

// LoadWaivers reads a file that holds a list like a scene's `allow`, either bare
// or under that key, as a project's settings do. Faults in the file are reported as [*Error].
func (l Loader) LoadWaivers(file string) (all []Waiver, err error) {
	text, err := l.read(file, maxSceneBytes)
	if err != nil {
		return nil, &Error{Position: Position{File: file}, Message: err.Error()}
	}
	defer catch(&err)
	list := tree.Parse(file, normalize(string(text)))
	if list.IsMap() && !list.Has("rule") {
		if list.Has("version") {
			checkVersion(list)
		}
		if !list.Has("version") || !list.Has("allow") { // a project's settings have other keys too
			list.Only("version", "allow")
		}
		list = list.Get("allow")
	}
	c := &coder{scene: &Scene{}}
	c.waiverList(false).Read(list)
	return c.scene.Allow, nil
}

// waivers is only read. [Scene.Encode] writes them once it knows the lines of the new file.
func (c *coder) waivers() codec.Value { return c.waiverList(true).Alias() }

// waiverList adds to the scene a waiver for each place that an entry names.
func (c *coder) waiverList(inScene bool) codec.Value {
	return codec.Leaves("waivers", new([]Waiver), func(w *Waiver) codec.Value {
		v := codec.Table{Keys: []codec.Key{
			key("rule", c.rule(&w.Rule).Required(), "The id that the finding shows, such as MEM-7."),
			key("at", codec.Described(codec.Nested("names", codec.NameSchema)), "FILE:LINE, FILE:FIRST-LAST, FILE, or lines of this file. Without it, every place."),
			key("why", codec.Described(codec.NameSchema), "What makes the finding harmless. It is required."),
		}, Finish: func(n *tree.Node) { c.addWaivers(*w, n, inScene) }}.Value()
		read := v.Read
		v.Read = func(n *tree.Node) {
			if !n.IsMap() {
				n.Fail("a waiver reads {rule: MEM-7, at: cull.comp:31, why: the reason}, and this is %s", n.Describe())
			}
			read(n)
		}
		return v
	})
}

func (c *coder) addWaivers(w Waiver, n *tree.Node, inScene bool) {
	w.Position = positionOf(n)
	if why := n.Get("why"); why != nil {
		w.Why = strings.TrimSpace(why.Text)
	}
	c.enforce(n, func(v *validator) { v.waiver(w) })
	at := n.Get("at")
	if at == nil {
		c.scene.Allow = append(c.scene.Allow, w)
	} else if len(at.OneOrMore()) == 0 {
		at.Fail("`at` names no place; leave it out to cover every place")
	}
	for _, place := range at.OneOrMore() {
		w.At, w.LastLine = waivedPlace(place, inScene)
		c.scene.Allow = append(c.scene.Allow, w)
	}
}

var (
	// A column is passed over, so that a position can be pasted from a finding.
	placeWithLine = regexp.MustCompile(`^(?:(.*?\S):)??(\d+)(?:-(\d+)|:\d+)?$`)
	// A colon can only follow the letter of a Windows drive.
	placeOfFile = regexp.MustCompile(`^([A-Za-z]:[\\/])?[^:\n]+$`)
)

func waivedPlace(n *tree.Node, inScene bool) (at Position, lastLine int) {
	text := strings.TrimSpace(n.Text)
	match := placeWithLine.FindStringSubmatch(text)
	if match == nil {
		if !placeOfFile.MatchString(text) {
			n.Fail("`at` reads FILE:LINE, as in cull.comp:31, and this is %s", n.Describe())
		}
		return Position{File: text}, 0
	}
	line := func(digits string) int {
		number, err := strconv.ParseInt(digits, 10, 32)
		if err != nil || number < 1 {
			n.Fail("there is no line %s; lines count from 1", digits)
		}
		return int(number)
	}
	at = Position{File: match[1], Line: line(match[2])}
	if match[3] != "" {
		lastLine = line(match[3])
		if lastLine < at.Line {
			n.Fail("the lines %d-%d end before they start", at.Line, lastLine)
		}
	}
	if at.File == "" {
		if !inScene {
			n.Fail("`at` needs a file here, as in cull.comp:%d", at.Line)
		}
		at.File = n.Position().File
	}
	return at, lastLine
}
