package scene

import (
	"regexp"
	"strconv"
	"strings"
)

// LoadWaivers reads a file that holds a list like a scene's `allow`, either bare
// or under that key. Faults in the file are reported as [*Error].
func (l Loader) LoadWaivers(file string) (all []Waiver, err error) {
	text, err := l.read(file, maxSceneBytes)
	if err != nil {
		return nil, &Error{Position: Position{File: file}, Message: err.Error()}
	}
	defer catch(&err)
	list := parseOptionalYAML(file, string(text))
	if list != nil && list.kind == mapNode && list.get("rule") == nil {
		if list.get("version") != nil {
			checkVersion(list)
		}
		list = list.fields("version", "allow").optional("allow")
	}
	return waivers(list, false), nil
}

// waivers reads a list. An entry that names several places gives a waiver for each.
func waivers(list *node, inScene bool) (all []Waiver) {
	for _, entry := range list.leaves() {
		if entry.kind != mapNode {
			entry.fail("a waiver reads {rule: MEM-7, at: cull.comp:31, why: the reason}, and this is %s", entry.describe())
		}
		f := entry.fields("rule", "at", "why")
		w := Waiver{Position: entry.position(), Rule: ruleID(f.required("rule"))}
		why := f.optional("why")
		if why == nil || why.kind != scalarNode || strings.TrimSpace(why.text) == "" {
			entry.fail("this waiver has no reason; say under `why` what makes the finding harmless")
		}
		w.Why = strings.TrimSpace(why.text)
		at := f.optional("at")
		if at == nil {
			all = append(all, w)
		} else if len(at.oneOrMore()) == 0 {
			at.fail("`at` names no place; leave it out to cover every place")
		}
		for _, place := range at.oneOrMore() {
			w.At, w.LastLine = waivedPlace(place, inScene)
			all = append(all, w)
		}
	}
	return all
}

var (
	// A column is passed over, so that a position can be pasted from a finding.
	placeWithLine = regexp.MustCompile(`^(?:(.*?\S):)??(\d+)(?:-(\d+)|:\d+)?$`)
	// A colon can only follow the letter of a Windows drive.
	placeOfFile = regexp.MustCompile(`^([A-Za-z]:[\\/])?[^:\n]+$`)
)

func waivedPlace(n *node, inScene bool) (at Position, lastLine int) {
	text := strings.TrimSpace(n.text)
	match := placeWithLine.FindStringSubmatch(text)
	if match == nil {
		if !placeOfFile.MatchString(text) {
			n.fail("`at` reads FILE:LINE, as in cull.comp:31, and this is %s", n.describe())
		}
		return Position{File: text}, 0
	}
	line := func(digits string) int {
		number, err := strconv.ParseInt(digits, 10, 32)
		if err != nil || number < 1 {
			n.fail("there is no line %s; lines count from 1", digits)
		}
		return int(number)
	}
	at = Position{File: match[1], Line: line(match[2])}
	if match[3] != "" {
		lastLine = line(match[3])
		if lastLine < at.Line {
			n.fail("the lines %d-%d end before they start", at.Line, lastLine)
		}
	}
	if at.File == "" {
		if !inScene {
			n.fail("`at` needs a file here, as in cull.comp:%d", at.Line)
		}
		at.File = n.file.name
	}
	return at, lastLine
}
