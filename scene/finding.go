package scene

// A RuleID names a row of the rule book, such as "IL-6".
type RuleID string

// A Finding is one cause of a verdict, written for the person who must mend it.
type Finding struct {
	Position
	Rule    RuleID // empty if no single rule applies
	Message string
	Excerpt string   // the line at Position, indented as in its file
	Notes   []string // the evidence, a line each
	Mend    string
}
