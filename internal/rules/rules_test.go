package rules

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md from the table")

func page() string {
	var text strings.Builder
	text.WriteString(`# Rules

Every finding cites one of these rules, and ` + "`glcheck explain IL-6`" + ` prints it. They are a reading of the
specifications and no substitute for them: if a driver disagrees with one, read the cited section.
[Verdicts](verdicts.md) says how they are applied.

| Mark | Meaning |
|---|---|
`)
	for _, kind := range []Kind{Must, Free, Undefined, Warning} {
		fmt.Fprintf(&text, "| %s | %s |\n", kind, kind.Meaning())
	}
	fmt.Fprintf(&text, "| Inferred | %s |\n| Ambiguous | %s |\n\n", InferredMeaning, AmbiguousMeaning)
	text.WriteString("Where a rule has two kinds, they apply to its parts in order.\n" + Sources + "\n")
	for i, r := range table {
		if i == 0 || r.Group() != table[i-1].Group() {
			fmt.Fprintf(&text, "\n## %s\n\n", r.Group())
			if r.ID == "VAL-1" {
				text.WriteString("Computing or storing an undefined value is harmless. A scene is at fault once the value reaches an address or a\n" +
					"branch, or is left in a result that is compared.\n\n")
			}
			text.WriteString("| Id | Rule | Kind | Source |\n|---|---|---|---|\n")
		}
		fmt.Fprintf(&text, "| %s | **%s.** %s | %s | %s |\n", r.ID, r.Title, r.Text, r.kinds(), r.Source)
	}
	return text.String() + "\nThis page is made from `internal/rules/table.go` by `go test ./internal/rules -update`.\n"
}

func TestTheDocsHaveTheRules(t *testing.T) {
	const file = "../../docs/rules.md"
	if *update {
		if err := os.WriteFile(file, []byte(page()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if text, err := os.ReadFile(file); err != nil || strings.ReplaceAll(string(text), "\r", "") != page() {
		t.Errorf("docs/rules.md is out of date (%v): run go test ./internal/rules -update", err)
	}
}

func TestRulesAreNumberedWithoutGaps(t *testing.T) {
	for prefix := range groups {
		for i, r := range Select(strings.ToLower(prefix)) {
			if want := fmt.Sprint(prefix, "-", i+1); r.ID != want || r.Title == "" || r.Source == "" || len(r.Kinds) == 0 {
				t.Errorf("in the place of %s: %+v", want, r)
			}
		}
	}
}

func TestFindTakesAnIDAsPeopleTypeIt(t *testing.T) {
	for typed, want := range map[string]string{"IL-6": "IL-6", "il6": "IL-6", "mem-10": "MEM-10", "IL-60": "", "": ""} {
		if rule, _ := Find(typed); rule.ID != want {
			t.Errorf("%q finds %q, want %q", typed, rule.ID, want)
		}
	}
}
