package scene

// A Waiver accepts a finding or a warning, so that a case goes on to the driver
// and to its next finding.
type Waiver struct {
	Position Position // where the waiver is written
	Rule     RuleID
	At       Position // the file and line that it covers; the zero value covers all
	Why      string
}
