// Package rules is the rule book: what OpenGL demands of a driver, what it
// leaves free and what it leaves undefined. It imports nothing of glcheck's.
package rules

import (
	"slices"
	"strings"
)

// A Rule is one row of the rule book.
type Rule struct {
	ID     string // such as "IL-6"
	Title  string
	Kinds  []Kind // two kinds apply to the clauses of Text in order
	Source string // sections of the specifications; see [Sources]
	Text   string
}

// A Kind says who is bound by a rule.
type Kind string

// The kinds of rule.
const (
	Must      Kind = "MUST"
	Free      Kind = "FREE"
	Undefined Kind = "UNDEFINED"
	Warning   Kind = "WARNING"
)

// Meaning says what follows from a rule of this kind.
func (k Kind) Meaning() string {
	return map[Kind]string{
		Must:      "a breach is the driver's fault",
		Free:      "every outcome that the rule names is accepted",
		Undefined: "a scene that does this is at fault",
		Warning:   "a scene that does this is legal, but fragile or proves little",
	}[k]
}

// What the marks in a rule's text mean.
const (
	InferredMeaning  = "derived from the specifications, which do not state it outright"
	AmbiguousMeaning = "the specifications conflict or are silent; a driver fails only if no reading fits"
)

// Sources explains the abbreviations in [Rule.Source].
const Sources = "Bare numbers cite OpenGL 4.6 core (May 2022). SL is GLSL 4.60.8, FSI is ARB_fragment_shader_interlock, " +
	"SG is KHR_shader_subgroup and SGL its GLSL half."

// Is reports whether a clause of the rule is of a kind.
func (r Rule) Is(kind Kind) bool { return slices.Contains(r.Kinds, kind) }

// Inferred reports whether a clause of the rule is derived and not stated.
func (r Rule) Inferred() bool { return strings.Contains(r.Text, "Inferred") }

// Ambiguous reports whether a clause of the rule has several readings.
func (r Rule) Ambiguous() bool { return strings.Contains(r.Text, "Ambiguous") }

// Group returns the heading that the rule stands under.
func (r Rule) Group() string {
	prefix, _, _ := strings.Cut(r.ID, "-")
	return groups[prefix]
}

var groups = map[string]string{
	"IL": "Interlock", "SM": "Sample coverage", "IC": "Indirect count", "MEM": "Memory",
	"SG": "Subgroups", "RAS": "Rasterization", "NUM": "Numerics", "VAL": "Undefined values",
	"TEX": "Textures", "TR": "Transfers", "LANG": "Shader text", "CHK": "What a pass proves",
}

// All returns every rule, group by group.
func All() []Rule { return slices.Clone(table) }

// Find returns the rule with an id. Letter case and the hyphen do not matter.
func Find[ID ~string](id ID) (Rule, bool) {
	bare := func(id string) string { return strings.ReplaceAll(strings.TrimSpace(id), "-", "") }
	i := slices.IndexFunc(table, func(r Rule) bool { return strings.EqualFold(bare(r.ID), bare(string(id))) })
	if i < 0 {
		return Rule{}, false
	}
	return table[i], true
}

// Select returns the rule with an id, or else the group with a prefix such as "IL".
func Select(name string) []Rule {
	if rule, ok := Find(name); ok {
		return []Rule{rule}
	}
	return slices.DeleteFunc(All(), func(r Rule) bool { return !strings.HasPrefix(r.ID, strings.ToUpper(name)+"-") })
}
