package baseline

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/internal/cases/pattern"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/scene"
)

// A file has the lowest version that can express it, so that older releases
// read all that they can.
const (
	plainVersion    = "1"
	findingsVersion = "2" // adds findings=
)

// A line is one line of a text baseline. It keeps its text as typed, so that an update changes only the lines
// that it must.
type line struct {
	text   string
	driver *pattern.Glob // of the section that the line is in
	entry  *entry

	version string // of a version line
}

// linePattern splits a line into its keyword, its id, its findings and its comment. An id in double quotes may
// hold anything.
var linePattern = regexp.MustCompile(`^(\S+)(?:\s+("(?:[^"\\]|\\.)*"|[^#\s].*?))?(\s+(?i:findings)=[^#]*?)?(?:\s+#\s*(.*))?$`)

func parse(file, text string) (lines []line, err error) {
	var driver *pattern.Glob
	for typed := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		l := line{text: strings.TrimRight(typed, "\r\n"), driver: driver}
		if err := l.parse(); err != nil {
			return nil, &scene.Error{Position: scene.Position{File: file, Line: len(lines) + 1}, Message: err.Error(), Excerpt: l.text}
		}
		lines, driver = append(lines, l), l.driver
	}
	return lines, nil
}

func (l *line) parse() error {
	text := strings.TrimSpace(l.text)
	if strings.ContainsRune(text, 0) {
		return errors.New("the file is not UTF-8 text; if it is UTF-16, save it as UTF-8")
	}
	if text == "" || text[0] == '#' {
		return nil
	}
	match := linePattern.FindStringSubmatch(text)
	if match == nil || match[2] == "" {
		return errors.New("a line of a baseline reads `VERDICT ID`, as in `fail mask/bits/*`")
	}
	keyword, argument, reason := strings.ToLower(match[1]), match[2], match[4]
	_, list, hasFindings := strings.Cut(match[3], "=")
	if hasFindings && keyword != string(judge.Undefined) {
		return errors.New("only a line that starts with `undefined` can list findings")
	}
	if unquoted, err := strconv.Unquote(argument); err == nil {
		argument = unquoted
	}
	switch keyword {
	case "version":
		if argument != plainVersion && argument != findingsVersion {
			return fmt.Errorf("this glcheck reads baseline versions up to %s, not %s: upgrade it", findingsVersion, argument)
		}
		l.version = argument
	case "driver":
		l.driver = new(pattern.New("*" + argument + "*"))
	default:
		known, err := parseOutcome(keyword)
		if err != nil {
			return err
		}
		id := pattern.Normal(argument)
		l.entry = &entry{outcome: known, cases: pattern.New(id), id: id, driver: l.driver, reason: reason}
		if hasFindings {
			l.entry.findings, err = parseFingerprints(list)
			return err
		}
	}
	return nil
}

func parseOutcome(word string) (outcome, error) {
	outcomes := []outcome{{judge.Fail, judge.BlameDriver, true}}
	for _, verdict := range results.Verdicts {
		if c := (results.Case{Verdict: verdict}); c.Wrong() {
			outcomes = append(outcomes, outcome{verdict: verdict}, outcome{verdict, judge.BlameDriver, false}, outcome{verdict, judge.BlameScene, false})
		}
	}
	words := []string{"version", "driver"}
	for _, o := range outcomes {
		if o.String() == word {
			return o, nil
		}
		words = append(words, o.String())
	}
	return outcome{}, fmt.Errorf("a line starts with the way that a case goes wrong, not with `%.60s`; %s", word, scene.Suggest(word, words))
}

func (o outcome) String() string {
	switch {
	case o.flaky:
		return "flaky"
	case o.blame == "" || o.verdict == judge.Undefined: // that is always the scene's fault
		return string(o.verdict)
	}
	return string(o.verdict) + "/" + string(o.blame)
}

func formatEntry(o outcome, id string, findings fingerprints, reason string) string {
	id = pattern.Quote(pattern.Normal(id))
	if quoted := strconv.Quote(id); strings.ContainsAny(id, "# ") || quoted[1:len(quoted)-1] != id {
		id = quoted
	}
	if findings != nil {
		id += " findings=" + strings.Join(findings, ",")
	}
	reason = strings.Join(strings.Fields(reason), " ")
	if reason != "" {
		return fmt.Sprintf("%s %s  # %s", o, id, reason)
	}
	return fmt.Sprintf("%s %s", o, id)
}
